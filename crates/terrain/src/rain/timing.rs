//! How much rain it takes to fill each depression, with all that spills into it by then.
//!
//! As the rain goes on, each basin's water ends up in one depression that is still filling. That one fills at
//! a steady rate until another starts to spill into it. So it is enough to go from one filling to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ghostline_core::Sets;

use super::Hierarchy;
use crate::Height;
use crate::network::OUTSIDE;

#[derive(Clone, Copy)]
struct Filling {
    depression: u32,
    /// The volume that a unit of rain brings it.
    rate: f64,
    /// The volume that it lacked at some depth of rain.
    room: f64,
    since: f64,
}

impl Filling {
    fn due(self) -> f64 {
        if self.room > 0.0 { self.since + self.room / self.rate } else { self.since }
    }
}

impl Hierarchy {
    /// For each depression, the depth of rain that fills it, which is infinite if none does.
    pub fn filling_times(&self) -> Vec<f64> {
        let mut times = vec![f64::INFINITY; self.depressions.len()];
        // The basins whose water ends up in one place are a set, and its first member has the filling.
        let mut feeding = Sets::new(self.len());
        let start = |basin: u32| {
            let own = self.at(basin);
            Filling { depression: basin, rate: own.catchment, room: own.capacity, since: 0.0 }
        };
        let mut fillings: Vec<Filling> = (0..self.len() as u32).map(start).collect();
        let event = |set: usize, filling: Filling| Reverse((filling.due().rank(), set as u32));
        let mut events: BinaryHeap<_> = (1..self.len()).map(|it| event(it, fillings[it])).collect();

        while let Some(Reverse((rank, set))) = events.pop() {
            let full = fillings[set as usize];
            let (now, own) = (full.due(), self.at(full.depression));
            let is_outdated = feeding.first(set) != set as usize || now.rank() != rank;
            if is_outdated || now.is_infinite() {
                continue;
            }
            times[full.depression as usize] = now;
            let below = feeding.first(own.beyond);
            let next = match own.parent {
                // Its sibling is full already, and spills into it.
                Some(parent) if below == set as usize => {
                    let held = self.children(self.at(parent)).into_iter().flatten();
                    let room = self.at(parent).capacity - held.map(|it| it.capacity).sum::<f64>();
                    Filling { depression: parent, room, since: now, ..full }
                }
                _ => {
                    let Filling { depression, rate, room, since } = fillings[below];
                    let room = room - rate * (now - since);
                    Filling { depression, rate: rate + full.rate, room, since: now }
                }
            };
            feeding.join(set, below as u32);
            let set = feeding.first(set);
            if set != OUTSIDE as usize {
                fillings[set] = next;
                events.push(event(set, next));
            }
        }
        times
    }
}

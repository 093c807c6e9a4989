//! Where one rainfall ends up. The work grows with the depressions, and not with the rain.

use std::ops::Range;

use super::hierarchy::{Depression, Hierarchy};
use super::sums::Sums;
use crate::map::Heights;
use crate::network::OUTSIDE;

/// Stands for rain with no end, which would make no number of ground that sheds none of it.
const DELUGE: f64 = 1e100;

/// The water that a depth of rain leaves.
pub struct Rainfall {
    /// The height of the water in each basin. Ground above that is dry.
    pub levels: Vec<f64>,
    rain: f64,
    /// The volume that lakes have spilled off the map.
    spilled: f64,
}

/// What reaches the depressions inside one root, as far as that has been worked out.
pub(super) struct Inflows {
    pub rain: f64,
    /// What arrives at each place from other roots.
    arrivals: Vec<f64>,
    pub spilled: Sums,
}

impl Inflows {
    /// Turns to another root.
    pub fn enter(&mut self, root: &Depression) {
        self.spilled.restart(root.places.start, &self.arrivals[span(root)]);
    }

    pub fn of(&self, depression: &Depression) -> f64 {
        self.rain * depression.catchment + self.spilled.over(&depression.places)
    }
}

pub(super) fn span(depression: &Depression) -> Range<usize> {
    depression.places.start as usize..depression.places.end as usize
}

impl Hierarchy {
    pub fn pour(&self, rain: f64) -> Rainfall {
        let mut inflows = self.spill_between_roots(rain);
        let (mut levels, mut pending) = (vec![f64::NEG_INFINITY; self.len()], Vec::new());
        for root in &self.roots {
            inflows.enter(self.at(root.depression));
            // From the outside in, so that all that spills into a depression is known before its
            // own water is shared out.
            pending.push((root.depression, inflows.of(self.at(root.depression))));
            while let Some((index, water)) = pending.pop() {
                let capacity = |depression: u32| self.at(depression).capacity;
                match self.at(index).children {
                    Some([one, other]) if water < capacity(one) + capacity(other) => {
                        let mut shares = [one, other].map(|it| (it, inflows.of(self.at(it))));
                        if let Some(full) =
                            shares.iter().position(|&(it, share)| share > capacity(it))
                        {
                            let excess = shares[full].1 - capacity(shares[full].0);
                            inflows.spilled.add(self.place(self.at(shares[full].0).beyond), excess);
                            shares[1 - full].1 += excess;
                        }
                        pending.extend(shares);
                    }
                    _ => levels[span(self.at(index))].fill(self.level(index, water)),
                }
            }
        }
        let levels = (0..self.len() as u32).map(|basin| levels[self.place(basin) as usize]);
        Rainfall { levels: levels.collect(), rain, spilled: inflows.arrivals[OUTSIDE as usize] }
    }

    /// The volume of a `rainfall` that has left the map. The `shares` must be those of the basins.
    pub fn lost(&self, rainfall: &Rainfall, shares: Option<&Heights>) -> f64 {
        rainfall.rain * self.basins.catchment_of_the_edge(shares) + rainfall.spilled
    }

    /// Lets each root spill into the next, from upstream down.
    pub(super) fn spill_between_roots(&self, rain: f64) -> Inflows {
        let rain = rain.min(DELUGE);
        let (mut inflows, mut arrivals) = (vec![0.0; self.roots.len()], vec![0.0; self.len()]);
        for (index, root) in self.roots.iter().enumerate().rev() {
            let excess = (rain * root.catchment + inflows[index] - root.capacity).max(0.0);
            arrivals[root.arrival as usize] += excess;
            if let Some(below) = root.downstream {
                inflows[below as usize] += excess;
            }
        }
        Inflows { rain, arrivals, spilled: Sums::default() }
    }

    fn level(&self, depression: u32, water: f64) -> f64 {
        let Depression { capacity, spill_level, .. } = *self.at(depression);
        if water >= capacity {
            return spill_level;
        }
        let (level, area, volume) = self.rise(depression, water);
        spill_level.min(level + (water - volume) / area)
    }
}

//! What each body of water gets and gives in one rainfall.
//!
//! Two full depressions whose sill is as high as their way out are still two ponds, and water may cross that
//! sill either way. So that each pond has only one below it, the one that has water to spare is taken to
//! send all of it through the other, which then overflows for both.

use super::Hierarchy;
use super::pour::span;
use crate::network::OUTSIDE;

/// One body of water. It may have no depth, where there is no rain or no room for any.
#[derive(Clone, Copy, Default)]
pub struct Pond {
    /// One of its basins.
    pub basin: u32,
    /// The depression whose pass it leaves by, now or once it has risen.
    exit: u32,
    /// The basin beyond that pass.
    pub beyond: u32,
    /// What it holds at the height of that pass, with the ponds that it has joined by then.
    pub capacity: f64,
    /// The volume that it has had from its own catchment, from other ponds, and that it has passed on.
    pub runoff: f64,
    pub inflow: f64,
    pub overflow: f64,
    pub is_full: bool,
}

pub struct Ponds {
    /// The first stands for the outside.
    pub ponds: Vec<Pond>,
    /// The pond that each basin is in.
    pub of_basin: Vec<u32>,
}

impl Ponds {
    /// The pond that takes the overflow of another.
    pub fn below(&self, pond: u32) -> u32 {
        self.of_basin[self.ponds[pond as usize].beyond as usize]
    }
}

/// A depression whose ponds have yet to be found, and how its water leaves it.
#[derive(Clone, Copy)]
struct Share {
    depression: u32,
    exit: u32,
    /// The depression that is one pond when the water stands at that exit.
    holder: u32,
    /// The basin of its own that is nearest to the exit.
    near: u32,
}

impl Hierarchy {
    /// The ponds after a depth of `rain`, which leaves the basins at these `levels`.
    pub fn ponds(&self, rain: f64, levels: &[f64]) -> Ponds {
        let mut inflows = self.spill_between_roots(rain);
        let (mut ponds, mut at_place) = (vec![Pond::default()], vec![OUTSIDE; self.len()]);
        let by_itself =
            |it: u32| Share { depression: it, exit: it, holder: it, near: self.at(it).near };
        let mut pending = Vec::new();
        for root in &self.roots {
            inflows.enter(self.at(root.depression));
            pending.push(by_itself(root.depression));
            while let Some(share) = pending.pop() {
                let own = self.at(share.depression);
                let are_apart = |&[one, _]: &[u32; 2]| {
                    levels[self.at(one).near as usize] <= self.at(one).spill_level
                };
                let Some(mut children) = own.children.filter(are_apart) else {
                    let (runoff, inflow) =
                        (inflows.rain * own.catchment, inflows.spilled.over(&own.places));
                    let is_full =
                        share.holder == share.depression && runoff + inflow >= own.capacity;
                    at_place[span(own)].fill(ponds.len() as u32);
                    ponds.push(Pond {
                        basin: own.near,
                        exit: share.exit,
                        beyond: self.at(share.exit).beyond,
                        capacity: self.at(share.holder).capacity,
                        runoff,
                        inflow,
                        overflow: if is_full { runoff + inflow - own.capacity } else { 0.0 },
                        is_full,
                    });
                    continue;
                };

                // If both have water to spare, it flows towards the exit.
                let has_exit = |child: u32| self.at(child).places.contains(&self.place(share.near));
                if has_exit(children[0]) {
                    children.reverse();
                }
                let spare = children.map(|it| inflows.of(self.at(it)) - self.at(it).capacity);
                let Some(giver) = spare.iter().position(|&spare| spare >= 0.0) else {
                    pending.extend(children.map(by_itself));
                    continue;
                };
                inflows.spilled.add(self.place(self.at(children[giver]).beyond), spare[giver]);
                let taker = children[1 - giver];
                let must_merge = self.at(taker).spill_level < self.at(share.exit).spill_level;
                pending.push(by_itself(children[giver]));
                pending.push(Share {
                    depression: taker,
                    exit: share.exit,
                    holder: if must_merge { share.holder } else { taker },
                    near: if has_exit(taker) { share.near } else { self.at(taker).near },
                });
            }
        }
        let of_basin = (0..self.len() as u32).map(|it| at_place[self.place(it) as usize]).collect();
        Ponds { ponds, of_basin }
    }

    /// The cell that a `pond` overflows at, and the first that its water runs over beyond that. They may be one.
    pub fn outfall(&self, pond: &Pond) -> [usize; 2] {
        let (saddle, basins) = (self.at(pond.exit).saddle as usize, &self.basins);
        let height = |cell: usize| basins.map.heights.at(cell);
        let beyond = [saddle]
            .into_iter()
            .chain(basins.layout.neighbors(saddle))
            .filter(|&cell| basins.labels[cell] == pond.beyond && height(cell) <= height(saddle));
        let is_there = basins.labels[saddle] == pond.beyond;
        let lowest = beyond.min_by(|&one, &other| height(one).total_cmp(&height(other)));
        [saddle, lowest.filter(|_| !is_there).unwrap_or(saddle)]
    }

    /// The basin that a `pond` overflows into, now or with more rain, given the [`times`](Self::filling_times). Of
    /// two depressions behind one sill, only the first to fill spills into the other, and the second merges with it.
    /// So these never lead round in a circle.
    pub fn overflows_into(&self, pond: &Pond, times: &[f64]) -> u32 {
        let merged = |&own: &u32| {
            let parent = self.at(own).parent.filter(|_| !pond.is_full)?;
            let turn = |depression: u32| (times[depression as usize], depression);
            self.at(parent).children?.into_iter().any(|it| turn(it) < turn(own)).then_some(parent)
        };
        self.at(std::iter::successors(Some(pond.exit), merged).last().unwrap_or(pond.exit)).beyond
    }

    /// The depth of rain at which a `pond` begins to overflow, given the [`times`](Self::filling_times).
    pub fn rain_to_spill(&self, pond: &Pond, times: &[f64]) -> f64 {
        times[pond.exit as usize]
    }
}

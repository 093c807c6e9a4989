//! Where one rainfall ends up. The work grows with the depressions, and not with the rain.

use super::hierarchy::{Depression, Hierarchy};
use super::sums::Sums;
use crate::network::OUTSIDE;

/// The water that a depth of rain leaves.
pub struct Rainfall {
    /// The height of the water in each basin. Ground above that is dry.
    pub levels: Vec<f64>,
    /// The volume that has left the map.
    pub lost: f64,
}

impl Hierarchy {
    pub fn pour(&self, rain: f64) -> Rainfall {
        let arrivals = self.spill_between_roots(rain);
        let mut levels = vec![f64::NEG_INFINITY; self.basins];
        let (mut spilled, mut pending) = (Sums::default(), Vec::new());
        let span = |it: &Depression| it.places.start as usize..it.places.end as usize;
        for root in self.depressions[1..].iter().filter(|it| it.parent.is_none()) {
            spilled.restart(root.places.start, &arrivals[span(root)]);
            let inflow =
                |spilled: &Sums, it: &Depression| rain * it.catchment + spilled.over(&it.places);
            // From the outside in, so that all that spills into a depression is known before its
            // own water is shared out.
            pending.push((root, inflow(&spilled, root)));
            while let Some((depression, water)) = pending.pop() {
                match self.children(depression) {
                    Some([one, other]) if water < one.capacity + other.capacity => {
                        let mut shares = [one, other].map(|it| (it, inflow(&spilled, it)));
                        if let Some(full) =
                            shares.iter().position(|(it, share)| *share > it.capacity)
                        {
                            let excess = shares[full].1 - shares[full].0.capacity;
                            spilled.add(self.place(shares[full].0.beyond), excess);
                            shares[1 - full].1 += excess;
                        }
                        pending.extend(shares);
                    }
                    _ => levels[span(depression)].fill(self.level(depression, water)),
                }
            }
        }
        Rainfall {
            levels: (0..self.basins as u32)
                .map(|basin| levels[self.place(basin) as usize])
                .collect(),
            lost: rain * self.depressions[OUTSIDE as usize].catchment + arrivals[OUTSIDE as usize],
        }
    }

    /// The water that arrives at each place from other roots. It goes from upstream down.
    fn spill_between_roots(&self, rain: f64) -> Vec<f64> {
        let (mut inflows, mut arrivals) = (vec![0.0; self.roots.len()], vec![0.0; self.basins]);
        for (index, root) in self.roots.iter().enumerate().rev() {
            let excess = (rain * root.catchment + inflows[index] - root.capacity).max(0.0);
            arrivals[root.arrival as usize] += excess;
            if let Some(below) = root.downstream {
                inflows[below as usize] += excess;
            }
        }
        arrivals
    }

    fn level(&self, depression: &Depression, water: f64) -> f64 {
        if water >= depression.capacity {
            return depression.spill_level;
        }
        let (level, area, volume) = self.rise(depression, water);
        depression.spill_level.min(level + (water - volume) / area)
    }
}

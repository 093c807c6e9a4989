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
        let mut spilled = Sums::new(self.basins);
        let mut levels = vec![f64::NEG_INFINITY; self.basins];
        let inflow =
            |spilled: &Sums, it: &Depression| rain * it.catchment + spilled.over(&it.places);
        let mut pending = Vec::new();
        // Lakes go from upstream down, and each from the outside in, so that all that spills into a
        // depression is known before its own water is shared out.
        for root in self.roots.iter().rev().map(|&root| &self.depressions[root as usize]) {
            let water = inflow(&spilled, root);
            if water > root.capacity {
                spilled.add(self.place(root.beyond), water - root.capacity);
            }
            pending.push((root, water));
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
                    _ => {
                        let places =
                            depression.places.start as usize..depression.places.end as usize;
                        levels[places].fill(self.level(depression, water));
                    }
                }
            }
        }
        Rainfall {
            levels: (0..self.basins as u32)
                .map(|basin| levels[self.place(basin) as usize])
                .collect(),
            lost: inflow(&spilled, &self.depressions[OUTSIDE as usize]),
        }
    }

    fn level(&self, depression: &Depression, water: f64) -> f64 {
        if water >= depression.capacity {
            return depression.spill_level;
        }
        let (level, area, volume) = self.rise(depression, water);
        depression.spill_level.min(level + (water - volume) / area)
    }
}

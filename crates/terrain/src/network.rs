//! Basins joined by passes, and how high water stands in each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Height;

/// The basin that stands for everywhere that water leaves the map.
pub const OUTSIDE: u32 = 0;

/// A way between two basins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass<H> {
    pub height: H,
    pub basins: [u32; 2],
}

/// The outcome of a flood that rises from outside.
pub struct Flood<H> {
    /// For each basin, the lowest that a way out of it can stay.
    pub levels: Vec<H>,
    /// Each basin in the order reached, after the index of the pass that it was reached by.
    pub arrivals: Vec<(u32, u32)>,
}

/// Prim's method. A basin with no way out is never reached, and holds nothing.
pub fn flood<H: Height>(basins: usize, passes: &[Pass<H>]) -> Flood<H> {
    let mut starts = vec![0_u32; basins + 1];
    passes.iter().flat_map(|pass| pass.basins).for_each(|basin| starts[basin as usize] += 1);
    (1..=basins).for_each(|basin| starts[basin] += starts[basin - 1]);
    let mut ways = vec![0_u32; 2 * passes.len()];
    for (index, pass) in passes.iter().enumerate() {
        for basin in pass.basins {
            starts[basin as usize] -= 1;
            ways[starts[basin as usize] as usize] = index as u32;
        }
    }

    let mut flood = Flood { levels: vec![H::ABYSS; basins], arrivals: Vec::with_capacity(basins) };
    let mut is_reached = vec![false; basins];
    let mut shore = BinaryHeap::new();
    let mut next = Some(OUTSIDE);
    while let Some(basin) = next {
        is_reached[basin as usize] = true;
        for &way in &ways[starts[basin as usize] as usize..starts[basin as usize + 1] as usize] {
            let pass = passes[way as usize];
            if !is_reached[pass.beyond(basin) as usize] {
                shore.push(Reverse((pass.height.rank(), way, pass.beyond(basin))));
            }
        }
        let lowest = std::iter::from_fn(|| shore.pop()).find(|it| !is_reached[it.0.2 as usize]);
        next = lowest.map(|Reverse((_, way, basin))| {
            let pass = passes[way as usize];
            let downstream = flood.levels[pass.beyond(basin) as usize];
            flood.levels[basin as usize] = pass.height.raised_to(downstream);
            flood.arrivals.push((way, basin));
            basin
        });
    }
    flood
}

impl<H> Pass<H> {
    /// The basin at the other end from `basin`.
    pub fn beyond(&self, basin: u32) -> u32 {
        self.basins[0] ^ self.basins[1] ^ basin
    }
}

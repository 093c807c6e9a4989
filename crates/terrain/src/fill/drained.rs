//! A surface with no flats.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::outlets;
use crate::{Grid, Height, NoData, Rules};

/// Raises `heights` to the lowest surface on which every cell but an outlet has a lower neighbour.
/// A flat then rises from its outlet by the least step that the number type has.
pub fn drained<H: Height>(columns: usize, heights: &[H], rules: Rules) -> Vec<H> {
    let (grid, mut surface) = (Grid::of(columns, heights), heights.to_vec());
    let neighbors = |cell| grid.neighbors(cell, rules.connectivity);
    let mut is_final: Vec<bool> = heights.iter().map(|height| !height.is_ground()).collect();
    let drains = (0..heights.len()).filter(|&cell| rules.nodata == NoData::Drain && is_final[cell]);
    let mut slopes: VecDeque<usize> = ((0..heights.len()).filter(|&cell| grid.is_on_edge(cell)))
        .chain(drains.flat_map(neighbors).filter(|&cell| !is_final[cell]))
        .chain(outlets(grid, rules).into_iter().map(|cell| cell as usize))
        .collect();
    slopes.retain(|&cell| !std::mem::replace(&mut is_final[cell], true));

    // Ground that rises from a finished cell stays as it is, so only the rest waits its turn.
    let mut waiting = BinaryHeap::new();
    loop {
        while let Some(cell) = slopes.pop_front() {
            let mut must_wait = false;
            for next in neighbors(cell) {
                if !is_final[next] && heights[next] > surface[cell] {
                    is_final[next] = true;
                    slopes.push_back(next);
                }
                must_wait |= !is_final[next];
            }
            if must_wait {
                waiting.push(Reverse((surface[cell].rank(), cell)));
            }
        }
        let Some(Reverse((_, lowest))) = waiting.pop() else { return surface };
        for next in neighbors(lowest) {
            if !std::mem::replace(&mut is_final[next], true) {
                surface[next] = heights[next].raised_to(surface[lowest].next_up());
                slopes.push_back(next);
            }
        }
    }
}

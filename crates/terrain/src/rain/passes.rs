//! The passes between the basins of steepest descent, in the order in which rising water takes them.
//!
//! Rounded heights give a lake many ways out at one height. It takes the shortest across the flat, and
//! of those the steepest. What is still tied is decided by remoteness, and so never by reading order,
//! unless the two passes are mirror images of each other in the map.

use std::cmp::Ordering;

use super::flow::Flow;
use crate::{Height, network::Pass};

/// How many pairs of basins are remembered, to keep only the best of the many crossings between each two.
const REMEMBERED_PAIRS: usize = 1 << 14;

/// Two neighbouring cells in different basins.
#[derive(Clone, Copy)]
struct Crossing<H> {
    /// That of the higher cell.
    height: H,
    /// From one basin's edge of a flat to the other's, or 0 if one cell is lower than the other.
    length: u32,
    slope: f64,
    cells: [u32; 2],
    basins: [u32; 2],
}

impl<H: Height> Crossing<H> {
    fn compare(&self, other: &Self, flow: &Flow<H>) -> Ordering {
        let remoteness = |it: &Self| {
            let [one, other] = it.cells.map(|cell| flow.remoteness(cell as usize));
            (one.max(other), one.min(other))
        };
        ((self.height.rank(), self.length).cmp(&(other.height.rank(), other.length)))
            .then_with(|| other.slope.total_cmp(&self.slope))
            .then_with(|| (remoteness(self), self.cells).cmp(&(remoteness(other), other.cells)))
    }

    fn saddle(&self, flow: &Flow<H>) -> u32 {
        let cells = self.cells.into_iter().map(|cell| cell as usize);
        let highest = cells.filter(|&cell| flow.heights[cell] == self.height);
        highest
            .min_by_key(|&cell| flow.remoteness(cell))
            .map_or(0, |cell| flow.in_the_map(cell) as u32)
    }
}

/// The passes, and the cell of the map that each goes over. `labels` has the basin of each cell of `flow`.
pub fn ranked<H: Height>(flow: &Flow<H>, labels: &[u32]) -> (Vec<Pass<H>>, Vec<u32>) {
    let mut crossings: Vec<Crossing<H>> = Vec::new();
    // A pair that has been forgotten gets a second crossing, which costs a little time and does no harm.
    let mut remembered = vec![u32::MAX; REMEMBERED_PAIRS];
    let onward = &flow.steps[flow.steps.len() / 2..];
    for cell in flow.rows().flatten() {
        for step in onward {
            let next = step.from(cell);
            let (here, there) = (flow.heights[cell], flow.heights[next]);
            if labels[cell] == labels[next] || !here.is_ground() || !there.is_ground() {
                continue;
            }
            let over_flat = flow.distances[cell].saturating_add(flow.distances[next]);
            let crossing = Crossing {
                height: here.raised_to(there),
                length: if here == there { over_flat.saturating_add(step.length) } else { 0 },
                slope: (here.into() - there.into()).abs() / f64::from(step.length),
                cells: [cell as u32, next as u32],
                basins: [labels[cell].min(labels[next]), labels[cell].max(labels[next])],
            };
            let [low, high] = crossing.basins.map(|basin| basin as usize);
            let slot =
                &mut remembered[low.wrapping_mul(0x9e37).wrapping_add(high) % REMEMBERED_PAIRS];
            match crossings.get_mut(*slot as usize).filter(|known| known.basins == crossing.basins)
            {
                Some(known) if crossing.compare(known, flow).is_lt() => *known = crossing,
                Some(_) => {}
                None => {
                    *slot = crossings.len() as u32;
                    crossings.push(crossing);
                }
            }
        }
    }
    crossings.sort_unstable_by(|one, other| one.compare(other, flow));
    crossings
        .iter()
        .map(|it| (Pass { height: it.height, basins: it.basins }, it.saddle(flow)))
        .unzip()
}

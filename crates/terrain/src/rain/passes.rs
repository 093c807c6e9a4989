//! The passes between the basins of steepest descent, in the order in which rising water takes them.
//!
//! Rounded heights give a lake many ways out at one height. It takes the shortest across the flat, and
//! of those the steepest. What is still tied is decided by remoteness, and so never by reading order,
//! unless the two passes are mirror images of each other in the map.

use std::cmp::Ordering;

use ghostline_core::Sets;

use super::flow::Flow;
use crate::cells::CellSet;
use crate::{Height, network::Pass};

/// How many pairs of basins are remembered, to keep only the best of the many crossings between each two.
const REMEMBERED_PAIRS: usize = 1 << 14;

/// Two neighbouring cells in different basins.
#[derive(Clone, Copy)]
pub struct Crossing {
    /// That of the higher cell.
    height: f64,
    /// From one basin's edge of a flat to the other's, or 0 if one cell is lower than the other.
    length: u32,
    slope: f64,
    /// The earlier is first, and so is the lower number.
    cells: [u32; 2],
    pub basins: [u32; 2],
}

impl Crossing {
    /// Basins keep their order when others come and go.
    pub fn renumbered(&self, numbers: &[u32]) -> Self {
        Self { basins: self.basins.map(|basin| numbers[basin as usize]), ..*self }
    }

    fn compare(&self, other: &Self, flow: &Flow) -> Ordering {
        let remoteness = |it: &Self| {
            let [one, other] = it.cells.map(|cell| flow.remoteness(cell as usize));
            (one.max(other), one.min(other))
        };
        ((self.height.rank(), self.length).cmp(&(other.height.rank(), other.length)))
            .then_with(|| other.slope.total_cmp(&self.slope))
            .then_with(|| (remoteness(self), self.cells).cmp(&(remoteness(other), other.cells)))
    }

    fn saddle(&self, flow: &Flow) -> u32 {
        match self.cells.map(|cell| flow.heights().at(cell as usize) == self.height) {
            [true, true] => {
                let nearest = self.cells.into_iter().min_by_key(|&it| flow.remoteness(it as usize));
                nearest.unwrap_or_default()
            }
            [is_first, _] => self.cells[usize::from(!is_first)],
        }
    }
}

/// The best crossing between each two basins that touch, in order. Those between basins that are
/// `untouched` are the `kept` ones, and all cells of the other basins are among `cells`.
pub fn ranked(
    flow: &Flow,
    labels: &[u32],
    cells: &CellSet,
    untouched: &dyn Fn(u32) -> bool,
    kept: Vec<Crossing>,
) -> Vec<Crossing> {
    let mut crossings: Vec<Crossing> = Vec::new();
    // A pair that has been forgotten gets a second crossing, which costs a little time and does no harm.
    let mut remembered = vec![u32::MAX; REMEMBERED_PAIRS];
    for cell in cells.iter() {
        for (step, next) in flow.layout.around(cell) {
            if labels[cell] == labels[next] || (next < cell && cells.contains(next)) {
                continue;
            }
            let (here, there) = (flow.heights().at(cell), flow.heights().at(next));
            if here.is_nan() || there.is_nan() {
                continue;
            }
            let over_flat = || flow.distances[cell].saturating_add(flow.distances[next]);
            let length = flow.lengths[step];
            let crossing = Crossing {
                height: here.raised_to(there),
                length: if here == there { over_flat().saturating_add(length) } else { 0 },
                slope: (here - there).abs() / f64::from(length),
                cells: [cell.min(next) as u32, cell.max(next) as u32],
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
    let mut all = kept;
    all.extend(crossings.into_iter().filter(|it| !it.basins.into_iter().all(untouched)));
    // This sort is quick about the part that is in order already.
    all.sort_by(|one, other| one.compare(other, flow));
    all
}

/// Those of the ranked `crossings` that join `basins` which no earlier ones have joined, as only they ever
/// carry water. Gives them as passes, and the cell that each goes over.
pub fn spanning(flow: &Flow, crossings: &[Crossing], basins: usize) -> (Vec<Pass<f64>>, Vec<u32>) {
    let mut joined = Sets::new(basins);
    let spanning = crossings.iter().filter(|it| joined.join(it.basins[0], it.basins[1]));
    spanning.map(|it| (Pass { height: it.height, basins: it.basins }, it.saddle(flow))).unzip()
}

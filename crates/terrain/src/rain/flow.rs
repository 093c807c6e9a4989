//! Where rain runs by steepest descent.
//!
//! A cell sheds its water down its steepest slope. One on a flat sends it along the shortest way to a
//! cell of the same height that has a slope, and a flat with no such cell is a pit. Where several ways
//! are equally good, they share the water equally. No rule here looks at the order of the cells, so
//! a map that is turned or mirrored keeps its water in the same places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rayon::prelude::*;

use crate::grid::RING;
use crate::network::OUTSIDE;
use crate::watershed::{bordered, follow};
use crate::{Grid, Height, NoData, Rules};

/// Distances across flats are whole numbers, so that equal ones compare equal in whichever order their
/// steps were added up. This is the longest step.
const DIAGONAL: f64 = 99.0;
/// The distance of a cell of a flat from which no way down has been found.
const UNREACHED: u32 = u32::MAX;

/// Cells are counted in reading order of the grid with a border of one cell.
pub struct Flow<H> {
    pub heights: Vec<H>,
    columns: usize,
    rows: usize,
    /// The neighbours that water can flow to.
    pub steps: Vec<Step>,
    /// For each cell, a bit for each of the `steps` that its water takes. An outlet and a pit have none.
    ways: Vec<u8>,
    /// How far each cell of a flat is from a way down. Any other cell has 0.
    pub distances: Vec<u32>,
}

/// The way from a cell to one of its neighbours. The first step is the reverse of the last, and so on.
#[derive(Clone, Copy)]
pub struct Step {
    direction: (isize, isize),
    pub offset: isize,
    pub length: u32,
}

impl Step {
    pub fn from(self, cell: usize) -> usize {
        cell.wrapping_add_signed(self.offset)
    }
}

fn length((across, down): (isize, isize), (width, height): (f64, f64)) -> f64 {
    libm::hypot(across as f64 * width, down as f64 * height)
}

impl<H: Height> Flow<H> {
    /// Water also leaves at the `outlets`. `sides` has the width and height of a cell of each row.
    pub fn new(grid: Grid<'_, H>, rules: Rules, outlets: &[u32], sides: &[(f64, f64)]) -> Self {
        let (columns, rows) = (grid.columns, grid.rows);
        // With an even number of rows there are two middle ones, and neither may be favoured.
        let [upper, lower] = [sides[(rows - 1) / 2], sides[rows / 2]];
        let middle = (upper.0 + lower.0, upper.1 + lower.1);
        let step = |direction: (isize, isize)| Step {
            direction,
            offset: direction.1 * (columns as isize + 2) + direction.0,
            length: (DIAGONAL * length(direction, middle) / length((1, 1), middle)).round().max(1.0)
                as u32,
        };
        let steps =
            RING.into_iter().filter(|&it| rules.connectivity.reaches(it)).map(step).collect();
        let heights = bordered(grid, rules.nodata, NoData::Drain);
        let (ways, distances) = (vec![0; heights.len()], vec![0; heights.len()]);
        let mut flow = Self { heights, columns, rows, steps, ways, distances };
        flow.descend(sides);
        for &outlet in outlets {
            let cell =
                (outlet as usize / columns + 1) * (columns + 2) + outlet as usize % columns + 1;
            (flow.ways[cell], flow.distances[cell]) = (0, 0);
        }
        flow.cross_flats();
        flow
    }

    /// The cells of each row of the map.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> + use<H> {
        let columns = self.columns;
        (1..=self.rows).map(move |row| row * (columns + 2) + 1..(row + 1) * (columns + 2) - 1)
    }

    /// The number of a cell in the map without its border.
    pub fn in_the_map(&self, cell: usize) -> usize {
        (cell / (self.columns + 2) - 1) * self.columns + cell % (self.columns + 2) - 1
    }

    /// Decides between cells where nothing about the ground does. It is the cell's distances from the
    /// two middle lines of the map, which no turning or mirroring changes.
    pub fn remoteness(&self, cell: usize) -> (usize, usize) {
        let across = (2 * (cell % (self.columns + 2))).abs_diff(self.columns + 1);
        let down = (2 * (cell / (self.columns + 2))).abs_diff(self.rows + 1);
        (across.max(down), across.min(down))
    }

    /// Finds the ways of the cells that have a slope, and marks those of the flats as unreached.
    fn descend(&mut self, sides: &[(f64, f64)]) {
        let (heights, steps, stride) = (&self.heights, &self.steps, self.columns + 2);
        let rows = self.ways.par_chunks_mut(stride).zip(self.distances.par_chunks_mut(stride));
        rows.enumerate().skip(1).zip(sides).for_each(|((row, (ways, distances)), &sides)| {
            let runs: Vec<_> =
                steps.iter().map(|&step| (step, length(step.direction, sides).recip())).collect();
            for column in 1..stride - 1 {
                let cell = row * stride + column;
                let (here, mut steepest, mut own) = (heights[cell].into(), 0.0, 0);
                for (index, (step, per_length)) in runs.iter().enumerate() {
                    // A drain is infinitely far down, and a wall is NaN, which is steeper than nothing.
                    let slope = (here - heights[step.from(cell)].into()) * per_length;
                    own = if slope > steepest { 0 } else { own }
                        | u8::from(slope >= steepest) << index;
                    steepest = if slope > steepest { slope } else { steepest };
                }
                if heights[cell].is_ground() && steepest == 0.0 {
                    distances[column] = UNREACHED;
                } else if heights[cell].is_ground() && steepest.is_finite() {
                    ways[column] = own;
                }
            }
        });
    }

    /// Dijkstra's method, from the edges of all the flats at once.
    fn cross_flats(&mut self) {
        let mut front = BinaryHeap::new();
        let flat: Vec<usize> =
            self.rows().flatten().filter(|&cell| self.distances[cell] == UNREACHED).collect();
        for cell in flat {
            for index in 0..self.steps.len() {
                if self.distances[self.steps[index].from(cell)] == 0 {
                    self.try_way(cell, index, &mut front);
                }
            }
        }
        while let Some(Reverse((distance, cell))) = front.pop() {
            // Any other entry is one that a shorter way has overtaken.
            if distance == self.distances[cell as usize] {
                for index in 0..self.steps.len() {
                    let back = self.steps.len() - 1 - index;
                    self.try_way(self.steps[index].from(cell as usize), back, &mut front);
                }
            }
        }
    }

    /// Lets `cell` take the step of this `index`, if that stays on its flat and none is shorter.
    fn try_way(&mut self, cell: usize, index: usize, front: &mut BinaryHeap<Reverse<(u32, u32)>>) {
        let (step, next) = (self.steps[index], self.steps[index].from(cell));
        let distance = self.distances[next].saturating_add(step.length);
        if self.heights[next] != self.heights[cell]
            || distance > self.distances[cell]
            || distance == UNREACHED
        {
            return;
        }
        if distance < self.distances[cell] {
            (self.distances[cell], self.ways[cell]) = (distance, 0);
            front.push(Reverse((distance, cell as u32)));
        }
        self.ways[cell] |= 1 << index;
    }

    /// The cells that the water of `cell` goes to.
    fn receivers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let mut ways = self.ways[cell];
        std::iter::from_fn(move || {
            let step = self.steps.get(ways.trailing_zeros() as usize)?;
            ways &= ways - 1;
            Some(step.from(cell))
        })
    }

    /// The basin of each cell, and how many basins there are. A cell whose water parts belongs to one
    /// of the basins that it feeds, and that is where a lake's overflow goes from there.
    pub fn basins(&self) -> (Vec<u32>, usize) {
        // A cell points to the next one down, and a pit to its basin's slot past the last cell.
        let first_slot = self.heights.len() as u32;
        let outside = first_slot + OUTSIDE;
        let mut downhill = vec![outside; self.heights.len() + 1];
        for cell in self.rows().flatten() {
            let next = match self.ways[cell].count_ones() {
                0 | 1 => self.receivers(cell).next(),
                _ => self.receivers(cell).min_by_key(|&next| self.remoteness(next)),
            };
            if let Some(next) = next {
                downhill[cell] = next as u32;
            } else if self.distances[cell] == UNREACHED && downhill[cell] == outside {
                let slot = downhill.len() as u32;
                downhill.push(slot);
                self.point_pit_to(slot, cell, &mut downhill);
            }
        }
        let count = downhill.len() - self.heights.len();
        (follow(downhill, first_slot), count)
    }

    /// A pit is all the cells that touch and have no way down.
    fn point_pit_to(&self, slot: u32, start: usize, downhill: &mut [u32]) {
        downhill[start] = slot;
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            for next in self.steps.iter().map(|step| step.from(cell)) {
                if self.distances[next] == UNREACHED
                    && std::mem::replace(&mut downhill[next], slot) != slot
                {
                    pending.push(next);
                }
            }
        }
    }

    /// The area whose rain ends in each of the `count` basins. `areas` has that of a cell of each row.
    pub fn catchments(&self, labels: &[u32], count: usize, areas: &[f64]) -> Vec<f64> {
        // A cell passes its water on once it has had that of all the cells that feed it, and that of
        // the sky, which comes in reading order.
        let mut awaited = vec![1_u8; self.heights.len()];
        for next in self.rows().flatten().flat_map(|cell| self.receivers(cell)) {
            awaited[next] += 1;
        }
        let (mut water, mut catchments) = (vec![0.0; self.heights.len()], vec![0.0; count]);
        let mut arrivals = Vec::new();
        for (row, &area) in self.rows().zip(areas) {
            for cell in row.filter(|&cell| self.heights[cell].is_ground()) {
                arrivals.push((cell, area));
                while let Some((cell, share)) = arrivals.pop() {
                    water[cell] += share;
                    awaited[cell] -= 1;
                    match self.ways[cell].count_ones() {
                        _ if awaited[cell] > 0 => {}
                        0 => catchments[labels[cell] as usize] += water[cell],
                        ways => arrivals.extend(
                            self.receivers(cell).map(|next| (next, water[cell] / f64::from(ways))),
                        ),
                    }
                }
            }
        }
        catchments
    }
}

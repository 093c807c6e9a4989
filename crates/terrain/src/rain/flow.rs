//! Where rain runs by steepest descent.
//!
//! A cell sheds its water down its steepest slope. One on a flat sends it along the shortest way to a
//! cell of the same height that has a slope, and a flat with no such cell is a pit. Where several ways
//! are equally good, they share the water equally. No rule here looks at the order of the cells, so
//! a map that is turned or mirrored keeps its water in the same places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::Map;
use crate::cells::{CellSet, Layout, Slopes, lengths, opposite};
use crate::map::Heights;

/// Distances across flats are whole numbers, so that equal ones compare equal in whichever order their
/// steps were added up. This is the longest step.
const DIAGONAL: f64 = 99.0;
/// The distance of a cell of a flat from which no way down has been found.
const UNREACHED: u32 = u32::MAX;

type Front = BinaryHeap<Reverse<(u32, u32)>>;

pub struct Flow {
    pub layout: Arc<Layout>,
    pub map: Arc<Map>,
    /// For each cell, a bit for each of the steps that its water takes. An exit and a pit have none.
    ways: Vec<u8>,
    /// How far each cell of a flat is from a way down. Any other cell has 0.
    pub distances: Vec<u32>,
    /// The length of each step, on that scale.
    pub lengths: [u32; 8],
}

impl Flow {
    /// Also gives the cells whose ways have been worked out, and not taken from the `former` flow.
    pub fn new(layout: Arc<Layout>, map: Arc<Map>, former: Option<&Self>) -> (Self, CellSet) {
        let cells = layout.cells();
        let (unsettled, ways, distances) = match former {
            None => (CellSet::full(cells), vec![0; cells], vec![0; cells]),
            Some(Self { map: before, ways, distances, .. }) => {
                let was_flat = |cell: usize| distances[cell] != 0;
                let unsettled = layout.unsettled(&before.heights, &map.heights, was_flat);
                (unsettled, ways.clone(), distances.clone())
            }
        };
        // With an even number of rows there are two middle ones, and neither may be favoured.
        let [upper, lower] = [(layout.rows - 1) / 2, layout.rows / 2].map(|it| layout.sides[it]);
        let middle = lengths((upper.0 + lower.0, upper.1 + lower.1));
        let lengths = middle.map(|it| (DIAGONAL * it / middle[0]).round().max(1.0) as u32);
        let mut flow = Self { layout, map, ways, distances, lengths };
        let flats = flow.descend(&unsettled);
        flow.cross_flats(&flats);
        (flow, unsettled)
    }

    pub fn heights(&self) -> &Heights {
        &self.map.heights
    }

    /// Decides between cells where nothing about the ground does. It is the cell's distances from the
    /// two middle lines of the map, which no turning or mirroring changes.
    pub fn remoteness(&self, cell: usize) -> (usize, usize) {
        let Layout { columns, rows, .. } = *self.layout;
        let across = (2 * (cell % columns) + 1).abs_diff(columns);
        let down = (2 * (cell / columns) + 1).abs_diff(rows);
        (across.max(down), across.min(down))
    }

    /// Finds the ways of those `cells` that have a slope. Marks those of the flats as unreached, and lists them.
    fn descend(&mut self, cells: &CellSet) -> Vec<u32> {
        let (layout, mut flats) = (&*self.layout, Vec::new());
        let mut slopes = Slopes::new(layout, &self.map.heights);
        for (row, span) in cells.spans(layout.columns) {
            self.ways[span.clone()].copy_from_slice(slopes.steepest(row, span.clone()));
            for cell in span {
                if layout.exits.contains(cell) {
                    self.ways[cell] = 0;
                } else if self.ways[cell] == 0 {
                    self.distances[cell] = UNREACHED;
                    flats.push(cell as u32);
                } else if self.distances[cell] != 0 {
                    // Memory that is never written to costs nothing.
                    self.distances[cell] = 0;
                }
            }
        }
        flats
    }

    /// Dijkstra's method, from the edges of all the `flats` at once.
    fn cross_flats(&mut self, flats: &[u32]) {
        let (layout, mut front) = (self.layout.clone(), Front::new());
        for &cell in flats {
            for (step, next) in layout.around(cell as usize) {
                if self.distances[next] == 0 {
                    self.try_way(cell as usize, step, &mut front);
                }
            }
        }
        while let Some(Reverse((distance, cell))) = front.pop() {
            // Any other entry is one that a shorter way has overtaken.
            if distance == self.distances[cell as usize] {
                for (step, next) in layout.around(cell as usize) {
                    self.try_way(next, opposite(step), &mut front);
                }
            }
        }
    }

    /// Lets `cell` take this `step`, if that stays on its flat and none is shorter.
    fn try_way(&mut self, cell: usize, step: usize, front: &mut Front) {
        let next = self.layout.after(cell, step);
        let distance = self.distances[next].saturating_add(self.lengths[step]);
        if distance > self.distances[cell]
            || distance == UNREACHED
            || self.heights().at(next) != self.heights().at(cell)
        {
            return;
        }
        if distance < self.distances[cell] {
            (self.distances[cell], self.ways[cell]) = (distance, 0);
            front.push(Reverse((distance, cell as u32)));
        }
        self.ways[cell] |= 1 << step;
    }

    /// A pit is all the cells that touch and have no way down.
    pub fn is_in_pit(&self, cell: usize) -> bool {
        self.ways[cell] == 0 && self.distances[cell] == UNREACHED
    }

    /// The cells that the water of `cell` goes to.
    pub fn receivers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let mut ways = self.ways[cell];
        std::iter::from_fn(move || {
            let step = (ways != 0).then(|| ways.trailing_zeros() as usize)?;
            ways &= ways - 1;
            Some(self.layout.after(cell, step))
        })
    }

    /// One of those. A cell whose water parts belongs to the basin that this leads to, and that is where a
    /// lake's overflow goes from there.
    pub fn receiver(&self, cell: usize) -> Option<usize> {
        match self.ways[cell].count_ones() {
            0 | 1 => self.receivers(cell).next(),
            _ => self.receivers(cell).min_by_key(|&next| self.remoteness(next)),
        }
    }

    /// The cells that send any of their water to `cell`.
    pub fn donors(&self, cell: usize) -> impl Iterator<Item = usize> {
        let feeds = |&(step, next): &(usize, usize)| self.ways[next] >> opposite(step) & 1 == 1;
        self.layout.around(cell).filter(feeds).map(|(_, next)| next)
    }

    /// The area whose rain ends in each of the `count` basins, with that of each cell multiplied by its
    /// share, if there are `shares`. Only the basins that none but these `cells` feed are right.
    pub fn catchments(
        &self,
        cells: &CellSet,
        (labels, count): (&[u32], usize),
        shares: Option<&Heights>,
    ) -> Vec<f64> {
        // A cell passes its water on once it has had that of all the cells that feed it, and that of
        // the sky, which comes in reading order.
        let mut awaited = vec![0_u8; labels.len()];
        for cell in cells.iter() {
            awaited[cell] += 1;
            self.receivers(cell).for_each(|next| awaited[next] += 1);
        }
        let (mut water, mut catchments) = (vec![0.0; labels.len()], vec![0.0; count]);
        let mut arrivals = Vec::new();
        for (row, span) in cells.spans(self.layout.columns) {
            for cell in span.filter(|&cell| !self.heights().at(cell).is_nan()) {
                let area = self.layout.areas[row];
                arrivals.push((cell, shares.map_or(area, |shares| area * shares.at(cell))));
                while let Some((cell, arriving)) = arrivals.pop() {
                    water[cell] += arriving;
                    awaited[cell] -= 1;
                    match self.ways[cell].count_ones() {
                        _ if awaited[cell] > 0 => {}
                        0 => catchments[labels[cell] as usize] += water[cell],
                        ways => {
                            let part = water[cell] / f64::from(ways);
                            let onward = self.receivers(cell).filter(|&it| cells.contains(it));
                            arrivals.extend(onward.map(|next| (next, part)));
                        }
                    }
                }
            }
        }
        catchments
    }
}

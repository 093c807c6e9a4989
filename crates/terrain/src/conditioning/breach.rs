//! Cuts a channel out of each pit, where one can stay within limits. It follows Lindsay's least-cost breaching.
//!
//! A channel lies at the level of its pit, and leads to lower ground or off the map. Its cost is the earth that
//! it takes away. The lowest pit goes first, so that higher ones can drain into its channel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Height;
use crate::cells::{CellSet, Layout};
use crate::drainage::flats_of;
use crate::map::Heights;

/// The cheapest way to a cell may be too long to go on from there. So a dearer one is followed too, if it is
/// shorter by this share of the limit. That bounds how often a search comes back to one cell.
const WORTHWHILE_SHORTENING: f64 = 1.0 / 16.0;
/// Lengths are sums of floats, and one that is just at the limit should pass.
const SLACK: f64 = 1.0 + 1e-9;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of the deepest cut, in the heights' unit.
    pub depth: f64,
    /// Of a channel, on the ground.
    pub length: f64,
}

/// A way from a pit, by its last cell.
#[derive(Clone, Copy)]
struct Way {
    cell: u32,
    /// The way that it goes on from, unless it begins here.
    before: Option<u32>,
    length: f64,
    cost: f64,
}

struct Search<'ground> {
    layout: &'ground Layout,
    heights: &'ground mut Heights,
    limits: Limits,
    /// The cells of the pits that have not been searched from, and of those that have no channel.
    waiting: CellSet,
    closed: CellSet,
    ways: Vec<Way>,
    cheapest: BinaryHeap<Reverse<(u64, u32)>>,
    /// For each cell, the length that a further way to it must stay under.
    bounds: Vec<f32>,
}

pub fn cut(layout: &Layout, heights: &mut Heights, limits: Limits) {
    let waiting = pits(layout, heights);
    let mut order: Vec<_> = waiting.iter().map(|it| (heights.at(it).rank(), it as u32)).collect();
    order.sort_unstable();
    let mut search = Search {
        layout,
        heights,
        limits,
        closed: waiting.clone(),
        waiting,
        ways: Vec::new(),
        cheapest: BinaryHeap::new(),
        bounds: vec![f32::INFINITY; layout.cells()],
    };
    for (_, cell) in order {
        if search.waiting.contains(cell as usize) {
            search.breach(cell as usize);
        }
    }
}

/// The cells of the flats that have no way down.
fn pits(layout: &Layout, heights: &Heights) -> CellSet {
    let (mut flats, mut draining) = (flats_of(layout, heights), CellSet::empty(layout.cells()));
    let beside = |cell| layout.around(cell).map(|(_, next)| next);
    let is_way_down = |cell, next| !flats.contains(next) && heights.at(next) == heights.at(cell);
    let mouths = flats.iter().filter(|&cell| beside(cell).any(|next| is_way_down(cell, next)));
    draining.spread(mouths, |cell| beside(cell).filter(|&next| flats.contains(next)));
    flats.remove_all(&draining);
    flats
}

impl Search<'_> {
    /// Dijkstra's method. Another pit of the same level is no way out by itself, so the search takes it in
    /// and goes on from both. Then a plain of such pits is crossed once, and not once for each.
    fn breach(&mut self, start: usize) {
        let level = self.heights.at(start);
        let (mut floor, mut channels, mut has_way_out) = (Vec::new(), Vec::new(), false);
        self.take_in_pit(start, &mut floor);
        while !has_way_out && let Some(Reverse((_, index))) = self.cheapest.pop() {
            let Way { cell, length, .. } = self.ways[index as usize];
            let (cell, height) = (cell as usize, self.heights.at(cell as usize));
            has_way_out = height < level
                || self.layout.exits.contains(cell)
                || (height == level && !self.closed.contains(cell));
            if has_way_out {
                channels.push(index);
            } else if height == level && self.waiting.contains(cell) {
                channels.push(index);
                self.take_in_pit(cell, &mut floor);
            } else if (length as f32) < self.bounds[cell] {
                self.bounds[cell] = (length - WORTHWHILE_SHORTENING * self.limits.length) as f32;
                self.go_on(index, level);
            }
        }
        if has_way_out {
            floor.into_iter().for_each(|cell| self.closed.remove(cell));
            channels.into_iter().for_each(|last| self.dig(last, level));
        }
        self.cheapest.clear();
        self.ways.drain(..).for_each(|way| self.bounds[way.cell as usize] = f32::INFINITY);
    }

    /// Begins a way at each cell of a pit, and adds those to the `floor`. A pit that an earlier channel has
    /// opened needs no care of its own: its search ends at the first step.
    fn take_in_pit(&mut self, start: usize, floor: &mut Vec<usize>) {
        let mut next = floor.len();
        self.waiting.remove(start);
        floor.push(start);
        while let Some(&cell) = floor.get(next) {
            for (_, beside) in self.layout.around(cell) {
                if self.waiting.contains(beside) && self.heights.at(beside) == self.heights.at(cell)
                {
                    self.waiting.remove(beside);
                    floor.push(beside);
                }
            }
            self.bounds[cell] = self.bounds[cell].max(f32::MIN_POSITIVE);
            self.offer(Way { cell: cell as u32, before: None, length: 0.0, cost: 0.0 });
            next += 1;
        }
    }

    fn go_on(&mut self, index: u32, level: f64) {
        let way = self.ways[index as usize];
        let lengths = self.layout.lengths(way.cell as usize / self.layout.columns);
        for (step, cell) in self.layout.around(way.cell as usize) {
            let (depth, length) = (self.heights.at(cell) - level, way.length + lengths[step]);
            // The step onto lower ground cuts nothing, and so does not count.
            let is_allowed = depth <= 0.0
                || (depth <= self.limits.depth && length <= self.limits.length * SLACK);
            if is_allowed && (length as f32) < self.bounds[cell] {
                let cost = way.cost + depth.max(0.0) * lengths[step];
                self.offer(Way { cell: cell as u32, before: Some(index), length, cost });
            }
        }
    }

    fn offer(&mut self, way: Way) {
        self.cheapest.push(Reverse((way.cost.rank(), self.ways.len() as u32)));
        self.ways.push(way);
    }

    fn dig(&mut self, last: u32, level: f64) {
        for way in std::iter::successors(Some(last), |&way| self.ways[way as usize].before) {
            let cell = self.ways[way as usize].cell as usize;
            self.heights.change(cell..cell + 1, |height| height.min(level));
            self.waiting.remove(cell);
            self.closed.remove(cell);
        }
    }
}

//! All about a map's cells that no dam or channel changes.

use super::{CellSet, Voids};
use crate::grid::RING;
use crate::map::{Heights, with_cells};
use crate::{Connectivity, Grid, Map, Rules};

/// Heights are compared this many at a time, to find those that an edit has changed.
const COMPARED_AT_ONCE: usize = 512;

/// A step to a neighbour is known by its place in [`RING`].
pub struct Layout {
    pub columns: usize,
    pub rows: usize,
    pub rules: Rules,
    /// The steps that water can take.
    pub steps: &'static [usize],
    /// The area on the ground of a cell of each row.
    pub areas: Vec<f64>,
    /// The width and height on the ground of a cell of each row.
    pub sides: Vec<(f64, f64)>,
    /// The cells from which water can leave the map, which are all those on its edge and some beside no
    /// data. Those with no data count among them. So any other cell has all eight neighbours.
    pub exits: CellSet,
    offsets: [isize; 8],
}

/// The step that leads back.
pub const fn opposite(step: usize) -> usize {
    RING.len() - 1 - step
}

impl Layout {
    pub fn new(map: &Map, rules: Rules) -> Self {
        let &Map { columns, rows, ref place, .. } = map;
        let mut exits = CellSet::empty(map.cells());
        let voids = with_cells!(&map.heights, cells => Voids::of(Grid::of(columns, cells)));
        let edge = (map.row_span(0).chain(map.row_span(rows - 1)))
            .chain((0..rows).flat_map(|row| [row * columns, (row + 1) * columns - 1]));
        edge.chain(voids.outlets(rules)).chain(voids.cells()).for_each(|it| _ = exits.insert(it));
        Self {
            columns,
            rows,
            rules,
            steps: match rules.connectivity {
                Connectivity::Eight => &[0, 1, 2, 3, 4, 5, 6, 7],
                Connectivity::Four => &[1, 3, 4, 6],
            },
            areas: place.areas(columns, rows),
            sides: (0..rows).map(|row| place.cell_size(columns, row as f64 + 0.5)).collect(),
            exits,
            offsets: RING.map(|(across, down)| down * columns as isize + across),
        }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    /// Where a `step` from `cell` leads, if it stays on the map.
    pub fn after(&self, cell: usize, step: usize) -> usize {
        cell.wrapping_add_signed(self.offsets[step])
    }

    /// Each step from `cell`, with the cell that it leads to.
    ///
    /// To save a division, a step over the left or the right edge comes back in at the other. That only
    /// ever leads from one exit to another, so it does no harm to whoever looks for cells that are no exits.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let cells = self.cells();
        let steps = self.steps.iter().map(move |&step| (step, self.after(cell, step)));
        steps.filter(move |&(_, next)| next < cells)
    }

    /// The true neighbours of any cell.
    pub fn neighbors(&self, cell: usize) -> impl Iterator<Item = usize> {
        let column = cell % self.columns;
        let stays = move |step: usize| column.wrapping_add_signed(RING[step].0) < self.columns;
        self.around(cell).filter(move |&(step, _)| stays(step)).map(|(_, next)| next)
    }

    /// The length on the ground of each step from a cell of `row`.
    pub fn lengths(&self, row: usize) -> [f64; 8] {
        lengths(self.sides[row])
    }

    /// The cells whose way down may differ between two grounds: those beside a change of height, and all of
    /// each flat beside those. `was_flat` says whether a cell had no lower neighbour before, and was no exit.
    pub fn unsettled(
        &self,
        before: &Heights,
        after: &Heights,
        was_flat: impl Fn(usize) -> bool,
    ) -> CellSet {
        let spans = (0..self.cells()).step_by(COMPARED_AT_ONCE);
        let changed = spans
            .map(|first| first..self.cells().min(first + COMPARED_AT_ONCE))
            .filter(|span| before.bytes_of(span.clone()) != after.bytes_of(span.clone()))
            .flatten()
            .filter(|&cell| before.at(cell).to_bits() != after.at(cell).to_bits());
        let beside = |cell| self.around(cell).map(|(_, next)| next);
        let mut unsettled = CellSet::empty(self.cells());
        unsettled.spread(changed.flat_map(|cell| beside(cell).chain([cell])), |cell| {
            beside(cell).filter(|&next| was_flat(next))
        });
        unsettled
    }
}

/// The length of each step between cells of this width and height.
pub fn lengths((width, height): (f64, f64)) -> [f64; 8] {
    RING.map(|(across, down)| libm::hypot(across as f64 * width, down as f64 * height))
}

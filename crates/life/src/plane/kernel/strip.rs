//! Several tiles of a plain rule, one above the other. They share the margins between them, which are
//! over a third of the work for a tile on its own.

use super::{Job, store};
use crate::plane::tile::SIDE;
use crate::rule::circuit::Circuit;
use crate::vectors::Unit;

/// The most tiles in a strip.
pub const TALLEST: usize = 8;

impl Job<'_> {
    /// There is one of the `middle` squares for each tile.
    #[inline(always)]
    pub(super) fn run_strip<U: Unit>(self, unit: U, mut circuit: impl Circuit<U>) {
        let rows = self.middle.len() * SIDE;
        // Vectors have at least two lanes, and the last one that is stepped reads one more.
        let mut cells = [unit.filled(0); (TALLEST + 1) * SIDE / 2 + 1];
        self.around.load_into(unit, 0, self.inversions[0], &mut cells[..(rows + SIDE) / U::LANES]);
        for later in (0..self.generations as usize).rev() {
            let mut own = cells[0];
            for index in 0..self.vectors_needed::<U>(rows, later) {
                let next = cells[index + 1];
                cells[index] = super::next_rows(&mut circuit, own, next);
                own = next;
            }
        }
        let inversion = unit.filled(self.inversions[1]);
        for (tile, square) in self.middle.iter_mut().enumerate() {
            store::<U>(&cells[tile * SIDE / U::LANES..], self.generations, inversion, square);
        }
    }
}

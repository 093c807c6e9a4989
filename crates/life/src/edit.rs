//! Changing cells by hand: lines, areas, and the clipboard.

mod clipboard;
mod pieces;

use ghostline_core::Point;

use crate::Life;
use crate::area::{Coordinate, cell_at};

/// The most cells that a stroke of a brush goes on for.
const LONGEST_LINE: Coordinate = 1 << 16;

impl Life {
    /// Gives `state` to the cells from one point towards the other. What is off the grid is left out.
    pub(crate) fn draw_line(&mut self, from: Point, to: Point, state: u8) {
        let [x, y, last_x, last_y] = [from.x, from.y, to.x, to.y].map(cell_at);
        let length = (last_x - x).abs().max((last_y - y).abs());
        let area = self.settings.grid.area();
        for done in 0..=length.min(LONGEST_LINE) {
            let along = |from: Coordinate, to: Coordinate| {
                from + (2 * (to - from) * done + length).div_euclid(2 * length.max(1))
            };
            let (x, y) = (along(x, last_x), along(y, last_y));
            if area.holds(x, y) {
                self.cells.set(x, y, state ^ u8::from(self.background));
            }
        }
    }

    /// A mark stays through a flip.
    pub(crate) fn flip(&mut self, at: Point) {
        if let Some((x, y)) = self.settings.grid.source((cell_at(at.x), cell_at(at.y))) {
            let flipped = match (self.rule().marks(), self.cells.state(x, y)) {
                (Some(_), 3 | 5) => 4,
                (Some(_), 4) => 3,
                (_, state) => (!self.rule().counts(state)).into(),
            };
            self.cells.set(x, y, flipped);
        }
    }
}

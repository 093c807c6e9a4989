//! A pattern of moderate size as a list of its cells, which is quick to compare and to move.

use crate::area::{Coordinate, Run};

/// A pattern that is listed may be this wide and high, and still leave room to travel within an `i32`.
pub const WIDEST: Coordinate = 1 << 28;

/// Counted from an origin near the pattern. Their order is the reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
    pub state: u8,
}

impl Cell {
    pub fn moved(self, (across, down): (i64, i64)) -> Self {
        Self { x: self.x + across as i32, y: self.y + down as i32, ..self }
    }

    pub fn place(self) -> (i64, i64) {
        (self.x.into(), self.y.into())
    }
}

pub fn cells_of(
    runs: impl IntoIterator<Item = Run>,
    (left, top): (Coordinate, Coordinate),
) -> impl Iterator<Item = Cell> {
    runs.into_iter().flat_map(move |run| {
        run.columns().map(move |x| Cell {
            x: (x - left) as i32,
            y: (run.y - top) as i32,
            state: run.state,
        })
    })
}

/// Each place where two sorted lists differ, with the state that it has in the `later`.
pub fn changes(earlier: &[Cell], later: &[Cell]) -> Vec<Cell> {
    let (mut changes, mut earlier) = (Vec::new(), earlier.iter().peekable());
    let dead = |cell: &Cell| Cell { state: 0, ..*cell };
    for cell in later {
        while let Some(gone) = earlier.next_if(|it| dead(it) < dead(cell)) {
            changes.push(dead(gone));
        }
        if earlier.next_if(|it| dead(it) == dead(cell)) != Some(cell) {
            changes.push(*cell);
        }
    }
    changes.extend(earlier.map(dead));
    changes
}

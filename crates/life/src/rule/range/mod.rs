//! Larger than Life and HROT: rules that count the live cells within some range.

mod notation;
mod shape;

use std::ops::RangeInclusive;

pub use notation::{continues, is_begun_by, parse};
pub use shape::{Sum, Term};

use shape::Shape;

pub const LONGEST_RANGE: i32 = 500;

#[derive(Debug, PartialEq, Eq)]
pub struct RangeRule {
    pub spelling: String,
    pub range: i32,
    pub is_hexagonal: bool,
    /// The counts at which a dead cell is born, and a live one survives. A live cell counts itself.
    pub birth: Vec<RangeInclusive<u32>>,
    pub survival: Vec<RangeInclusive<u32>>,
    /// They add up to the count.
    pub terms: Vec<Term>,
    /// How far the highest possible count lies above the lowest.
    pub span: u32,
    /// How far beyond the bounds of all live cells one can be born.
    pub spread: i32,
    /// What each of the nearest nine cells adds to the count, in reading order.
    nearest: [i32; 9],
}

impl RangeRule {
    /// Whether a cell lives on, or is born, if nothing is alive but these of the nearest nine.
    pub fn next_among(&self, cells: [bool; 9]) -> bool {
        let weights = cells.iter().zip(self.nearest).filter(|(is_alive, _)| **is_alive);
        let count = weights.map(|(_, weight)| weight).sum::<i32>() as u32;
        let counts = if cells[4] { &self.survival } else { &self.birth };
        counts.iter().any(|it| it.contains(&count))
    }
}

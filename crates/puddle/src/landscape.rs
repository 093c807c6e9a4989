use crate::PuddleError;

pub const MOST_WALLS: usize = 50_000_000;
pub const TALLEST_WALL: u64 = 1_000_000_000_000_000_000;

/// A cell, as (row, column). Sorting cells gives the order in which the rules scan them.
pub type Cell = (u64, usize);

/// The walls, and the size of the grid above them. The grid itself is never stored.
#[derive(Debug, PartialEq, Eq)]
pub struct Landscape {
    pub heights: Vec<u64>,
    /// At least 1, and no fewer than the tallest wall needs.
    pub rows: u64,
}

impl Landscape {
    /// The grid has `rows`, or else is one row taller than the tallest wall.
    pub fn new(heights: Vec<u64>, rows: Option<u64>) -> Result<Self, PuddleError> {
        let tallest = heights.iter().copied().max().ok_or(PuddleError::NoWalls)?;
        if heights.len() > MOST_WALLS {
            return Err(PuddleError::TooManyWalls);
        }
        if tallest > TALLEST_WALL {
            return Err(PuddleError::TooTall(tallest));
        }
        let rows = rows.unwrap_or(tallest + 1).clamp(tallest.max(1), TALLEST_WALL + 1);
        Ok(Self { heights, rows })
    }

    pub fn width(&self) -> usize {
        self.heights.len()
    }

    pub fn cells(&self) -> u128 {
        u128::from(self.rows) * self.width() as u128
    }

    /// Whether `cell` is on the grid and not in a wall.
    pub fn is_open(&self, (row, column): Cell) -> bool {
        self.heights.get(column).is_some_and(|&height| (height..self.rows).contains(&row))
    }

    /// The exact depth of each column when full: up to the lower of the tallest walls on either side.
    pub fn full_depths(&self) -> Vec<u64> {
        let mut depths = vec![0; self.width()];
        self.for_each_full_depth(|column, depth| depths[column] = depth);
        depths
    }

    pub fn capacity(&self) -> u128 {
        let mut capacity = 0;
        self.for_each_full_depth(|_, depth| capacity += u128::from(depth));
        capacity
    }

    /// On either side of the tallest wall, only the walls further out limit the water.
    fn for_each_full_depth(&self, mut visit: impl FnMut(usize, u64)) {
        let peak = (0..self.width()).max_by_key(|&column| self.heights[column]).unwrap_or(0);
        let mut flood = |spill_level: u64, column: usize| {
            visit(column, spill_level.saturating_sub(self.heights[column]));
            spill_level.max(self.heights[column])
        };
        (0..peak).fold(0, &mut flood);
        (peak..self.width()).rev().fold(0, &mut flood);
    }
}

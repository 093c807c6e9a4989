//! Rectangles of heights, and the rules by which water crosses them.

use std::fmt::Debug;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::TerrainError;

/// With a border and a slot for each pit, the cells can still be counted in a `u32`. A browser works
/// a map out between two frames, so there it must be small.
pub const MOST_CELLS: u64 = if cfg!(target_family = "wasm") { 1 << 22 } else { 1 << 30 };
/// The graph of a map's tiles takes about half a byte for each cell.
const MOST_STREAMED_CELLS: u64 = if cfg!(target_family = "wasm") { MOST_CELLS } else { 1 << 34 };
pub const LONGEST_SIDE: u64 = 1 << 22;

/// `f32` or `f64`. Between them they hold the heights of every number type exactly.
pub trait Height: bytemuck::Pod + PartialOrd + Into<f64> + Debug + Send + Sync {
    /// A cell with no data.
    const MISSING: Self;
    /// Below all ground.
    const ABYSS: Self;

    /// The nearest height.
    fn rounded(number: f64) -> Self;
    /// The least height above this one.
    fn next_up(self) -> Self;
    /// A whole number that sorts as the height does.
    fn rank(self) -> u64;
    /// Whether this is the height of real ground.
    fn is_ground(self) -> bool;
    /// Keeps a label in the place of a height.
    fn from_label(label: u32) -> Self;
    /// The label that [`from_label`](Self::from_label) has kept.
    fn label(self) -> u32;

    /// This height or `level`, whichever is higher. No data stays so.
    #[must_use]
    fn raised_to(self, level: Self) -> Self {
        if level > self { level } else { self }
    }
}

macro_rules! height {
    ($float:ty, $bits:ty) => {
        impl Height for $float {
            const MISSING: Self = Self::NAN;
            const ABYSS: Self = Self::NEG_INFINITY;

            fn rounded(number: f64) -> Self {
                // Adding zero makes -0 into 0, so that equal heights have equal bits.
                number as Self + 0.0
            }

            fn next_up(self) -> Self {
                self.next_up() + 0.0
            }

            fn rank(self) -> u64 {
                let (bits, sign) = (self.to_bits(), <$bits>::rotate_right(1, 1));
                (if bits & sign == 0 { bits | sign } else { !bits }).into()
            }

            fn is_ground(self) -> bool {
                self.is_finite()
            }

            fn from_label(label: u32) -> Self {
                Self::from_bits(label.into())
            }

            fn label(self) -> u32 {
                self.to_bits() as u32
            }
        }
    };
}

height!(f32, u32);
height!(f64, u64);

/// Which neighbours water can flow to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Connectivity {
    /// Across sides and corners.
    #[default]
    #[serde(rename = "8")]
    Eight,
    /// Across sides only.
    #[serde(rename = "4")]
    Four,
}

/// What a cell with no data does to water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoData {
    /// It swallows it.
    #[default]
    Drain,
    /// It holds it back.
    Wall,
    /// It swallows it if it reaches the map's edge, and a hole inside the map holds it back.
    Collar,
}

/// How water crosses a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Which neighbours it can flow to.
    pub connectivity: Connectivity,
    /// What no data does to it.
    pub nodata: NoData,
}

/// The columns and rows to each neighbour, in reading order.
pub const RING: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Connectivity {
    /// How many columns further a cell reaches in the rows above and below it.
    pub(crate) const fn reach(self) -> u32 {
        matches!(self, Self::Eight) as u32
    }

    /// Whether a cell reaches the one that is `across` columns and `down` rows away.
    pub(crate) const fn reaches(self, (across, down): (isize, isize)) -> bool {
        match self {
            Self::Eight => across.abs() <= 1 && down.abs() <= 1,
            Self::Four => across.abs() + down.abs() <= 1,
        }
    }
}

/// A view of a rectangle of heights. It has at least one cell.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'cells, H> {
    cells: &'cells [H],
    /// From the start of one row to the start of the next.
    stride: usize,
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

impl<'cells, H: Height> Grid<'cells, H> {
    /// A view of `cells`, which come row by row.
    pub fn new(columns: usize, cells: &'cells [H]) -> Result<Self, TerrainError> {
        let rows = cells.len().checked_div(columns).unwrap_or(0);
        if columns * rows != cells.len() {
            return Err(TerrainError::Ragged(cells.len(), columns));
        }
        checked_size(columns as u64, rows as u64)?;
        Ok(Self::of(columns, cells))
    }

    /// For cells whose shape has been checked.
    pub(crate) fn of(columns: usize, cells: &'cells [H]) -> Self {
        Self { cells, stride: columns, columns, rows: cells.len() / columns }
    }

    pub(crate) fn part(self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let cells = &self.cells[rows.start * self.stride + columns.start..];
        Self { cells, stride: self.stride, columns: columns.len(), rows: rows.len() }
    }

    pub(crate) fn row(self, row: usize) -> &'cells [H] {
        &self.cells[row * self.stride..][..self.columns]
    }

    pub(crate) fn at(self, column: usize, row: usize) -> H {
        self.cells[row * self.stride + column]
    }
}

/// Cuts whole rows of so many `columns` into parts of one `width`. Each part is a list of its rows.
pub fn side_by_side<Cell>(
    cells: &mut [Cell],
    columns: usize,
    width: usize,
) -> Vec<Vec<&mut [Cell]>> {
    let mut parts = Vec::from_iter((0..columns.div_ceil(width)).map(|_| Vec::new()));
    for row in cells.chunks_mut(columns) {
        parts.iter_mut().zip(row.chunks_mut(width)).for_each(|(part, cells)| part.push(cells));
    }
    parts
}

/// The columns and rows of a map, if they are within the limits of one that is in memory.
pub fn checked_size(columns: u64, rows: u64) -> Result<(usize, usize), TerrainError> {
    let size = checked_sides(columns, rows)?;
    if columns * rows > MOST_CELLS { Err(TerrainError::TooLarge(columns, rows)) } else { Ok(size) }
}

/// The columns and rows of a map that may be read a part at a time.
pub fn checked_sides(columns: u64, rows: u64) -> Result<(usize, usize), TerrainError> {
    if columns == 0 || rows == 0 {
        Err(TerrainError::Empty)
    } else if columns.max(rows) > LONGEST_SIDE || columns * rows > MOST_STREAMED_CELLS {
        Err(TerrainError::TooLarge(columns, rows))
    } else {
        Ok((columns as usize, rows as usize))
    }
}

/// Room for `count` cells. The system lends it only as it is written to.
pub fn zeroed<Cell: bytemuck::Zeroable>(count: usize) -> Result<Vec<Cell>, TerrainError> {
    bytemuck::try_zeroed_vec(count).map_err(|()| TerrainError::OutOfMemory(count))
}

use ghostline_core::text::Located;

use crate::format::FormatError;
use crate::grid::{LONGEST_SIDE, MOST_CELLS};

/// Why a height map could not be made or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// A text has a fault at a place.
    #[error(transparent)]
    Format(#[from] Located<FormatError>),
    /// There are no columns or no rows.
    #[error("the map has no cells")]
    Empty,
    /// There are this many columns and rows.
    #[error(
        "a map of {0} x {1} cells is past the limit of {MOST_CELLS} cells and {LONGEST_SIDE} a side"
    )]
    TooLarge(u64, u64),
    /// The machine has no room for this many cells.
    #[error("there is not enough memory for {0} cells")]
    OutOfMemory(usize),
    /// This many heights do not make whole rows of this many columns.
    #[error("{0} heights do not make whole rows of {1}")]
    Ragged(usize, usize),
    /// The header promises this many columns and rows, and the file is too short for them.
    #[error("the header promises {0} x {1} cells, which is more than the file holds")]
    CutShort(usize, usize),
    /// The file is not a sound one of the first kind, for the second reason.
    #[error("this is not a sound {0} file: {1}")]
    Damaged(&'static str, String),
    /// The file has the first feature. The second says what would do.
    #[error("{0} is not supported; expected {1}")]
    Unsupported(String, &'static str),
    /// The file of the first kind that lies beside the map cannot be used, for the second reason.
    #[error("the {0} beside it cannot be read: {1}")]
    Sidecar(&'static str, String),
    /// The tile of the first name cannot be part of the map, for the second reason.
    #[error("the tile {0}: {1}")]
    Tile(String, String),
    /// The file could not be read, for this reason.
    #[error("{0}")]
    Unreadable(String),
    /// A 64-bit whole number has more digits than a height can keep.
    #[error("a height is past the limit of 2^53, up to which whole numbers are exact")]
    Inexact,
}

#[doc(hidden)]
impl From<std::io::Error> for TerrainError {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

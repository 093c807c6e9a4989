//! Landscapes as text.

pub mod heights;
pub(crate) mod picture;
mod remarks;

use crate::landscape::TALLEST_WALL;

/// What is wrong in a list of heights or in a picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// A height is not a number.
    #[error("found `{0}`; expected the height of a wall")]
    NotANumber(String),
    /// A height is below zero.
    #[error("the height {0} is negative; expected a whole number from 0 up")]
    Negative(String),
    /// A height is not whole.
    #[error("the height {0} is fractional; expected a whole number from 0 up")]
    Fractional(String),
    /// A height is too great.
    #[error("the height {0} is past the limit of {TALLEST_WALL}")]
    TooTall(String),
    /// A mark might be a decimal one or might group thousands.
    #[error(
        "`{0}` is ambiguous: it may have a group of thousands; write each height in plain digits"
    )]
    Ambiguous(String),
    /// Two separators have nothing between them.
    #[error("a height is missing here; write 0 for no wall")]
    Missing,
    /// The numbers form a table.
    #[error(
        "there are several rows and several columns of numbers; expected one row or one column of heights"
    )]
    Table,
    /// Brackets make several lists of one line.
    #[error("brackets part these numbers into groups; expected one list of heights")]
    Grouped,
    /// A picture has a stray character.
    #[error("found `{0}`; expected `#` for wall, `~` for water or `.` for air")]
    NotACell(String),
    /// A picture has a wall with a gap under it.
    #[error("this cell has a wall above it and is not wall itself; walls must stand on the floor")]
    Overhang,
    /// A picture's rows differ in length.
    #[error("this row has {0} cells, and the first has {1}")]
    Ragged(usize, usize),
    /// A picture is larger than this limit.
    #[error(
        "the picture is past the limit of {0} cells; heights and .ghost documents can hold more"
    )]
    TooManyCells(u128),
}

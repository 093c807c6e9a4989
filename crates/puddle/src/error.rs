use ghostline_core::text::Located;

use crate::landscape::{MOST_WALLS, TALLEST_WALL};
use crate::{classic, format::FormatError};

/// Why a [`Puddle`](crate::Puddle) could not be made or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuddleError {
    /// A file's text is wrong.
    #[error(transparent)]
    Format(#[from] Located<FormatError>),
    /// The landscape is empty.
    #[error("there are no walls; expected heights such as 2,5,1,2")]
    NoWalls,
    /// The landscape is too wide.
    #[error("the landscape is past the limit of {MOST_WALLS} walls")]
    TooManyWalls,
    /// A wall is too tall.
    #[error("a wall of {0} is past the limit of {TALLEST_WALL}")]
    TooTall(u64),
    /// The grid has this many cells, which the classic rule cannot take.
    #[error("the classic flow takes grids of up to {} cells, and this one has {}", classic::MOST_CELLS, .0)]
    TooLargeForClassic(u128),
    /// A drip missed the landscape, whose last column is this.
    #[error("there is no such column; expected one from 0 to {0}")]
    NoSuchColumn(usize),
}

use ghostline_core::{InputError, text::Located};

use crate::limits::{FARTHEST, MOST_BALLS, MOST_MARKS, MOST_PIECES};

/// Why a [`Pinhole`](crate::Pinhole) could not be made or changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PinholeError {
    /// The file is not JSON of a level's shape.
    #[error(transparent)]
    Format(#[from] Located<String>),
    /// The file gives a parameter a bad value.
    #[error(transparent)]
    Setting(#[from] InputError),
    /// A coordinate is too large, or is not a number.
    #[error("the coordinate {0:e} is past the limit of {FARTHEST:e} pixels from the origin")]
    TooFar(f64),
    /// There is too much in the level.
    #[error(
        "the level is past the limit of {MOST_PIECES} walls, {MOST_BALLS} balls and {MOST_MARKS} stars and zones"
    )]
    TooMany,
    /// The key of the file that is named first is not as the second says.
    #[error("`{0}` must {1}")]
    Unmatched(&'static str, &'static str),
    /// The file has a later version of its format or of its physics than this release knows.
    #[error("the level has {0} version {1} and needs a newer Ghostline")]
    Newer(&'static str, u64),
    /// The player may not begin a wall there.
    #[error("no wall can be drawn here")]
    NoDrawing,
    /// The player has drawn all that the level allows.
    #[error("the ink has run out; removing a wall gives its ink back")]
    NoInk,
}

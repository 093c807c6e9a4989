use ghostline_core::{InputError, text::Located};

use crate::{FormatError, RuleError, SizeError, cells::MOST_TILES};

/// Why a [`Life`](crate::Life) could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LifeError {
    /// The torus or the soup has an impossible size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A pattern's text is wrong.
    #[error(transparent)]
    Format(#[from] Located<FormatError>),
    /// A parameter has a bad value.
    #[error(transparent)]
    Setting(#[from] InputError),
    /// The rule does not go with the grid or the cells.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The pattern has a cell in this state, which the rule lacks.
    #[error("the pattern has a cell in state {0}, and the rule has no such state")]
    HigherState(u8),
    /// The pattern takes too much memory cell by cell.
    #[error(
        "the pattern is past the limit of {MOST_TILES} squares of 32 x 32 with cells in them, or fewer with more than two states"
    )]
    TooLarge,
    /// The pattern is larger than the grid.
    #[error("the pattern is {width}x{height} cells and does not fit the grid {grid}")]
    #[non_exhaustive]
    DoesNotFit {
        /// The pattern's width.
        width: i128,
        /// The pattern's height.
        height: i128,
        /// The grid, as a rule's suffix.
        grid: String,
    },
    /// A cell, as (row, column), is not on the grid.
    #[error("the cell at row {0}, column {1} is outside the grid {2}; both count from 0")]
    Outside(i128, i128, String),
}

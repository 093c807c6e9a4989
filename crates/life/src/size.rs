use std::fmt;
use std::str::FromStr;

use ghostline_core::text;

use crate::area::{Area, Coordinate};

const LONGEST_SIDE: u64 = 1 << 20;
/// A browser sows a soup between two frames, and its document must fit the limit for a file there.
const MOST_CELLS: u64 = if cfg!(target_family = "wasm") { 1 << 24 } else { 1 << 32 };

/// The width and height of a grid or a soup, within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

/// Why there can be no grid of some size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not a size.
    #[error("`{0}` is not a size; expected a side such as 50, or a width and height such as 50x40")]
    Unreadable(String),
    /// A side is zero.
    #[error("a width and a height must each be at least 1")]
    Empty,
    /// It is past the limits.
    #[error("{0} x {1} is past the limit of {LONGEST_SIDE} cells a side and {MOST_CELLS} in all")]
    TooLarge(u64, u64),
}

impl Size {
    /// Checks a width and a height against the limits.
    pub fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        if width == 0 || height == 0 {
            return Err(SizeError::Empty);
        }
        if width.max(height) > LONGEST_SIDE || width * height > MOST_CELLS {
            return Err(SizeError::TooLarge(width, height));
        }
        Ok(Self { width: width as usize, height: height as usize })
    }

    /// Where Golly puts something this size that is centred on the origin.
    /// The width and the height.
    pub fn sides(self) -> (u64, u64) {
        (self.width as u64, self.height as u64)
    }

    pub(crate) fn area(self) -> Area {
        let (width, height) = (self.width as Coordinate, self.height as Coordinate);
        Area::new(-(width / 2), -(height / 2), width, height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(typed: &str) -> Result<Self, SizeError> {
        let side = |side: &str| {
            let side = text::integer(side).and_then(|side| u64::try_from(side).ok());
            side.ok_or_else(|| SizeError::Unreadable(text::excerpt(typed)))
        };
        let (width, height) = typed.split_once(['x', 'X', '×', ',']).unwrap_or((typed, typed));
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

use std::io;

use ghostline_core::Failure;

use crate::camera::{LONGEST_SIDE, MOST_PIXELS};
use crate::plan::MOST_FRAMES;

/// Why a recording could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The image, of this width and height, is too large.
    #[error(
        "an image of {0} x {1} pixels is past the limit of {LONGEST_SIDE} a side and {MOST_PIXELS} in all"
    )]
    TooLarge(f64, f64),
    /// There would be this many frames.
    #[error("{0} frames are past the limit of {MOST_FRAMES}; leave more steps between frames")]
    TooManyFrames(u128),
    /// The ghosts would take too long or too much memory.
    #[error(
        "the future is past the limit of 1000000 steps and 512 MiB of pictures; ask for fewer or closer ghosts"
    )]
    TooMuchFuture,
    /// The file's extension names no [`ImageFormat`](crate::ImageFormat).
    #[error("the format is unknown; expected .gif, .apng, .png, .svg or .html")]
    UnknownFormat,
    /// The option of this name is zero, negative or not finite.
    #[error("the {0} must be a number above 0")]
    NotPositive(&'static str),
    /// The recording's progress was cancelled.
    #[error("the recording was cancelled")]
    Cancelled,
    /// The world came to a state that is in error.
    #[error(transparent)]
    Failed(#[from] Failure),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

//! Pinhole: balls fall, and walls that the player draws steer them.
//!
//! Lengths are pixels and time is frames. The origin is the middle of a 640 x 480 window, and y
//! points up.

mod classic;
mod draw;
pub mod level;
mod pinhole;
mod saved;
mod settings;
mod vector;
mod wall_index;
mod walls;
mod world;

pub use pinhole::{Ball, Pinhole, PinholeError};

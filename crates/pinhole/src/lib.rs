//! Pinhole: balls fall, and walls that the player draws steer them.
//!
//! Lengths are pixels and time is frames. The origin is the middle of a 640 x 480 window, and y
//! points up.

mod ball;
mod classic;
mod course;
mod draw;
mod edit;
mod error;
mod extremes;
mod kind;
pub mod level;
mod limits;
mod pinhole;
mod play;
mod rolling;
mod saved;
mod score;
mod settings;
mod shared;
mod vector;
mod walls;
mod world;

pub use ball::Ball;
pub use error::PinholeError;
pub use kind::kind;
pub use pinhole::Pinhole;

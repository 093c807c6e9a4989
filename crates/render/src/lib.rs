//! Turns pictures into pixels and SVG, and timelines into recordings. It needs no display, and knows
//! no particular world.

mod camera;
mod chart;
mod clip;
mod error;
mod gif;
mod glyphs;
mod grid;
mod page;
mod pixels;
mod plan;
mod png;
mod recording;
mod round;
mod scene;
mod svg;

pub use camera::ImageSize;
pub use chart::{Chart, ChartError};
pub use clip::clipped;
pub use error::RecordError;
pub use pixels::FRAME_SHARE;
pub use recording::{ImageFormat, Recorded, Recording};

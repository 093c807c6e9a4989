//! What every world shares: the [`World`] trait, the data that worlds describe themselves with, and
//! the time tools that follow from a deterministic step.
//!
//! This crate knows no particular world, no file system, no clock and no window.

pub mod abilities;
mod color;
mod failure;
mod fate;
mod forecast;
mod future;
mod game;
mod geometry;
mod input;
mod input_log;
mod keyframes;
pub mod kind;
mod lattice;
mod names;
mod notice;
mod parameter;
mod path;
mod picture;
mod progress;
mod raster;
mod sets;
pub mod settings;
pub mod solve;
mod sweep;
pub mod table;
pub mod text;
mod theme;
pub mod threads;
pub mod timeline;
mod tool;
mod travel;
mod unit;
mod value;
mod view;
pub mod waiting;
pub mod wire;
mod world;

pub use color::Color;
pub use failure::Failure;
pub use fate::{Budget, Fate, Verdict};
pub use forecast::{Forecast, ForecastScout};
pub use future::{Future, Ghost, GhostStyle, Ghosts};
pub use game::Game;
pub use geometry::{Point, Rect, Transform, distance, squared_distance_from_segment};
pub use input::{Input, InputError, Placement};
pub use lattice::Lattice;
pub use names::{keep_name, keep_names};
pub use notice::{Notice, Remedy};
pub use parameter::{Parameter, ParameterKind};
pub use path::Glide;
pub use picture::{Figure, Mark, Picture, Shape};
pub use progress::Progress;
pub use raster::Raster;
pub use sets::Sets;
pub use sweep::{Axis, Row, Sweep, SweepError};
pub use theme::{Palette, Theme};
pub use timeline::Timeline;
pub use tool::{Action, Ink, Tool, ToolKind};
pub use travel::{LONG_JOURNEY, travel};
pub use unit::Unit;
pub use value::{Measures, Value};
pub use view::{Stage, View};
pub use world::{World, try_copy};

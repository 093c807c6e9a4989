//! Rain on a row of walls. Columns count from the left and rows from the floor, both from 0.

mod classic;
mod draw;
mod error;
pub mod format;
mod kind;
mod landscape;
mod puddle;
mod saved;
mod sculpt;
mod settling;
mod world;

pub use error::PuddleError;
pub use kind::kind;
pub use puddle::Puddle;

//! Cells with no bound on how far they spread, and the two engines that step them.
//!
//! [`Tiles`] works out every busy region anew, which suits chaos. [`Tree`] is HashLife, which works
//! out each distinct region once. Both are made of the same tiles, and share one [`Kernel`]. A rule
//! that sees further than the next cell has a sweep of its own over the tiles, and no HashLife.

mod hashlife;
mod kernel;
mod range_sums;
mod range_sweep;
mod seams;
mod sweep;
#[cfg(test)]
mod tests;
pub mod tile;
mod tiles;

pub use hashlife::{Halt, Id, Outline, PATIENCE, Room, Tree};
pub use kernel::Kernel;
pub use tiles::Tiles;

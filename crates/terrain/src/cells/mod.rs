//! Sets of cells and the steps between them. A cell is known by its number in reading order.

mod layout;
mod runs;
mod set;
mod slopes;
mod voids;

pub use layout::{Layout, lengths, opposite};
pub use runs::{RegionCounter, Run, Runs};
pub use set::CellSet;
pub use slopes::Slopes;
pub use voids::Voids;

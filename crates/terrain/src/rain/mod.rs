//! Finite rain, after Fill-Spill-Merge by Barnes, Callaghan and Wickert: it runs down to a pit, a
//! full depression spills into its neighbour, and two full neighbours merge.

mod gauge;
mod hierarchy;
mod pour;
mod sums;

pub use gauge::{Earlier, Rain};
pub use hierarchy::Hierarchy;
pub use pour::Rainfall;

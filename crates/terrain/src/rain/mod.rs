//! Finite rain, after Fill-Spill-Merge by Barnes, Callaghan and Wickert: it runs down to a pit, a
//! full depression spills into its neighbour, and two full neighbours merge.

mod basins;
mod flow;
mod gauge;
mod hierarchy;
mod passes;
mod pour;
mod sums;

pub use basins::{Basins, Cells, Routing};
pub use gauge::{Earlier, Rain};
pub use hierarchy::{Hierarchy, Spill};
pub use pour::Rainfall;

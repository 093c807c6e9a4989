//! Finite rain, after Fill-Spill-Merge by Barnes, Callaghan and Wickert: it runs down to a pit, a
//! full depression spills into its neighbour, and two full neighbours merge.
//!
//! Each stage can start from its own result for the ground before an edit, and then works out only what
//! that edit can affect. It gives the same bits either way.

mod basins;
mod flow;
mod gauge;
mod hierarchy;
mod passes;
mod ponds;
mod pour;
mod shelves;
mod steepest;
mod sums;
mod timing;

pub use basins::{Basins, Routing};
pub use gauge::{Earlier, Rain};
pub use hierarchy::{Hierarchy, Spill};
pub use ponds::{Pond, Ponds};
pub use pour::Rainfall;

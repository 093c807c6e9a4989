//! HashLife: the plane as a quadtree in which equal squares are one node, each of which remembers
//! what becomes of its middle.
//!
//! A node of *level* n is 2^n cells wide. A tile is of level 5, and is a leaf unless the rule is a table.

mod batch;
mod collect;
mod evolve;
mod index;
mod leaf_cells;
mod leaves;
mod outline;
mod prefetch;
mod query;
mod store;
mod tree;

pub use evolve::{Halt, PATIENCE, Room};
pub use outline::Outline;
pub use store::Id;
pub use tree::Tree;

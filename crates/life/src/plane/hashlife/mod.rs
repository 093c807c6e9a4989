//! HashLife: the plane as a quadtree in which equal squares are one node, each of which remembers
//! what becomes of its middle.
//!
//! A node of *level* n is 2^n cells wide. The leaves are whole tiles, of level 5, since the kernel
//! steps four of them in less time than it takes to miss the cache twice. That leaves out the two
//! levels that would have the most nodes.

mod collect;
mod evolve;
mod index;
mod outline;
mod prefetch;
mod query;
mod store;
mod tree;

pub use evolve::{Halt, PATIENCE, Room};
pub use outline::Outline;
pub use store::Id;
pub use tree::Tree;

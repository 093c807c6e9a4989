//! Golly's quadtree files. Each line is a node, whose children are the numbers of earlier lines.
//!
//! A two-state file begins with pictures of 8 by 8 cells, of level 3. Any other begins with nodes of
//! level 1, whose children are states. Ours begin with tiles, so the levels below are drawn into
//! tiles on the way in, and cut out of them on the way out.

mod reader;
mod writer;

pub use reader::read;
pub use writer::write;

pub const MOST_NODES: usize = 1 << 24;
const PICTURE_LEVEL: u8 = 3;

//! The two sizes of leaf.
//!
//! The two-state kernel steps four tiles in less time than it takes to miss the cache twice, so its leaves are
//! whole tiles. A table takes a lookup for every cell, and there it pays to remember much smaller squares:
//! its leaves are blocks of 8 by 8 bytes. All that reads or edits a tree still sees only tiles.

use crate::Rule;
use crate::plane::kernel::Block;
use crate::plane::tile::{self, Square};

pub const BLOCK_LEVEL: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaves {
    Tiles,
    Blocks,
}

impl Leaves {
    pub fn of(rule: &Rule) -> Self {
        if rule.table().is_some() { Self::Blocks } else { Self::Tiles }
    }

    pub fn level(self) -> u8 {
        if self == Self::Tiles { tile::LEVEL } else { BLOCK_LEVEL }
    }

    /// The words that one takes, where a tile has so many `layers`.
    pub fn words(self, layers: usize) -> usize {
        let bytes =
            if self == Self::Tiles { layers * size_of::<Square>() } else { size_of::<Block>() };
        bytes / size_of::<u32>()
    }
}

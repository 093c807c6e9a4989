//! How far HashLife jumps at a time.
//!
//! It usually goes the whole way at once. But chaos that keeps spreading has nothing to reuse, and once
//! its results no longer fit in memory, each level of a long jump works the lower ones out again and
//! again. It would then never arrive, nor get far enough to find that the pattern is too large. So
//! the first long jump that has to collect garbage is given up, and short ones are taken for as long as
//! the pattern is such chaos. No result depends on any of this.

use crate::cells::{Cells, MOST_TILES};

/// A jump that is this short needs little more than the pattern itself.
const SHORT_JUMP: u64 = 128;
/// The generations between two looks at the pattern. No jump is given up unless it is longer.
const BETWEEN_LOOKS: u64 = 1024;

#[derive(Clone, Copy, Debug, Default)]
pub enum Pace {
    /// Memory has not run short yet.
    #[default]
    Untried,
    /// Short jumps for so many more generations. At the last look the pattern had this many tiles.
    Careful { generations: u64, tiles: usize },
    /// The pattern has proved regular or contained, so long jumps pay even with little memory.
    Free,
}

impl Pace {
    pub const CAREFUL: Self = Self::Careful { generations: BETWEEN_LOOKS, tiles: 0 };

    /// How many of the `ahead` generations to take next, and whether to give that jump up if memory runs short.
    pub fn next_jump(self, ahead: u64) -> (u64, bool) {
        match self {
            Self::Untried => (ahead, ahead > BETWEEN_LOOKS),
            Self::Careful { generations, .. } => (ahead.min(generations).min(SHORT_JUMP), false),
            Self::Free => (ahead, false),
        }
    }

    /// The pace once a jump of `taken` generations has led to `cells`.
    pub fn after(self, taken: u64, cells: &Cells) -> Self {
        match self {
            Self::Careful { generations, tiles } if taken < generations => {
                Self::Careful { generations: generations - taken, tiles }
            }
            Self::Careful { tiles: former, .. } => match cells.to_tiles(MOST_TILES) {
                Some(tiles) if tiles.len() > former + former / 64 && tiles.is_chaotic() => {
                    Self::Careful { generations: BETWEEN_LOOKS, tiles: tiles.len() }
                }
                _ => Self::Free,
            },
            Self::Untried | Self::Free => self,
        }
    }
}

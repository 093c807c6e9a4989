//! Reading, writing and stepping the cells of a store's leaves, whichever size they have.

use std::borrow::Cow;

use super::leaves::{BLOCK_LEVEL, Leaves};
use super::store::{Id, Store};
use crate::plane::kernel::{Around, Block};
use crate::plane::tile::{self, EMPTY, Square};

const BLOCK_SIDE: usize = 1 << BLOCK_LEVEL;

impl Store {
    /// The cells of a node of a tile's level.
    pub fn tile(&self, node: Id) -> Cow<'_, [Square]> {
        if self.leaves == Leaves::Tiles {
            return self.leaf_words(node).as_chunks().0.into();
        }
        let mut tile = EMPTY[..self.layers].to_vec();
        self.draw(node, tile::LEVEL, (0, 0), &mut tile);
        tile.into()
    }

    /// The node that has these cells.
    pub fn node_of(&mut self, tile: &[Square]) -> Id {
        match self.leaves {
            Leaves::Tiles => self.leaf(tile.as_flattened()),
            Leaves::Blocks => self.cut(tile, tile::LEVEL, (0, 0)),
        }
    }

    /// Writes the words of the leaf in the middle of four, after `generations`.
    #[inline(always)]
    pub fn step_leaves(
        &self,
        [a, b, c, d]: [Id; 4],
        generations: u32,
        background: bool,
        middle: &mut [u32],
    ) {
        let leaves =
            [self.leaf_words(a), self.leaf_words(b), self.leaf_words(c), self.leaf_words(d)];
        if self.leaves == Leaves::Blocks {
            let block = self.kernel.step_blocks(leaves.map(as_block), generations);
            return bytemuck::cast_slice_mut(middle).copy_from_slice(block.as_flattened());
        }
        let tiles = leaves.map(|it| it.as_chunks().0);
        self.kernel.step(Around::Four(&tiles), generations, background, middle.as_chunks_mut().0);
    }

    /// Paints a node of blocks into `tile`, from a row and a column on.
    fn draw(&self, node: Id, level: u8, (top, left): (usize, usize), tile: &mut [Square]) {
        if node != 0 && level > BLOCK_LEVEL {
            for (corner, child) in self.children(node).into_iter().enumerate() {
                self.draw(child, level - 1, quarter(level, (top, left), corner), tile);
            }
        } else if node != 0 {
            for (row, states) in (top..).zip(as_block(self.leaf_words(node))) {
                for (column, &state) in (left..).zip(states).filter(|(_, state)| **state != 0) {
                    tile::paint(tile, row, 1 << column, state);
                }
            }
        }
    }

    /// The node of blocks for the square of `tile` that begins at a row and a column.
    fn cut(&mut self, tile: &[Square], level: u8, (top, left): (usize, usize)) -> Id {
        if tile::is_empty_within(tile, level, (top, left)) {
            0
        } else if level > BLOCK_LEVEL {
            let children =
                [0, 1, 2, 3].map(|it| self.cut(tile, level - 1, quarter(level, (top, left), it)));
            self.join(children, level)
        } else {
            let state =
                |index| tile::state_at(tile, top + index / BLOCK_SIDE, left + index % BLOCK_SIDE);
            let states: [u8; size_of::<Block>()] = std::array::from_fn(state);
            self.leaf(&bytemuck::cast::<_, [u32; size_of::<Block>() / 4]>(states))
        }
    }
}

#[inline(always)]
fn as_block(words: &[u32]) -> &Block {
    bytemuck::from_bytes(bytemuck::cast_slice(words))
}

/// Where one of the four `corner`s of a square of this `level` begins.
fn quarter(level: u8, (top, left): (usize, usize), corner: usize) -> (usize, usize) {
    (top + ((corner / 2) << (level - 1)), left + ((corner % 2) << (level - 1)))
}

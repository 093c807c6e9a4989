//! A tree apart from any store: the form in which it is copied, compared, read and written.

use foldhash::HashMap;

use super::store::{Id, Store, TWIG};
use crate::plane::tile::{self, Square};

/// Nodes count from 1 among their own kind, and 0 is empty. Children come before their parents, and
/// the root is the last branch. Its middle is the tiles' origin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    pub layers: usize,
    pub squares: Vec<Square>,
    /// Each after its level. The children of the lowest level are tiles.
    pub branches: Vec<(u8, [Id; 4])>,
}

impl Outline {
    pub fn empty() -> Self {
        Self { layers: 1, ..Self::default() }
    }

    pub fn add_tile(&mut self, tile: &[Square]) -> Id {
        self.squares.extend_from_slice(tile);
        (self.squares.len() / self.layers) as Id
    }

    /// The same tree with other tiles, of so many `layers`. `change` is given a blank one to fill.
    pub fn mapped(&self, layers: usize, change: tile::Change<'_>) -> Self {
        let mut squares = vec![tile::BLANK; self.squares.len() / self.layers * layers];
        for (old, new) in self.squares.chunks(self.layers).zip(squares.chunks_mut(layers)) {
            change(old, new);
        }
        Self { layers, squares, branches: self.branches.clone() }
    }

    pub fn add_branch(&mut self, level: u8, children: [Id; 4]) -> Id {
        self.branches.push((level, children));
        self.branches.len() as Id
    }
}

impl Store {
    /// Equal trees give equal outlines, whatever store they are in.
    pub fn outline(&self, root: Id, level: u8) -> Outline {
        let mut outline = Outline { layers: self.layers, ..Outline::default() };
        self.trace(root, level, &mut outline, &mut HashMap::default());
        outline
    }

    fn trace(&self, node: Id, level: u8, outline: &mut Outline, known: &mut HashMap<Id, Id>) -> Id {
        if let Some(&number) = if node == 0 { Some(&0) } else { known.get(&node) } {
            return number;
        }
        let number = if level == tile::LEVEL {
            outline.add_tile(&self.tile(node))
        } else {
            let children =
                self.children(node).map(|child| self.trace(child, level - 1, outline, known));
            outline.add_branch(level, children)
        };
        known.insert(node, number);
        number
    }

    /// Gives the root and its level. Layers that only one of the two has must be blank.
    pub fn adopt(&mut self, outline: &Outline) -> (Id, u8) {
        let (mut scratch, layers) = (tile::EMPTY, self.layers);
        let leaves = outline.squares.chunks(outline.layers).map(|tile| {
            scratch[..tile.len()].copy_from_slice(tile);
            self.node_of(&scratch[..layers])
        });
        let leaves: Vec<Id> = [0].into_iter().chain(leaves).collect();
        let (mut branches, mut root) = (vec![0], (0, TWIG));
        for &(level, children) in &outline.branches {
            let known = if level == TWIG { &leaves } else { &branches };
            root = (self.join(children.map(|child| known[child as usize]), level), level);
            branches.push(root.0);
        }
        root
    }
}

//! Walls, with what each physics needs to find them.

use std::sync::OnceLock;

use ghostline_core::Rect;
use smallvec::SmallVec;

use crate::classic::WallIndex;
use crate::rolling::{Segment, Tree};
use crate::vector::{Vector, point};

/// Straight pieces through two or more points.
#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    pub points: SmallVec<[Vector; 2]>,
    pub is_bouncy: bool,
}

impl Wall {
    pub fn straight(ends: [Vector; 2]) -> Self {
        Self { points: ends.into(), is_bouncy: false }
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = [Vector; 2]> {
        self.points.array_windows().copied()
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.pieces().map(|ends| Segment::new(ends, self.is_bouncy))
    }
}

#[derive(Debug, Default)]
pub struct Walls {
    all: Vec<Wall>,
    /// Each is worked out when it is first needed.
    tree: OnceLock<Tree>,
    index: OnceLock<WallIndex>,
    bounds: OnceLock<Option<Rect>>,
}

impl Walls {
    pub fn new(all: Vec<Wall>) -> Self {
        Self { all, ..Self::default() }
    }

    /// Oldest first.
    pub fn all(&self) -> &[Wall] {
        &self.all
    }

    pub fn all_mut(&mut self) -> &mut Vec<Wall> {
        *self = Self::new(std::mem::take(&mut self.all));
        &mut self.all
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = [Vector; 2]> {
        self.all.iter().flat_map(Wall::pieces)
    }

    pub fn length(&self) -> f64 {
        self.pieces().fold(0.0, |sum, [from, to]| sum + from.distance(to))
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| Tree::new(self.all.iter().flat_map(Wall::segments).collect()))
    }

    pub fn index(&self) -> &WallIndex {
        self.index.get_or_init(|| WallIndex::new(self.pieces()))
    }

    pub fn bounds(&self) -> Option<Rect> {
        *self.bounds.get_or_init(|| Rect::around(self.pieces().flatten().map(point)))
    }
}

impl Clone for Walls {
    fn clone(&self) -> Self {
        Self::new(self.all.clone())
    }
}

impl PartialEq for Walls {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

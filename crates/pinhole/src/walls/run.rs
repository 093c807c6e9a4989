//! A stretch of a list of walls that never changes, with the indexes that find them.

use std::sync::OnceLock;

use ghostline_core::Rect;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::{End, Wall};
use crate::classic::WallIndex;
use crate::rolling::Tree;
use crate::vector::{Vector, point};

/// The sums over a list of walls, from its oldest up to some place in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub walls: usize,
    pub pieces: usize,
    /// The ink that is left depends on every bit of this. It is added up piece by piece from the
    /// oldest, so that it is the same however the list is cut into runs.
    pub length: f64,
}

/// Walls that follow each other in a list. Each index is built when it is first needed.
#[derive(Debug)]
pub struct Run {
    pub walls: Vec<Wall>,
    /// The totals of all the walls that come before this run.
    pub before: Totals,
    /// The same, with this run's own walls added.
    pub through: Totals,
    tree: OnceLock<Tree>,
    index: OnceLock<WallIndex>,
    points: OnceLock<RTree<GeomWithData<[f64; 2], End>>>,
    bounds: OnceLock<Option<Rect>>,
}

impl Run {
    pub fn new(before: Totals, walls: Vec<Wall>) -> Self {
        let mut through = Totals { walls: before.walls + walls.len(), ..before };
        for [from, to] in walls.iter().flat_map(Wall::pieces) {
            through.pieces += 1;
            through.length += from.distance(to);
        }
        let (tree, index, points, bounds) = Default::default();
        Self { walls, before, through, tree, index, points, bounds }
    }

    /// The index that rolling physics uses.
    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| Tree::new(self.walls.iter().flat_map(Wall::segments).collect()))
    }

    /// The index that classic physics uses.
    pub fn index(&self) -> &WallIndex {
        self.index.get_or_init(|| WallIndex::new(self.walls.iter().flat_map(Wall::pieces)))
    }

    /// The points of walls that are within `range` of `at`, in no particular order.
    pub fn points_near(&self, at: Vector, range: f64) -> impl Iterator<Item = (End, Vector)> {
        let points = self.points.get_or_init(|| {
            let entries = self.walls.iter().zip(self.before.walls..).flat_map(|(wall, number)| {
                let points = wall.points.iter().enumerate();
                points.map(move |(index, at)| GeomWithData::new(at.to_array(), (number, index)))
            });
            RTree::bulk_load(entries.collect())
        });
        let near = points.locate_within_distance(at.to_array(), range * range);
        near.map(|entry| (entry.data, Vector::from(*entry.geom())))
    }

    pub fn bounds(&self) -> Option<Rect> {
        let points = self.walls.iter().flat_map(|wall| &wall.points);
        *self.bounds.get_or_init(|| Rect::around(points.copied().map(point)))
    }
}

//! Finds the walls near a ball, in their order.

use glam::Vec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Segment;
use crate::vector::Vector;

/// Rounding moves a wall's nearest point by far less than this share of its coordinates.
const ROUNDING: f32 = 1e-5;

#[derive(Debug)]
pub struct WallIndex {
    tree: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
    segments: Vec<Segment>,
}

/// A box, as its least and greatest corners.
#[derive(Clone, Copy, Debug)]
pub struct Reach(Vec2, Vec2);

impl Reach {
    /// It holds every point within `radius` of the line between two ends.
    pub fn of(from: Vec2, to: Vec2, radius: f32) -> Self {
        let margin = radius + ROUNDING * from.abs().max(to.abs()).max_element().max(radius);
        Self(from.min(to) - margin, from.max(to) + margin)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        (self.0.cmple(point) & point.cmple(self.1)).all()
    }

    fn envelope(&self) -> AABB<[f32; 2]> {
        AABB::from_corners(self.0.into(), self.1.into())
    }
}

impl WallIndex {
    pub fn new(pieces: impl Iterator<Item = [Vector; 2]>) -> Self {
        let segments: Vec<Segment> = pieces.filter_map(Segment::of).collect();
        let entry = |(index, wall): (usize, &Segment)| {
            GeomWithData::new(Reach::of(wall.from, wall.to, 0.0).envelope().into(), index)
        };
        Self { tree: RTree::bulk_load(segments.iter().enumerate().map(entry).collect()), segments }
    }

    /// The walls that reach into `area`, each after its number, in rising order.
    pub(super) fn within(&self, area: Reach) -> impl DoubleEndedIterator<Item = (usize, Segment)> {
        let entries = self.tree.locate_in_envelope_intersecting(area.envelope());
        let mut found: Vec<usize> = entries.map(|entry| entry.data).collect();
        found.sort_unstable();
        found.into_iter().map(|index| (index, self.segments[index]))
    }
}

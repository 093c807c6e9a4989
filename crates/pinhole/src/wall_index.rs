//! Finds the few walls near a ball, in the order in which the physics must visit them.

use std::sync::Arc;

use ghostline_core::Rect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::{classic::Segment, vector::Vector, walls::Wall};

/// How far a ball may move before its neighbourhood is looked up again.
const LEEWAY: f32 = 32.0;
/// Rounding moves a wall's nearest point by far less than this share of its coordinates.
const ROUNDING: f32 = 1e-5;

/// The walls, each with the box in which a ball's centre can touch it.
#[derive(Debug)]
pub struct WallIndex {
    tree: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
    candidates: Vec<Candidate>,
    /// Holds every box, if there is any.
    pub reach: Option<Rect>,
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The wall's place in the order of visits.
    pub turn: usize,
    pub reach: Reach,
    pub segment: Segment,
}

/// A box, as its least and greatest corners.
#[derive(Clone, Copy, Debug)]
pub struct Reach(Vector, Vector);

impl Reach {
    pub fn of([from, to]: Wall, radius: f32) -> Self {
        let largest = [from.x, from.y, to.x, to.y].into_iter().map(f32::abs).fold(radius, f32::max);
        let margin = radius + ROUNDING * largest;
        let min = Vector::new(from.x.min(to.x) - margin, from.y.min(to.y) - margin);
        Self(min, Vector::new(from.x.max(to.x) + margin, from.y.max(to.y) + margin))
    }

    pub fn contains(&self, point: Vector) -> bool {
        (self.0.x <= point.x)
            & (point.x <= self.1.x)
            & (self.0.y <= point.y)
            & (point.y <= self.1.y)
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.0.into(), max: self.1.into() }
    }

    fn envelope(&self) -> AABB<[f32; 2]> {
        AABB::from_corners([self.0.x, self.0.y], [self.1.x, self.1.y])
    }
}

/// Every wall that a ball can touch while its centre stays in `area`, in the order of visits.
#[derive(Clone, Debug)]
pub struct Neighborhood {
    pub area: Reach,
    pub walls: Arc<[Candidate]>,
}

impl WallIndex {
    /// `walls` come in the order of visits.
    pub fn new(walls: impl Iterator<Item = Wall>, radius: f32) -> Self {
        let candidate = |(turn, wall)| {
            Some(Candidate { turn, reach: Reach::of(wall, radius), segment: Segment::of(wall)? })
        };
        let candidates: Vec<Candidate> = walls.enumerate().filter_map(candidate).collect();
        let entry = |(index, wall): (usize, &Candidate)| {
            GeomWithData::new(wall.reach.envelope().into(), index)
        };
        let tree = RTree::bulk_load(candidates.iter().enumerate().map(entry).collect());
        let reach = candidates.iter().map(|wall| wall.reach.rect()).reduce(Rect::union);
        Self { tree, candidates, reach }
    }

    /// `center` must be finite.
    pub fn around(&self, center: Vector) -> Neighborhood {
        let area = Reach::of([center; 2], LEEWAY);
        let mut found: Vec<usize> = self
            .tree
            .locate_in_envelope_intersecting(area.envelope())
            .map(|entry| entry.data)
            .collect();
        found.sort_unstable();
        Neighborhood {
            area,
            walls: found.into_iter().map(|index| self.candidates[index]).collect(),
        }
    }
}

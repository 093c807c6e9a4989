//! All of a level that is not a wall.

use ghostline_core::{Ghosts, Rect};

use crate::extremes::Extremes;
use crate::rolling::{Motion, Segment};
use crate::vector::{Vector, point};

pub const STAR_RADIUS: f64 = 9.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    pub title: String,
    pub hint: String,
    /// Never empty.
    pub spawns: Vec<Vector>,
    pub goal: Option<Zone>,
    pub stars: Vec<Vector>,
    pub hazards: Vec<Zone>,
    pub no_draw: Vec<Zone>,
    /// How its future is best shown, if not as usual.
    pub ghosts: Option<Ghosts>,
}

/// An upright rectangle, written as the original writes its goal. The size may be negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub corner: Vector,
    pub size: Vector,
}

impl Zone {
    pub fn between(one: Vector, other: Vector) -> Self {
        Self { corner: one.min(other), size: (one - other).abs() }
    }

    pub fn rect(&self) -> Rect {
        let [least, greatest] = self.extremes();
        Rect { min: point(least), max: point(greatest) }
    }

    pub fn distance_squared(&self, from: Vector) -> f64 {
        let [least, greatest] = self.extremes();
        from.distance_squared(from.max(least).min(greatest))
    }

    /// When a ball in `motion` first touches it, if that is by `limit`.
    pub fn first_touch(&self, motion: &Motion, radius: f64, limit: f64) -> Option<f64> {
        let (square, reach) =
            (self.distance_squared(motion.position), radius + motion.range(limit));
        if square > reach * reach || square <= radius * radius {
            return (square <= radius * radius).then_some(0.0);
        }
        let corner = |x: f64, y: f64| self.corner + self.size * Vector::new(x, y);
        let round =
            [corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0), self.corner];
        let sides = round.array_windows().map(|&ends| Segment::new(ends, false));
        sides.filter_map(|side| side.first_touch(motion, radius, limit)).reduce(f64::at_most)
    }

    fn extremes(&self) -> [Vector; 2] {
        [self.corner.min(self.corner + self.size), self.corner.max(self.corner + self.size)]
    }
}

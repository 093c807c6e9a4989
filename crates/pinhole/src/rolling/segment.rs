//! A wall as a ball's centre meets it: two flat *faces*, and a round *corner* at each end.

use super::motion::{Motion, fall_time};
use crate::extremes::Extremes;
use crate::vector::Vector;

/// A ball of no size is this many slacks wide, so that it knows which side of a wall it is on.
const LEAST_RADIUS: f64 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub ends: [Vector; 2],
    pub direction: Vector,
    pub length: f64,
    /// A gap this small counts as a touch.
    pub slack: f64,
    pub is_bouncy: bool,
}

/// Some dozens of rounding errors, for coordinates up to those of `farthest`: 1.5e-11 in the window.
pub fn slack_at(farthest: Vector) -> f64 {
    64.0 * f64::EPSILON * farthest.abs().max_element().at_least(1024.0)
}

impl Segment {
    /// One of no length is a peg.
    pub fn new(ends @ [from, to]: [Vector; 2], is_bouncy: bool) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { ends, direction, length, slack: slack_at(from.abs().max(to.abs())), is_bouncy }
    }

    /// How near the centre of a ball of this `radius` may come.
    pub fn reach(&self, radius: f64) -> f64 {
        radius.at_least(LEAST_RADIUS * self.slack)
    }

    /// No less than what [`reach`](Self::reach) and a touch add to any radius.
    pub fn padding(&self) -> f64 {
        2.0 * LEAST_RADIUS * self.slack
    }

    /// How far `point` is to the left of its line.
    pub fn height(&self, point: Vector) -> f64 {
        self.direction.perp_dot(point - self.ends[0])
    }

    pub fn along(&self, point: Vector) -> f64 {
        self.direction.dot(point - self.ends[0])
    }

    /// The end that is nearest to `point`, unless a face is.
    pub fn corner_at(&self, point: Vector) -> Option<Vector> {
        match self.along(point) {
            along if along < -self.slack || self.length == 0.0 => Some(self.ends[0]),
            along if along > self.length + self.slack => Some(self.ends[1]),
            _ => None,
        }
    }

    pub fn distance(&self, point: Vector) -> f64 {
        self.corner_at(point).map_or(self.height(point).abs(), |corner| corner.distance(point))
    }

    /// When a ball in `motion` first touches it, if that is by `limit`. A ball that touches it already
    /// does so anew once it has come nearer by a slack.
    pub fn first_touch(&self, motion: &Motion, radius: f64, limit: f64) -> Option<f64> {
        let (mut reach, height) = (self.reach(radius), self.height(motion.position));
        let [speed, acceleration] =
            [motion.velocity, motion.acceleration].map(|it| self.direction.perp_dot(it));
        let crossing = |side: f64, reach: f64| {
            // The line never lies outside the corners, or a ball could slip in between.
            let gap = match side * height - reach {
                gap if gap > self.slack => gap,
                gap if gap > -2.0 * self.slack => self.slack,
                gap => gap + 2.0 * self.slack,
            };
            let nearest = gap
                + limit
                    * ((side * speed).at_most(0.0) + limit * (side * acceleration).at_most(0.0));
            let time = (nearest <= 0.0).then(|| fall_time(gap, side * speed, side * acceleration));
            time.filter(|&time| time <= limit)
        };
        let is_on_face = |&time: &f64| self.corner_at(motion.after(time).position).is_none();

        // A ball that is clear of the whole line must cross it first. That settles nearly every case.
        if height.abs() - reach > -2.0 * self.slack {
            let time = crossing(height.signum(), reach)?;
            if is_on_face(&time) {
                return Some(time);
            }
        } else {
            reach = reach.at_most(self.distance(motion.position));
        }
        let faces = [1.0, -1.0].map(|side| crossing(side, reach).filter(is_on_face));
        let corners = self.ends.map(|end| motion.first_within(end, reach, self.slack, limit));
        faces.into_iter().chain(corners).flatten().reduce(f64::at_most)
    }
}

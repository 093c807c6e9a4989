//! The original game's physics, to the bit: single precision, in which the grouping of every expression
//! here is binding. Balls pass through each other.

mod index;
mod visits;

use glam::Vec2;

pub use index::WallIndex;
pub use visits::Neighborhoods;

use crate::{settings::Settings, vector::Vector};

#[derive(Clone, Copy)]
pub struct Ball {
    center: Vec2,
    velocity: Vec2,
    angle: f32,
}

impl From<crate::Ball> for Ball {
    fn from(crate::Ball { center, velocity, angle, .. }: crate::Ball) -> Self {
        Self { center: center.as_vec2(), velocity: velocity.as_vec2(), angle: angle as f32 }
    }
}

impl From<Ball> for crate::Ball {
    fn from(Ball { center, velocity, angle }: Ball) -> Self {
        Self {
            center: center.into(),
            velocity: velocity.into(),
            angle: angle.into(),
            rim: 0.0,
            calm: 0,
        }
    }
}

/// A wall, with what every visit to it needs.
#[derive(Clone, Copy, Debug)]
struct Segment {
    from: Vec2,
    to: Vec2,
    direction: Vec2,
    length: f32,
}

impl Segment {
    /// `None` for a wall of no length, which does nothing.
    fn of(ends: [Vector; 2]) -> Option<Self> {
        let [from, to] = ends.map(|end| end.as_vec2());
        let length = (to - from).length();
        (length > 0.0).then(|| Self { from, to, direction: unit(to - from), length })
    }

    fn nearest_to(&self, point: Vec2) -> Vec2 {
        match (point - self.from).dot(self.direction) {
            along if along <= 0.0 => self.from,
            along if along >= self.length => self.to,
            along => along * self.direction + self.from,
        }
    }
}

/// Multiplies by the rounded reciprocal. Dividing by the length would give other bits.
fn unit(vector: Vec2) -> Vec2 {
    (1.0 / vector.length()) * vector
}

fn fly(ball: &mut Ball, settings: &Settings) {
    ball.center += ball.velocity;
    ball.velocity.y -= settings.gravity as f32;
}

/// Pushes the ball out of the wall and turns its velocity, whether it is coming or going.
fn visit(ball: &mut Ball, wall: &Segment, settings: &Settings) {
    let (radius, nearest) = (settings.radius as f32, wall.nearest_to(ball.center));
    let offset = ball.center - nearest;
    let distance = offset.length();
    let touching = distance > 0.0 && distance <= radius;
    if !touching {
        return;
    }
    let push = ((radius - distance) / distance) * offset;
    if push == Vec2::ZERO {
        return;
    }
    ball.center += push;
    let normal = settings.normal as f32 * unit(ball.center - nearest);
    ball.angle -= (2.0 * ball.velocity.perp_dot(normal)) / radius;
    ball.velocity -= ball.velocity.dot(normal) * normal;
}

//! The original game's physics, to the bit. The grouping of every expression here is binding.

use crate::{Ball, settings::Settings, vector::Vector, walls::Wall};

/// A wall, with what every visit to it needs.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    from: Vector,
    to: Vector,
    direction: Vector,
    length: f32,
}

impl Segment {
    /// `None` for a wall of no length, which does nothing.
    pub fn of([from, to]: Wall) -> Option<Self> {
        let length = (to - from).length();
        (length > 0.0).then(|| Self { from, to, direction: (to - from).unit(), length })
    }

    fn nearest_to(&self, point: Vector) -> Vector {
        match (point - self.from).dot(self.direction) {
            along if along <= 0.0 => self.from,
            along if along >= self.length => self.to,
            along => along * self.direction + self.from,
        }
    }
}

pub fn fly(ball: &mut Ball, settings: &Settings) {
    ball.center = ball.center + ball.velocity;
    ball.velocity.y -= settings.gravity;
}

/// Pushes the ball out of the wall and turns its velocity, whether it is coming or going.
pub fn visit(ball: &mut Ball, wall: &Segment, &Settings { radius, normal, .. }: &Settings) {
    let nearest = wall.nearest_to(ball.center);
    let offset = ball.center - nearest;
    let distance = offset.length();
    let touching = distance > 0.0 && distance <= radius;
    if !touching {
        return;
    }
    let push = ((radius - distance) / distance) * offset;
    if push == Vector::ZERO {
        return;
    }
    ball.center = ball.center + push;
    let normal = normal * (ball.center - nearest).unit();
    ball.angle -= (2.0 * ball.velocity.cross(normal)) / radius;
    ball.velocity = ball.velocity - ball.velocity.dot(normal) * normal;
}

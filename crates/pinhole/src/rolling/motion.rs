//! Constant acceleration, and when it first brings a point within reach of another.

use crate::extremes::Extremes;
use crate::vector::Vector;

/// Each round of [`Motion::first_within`] at least halves what is left, even at a graze.
const MOST_ROUNDS: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub position: Vector,
    pub velocity: Vector,
    pub acceleration: Vector,
}

impl Motion {
    pub fn steady(position: Vector, velocity: Vector) -> Self {
        Self { position, velocity, acceleration: Vector::ZERO }
    }

    pub fn after(&self, time: f64) -> Self {
        let gained = time * self.acceleration;
        Self {
            position: self.position + time * (self.velocity + 0.5 * gained),
            velocity: self.velocity + gained,
            acceleration: self.acceleration,
        }
    }

    /// As it looks from `other`.
    pub fn seen_from(&self, other: &Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            acceleration: self.acceleration - other.acceleration,
        }
    }

    /// Where it is now and after `time`.
    pub fn chord(&self, time: f64) -> [Vector; 2] {
        [self.position, self.after(time).position]
    }

    /// No less than how far it strays from that chord.
    pub fn sag(&self, time: f64) -> f64 {
        self.acceleration.abs().element_sum() * time * time / 8.0
    }

    /// No less than the way that it goes in `time`.
    pub fn range(&self, time: f64) -> f64 {
        time * (self.velocity.abs() + 0.5 * time * self.acceleration.abs()).element_sum()
    }

    /// When it first comes within `reach` of `point`, if that is by `limit`. If it is there already,
    /// then when it has come nearer by `slack`, so that every answer takes some time.
    ///
    /// The equation is a quartic. This closes in on its first root with quadratics that never overshoot.
    #[inline]
    pub fn first_within(&self, point: Vector, reach: f64, slack: f64, limit: f64) -> Option<f64> {
        let own = Self { position: self.position - point, ..*self };
        let bound = reach + own.range(limit);
        if own.position.length_squared() > bound * bound {
            return None;
        }
        own.close_in(reach, slack, limit)
    }

    /// As [`first_within`](Self::first_within) for the origin, which is not out of range.
    fn close_in(&self, reach: f64, slack: f64, limit: f64) -> Option<f64> {
        let reach = reach.at_most(self.position.length() - slack);
        if reach <= 0.0 {
            return None;
        }
        let mut time = 0.0;
        for _ in 0..MOST_ROUNDS {
            let now = self.after(time);
            let distance = now.position.length();
            if distance - reach <= slack / 4.0 && now.position.dot(now.velocity) <= 0.0 {
                break;
            }
            time += now.time_outside(distance, reach, limit - time);
            if time > limit {
                return None;
            }
        }
        Some(time)
    }

    /// A time for which it surely stays outside the circle of `reach` around the origin.
    fn time_outside(&self, distance: f64, reach: f64, limit: f64) -> f64 {
        let Self { position, velocity, acceleration } = *self;
        let (normal, gap) = (position / distance, (distance - reach).at_least(0.0));
        let beyond_tangent = fall_time(gap, velocity.dot(normal), acceleration.dot(normal));
        if gap > reach {
            // From afar, the squares below would round a small circle away.
            return beyond_tangent;
        }
        // Half the squared distance, with its cubic term at its worst and its quartic one left out.
        let bend = velocity.length_squared() + position.dot(acceleration);
        let braking = (-velocity.dot(acceleration)).at_least(0.0);
        let span = if bend > 0.0 { limit.at_most(bend / (2.0 * braking)) } else { limit };
        let height = gap * (distance + reach) / 2.0;
        let time = fall_time(height, position.dot(velocity), bend - braking * span);
        beyond_tangent.at_least(if time > span && span < limit { span } else { time })
    }
}

/// When something at this `height` next falls through 0, or infinity. Neither form subtracts two
/// numbers that are nearly equal.
pub fn fall_time(height: f64, speed: f64, acceleration: f64) -> f64 {
    let square = speed * speed - 2.0 * acceleration * height;
    match speed < 0.0 {
        _ if square < 0.0 => f64::INFINITY,
        true if height >= 0.0 => 2.0 * height / (square.sqrt() - speed),
        false if acceleration < 0.0 => (speed + square.sqrt()) / -acceleration,
        _ => f64::INFINITY,
    }
}

//! A ball that tips over a corner. Its time round the circle has no closed form, so it goes in short
//! strides. Its place is exactly on the circle, and its speed comes from its energy.

use super::STILL;
use super::contact::Contact;
use super::motion::fall_time;
use super::{Laws, Segment, tangent};
use crate::extremes::Extremes;
use crate::{Ball, vector::Vector};

/// In radians.
const LONGEST_STRIDE: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Pivot {
    corner: Vector,
    normal: Vector,
    arm: f64,
    /// Along the circle.
    speed: f64,
    rate: f64,
    is_rolling: bool,
}

impl Pivot {
    pub fn new(
        corner: Vector,
        contact: &Contact<'_>,
        (speed, rate): (f64, f64),
        is_rolling: bool,
    ) -> Self {
        Self {
            corner,
            normal: contact.normal,
            arm: contact.distance.at_least(STILL),
            speed,
            rate,
            is_rolling,
        }
    }

    /// The time until it has turned by a stride, or has come onto a face that ends in its corner.
    pub fn stride(&self, contacts: &[Contact<'_>]) -> f64 {
        let (mut back, mut forth) = (LONGEST_STRIDE, LONGEST_STRIDE);
        for Contact { wall, .. } in contacts.iter().filter(|it| it.corner == Some(self.corner)) {
            if wall.length > 0.0 {
                let inward =
                    if wall.ends[0] == self.corner { wall.direction } else { -wall.direction };
                let ahead = inward.dot(tangent(self.normal));
                let limit = if ahead > 0.0 { &mut forth } else { &mut back };
                *limit = limit.at_most(libm::atan2(inward.dot(self.normal).abs(), ahead.abs()));
            }
        }
        let backward = fall_time(back * self.arm, self.speed, self.rate);
        backward.at_most(fall_time(forth * self.arm, -self.speed, -self.rate))
    }

    /// When it meets one of the walls that are `near`, or else `limit`.
    pub fn first_touch(&self, near: &[&Segment], laws: &Laws<'_>, limit: f64) -> f64 {
        let start = self.corner + self.arm * self.normal;
        let is_clear = |time: f64| {
            let center = self.corner + self.arm * self.normal_after(time);
            near.iter().all(|wall| {
                let least = wall.reach(laws.radius).at_most(wall.distance(start) - wall.slack);
                wall.distance(center) >= least
            })
        };
        if is_clear(limit) {
            return limit;
        }
        let (mut clear, mut blocked) = (0.0_f64, limit);
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = clear.midpoint(blocked);
            *(if is_clear(middle) { &mut clear } else { &mut blocked }) = middle;
        }
        blocked
    }

    /// Puts `ball`, whose rim has its speed already, where it is after `time`.
    pub fn carry(&self, ball: &mut Ball, time: f64, gravity: Vector) {
        let (normal, mut speed) = (self.normal_after(time), self.speed + time * self.rate);
        if speed.abs() > STILL {
            // The circle falls away below the tangent, for which the rates were worked out.
            let drop = self.arm * (normal - self.normal) - self.way(time) * tangent(self.normal);
            let energy = speed * speed * if self.is_rolling { 0.75 } else { 0.5 };
            let gain = (1.0 + gravity.dot(drop) / energy).at_least(0.0).sqrt();
            speed *= gain;
            ball.rim *= if self.is_rolling { gain } else { 1.0 };
        }
        (ball.center, ball.velocity) = (self.corner + self.arm * normal, speed * tangent(normal));
    }

    fn way(&self, time: f64) -> f64 {
        time * (self.speed + 0.5 * time * self.rate)
    }

    fn normal_after(&self, time: f64) -> Vector {
        let (sine, cosine) = libm::sincos(self.way(time) / self.arm);
        cosine * self.normal + sine * tangent(self.normal)
    }
}

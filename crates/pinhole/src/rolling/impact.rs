//! What a collision does to a velocity. No single stroke here adds energy, unless restitution is past 1.

use super::contact::Contact;
use super::{Laws, is_too_low, tangent};
use crate::extremes::Extremes;
use crate::{Ball, vector::Vector};

/// A ball that has rattled this often within one instant follows the wall instead.
const MOST_RATTLES: usize = 64;
/// A speed towards a wall that is below this share of the whole is only rounding.
const ROUNDING: f64 = 1e-13;

/// Turns `ball` away from all its `contacts` together.
///
/// The velocities that enter no wall make a cone. By Moreau's law, the ball keeps the part of its own
/// that lies within the cone, and the rest bounces.
#[inline]
pub fn bounce(ball: &mut Ball, contacts: &[Contact<'_>], laws: &Laws<'_>) {
    for rattles in 0..2 * MOST_RATTLES {
        let (velocity, least) = (ball.velocity, -ROUNDING * ball.velocity.abs().element_sum());
        let speeds = contacts.iter().map(|contact| (velocity.dot(contact.normal), contact));
        let entering = speeds.filter(|&(speed, _)| speed < least);
        let Some((speed, contact)) = entering.min_by(|one, other| one.0.total_cmp(&other.0)) else {
            return;
        };
        let along = velocity - speed * contact.normal;
        if contacts.iter().all(|other| along.dot(other.normal) >= least) {
            strike(ball, contact, laws, rattles >= MOST_RATTLES);
        } else {
            let is_bouncy = contacts.iter().any(|contact| contact.wall.is_bouncy);
            ball.velocity *= -laws.rebound(is_bouncy, velocity);
        }
    }
    ball.velocity = Vector::ZERO;
}

fn strike(ball: &mut Ball, contact: &Contact<'_>, laws: &Laws<'_>, must_stick: bool) {
    let (normal, tangent) = (contact.normal, tangent(contact.normal));
    let (approach, mut along) = (-ball.velocity.dot(normal), ball.velocity.dot(tangent));
    let restitution = laws.rebound(contact.wall.is_bouncy, ball.velocity);
    let mut away = restitution * approach;
    if must_stick || is_too_low(away, -laws.gravity.dot(normal)) {
        away = 0.0;
        // An elastic ball grazes every joint of a curve, and must lose nothing by it.
        if restitution >= 1.0 && (must_stick || along.abs() > approach) {
            along = ball.velocity.length().copysign(along);
        }
    }
    let grip = grip(along + ball.rim, 1.0, laws.friction * (approach + away));
    ball.velocity = (along + grip) * tangent + away * normal;
    ball.rim += 2.0 * grip;
}

/// Bounces two balls off each other. `normal` points from `other` to `one`.
pub fn collide(one: &mut Ball, other: &mut Ball, normal: Vector, laws: &Laws<'_>) {
    let (relative, tangent) = (one.velocity - other.velocity, tangent(normal));
    let push = (1.0 + laws.rebound(false, relative)) * (-relative.dot(normal)).at_least(0.0) / 2.0;
    let grip = grip(relative.dot(tangent) + one.rim + other.rim, 0.5, laws.friction * push);
    let impulse = push * normal + grip * tangent;
    (one.velocity, other.velocity) = (one.velocity + impulse, other.velocity - impulse);
    (one.rim, other.rim) = (one.rim + 2.0 * grip, other.rim + 2.0 * grip);
}

/// The impulse that ends a `slip`, up to `most`. It changes a disc's speed once and its rim's twice.
fn grip(slip: f64, mass: f64, most: f64) -> f64 {
    (-slip * mass / 3.0).at_least(-most).at_most(most)
}

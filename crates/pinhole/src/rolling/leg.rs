//! How a ball goes on from where it is: in flight, sliding or rolling on a wall, or wedged.

use super::contact::Contact;
use super::motion::{Motion, fall_time};
use super::pivot::Pivot;
use super::{Laws, STILL, is_too_low, tangent};
use crate::extremes::Extremes;
use crate::{Ball, vector::Vector};

/// A ball that leaves a wall at no more than this angle lies on it.
const LEVEL: f64 = 1e-9;

/// A stretch of time in which a ball's acceleration and spin change evenly or not at all.
#[derive(Clone, Copy)]
pub struct Leg {
    pub motion: Motion,
    pub rim: f64,
    pub rim_rate: f64,
    pub duration: f64,
    /// If there is one, `motion` only comes near the true way, which is round a corner.
    pub pivot: Option<Pivot>,
}

impl Leg {
    /// The leg of a `ball` that enters none of its `contacts`, heedless of the walls that lie ahead.
    #[inline(always)]
    pub fn begin(ball: &Ball, contacts: &[Contact<'_>], laws: &Laws<'_>) -> Self {
        // A ball would rock in the bottom of a V for ever, ever more quickly.
        if contacts.len() > 1 && is_too_low(ball.velocity.length(), laws.gravity.y.abs()) {
            let stopped = Ball { velocity: Vector::ZERO, ..*ball };
            if Self::is_wedged(&stopped, contacts, laws) {
                return Self::wedged(&stopped, laws);
            }
        }
        match Self::unhindered(ball, contacts, laws) {
            Some(leg) => leg,
            None => Self::squeezed(ball, contacts, laws),
        }
    }

    #[cold]
    fn is_wedged(stopped: &Ball, contacts: &[Contact<'_>], laws: &Laws<'_>) -> bool {
        Self::unhindered(stopped, contacts, laws).is_none()
    }

    /// For a ball that is squeezed, or has no gravity to move it. The next event decides.
    #[cold]
    fn squeezed(ball: &Ball, contacts: &[Contact<'_>], laws: &Laws<'_>) -> Self {
        let held = contacts.iter().filter(|contact| lies_on(ball, contact));
        let mut legs = held.filter_map(|contact| Self::supported(ball, contact, contacts, laws));
        legs.next().unwrap_or(Self::flight(ball, laws.gravity))
    }

    /// Moves `ball` to where this leg has it after `time`.
    #[inline(always)]
    pub fn carry(&self, ball: &mut Ball, time: f64, laws: &Laws<'_>) {
        let Motion { position, velocity, .. } = self.motion.after(time);
        (ball.center, ball.velocity, ball.rim) =
            (position, velocity, self.rim + time * self.rim_rate);
        if laws.radius > 0.0 {
            ball.angle += time * self.rim.midpoint(ball.rim) / laws.radius;
        }
        if let Some(pivot) = self.pivot {
            pivot.carry(ball, time, laws.gravity);
        }
    }

    /// Flight, or else motion along one contact, if that leads into no other.
    #[inline(always)]
    fn unhindered(ball: &Ball, contacts: &[Contact<'_>], laws: &Laws<'_>) -> Option<Self> {
        let held = || contacts.iter().filter(|contact| lies_on(ball, contact));
        if held().all(|contact| load(ball, contact, laws.gravity) <= 0.0) {
            return Some(Self::flight(ball, laws.gravity));
        }
        let tolerance = LEVEL * laws.gravity.y.abs();
        for support in held() {
            if let Some(leg) = Self::supported(ball, support, contacts, laws)
                && held().all(|it| load(ball, it, leg.motion.acceleration) <= tolerance)
            {
                return Some(leg);
            }
        }
        None
    }

    /// The first leg of a frame, for a ball that comes near no wall in it.
    #[inline(always)]
    pub fn whole_flight(ball: &Ball, laws: &Laws<'_>) -> Self {
        Self { duration: 1.0, ..Self::flight(ball, laws.gravity) }
    }

    fn flight(ball: &Ball, acceleration: Vector) -> Self {
        let motion = Motion { position: ball.center, velocity: ball.velocity, acceleration };
        Self { motion, rim: ball.rim, rim_rate: 0.0, duration: f64::INFINITY, pivot: None }
    }

    /// It stays where it is, and the walls brake its spin as if they bore just its weight.
    fn wedged(ball: &Ball, laws: &Laws<'_>) -> Self {
        let rim = unless_still(ball.rim, 0.0);
        let rim_rate = -2.0 * (laws.friction + laws.resistance) * laws.gravity.y.abs() * sign(rim);
        Self {
            rim,
            rim_rate,
            duration: stop_time(rim, rim_rate),
            ..Self::flight(ball, Vector::ZERO)
        }
    }

    /// Motion along `support`, unless the ball does not press on it.
    #[inline(always)]
    fn supported(
        ball: &Ball,
        support: &Contact<'_>,
        contacts: &[Contact<'_>],
        laws: &Laws<'_>,
    ) -> Option<Self> {
        let load = Some(load(ball, support, laws.gravity)).filter(|&load| load > 0.0)?;
        let tangent = tangent(support.normal);
        let speed = unless_still(ball.velocity.dot(tangent), 0.0);
        let slip = unless_still(speed + ball.rim, speed);
        let rim = if slip == 0.0 { 0.0 - speed } else { unless_still(ball.rim, 0.0) };
        let (rate, rim_rate) = rates(slip, rim, laws.gravity.dot(tangent), load, laws);

        let motion = Motion {
            position: ball.center,
            velocity: speed * tangent,
            acceleration: rate * tangent,
        };
        let duration = stop_time(slip, rate + rim_rate).at_most(stop_time(rim, rim_rate));
        let leg = Self { motion, rim, rim_rate, duration, pivot: None };
        Some(match support.corner {
            _ if speed == 0.0 && rate == 0.0 => leg,
            Some(corner) => {
                let is_rolling = slip == 0.0 && rate + rim_rate == 0.0;
                let pivot = Pivot::new(corner, support, (speed, rate), is_rolling);
                let acceleration = motion.acceleration - bend(ball, support) * support.normal;
                Self {
                    motion: Motion { acceleration, ..motion },
                    duration: duration.at_most(pivot.stride(contacts)),
                    pivot: Some(pivot),
                    ..leg
                }
            }
            None => Self { duration: duration.at_most(time_on_face(&motion, support)), ..leg },
        })
    }
}

/// How fast a ball's speed along a wall and its rim's speed change, when gravity has this `pull` along it.
fn rates(slip: f64, rim: f64, pull: f64, load: f64, laws: &Laws<'_>) -> (f64, f64) {
    let (most_friction, most_resistance) = (laws.friction * load, laws.resistance * load);
    if slip == 0.0 && rim == 0.0 && pull.abs() <= most_friction.at_most(most_resistance) {
        return (0.0, 0.0);
    }
    // A ball with no spin is about to spin the way that friction turns it.
    let turning = [rim, -slip, -pull].into_iter().find(|&it| it != 0.0).map_or(0.0, sign);
    let resistance = -most_resistance * turning;
    let needed = -(pull + 2.0 * resistance) / 3.0;
    if slip == 0.0 && needed.abs() <= most_friction {
        return (pull + needed, -(pull + needed));
    }
    let friction = most_friction * sign(if slip == 0.0 { needed } else { -slip });
    let is_locked = rim == 0.0 && most_friction <= most_resistance;
    (pull + friction, if is_locked { 0.0 } else { 2.0 * (friction + resistance) })
}

/// Until it is far enough past an end for the corner to take over.
#[inline(always)]
fn time_on_face(motion: &Motion, Contact { wall, .. }: &Contact<'_>) -> f64 {
    let (along, margin) = (wall.along(motion.position), 2.0 * wall.slack);
    let [speed, rate] = [motion.velocity, motion.acceleration].map(|it| it.dot(wall.direction));
    let to_end = |way: f64, speed: f64, rate: f64| {
        // No leg outlasts a frame, so an end that is well beyond that needs no root and no division.
        let is_far = way + 1.01 * (speed.at_most(0.0) + rate.at_most(0.0)) > 0.0;
        if is_far { f64::INFINITY } else { fall_time(way, speed, rate) }
    };
    to_end(along + margin, speed, rate).at_most(to_end(wall.length + margin - along, -speed, -rate))
}

fn lies_on(ball: &Ball, contact: &Contact<'_>) -> bool {
    ball.velocity.dot(contact.normal) <= STILL + LEVEL * ball.velocity.abs().element_sum()
}

/// How hard a ball with this `acceleration` would press on `contact`.
fn load(ball: &Ball, contact: &Contact<'_>, acceleration: Vector) -> f64 {
    -acceleration.dot(contact.normal) - bend(ball, contact)
}

/// The acceleration that it takes to follow a corner.
fn bend(ball: &Ball, contact: &Contact<'_>) -> f64 {
    contact
        .corner
        .map_or(0.0, |_| ball.velocity.length_squared() / contact.distance.at_least(STILL))
}

fn stop_time(speed: f64, rate: f64) -> f64 {
    if speed * rate < 0.0 { -speed / rate } else { f64::INFINITY }
}

fn unless_still(speed: f64, beside: f64) -> f64 {
    if speed.abs() <= STILL * (1.0 + beside.abs()) { 0.0 } else { speed }
}

fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

//! The velocities of a pile, by sequential impulses that begin from those of the last frame.

use std::ops::RangeInclusive;

use super::shifts::Mover;
use super::{Load, Partner, Pile};
use crate::extremes::Extremes;
use crate::rolling::{is_too_low, tangent};
use crate::{Ball, vector::Vector};

/// Between these, the rounds end once none corrects a speed by more than `TOLERANCE`.
const ROUNDS: RangeInclusive<usize> = 3..=64;
const TOLERANCE: f64 = 0.06;
/// Links in a row that share a ball would each wait for the last. So four hands of them take turns.
const HANDS: usize = 4;
/// The share of a slackening that the loads for the next stride take too. With all of it they would
/// be too weak, and take as long to build up again: piles then settle two or three times as slowly.
const LOAD_SLACKENING: f64 = 0.125;

/// A contact, or a gap that may close in this frame.
struct Link {
    /// For a wall, the second is the body past the last ball, which never moves.
    bodies: [usize; 2],
    partner: Partner,
    /// From the second to the first.
    normal: Vector,
    gap: f64,
    /// The second's share of an impulse: 1 for a ball and 0 for a wall.
    give: f64,
    /// The speed at which they part, if they meet.
    rebound: f64,
    push: f64,
    grip: f64,
}

#[derive(Clone, Copy, Default)]
struct Body {
    velocity: Vector,
    rim: f64,
}

pub struct Solver<'pile, 'walls> {
    pile: &'pile Pile<'pile, 'walls>,
    bodies: Vec<Body>,
    links: Vec<Link>,
    /// The largest overlap between two balls at the start.
    pub deepest: f64,
}

impl<'pile, 'walls> Solver<'pile, 'walls> {
    pub fn new(
        balls: &[Ball],
        pile: &'pile Pile<'pile, 'walls>,
        mover: &mut Mover<'_, '_>,
        former: &[Load],
    ) -> Self {
        let (laws, ground) = (pile.laws, balls.len());
        let reach = 2.0 * laws.radius + pile.leeway / 2.0;
        let link = |bodies: [usize; 2], partner, normal: Vector, gap: f64, is_bouncy| {
            let other = balls.get(bodies[1]).map(|ball| ball.velocity);
            let relative = balls[bodies[0]].velocity - other.unwrap_or_default();
            let rebound = (-relative.dot(normal)).at_least(0.0) * laws.rebound(is_bouncy, relative);
            // A frame of gravity is the least speed that a whole stride can tell from rest.
            let is_slow =
                is_too_low(rebound, laws.gravity.y.abs()) || rebound < 2.0 * laws.gravity.y.abs();
            let (rebound, give) = (if is_slow { 0.0 } else { rebound }, f64::from(other.is_some()));
            Link { bodies, partner, normal, gap, give, rebound, push: 0.0, grip: 0.0 }
        };
        let mut links = Vec::with_capacity(pile.pairs.len() + balls.len());
        let mut pairs = pile.pairs.iter().filter(|pair| pair.square <= reach * reach).peekable();
        for (place, ball) in balls.iter().enumerate() {
            let contacts = mover.contacts(place, ball);
            for (partner, wall) in (-(contacts.len() as Partner)..).zip(&contacts) {
                links.push(link(
                    [place, ground],
                    partner,
                    wall.normal,
                    wall.gap,
                    wall.wall.is_bouncy,
                ));
            }
            while let Some(pair) = pairs.next_if(|pair| pair.balls[0] == place) {
                let (normal, distance) =
                    (ball.center - balls[pair.balls[1]].center).normalize_and_length();
                let partner = pile.numbers[pair.balls[1]] as Partner;
                links.push(link(pair.balls, partner, normal, distance - 2.0 * laws.radius, false));
            }
        }
        let first = former.partition_point(|load| load.0 < pile.numbers[0]);
        let mut former = former[first..].iter().peekable();
        for link in &mut links {
            let key = (pile.numbers[link.bodies[0]], link.partner);
            while former.next_if(|load| load.key() < key).is_some() {}
            if let Some(&Load(_, _, push, grip)) = former.next_if(|load| load.key() == key) {
                (link.push, link.grip) = (push, grip);
            }
        }
        let deepest = links.iter().map(|link| -link.gap * link.give).fold(0.0, f64::at_least);
        Self { pile, bodies: Vec::new(), links, deepest }
    }

    /// Gives `balls` a frame of gravity, and velocities with which no gap more than closes.
    pub fn hold(&mut self, balls: &mut [Ball]) {
        let laws = self.pile.laws;
        self.take(balls, laws.gravity);
        for link in &self.links {
            link.apply(&mut self.bodies, link.push, link.grip);
        }
        for round in 1..=*ROUNDS.end() {
            let (mut worst, hand) = (0.0, self.links.len().div_ceil(HANDS));
            for turn in 0..hand * HANDS {
                let Some(link) = self.links.get_mut(turn % HANDS * hand + turn / HANDS) else {
                    continue;
                };
                worst = larger(
                    worst,
                    link.solve(&mut self.bodies, -larger(link.gap, 0.0), laws.friction),
                );
            }
            if ROUNDS.contains(&round) && worst <= TOLERANCE {
                break;
            }
        }
        for link in &self.links {
            let [one, other] = link.bodies;
            let (spin, most) =
                (self.bodies[one].rim - self.bodies[other].rim, 2.0 * laws.resistance * link.push);
            let braking = (spin * link.mass()).at_least(-most).at_most(most);
            self.bodies[one].rim -= braking;
            self.bodies[other].rim += braking * link.give;
        }
        self.give(balls);
    }

    /// Weakens all the impulses of [`hold`](Self::hold) alike, until together they do no work on
    /// the `balls`, which had the velocities of `before`.
    ///
    /// True contacts do none. But loads that are left over from a landing are too strong, and in a
    /// deep pile the rounds take hundreds of strides to wear them down. They would toss it meanwhile.
    pub fn slacken(&mut self, balls: &mut [Ball], before: &[Ball]) {
        let gravity = self.pile.laws.gravity;
        let change = |now: &Ball, then: &Ball| {
            (now.velocity - (then.velocity + gravity), now.rim - then.rim)
        };
        let (mut work, mut square) = (0.0, 0.0);
        for (now, then) in balls.iter().zip(before) {
            let (push, spin) = change(now, then);
            work += now.velocity.dot(push) + now.rim * spin / 2.0;
            square += push.length_squared() + spin * spin / 2.0;
        }
        if work <= 0.0 {
            return;
        }
        let excess = (work / square).at_most(1.0);
        for (now, then) in balls.iter_mut().zip(before) {
            let (push, spin) = change(now, then);
            (now.velocity, now.rim) = (now.velocity - excess * push, now.rim - excess * spin);
        }
        let kept = 1.0 - LOAD_SLACKENING * excess;
        for link in &mut self.links {
            (link.push, link.grip) = (link.push * kept, link.grip * kept);
        }
    }

    /// Parts the balls that have met at speed. Such an impulse is no load, and is not kept.
    pub fn bounce(&mut self, balls: &mut [Ball]) {
        self.take(balls, Vector::ZERO);
        for link in self.links.iter_mut().filter(|link| link.rebound > 0.0 && link.push > 0.0) {
            link.solve(&mut self.bodies, link.rebound, self.pile.laws.friction);
            (link.push, link.grip) = (0.0, 0.0);
        }
        self.give(balls);
    }

    pub fn keep_loads(&self, loads: &mut Vec<Load>) {
        let bearing = self.links.iter().filter(|link| link.push > 0.0);
        let number = |link: &Link| self.pile.numbers[link.bodies[0]];
        loads.extend(bearing.map(|link| Load(number(link), link.partner, link.push, link.grip)));
    }

    fn take(&mut self, balls: &[Ball], gained: Vector) {
        let bodies =
            balls.iter().map(|ball| Body { velocity: ball.velocity + gained, rim: ball.rim });
        self.bodies = bodies.chain([Body::default()]).collect();
    }

    fn give(&self, balls: &mut [Ball]) {
        for (ball, body) in balls.iter_mut().zip(&self.bodies) {
            (ball.velocity, ball.rim) = (body.velocity, body.rim);
        }
    }
}

impl Link {
    fn mass(&self) -> f64 {
        1.0 - self.give / 2.0
    }

    /// Makes them part at no less than `least`, and slip as little as friction allows. Gives the
    /// change in their push.
    #[inline(always)]
    fn solve(&mut self, bodies: &mut [Body], least: f64, friction: f64) -> f64 {
        let [one, other] = self.bodies.map(|body| bodies[body]);
        let relative = one.velocity - other.velocity;
        let slip = relative.dot(tangent(self.normal)) + one.rim + other.rim;
        let push = larger(self.push + (least - relative.dot(self.normal)) * self.mass(), 0.0);
        let most = friction * push;
        let grip = -larger(-larger(self.grip - slip * (self.mass() * (1.0 / 3.0)), -most), -most);
        self.apply(bodies, push - self.push, grip - self.grip);
        self.grip = grip;
        (push - std::mem::replace(&mut self.push, push)).abs()
    }

    #[inline(always)]
    fn apply(&self, bodies: &mut [Body], push: f64, grip: f64) {
        let impulse = push * self.normal + grip * tangent(self.normal);
        let [one, other] = self.bodies;
        bodies[one].velocity += impulse;
        bodies[one].rim += 2.0 * grip;
        bodies[other].velocity -= self.give * impulse;
        bodies[other].rim += self.give * 2.0 * grip;
    }
}

/// One instruction, where `f64::max` takes three to care for NaN.
#[inline(always)]
fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

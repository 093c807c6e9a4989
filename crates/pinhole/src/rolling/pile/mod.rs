//! Balls that lean on each other take a frame in one stride, with all their contacts solved together.

mod impulses;
mod shifts;

use serde::{Deserialize, Serialize};

use super::Laws;
use super::grid::Grid;
use super::pairs::{Pair, near_pairs};
use crate::extremes::Extremes;
use crate::{Ball, vector::Vector};
use impulses::Solver;
use shifts::Mover;

/// Balls that overlap by more were put there, and parting them may add energy.
pub const DEEP_OVERLAP: f64 = 0.5;
/// A pile falls asleep once all its balls have crept for this many frames.
pub const DROWSY_FRAMES: u8 = 60;
/// Creeping is slower than gravity gets a ball in this many frames. The second is for a pile of a
/// thousand, which always has some ball that is still rocking.
const CREEP: [f64; 2] = [0.25, 2.5];

/// What one contact bore in the last frame. The next begins from there, so this is part of the state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Load(usize, Partner, f64, f64);

/// A later ball's number, or, counting down from -1, one of the walls that the ball touches.
type Partner = isize;

impl Load {
    pub fn key(&self) -> (usize, Partner) {
        (self.0, self.1)
    }

    /// The other ball, if it is between two.
    pub(super) fn partner(&self) -> Option<usize> {
        self.1.try_into().ok()
    }

    pub fn is_possible(&self, balls: usize) -> bool {
        self.0 < balls
            && self.partner().is_none_or(|it| it < balls)
            && self.2.abs() + self.3.abs() < 1e18
    }
}

pub struct Pile<'pile, 'walls> {
    /// What its balls are called in the game.
    pub numbers: &'pile [usize],
    pub pairs: &'pile [Pair],
    /// How far a ball at rest may be pushed in this frame.
    pub leeway: f64,
    pub laws: &'pile Laws<'walls>,
}

pub fn is_asleep(ball: &Ball) -> bool {
    ball.calm >= DROWSY_FRAMES && ball.velocity == Vector::ZERO
}

impl Pile<'_, '_> {
    /// Moves `balls`, and adds to `loads`. The `former` ones are in the order of their keys.
    pub fn step(&self, balls: &mut [Ball], former: &[Load], loads: &mut Vec<Load>) {
        if balls.iter().all(is_asleep) {
            let own = |&number: &usize| {
                let first = former.partition_point(|load| load.0 < number);
                former[first..].iter().take_while(move |load| load.0 == number)
            };
            return loads.extend(self.numbers.iter().flat_map(own));
        }
        let before = balls.to_vec();
        let mut mover = Mover::new(balls, self);
        let mut solver = Solver::new(balls, self, &mut mover, former);
        solver.hold(balls);
        for (place, ball) in balls.iter_mut().enumerate() {
            mover.shift(place, ball, ball.velocity);
        }
        solver.bounce(balls);
        solver.keep_loads(loads);
        mover.part(balls, self.pairs);
        if before.iter().any(|ball| ball.velocity.length_squared() > self.leeway * self.leeway) {
            // Balls so fast may have been turned into others that were not foreseen.
            let reach = 4.0 * self.laws.radius;
            mover.part(balls, &near_pairs(balls, &Grid::new(balls, reach), reach, 0.0));
        }
        let unpaid = self.balance(balls, &before);
        if unpaid > 0.0 && solver.deepest < DEEP_OVERLAP.at_most(self.laws.radius) {
            for (place, (ball, then)) in balls.iter_mut().zip(&before).enumerate() {
                mover.shift(place, ball, (then.center - ball.center) * unpaid);
            }
        }
        self.turn_and_rest(balls, &before);
    }

    /// The solver is not exact, so this holds it to the law of energy. It changes the balls' motion
    /// against each other first, which leaves their momentum alone. It gives the share of their
    /// way that all their motion could not pay for.
    fn balance(&self, balls: &mut [Ball], before: &[Ball]) -> f64 {
        let Laws { gravity, restitution, friction, .. } = *self.laws;
        let lift: f64 =
            balls.iter().zip(before).map(|(now, then)| gravity.dot(then.center - now.center)).sum();
        let kinetic = |balls: &[Ball]| balls.iter().map(Ball::kinetic_energy).sum::<f64>();
        let (allowed, present) = (kinetic(before) - lift, kinetic(balls));
        let is_lossless = restitution == 1.0 && friction == 0.0;
        if restitution > 1.0 || (present <= allowed && !is_lossless) {
            return 0.0;
        }
        let drift = balls.iter().map(|ball| ball.velocity).sum::<Vector>() / balls.len() as f64;
        let common = drift.length_squared() * balls.len() as f64 / 2.0;
        let share = |allowed: f64, present: f64| match allowed / present {
            ratio if ratio > 0.0 => ratio.at_most(4.0).sqrt(),
            _ => 0.0,
        };
        let (inner, outer) =
            (share(allowed - common, present - common), share(allowed, common).at_most(1.0));
        for ball in balls.iter_mut() {
            (ball.velocity, ball.rim) =
                (outer * drift + inner * (ball.velocity - drift), inner * ball.rim);
        }
        if allowed < 0.0 { -allowed / lift } else { 0.0 }
    }

    fn turn_and_rest(&self, balls: &mut [Ball], before: &[Ball]) {
        let size = (balls.len() as f64 / 1000.0).at_most(1.0);
        let creep = (CREEP[0] + size * (CREEP[1] - CREEP[0])) * self.laws.gravity.y.abs();
        for (ball, then) in balls.iter_mut().zip(before) {
            ball.angle += ball.rim / self.laws.radius;
            let way = (ball.center - then.center).abs().max(ball.velocity.abs());
            let is_calm = way.max_element().at_least(ball.rim.abs()) <= creep;
            ball.calm = if is_calm { DROWSY_FRAMES.min(ball.calm.saturating_add(1)) } else { 0 };
        }
        if balls.iter().all(|ball| ball.calm >= DROWSY_FRAMES) {
            balls.iter_mut().for_each(|ball| (ball.velocity, ball.rim) = (Vector::ZERO, 0.0));
        }
    }
}

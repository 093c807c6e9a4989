//! Balls that lean on each other move in strides, with all their contacts solved together.
//!
//! Version 1 of the physics takes a frame in one stride, here. Version 2 is in [`strides`]. They
//! share the solver and the moves, so a change to those must leave the bits of both alone.

mod guard;
mod impulses;
mod shifts;
mod strides;

use serde::{Deserialize, Serialize};

use super::events::Trace;
use super::grid::Grid;
use super::pairs::{Pair, near_pairs};
use super::{Laws, Motion};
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

    fn scale(&mut self, factor: f64) {
        (self.2, self.3) = (self.2 * factor, self.3 * factor);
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

fn kinetic_energy(balls: &[Ball]) -> f64 {
    balls.iter().map(Ball::kinetic_energy).sum()
}

impl Pile<'_, '_> {
    /// Moves `balls` through a frame of version 1, and adds to `loads` and to `legs`. The `former`
    /// loads are in the order of their keys.
    pub fn step_whole(
        &self,
        balls: &mut [Ball],
        former: &[Load],
        loads: &mut Vec<Load>,
        legs: &mut Vec<Trace>,
    ) {
        let before = balls.to_vec();
        if balls.iter().all(is_asleep) {
            loads.extend(self.own_loads(former));
        } else {
            self.whole_stride(balls, &before, former, loads);
        }
        for ((&number, then), now) in self.numbers.iter().zip(&before).zip(&*balls) {
            legs.push((number, Motion::steady(then.center, now.center - then.center), 1.0));
        }
    }

    /// A heavy or fast pile is crushed by this, and may gain energy. Old levels depend on that.
    fn whole_stride(
        &self,
        balls: &mut [Ball],
        before: &[Ball],
        former: &[Load],
        loads: &mut Vec<Load>,
    ) {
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
        let unpaid = self.balance(balls, before);
        if unpaid > 0.0 && solver.deepest < DEEP_OVERLAP.at_most(self.laws.radius) {
            for (place, (ball, then)) in balls.iter_mut().zip(before).enumerate() {
                mover.shift(place, ball, (then.center - ball.center) * unpaid);
            }
        }
        self.turn(balls);
        self.count_calm(balls, before, 1.0);
        sleep_if_calm(balls);
    }

    /// Those of `all` the loads that are on this pile's balls.
    fn own_loads<'all>(&self, all: &'all [Load]) -> impl Iterator<Item = &'all Load> {
        self.numbers.iter().flat_map(move |&number| {
            let first = all.partition_point(|load| load.0 < number);
            all[first..].iter().take_while(move |load| load.0 == number)
        })
    }

    /// The energy that it took to raise `balls` from where they were `before`.
    fn lift(&self, balls: &[Ball], before: &[Ball]) -> f64 {
        let drops = balls.iter().zip(before).map(|(now, then)| then.center - now.center);
        drops.map(|drop| self.laws.gravity.dot(drop)).sum()
    }

    /// The solver is not exact, so this holds it to the law of energy. It changes the balls' motion
    /// against each other first, which leaves their momentum alone. It gives the share of their
    /// way that all their motion could not pay for.
    fn balance(&self, balls: &mut [Ball], before: &[Ball]) -> f64 {
        let Laws { restitution, friction, .. } = *self.laws;
        let lift = self.lift(balls, before);
        let (allowed, present) = (kinetic_energy(before) - lift, kinetic_energy(balls));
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

    fn turn(&self, balls: &mut [Ball]) {
        balls.iter_mut().for_each(|ball| ball.angle += ball.rim / self.laws.radius);
    }

    /// Counts the frames for which each ball has only crept. Under gravity that takes several
    /// `strides` to a frame, everything happens that much sooner, so each counts as a frame.
    fn count_calm(&self, balls: &mut [Ball], before: &[Ball], strides: f64) {
        let size = (balls.len() as f64 / 1000.0).at_most(1.0);
        let creep = (CREEP[0] + size * (CREEP[1] - CREEP[0])) * self.laws.gravity.y.abs() / strides;
        for (ball, then) in balls.iter_mut().zip(before) {
            let way = (ball.center - then.center).abs().max(ball.velocity.abs());
            let is_calm = way.max_element().at_least(ball.rim.abs()) <= creep;
            ball.calm = if is_calm {
                DROWSY_FRAMES.min(ball.calm.saturating_add(strides as u8))
            } else {
                0
            };
        }
    }
}

fn sleep_if_calm(balls: &mut [Ball]) {
    if balls.iter().all(|ball| ball.calm >= DROWSY_FRAMES) {
        balls.iter_mut().for_each(|ball| (ball.velocity, ball.rim) = (Vector::ZERO, 0.0));
    }
}

//! A pile's frame in version 2 of the physics, in which no pile is crushed or gains energy.
//!
//! Sequential impulses are only near the truth, and the nearer the less that happens in one stride.
//! So a frame is cut into strides in which no ball goes further than its radius, and in which
//! gravity adds only hundredths of a pixel. Within a stride, time is counted in strides: velocities,
//! gravity and loads are scaled to that, and the solver takes the stride for a whole frame.
//!
//! The two laws do not rest on the solver having converged, which under a tall column or in a narrow
//! wedge it has not. [`Guard`] holds back any ball that would go too far into another, and a stride
//! that would end with more energy than it began with is slowed, or else not taken.

use super::guard::Guard;
use super::impulses::Solver;
use super::shifts::{Mover, OVERLAPS, fineness};
use super::{DROWSY_FRAMES, Load, Pile, is_asleep, kinetic_energy, sleep_if_calm};
use crate::extremes::Extremes;
use crate::rolling::events::Trace;
use crate::rolling::grid::Grid;
use crate::rolling::pairs::{leeway, near_pairs, top_speed};
use crate::rolling::{Laws, Motion, TOP_SPEED};
use crate::{Ball, vector::Vector};

/// The most pixels that a stride of gravity may add to the way of a ball.
const LONGEST_FALL: f64 = 0.06;
/// A frame has at most this many strides times balls, which bounds its time and its memory. Longer
/// strides than it wants make a pile stickier, and break neither law.
const MOST_WORK: usize = 1 << 18;
/// However large or small the pile, the most strides of a frame are between these.
const MOST_STRIDES: [usize; 2] = [32, 1024];

/// What is left of the loads after a stride that could not be taken, so that the next one can be.
const RELIEF: f64 = 0.9;
/// A ball that is no deeper in a wall than this many pixels got there by rounding.
const ROUNDING: f64 = 1e-3;

impl Pile<'_, '_> {
    /// Moves `balls` through a frame, and adds to `loads` and to `legs`. The `former` loads are in
    /// the order of their keys.
    pub fn step_in_strides(
        &self,
        balls: &mut [Ball],
        former: &[Load],
        loads: &mut Vec<Load>,
        legs: &mut Vec<Trace>,
    ) {
        if balls.iter().all(is_asleep) {
            return loads.extend(self.own_loads(former));
        }
        let (before, mut own) = (balls.to_vec(), Vec::from_iter(self.own_loads(former).copied()));
        let (laws, radius) = (self.laws, self.laws.radius);
        let most = (MOST_WORK / balls.len()).clamp(MOST_STRIDES[0], MOST_STRIDES[1]) as f64;
        let for_gravity = (laws.gravity.y.abs() / (LONGEST_FALL * fineness(radius))).sqrt();
        let fewest = for_gravity.ceil().at_least(1.0).at_most(most);
        // What is left of the frame, and the length of the stride that time is being counted in.
        let (mut left, mut unit) = (1.0_f64, 1.0);
        let mut is_borne = true;
        while left > 0.0 {
            let fastest = top_speed(balls) / unit;
            let rate = (fastest / radius).at_least(fewest).at_most(most);
            // Rounding must not make one more stride of what is left.
            let duration = left / (left * rate - 1e-6).ceil().at_least(1.0);
            rescale(balls, &mut own, duration / unit);
            (left, unit) = (left - duration, duration);

            let gravity = laws.gravity * (duration * duration);
            // `Laws::rebound` cannot tell a speed that is too high once it has been scaled.
            let liveliest = if fastest > TOP_SPEED { 1.0 } else { f64::INFINITY };
            let laws = &Laws { gravity, restitution: laws.restitution.at_most(liveliest), ..*laws };
            let starts = balls.iter().map(|ball| ball.center).collect::<Vec<_>>();
            is_borne = if duration == 1.0 {
                Pile { laws, ..*self }.stride(balls, &mut own)
            } else {
                let leeway = leeway(balls, laws);
                let reach = 2.0 * radius + leeway;
                let pairs = &near_pairs(balls, &Grid::new(balls, reach), reach, 1.0);
                Pile { numbers: self.numbers, pairs, leeway, laws }.stride(balls, &mut own)
            };
            for ((&number, start), ball) in self.numbers.iter().zip(starts).zip(&*balls) {
                let velocity = (ball.center - start) / duration;
                legs.push((number, Motion::steady(start, velocity), duration));
            }
        }
        rescale(balls, &mut own, 1.0 / unit);
        loads.append(&mut own);
        self.count_calm(balls, &before, fewest);
        // A ball that has only just begun to fall is slow too, and must not be left in the air.
        if is_borne {
            sleep_if_calm(balls);
        } else {
            balls.iter_mut().for_each(|ball| ball.calm = ball.calm.min(DROWSY_FRAMES - 1));
        }
    }

    /// Takes one unit of time, and replaces the `loads` of the last stride with its own. It says
    /// whether every ball was borne by something.
    fn stride(&self, balls: &mut [Ball], loads: &mut Vec<Load>) -> bool {
        // The energy must not rise above that of `reference`. Freeing a ball from a wall that was
        // drawn through it is for nothing, but freeing it from a rounding error is not.
        let mut reference = balls.to_vec();
        let mut mover = Mover::new(balls, self);
        let before = balls.to_vec();
        for (sunk, freed) in reference.iter_mut().zip(&before) {
            if sunk.center.distance_squared(freed.center) > ROUNDING * ROUNDING {
                *sunk = *freed;
            }
        }
        let mut guard = Guard::new(&before, self);
        let mut solver = Solver::new(balls, self, &mut mover, loads);
        solver.hold(balls);
        solver.slacken(balls, &before);
        let is_borne = self.travel(balls, &before, &mut mover, &mut guard);
        solver.bounce(balls);
        loads.clear();
        solver.keep_loads(loads);

        // The guard lets no overlap get this deep, so these balls were put inside each other.
        let must_part = solver.deepest > OVERLAPS[1] * fineness(self.laws.radius);
        let spare = kinetic_energy(&before) - self.lift(balls, &reference) - kinetic_energy(balls);
        if spare > 0.0 && !must_part {
            self.ease(balls, spare, &mut mover, &mut guard);
        }
        if self.balance(balls, &reference) > 0.0 {
            // All their motion could not pay for the height that the solver gave them.
            balls.iter_mut().zip(&reference).for_each(|(ball, then)| ball.center = then.center);
            loads.iter_mut().for_each(|load| load.scale(RELIEF));
        }
        if must_part {
            mover.part(balls, self.pairs);
        }
        self.turn(balls);
        is_borne
    }

    /// Moves the balls at the velocities that the solver gave them, as far as walls and other balls
    /// allow. One that is hindered keeps no more speed than it has shown, so that none can gather
    /// speed while it stays in one place. It says whether no ball has fallen freely.
    fn travel(
        &self,
        balls: &mut [Ball],
        before: &[Ball],
        mover: &mut Mover<'_, '_>,
        guard: &mut Guard<'_, '_>,
    ) -> bool {
        let (gravity, mut meets_wall, mut flown) = (self.laws.gravity, false, Vec::new());
        for (place, (ball, then)) in balls.iter_mut().zip(before).enumerate() {
            // A ball that nothing has pushed follows its true parabola.
            let is_flying = ball.velocity == then.velocity + gravity;
            let way = ball.velocity - if is_flying { gravity / 2.0 } else { Vector::ZERO };
            mover.shift(place, ball, way);
            meets_wall |= mover.is_near_wall(place);
            if ball.center != then.center + way {
                ball.velocity = ball.velocity.clamp_length_max(ball.center.distance(then.center));
            } else if is_flying && gravity != Vector::ZERO {
                flown.push((place, ball.center));
            }
        }
        let held = guard.hold_back(balls, mover);
        // Far from every wall nothing can take momentum from the pile, and the next stride's
        // impulses are left to share it out.
        if meets_wall {
            for place in held {
                balls[place].velocity = balls[place].center - before[place].center;
            }
        }
        flown.into_iter().all(|(place, center)| balls[place].center != center)
    }

    /// Lessens the overlaps, unless lifting the balls would take more than the `spare` energy that
    /// this stride has lost.
    fn ease(
        &self,
        balls: &mut [Ball],
        spare: f64,
        mover: &mut Mover<'_, '_>,
        guard: &mut Guard<'_, '_>,
    ) {
        let pressed = balls.to_vec();
        mover.part(balls, self.pairs);
        if self.lift(balls, &pressed) <= spare {
            guard.hold_back(balls, mover);
        }
        if self.lift(balls, &pressed) > spare {
            balls.copy_from_slice(&pressed);
        }
    }
}

/// Counts time in a unit that is `ratio` times as long as before.
fn rescale(balls: &mut [Ball], loads: &mut [Load], ratio: f64) {
    for ball in balls {
        (ball.velocity, ball.rim) = (ball.velocity * ratio, ball.rim * ratio);
    }
    loads.iter_mut().for_each(|load| load.scale(ratio * ratio));
}

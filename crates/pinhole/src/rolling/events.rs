//! A frame of balls that collide with each other, one collision after another at its true time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grid::Grid;
use super::leg::Leg;
use super::pile::{DEEP_OVERLAP, DROWSY_FRAMES};
use super::segment::slack_at;
use super::{Laws, Motion, Runner, impact, is_too_low};
use crate::extremes::Extremes;
use crate::{Ball, vector::Vector};

/// More collisions than this in a frame are the start of a collapse.
const MOST_COLLISIONS: u32 = 64;

/// A leg of the ball with this number, and its duration.
pub type Trace = (usize, Motion, f64);

struct Lane<'walls> {
    runner: Runner<'walls>,
    start: Vector,
    leg: Leg,
    /// When the leg began and will end.
    since: f64,
    until: f64,
    /// Counts the legs. An event that was foreseen on an earlier one is void.
    serial: u32,
    collisions: u32,
}

/// Two balls meet, or, if they are the same, its leg ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    /// The bits of the time, which have the same order.
    time: u64,
    balls: [usize; 2],
    serials: [u32; 2],
}

struct Frame<'frame, 'walls> {
    laws: &'frame Laws<'walls>,
    grid: &'frame Grid,
    /// `None` for a ball that is in a pile.
    lanes: Vec<Option<Lane<'walls>>>,
    /// Whether each has had a lane. This is quicker to look through.
    is_free: Vec<bool>,
    around: Vec<usize>,
    events: BinaryHeap<Reverse<Event>>,
    /// No ball has been planned to get further from its start.
    farthest: f64,
    traces: Vec<Trace>,
    jammed: Vec<usize>,
}

/// Moves the balls that are not `piled`, and gives their legs. If it finds some that lean on each
/// other, it moves none and gives those.
pub fn step(
    balls: &mut [Ball],
    piled: &[bool],
    grid: &Grid,
    laws: &Laws<'_>,
) -> Result<Vec<Trace>, Vec<usize>> {
    if !piled.contains(&false) {
        return Ok(Vec::new());
    }
    let mut frame = Frame {
        laws,
        grid,
        lanes: balls.iter().map(|_| None).collect(),
        is_free: vec![false; balls.len()],
        around: Vec::new(),
        events: BinaryHeap::new(),
        farthest: 0.0,
        traces: Vec::with_capacity(balls.len()),
        jammed: Vec::new(),
    };
    for (number, &ball) in balls.iter().enumerate().filter(|&(number, _)| !piled[number]) {
        let mut runner = Runner::new(ball, laws);
        let (leg, start) = (runner.plan(1.0, laws), ball.center);
        frame.lanes[number] = Some(Lane {
            runner,
            start,
            leg,
            since: 0.0,
            until: leg.duration,
            serial: 0,
            collisions: 0,
        });
        frame.is_free[number] = true;
        frame.foresee(number);
    }
    while let Some(Reverse(event)) = frame.events.pop() {
        frame.happen(&event);
    }
    if !frame.jammed.is_empty() {
        return Err(frame.jammed);
    }
    for (number, ball) in balls.iter_mut().enumerate() {
        if let Some(lane) = frame.catch_up(number, 1.0) {
            let has_moved =
                ball.velocity != Vector::ZERO || lane.runner.ball != Ball { calm: 0, ..*ball };
            *ball = Ball { calm: if has_moved { 0 } else { DROWSY_FRAMES }, ..lane.runner.ball };
        }
    }
    Ok(frame.traces)
}

impl<'walls> Frame<'_, 'walls> {
    fn happen(&mut self, &Event { time, balls: [one, other], serials }: &Event) {
        let serial = |number: usize| self.lanes[number].as_ref().map(|lane| lane.serial);
        if [serial(one), serial(other)] != serials.map(Some) {
            return;
        }
        let time = f64::from_bits(time);
        self.catch_up(one, time);
        if one != other {
            self.catch_up(other, time);
            self.collide(one, other);
            self.plan(other, time);
        }
        self.plan(one, time);
        self.foresee(one);
        if one != other {
            self.foresee(other);
        }
    }

    fn collide(&mut self, one: usize, other: usize) {
        let Ok([Some(first), Some(second)]) = self.lanes.get_disjoint_mut([one, other]) else {
            return;
        };
        let (ball, partner) = (&mut first.runner.ball, &mut second.runner.ball);
        let normal = (ball.center - partner.center).normalize_or(Vector::X);
        let speed = (ball.velocity - partner.velocity).dot(normal);
        let load = (second.leg.motion.acceleration - first.leg.motion.acceleration).dot(normal);
        impact::collide(ball, partner, normal, self.laws);

        (first.collisions, second.collisions) = (first.collisions + 1, second.collisions + 1);
        let restitution = self.laws.restitution;
        let leans = restitution < 1.0 && is_too_low(restitution * speed, load);
        if leans
            || first.collisions.max(second.collisions) > MOST_COLLISIONS
            || first.runner.is_exhausted()
        {
            self.jam([one, other]);
        }
    }

    fn jam(&mut self, pair: [usize; 2]) {
        self.jammed.extend(pair);
        pair.into_iter().for_each(|number| self.lanes[number] = None);
    }

    fn catch_up(&mut self, number: usize, time: f64) -> Option<&Lane<'walls>> {
        let lane = self.lanes[number].as_mut()?;
        // A leg may be too short to move the clock, and must still be gone through.
        let duration = if time >= lane.until { lane.leg.duration } else { time - lane.since };
        lane.runner.follow(&lane.leg, duration, self.laws);
        self.traces.push((number, lane.leg.motion, duration));
        Some(lane)
    }

    fn plan(&mut self, number: usize, now: f64) {
        if let Some(lane) = &mut self.lanes[number] {
            lane.leg = lane.runner.plan(1.0 - now, self.laws);
            lane.until = if lane.leg.duration < 1.0 - now { now + lane.leg.duration } else { 1.0 };
            (lane.since, lane.serial) = (now, lane.serial + 1);
        }
    }

    /// Enters all that may happen on the newest leg of a ball.
    fn foresee(&mut self, number: usize) {
        let Some(own @ Lane { leg: Leg { motion, duration, .. }, .. }) = &self.lanes[number] else {
            return;
        };
        let (reach, range) = (2.0 * self.laws.radius, motion.range(*duration));
        self.farthest = self.farthest.at_least(own.start.distance(motion.position) + range);
        let mut enter = |time: f64, other: usize, serial: u32| {
            let (balls, serials) = ([number, other], [own.serial, serial]);
            self.events.push(Reverse(Event { time: time.to_bits(), balls, serials }));
        };
        if own.until < 1.0 {
            enter(own.until, number, own.serial);
        }
        let mut overlapping = None;
        let is_free = |other: usize| self.is_free[other] & (other != number);
        self.grid.around(motion.position, reach + range + self.farthest, is_free, &mut self.around);
        for &other in &self.around {
            let Some(lane) = &self.lanes[other] else { continue };
            let relative = motion.seen_from(&lane.leg.motion.after(own.since - lane.since));
            let least = (reach - DEEP_OVERLAP).at_least(reach / 2.0);
            if relative.position.length_squared() < least * least {
                overlapping = Some(other);
                break;
            }
            let (slack, limit) =
                (slack_at(motion.position), own.until.at_most(lane.until) - own.since);
            if let Some(delay) = relative.first_within(Vector::ZERO, reach, slack, limit) {
                enter(own.since + delay, other, lane.serial);
            }
        }
        if let Some(other) = overlapping {
            self.jam([number, other]);
        }
    }
}

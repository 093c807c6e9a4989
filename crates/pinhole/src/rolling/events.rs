//! A frame of balls that collide with each other, one collision after another at its true time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grid::Grid;
use super::leg::Leg;
use super::pile::{DEEP_OVERLAP, DROWSY_FRAMES};
use super::segment::slack_at;
use super::{Laws, Motion, Runner, Segment, impact, is_too_low};
use crate::extremes::Extremes;
use crate::{Ball, vector::Vector};

/// More collisions than this in a frame are the start of a collapse.
const MOST_COLLISIONS: u32 = 64;
/// A margin, in slacks, for the rounding of places relative to the drift.
const ROUNDINGS: f64 = 1000.0;

/// A leg of the ball with this number, and its duration.
pub type Trace = (usize, Motion, f64);

/// The latest leg of a ball, as far as other balls need to know it.
#[derive(Clone, Copy)]
struct Way {
    motion: Motion,
    duration: f64,
    /// When the leg began and will end.
    since: f64,
    until: f64,
    /// Counts the legs. An event that was foreseen on an earlier one is void.
    serial: u32,
}

/// The rest of what moves a ball.
struct Lane<'walls> {
    runner: Runner<'walls>,
    leg: Leg,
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
    /// The balls as the frame began.
    before: &'frame [Ball],
    ways: Vec<Way>,
    /// Most of a crowd flies through the whole frame and meets nothing. Those balls have none.
    lanes: Vec<Option<Box<Lane<'walls>>>>,
    /// Whether each has set off, and has not been found to be in a pile.
    is_free: Vec<bool>,
    around: Vec<usize>,
    events: BinaryHeap<Reverse<Event>>,
    /// No ball has been planned to get further from its start.
    farthest: f64,
    /// A flight from the origin at the balls' mean velocity. Balls that fall together hardly move against it.
    drift: Motion,
    /// As `farthest`, but seen from the drift.
    farthest_adrift: f64,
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
    let free = || balls.iter().zip(piled).filter(|(_, is_piled)| !**is_piled);
    let velocity = free().map(|(ball, _)| ball.velocity).sum::<Vector>() / free().count() as f64;
    let mut frame = Frame {
        laws,
        grid,
        before: balls,
        ways: balls.iter().map(|ball| Way::first(&Leg::whole_flight(ball, laws))).collect(),
        lanes: balls.iter().map(|_| None).collect(),
        is_free: vec![false; balls.len()],
        around: Vec::new(),
        events: BinaryHeap::new(),
        farthest: 0.0,
        drift: Motion { position: Vector::ZERO, velocity, acceleration: laws.gravity },
        farthest_adrift: 0.0,
        traces: Vec::with_capacity(balls.len()),
        jammed: Vec::new(),
    };
    let mut near = Vec::new();
    for number in (0..balls.len()).filter(|&number| !piled[number]) {
        frame.set_off(number, &mut near);
    }
    while let Some(Reverse(event)) = frame.events.pop() {
        frame.happen(&event);
    }
    let Frame { ways, lanes, mut traces, jammed, .. } = frame;
    if !jammed.is_empty() {
        return Err(jammed);
    }
    for (number, (ball, lane)) in balls.iter_mut().zip(lanes).enumerate().filter(|it| !piled[it.0])
    {
        let (Way { motion, duration, .. }, start) = (ways[number], Ball { calm: 0, ..*ball });
        let mut end = start;
        match lane {
            Some(mut lane) => {
                lane.runner.follow(&lane.leg, duration, laws);
                end = lane.runner.ball;
            }
            None => Leg::whole_flight(ball, laws).carry(&mut end, duration, laws),
        }
        traces.push((number, motion, duration));
        let has_moved = ball.velocity != Vector::ZERO || end != start;
        *ball = Ball { calm: if has_moved { 0 } else { DROWSY_FRAMES }, ..end };
    }
    Ok(traces)
}

impl Way {
    fn first(&Leg { motion, duration, .. }: &Leg) -> Self {
        Self { motion, duration, since: 0.0, until: duration, serial: 0 }
    }
}

impl<'walls> Frame<'_, 'walls> {
    /// Plans a ball's first leg. `near` is only room to work in.
    fn set_off(&mut self, number: usize, near: &mut Vec<&'walls Segment>) {
        self.laws.find_walls(&self.ways[number].motion, 1.0, near);
        if !near.is_empty() {
            let mut runner = Runner::new(self.before[number], self.laws);
            let leg = runner.plan(1.0, self.laws);
            self.ways[number] = Way::first(&leg);
            self.lanes[number] = Some(Box::new(Lane { runner, leg, collisions: 0 }));
        }
        self.is_free[number] = true;
        self.foresee(number);
    }

    fn happen(&mut self, &Event { time, balls: [one, other], serials }: &Event) {
        let serial = |number: usize| self.is_free[number].then_some(self.ways[number].serial);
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
        pair.into_iter().for_each(|number| self.is_free[number] = false);
    }

    fn catch_up(&mut self, number: usize, time: f64) {
        let (Way { motion, duration, since, until, .. }, ball) =
            (self.ways[number], self.before[number]);
        let lane = self.lanes[number].get_or_insert_with(|| {
            let leg = Leg::whole_flight(&ball, self.laws);
            Box::new(Lane { runner: Runner::in_flight(ball), leg, collisions: 0 })
        });
        // A leg may be too short to move the clock, and must still be gone through.
        let duration = if time >= until { duration } else { time - since };
        lane.runner.follow(&lane.leg, duration, self.laws);
        self.traces.push((number, motion, duration));
    }

    fn plan(&mut self, number: usize, now: f64) {
        if let Some(lane) = self.lanes[number].as_mut().filter(|_| self.is_free[number]) {
            lane.leg = lane.runner.plan(1.0 - now, self.laws);
            let (Leg { motion, duration, .. }, serial) = (lane.leg, self.ways[number].serial + 1);
            let until = if duration < 1.0 - now { now + duration } else { 1.0 };
            self.ways[number] = Way { motion, duration, since: now, until, serial };
        }
    }

    /// Enters all that may happen on the newest leg of a ball.
    fn foresee(&mut self, number: usize) {
        if !self.is_free[number] {
            return;
        }
        let (own, start) = (self.ways[number], self.before[number].center);
        let (motion, adrift) = (own.motion, own.motion.seen_from(&self.drift.after(own.since)));
        let [range, range_adrift] = [motion, adrift].map(|it| it.range(own.duration));
        self.farthest = self.farthest.at_least(start.distance(motion.position) + range);
        let strayed = (adrift.position - start).abs().element_sum();
        self.farthest_adrift = self.farthest_adrift.at_least(strayed + range_adrift);
        let mut enter = |time: f64, other: usize, serial: u32| {
            let (balls, serials) = ([number, other], [own.serial, serial]);
            self.events.push(Reverse(Event { time: time.to_bits(), balls, serials }));
        };
        if own.until < 1.0 {
            enter(own.until, number, own.serial);
        }
        let (reach, slack) = (2.0 * self.laws.radius, slack_at(motion.position));
        let is_free = |other: usize| self.is_free[other] & (other != number);
        // A quick search. If it finds any ball the full one still runs, since its order decides which ball
        // an overlap jams.
        let close = reach + range_adrift + self.farthest_adrift + ROUNDINGS * slack;
        if self.farthest_adrift < self.farthest / 4.0
            && !self.grid.has_around(adrift.position, close, is_free)
        {
            return;
        }
        let far = reach + range + self.farthest;
        for &other in self.grid.around(motion.position, far, is_free, &mut self.around) {
            let way = &self.ways[other];
            let relative = motion.seen_from(&way.motion.after(own.since - way.since));
            let least = (reach - DEEP_OVERLAP).at_least(reach / 2.0);
            if relative.position.length_squared() < least * least {
                return self.jam([number, other]);
            }
            let limit = own.until.at_most(way.until) - own.since;
            if let Some(delay) = relative.first_within(Vector::ZERO, reach, slack, limit) {
                enter(own.since + delay, other, way.serial);
            }
        }
    }
}

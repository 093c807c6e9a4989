//! One ball on its way through a frame, from event to event.

use super::contact::{Contact, find_contacts, freed};
use super::leg::Leg;
use super::surroundings::Surroundings;
use super::{Laws, Motion, Segment, impact};
use crate::extremes::Extremes;
use crate::{Ball, vector::Vector};

/// A ball that needs more legs than this in one frame loses the rest of it, and nothing else.
const MOST_LEGS: u32 = 4096;

pub struct Runner<'walls> {
    pub ball: Ball,
    /// Holds every wall that the ball may touch on its latest leg.
    near: Vec<&'walls Segment>,
    contacts: Vec<Contact<'walls>>,
    legs: u32,
}

impl<'walls> Runner<'walls> {
    pub fn new(ball: Ball, laws: &Laws<'walls>) -> Self {
        let mut runner = Self::unplaced(ball);
        runner.look_around(laws);
        runner
    }

    /// As [`new`](Self::new), for one that is to go on in these `surroundings`.
    pub fn within(
        surroundings: &mut Surroundings<'walls>,
        ball: Ball,
        laws: &Laws<'walls>,
    ) -> Self {
        let mut runner = Self::unplaced(ball);
        surroundings.find_walls(
            laws,
            &Motion::steady(ball.center, ball.velocity),
            0.0,
            &mut runner.near,
        );
        runner
    }

    /// One that has planned a first leg, on which it comes near no wall.
    pub(super) fn in_flight(ball: Ball) -> Self {
        Self { legs: 1, ..Self::unplaced(ball) }
    }

    fn unplaced(ball: Ball) -> Self {
        Self { ball: Ball { calm: 0, ..ball }, near: Vec::new(), contacts: Vec::new(), legs: 0 }
    }

    /// Takes a ball that meets no other through a frame, and tells `trace` of each leg.
    #[inline]
    pub fn frame(
        &mut self,
        laws: &Laws<'walls>,
        mut surroundings: Option<&mut Surroundings<'walls>>,
        mut trace: impl FnMut(&Motion, f64),
    ) {
        let mut left = 1.0;
        self.legs = 0;
        while left > 0.0 {
            let leg = self.plan_in(surroundings.as_deref_mut(), left, laws);
            trace(&leg.motion, leg.duration);
            self.follow(&leg, leg.duration, laws);
            left -= leg.duration;
        }
    }

    /// Bounces the ball off what it touches, and gives its next leg, of at most `limit`.
    pub(super) fn plan(&mut self, limit: f64, laws: &Laws<'walls>) -> Leg {
        self.plan_in(None, limit, laws)
    }

    #[inline(always)]
    fn plan_in(
        &mut self,
        surroundings: Option<&mut Surroundings<'walls>>,
        limit: f64,
        laws: &Laws<'walls>,
    ) -> Leg {
        self.legs += 1;
        if self.is_exhausted() {
            let motion = Motion::steady(self.ball.center, Vector::ZERO);
            return Leg { motion, rim: 0.0, rim_rate: 0.0, duration: limit, pivot: None };
        }
        find_contacts(self.ball.center, &self.near, laws.radius, 0.0, &mut self.contacts);
        if self.contacts.iter().any(Contact::is_sunk)
            && let Some(center) = freed(self.ball.center, laws)
        {
            self.ball.center = center;
            self.look_around(laws);
            find_contacts(center, &self.near, laws.radius, 0.0, &mut self.contacts);
        }
        if !self.contacts.is_empty() {
            impact::bounce(&mut self.ball, &self.contacts, laws);
        }
        let mut leg = Leg::begin(&self.ball, &self.contacts, laws);
        leg.duration = leg.duration.at_most(limit);
        leg.duration = if let Some(pivot) = leg.pivot {
            let wider =
                Laws { radius: laws.radius + leg.motion.range(leg.duration) / 16.0, ..*laws };
            wider.find_walls(&leg.motion, leg.duration, &mut self.near);
            pivot.first_touch(&self.near, laws, leg.duration)
        } else {
            match surroundings {
                Some(it) => it.find_walls(laws, &leg.motion, leg.duration, &mut self.near),
                None => laws.find_walls(&leg.motion, leg.duration, &mut self.near),
            }
            let touch = |wall: &&Segment| wall.first_touch(&leg.motion, laws.radius, leg.duration);
            self.near.iter().filter_map(touch).fold(leg.duration, f64::at_most)
        };
        leg
    }

    /// Goes along the `leg` that was planned last.
    #[inline]
    pub(super) fn follow(&mut self, leg: &Leg, time: f64, laws: &Laws<'_>) {
        if !self.is_exhausted() {
            leg.carry(&mut self.ball, time, laws);
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.legs > MOST_LEGS
    }

    fn look_around(&mut self, laws: &Laws<'walls>) {
        laws.find_walls(&Motion::steady(self.ball.center, Vector::ZERO), 0.0, &mut self.near);
    }
}

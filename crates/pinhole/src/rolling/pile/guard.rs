//! Keeps the balls of a pile out of each other, whatever the solver has made of a stride.
//!
//! Where two balls have gone too far into each other, the one that did the approaching is held back.
//! That may leave it in the way of a third, and so on up the pile. This always ends well: a ball is
//! held back only a few times before it is left where it began, and between two balls that are both
//! where they began nothing has got worse.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Pile;
use super::shifts::{Mover, fineness};
use crate::extremes::Extremes;
use crate::rolling::{grid::Grid, segment::slack_at};
use crate::{Ball, vector::Vector};

/// Balls that would overlap by more pixels than the second are held back to the first.
const OVERLAPS: [f64; 2] = [0.2, 0.25];
/// The first few times, a ball loses only the part of its way that leads into the other, and slides
/// past it. Sliding to and fro between two balls need not end, so after that its way is shortened.
const MOST_SLIDES: u8 = 4;
const MOST_HOLDS: u8 = 8;

pub struct Guard<'pile, 'walls> {
    pile: &'pile Pile<'pile, 'walls>,
    /// The balls as the stride began.
    before: &'pile [Ball],
    /// Of `before`. It is built when it is first needed.
    grid: Option<Grid>,
    /// Where each ball was when it was last found to be clear of all the others.
    cleared: Vec<Vector>,
    /// The distances between centres that go with [`OVERLAPS`].
    distances: [f64; 2],
}

impl<'pile, 'walls> Guard<'pile, 'walls> {
    pub fn new(before: &'pile [Ball], pile: &'pile Pile<'pile, 'walls>) -> Self {
        let radius = pile.laws.radius;
        let distances = OVERLAPS.map(|overlap| 2.0 * radius - overlap * fineness(radius));
        let cleared = before.iter().map(|ball| ball.center).collect();
        Self { pile, before, grid: None, cleared, distances }
    }

    /// Takes back enough of the ways that `balls` have gone in this stride that no two have come too
    /// near, or nearer than they were if they were too near already. It gives those that it moved.
    pub fn hold_back(&mut self, balls: &mut [Ball], mover: &mut Mover<'_, '_>) -> Vec<usize> {
        let ways: Vec<f64> = (0..balls.len()).map(|it| self.way(balls, it).length()).collect();
        let suspects = self.suspects(balls, &ways);
        let mut holds = vec![0; balls.len()];
        if !suspects.is_empty() {
            self.settle(balls, mover, &ways, &suspects, &mut holds);
        }
        self.cleared.iter_mut().zip(&*balls).for_each(|(place, ball)| *place = ball.center);
        (0..balls.len()).filter(|&place| holds[place] > 0).collect()
    }

    /// At least one ball of every two that have come too near.
    fn suspects(&mut self, balls: &[Ball], ways: &[f64]) -> Vec<usize> {
        let Pile { pairs, leeway, laws, .. } = *self.pile;
        let has_moved = |place: usize| balls[place].center != self.cleared[place];
        let listed = pairs.iter().map(|pair| pair.balls).filter(|&[one, other]| {
            (has_moved(one) || has_moved(other)) && self.is_too_near(balls, one, other)
        });
        let mut suspects: Vec<usize> = listed.map(|[one, _]| one).collect();
        // Balls that are no pair began more than the leeway apart. So one of them must have gone
        // half of that, and it is enough for the one that went further to look for the other.
        // The list is not to be trusted if a ball was so fast that its pairs may have been cut short.
        let is_listed = self.before.iter().all(|it| it.velocity.length() <= 1.5 * laws.radius);
        let short_way = if is_listed { leeway / 2.0 } else { 0.0 };
        let mut near = Vec::new();
        for one in (0..balls.len()).filter(|&place| ways[place] > short_way) {
            let is_slower = |other: usize| (ways[other] <= ways[one]) & (other != one);
            let near = self.find_near(one, 2.0 * ways[one], is_slower, &mut near);
            if near.iter().any(|&other| self.is_too_near(balls, one, other)) {
                suspects.push(one);
            }
        }
        suspects
    }

    /// Works from the foot of the pile up, so that in a column each ball is held back only once.
    fn settle(
        &mut self,
        balls: &mut [Ball],
        mover: &mut Mover<'_, '_>,
        ways: &[f64],
        suspects: &[usize],
        holds: &mut [u8],
    ) {
        let (before, gravity) = (self.before, self.pile.laws.gravity);
        let turn = |place: usize| {
            let height = -before[place].center.dot(gravity.normalize_or_zero());
            Reverse(((height * 1024.0) as i64, place))
        };
        // Holding a ball back never lengthens its way.
        let longest = ways.iter().copied().fold(0.0, f64::at_least);
        let (mut queue, mut is_queued) = (BinaryHeap::new(), vec![false; balls.len()]);
        let (mut near, mut changed) = (Vec::new(), suspects.to_vec());
        loop {
            for place in changed.drain(..) {
                if !std::mem::replace(&mut is_queued[place], true) {
                    queue.push(turn(place));
                }
            }
            let Some(Reverse((_, one))) = queue.pop() else { return };
            is_queued[one] = false;
            let near = self.find_near(one, ways[one] + longest, |other| other != one, &mut near);
            for &other in near {
                if self.is_too_near(balls, one, other) {
                    self.separate(balls, mover, [one, other], holds, &mut changed);
                }
            }
        }
    }

    /// Holds back whichever of a `pair` has gone towards the other, and adds it to `changed`.
    fn separate(
        &self,
        balls: &mut [Ball],
        mover: &mut Mover<'_, '_>,
        pair @ [one, other]: [usize; 2],
        holds: &mut [u8],
        changed: &mut Vec<usize>,
    ) {
        let (normal, distance) =
            (self.before[one].center - self.before[other].center).normalize_and_length();
        let (ways, towards) = (pair.map(|place| self.way(balls, place)), [-normal, normal]);
        let approaches = [0, 1].map(|side| ways[side].dot(towards[side]));
        let excess = approaches[0] + approaches[1] - (distance - self.distances[0]).at_least(0.0);
        let share = excess / (approaches[0].at_least(0.0) + approaches[1].at_least(0.0));
        for side in (0..2).filter(|&side| approaches[side] > 0.0) {
            let (place, share) = (pair[side], share.at_least(0.0).at_most(1.0));
            let mut ball = self.before[place];
            holds[place] += 1;
            if holds[place] <= MOST_SLIDES {
                mover.shift(
                    place,
                    &mut ball,
                    ways[side] - share * approaches[side] * towards[side],
                );
            } else if holds[place] <= MOST_HOLDS {
                mover.shift(place, &mut ball, ways[side] * (1.0 - share));
            }
            balls[place].center = ball.center;
            changed.push(place);
        }
    }

    /// Whether they come too near anywhere on their straight ways, since fast balls could pass
    /// right through each other.
    #[inline(always)]
    fn is_too_near(&self, balls: &[Ball], one: usize, other: usize) -> bool {
        let start = self.before[one].center - self.before[other].center;
        let end = balls[one].center - balls[other].center;
        let way = end - start;
        let nearest = match (start.dot(way), end.dot(way)) {
            (0.0.., _) => return false,
            (_, ..=0.0) => end,
            (closing, _) => start - way * (closing / way.length_squared()),
        };
        let square = nearest.length_squared();
        square < self.distances[1] * self.distances[1]
            && square.sqrt() < start.length() - slack_at(balls[one].center)
    }

    fn way(&self, balls: &[Ball], place: usize) -> Vector {
        balls[place].center - self.before[place].center
    }

    /// The `wanted` balls that began with a gap of at most `gap` to ball `one`. `near` is room for them.
    fn find_near<'near>(
        &mut self,
        one: usize,
        gap: f64,
        wanted: impl Fn(usize) -> bool,
        near: &'near mut Vec<usize>,
    ) -> &'near [usize] {
        let width = 2.0 * self.pile.laws.radius;
        let grid =
            self.grid.get_or_insert_with(|| Grid::new(self.before, width + self.pile.leeway));
        grid.around(self.before[one].center, width + gap, wanted, near)
    }
}

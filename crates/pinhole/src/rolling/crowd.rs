//! Sorts a frame's balls into piles and free ones.

use super::events::{self, Trace};
use super::grid::Grid;
use super::pairs::{Island, Pair, islands, leeway, near_pairs};
use super::pile::{Load, Pile, is_asleep};
use super::trespass::Attempt;
use super::{Laws, Motion, Runner, Version};
use crate::Ball;

/// After finding new piles this often in one frame, it takes every ball for part of one.
const MOST_TRIES: usize = 3;

/// Takes `balls` through a frame, and tells `trace` of each one's legs in order.
pub fn step(
    balls: &mut [Ball],
    loads: &mut Vec<Load>,
    laws: &Laws<'_>,
    mut trace: impl FnMut(usize, &Motion, f64),
) {
    if balls.iter().all(is_asleep) {
        return;
    }
    let former = std::mem::take(loads);
    if balls.len() == 1 || laws.radius == 0.0 {
        for (number, ball) in balls.iter_mut().enumerate() {
            let mut runner = Runner::new(*ball, laws);
            runner.frame(laws, None, |motion, duration| trace(number, motion, duration));
            *ball = runner.ball;
        }
        return;
    }
    let mut crowd = Crowd::new(balls, &former, laws);
    let legs = match laws.version {
        Version::First => crowd.step_once(balls, loads),
        Version::Second => crowd.step_until_sound(balls, loads),
    };
    legs.iter().for_each(|(number, motion, duration)| trace(*number, motion, *duration));
    loads.extend(former.iter().filter(|load| crowd.sleeping[load.key().0]));
    loads.sort_by_key(Load::key);
}

/// What is known so far of which balls belong together in a frame.
struct Crowd<'frame, 'walls> {
    laws: &'frame Laws<'walls>,
    /// The loads of the last frame.
    former: &'frame [Load],
    leeway: f64,
    /// Of the balls as the frame begins.
    grid: Grid,
    /// They are found when there is first a pile.
    pairs: Option<Vec<Pair>>,
    sleeping: Vec<bool>,
    /// The balls that are not free, which includes those that are sleeping.
    piled: Vec<bool>,
}

impl<'frame, 'walls> Crowd<'frame, 'walls> {
    fn new(balls: &[Ball], former: &'frame [Load], laws: &'frame Laws<'walls>) -> Self {
        let leeway = leeway(balls, laws);
        let reach = 2.0 * laws.radius + leeway;
        let grid = Grid::new(balls, reach);
        let sleeping = undisturbed(balls, &grid, reach);
        let mut piled = sleeping.clone();
        former.iter().filter_map(Load::partner).for_each(|ball| piled[ball] = true);
        Self { laws, former, leeway, grid, pairs: None, sleeping, piled }
    }

    /// The frame of version 1, which trusts that the piles and the free balls keep apart.
    fn step_once(&mut self, balls: &mut [Ball], loads: &mut Vec<Load>) -> Vec<Trace> {
        let (piles, mut legs) = self.move_free_balls(balls);
        self.move_piles(balls, &piles, |pile, members| {
            pile.step_whole(members, self.former, loads, &mut legs);
        });
        legs
    }

    /// The frame of version 2. Where balls that were moved apart may have touched, it ties them
    /// into one pile and begins again. That ends at the latest when all the balls are one pile.
    fn step_until_sound(&mut self, balls: &mut [Ball], loads: &mut Vec<Load>) -> Vec<Trace> {
        let (before, mut tries) = (&balls.to_vec(), 0);
        loop {
            let (piles, mut legs) = self.move_free_balls(balls);
            self.move_piles(balls, &piles, |pile, members| {
                pile.step_in_strides(members, self.former, loads, &mut legs);
            });
            let attempt = Attempt {
                before,
                after: balls,
                legs: &legs,
                piles: &piles,
                sleeping: &self.sleeping,
            };
            let mut ties = attempt.trespasses(&self.grid, self.laws.radius, self.leeway);
            if ties.is_empty() {
                return legs;
            }
            tries += 1;
            if tries >= MOST_TRIES {
                ties = (1..balls.len()).map(|ball| Pair::tie(ball - 1, ball)).collect();
            }
            balls.copy_from_slice(before);
            loads.clear();
            self.sleeping.fill(false);
            ties.iter().for_each(|tie| self.piled[tie.balls[0]] = true);
            let pairs = self.pairs(balls);
            pairs.append(&mut ties);
            pairs.sort_by_key(|pair| pair.balls);
        }
    }

    /// Moves the balls that lean on no other. It gives the piles that the rest make, and the legs.
    fn move_free_balls(&mut self, balls: &mut [Ball]) -> (Vec<Island>, Vec<Trace>) {
        let (mut piles, mut tries) = (Vec::new(), 0);
        loop {
            tries += 1;
            if self.piled != self.sleeping {
                let is_wanted: Vec<bool> = (self.sleeping.iter().zip(&self.piled))
                    .map(|(&is_sleeping, &is_piled)| {
                        !is_sleeping && (is_piled || tries > MOST_TRIES)
                    })
                    .collect();
                piles = islands(balls.len(), self.pairs(balls), |ball| is_wanted[ball]);
                piles.iter().flat_map(|pile| &pile.balls).for_each(|&ball| self.piled[ball] = true);
            }
            match events::step(balls, &self.piled, &self.grid, self.laws) {
                Ok(legs) => return (piles, legs),
                Err(jammed) => jammed.into_iter().for_each(|ball| self.piled[ball] = true),
            }
        }
    }

    fn move_piles(
        &self,
        balls: &mut [Ball],
        piles: &[Island],
        mut step: impl FnMut(Pile<'_, '_>, &mut [Ball]),
    ) {
        for Island { balls: numbers, pairs } in piles {
            let mut members: Vec<Ball> = numbers.iter().map(|&number| balls[number]).collect();
            step(Pile { numbers, pairs, leeway: self.leeway, laws: self.laws }, &mut members);
            numbers.iter().zip(members).for_each(|(&number, member)| balls[number] = member);
        }
    }

    fn pairs(&mut self, balls: &[Ball]) -> &mut Vec<Pair> {
        let reach = 2.0 * self.laws.radius + self.leeway;
        self.pairs.get_or_insert_with(|| near_pairs(balls, &self.grid, reach, 1.0))
    }
}

/// The balls that are asleep, unless one that is awake comes near any of them.
fn undisturbed(balls: &[Ball], grid: &Grid, reach: f64) -> Vec<bool> {
    let asleep: Vec<bool> = balls.iter().map(is_asleep).collect();
    let disturbs = |ball: &Ball| {
        let range = reach + 2.0 * ball.velocity.length();
        grid.has_around(ball.center, range, |other| asleep[other])
    };
    if asleep.contains(&true) && balls.iter().filter(|ball| !is_asleep(ball)).any(disturbs) {
        return vec![false; balls.len()];
    }
    asleep
}

//! Sorts a frame's balls into piles and free ones.

use super::grid::Grid;
use super::pairs::{islands, near_pairs};
use super::pile::{Load, Pile, is_asleep};
use super::{Laws, Motion, Runner, events};
use crate::Ball;
use crate::extremes::Extremes;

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
            runner.frame(laws, |motion, duration| trace(number, motion, duration));
            *ball = runner.ball;
        }
        return;
    }
    // A ball that is struck may move as fast as any other. Past its radius, that is not worth foreseeing.
    let fastest =
        balls.iter().map(|ball| ball.velocity.length_squared()).fold(0.0, f64::at_least).sqrt();
    let leeway = (fastest + 4.0 * laws.gravity.y.abs()).at_most(laws.radius);
    let grid = Grid::new(balls, 2.0 * laws.radius + leeway);
    let reach = 2.0 * laws.radius + leeway;
    let sleeping = undisturbed(balls, &grid, reach);
    loads.extend(former.iter().filter(|load| sleeping[load.key().0]));
    let mut piled = sleeping.clone();
    former.iter().filter_map(Load::partner).for_each(|ball| piled[ball] = true);
    let (mut pairs, mut piles) = (None, Vec::new());
    for tries in 1.. {
        if piled != sleeping {
            let pairs = pairs.get_or_insert_with(|| near_pairs(balls, &grid, reach, 1.0));
            piles = islands(balls.len(), pairs, |ball| {
                !sleeping[ball] && (piled[ball] || tries > MOST_TRIES)
            });
            piles.iter().flat_map(|pile| &pile.balls).for_each(|&ball| piled[ball] = true);
        }
        match events::step(balls, &piled, &grid, laws) {
            Ok(legs) => {
                legs.iter()
                    .for_each(|(number, motion, duration)| trace(*number, motion, *duration));
                break;
            }
            Err(jammed) => jammed.into_iter().for_each(|ball| piled[ball] = true),
        }
    }
    for island in &piles {
        let mut members: Vec<Ball> = island.balls.iter().map(|&number| balls[number]).collect();
        Pile { numbers: &island.balls, pairs: &island.pairs, leeway, laws }.step(
            &mut members,
            &former,
            loads,
        );
        for (&number, member) in island.balls.iter().zip(members) {
            let start = std::mem::replace(&mut balls[number], member).center;
            trace(number, &Motion::steady(start, member.center - start), 1.0);
        }
    }
    loads.sort_by_key(Load::key);
}

/// The balls that are asleep, unless one that is awake comes near any of them.
fn undisturbed(balls: &[Ball], grid: &Grid, reach: f64) -> Vec<bool> {
    let (asleep, mut near): (Vec<bool>, _) = (balls.iter().map(is_asleep).collect(), Vec::new());
    let disturbs = |ball: &Ball| {
        grid.around(
            ball.center,
            reach + 2.0 * ball.velocity.length(),
            |other| asleep[other],
            &mut near,
        );
        !near.is_empty()
    };
    if asleep.contains(&true) && balls.iter().filter(|ball| !is_asleep(ball)).any(disturbs) {
        return vec![false; balls.len()];
    }
    asleep
}

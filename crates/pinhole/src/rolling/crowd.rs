//! Sorts a frame's balls into piles and free ones.

use std::ops::ControlFlow;

use super::grid::Grid;
use super::pile::{Load, Pair, Pile, is_asleep};
use super::{Laws, Motion, Runner, events};
use crate::{Ball, vector::Vector};

/// After finding new piles this often in one frame, it takes every ball for part of one.
const MOST_TRIES: usize = 3;
/// Only balls that were put inside each other have more.
const MOST_NEIGHBORS: usize = 32;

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
        balls.iter().map(|ball| ball.velocity.length_squared()).fold(0.0, f64::max).sqrt();
    let leeway = (fastest + 4.0 * laws.gravity.y.abs()).min(laws.radius);
    let grid = Grid::new(balls, 2.0 * laws.radius + leeway);
    let mut jammed: Vec<usize> = former.iter().filter_map(Load::partner).collect();
    let (mut islands, mut piles) = (None, Vec::new());
    for tries in 1.. {
        let mut piled = vec![false; balls.len()];
        if !jammed.is_empty() {
            let islands = islands.get_or_insert_with(|| Islands::new(balls, &grid, leeway, laws));
            jammed.iter().for_each(|&ball| piled[ball] = true);
            piles = (0..islands.all.len()).collect();
            piles.retain(|&it| {
                tries > MOST_TRIES || islands.all[it].balls.iter().any(|&it| piled[it])
            });
            piles
                .iter()
                .flat_map(|&it| &islands.all[it].balls)
                .for_each(|&ball| piled[ball] = true);
        }
        match events::step(balls, &piled, &grid, laws) {
            Ok(legs) => {
                legs.iter()
                    .for_each(|(number, motion, duration)| trace(*number, motion, *duration));
                break;
            }
            Err(more) => jammed.extend(more),
        }
    }
    for island in islands.iter().flat_map(|islands| piles.iter().map(|&it| &islands.all[it])) {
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

/// The groups of balls that may affect each other in this frame.
struct Islands {
    all: Vec<Island>,
}

#[derive(Default)]
struct Island {
    /// In rising order.
    balls: Vec<usize>,
    /// Of places in `balls`, in rising order.
    pairs: Vec<Pair>,
}

impl Islands {
    fn new(balls: &[Ball], grid: &Grid, leeway: f64, laws: &Laws<'_>) -> Self {
        let pairs = near_pairs(balls, grid, 2.0 * laws.radius + leeway);
        let mut elders: Vec<usize> = (0..balls.len()).collect();
        for pair in &pairs {
            let [one, other] = pair.balls.map(|ball| eldest(&mut elders, ball));
            elders[one.max(other)] = one.min(other);
        }
        let (mut all, mut homes) = (Vec::<Island>::new(), Vec::<(usize, usize)>::new());
        for ball in 0..balls.len() {
            let island = homes.get(eldest(&mut elders, ball)).map_or(all.len(), |home| home.0);
            all.resize_with(all.len().max(island + 1), Island::default);
            homes.push((island, all[island].balls.len()));
            all[island].balls.push(ball);
        }
        for pair in pairs {
            let balls = pair.balls.map(|ball| homes[ball].1);
            all[homes[pair.balls[0]].0].pairs.push(Pair { balls, ..pair });
        }
        Self { all }
    }
}

/// The lowest number in the group of `ball`.
fn eldest(elders: &mut [usize], mut ball: usize) -> usize {
    while elders[ball] != ball {
        elders[ball] = elders[elders[ball]];
        ball = elders[ball];
    }
    ball
}

/// The pairs whose centres would come within `reach` if nothing stopped them. The faster one looks.
fn near_pairs(balls: &[Ball], grid: &Grid, reach: f64) -> Vec<Pair> {
    let speeds: Vec<f64> = balls.iter().map(|ball| ball.velocity.length()).collect();
    let mut pairs = Vec::with_capacity(4 * balls.len());
    for (one, ball) in balls.iter().enumerate() {
        let most = pairs.len() + MOST_NEIGHBORS;
        grid.around(ball.center, reach + 2.0 * speeds[one], |other| {
            if (speeds[other], other) < (speeds[one], one) {
                let offset = ball.center - balls[other].center;
                let square = nearest_square(offset, ball.velocity - balls[other].velocity);
                if square <= reach * reach {
                    pairs.push(Pair { balls: [one.min(other), one.max(other)], square });
                }
            }
            if pairs.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    pairs.sort_unstable_by_key(|pair| pair.balls[0] << 16 | pair.balls[1]);
    pairs
}

/// The least squared length of `offset` as it changes by `velocity`.
fn nearest_square(offset: Vector, velocity: Vector) -> f64 {
    let time = (-offset.dot(velocity) / velocity.length_squared()).max(0.0).min(1.0);
    (offset + time * velocity).length_squared()
}

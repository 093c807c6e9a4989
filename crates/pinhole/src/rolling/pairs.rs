//! Which balls may meet in a frame, and the islands that they make.

use ghostline_core::Sets;

use super::Laws;
use super::grid::{Grid, counting_sort};
use crate::{Ball, extremes::Extremes};

/// Only balls that were put inside each other have more.
const MOST_NEIGHBORS: usize = 32;

/// Two balls that are near, with the least squared distance that they would come to.
#[derive(Clone, Copy, Default)]
pub struct Pair {
    pub balls: [usize; 2],
    pub square: f64,
}

impl Pair {
    /// A pair that only puts two balls on one island, however far apart they are.
    pub fn tie(one: usize, other: usize) -> Self {
        Self { balls: [one.min(other), one.max(other)], square: f64::INFINITY }
    }
}

/// Balls that may affect each other, and no others.
#[derive(Default)]
pub struct Island {
    /// In rising order.
    pub balls: Vec<usize>,
    /// Of places in `balls`, in rising order.
    pub pairs: Vec<Pair>,
}

pub fn top_speed(balls: &[Ball]) -> f64 {
    balls.iter().map(|ball| ball.velocity.length_squared()).fold(0.0, f64::at_least).sqrt()
}

/// How far a ball at rest may be pushed in a unit of time. A ball that is struck may move as fast
/// as any other, but past its radius that is not worth foreseeing.
pub fn leeway(balls: &[Ball], laws: &Laws<'_>) -> f64 {
    (top_speed(balls) + 4.0 * laws.gravity.y.abs()).at_most(laws.radius)
}

/// The pairs whose centres would come within `reach` in `time` if nothing stopped them, in rising order.
pub fn near_pairs(balls: &[Ball], grid: &Grid, reach: f64, time: f64) -> Vec<Pair> {
    let speeds: Vec<f64> = balls.iter().map(|ball| time * ball.velocity.length()).collect();
    let (mut pairs, mut slower) = (Vec::with_capacity(4 * balls.len()), Vec::new());
    for (one, ball) in balls.iter().enumerate() {
        // Of each pair, the faster looks for the other.
        let is_slower = |other: usize| {
            (speeds[other] < speeds[one]) | (speeds[other] == speeds[one]) & (other < one)
        };
        let slower = grid.around(ball.center, reach + 2.0 * speeds[one], is_slower, &mut slower);
        let pair = |&other: &usize| {
            let (offset, way) =
                (ball.center - balls[other].center, time * (ball.velocity - balls[other].velocity));
            let share =
                (-offset.dot(way) / (way.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            Pair {
                balls: [one.min(other), one.max(other)],
                square: (offset + share * way).length_squared(),
            }
        };
        pairs.extend(
            slower.iter().map(pair).filter(|it| it.square <= reach * reach).take(MOST_NEIGHBORS),
        );
    }
    [1, 0]
        .into_iter()
        .fold(pairs, |pairs, side| counting_sort(&pairs, balls.len(), |it| it.balls[side]).0)
}

/// The islands that have a ball that `is_wanted`.
pub fn islands(count: usize, pairs: &[Pair], is_wanted: impl Fn(usize) -> bool) -> Vec<Island> {
    let mut groups = Sets::new(count);
    for pair in pairs {
        groups.join(pair.balls[0] as u32, pair.balls[1] as u32);
    }
    let (mut all, mut homes) = (Vec::new(), vec![None; count]);
    for ball in (0..count).filter(|&ball| is_wanted(ball)) {
        homes[groups.first(ball as u32)].get_or_insert_with(|| {
            all.push(Island::default());
            all.len() - 1
        });
    }
    let mut places = vec![0; count];
    for ball in 0..count {
        homes[ball] = homes[groups.first(ball as u32)];
        if let Some(home) = homes[ball] {
            places[ball] = all[home].balls.len();
            all[home].balls.push(ball);
        }
    }
    for own in pairs.chunk_by(|one, next| homes[one.balls[0]] == homes[next.balls[0]]) {
        let placed = |&Pair { balls: [one, other], square }| Pair {
            balls: [places[one], places[other]],
            square,
        };
        if let Some(home) = homes[own[0].balls[0]] {
            all[home].pairs.extend(own.iter().map(placed));
        }
    }
    all
}

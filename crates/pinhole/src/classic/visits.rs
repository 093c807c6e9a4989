//! The order in which a ball meets the walls, on which the classic physics depends: the drawn ones from
//! the oldest, and then the level's from the last in its file.

use std::sync::Arc;

use glam::Vec2;

use super::index::Reach;
use super::{Ball, Segment, fly, visit};
use crate::{settings::Settings, walls::Walls};

/// How far a ball may move before its neighbourhood is looked up again.
const LEEWAY: f32 = 32.0;

/// The latest look-up for each ball. It is only a cache, which any change of walls or radius outdates.
#[derive(Clone, Debug, Default)]
pub struct Neighborhoods(Vec<Option<Neighborhood>>);

/// Every wall that a ball can touch while its centre stays in `area`, in the order of visits.
#[derive(Clone, Debug)]
struct Neighborhood {
    area: Reach,
    walls: Arc<[Candidate]>,
}

#[derive(Debug)]
struct Candidate {
    /// Rises in the order of visits.
    turn: usize,
    /// Where a ball's centre can touch it.
    reach: Reach,
    segment: Segment,
}

impl PartialEq for Neighborhoods {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Neighborhoods {
    /// Takes `balls` through a frame among the drawn `walls` and the level's.
    pub fn step(&mut self, balls: &mut [crate::Ball], walls: [&Walls; 2], settings: &Settings) {
        self.0.resize(balls.len(), None);
        for (exact, latest) in balls.iter_mut().zip(&mut self.0) {
            let (mut ball, mut turn) = (Ball::from(*exact), 0);
            fly(&mut ball, settings);
            // A wall may push the ball out of its neighbourhood. The remaining turns then go on in a new one.
            'look_up: while ball.center.is_finite() {
                latest.take_if(|near| !near.area.contains(ball.center));
                let near =
                    latest.get_or_insert_with(|| Neighborhood::of(ball.center, walls, settings));
                for wall in near.walls.iter() {
                    if wall.reach.contains(ball.center) && wall.turn >= turn {
                        visit(&mut ball, &wall.segment, settings);
                        if !near.area.contains(ball.center) {
                            turn = wall.turn + 1;
                            continue 'look_up;
                        }
                    }
                }
                break;
            }
            *exact = ball.into();
        }
    }
}

impl Neighborhood {
    fn of(center: Vec2, [drawn, level]: [&Walls; 2], settings: &Settings) -> Self {
        let radius = settings.radius as f32;
        let (area, wider) = (
            Reach::of(center, center, LEEWAY),
            Reach::of(center, center, 1.01 * (LEEWAY + radius)),
        );
        let backwards =
            within(level, wider).rev().map(|(number, it)| (usize::MAX - 1 - number, it));
        let candidate = |(turn, segment): (usize, Segment)| Candidate {
            turn,
            reach: Reach::of(segment.from, segment.to, radius),
            segment,
        };
        Self { area, walls: within(drawn, wider).chain(backwards).map(candidate).collect() }
    }
}

/// The pieces of `walls` that reach into `area` in their order, each after a number that rises with it.
fn within(walls: &Walls, area: Reach) -> impl DoubleEndedIterator<Item = (usize, Segment)> {
    walls.indexes().flat_map(move |(first, index)| {
        index.within(area).map(move |(number, segment)| (first + number, segment))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{vector::Vector, walls::Wall};

    fn walls(most: usize) -> impl Strategy<Value = Vec<[Vector; 2]>> {
        let wall = |(x, y, across, up)| [Vector::new(x, y), Vector::new(x + across, y + up)];
        let reach = || prop_oneof![Just(0_f64), -40.0..40_f64, -900.0..900_f64];
        prop::collection::vec(
            (-200.0..200_f64, -200.0..200_f64, reach(), reach()).prop_map(wall),
            0..most,
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn the_index_changes_no_bit(
            (level, drawn) in (walls(150), walls(20)),
            radius in prop_oneof![Just(20_f64), 0.0..150_f64],
            normal in prop_oneof![Just(1.1_f64), 0.0..6_f64],
            offset in prop_oneof![Just(0_f64), Just(3e7_f64)],
        ) {
            let shift = Vector::new(offset, -offset);
            let far = |walls: Vec<[Vector; 2]>| {
                let mut list = Walls::default();
                walls.iter().for_each(|wall| list.push(Wall::straight(wall.map(|end| end + shift))));
                list
            };
            let (level, drawn, mut neighborhoods) = (far(level), far(drawn), Neighborhoods::default());
            let every_wall: Vec<_> = drawn.pieces().chain(level.pieces().rev()).filter_map(Segment::of).collect();
            let settings = Settings { radius, normal, ..Settings::default() };
            let mut balls = [crate::Ball::spawned(shift + Vector::new(0.0, 180.0), &settings)];
            let mut twin = Ball::from(balls[0]);
            for _ in 0..400 {
                neighborhoods.step(&mut balls, [&drawn, &level], &settings);
                fly(&mut twin, &settings);
                every_wall.iter().for_each(|wall| visit(&mut twin, wall, &settings));
                prop_assert_eq!(balls[0], twin.into());
            }
        }
    }
}

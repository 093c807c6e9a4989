//! The walls, and the order in which a ball meets them. The classic physics depends on that order.

use std::sync::{Arc, OnceLock};

use ghostline_core::Rect;

use crate::classic::{self, Segment};
use crate::wall_index::{Neighborhood, Reach, WallIndex};
use crate::{Ball, settings::Settings, vector::Vector};

pub type Wall = [Vector; 2];

/// A ball visits the drawn walls from the oldest, then the one being dragged, and then the level's
/// from the last in its file.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    level: Arc<Vec<Wall>>,
    drawn: Arc<Vec<Wall>>,
    /// Kept out of the index, since it changes with every move of the pointer.
    pub dragged: Option<Wall>,
    /// Built when first needed, and shared by clones.
    index: Arc<OnceLock<WallIndex>>,
    /// The latest look-up for each ball.
    neighborhoods: Vec<Option<Neighborhood>>,
}

impl PartialEq for Walls {
    fn eq(&self, other: &Self) -> bool {
        let same = |ours: &Arc<Vec<Wall>>, theirs| Arc::ptr_eq(ours, theirs) || ours == theirs;
        same(&self.level, &other.level)
            && same(&self.drawn, &other.drawn)
            && self.dragged == other.dragged
    }
}

impl Walls {
    pub fn new(level: Vec<Wall>, drawn: Vec<Wall>, dragged: Option<Wall>) -> Self {
        Self { level: level.into(), drawn: drawn.into(), dragged, ..Self::default() }
    }

    pub fn level(&self) -> &[Wall] {
        &self.level
    }

    pub fn drawn(&self) -> &[Wall] {
        &self.drawn
    }

    pub fn drawn_mut(&mut self) -> &mut Vec<Wall> {
        self.forget_index();
        Arc::make_mut(&mut self.drawn)
    }

    /// Must be called when the balls' radius changes.
    pub fn forget_index(&mut self) {
        self.index = Arc::default();
        self.neighborhoods.clear();
    }

    /// All the walls as a level's, in the order that keeps every visit as it is now.
    pub fn flattened(&self) -> Vec<Wall> {
        self.level.iter().chain(&self.dragged).chain(self.drawn.iter().rev()).copied().collect()
    }

    /// A box outside which a ball's centre touches nothing, if there are any walls.
    pub fn reach(&self, radius: f32) -> Option<Rect> {
        let dragged = self.dragged.map(|wall| Reach::of(wall, radius).rect());
        self.index(radius).reach.into_iter().chain(dragged).reduce(Rect::union)
    }

    /// Lets ball number `number` visit every wall.
    pub fn visit(&mut self, number: usize, ball: &mut Ball, settings: &Settings) {
        if self.neighborhoods.len() <= number {
            self.neighborhoods.resize(number + 1, None);
        }
        let mut first_turn = 0;
        if let Some(dragged) = self.dragged.and_then(Segment::of) {
            first_turn = self.drawn.len();
            self.visit_indexed(number, ball, settings, 0..first_turn);
            classic::visit(ball, &dragged, settings);
        }
        self.visit_indexed(number, ball, settings, first_turn..usize::MAX);
    }

    /// A wall may push the ball out of its neighbourhood. The remaining turns then go on in a new one.
    fn visit_indexed(
        &mut self,
        number: usize,
        ball: &mut Ball,
        settings: &Settings,
        mut turns: std::ops::Range<usize>,
    ) {
        'look_up: while ball.center.is_finite() {
            let Some(near) =
                self.neighborhoods[number].as_ref().filter(|near| near.area.contains(ball.center))
            else {
                self.neighborhoods[number] = Some(self.index(settings.radius).around(ball.center));
                continue;
            };
            for wall in near.walls.iter() {
                if wall.reach.contains(ball.center) && turns.contains(&wall.turn) {
                    classic::visit(ball, &wall.segment, settings);
                    if !near.area.contains(ball.center) {
                        turns.start = wall.turn + 1;
                        continue 'look_up;
                    }
                }
            }
            return;
        }
    }

    fn index(&self, radius: f32) -> &WallIndex {
        let in_order = self.drawn.iter().chain(self.level.iter().rev()).copied();
        self.index.get_or_init(|| WallIndex::new(in_order, radius))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn walls(most: usize) -> impl Strategy<Value = Vec<Wall>> {
        let wall = |(x, y, across, up)| [Vector::new(x, y), Vector::new(x + across, y + up)];
        let reach = || prop_oneof![Just(0_f32), -40.0..40_f32, -900.0..900_f32];
        prop::collection::vec(
            (-200.0..200_f32, -200.0..200_f32, reach(), reach()).prop_map(wall),
            0..most,
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn the_index_changes_no_bit(
            (level, drawn, dragged) in (walls(150), walls(20), walls(2)),
            radius in prop_oneof![Just(20_f32), 0.0..150_f32],
            normal in prop_oneof![Just(1.1_f32), 0.0..6_f32],
            offset in prop_oneof![Just(0_f32), Just(3e7_f32)],
        ) {
            let shift = Vector::new(offset, -offset);
            let far = |walls: Vec<Wall>| walls.into_iter().map(|wall| wall.map(|end| end + shift)).collect::<Vec<_>>();
            let mut walls = Walls::new(far(level), far(drawn), far(dragged).pop());
            let every_wall: Vec<_> = walls.flattened().into_iter().rev().filter_map(Segment::of).collect();
            let settings = Settings { radius, normal, ..Settings::default() };
            let mut ball = Ball::spawned(shift + Vector::new(0.0, 180.0), &settings);
            let mut twin = ball;
            for _ in 0..400 {
                classic::fly(&mut ball, &settings);
                walls.visit(0, &mut ball, &settings);
                classic::fly(&mut twin, &settings);
                every_wall.iter().for_each(|wall| classic::visit(&mut twin, wall, &settings));
                prop_assert_eq!(ball, twin);
            }
        }
    }
}

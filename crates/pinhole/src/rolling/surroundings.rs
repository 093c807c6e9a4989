//! The parts of the walls' trees around a ball, so that its next few frames need not begin at the roots.

use super::tree::{Branch, Corridor, Framed};
use super::{Laws, Motion, Segment};
use crate::vector::Vector;

/// About how long the surroundings last.
const FRAMES: f64 = 8.0;

#[derive(Default)]
pub struct Surroundings<'walls> {
    /// Between them, these two have every wall within `reach` of `center`.
    walls: Vec<Framed<'walls>>,
    branches: Vec<Branch<'walls>>,
    center: Vector,
    reach: f64,
}

impl<'walls> Surroundings<'walls> {
    /// As [`Laws::find_walls`], whose walls must be the same each time.
    #[inline]
    pub fn find_walls(
        &mut self,
        laws: &Laws<'walls>,
        motion: &Motion,
        duration: f64,
        near: &mut Vec<&'walls Segment>,
    ) {
        let (chord, margin) = (motion.chord(duration), laws.radius + motion.sag(duration));
        let room = self.reach - margin;
        if !(room > 0.0 && chord.iter().all(|end| end.distance_squared(self.center) < room * room))
        {
            self.move_on(laws, motion, chord, margin);
        }
        let corridor = Corridor::new(chord, margin);
        near.clear();
        self.walls.iter().for_each(|wall| wall.find(&corridor, near));
        self.branches.iter().for_each(|branch| branch.find(&corridor, near));
    }

    /// Takes in the `chord` with its `margin`, and what lies ahead.
    fn move_on(&mut self, laws: &Laws<'walls>, motion: &Motion, chord: [Vector; 2], margin: f64) {
        self.center = motion.position + motion.velocity * (FRAMES / 2.0);
        let [from, to] = chord.map(|end| end.distance(self.center));
        let way = 1.0 + if from > to { from } else { to } * 1.25;
        self.reach = margin + way;
        let all = Corridor::new([self.center; 2], self.reach);
        self.branches.clear();
        self.walls.clear();
        for tree in laws.walls {
            tree.root().divide(&all, 2.0 * way, &mut self.branches, &mut self.walls);
        }
    }
}

//! The parts of the walls' trees around a ball, so that its next few frames need not begin at the roots.

use super::tree::{Branch, Corridor};
use super::{Laws, Motion, Segment};
use crate::{extremes::Extremes, vector::Vector};

/// About how long the surroundings last.
const FRAMES: f64 = 16.0;

#[derive(Default)]
pub struct Surroundings<'walls> {
    /// Between them, these two have every wall within `reach` of `center`.
    walls: Vec<&'walls Segment>,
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
        corridor.find_among(self.walls.iter().copied(), near);
        self.branches.iter().for_each(|branch| branch.find(&corridor, near));
    }

    /// Takes in the `chord` with its `margin`, and what lies ahead.
    fn move_on(&mut self, laws: &Laws<'walls>, motion: &Motion, chord: [Vector; 2], margin: f64) {
        self.center = motion.position + motion.velocity * (FRAMES / 2.0);
        let [from, to] = chord.map(|end| end.distance(self.center));
        // The room to spare is for a ball that speeds up, or that hardly moves yet.
        let way = 1.25 * from.at_least(to) + 1.0;
        self.reach = margin + way;
        let all = Corridor::new([self.center; 2], self.reach);
        self.branches.clear();
        self.walls.clear();
        for tree in laws.walls {
            tree.root().divide(&all, 2.0 * way, &mut self.branches, &mut self.walls);
        }
    }
}

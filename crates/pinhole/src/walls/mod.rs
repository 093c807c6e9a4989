//! A list of walls that is cheap to clone, and to change at its newest end.
//!
//! A timeline keeps many states of a game, and each differs from the last by a wall or so. If every
//! new wall copied the list and rebuilt its indexes, drawing would take quadratic time and memory.
//! So the list is cut into *runs*, which never change and which clones share, each with indexes of
//! its own. A new wall is a run of one, and the newest runs are merged as they add up, so that there
//! are only logarithmically many and a wall is copied only logarithmically often.
//!
//! No result depends on where the list is cut.

mod run;

use std::sync::Arc;

use ghostline_core::Rect;
use smallvec::SmallVec;

use crate::rolling::{Segment, Tree};
use crate::{classic::WallIndex, vector::Vector};
use run::{Run, Totals};

/// A run is merged with all those after it once they have this many times its walls. Taking a wall
/// off cuts a run into halves, quarters and so on. With a factor of 1 the next wall would merge
/// those again, and a drag, which does both over and over, would copy the whole run every time.
const MERGE_FACTOR: usize = 2;

/// A wall's number, and that of one of its points.
pub type End = (usize, usize);

/// Straight pieces through two or more points.
#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    pub points: SmallVec<[Vector; 2]>,
    pub is_bouncy: bool,
}

impl Wall {
    pub fn straight(ends: [Vector; 2]) -> Self {
        Self { points: ends.into(), is_bouncy: false }
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = [Vector; 2]> {
        self.points.array_windows().copied()
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.pieces().map(|ends| Segment::new(ends, self.is_bouncy))
    }
}

/// Walls in order, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    /// None is empty.
    runs: Vec<Arc<Run>>,
}

impl Walls {
    pub fn new(all: Vec<Wall>) -> Self {
        let mut walls = Self::default();
        walls.append(all);
        walls
    }

    pub fn count(&self) -> usize {
        self.totals().walls
    }

    pub fn piece_count(&self) -> usize {
        self.totals().pieces
    }

    pub fn length(&self) -> f64 {
        self.totals().length
    }

    pub fn get(&self, number: usize) -> Option<&Wall> {
        let run = self.runs.iter().find(|run| number < run.through.walls)?;
        run.walls.get(number - run.before.walls)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Wall> {
        walls_of(&self.runs)
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = [Vector; 2]> {
        self.iter().flat_map(Wall::pieces)
    }

    pub fn push(&mut self, wall: Wall) {
        let count = self.count() + 1;
        let is_outgrown =
            |run: &Arc<Run>| count - run.through.walls >= MERGE_FACTOR * run.walls.len();
        let kept = self.runs.iter().position(is_outgrown).unwrap_or(self.runs.len());
        let merged = walls_of(&self.runs[kept..]).cloned().chain([wall]).collect();
        self.runs.truncate(kept);
        self.append(merged);
    }

    /// Takes out the wall with this number, if there is one. The newest is the cheapest.
    pub fn remove(&mut self, number: usize) {
        self.splice(number, None);
    }

    /// Puts `wall` in place of the one with this number, if there is one. The newest is the cheapest.
    pub fn replace(&mut self, number: usize, wall: Wall) {
        self.splice(number, Some(wall));
    }

    /// The indexes for rolling physics, which hold every piece between them.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.runs.iter().map(|run| run.tree())
    }

    /// The indexes for classic physics in their order, each with the count of pieces before it.
    pub fn indexes(&self) -> impl DoubleEndedIterator<Item = (usize, &WallIndex)> {
        self.runs.iter().map(|run| (run.before.pieces, run.index()))
    }

    /// The points of walls that are within `range` of `at`, in the order of the list.
    pub fn points_near(&self, at: Vector, range: f64) -> Vec<(End, Vector)> {
        let mut near: Vec<_> = self.runs.iter().flat_map(|it| it.points_near(at, range)).collect();
        near.sort_unstable_by_key(|&(end, _)| end);
        near
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.runs.iter().filter_map(|run| run.bounds()).reduce(Rect::union)
    }

    fn totals(&self) -> Totals {
        self.runs.last().map_or_else(Totals::default, |run| run.through)
    }

    fn append(&mut self, walls: Vec<Wall>) {
        if !walls.is_empty() {
            self.runs.push(Arc::new(Run::new(self.totals(), walls)));
        }
    }

    /// Makes anew the run that holds wall `number` and all later runs, whose totals change too. It
    /// cuts them into ever smaller ones, so that the next change at the newest end copies little.
    fn splice(&mut self, number: usize, replacement: Option<Wall>) {
        let Some(kept) = self.runs.iter().position(|run| number < run.through.walls) else {
            return;
        };
        let mut rest: Vec<Wall> = walls_of(&self.runs[kept..]).cloned().collect();
        self.runs.truncate(kept);
        let place = number - self.count();
        rest.splice(place..=place, replacement);
        while !rest.is_empty() {
            let newer = rest.split_off(rest.len().div_ceil(2));
            rest.shrink_to_fit();
            self.append(std::mem::replace(&mut rest, newer));
        }
    }
}

fn walls_of(runs: &[Arc<Run>]) -> impl DoubleEndedIterator<Item = &Wall> {
    runs.iter().flat_map(|run| &run.walls)
}

/// The runs that both lists begin with need no comparing.
impl PartialEq for Walls {
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.runs.iter().zip(&other.runs);
        let shared = pairs.take_while(|(ours, theirs)| Arc::ptr_eq(ours, theirs)).count();
        self.totals() == other.totals()
            && walls_of(&self.runs[shared..]).eq(walls_of(&other.runs[shared..]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn wall(seed: usize) -> Wall {
        let point = |it: usize| Vector::new((it * it % 61) as f64 / 3.0, (it % 17) as f64);
        Wall { points: (seed..seed + 2 + seed % 3).map(point).collect(), is_bouncy: false }
    }

    /// How many walls of `now` are in runs that `then` does not have.
    fn copied(then: &Walls, now: &Walls) -> usize {
        let is_new = |run: &&Arc<Run>| !then.runs.iter().any(|old| Arc::ptr_eq(old, run));
        now.runs.iter().filter(is_new).map(|run| run.walls.len()).sum()
    }

    #[test]
    fn drawing_copies_each_wall_only_a_few_times() {
        let (mut walls, mut copies) = (Walls::default(), 0);
        for number in 0..10_000 {
            // A drag puts its wall in, and then takes it out and puts it in again as it goes on.
            for is_push in [true, false, true, false, true] {
                let before = walls.clone();
                if is_push {
                    walls.push(wall(number))
                } else {
                    walls.remove(number)
                }
                copies += copied(&before, &walls);
            }
            assert!(walls.runs.len() <= 24, "{} runs at {number}", walls.runs.len());
        }
        assert!(copies < 60 * 10_000, "{copies}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn runs_behave_as_one_plain_list(edits in prop::collection::vec((0..8, 0..200_usize), 0..200)) {
            let (mut walls, mut plain) = (Walls::default(), Vec::new());
            for (kind, seed) in edits {
                let (before, plain_before) = (walls.clone(), plain.clone());
                let number = if seed % 2 == 0 { plain.len().saturating_sub(1) } else { seed / 4 };
                match kind {
                    0 => walls.remove(number),
                    1 => walls.replace(number, wall(seed)),
                    _ => walls.push(wall(seed)),
                }
                match kind {
                    0 | 1 if number >= plain.len() => {}
                    0 => drop(plain.remove(number)),
                    1 => plain[number] = wall(seed),
                    _ => plain.push(wall(seed)),
                }
                let (whole, at) = (Walls::new(plain.clone()), Vector::new(9.0, 8.0));
                prop_assert!(walls.iter().eq(&plain) && walls == whole);
                prop_assert_eq!(walls == before, plain == plain_before);
                prop_assert_eq!((walls.get(seed), walls.bounds()), (plain.get(seed), whole.bounds()));
                prop_assert_eq!(walls.points_near(at, 5.0), whole.points_near(at, 5.0));
            }
        }
    }
}

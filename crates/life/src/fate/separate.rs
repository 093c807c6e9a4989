//! Parts a pattern into groups of cells that have nothing to do with each other.
//!
//! Nearness is no guide: two blocks one cell apart ignore each other, and a spark far from its ship
//! belongs to it. So the pattern is run cell by cell, and each cell's descent is followed.

use foldhash::HashMap;
use ghostline_core::Sets;

use crate::area::{Coordinate, Run};
use crate::{Life, Rule};

#[derive(Clone, Copy)]
struct Cell {
    x: Coordinate,
    y: Coordinate,
    state: u8,
    family: u32,
}

/// A place with the cells around it in reading order, each as its index plus one, or 0.
type Surroundings = ((Coordinate, Coordinate), [u32; 9]);

/// The groups as they stand `generations` later, each as single cells in reading order.
pub fn separate(life: &Life, generations: u64, is_cancelled: impl Fn() -> bool) -> Vec<Vec<Run>> {
    let runs = life.cells.all_runs().into_iter();
    let places = runs.flat_map(|run| run.columns().map(move |x| (x, run.y, run.state)));
    let mut cells: Vec<_> =
        (0..).zip(places).map(|(family, (x, y, state))| Cell { x, y, state, family }).collect();
    let mut families = Sets::new(cells.len());
    for done in (0..generations).take_while(|_| !is_cancelled()) {
        let backgrounds =
            [done, done + 1].map(|it| life.rule().background_after(life.background, it));
        cells = Generation { rule: life.rule(), backgrounds, cells: &cells }.next(&mut families);
    }
    let mut members: Vec<_> = cells
        .iter()
        .map(|it| (families.first(it.family), Run::cell(it.x, it.y, it.state)))
        .collect();
    members.sort_unstable();
    members
        .chunk_by(|one, other| one.0 == other.0)
        .map(|group| group.iter().map(|it| it.1).collect())
        .collect()
}

struct Generation<'life> {
    rule: &'life Rule,
    /// Before and after.
    backgrounds: [bool; 2],
    cells: &'life [Cell],
}

impl Generation<'_> {
    /// Families join where they make a cell together, and where one keeps another from making one.
    fn next(&self, families: &mut Sets) -> Vec<Cell> {
        let (mut next, mut contested) = (Vec::with_capacity(self.cells.len()), Vec::new());
        for ((x, y), around) in self.surroundings() {
            match self.outcome(around, |_| true) {
                0 => contested.push(around),
                state => next.push(Cell {
                    x,
                    y,
                    state,
                    family: join(families, self.families_in(around)),
                }),
            }
        }
        for around in contested {
            let heads = around.map(|it| {
                it.checked_sub(1).map(|it| families.first(self.cells[it as usize].family))
            });
            let mut present = heads.iter().flatten();
            let first = present.next();
            if present.any(|head| Some(head) != first)
                && heads
                    .iter()
                    .flatten()
                    .any(|&head| self.outcome(around, |place| heads[place] == Some(head)) != 0)
            {
                join(families, self.families_in(around));
            }
        }
        next
    }

    /// Sorted, so that the groups do not depend on a hash.
    fn surroundings(&self) -> Vec<Surroundings> {
        let mut all: HashMap<_, [u32; 9]> = HashMap::default();
        for (number, cell) in (1..).zip(self.cells) {
            for place in 0..9 {
                all.entry((cell.x + 1 - place % 3, cell.y + 1 - place / 3)).or_default()
                    [place as usize] = number;
            }
        }
        let mut all: Vec<_> = all.into_iter().collect();
        all.sort_unstable_by_key(|&(place, _)| place);
        all
    }

    /// The next state of the middle, from those places `around` it that `count`.
    fn outcome(&self, around: [u32; 9], counts: impl Fn(usize) -> bool) -> u8 {
        let state = |place: usize| {
            let cell = around[place].checked_sub(1).filter(|_| counts(place));
            cell.map_or(0, |it| self.cells[it as usize].state) ^ u8::from(self.backgrounds[0])
        };
        let index = (0..9).fold(0, |index, place| index << 1 | usize::from(state(place) == 1));
        self.rule.next_state(state(4), index) ^ u8::from(self.backgrounds[1])
    }

    fn families_in(&self, around: [u32; 9]) -> impl Iterator<Item = u32> {
        around.into_iter().filter_map(|it| Some(self.cells[it.checked_sub(1)? as usize].family))
    }
}

/// Joins `members` into one family, and gives its first.
fn join(families: &mut Sets, mut members: impl Iterator<Item = u32>) -> u32 {
    let first = members.next().unwrap_or(0);
    for other in members {
        families.join(first, other);
    }
    families.first(first) as u32
}

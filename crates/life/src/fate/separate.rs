//! Parts a pattern into groups of cells that have nothing to do with each other.
//!
//! Nearness is no guide: two blocks one cell apart ignore each other, and a spark far from its ship
//! belongs to it. So the pattern is run cell by cell, and each cell's descent is followed.

use foldhash::HashMap;
use ghostline_core::{Sets, World};

use super::clusters::clusters;
use super::orbit::Shift;
use crate::area::{Coordinate, Run};
use crate::{Life, Rule};

/// Following a cell's descent for a generation takes about this many times as long as listing the cell.
pub const COST_OF_SEPARATING: u128 = 4;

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
    if life.rule().range_rule().is_some() {
        let mut later = life.clone();
        later.advance_while(generations, &mut |_| !is_cancelled());
        return clusters(&later);
    }
    let cells = founders(life);
    let mut families = Sets::new(cells.len());
    groups(&descendants(life, cells, generations, &mut families, &is_cancelled), &mut families)
}

/// Like [`separate`], for a pattern with parts that only repeat together, such as a gun, its gliders
/// and their eater. After a `period` each glider stands where the one before it stood, moved by
/// `shift`. So a cell also joins the family that it has taken the place of.
pub fn separate_machines(
    life: &Life,
    period: u64,
    shift: Shift,
    is_cancelled: impl Fn() -> bool,
) -> Vec<Vec<Run>> {
    if life.rule().range_rule().is_some() {
        return separate(life, period, is_cancelled);
    }
    let first = founders(life);
    let (across, down) = (Coordinate::from(shift.0), Coordinate::from(shift.1));
    let holders: HashMap<_, _> =
        first.iter().map(|cell| ((cell.x + across, cell.y + down), cell.family)).collect();
    let mut families = Sets::new(first.len());
    let last = descendants(life, first, period, &mut families, &is_cancelled);
    for cell in &last {
        if let Some(&former) = holders.get(&(cell.x, cell.y)) {
            families.join(former, cell.family);
        }
    }
    groups(&last, &mut families)
}

/// Each cell of `life` in a family of its own.
fn founders(life: &Life) -> Vec<Cell> {
    let runs = life.cells.all_runs().into_iter();
    let places = runs.flat_map(|run| run.columns().map(move |x| (x, run.y, run.state)));
    (0..).zip(places).map(|(family, (x, y, state))| Cell { x, y, state, family }).collect()
}

fn descendants(
    life: &Life,
    mut cells: Vec<Cell>,
    generations: u64,
    families: &mut Sets,
    is_cancelled: &dyn Fn() -> bool,
) -> Vec<Cell> {
    cells.sort_unstable_by_key(|cell| (cell.x, cell.y));
    let (rule, heeded) = (life.rule(), life.rule().heeded_places());
    for done in (0..generations).take_while(|_| !is_cancelled()) {
        let backgrounds = [done, done + 1].map(|it| rule.background_after(life.background, it));
        cells = Generation { rule, heeded, backgrounds, cells: &cells }.next(families);
    }
    cells
}

fn groups(cells: &[Cell], families: &mut Sets) -> Vec<Vec<Run>> {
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
    /// The places around a cell that the rule looks at. On the hexagonal grid two corners are not
    /// among them, and a cell there must not join a family that it would not join if both were turned.
    heeded: [bool; 9],
    /// Before and after.
    backgrounds: [bool; 2],
    /// By x and then y.
    cells: &'life [Cell],
}

impl Generation<'_> {
    /// Families join where they make a cell together, and where one keeps another from making one.
    fn next(&self, families: &mut Sets) -> Vec<Cell> {
        let (mut next, mut contested) = (Vec::with_capacity(self.cells.len()), Vec::new());
        for ((x, y), around) in self.surroundings() {
            match self.outcome(around, |_| true) {
                0 if self.families_in(around).nth(1).is_none() => {}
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

    /// Every place that has a cell around it, by x and then y.
    ///
    /// The cells come in that order too. So the places that see one of them in a given direction form
    /// a sorted list, and this merges the nine lists.
    fn surroundings(&self) -> impl Iterator<Item = Surroundings> {
        const PAST_THE_END: (Coordinate, Coordinate) = (Coordinate::MAX, Coordinate::MAX);
        let head = |place: usize, index: u32| match self.cells.get(index as usize) {
            Some(cell) if self.heeded[place] => {
                (cell.x + 1 - (place % 3) as Coordinate, cell.y + 1 - (place / 3) as Coordinate)
            }
            _ => PAST_THE_END,
        };
        let mut taken = [0; 9];
        let mut heads: [_; 9] = std::array::from_fn(|place| head(place, 0));
        std::iter::from_fn(move || {
            let (mut least, mut around) = (PAST_THE_END, [0; 9]);
            for &own in &heads {
                if own < least {
                    least = own;
                }
            }
            (least != PAST_THE_END).then_some(())?;
            for place in 0..9 {
                if heads[place] == least {
                    taken[place] += 1;
                    (around[place], heads[place]) = (taken[place], head(place, taken[place]));
                }
            }
            Some((least, around))
        })
    }

    /// The next state of the middle, from those places `around` it that `count`.
    fn outcome(&self, around: [u32; 9], counts: impl Fn(usize) -> bool) -> u8 {
        let state = |place: usize| {
            let cell = around[place].checked_sub(1).filter(|_| counts(place));
            cell.map_or(0, |it| self.cells[it as usize].state) ^ u8::from(self.backgrounds[0])
        };
        self.rule.next_state(std::array::from_fn(state)) ^ u8::from(self.backgrounds[1])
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

//! The figures of an oscillator or a spaceship that a wiki's infobox asks for, by LifeWiki's definitions.

use foldhash::HashMap;
use ghostline_core::{Measures, World};

use super::cell_list::{Cell, WIDEST, cells_of, changes};
use super::orbit::{Shift, alone};
use super::symmetry::{Turn, turns};
use crate::area::Coordinate;
use crate::rule::transitions::{CALLAHAN, HENSEL, Notation, TransitionSet};
use crate::{Life, Rule};

/// The most cells in one phase, and in all phases together.
const MOST_CELLS: u128 = 1 << 18;
const MOST_CELLS_IN_ALL: u128 = 1 << 25;

/// All that one period of a pattern shows.
pub struct Portrait {
    period: u64,
    is_at_rest: bool,
    /// The first generation in which it is a turned or mirrored image of itself.
    first_image: u64,
    populations: Vec<u64>,
    changes: u64,
    /// What the places of its cells count from.
    pub origin: (Coordinate, Coordinate),
    /// If it is at rest: the x and y of each cell that is ever alive, and that cell's own period.
    pub cell_periods: Vec<((i32, i32), u64)>,
    rules: Option<[String; 2]>,
    /// Under B0 a generation may change infinitely many cells, and nothing can be counted.
    is_countable: bool,
}

impl Portrait {
    /// `None` if it is too large, or if `go_on` says no.
    pub fn of(life: &Life, period: u64, shift: Shift, go_on: impl Fn() -> bool) -> Option<Self> {
        let (bounds, size, rule) =
            (life.cells.bounds()?, life.cells.saturating_count(), life.rule());
        let is_small = size <= MOST_CELLS && size * u128::from(period) <= MOST_CELLS_IN_ALL;
        (is_small && bounds.width().max(bounds.height()) <= WIDEST).then_some(())?;
        let (origin, mut state) =
            ((bounds.x.start, bounds.y.start), alone(life, life.cells.all_runs()));
        let first: Vec<_> = cells_of(state.cells.all_runs(), origin).collect();
        let mut transitions = Transitions::under(rule);
        transitions.iter_mut().for_each(|it| it.follow(&first, state.background));

        let (mut populations, mut change_count, mut first_image) = (Vec::new(), 0, None);
        let mut histories: HashMap<(i32, i32), Vec<(u64, u8)>> = HashMap::default();
        let (mut former, mut seen) = (first.clone(), 0);
        for generation in 1..=period {
            state.step();
            seen += state.cells.saturating_count();
            (seen <= 2 * MOST_CELLS_IN_ALL && state.outgrown.is_none() && go_on()).then_some(())?;
            let cells: Vec<_> = cells_of(state.cells.all_runs(), origin).collect();
            let changed = changes(&former, &cells);
            transitions.iter_mut().for_each(|it| it.follow(&changed, state.background));
            populations.push(cells.iter().filter(|cell| rule.counts(cell.state)).count() as u64);
            change_count += changed.len() as u64;
            for cell in changed.iter().filter(|_| shift == (0, 0)) {
                histories.entry((cell.x, cell.y)).or_default().push((generation, cell.state));
            }
            let may_be_image =
                period.is_multiple_of(generation) && state.background == life.background;
            if first_image.is_none()
                && may_be_image
                && turns(rule).into_iter().any(|turn| is_image(&cells, turn, &first))
            {
                first_image = Some(generation);
            }
            former = cells;
        }
        for cell in first.iter().filter(|cell| shift == (0, 0) && rule.counts(cell.state)) {
            histories.entry((cell.x, cell.y)).or_default();
        }
        Some(Self {
            period,
            is_at_rest: shift == (0, 0),
            first_image: first_image?,
            populations,
            changes: change_count,
            origin,
            cell_periods: histories
                .into_iter()
                .map(|(place, history)| (place, least_period(&history, period)))
                .collect(),
            rules: transitions.map(|it| it.range(rule.states)),
            is_countable: !rule.fills_the_void() && !life.background,
        })
    }

    pub fn findings(&self) -> Measures {
        let (mut findings, is_still) = (Measures::new(), self.is_at_rest && self.period == 1);
        if !is_still {
            findings = findings.with("mod", self.first_image);
        }
        if !is_still && self.is_countable {
            findings = findings
                .with("heat", self.changes as f64 / self.period as f64)
                .with("min_population", self.populations.iter().min().copied())
                .with("max_population", self.populations.iter().max().copied());
        }
        if !is_still && self.is_countable && self.is_at_rest {
            let of_period = |period| self.cell_periods.iter().filter(|it| it.1 == period).count();
            let (all, stator) = (self.cell_periods.len(), of_period(1));
            findings = findings
                .with("rotor", all - stator)
                .with("stator", stator)
                .with("volatility", (all - stator) as f64 / all as f64)
                .with("strict_volatility", of_period(self.period) as f64 / all as f64);
        }
        match self.rules.clone() {
            Some([least, greatest]) => findings.with("min_rule", least).with("max_rule", greatest),
            None => findings,
        }
    }
}

/// Whether `cells`, once they have gone through `turn`, are those of `other` in some place.
fn is_image(cells: &[Cell], turn: Turn, other: &[Cell]) -> bool {
    if cells.len() != other.len() {
        return false;
    }
    let turned = |cell: &Cell| {
        let (x, y) = turn.of((cell.x.into(), cell.y.into()));
        Cell { x: x as i32, y: y as i32, ..*cell }
    };
    let mut image: Vec<_> = cells.iter().map(turned).collect();
    image.sort_unstable();
    let offset =
        |(own, its): (&Cell, &Cell)| (its.x - own.x, its.y - own.y, own.state == its.state);
    let mut offsets = image.iter().zip(other).map(offset);
    offsets.next().is_none_or(|first| first.2 && offsets.all(|it| it == first))
}

/// That of a cell whose `history` lists when it changes within a `period`, and to what state.
fn least_period(history: &[(u64, u8)], period: u64) -> u64 {
    let count = history.len() as u64;
    let repeats_in = |laps: &u64| {
        let next_lap = history.iter().skip((count / laps) as usize);
        history.iter().zip(next_lap).all(|(own, next)| (own.0 + period / laps, own.1) == *next)
    };
    let mut laps =
        (1..=count).rev().filter(|&it| count.is_multiple_of(it) && period.is_multiple_of(it));
    laps.find(repeats_in).map_or(1, |laps| period / laps)
}

/// Gathers the transitions that a pattern makes use of. Any isotropic rule that agrees on those runs it alike.
struct Transitions {
    notation: &'static Notation,
    of_rule: TransitionSet,
    used: TransitionSet,
    /// What differs from the background around each place, as the index of a neighbourhood, and the place's own state.
    places: HashMap<(i32, i32), (usize, u8)>,
    background: bool,
}

impl Transitions {
    /// `None` unless `rule` is isotropic.
    fn under(rule: &Rule) -> Option<Self> {
        let notation: &Notation = if rule.is_hexagonal() { &CALLAHAN } else { &HENSEL };
        let of_rule =
            notation.of_rule(rule).filter(|_| rule.has_circuit() && rule.marks().is_none())?;
        Some(Self { notation, of_rule, used: 0, places: HashMap::default(), background: false })
    }

    /// Only a place beside a change can have a neighbourhood that has not been seen, unless the background has changed.
    fn follow(&mut self, changes: &[Cell], background: bool) {
        let around =
            |cell: Cell| (0..9).map(move |bit| (bit, (cell.x + bit % 3 - 1, cell.y + bit / 3 - 1)));
        for &cell in changes {
            for (bit, place) in around(cell) {
                let (index, own) = self.places.entry(place).or_default();
                *index = *index & !(1 << bit) | usize::from(cell.state == 1) << bit;
                if place == (cell.x, cell.y) {
                    *own = cell.state;
                }
            }
        }
        let inverted = if background { 0b111_111_111 } else { 0 };
        // A dying cell goes its way whatever the rule says.
        let transition = |&(index, own): &(usize, u8)| {
            if own > 1 { 0 } else { self.notation.of_neighborhood(index ^ inverted) }
        };
        self.used |= transition(&(0, 0));
        if std::mem::replace(&mut self.background, background) == background {
            changes
                .iter()
                .flat_map(|&cell| around(cell))
                .for_each(|(_, place)| self.used |= transition(&self.places[&place]));
        } else {
            self.places.values().for_each(|place| self.used |= transition(place));
        }
    }

    /// The rules with the fewest and the most transitions.
    fn range(&self, states: u16) -> [String; 2] {
        let unused = self.notation.all() & !self.used;
        [self.of_rule & self.used, self.of_rule | unused]
            .map(|it| self.notation.spelling(it, states))
    }
}

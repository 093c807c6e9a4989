//! What sets a rule apart from Life and Generations, and all that follows from that for a single cell.

use std::sync::Arc;

use super::marks::Marks;
use super::range::RangeRule;
use super::table::RuleTable;
use super::{HEXAGONAL, MOORE, Rule, VON_NEUMANN};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// Two states, or Generations.
    Plain,
    Marked(Marks),
    Table(Arc<RuleTable>),
    /// Larger than Life, whose further states are dying ones as in Generations.
    Range(Arc<RangeRule>),
}

impl Rule {
    pub(super) fn of_table(table: Arc<RuleTable>) -> Self {
        let plain = Self::from_fn(|cells| table.tree.next(flattened(cells).map(u8::from)) == 1);
        Self { states: table.tree.states as u16, family: Family::Table(table), ..plain }
    }

    pub(super) fn of_range(rule: RangeRule, states: u16) -> Self {
        let plain = Self::from_fn(|cells| rule.next_among(flattened(cells)));
        Self { states, family: Family::Range(rule.into()), ..plain }
    }

    /// This plain rule with `marks`, unless it has B0, under which the whole plane would be marked.
    pub(crate) fn marked(self, marks: Marks) -> Self {
        if self.fills_the_void() {
            return self;
        }
        Self { states: marks.states(), family: Family::Marked(marks), ..self }
    }

    pub(crate) fn unmarked(&self) -> Self {
        if self.marks().is_some() {
            Self { form: self.form.clone(), ..Self::CONWAY }
        } else {
            self.clone()
        }
    }

    /// Whether it is nothing but a function of nine cells with two states.
    pub(crate) fn is_plain(&self) -> bool {
        self.family == Family::Plain && self.states == 2
    }

    /// Whether its `form` is what decides which cells live.
    pub(crate) fn has_circuit(&self) -> bool {
        matches!(self.family, Family::Plain | Family::Marked(_))
    }

    pub(crate) fn marks(&self) -> Option<Marks> {
        if let Family::Marked(marks) = self.family { Some(marks) } else { None }
    }

    #[inline]
    pub(crate) fn table(&self) -> Option<&RuleTable> {
        if let Family::Table(table) = &self.family { Some(table) } else { None }
    }

    pub(crate) fn range_rule(&self) -> Option<&RangeRule> {
        if let Family::Range(rule) = &self.family { Some(rule) } else { None }
    }

    /// How far a cell sees.
    pub(crate) fn range(&self) -> i32 {
        self.range_rule().map_or(1, |rule| rule.range)
    }

    /// Whether a cell in `state` counts towards the population.
    pub(crate) fn counts(&self, state: u8) -> bool {
        if self.marks().is_some() { state % 2 == 1 } else { state != 0 }
    }

    /// What a cell in `state` under a `former` rule is under this one. A state that this one lacks is dead,
    /// and a mark that it lacks leaves the cell as dead or alive as it was.
    pub(crate) fn state_from(&self, former: &Self, state: u8) -> u8 {
        let has_state = u16::from(state) < self.states;
        match (former.marks(), &self.family) {
            (Some(_), Family::Marked(_) | Family::Table(_)) if has_state => state,
            (Some(_), _) => state % 2,
            (None, Family::Marked(_)) if former.table().is_none() && state > 1 => 0,
            (None, _) if has_state => state,
            (None, _) => 0,
        }
    }

    /// The next state of the middle one of nine `cells`, under a rule that sees no others.
    pub(crate) fn next_state(&self, cells: [u8; 9]) -> u8 {
        let lives = |is_alive: fn(u8) -> bool| {
            self.next_at(
                cells.iter().fold(0, |index, &state| index << 1 | usize::from(is_alive(state))),
            )
        };
        match (&self.family, cells[4]) {
            (Family::Table(table), _) => table.tree.next(cells),
            (Family::Marked(marks), state) => {
                let around =
                    self.neighbor_places().iter().fold(0, |set, &place| set | 1 << cells[place]);
                marks.next(state, around, lives(|it| it % 2 == 1))
            }
            (_, 0 | 1) if lives(|it| it == 1) => 1,
            (_, 0) => 0,
            (_, state) => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    /// Which of the nine cells, in reading order, can have a say in the next state of the middle one.
    pub(crate) fn heeded_places(&self) -> [bool; 9] {
        let neighbors = self.neighbor_places();
        std::array::from_fn(|place| match &self.family {
            _ if place == 4 => true,
            Family::Table(table) => {
                table.tree.levels.iter().any(|it| it.place == place && table.tree.heeds(it))
            }
            Family::Marked(_) => neighbors.contains(&place),
            _ => self.heeded_bits() >> (8 - place) & 1 == 1,
        })
    }

    /// The smallest of the usual neighbourhoods that holds all that the `form` heeds, as places in reading order.
    pub(crate) fn neighbor_places(&self) -> &'static [usize] {
        match self.heeded_bits() {
            bits if bits & !VON_NEUMANN == 0 && bits != 0 => &[1, 3, 5, 7],
            bits if bits & !HEXAGONAL == 0 && bits != 0 => &[0, 1, 3, 5, 7, 8],
            _ => &[0, 1, 2, 3, 5, 6, 7, 8],
        }
    }

    /// Whether its cells are hexagons, which lie slanted on the grid as in Golly.
    pub(crate) fn is_hexagonal(&self) -> bool {
        match &self.family {
            Family::Range(rule) => rule.is_hexagonal,
            Family::Table(table) if table.is_hexagonal => true,
            Family::Table(_) => {
                self.heeded_places() == [1, 1, 0, 1, 1, 1, 0, 1, 1].map(|it| it == 1)
            }
            _ => self.heeded_bits() == HEXAGONAL,
        }
    }

    /// The neighbours that the `form` depends on, as bits of an index.
    fn heeded_bits(&self) -> usize {
        match &self.form {
            super::Form::Counts(_) => MOORE,
            super::Form::Decisions(decisions) => decisions.heeded & MOORE,
        }
    }
}

fn flattened(cells: super::Neighborhood) -> [bool; 9] {
    std::array::from_fn(|place| cells[place / 3][place % 3])
}

//! What decides a cell's next state.

pub(crate) mod circuit;
mod family;
pub(crate) mod gates;
mod hensel;
pub(crate) mod marks;
pub(crate) mod names;
mod notation;
pub(crate) mod range;
pub(crate) mod space;
mod spelling;
pub(crate) mod table;
pub(crate) mod transitions;

use std::sync::Arc;

pub use notation::RuleError;
pub(crate) use notation::{Spelled, may_name_a_table, parse_with_grid, spelling_in};

use circuit::Decisions;
pub(crate) use family::Family;

/// A cell and its eight neighbours, as rows from the top: the cell itself is `[1][1]`.
pub type Neighborhood = [[bool; 3]; 3];

/// How a cell's next state follows from its neighbourhood.
///
/// ```
/// # use ghostline_life::Rule;
/// let high_life: Rule = "B36/S23".parse()?;
/// assert_eq!(high_life, Rule::from_counts(&[3, 6], &[2, 3])?);
///
/// let drift_east = Rule::from_fn(|cells| cells[1][0]);
/// assert!(drift_east.next([[false; 3], [true, false, false], [false; 3]]));
/// # Ok::<(), ghostline_life::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// What it makes of nine cells that are each dead or alive, with nothing else in sight.
    pub(crate) form: Form,
    pub(crate) family: Family,
    /// From 2 to 256. In a Generations rule, a cell that does not survive goes through those from 2 on.
    pub(crate) states: u16,
}

/// A rule that depends only on counts is always held as `Counts`, so equal rules compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Counts(Counts),
    Decisions(Arc<Decisions>),
}

/// Bit n says whether n live neighbours give birth, or let a cell survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counts {
    pub birth: u16,
    pub survival: u16,
}

/// A neighbourhood's index holds its cells in reading order, from the highest of nine bits down.
pub(crate) const NEIGHBORHOODS: usize = 512;
const CENTER: usize = 1 << 4;

/// The neighbours that count, as bits of an index. Hexagons lie slanted on the square grid.
const MOORE: usize = 0b111_101_111;
const HEXAGONAL: usize = 0b110_101_011;
const VON_NEUMANN: usize = 0b010_101_010;

impl Counts {
    pub const CONWAY: Self = Self { birth: 0b1000, survival: 0b1100 };

    /// The counts of `neighbors` that `next` depends on, if it depends on nothing else.
    fn behind(next: impl Fn(usize) -> bool, neighbors: usize) -> Option<Self> {
        let mut counts = Self { birth: 0, survival: 0 };
        for index in (0..NEIGHBORHOODS).filter(|&index| next(index)) {
            let bits = if index & CENTER == 0 { &mut counts.birth } else { &mut counts.survival };
            *bits |= 1 << (index & neighbors).count_ones();
        }
        (0..NEIGHBORHOODS)
            .all(|index| counts.next(index, neighbors) == next(index))
            .then_some(counts)
    }

    fn next(self, index: usize, neighbors: usize) -> bool {
        let counts = if index & CENTER == 0 { self.birth } else { self.survival };
        counts >> (index & neighbors).count_ones() & 1 == 1
    }
}

impl Rule {
    /// B3/S23.
    pub const CONWAY: Self =
        Self { form: Form::Counts(Counts::CONWAY), family: Family::Plain, states: 2 };

    /// A dead cell is born, and a live one survives, with these numbers of live neighbours.
    pub fn from_counts(birth: &[u8], survival: &[u8]) -> Result<Self, RuleError> {
        let bits = |counts: &[u8]| {
            counts.iter().try_fold(0, |bits, &count| match count {
                0..=8 => Ok(bits | 1 << count),
                _ => Err(RuleError::NotACount(count)),
            })
        };
        Ok(Self {
            form: Form::Counts(Counts { birth: bits(birth)?, survival: bits(survival)? }),
            ..Self::CONWAY
        })
    }

    /// Any function of a cell and its neighbours. It is called once for each of the 512 cases.
    pub fn from_fn(mut next: impl FnMut(Neighborhood) -> bool) -> Self {
        use std::array::from_fn;
        Self::from_table(from_fn(|index| {
            next(from_fn(|row| from_fn(|column| index >> (8 - 3 * row - column) & 1 == 1)))
        }))
    }

    fn from_table(table: [bool; NEIGHBORHOODS]) -> Self {
        let form = match Counts::behind(|index| table[index], MOORE) {
            Some(counts) => Form::Counts(counts),
            None => Form::Decisions(Arc::new(Decisions::new(table))),
        };
        Self { form, ..Self::CONWAY }
    }

    /// How many states a cell has: from 2 to 256.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// Whether the middle cell of `cells` is alive one step later, unless it is dying. Where the
    /// rule has more states or sees further, `cells` are in states 0 and 1 and all others are dead.
    pub fn next(&self, cells: Neighborhood) -> bool {
        self.next_at(
            cells.as_flattened().iter().fold(0, |index, &cell| index << 1 | usize::from(cell)),
        )
    }

    pub(crate) fn next_at(&self, index: usize) -> bool {
        match &self.form {
            Form::Counts(counts) => counts.next(index, MOORE),
            Form::Decisions(decisions) => decisions.table[index],
        }
    }

    /// Whether empty space comes alive, as in the B0 rules.
    pub(crate) fn fills_the_void(&self) -> bool {
        self.next_at(0)
    }

    /// Whether space that is all alive, or all dead, is alive that many `generations` later.
    #[inline]
    pub(crate) fn background_after(&self, is_alive: bool, generations: u64) -> bool {
        let next = |is_alive: bool| self.next_at(if is_alive { NEIGHBORHOODS - 1 } else { 0 });
        match generations {
            0 => is_alive,
            _ if generations % 2 == 1 => next(is_alive),
            _ => next(next(is_alive)),
        }
    }

    /// Whether it is the same for a pattern whose cells, as x and y, have gone through `turn`. A turn
    /// of the hexagonal grid takes two corners out of the neighbourhood, so those must not count.
    pub(crate) fn is_symmetric(&self, turn: impl Fn((i128, i128)) -> (i128, i128)) -> bool {
        let images: [usize; 9] =
            std::array::from_fn(|bit| match turn((bit as i128 % 3 - 1, bit as i128 / 3 - 1)) {
                (x @ -1..=1, y @ -1..=1) => 1 << (3 * y + x + 4),
                _ => 0,
            });
        let image =
            |index: usize| (0..9).fold(0, |image, bit| image | ((index >> bit & 1) * images[bit]));
        (0..NEIGHBORHOODS).all(|it| self.next_at(image(it)) == self.next_at(it))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

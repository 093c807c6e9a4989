//! What decides a cell's next state.

pub(crate) mod circuit;
pub(crate) mod gates;
mod notation;

use std::sync::Arc;

pub use notation::RuleError;
pub(crate) use notation::parse_with_grid;

use circuit::Decisions;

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
pub struct Rule(pub(crate) Form);

/// A rule that depends only on counts is always held as `Counts`, so equal rules compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Counts(Counts),
    Table(Arc<Decisions>),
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

impl Counts {
    pub const CONWAY: Self = Self { birth: 0b1000, survival: 0b1100 };

    fn next(self, index: usize) -> bool {
        let counts = if index & CENTER == 0 { self.birth } else { self.survival };
        counts >> (index & !CENTER).count_ones() & 1 == 1
    }
}

impl Rule {
    /// B3/S23.
    pub const CONWAY: Self = Self(Form::Counts(Counts::CONWAY));

    /// A dead cell is born, and a live one survives, with these numbers of live neighbours.
    pub fn from_counts(birth: &[u8], survival: &[u8]) -> Result<Self, RuleError> {
        let bits = |counts: &[u8]| {
            counts.iter().try_fold(0, |bits, &count| match count {
                0..=8 => Ok(bits | 1 << count),
                _ => Err(RuleError::NotACount(count)),
            })
        };
        Ok(Self(Form::Counts(Counts { birth: bits(birth)?, survival: bits(survival)? })))
    }

    /// Any function of a cell and its neighbours. It is called once for each of the 512 cases.
    pub fn from_fn(mut next: impl FnMut(Neighborhood) -> bool) -> Self {
        use std::array::from_fn;
        Self::from_table(from_fn(|index| {
            next(from_fn(|row| from_fn(|column| index >> (8 - 3 * row - column) & 1 == 1)))
        }))
    }

    fn from_table(table: [bool; NEIGHBORHOODS]) -> Self {
        let mut counts = Counts { birth: 0, survival: 0 };
        for index in (0..NEIGHBORHOODS).filter(|&index| table[index]) {
            let bits = if index & CENTER == 0 { &mut counts.birth } else { &mut counts.survival };
            *bits |= 1 << (index & !CENTER).count_ones();
        }
        if (0..NEIGHBORHOODS).all(|index| counts.next(index) == table[index]) {
            Self(Form::Counts(counts))
        } else {
            Self(Form::Table(Arc::new(Decisions::new(table))))
        }
    }

    /// Whether the middle cell of `cells` is alive one step later.
    pub fn next(&self, cells: Neighborhood) -> bool {
        self.next_at(
            cells.as_flattened().iter().fold(0, |index, &cell| index << 1 | usize::from(cell)),
        )
    }

    pub(crate) fn next_at(&self, index: usize) -> bool {
        match &self.0 {
            Form::Counts(counts) => counts.next(index),
            Form::Table(decisions) => decisions.table[index],
        }
    }

    /// Whether empty space comes alive, as in the B0 rules.
    pub(crate) fn fills_the_void(&self) -> bool {
        self.next_at(0)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

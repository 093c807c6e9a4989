//! Every cycle of a small torus, found by following every state.

use ghostline_core::Progress;

use crate::{Rule, Size};

/// A label for each state then takes a gigabyte.
const MOST_CELLS: usize = 28;
/// As many as a torus of 5 x 5 can have.
const MOST_CYCLES: usize = 1 << 25;
const UNSEEN: u32 = 0;
const ON_THE_WAY: u32 = u32::MAX;

/// A cycle of a torus. A steady state is one of period 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// How many states it has.
    pub period: u32,
    /// How many states end in it, its own included.
    pub basin: u32,
    /// Its least state. Row `r` and column `c` are bit `r * width + c`.
    pub state: u32,
    /// The least of its states that have the fewest live cells. Unlike in its least state, their number
    /// is the same however the cycle is moved or turned.
    pub sparsest: u32,
}

impl Cycle {
    /// The (row, column) of each live cell in its [sparsest](Self::sparsest) state, on a torus of this `width`.
    #[doc(hidden)]
    pub fn sparsest_cells(&self, width: u64) -> impl Iterator<Item = (u64, u64)> {
        let live = (0..u64::from(u32::BITS)).filter(|bit| self.sparsest >> bit & 1 == 1);
        live.map(move |bit| (bit / width, bit % width))
    }
}

/// Why the cycles could not be listed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CyclesError {
    /// The torus has no cells, or too many.
    #[error("every state is followed, so the torus must have from 1 to {MOST_CELLS} cells")]
    Size,
    /// The rule has more than two states, or sees further than the nearest cells.
    #[error(
        "the rule must have two states, and be a life-like one that sees only the nearest cells"
    )]
    Rule,
    /// Nearly every state is a cycle of its own.
    #[error("the torus is past the limit of {MOST_CYCLES} cycles")]
    TooMany,
    /// It was cancelled.
    #[error("the search was cancelled")]
    Cancelled,
}

/// Steps a whole torus with a look-up for each line. Lines run along the shorter side.
struct Stepper {
    /// The cells in a line, and the lines.
    length: usize,
    lines: usize,
    /// The next middle line, by three lines.
    table: Vec<u8>,
    is_transposed: bool,
}

impl Stepper {
    fn new(rule: &Rule, Size { width, height }: Size) -> Self {
        let (length, is_transposed) = (width.min(height), width > height);
        let next_line = |lines: usize| {
            let cell =
                |line: usize, along: usize| lines >> (line * length + along % length) & 1 == 1;
            (0..length).fold(0, |next, middle| {
                let around = std::array::from_fn(|row| {
                    std::array::from_fn(|column| {
                        let (line, along) =
                            if is_transposed { (column, row) } else { (row, column) };
                        cell(line, middle + length - 1 + along)
                    })
                });
                next | u8::from(rule.next(around)) << middle
            })
        };
        let table = (0..1 << (3 * length)).map(next_line).collect();
        Self { length, lines: width.max(height), table, is_transposed }
    }

    fn next(&self, state: u32) -> u32 {
        let (state, cells) = (u64::from(state), self.length * self.lines);
        let wrapped = state >> (cells - self.length) | (state | state << cells) << self.length;
        (0..cells).step_by(self.length).fold(0, |next, first| {
            next | u32::from(self.table[(wrapped >> first) as usize & (self.table.len() - 1)])
                << first
        })
    }

    /// `state` with its bits row by row.
    fn upright(&self, state: u32) -> u32 {
        let moved =
            |bit: usize| (state >> bit & 1) << (bit % self.length * self.lines + bit / self.length);
        if self.is_transposed { (0..self.length * self.lines).map(moved).sum() } else { state }
    }
}

/// Every cycle of a torus under `rule`, the largest basin first. A cycle that is another one moved
/// or turned counts apart from it.
///
/// ```
/// # use ghostline_core::Progress;
/// # use ghostline_life::{Rule, cycles};
/// let cycles = cycles(&Rule::CONWAY, 4, 4, &Progress::new())?;
/// assert_eq!(cycles.iter().map(|cycle| cycle.basin).sum::<u32>(), 1 << 16);
/// # Ok::<(), ghostline_life::CyclesError>(())
/// ```
pub fn cycles(
    rule: &Rule,
    width: u64,
    height: u64,
    progress: &Progress,
) -> Result<Vec<Cycle>, CyclesError> {
    let size = Size::new(width, height).ok().filter(|it| it.width * it.height <= MOST_CELLS);
    let size = size.ok_or(CyclesError::Size)?;
    let stepper =
        Stepper::new(Some(rule).filter(|it| it.is_plain()).ok_or(CyclesError::Rule)?, size);
    // A state that has been followed holds the number of its cycle, from 1.
    let mut labels = vec![UNSEEN; 1 << (size.width * size.height)];
    let (mut cycles, mut way) = (Vec::<Cycle>::new(), Vec::new());
    for start in 0..labels.len() as u32 {
        if start % (1 << 16) == 0 {
            progress.report(start.into(), labels.len() as u64);
            (!progress.is_cancelled()).then_some(()).ok_or(CyclesError::Cancelled)?;
        }
        let mut state = start;
        while labels[state as usize] == UNSEEN {
            labels[state as usize] = ON_THE_WAY;
            way.push(state);
            state = stepper.next(state);
        }
        let mut label = labels[state as usize];
        if label == ON_THE_WAY {
            let own = &way[way.iter().rposition(|&it| it == state).unwrap_or(0)..];
            let phases = || own.iter().map(|&it| stepper.upright(it));
            let least = phases().min().unwrap_or(0);
            let sparsest = phases().min_by_key(|&it| (it.count_ones(), it)).unwrap_or(0);
            (cycles.len() < MOST_CYCLES).then_some(()).ok_or(CyclesError::TooMany)?;
            cycles.push(Cycle { period: own.len() as u32, basin: 0, state: least, sparsest });
            label = cycles.len() as u32;
        }
        cycles[label as usize - 1].basin += way.len() as u32;
        way.drain(..).for_each(|state| labels[state as usize] = label);
    }
    cycles.sort_unstable_by_key(|it| {
        (std::cmp::Reverse(it.basin), it.period, it.sparsest.count_ones(), it.sparsest)
    });
    Ok(cycles)
}

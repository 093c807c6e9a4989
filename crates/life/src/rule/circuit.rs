//! Rules as circuits of [gates](super::gates). Everything is inlined, so that it compiles for the
//! caller's instruction set.

use std::collections::HashMap;

use super::gates::{Vector, add, gate, has_gates, select};
use super::{Counts, NEIGHBORHOODS};
use crate::vectors::Unit;

/// What a circuit keeps of three cells in a column. It is worked out once and used by the three
/// neighbourhoods that contain it. Its parts can be shifted and masked like cells.
pub type Column<U> = [Vector<U>; 3];

/// A rule, ready to work on vectors.
pub trait Circuit<U: Unit> {
    /// By default, the two binary digits of the cells' sum, and the middle cell.
    #[inline(always)]
    fn column(&self, above: Vector<U>, middle: Vector<U>, below: Vector<U>) -> Column<U> {
        let (ones, twos) = add::<U>(above, middle, below);
        [ones, twos, middle]
    }

    /// The two columns within four cells, one above the other.
    #[inline(always)]
    fn columns(&self, [a, b, c, d]: [Vector<U>; 4]) -> [Column<U>; 2] {
        let (upper, lower) = (add::<U>(b, c, a), add::<U>(b, c, d));
        [[upper.0, upper.1, b], [lower.0, lower.1, c]]
    }

    /// The next state of the middle cell of `center`.
    fn next(&mut self, west: Column<U>, center: Column<U>, east: Column<U>) -> Vector<U>;
}

/// The live cells among all nine number `odd + 2 * (carry + two) + 4 * four`.
struct Total<U: Unit> {
    odd: Vector<U>,
    carry: Vector<U>,
    two: Vector<U>,
    four: Vector<U>,
    alive: Vector<U>,
}

impl<U: Unit> Total<U> {
    #[inline(always)]
    fn of(west: Column<U>, center: Column<U>, east: Column<U>) -> Self {
        let (odd, carry) = add::<U>(west[0], center[0], east[0]);
        let (two, four) = add::<U>(west[1], center[1], east[1]);
        Self { odd, carry, two, four, alive: center[2] }
    }
}

/// B3/S23: a total of three, or of four around a live cell.
pub struct Conway;

impl<U: Unit> Circuit<U> for Conway {
    #[inline(always)]
    fn next(&mut self, west: Column<U>, center: Column<U>, east: Column<U>) -> Vector<U> {
        let Total { odd, carry, two, four, alive } = Total::<U>::of(west, center, east);
        if !has_gates::<U>(odd) {
            // Seven operations of two inputs, where the three gates below would come to eleven.
            return !(odd ^ carry ^ two) & (odd | alive) & ((carry | two) ^ four);
        }
        // Three gates are the fewest that finish the rule. `hint` means "three" where the total is
        // odd, and "not four" where it is even and the cell is alive.
        let single = gate!(|carry, two, four| (carry ^ two ^ four) & !(carry & two));
        let hint = gate!(|odd, four, single| (four ^ single) & !(odd & four));
        gate!(|odd, alive, hint| (odd | alive) & !(odd ^ hint))
    }
}

/// Any B/S rule: a tree of choices among the answers for each total.
///
/// For a given total, the answer is always dead, always alive, the cell's own state or its opposite.
/// Looking those up leaves the CPU's logic units, which are what runs short, to the tree.
pub struct Counting<U: Unit> {
    /// Indexed by whether a dead cell is born, plus two if a live one survives.
    outcomes: [Vector<U>; 4],
    by_total: [usize; 10],
}

impl<U: Unit> Counting<U> {
    #[inline(always)]
    pub fn new(Counts { birth, survival }: Counts, unit: U) -> Self {
        let zero = unit.filled(0);
        let outcome = |total| usize::from((birth >> total & 1) + 2 * (survival << 1 >> total & 1));
        Self { outcomes: [zero, zero, zero, !zero], by_total: std::array::from_fn(outcome) }
    }

    /// The answer where the total is `even` or one more.
    #[inline(always)]
    fn pair(&self, even: usize, odd: Vector<U>) -> Vector<U> {
        let (if_even, if_odd) = (self.by_total[even] % 4, self.by_total[even + 1] % 4);
        select::<U>(odd, self.outcomes[if_odd], self.outcomes[if_even])
    }
}

impl<U: Unit> Circuit<U> for Counting<U> {
    #[inline(always)]
    fn next(&mut self, west: Column<U>, center: Column<U>, east: Column<U>) -> Vector<U> {
        let Total { odd, carry, two, four, alive } = Total::<U>::of(west, center, east);
        (self.outcomes[1], self.outcomes[2]) = (!alive, alive);
        let extreme = select::<U>(four, self.pair(8, odd), self.pair(0, odd));
        let fourfold = select::<U>(carry ^ four, self.pair(4, odd), extreme);
        let between = select::<U>(four, self.pair(6, odd), self.pair(2, odd));
        select::<U>(carry ^ two, between, fourfold)
    }
}

/// Any function of the nine cells, as a binary decision diagram in which equal branches are shared.
#[derive(Debug, PartialEq, Eq)]
pub struct Decisions {
    pub table: [bool; NEIGHBORHOODS],
    /// The cells that it depends on, as bits of an index.
    pub heeded: usize,
    /// Value 0 is dead, value 1 is alive, and value `2 + n` is the outcome of choice `n`. A choice
    /// refers only to earlier values, and the last is the answer.
    choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Choice {
    /// In reading order.
    cell: usize,
    if_alive: usize,
    if_dead: usize,
}

impl Decisions {
    /// `table` must not be constant.
    pub fn new(table: [bool; NEIGHBORHOODS]) -> Self {
        let mut choices = Vec::new();
        let mut known = HashMap::new();
        let mut values = table.map(usize::from).to_vec();
        for cell in (0..9).rev() {
            let mut decide = |&[if_dead, if_alive]: &[usize; 2]| {
                let choice = Choice { cell, if_alive, if_dead };
                if if_alive == if_dead {
                    return if_dead;
                }
                *known.entry(choice).or_insert_with(|| {
                    choices.push(choice);
                    choices.len() + 1
                })
            };
            values = values.as_chunks().0.iter().map(&mut decide).collect();
        }
        let heeded = choices.iter().fold(0, |bits, choice| bits | 1 << (8 - choice.cell));
        Self { table, heeded, choices }
    }
}

/// Works through [`Decisions`].
pub struct Deciding<'rule, U: Unit> {
    choices: &'rule [Choice],
    values: Vec<Vector<U>>,
}

impl<'rule, U: Unit> Deciding<'rule, U> {
    #[inline(always)]
    pub fn new(decisions: &'rule Decisions, unit: U) -> Self {
        let zero = unit.filled(0);
        let mut values = vec![zero; decisions.choices.len() + 2];
        values[1] = !zero;
        Self { choices: &decisions.choices, values }
    }
}

impl<U: Unit> Circuit<U> for Deciding<'_, U> {
    #[inline(always)]
    fn column(&self, above: Vector<U>, middle: Vector<U>, below: Vector<U>) -> Column<U> {
        [above, middle, below]
    }

    #[inline(always)]
    fn columns(&self, [a, b, c, d]: [Vector<U>; 4]) -> [Column<U>; 2] {
        [[a, b, c], [b, c, d]]
    }

    #[inline(always)]
    fn next(&mut self, west: Column<U>, center: Column<U>, east: Column<U>) -> Vector<U> {
        let cells =
            [west[0], center[0], east[0], west[1], center[1], east[1], west[2], center[2], east[2]];
        for (index, &Choice { cell, if_alive, if_dead }) in self.choices.iter().enumerate() {
            self.values[index + 2] =
                select::<U>(cells[cell], self.values[if_alive], self.values[if_dead]);
        }
        self.values[self.choices.len() + 1]
    }
}

//! The innermost loop of both engines: 64 by 64 cells, held in registers for up to 16 generations.
//!
//! Whatever is wrong at the edges creeps in by a cell each generation, so the tile in the middle
//! comes out right. A row is a lane. Each generation is written one row higher than the last, so a row
//! needs only the two after it, and the rows that have gone wrong all gather at the end.

mod bytes;
mod marks;

use fearless_simd::{Level, dispatch, prelude::*};

use super::tile::{MOST_LAYERS, SIDE, Square};
use crate::rule::circuit::{Circuit, Conway, Counting, Deciding};
use crate::rule::gates::Vector;
use crate::rule::{Counts, Family, Form, Rule};

/// The most generations in one call.
pub const REACH: u32 = 16;
const ROWS: usize = 2 * SIDE;
const HALF: usize = SIDE / 2;

/// Vectors have at least two lanes, and wider ones leave the end of this unused.
type Patch<S> = [Vector<S>; ROWS / 2];

/// A leaf of HashLife under a rule table.
pub type Block = bytes::Cells<8>;

/// Tiles in reading order, around the one that is wanted.
#[derive(Clone, Copy)]
pub enum Around<'tiles> {
    Four(&'tiles [&'tiles [Square]; 4]),
    Nine(&'tiles [&'tiles [Square]; 9]),
}

#[derive(Clone, Debug)]
pub struct Kernel {
    pub rule: Rule,
    pub level: Level,
}

struct Job<'job> {
    rule: &'job Rule,
    around: Around<'job>,
    generations: u32,
    /// What turns stored cells into true ones, and the result back into stored ones.
    inversions: [u64; 2],
    oldest: u16,
    middle: &'job mut [Square],
}

impl Kernel {
    pub fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), level: Level::new() }
    }

    /// Writes the tile in the middle of `around`, `generations` later. On a live `background` the
    /// tiles hold the dead cells.
    pub fn step(
        &self,
        around: Around<'_>,
        generations: u32,
        background: bool,
        middle: &mut [Square],
    ) {
        if let Some(table) = self.rule.table() {
            let lookup = table.lookup();
            return dispatch!(self.level, simd => {
                let mut cells = bytes::unpack(simd, around, middle.len(), generations);
                bytes::step::<_, ROWS, { ROWS + 4 }>(simd, lookup, &mut cells, generations as usize);
                bytes::pack(simd, &cells, middle);
            });
        }
        let backgrounds = [background, self.rule.background_after(background, generations.into())];
        let inversions = backgrounds.map(|is_alive| u64::from(is_alive).wrapping_neg());
        let (rule, oldest) = (&self.rule, self.rule.states - 2);
        let job = Job { rule, around, generations, inversions, oldest, middle };
        if let Family::Marked(marks) = rule.family {
            return self.step_with_marks(job, marks);
        }
        match &self.rule.form {
            Form::Counts(Counts::CONWAY) => dispatch!(self.level, simd => job.run(simd, Conway)),
            Form::Counts(counts) => {
                dispatch!(self.level, simd => job.run(simd, Counting::new(*counts, simd)))
            }
            Form::Decisions(table) => {
                dispatch!(self.level, simd => job.run(simd, Deciding::new(table, simd)))
            }
        }
    }

    /// The block in the middle of `four`, up to four `generations` later. The rule must be a table.
    pub fn step_blocks(&self, four: [&Block; 4], generations: u32) -> Block {
        let mut cells = [[0; 16]; 16];
        for (row, cells) in cells.iter_mut().enumerate() {
            cells[..8].copy_from_slice(&four[row / 8 * 2][row % 8]);
            cells[8..].copy_from_slice(&four[row / 8 * 2 + 1][row % 8]);
        }
        if let Some(table) = self.rule.table() {
            let (lookup, cells) = (table.lookup(), &mut cells);
            dispatch!(self.level, simd => bytes::step::<_, 16, 8>(simd, lookup, cells, generations as usize));
        }
        std::array::from_fn(|row| std::array::from_fn(|column| cells[4 + row][4 + column]))
    }

    /// About how many two-state tiles could be stepped in the time that one of this rule takes.
    pub fn cost(&self) -> u64 {
        if self.rule.has_circuit() { 1 } else { 16 }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut circuit: impl Circuit<S>) {
        if self.oldest > 0 {
            return self.run_with_ages(simd, circuit);
        }
        let mut alive = self.around.load(simd, 0, self.inversions[0]);
        // Four generations spoil eight rows, which need not be worked out any more.
        let quarter = |done: u32| self.generations.saturating_sub(done).min(4);
        generations::<S, 64>(&mut circuit, &mut alive, quarter(0));
        generations::<S, 56>(&mut circuit, &mut alive, quarter(4));
        generations::<S, 48>(&mut circuit, &mut alive, quarter(8));
        generations::<S, 40>(&mut circuit, &mut alive, quarter(12));
        store::<S>(&alive, self.generations, self.inversions[1], &mut self.middle[0]);
    }

    /// A live cell that the circuit lets go begins to age, and no cell is born where one is ageing.
    #[inline(always)]
    fn run_with_ages<S: Simd>(self, simd: S, mut circuit: impl Circuit<S>) {
        let zero = Vector::<S>::splat(simd, 0);
        let mut layers: [Patch<S>; MOST_LAYERS] = [[zero; _]; _];
        let layers = &mut layers[..self.middle.len()];
        for (layer, patch) in layers.iter_mut().enumerate() {
            *patch = self.around.load(simd, layer, 0);
        }
        for _ in 0..self.generations {
            let [alive, ages @ ..] = &mut *layers else { return };
            let before = *alive;
            generations::<S, ROWS>(&mut circuit, alive, 1);
            for index in 0..ROWS / Vector::<S>::LEN {
                let (mut dying, mut younger, next) = (zero, zero, (index + 1) % before.len());
                for (digit, age) in ages.iter_mut().enumerate() {
                    age[index] = age[index].slide::<1>(age[next]);
                    dying |= age[index];
                    younger |= if self.oldest >> digit & 1 == 1 { !age[index] } else { age[index] };
                }
                alive[index] &= !dying;
                let mut carry = dying | (before[index].slide::<1>(before[next]) & !alive[index]);
                for age in ages.iter_mut() {
                    (age[index], carry) = ((age[index] ^ carry) & younger, age[index] & carry);
                }
            }
        }
        for (patch, square) in layers.iter().zip(self.middle) {
            store::<S>(patch, self.generations, 0, square);
        }
    }
}

impl Around<'_> {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, layer: usize, inversion: u64) -> Patch<S> {
        let (lanes, half) = (S::u32s::LEN, HALF as u32);
        let mut patch = [Vector::<S>::splat(simd, inversion); _];
        for index in 0..ROWS / lanes {
            let row = index * lanes;
            let (left, right) = match self {
                Self::Four(tiles) => {
                    let (tiles, row) = (&tiles[row / SIDE * 2..], row % SIDE);
                    (rows(simd, &tiles[0][layer], row), rows(simd, &tiles[1][layer], row))
                }
                Self::Nine(tiles) => {
                    let (tiles, row) = (&tiles[(row + HALF) / SIDE * 3..], (row + HALF) % SIDE);
                    let (west, east) =
                        (rows(simd, &tiles[0][layer], row), rows(simd, &tiles[2][layer], row));
                    let own = rows(simd, &tiles[1][layer], row);
                    (west >> half | own << half, own >> half | east << half)
                }
            };
            let (left, right) = (left.widen(), right.widen());
            patch[2 * index] ^= left.0 | right.0 << SIDE as u32;
            patch[2 * index + 1] ^= left.1 | right.1 << SIDE as u32;
        }
        patch
    }
}

#[inline(always)]
fn rows<S: Simd>(simd: S, square: &Square, first: usize) -> S::u32s {
    S::u32s::from_slice(simd, &square[first..][..S::u32s::LEN])
}

#[inline(always)]
fn rows_of<S: Simd>(patch: &Patch<S>) -> [u64; ROWS] {
    let mut rows = [0; ROWS];
    for (rows, vector) in rows.chunks_exact_mut(Vector::<S>::LEN).zip(patch) {
        vector.store_slice(rows);
    }
    rows
}

#[inline(always)]
fn patch_of<S: Simd>(simd: S, rows: &[u64; ROWS]) -> Patch<S> {
    let mut patch = [Vector::<S>::splat(simd, 0); _];
    for (vector, rows) in patch.iter_mut().zip(rows.chunks_exact(Vector::<S>::LEN)) {
        *vector = Vector::<S>::from_slice(simd, rows);
    }
    patch
}

/// The middle of `patch`, which has risen by as many rows as there were `generations`.
#[inline(always)]
fn store<S: Simd>(patch: &Patch<S>, generations: u32, inversion: u64, square: &mut Square) {
    let mut rows = [0; SIDE + HALF];
    for (index, rows) in rows.chunks_exact_mut(S::u32s::LEN).enumerate() {
        let (upper, lower) = (patch[2 * index] ^ inversion, patch[2 * index + 1] ^ inversion);
        (upper >> HALF as u32).narrow(lower >> HALF as u32).store_slice(rows);
    }
    square.copy_from_slice(&rows[HALF - generations as usize..][..SIDE]);
}

/// Steps the first `HEIGHT` rows of `cells`.
#[inline(always)]
fn generations<S: Simd, const HEIGHT: usize>(
    circuit: &mut impl Circuit<S>,
    cells: &mut Patch<S>,
    count: u32,
) {
    let vectors = HEIGHT / Vector::<S>::LEN;
    for _ in 0..count {
        for index in 0..vectors {
            let (own, next) = (cells[index], cells[(index + 1).min(vectors - 1)]);
            let [a, b, c] = circuit.column(own, own.slide::<1>(next), own.slide::<2>(next));
            cells[index] =
                circuit.next([a << 1, b << 1, c << 1], [a, b, c], [a >> 1, b >> 1, c >> 1]);
        }
    }
}

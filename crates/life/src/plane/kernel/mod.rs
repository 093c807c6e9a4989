//! The innermost loop of both engines: 64 by 64 cells, held in registers for up to 16 generations.
//!
//! Whatever is wrong at the edges creeps in by a cell each generation, so the tile in the middle
//! comes out right. A row is a lane. Each generation is written one row higher than the last, so a row
//! needs only the two after it, and the rows that have gone wrong all gather at the end.

mod bytes;
mod marks;
mod strip;

use fearless_simd::dispatch;

use super::tile::{MOST_LAYERS, SIDE, Square};
use crate::rule::circuit::{Circuit, Conway, Counting, Deciding};
use crate::rule::gates::Vector;
use crate::rule::{Counts, Family, Form, Rule};
use crate::vectors::{Unit, Vectors, with_unit};
pub use strip::TALLEST;

/// The most generations in one call.
pub const REACH: u32 = 16;
const ROWS: usize = 2 * SIDE;
const HALF: usize = SIDE / 2;

/// Vectors have at least two lanes, and wider ones leave the end of this unused.
type Patch<U> = [Vector<U>; ROWS / 2];

/// A leaf of HashLife under a rule table.
pub type Block = bytes::Cells<8>;

/// Tiles in reading order, around the one that is wanted.
#[derive(Clone, Copy)]
pub enum Around<'tiles> {
    Four(&'tiles [&'tiles [Square]; 4]),
    /// Three rows of three, or more rows around a [strip](Kernel::tallest_strip).
    Threes(&'tiles [&'tiles [Square]]),
}

#[derive(Clone, Debug)]
pub struct Kernel {
    pub rule: Rule,
    pub vectors: Vectors,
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
        Self { rule: rule.clone(), vectors: Vectors::best() }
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
            return dispatch!(self.vectors.level, unit => {
                let mut cells = bytes::unpack(unit, around, middle.len(), generations);
                bytes::step::<_, ROWS, { ROWS + 4 }>(unit, lookup, &mut cells, generations as usize);
                bytes::pack(unit, &cells, middle);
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
            Form::Counts(Counts::CONWAY) => with_unit!(self.vectors, unit => job.run(unit, Conway)),
            Form::Counts(counts) => {
                with_unit!(self.vectors, unit => job.run(unit, Counting::new(*counts, unit)))
            }
            Form::Decisions(table) => {
                with_unit!(self.vectors, unit => job.run(unit, Deciding::new(table, unit)))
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
            dispatch!(self.vectors.level, unit => bytes::step::<_, 16, 8>(unit, lookup, cells, generations as usize));
        }
        std::array::from_fn(|row| std::array::from_fn(|column| cells[4 + row][4 + column]))
    }

    /// How many tiles, one above the other, it can step at once.
    pub fn tallest_strip(&self) -> usize {
        if self.rule.is_plain() { TALLEST } else { 1 }
    }

    /// About how many two-state tiles could be stepped in the time that one of this rule takes.
    pub fn cost(&self) -> u64 {
        if self.rule.has_circuit() { 1 } else { 16 }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn run<U: Unit>(self, unit: U, mut circuit: impl Circuit<U>) {
        if self.oldest > 0 {
            return self.run_with_ages(unit, circuit);
        } else if self.middle.len() > 1 {
            return self.run_strip(unit, circuit);
        }
        let mut alive = self.around.load(unit, 0, self.inversions[0]);
        // Four generations spoil eight rows, which need not be worked out any more.
        let quarter = |done: u32| self.generations.saturating_sub(done).min(4);
        generations::<U, 64>(&mut circuit, &mut alive, quarter(0));
        generations::<U, 56>(&mut circuit, &mut alive, quarter(4));
        generations::<U, 48>(&mut circuit, &mut alive, quarter(8));
        generations::<U, 40>(&mut circuit, &mut alive, quarter(12));
        store::<U>(&alive, self.generations, unit.filled(self.inversions[1]), &mut self.middle[0]);
    }

    /// How many vectors of a generation the `rows` in the middle depend on, so many generations `later`.
    #[inline(always)]
    fn vectors_needed<U: Unit>(&self, rows: usize, later: usize) -> usize {
        (HALF - self.generations as usize + rows + 2 * later).div_ceil(U::LANES)
    }

    /// A live cell that the circuit lets go begins to age, and no cell is born where one is ageing.
    #[inline(always)]
    fn run_with_ages<U: Unit>(self, unit: U, mut circuit: impl Circuit<U>) {
        let zero = unit.filled(0);
        let mut layers: [Patch<U>; MOST_LAYERS] = [[zero; _]; _];
        let layers = &mut layers[..self.middle.len()];
        for (layer, patch) in layers.iter_mut().enumerate() {
            *patch = self.around.load(unit, layer, 0);
        }
        for _ in 0..self.generations {
            let [alive, ages @ ..] = &mut *layers else { return };
            let before = *alive;
            generations::<U, ROWS>(&mut circuit, alive, 1);
            for index in 0..ROWS / U::LANES {
                let (mut dying, mut younger, next) = (zero, zero, (index + 1) % before.len());
                for (digit, age) in ages.iter_mut().enumerate() {
                    age[index] = U::slid(age[index], age[next])[0];
                    dying = dying | age[index];
                    let differs =
                        if self.oldest >> digit & 1 == 1 { !age[index] } else { age[index] };
                    younger = younger | differs;
                }
                alive[index] = alive[index] & !dying;
                let mut carry = dying | (U::slid(before[index], before[next])[0] & !alive[index]);
                for age in ages.iter_mut() {
                    (age[index], carry) = ((age[index] ^ carry) & younger, age[index] & carry);
                }
            }
        }
        for (patch, square) in layers.iter().zip(self.middle) {
            store::<U>(patch, self.generations, zero, square);
        }
    }
}

impl Around<'_> {
    #[inline(always)]
    fn load<U: Unit>(self, unit: U, layer: usize, inversion: u64) -> Patch<U> {
        let mut patch = [unit.filled(0); _];
        self.load_into(unit, layer, inversion, &mut patch[..ROWS / U::LANES]);
        patch
    }

    #[inline(always)]
    fn load_into<U: Unit>(self, unit: U, layer: usize, inversion: u64, patch: &mut [Vector<U>]) {
        let (inversion, half, side) = (unit.filled(inversion), HALF as u32, SIDE as u32);
        for pair in 0..patch.len() / 2 {
            let row = pair * 2 * U::LANES;
            let [upper, lower] = match self {
                Self::Four(tiles) => {
                    let (tiles, row) = (&tiles[row / SIDE * 2..], row % SIDE);
                    let west = unit.read_halves(&tiles[0][layer][row..]);
                    let east = unit.read_halves(&tiles[1][layer][row..]);
                    [west[0] | east[0] << side, west[1] | east[1] << side]
                }
                Self::Threes(tiles) => {
                    let (tiles, row) = (&tiles[(row + HALF) / SIDE * 3..], (row + HALF) % SIDE);
                    let west = unit.read_halves(&tiles[0][layer][row..]);
                    let own = unit.read_halves(&tiles[1][layer][row..]);
                    let east = unit.read_halves(&tiles[2][layer][row..]);
                    [
                        west[0] >> half | own[0] << half | east[0] << (side + half),
                        west[1] >> half | own[1] << half | east[1] << (side + half),
                    ]
                }
            };
            (patch[2 * pair], patch[2 * pair + 1]) = (upper ^ inversion, lower ^ inversion);
        }
    }
}

#[inline(always)]
fn rows_of<U: Unit>(patch: &Patch<U>) -> [u64; ROWS] {
    let mut rows = [0; ROWS];
    for (rows, vector) in rows.chunks_exact_mut(U::LANES).zip(patch) {
        U::write(*vector, rows);
    }
    rows
}

#[inline(always)]
fn patch_of<U: Unit>(unit: U, rows: &[u64; ROWS]) -> Patch<U> {
    let mut patch = [unit.filled(0); _];
    for (vector, rows) in patch.iter_mut().zip(rows.chunks_exact(U::LANES)) {
        *vector = unit.read(rows);
    }
    patch
}

/// The middle of `patch`, which has risen by as many rows as there were `generations`.
#[inline(always)]
fn store<U: Unit>(
    patch: &[Vector<U>],
    generations: u32,
    inversion: Vector<U>,
    square: &mut Square,
) {
    let mut rows = [0; SIDE + HALF];
    for (index, rows) in rows.chunks_exact_mut(2 * U::LANES).enumerate() {
        let (upper, lower) = (patch[2 * index] ^ inversion, patch[2 * index + 1] ^ inversion);
        U::write_halves([upper >> HALF as u32, lower >> HALF as u32], rows);
    }
    square.copy_from_slice(&rows[HALF - generations as usize..][..SIDE]);
}

/// Steps the first `HEIGHT` rows of `cells`.
#[inline(always)]
fn generations<U: Unit, const HEIGHT: usize>(
    circuit: &mut impl Circuit<U>,
    cells: &mut Patch<U>,
    count: u32,
) {
    let vectors = HEIGHT / U::LANES;
    for _ in 0..count {
        for index in 0..vectors {
            cells[index] = next_rows(circuit, cells[index], cells[(index + 1).min(vectors - 1)]);
        }
    }
}

/// The next generation of the rows that are one below those of `own`. `next` has the rows after `own`.
#[inline(always)]
fn next_rows<U: Unit>(circuit: &mut impl Circuit<U>, own: Vector<U>, next: Vector<U>) -> Vector<U> {
    let [middle, below] = U::slid(own, next);
    let [a, b, c] = circuit.column(own, middle, below);
    circuit.next([a << 1, b << 1, c << 1], [a, b, c], [a >> 1, b >> 1, c >> 1])
}

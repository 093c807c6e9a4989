//! A plane for one small soup after another, with no hashing and no allocation.
//!
//! It is cut into upright strips, with a word for each row. A pass takes the rows near those that
//! last changed, with a margin from the strips beside them, six generations on. Whatever repeats
//! every 1, 2, 3 or 6 generations, as nearly all ash does, therefore costs nothing.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::bit_row::low_bits;
use crate::catagolue::Rows;
use crate::rule::circuit::{Circuit, Conway, Counting, Deciding};
use crate::rule::gates::Vector;
use crate::rule::{Counts, Form, Rule};
use crate::vectors::Vectors;

/// The generations of a pass.
pub const STRIDE: usize = 6;
const WIDTH: usize = 64 - 2 * STRIDE;
const OWN: u64 = (1 << WIDTH) - 1;
/// A glider takes 40,000 generations to the edge. The system lends only the pages that are touched.
const STRIPS: usize = 400;
/// Not a power of two, so that strips side by side use different sets of the cache.
const ROWS: usize = 20_560;
/// Rows are cleared, and searched for cells, in blocks of this many.
const BLOCK: usize = 16;

/// A place is a strip times [`ROWS`], plus a row.
type Places = Range<usize>;

/// Some cells side by side, of which the leftmost is in the lowest bit.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub left: i32,
    pub y: i32,
    pub cells: u64,
}

impl Word {
    /// The x and y of those that live.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> {
        let rests =
            std::iter::successors(Some(self.cells), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(|rest| (self.left + rest.trailing_zeros() as i32, self.y))
    }
}

pub struct Arena {
    words: Vec<u64>,
    /// Sorted, and apart.
    awake: Vec<Places>,
    woken: Vec<Places>,
    /// The awake rows one pass later, one range after another.
    results: Vec<u64>,
    is_used: Vec<bool>,
    used_blocks: Vec<usize>,
    level: Level,
    /// It includes any cells that have been [killed](Self::kill).
    pub population: i64,
    /// How many cells the last pass changed.
    pub changed: u64,
    /// How many rows have been stepped.
    pub work: usize,
}

impl Arena {
    pub fn new() -> Self {
        Self {
            words: vec![0; STRIPS * ROWS],
            awake: Vec::new(),
            woken: Vec::new(),
            results: Vec::new(),
            is_used: vec![false; STRIPS * ROWS / BLOCK],
            used_blocks: Vec::new(),
            level: Vectors::best().level,
            population: 0,
            changed: 0,
            work: 0,
        }
    }

    /// Leaves only these `rows`, in the middle.
    pub fn restart(&mut self, rows: &Rows) {
        for block in self.used_blocks.drain(..) {
            self.words[block * BLOCK..][..BLOCK].fill(0);
            self.is_used[block] = false;
        }
        let first = STRIPS / 2 * ROWS + ROWS / 2;
        self.words[first..]
            .iter_mut()
            .zip(rows)
            .for_each(|(word, &row)| *word = u64::from(row) << (WIDTH / 2 - 16));
        self.use_rows(first..first + rows.len());
        self.awake.clear();
        self.awake.push(first - STRIDE..first + rows.len() + STRIDE);
        self.population = rows.iter().map(|row| i64::from(row.count_ones())).sum();
        (self.changed, self.work) = (u64::MAX, 0);
    }

    /// Takes one pass, and says whether there is room for another.
    pub fn pass(&mut self, rule: &Rule) -> bool {
        match &rule.form {
            Form::Counts(Counts::CONWAY) => dispatch!(self.level, simd => self.step(simd, Conway)),
            Form::Counts(counts) => {
                dispatch!(self.level, simd => self.step(simd, Counting::new(*counts, simd)))
            }
            Form::Decisions(table) => {
                dispatch!(self.level, simd => self.step(simd, Deciding::new(table, simd)))
            }
        }
        self.woken.sort_unstable_by_key(|places| places.start);
        // A gap that is no wider than the margins is quicker to step than to leave out.
        self.woken.dedup_by(|next, kept| {
            let joins = next.start <= kept.end + 2 * STRIDE;
            kept.end = if joins { kept.end.max(next.end) } else { kept.end };
            joins
        });
        std::mem::swap(&mut self.awake, &mut self.woken);
        self.awake.iter().all(|places| {
            let (strip, row) = (places.start / ROWS, places.start % ROWS);
            (2..STRIPS - 2).contains(&strip) && row >= 64 && row + places.len() + 64 <= ROWS
        })
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, mut circuit: impl Circuit<S>) {
        let (mut results, mut filled) = (std::mem::take(&mut self.results), 0);
        for places in &self.awake {
            let rows = padded(places.len() + 2 * STRIDE) + CHUNK;
            if results.len() < filled + rows {
                results.resize(filled + rows, 0);
            }
            step_rows(simd, &mut circuit, &self.words, places, &mut results[filled..][..rows]);
            filled += padded(places.len());
        }
        self.work += filled;
        self.woken.clear();
        (self.changed, filled) = (0, 0);
        for index in 0..self.awake.len() {
            let places = self.awake[index].clone();
            for first in places.clone().step_by(64) {
                let count = 64.min(places.end - first);
                self.keep(simd, first, count, &results[filled..][..padded(count)]);
                filled += padded(count);
            }
        }
        self.results = results;
    }

    /// Stores `count` of the `results`, up to 64, and wakes what their changes can reach.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, first: usize, count: usize, results: &[u64]) {
        const EDGE: u64 = (1 << STRIDE) - 1;
        const BITS: [u64; CHUNK] = [1, 2, 4, 8, 16, 32, 64, 128];
        let (lanes, zero) = (Vector::<S>::LEN, Vector::<S>::splat(simd, 0));
        // Each lane has the bit of its own row.
        let (mut bits, wanted) = (Vector::<S>::from_slice(simd, &BITS[..lanes]), low_bits(count));
        let (mut sides, mut changed, mut born) = ([zero; 3], zero, zero);
        let words = self.words[first..][..results.len()].chunks_exact_mut(lanes);
        for (words, results) in words.zip(results.chunks_exact(lanes)) {
            let (old, new) =
                (Vector::<S>::from_slice(simd, words), Vector::<S>::from_slice(simd, results));
            let change =
                (bits & wanted).simd_eq(zero).select(zero, (old ^ new >> STRIDE as u32) & OWN);
            (old ^ change).store_slice(words);
            changed += change.count_ones();
            born += (change & !old).count_ones();
            sides[0] |= (change & EDGE).simd_eq(zero).select(zero, bits);
            sides[1] |= change.simd_eq(zero).select(zero, bits);
            sides[2] |= (change >> (WIDTH - STRIDE) as u32).simd_eq(zero).select(zero, bits);
            bits <<= lanes as u32;
        }
        let (changed, born) =
            (changed.as_slice().iter().sum::<u64>(), born.as_slice().iter().sum::<u64>());
        self.changed += changed;
        self.population += 2 * born as i64 - changed as i64;
        for (side, lanes) in sides.into_iter().enumerate() {
            let rows = lanes.as_slice().iter().fold(0, |all, lane| all | lane);
            if rows != 0 {
                let origin = first + side * ROWS - ROWS;
                let places = origin + rows.trailing_zeros() as usize
                    ..origin + 64 - rows.leading_zeros() as usize;
                self.woken.push(places.start - STRIDE..places.end + STRIDE);
                if side == 1 {
                    self.use_rows(places);
                }
            }
        }
    }

    #[inline(always)]
    fn use_rows(&mut self, places: Places) {
        for block in places.start / BLOCK..places.end.div_ceil(BLOCK) {
            if !std::mem::replace(&mut self.is_used[block], true) {
                self.used_blocks.push(block);
            }
        }
    }

    /// Makes `words` all those that have any live cells, in no particular order.
    pub fn words_with_cells(&self, words: &mut Vec<Word>) {
        words.resize(self.used_blocks.len() * BLOCK, Word::default());
        let mut count = 0;
        for first in self.used_blocks.iter().map(|block| block * BLOCK) {
            let (left, top) = ((first / ROWS * WIDTH) as i32, (first % ROWS) as i32);
            for (y, &cells) in (top..).zip(&self.words[first..][..BLOCK]) {
                // An empty one is written over. A branch would be mispredicted too often.
                words[count] = Word { left, y, cells };
                count += usize::from(cells != 0);
            }
        }
        words.truncate(count);
    }

    /// It wakes nothing, so the cell must be of something that has had no effect on the others.
    pub fn kill(&mut self, x: i32, y: i32) {
        self.words[x as usize / WIDTH * ROWS + y as usize] &= !(1 << (x as usize % WIDTH));
    }
}

/// Rows are handled in whole vectors of the widest kind.
const CHUNK: usize = 8;

fn padded(rows: usize) -> usize {
    rows.next_multiple_of(CHUNK)
}

/// Leaves the rows at `places`, a pass later and with their margins, at the start of `rows`. As in
/// the plane's kernel, each generation is written one row higher than the last.
#[inline(always)]
fn step_rows<S: Simd>(
    simd: S,
    circuit: &mut impl Circuit<S>,
    words: &[u64],
    places: &Places,
    rows: &mut [u64],
) {
    let lanes = Vector::<S>::LEN;
    for (index, rows) in rows.chunks_exact_mut(lanes).enumerate() {
        let place = places.start - STRIDE + index * lanes;
        let west = Vector::<S>::from_slice(simd, &words[place - ROWS..][..lanes]);
        let own = Vector::<S>::from_slice(simd, &words[place..][..lanes]);
        let east = Vector::<S>::from_slice(simd, &words[place + ROWS..][..lanes]);
        (west >> (WIDTH - STRIDE) as u32 | own << STRIDE as u32 | east << (WIDTH + STRIDE) as u32)
            .store_slice(rows);
    }
    for left in (0..STRIDE).rev() {
        let needed = (places.len() + 2 * left).div_ceil(lanes);
        let mut vectors = rows[..(needed + 1) * lanes].chunks_exact_mut(lanes);
        let Some(mut slot) = vectors.next() else { return };
        let mut own = Vector::<S>::from_slice(simd, slot);
        for next_slot in vectors {
            let next = Vector::<S>::from_slice(simd, next_slot);
            let [a, b, c] = circuit.column(own, own.slide::<1>(next), own.slide::<2>(next));
            circuit
                .next([a << 1, b << 1, c << 1], [a, b, c], [a >> 1, b >> 1, c >> 1])
                .store_slice(slot);
            (slot, own) = (next_slot, next);
        }
    }
}

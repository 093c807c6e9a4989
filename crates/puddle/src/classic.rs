//! The `classic` rule, faithful to the Racket program that this world comes from, faults included.

use std::collections::BTreeSet;
use std::num::ParseIntError;
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::landscape::{Cell, Landscape};

/// The rule looks at a whole grid in every step, and its rain remembers every state.
pub const MOST_CELLS: u128 = 1_000_000;

/// Where a drop tries to go, as (rows up, columns right), best first.
const MOVES: [(i64, isize); 7] = [(-1, 0), (-1, -1), (-1, 1), (0, -1), (0, 1), (0, 0), (1, 0)];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Classic {
    /// Sorted.
    pub drops: Vec<Cell>,
    /// The columns that the rain has yet to finish, the present one last.
    columns: Vec<usize>,
    /// The states that the rain has seen. It steers the rain, so it is state and not a cache.
    /// Fingerprints of 128 bits stand in for whole grids.
    seen: Arc<BTreeSet<Fingerprint>>,
}

/// Documents hold these, so the hash and the order of its bytes are part of their format. They are
/// written in hexadecimal, since most readers of JSON would round so long a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Fingerprint(u128);

impl From<Fingerprint> for String {
    fn from(Fingerprint(bits): Fingerprint) -> Self {
        format!("{bits:032x}")
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = ParseIntError;

    fn try_from(digits: String) -> Result<Self, ParseIntError> {
        u128::from_str_radix(&digits, 16).map(Self)
    }
}

impl Classic {
    pub fn with_water(landscape: &Landscape, drops: Vec<Cell>, seed: u64) -> Self {
        // Shuffled here, because a library's shuffle may change between releases and saved rain must not.
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut columns: Vec<usize> = (0..landscape.width()).collect();
        for last in (1..columns.len()).rev() {
            columns.swap(last, (random.next_u64() % (last as u64 + 1)) as usize);
        }
        Self { drops, columns, seen: Arc::default() }
    }

    /// Whether this could have come about on `landscape`. Everything here relies on it.
    pub fn suits(&self, landscape: &Landscape) -> bool {
        landscape.cells() <= MOST_CELLS
            && self.drops.is_sorted_by(|earlier, later| earlier < later)
            && self.drops.iter().all(|&cell| landscape.is_open(cell))
            && self.columns.iter().all(|&column| column < landscape.width())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.drops[..])
            + size_of_val(&self.columns[..])
            + 2 * size_of::<u128>() * self.seen.len()
    }

    /// Puts a drop on the top cell of `column`, if that is air.
    pub fn drip(&mut self, landscape: &Landscape, column: usize) {
        self.drops = self.dripped(landscape, column);
    }

    /// The rain flows while that leads somewhere new, and otherwise drips. A column is finished when
    /// dripping on it leads nowhere new either.
    pub fn step(&mut self, landscape: &Landscape, raining: bool) {
        let flowed = self.flowed(landscape);
        if !raining || self.columns.is_empty() {
            self.drops = flowed;
            return;
        }
        Arc::make_mut(&mut self.seen).insert(fingerprint(&self.drops));
        let mut next = flowed.clone();
        let mut dripping = false;
        while self.seen.contains(&fingerprint(&next)) {
            if std::mem::replace(&mut dripping, true) {
                self.columns.pop();
            }
            let Some(&column) = self.columns.last() else {
                (self.drops, self.seen) = (flowed, Arc::default());
                return;
            };
            next = self.dripped(landscape, column);
        }
        self.drops = next;
    }

    fn dripped(&self, landscape: &Landscape, column: usize) -> Vec<Cell> {
        let (mut drops, top) = (self.drops.clone(), (landscape.rows - 1, column));
        if let (true, Err(index)) = (landscape.is_open(top), drops.binary_search(&top)) {
            drops.insert(index, top);
        }
        drops
    }

    /// Each drop takes the first place that is free in the new grid. Off the grid is always free.
    fn flowed(&self, landscape: &Landscape) -> Vec<Cell> {
        let mut taken = vec![false; landscape.cells() as usize];
        let mut drops = Vec::with_capacity(self.drops.len());
        for &(row, column) in &self.drops {
            let places = MOVES.iter().map(|&(up, right)| {
                (row.wrapping_add_signed(up), column.wrapping_add_signed(right))
            });
            let mut on_grid = places
                .take_while(|&(row, column)| row < landscape.rows && column < landscape.width());
            drops.extend(on_grid.find(|&(row, column)| {
                landscape.is_open((row, column))
                    && !std::mem::replace(
                        &mut taken[row as usize * landscape.width() + column],
                        true,
                    )
            }));
        }
        drops.sort();
        drops
    }
}

fn fingerprint(drops: &[Cell]) -> Fingerprint {
    let numbers = drops.iter().flat_map(|&(row, column)| [row as u32, column as u32]);
    Fingerprint(xxh3_128(&numbers.flat_map(u32::to_le_bytes).collect::<Vec<u8>>()))
}

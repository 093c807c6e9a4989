//! A torus of cells at one bit each, and the tuned way to step it.

mod band;
mod density;
mod layout;
mod pass;
mod rows;
#[cfg(test)]
pub mod tests;
mod tier;

use std::sync::Arc;

use aligned_vec::{AVec, ConstAlign};
use fearless_simd::dispatch;

use crate::{bit_row, rule::Rule, size::Size, vectors::Vectors};
pub use density::{Count, WIDEST_BIN};
use layout::Layout;
use pass::{Pass, Tuning, is_empty};

/// Aligned so that no vector straddles two cache lines.
type Words = AVec<u64, ConstAlign<64>>;

/// Cells by row and column from the top left. Clones share them until one changes.
#[derive(Clone, Debug)]
pub struct Torus {
    layout: Layout,
    vectors: Vectors,
    words: Arc<Words>,
}

impl Torus {
    /// An empty torus, laid out for the widest vectors that this CPU has.
    pub fn new(size: Size) -> Self {
        Self::for_vectors(size, Vectors::best())
    }

    fn for_vectors(size: Size, vectors: Vectors) -> Self {
        let layout = Layout::new(size, vectors.lanes());
        let mut words = Words::new(0);
        words.resize(layout.tiers * layout.tier_words(), 0);
        Self { layout, vectors, words: Arc::new(words) }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    pub fn advance(&mut self, rule: &Rule, generations: u64) {
        self.advance_tuned(rule, generations, Tuning::of(&self.layout));
    }

    fn advance_tuned(&mut self, rule: &Rule, mut generations: u64, tuning: Tuning) {
        while generations > 0 {
            let depth = generations.min(tuning.depth as u64) as usize;
            let pass = Pass { layout: &self.layout, rule, vectors: self.vectors, tuning, depth };
            pass.run(Arc::make_mut(&mut self.words).as_mut_slice());
            generations -= depth as u64;
        }
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        let (offset, bit) = self.layout.place(column);
        self.words[self.layout.row_start(row) + offset] & bit != 0
    }

    pub fn set(&mut self, row: usize, column: usize, alive: bool) {
        let (offset, bit) = self.layout.place(column);
        let words = Arc::make_mut(&mut self.words);
        for start in self.layout.copies(row) {
            words[start + offset] = words[start + offset] & !bit | if alive { bit } else { 0 };
        }
    }

    /// An empty row in plain order, for [`read_row`](Self::read_row) and [`write_row`](Self::write_row).
    pub fn blank_row(&self) -> Vec<u64> {
        vec![0; self.layout.vectors]
    }

    pub fn read_row(&self, row: usize, plain: &mut [u64]) {
        self.layout.unpack(&self.words[self.layout.row_start(row)..], plain);
    }

    pub fn write_row(&mut self, row: usize, plain: &[u64]) {
        let words = Arc::make_mut(&mut self.words);
        for start in self.layout.copies(row) {
            self.layout.pack(plain, &mut words[start..]);
        }
    }

    /// With the live cells of `others` too, which must have the same size.
    pub fn merged(&self, others: &[Self]) -> Self {
        /// So many words stay in the first cache while all the others are added to them.
        const BLOCK: usize = 1 << 10;
        if others.is_empty() {
            return self.clone();
        }
        let mut words = Words::with_capacity(0, self.words.len());
        for (own, start) in self.words.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            words.extend_from_slice(own);
            dispatch!(self.vectors.level, _ => for other in others {
                for (word, other) in words[start..].iter_mut().zip(&other.words[start..]) {
                    *word |= other;
                }
            });
        }
        Self { words: Arc::new(words), ..*self }
    }

    pub fn is_empty(&self) -> bool {
        is_empty(&self.words)
    }

    pub fn population(&self) -> u64 {
        let Layout { size, lanes, tiers, .. } = self.layout;
        let mut held = 0;
        dispatch!(self.vectors.level, _ => for word in self.words.iter() { held += u64::from(word.count_ones()) });
        let held_twice = (size.height..tiers * lanes).flat_map(|row| self.row_words(row));
        held - held_twice.map(|word| u64::from(word.count_ones())).sum::<u64>()
    }

    /// The rows and the columns that hold live cells, from the first to the last.
    pub fn extent(&self) -> Option<[std::ops::Range<usize>; 2]> {
        let occupied = |&row: &usize| self.row_words(row).any(|word| word != 0);
        let rows = 0..self.size().height;
        let rows = rows.clone().find(occupied)?..rows.clone().rfind(occupied)? + 1;

        let mut merged = vec![0; self.layout.tier_words()];
        for tier in self.words.chunks(merged.len()) {
            merged.iter_mut().zip(tier).for_each(|(merged, word)| *merged |= word);
        }
        for vector in merged.chunks_mut(self.layout.lanes) {
            vector[0] = vector.iter().fold(0, |any, word| any | word);
        }
        let mut plain = self.blank_row();
        self.layout.unpack(&merged, &mut plain);
        let columns = bit_row::runs(&plain).reduce(|first, last| first.start..last.end)?;
        Some([rows, columns])
    }

    fn row_words(&self, row: usize) -> impl Iterator<Item = u64> {
        let words = self.words[self.layout.row_start(row)..].iter().copied();
        words.step_by(self.layout.lanes).take(self.layout.vectors)
    }
}

/// Every torus of one process has the same lanes, so equal cells are equal words.
impl PartialEq for Torus {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout && self.words.as_slice() == other.words.as_slice()
    }
}

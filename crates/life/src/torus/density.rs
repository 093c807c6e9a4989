//! Counts live cells in square bins, for pictures in which a cell may be finer than a pixel.

use std::num::Wrapping;
use std::ops::{Add, Range, Sub};

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::Torus;

/// The count of a bin must not overflow.
pub const WIDEST_BIN: usize = 1 << 15;

/// A count for each of the 64 runs.
type Tallies<Number> = [Number; 64];

/// A number that holds the cells of a bin, and wraps. Bytes are four times as quick, where they will do.
pub trait Count: Copy + Default + Add<Output = Self> + Sub<Output = Self> {
    fn of(bit: u8) -> Self;
    fn cells(self) -> usize;
}

impl Count for Wrapping<u8> {
    #[inline(always)]
    fn of(bit: u8) -> Self {
        Self(bit)
    }

    #[inline(always)]
    fn cells(self) -> usize {
        self.0.into()
    }
}

impl Count for Wrapping<u32> {
    #[inline(always)]
    fn of(bit: u8) -> Self {
        Self(bit.into())
    }

    #[inline(always)]
    fn cells(self) -> usize {
        self.0 as usize
    }
}

/// One row of bins.
pub struct Bins<'row, Number> {
    totals: &'row [Number],
    /// Where in `totals` the cells to the left of each edge of a bin are counted.
    edges: &'row [u32],
}

impl<Number: Count> Bins<'_, Number> {
    /// From the left.
    #[inline(always)]
    pub fn counts(self) -> impl Iterator<Item = usize> {
        let Self { totals, edges } = self;
        let mut left = totals[edges[0] as usize];
        edges[1..].iter().map(move |&edge| {
            let right = totals[edge as usize];
            (right - std::mem::replace(&mut left, right)).cells()
        })
    }
}

impl Torus {
    /// Gives `visit` each row of bins. `rows` and `columns` count bins of `bin` cells
    /// a side from the top left.
    ///
    /// Cells are added up as they lie in memory, which vectorises, into the totals to the left of
    /// every column. Only those at the bins' edges are then picked out.
    pub fn count_bins<Number: Count>(
        &self,
        [rows, columns]: [Range<usize>; 2],
        bin: usize,
        mut visit: impl FnMut(Bins<'_, Number>),
    ) {
        let (size, lanes, vectors) = (self.size(), self.layout.lanes, self.layout.vectors);
        let edges = (columns.start..=columns.end).map(|edge| match edge * bin {
            column if column >= size.width => 64 * vectors as u32 + 63,
            column => {
                let (offset, bit) = self.layout.place(column);
                64 * (offset / lanes) as u32 + bit.trailing_zeros()
            }
        });
        let edges: Vec<_> = edges.collect();
        let mut totals = vec![[Number::default(); 64]; vectors + 1];
        let mut starts = Vec::new();
        for first in rows.map(|row| row * bin) {
            starts.clear();
            starts
                .extend((first..size.height.min(first + bin)).map(|it| self.layout.row_start(it)));
            dispatch!(self.vectors.level, simd => self.accumulate(simd, &starts, &mut totals));
            visit(Bins { totals: totals.as_flattened(), edges: &edges });
        }
    }

    /// Entry n of a run becomes the live cells to the left of its vector n, in the rows that begin at `starts`.
    #[inline(always)]
    fn accumulate<S: Simd, Number: Count>(
        &self,
        simd: S,
        starts: &[usize],
        totals: &mut [Tallies<Number>],
    ) {
        let [zeros, ones] = [u8x64::splat(simd, 0), u8x64::splat(simd, 1)];
        let mut tallies = [Number::default(); 64];
        totals[0] = tallies;
        for (vector, entry) in totals[1..].iter_mut().enumerate() {
            for start in starts {
                let word = self.words[start + vector * self.layout.lanes];
                let bits = mask8x64::from_bitmask(simd, word).select(ones, zeros);
                for (tally, &bit) in tallies.iter_mut().zip(bits.as_slice()) {
                    *tally = *tally + Number::of(bit);
                }
            }
            *entry = tallies;
        }
        let mut total = Number::default();
        for tally in &mut tallies {
            (*tally, total) = (total, total + *tally);
        }
        for entry in totals {
            for (total, &before) in entry.iter_mut().zip(&tallies) {
                *total = *total + before;
            }
        }
    }
}

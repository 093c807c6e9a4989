//! Counts live cells in square bins, for pictures in which a cell may be finer than a pixel.

use std::ops::Range;

use fearless_simd::dispatch;

use super::Torus;

/// The count of a bin must not overflow.
pub const WIDEST_BIN: usize = 1 << 15;

/// A count for each of the 64 runs.
type Tallies = [u32; 64];

impl Torus {
    /// Gives `visit` the counts of each row of bins. `rows` and `columns` count bins of `bin` cells
    /// a side from the top left.
    ///
    /// Cells are added up as they lie in memory, which vectorises, into the totals to the left of
    /// every column. Only those at the bins' edges are then picked out.
    pub fn count_bins(
        &self,
        [rows, columns]: [Range<usize>; 2],
        bin: usize,
        mut visit: impl FnMut(&[u32]),
    ) {
        let (size, lanes, vectors) = (self.size(), self.layout.lanes, self.layout.vectors);
        let edges = (columns.start..=columns.end).map(|edge| match edge * bin {
            column if column >= size.width => (vectors, 63),
            column => {
                let (offset, bit) = self.layout.place(column);
                (offset / lanes, bit.trailing_zeros() as usize)
            }
        });
        let edges: Vec<_> = edges.collect();
        let mut within_runs = vec![[0; 64]; vectors + 1];
        let mut counts = vec![0; columns.len()];
        for first in rows.map(|row| row * bin) {
            let starts = (first..size.height.min(first + bin)).map(|it| self.layout.row_start(it));
            let starts: Vec<_> = starts.collect();
            dispatch!(self.vectors.level, _ => self.accumulate(&starts, &mut within_runs));
            let mut total = 0_u32;
            let before_runs = within_runs[vectors].map(|own| {
                let before = total;
                total = total.wrapping_add(own);
                before
            });
            let mut totals = (edges.iter())
                .map(|&(vector, run)| before_runs[run].wrapping_add(within_runs[vector][run]));
            let mut left = totals.next().unwrap_or(0);
            for (count, right) in counts.iter_mut().zip(totals) {
                (*count, left) = (right.wrapping_sub(left), right);
            }
            visit(&counts);
        }
    }

    /// Entry n + 1 becomes the live cells in vectors 0 to n of the rows that begin at `starts`.
    #[inline(always)]
    fn accumulate(&self, starts: &[usize], within_runs: &mut [Tallies]) {
        let mut tallies: Tallies = [0; 64];
        for (vector, entry) in within_runs[1..].iter_mut().enumerate() {
            for start in starts {
                let word = self.words[start + vector * self.layout.lanes];
                for (half, tallies) in tallies.as_chunks_mut::<32>().0.iter_mut().enumerate() {
                    let cells = (word >> (32 * half)) as u32;
                    for (bit, tally) in tallies.iter_mut().enumerate() {
                        *tally = tally.wrapping_add(u32::from(cells & 1 << bit != 0));
                    }
                }
            }
            *entry = tallies;
        }
    }
}

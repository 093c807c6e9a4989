//! Counts live cells in square bins, for pictures in which a cell may be finer than a pixel.

use std::ops::Range;

use super::Torus;

/// A column of a bin must not overflow its tally.
pub const WIDEST_BIN: usize = 1 << 15;

impl Torus {
    /// Gives `visit` the counts of each row of bins. `rows` and `columns` count bins of `bin` cells
    /// a side from the top left.
    ///
    /// The rows of a bin are added up as they lie in memory, which vectorises, and only the sums
    /// are put in plain order.
    pub fn count_bins(
        &self,
        [rows, columns]: [Range<usize>; 2],
        bin: usize,
        mut visit: impl FnMut(&[u32]),
    ) {
        let (size, lanes) = (self.size(), self.layout.lanes);
        let places: Vec<u32> = (columns.start * bin..size.width.min(columns.end * bin))
            .map(|column| self.layout.place(column))
            .map(|(offset, bit)| (offset / lanes * 64) as u32 + bit.trailing_zeros())
            .collect();
        let mut tallies = vec![0_u16; 64 * self.layout.vectors];
        let mut counts = vec![0; columns.len()];
        for first in rows.map(|row| row * bin) {
            let mut any = false;
            for row in first..size.height.min(first + bin) {
                for (tallies, word) in tallies.as_chunks_mut().0.iter_mut().zip(self.row_words(row))
                {
                    if word != 0 {
                        tally(tallies, word);
                        any = true;
                    }
                }
            }
            counts.fill(0);
            if any {
                // Column by column of the bins, since a short inner loop for each bin would be slower.
                for inset in 0..bin.min(places.len()) {
                    for (count, &place) in
                        counts.iter_mut().zip(places[inset..].iter().step_by(bin))
                    {
                        *count += u32::from(tallies[place as usize]);
                    }
                }
                tallies.fill(0);
            }
            visit(&counts);
        }
    }
}

fn tally(tallies: &mut [u16; 64], word: u64) {
    for (quarter, tallies) in tallies.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let cells = (word >> (16 * quarter)) as u16;
        for (bit, tally) in tallies.iter_mut().enumerate() {
            *tally += u16::from(cells & 1 << bit != 0);
        }
    }
}

//! Steepest descent, a row at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Layout;
use crate::map::Heights;

pub struct Slopes<'ground> {
    layout: &'ground Layout,
    heights: &'ground Heights,
    /// The heights above, beside and below the cells at hand, with NaN past the map's edge.
    lines: [Vec<f64>; 3],
    ways: Vec<u8>,
}

impl<'ground> Slopes<'ground> {
    pub fn new(layout: &'ground Layout, heights: &'ground Heights) -> Self {
        Self { layout, heights, lines: Default::default(), ways: Vec::new() }
    }

    /// For each of some `cells` of a `row`, a bit for each step that goes down as steeply as any.
    pub fn steepest(&mut self, row: usize, cells: Range<usize>) -> &[u8] {
        let &Layout { columns, rows, steps, .. } = self.layout;
        let (first, end) = (cells.start - row * columns, cells.end - row * columns);
        for (line, row) in self.lines.iter_mut().zip([row.wrapping_sub(1), row, row + 1]) {
            line.clear();
            if row < rows {
                line.extend((first == 0).then_some(f64::NAN));
                let start = row * columns;
                let span = start + first.saturating_sub(1)..start + columns.min(end + 1);
                self.heights.append_to(span, line);
            }
            line.resize(cells.len() + 2, f64::NAN);
        }
        // No data, and a step that water cannot take, have a slope of NaN, which is steeper than nothing.
        let (lengths, mut per_length) = (self.layout.lengths(row), [f64::NAN; 8]);
        steps.iter().for_each(|&step| per_length[step] = lengths[step].recip());
        self.ways.resize(cells.len(), 0);
        let (lines, ways) = (&self.lines, &mut self.ways[..]);
        dispatch!(Level::new(), _ => find_ways(lines, per_length, ways));
        &self.ways
    }
}

/// The compiler turns this into vector code, as long as it is inlined into its dispatch.
#[inline(always)]
fn find_ways(lines: &[Vec<f64>; 3], per_length: [f64; 8], ways: &mut [u8]) {
    let count = ways.len();
    let (above, middle, below) =
        (&lines[0][..count + 2], &lines[1][..count + 2], &lines[2][..count + 2]);
    for x in 0..count {
        #[rustfmt::skip]
        let mut slopes = [
            above[x], above[x + 1], above[x + 2],
            middle[x], middle[x + 2],
            below[x], below[x + 1], below[x + 2],
        ];
        let mut steepest = f64::MIN_POSITIVE;
        for (slope, per_length) in slopes.iter_mut().zip(per_length) {
            *slope = (middle[x + 1] - *slope) * per_length;
            steepest = if *slope > steepest { *slope } else { steepest };
        }
        let mut bits = 0_u64;
        for (step, slope) in slopes.into_iter().enumerate() {
            bits |= if slope == steepest { 1 << step } else { 0 };
        }
        ways[x] = bits as u8;
    }
}

//! Finds the balls near a place.

use std::ops::{ControlFlow, Range};

use crate::{Ball, vector::Vector};

/// The balls by square cells. Far cells share the same buckets, so the plane may be of any size.
pub struct Grid {
    cells_a_pixel: f64,
    /// The columns and the rows after which the buckets come round: a power of two.
    side: usize,
    /// Where each bucket begins, row by row.
    starts: Vec<u32>,
    entries: Vec<(Vector, usize)>,
}

impl Grid {
    pub fn new(balls: &[Ball], cell_width: f64) -> Self {
        let side = (2 * balls.len()).isqrt().next_power_of_two();
        let (starts, entries) = (vec![0; side * side + 1], vec![Default::default(); balls.len()]);
        let mut grid = Self { cells_a_pixel: cell_width.recip().min(1e6), side, starts, entries };
        let bucket = |ball: &Ball| grid.wrapped(ball.center.y) * side + grid.wrapped(ball.center.x);
        let buckets: Vec<usize> = balls.iter().map(bucket).collect();
        buckets.iter().for_each(|&bucket| grid.starts[bucket] += 1);
        for bucket in 1..grid.starts.len() {
            grid.starts[bucket] += grid.starts[bucket - 1];
        }
        for (number, &bucket) in buckets.iter().enumerate().rev() {
            grid.starts[bucket] -= 1;
            grid.entries[grid.starts[bucket] as usize] = (balls[number].center, number);
        }
        grid
    }

    /// Visits each ball that began within `range` of `center`, until told to stop.
    #[inline(always)]
    pub fn around(
        &self,
        center: Vector,
        range: f64,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        let (columns, side) = (self.span(center.x, range), self.side);
        for row in self.span(center.y, range) {
            let first = (row & (side - 1)) * side;
            for part in [columns.start..columns.end.min(side), 0..columns.end.saturating_sub(side)]
            {
                let [start, end] =
                    [part.start, part.end].map(|it| self.starts[first + it] as usize);
                for &(place, ball) in &self.entries[start..end] {
                    if place.distance_squared(center) <= range * range && visit(ball).is_break() {
                        return;
                    }
                }
            }
        }
    }

    /// The columns or rows around `middle`. They begin below `side`, and may go on past it.
    fn span(&self, middle: f64, range: f64) -> Range<usize> {
        let count = self.cell(middle + range).abs_diff(self.cell(middle - range));
        let first = self.wrapped(middle - range);
        first..first + count.min(self.side as u64 - 1) as usize + 1
    }

    fn wrapped(&self, coordinate: f64) -> usize {
        self.cell(coordinate) as usize & (self.side - 1)
    }

    /// The offset makes the cast round down, which is quicker than `floor`.
    fn cell(&self, coordinate: f64) -> i64 {
        (coordinate * self.cells_a_pixel + 1e9) as i64
    }
}

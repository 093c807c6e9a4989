//! Finds the balls near a place.

use std::ops::Range;

use crate::extremes::Extremes;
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
        let (cells_a_pixel, side) =
            (cell_width.recip().at_most(1e6), (2 * balls.len()).isqrt().next_power_of_two());
        let mut grid = Self { cells_a_pixel, side, starts: Vec::new(), entries: Vec::new() };
        let entries: Vec<_> = balls.iter().map(|ball| ball.center).zip(0..).collect();
        let bucket =
            |(center, _): &(Vector, usize)| grid.wrapped(center.y) * side + grid.wrapped(center.x);
        (grid.entries, grid.starts) = counting_sort(&entries, side * side, bucket);
        grid
    }

    /// Makes `found` the balls that began within `range` of `center`, and that are `wanted`.
    #[inline(always)]
    pub fn around(
        &self,
        center: Vector,
        range: f64,
        wanted: impl Fn(usize) -> bool,
        found: &mut Vec<usize>,
    ) {
        let (columns, side) = (self.span(center.x, range), self.side);
        found.clear();
        for row in self.span(center.y, range) {
            let first = (row & (side - 1)) * side;
            let mut scan = |columns: Range<usize>| {
                let [start, end] =
                    [self.starts[first + columns.start], self.starts[first + columns.end]];
                // Taking each and dropping it again costs less than a branch that cannot be foreseen.
                for &(place, ball) in &self.entries[start as usize..end as usize] {
                    found.push(ball);
                    let is_kept = (place.distance_squared(center) <= range * range) & wanted(ball);
                    found.truncate(found.len() - usize::from(!is_kept));
                }
            };
            scan(columns.start..columns.end.min(side));
            if columns.end > side {
                scan(0..columns.end - side);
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

/// `items` in the order of their keys, which are below `keys`, and where each key begins. It is stable.
pub fn counting_sort<Item: Copy + Default>(
    items: &[Item],
    keys: usize,
    key: impl Fn(&Item) -> usize,
) -> (Vec<Item>, Vec<u32>) {
    let (mut sorted, mut starts) = (vec![Item::default(); items.len()], vec![0; keys + 1]);
    items.iter().for_each(|item| starts[key(item)] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    for item in items.iter().rev() {
        let start = &mut starts[key(item)];
        *start -= 1;
        sorted[*start as usize] = *item;
    }
    (sorted, starts)
}

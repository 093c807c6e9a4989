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

    /// The balls that began within `range` of `center`, and that are `wanted`. `found` is room for them.
    #[inline(always)]
    pub fn around<'found>(
        &self,
        center: Vector,
        range: f64,
        wanted: impl Fn(usize) -> bool,
        found: &'found mut Vec<usize>,
    ) -> &'found [usize] {
        let mut count = 0;
        self.visit_near(
            center,
            range,
            #[inline(always)]
            |entries| {
                if found.len() < count + entries.len() {
                    found.resize(count + entries.len(), 0);
                }
                // Taking each and writing over it again costs less than a branch that cannot be foreseen.
                for &(place, ball) in entries {
                    found[count] = ball;
                    count += usize::from(
                        (place.distance_squared(center) <= range * range) & wanted(ball),
                    );
                }
            },
        );
        &found[..count]
    }

    /// Whether [`around`](Self::around) would find any. It is quickest where the answer is no.
    #[inline(always)]
    pub fn has_around(&self, center: Vector, range: f64, wanted: impl Fn(usize) -> bool) -> bool {
        let is_one = |&(place, ball): &(Vector, usize)| {
            place.distance_squared(center) <= range * range && wanted(ball)
        };
        let mut has_one = false;
        self.visit_near(center, range, |entries| has_one |= entries.iter().any(is_one));
        has_one
    }

    /// Visits the entries of the cells within `range` of `center`, row by row.
    #[inline(always)]
    fn visit_near(&self, center: Vector, range: f64, mut visit: impl FnMut(&[(Vector, usize)])) {
        let (columns, side) = (self.span(center.x, range), self.side);
        for row in self.span(center.y, range) {
            let first = (row & (side - 1)) * side;
            let between = |from: usize, to: usize| {
                &self.entries[self.starts[first + from] as usize..self.starts[first + to] as usize]
            };
            visit(between(columns.start, columns.end.min(side)));
            if columns.end > side {
                visit(between(0, columns.end - side));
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

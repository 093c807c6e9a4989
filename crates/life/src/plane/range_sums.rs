//! The step of a rule of any range: counts every neighbourhood of a rectangle by running sums.
//!
//! The rows go by once, from the top. Each is summed along its length, and that is added to the row before
//! it in each direction that the rule's [terms](Term) name. Only as many rows are kept as a neighbourhood is
//! high. Sums wrap around, since only their differences count, so most rules need just 16 bits.

use std::ops::RangeInclusive;

use aligned_vec::{AVec, ConstAlign};
use fearless_simd::{Level, dispatch, prelude::*, u16x16, u32x16};

use super::tile::{SIDE, Square};
use crate::rule::range::{RangeRule, Sum, Term};

const SUMS: [Sum; 4] = [Sum::Row, Sum::Down(-1), Sum::Down(0), Sum::Down(1)];

/// The live cells around a rectangle, at a bit each.
#[derive(Default)]
pub struct Window {
    /// Row by row.
    pub words: Vec<u32>,
    /// The words of a row.
    pub width: usize,
    /// The words to the left of the rectangle and to its right. They hold at least two cells more than the range.
    pub margin: usize,
}

/// Aligned so that no vector that is stored straddles two cache lines.
type Sums<Number> = AVec<Number, ConstAlign<64>>;

/// Keeps its memory from one rectangle to the next.
pub struct Counter {
    narrow: Sums<u16>,
    wide: Sums<u32>,
}

trait Count: SimdIntElement + From<u8> + Copy {
    fn wrapped(number: u32) -> Self;
    /// For each of sixteen `cells`, how many are alive up to and with it, after so many `before` them.
    fn running<S: Simd>(simd: S, cells: u16, before: u32) -> [Self; 16];
}

macro_rules! count {
    ($type:ty, $sixteen:ident) => {
        impl Count for $type {
            #[inline(always)]
            fn wrapped(number: u32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn running<S: Simd>(simd: S, cells: u16, before: u32) -> [Self; 16] {
                let up_to = $sixteen::from_fn(simd, |cell| (u16::MAX >> (15 - cell)).into());
                ((up_to & Self::from(cells)).count_ones() + Self::wrapped(before)).to_array()
            }
        }
    };
}
count!(u16, u16x16);
count!(u32, u32x16);

impl Counter {
    pub fn new() -> Self {
        Self { narrow: AVec::new(0), wide: AVec::new(0) }
    }

    /// Sets the cells of the rectangle that `rule` has live on or be born. The `window` has one row more than
    /// the range above it, and as many as the range below. The `tiles` come row by row, and the rectangle
    /// begins in their `first_row`.
    pub fn step(
        &mut self,
        level: Level,
        rule: &RangeRule,
        window: &Window,
        tiles: &mut [Square],
        first_row: usize,
    ) {
        let job = Job { rule, window, tiles, first_row };
        dispatch!(level, simd => self.run(simd, job));
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, job: Job<'_>) {
        if job.rule.span <= u16::MAX.into() {
            job.run::<S, S::u16s>(simd, &mut self.narrow);
        } else {
            job.run::<S, S::u32s>(simd, &mut self.wide);
        }
    }
}

struct Job<'job> {
    rule: &'job RangeRule,
    window: &'job Window,
    tiles: &'job mut [Square],
    first_row: usize,
}

/// Where the latest rows of one running sum are kept, each in the place of an older one.
#[derive(Clone, Copy)]
struct Ring {
    start: usize,
    /// One less than its number of rows, which is a power of two.
    mask: usize,
}

impl Ring {
    fn row(self, row: usize, length: usize) -> usize {
        self.start + (row & self.mask) * length
    }
}

impl Job<'_> {
    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element: Count>>(self, simd: S, sums: &mut Sums<V::Element>) {
        let Self { rule, window, .. } = self;
        let (range, length) = (rule.range as usize, window.width * SIDE);
        let (rings, end) = rings(rule, length);
        let (left, width) = (window.margin * SIDE, length - 2 * window.margin * SIDE);
        // Whatever an earlier rectangle has left is in both of the sums that a term's ends subtract.
        sums.resize(sums.len().max(end + width), 0.into());
        let (sums, counts) = sums.split_at_mut(end);
        let counts = &mut counts[..width];
        let ring_of = |term: &Term| rings[SUMS.iter().position(|&it| it == term.sum).unwrap_or(0)];
        let terms: Vec<_> = rule.terms.iter().map(|term| (ring_of(term), *term)).collect();
        let (birth, survival) =
            (Ranges::<V>::new(simd, &rule.birth), Ranges::<V>::new(simd, &rule.survival));

        for (row, cells) in window.words.chunks_exact(window.width).enumerate() {
            let along = rings[0].row(row, length);
            sum_along(simd, cells, &mut sums[along..along + length]);
            for (ring, slope) in rings[1..].iter().zip(-1..).filter(|(ring, _)| ring.mask > 0) {
                // At the ends of a row this takes in a sum from elsewhere, which does no more harm than old ones.
                let (own, above) = (ring.row(row, length), ring.row(row.wrapping_sub(1), length));
                for first in (0..length).step_by(V::LEN) {
                    let above = V::from_slice(
                        simd,
                        &sums[(above + first).wrapping_add_signed(-slope)..][..V::LEN],
                    );
                    let sum = above + V::from_slice(simd, &sums[along + first..][..V::LEN]);
                    sum.store_slice(&mut sums[own + first..][..V::LEN]);
                }
            }
            let Some(done) = row.checked_sub(2 * range + 1) else { continue };
            let middle = row - range;
            let sums_of = |(ring, term): &(Ring, Term)| {
                let first = ring.row(middle.wrapping_add_signed(term.y as isize), length) + left;
                (
                    &sums[first.wrapping_add_signed(term.x as isize)..][..width],
                    V::Element::wrapped(term.weight as u32),
                )
            };
            // A rule's terms come in fours.
            for (index, [a, b, c, d]) in terms.as_chunks().0.iter().enumerate() {
                add_four::<S, V>(
                    simd,
                    [sums_of(a), sums_of(b), sums_of(c), sums_of(d)],
                    index > 0,
                    counts,
                );
            }
            let alive = &window.words[middle * window.width + window.margin..];
            let out = self.first_row + done;
            let tiles = self.tiles[out / SIDE * (width / SIDE)..].iter_mut();
            for ((tile, alive), counts) in tiles.zip(alive).zip(counts.as_chunks::<SIDE>().0) {
                tile[out % SIDE] =
                    alive & survival.hold(simd, counts) | !alive & birth.hold(simd, counts);
            }
        }
    }
}

/// A ring for each of [`SUMS`], with rows of this `length`, and the room that all of them take.
fn rings(rule: &RangeRule, length: usize) -> ([Ring; 4], usize) {
    let mut end = 0;
    let rings = SUMS.map(|sum| {
        let is_used = rule.terms.iter().any(|term| term.sum == sum);
        let rows = if is_used { (2 * rule.range as usize + 2).next_power_of_two() } else { 1 };
        end += rows * length;
        Ring { start: end - rows * length, mask: rows - 1 }
    });
    (rings, end + SIDE)
}

#[inline(always)]
fn sum_along<S: Simd, Number: Count>(simd: S, cells: &[u32], sums: &mut [Number]) {
    let mut before = 0;
    for (&word, [left, right]) in cells.iter().zip(sums.as_chunks_mut::<16>().0.as_chunks_mut().0) {
        *left = Number::running(simd, word as u16, before);
        *right = Number::running(simd, (word >> 16) as u16, before + (word as u16).count_ones());
        before += word.count_ones();
    }
}

/// Gives `counts` the sum of four rows, each with its weight, or else `adds` that to them.
#[inline(always)]
fn add_four<S: Simd, V: SimdInt<S>>(
    simd: S,
    [a, b, c, d]: [(&[V::Element], V::Element); 4],
    adds: bool,
    counts: &mut [V::Element],
) {
    let rows = (a.0.chunks_exact(V::LEN).zip(b.0.chunks_exact(V::LEN)))
        .zip(c.0.chunks_exact(V::LEN).zip(d.0.chunks_exact(V::LEN)));
    for (counts, (one, other)) in counts.chunks_exact_mut(V::LEN).zip(rows) {
        let mut sum = V::from_slice(simd, one.0) * a.1 + V::from_slice(simd, one.1) * b.1;
        sum += V::from_slice(simd, other.0) * c.1 + V::from_slice(simd, other.1) * d.1;
        if adds {
            sum += V::from_slice(simd, counts);
        }
        sum.store_slice(counts);
    }
}

/// Ranges of counts, each as its least and how many more it holds. Most rules have just one.
struct Ranges<V> {
    first: Option<(V, V)>,
    others: Vec<(V, V)>,
}

impl<V> Ranges<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, ranges: &[RangeInclusive<u32>]) -> Self
    where
        V: SimdInt<S, Element: Count>,
    {
        let splat = |number| V::splat(simd, V::Element::wrapped(number));
        let mut all = ranges.iter().map(|it| (splat(*it.start()), splat(it.end() - it.start())));
        Self { first: all.next(), others: all.collect() }
    }

    /// Which of the `counts` lie in any, as bits.
    #[inline(always)]
    fn hold<S: Simd>(&self, simd: S, counts: &[V::Element; SIDE]) -> u32
    where
        V: SimdInt<S, Element: Count>,
    {
        let Some((least, more)) = self.first else { return 0 };
        let mut bits = 0;
        for first in (0..SIDE).step_by(V::LEN) {
            let counts = V::from_slice(simd, &counts[first..first + V::LEN]);
            let mut holds = (counts - least).simd_le(more);
            for &(least, more) in &self.others {
                holds |= (counts - least).simd_le(more);
            }
            bits |= (holds.to_bitmask() as u32) << first;
        }
        bits
    }
}

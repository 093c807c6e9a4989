//! The innermost loop: one tier, one generation on.

use fearless_simd::prelude::*;

use super::layout::Layout;
use crate::bit_row::low_bits;
use crate::rule::circuit::{Circuit, Column};
use crate::rule::gates::{Vector, select};

/// Writes the next generation of the middle one of three tiers.
///
/// Vector code is only fast where it is inlined into its dispatch, so this uses no closures.
#[inline(always)]
pub fn step_tier<S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &mut C,
    layout: &Layout,
    tiers: [&[u64]; 3],
    next: &mut [u64],
) {
    let lanes = Vector::<S>::LEN;
    let [above, middle, below] = tiers;
    let (above, middle, below) =
        (&above[..next.len()], &middle[..next.len()], &below[..next.len()]);
    let used = Vector::<S>::splat(simd, low_bits(layout.long_runs));
    let first = column(simd, circuit, above, middle, below);
    if layout.vectors == 1 {
        let width = layout.long_runs as u32;
        let (west, east) = (rotate::<S>(first, 1, width - 1), rotate::<S>(first, width - 1, 1));
        return (circuit.next(west, first, east) & used).store_slice(next);
    }

    // A run's neighbour across its end is the next run, one bit along. A short run ends a vector early.
    let (inner, end) = (next.len() - 2 * lanes, next.len() - lanes);
    let last = column(simd, circuit, &above[end..], &middle[end..], &below[end..]);
    let before_last = column(simd, circuit, &above[inner..], &middle[inner..], &below[inner..]);
    let past_the_end = rotate::<S>(first, 63, 1);
    let (mut west, mut center) = (rotate::<S>(merge::<S>(used, last, before_last), 1, 63), first);

    let (body, ends) = next.split_at_mut(inner);
    let cells = (above[lanes..end].chunks_exact(lanes))
        .zip(middle[lanes..end].chunks_exact(lanes))
        .zip(below[lanes..end].chunks_exact(lanes));
    for (next, ((above, middle), below)) in body.chunks_exact_mut(lanes).zip(cells) {
        let east = column(simd, circuit, above, middle, below);
        circuit.next(west, center, east).store_slice(next);
        (west, center) = (center, east);
    }
    circuit
        .next(west, center, merge::<S>(used, last, past_the_end))
        .store_slice(&mut ends[..lanes]);
    (circuit.next(center, last, past_the_end) & used).store_slice(&mut ends[lanes..]);
}

#[inline(always)]
fn column<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S>,
    above: &[u64],
    middle: &[u64],
    below: &[u64],
) -> Column<S> {
    circuit.column(
        Vector::<S>::from_slice(simd, &above[..Vector::<S>::LEN]),
        Vector::<S>::from_slice(simd, &middle[..Vector::<S>::LEN]),
        Vector::<S>::from_slice(simd, &below[..Vector::<S>::LEN]),
    )
}

#[inline(always)]
fn rotate<S: Simd>([a, b, c]: Column<S>, up: u32, down: u32) -> Column<S> {
    [a << up | a >> down, b << up | b >> down, c << up | c >> down]
}

#[inline(always)]
fn merge<S: Simd>(mask: Vector<S>, yes: Column<S>, no: Column<S>) -> Column<S> {
    [
        select::<S>(mask, yes[0], no[0]),
        select::<S>(mask, yes[1], no[1]),
        select::<S>(mask, yes[2], no[2]),
    ]
}

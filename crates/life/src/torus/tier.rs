//! The innermost loop: two tiers, one generation on.

use super::layout::Layout;
use crate::bit_row::low_bits;
use crate::rule::circuit::{Circuit, Column};
use crate::rule::gates::{Vector, select};
use crate::vectors::Unit;

/// The columns at one place of an upper tier and a lower one.
type Columns<U> = [Column<U>; 2];

/// Writes the next generation of the inner two of four tiers, one after the other. Two at once read each
/// cell only twice, and halve what it costs to get started.
///
/// Vector code is only fast where it is inlined into its dispatch, so this uses no closures.
#[inline(always)]
pub fn step_tiers<U: Unit>(
    unit: U,
    circuit: &mut impl Circuit<U>,
    layout: &Layout,
    [a, b, c, d]: [&[u64]; 4],
    next: &mut [u64],
) {
    let width = next.len() / 2;
    let tiers = [&a[..width], &b[..width], &c[..width], &d[..width]];
    let (upper, lower) = next.split_at_mut(width);
    let next = &mut [upper, &mut lower[..width]];
    let (used, all) = (unit.filled(low_bits(layout.long_runs)), unit.filled(u64::MAX));
    let first = columns(unit, circuit, tiers, 0);
    if layout.vectors == 1 {
        let cells = layout.long_runs as u32;
        let (west, east) = (rotate::<U>(first, 1, cells - 1), rotate::<U>(first, cells - 1, 1));
        return write(circuit, [west, first, east], used, next, 0);
    }

    // A run's neighbour across its end is the next run, one bit along. A short run ends a vector early.
    let (inner, end) = (width - 2 * U::LANES, width - U::LANES);
    let (before_last, last) =
        (columns(unit, circuit, tiers, inner), columns(unit, circuit, tiers, end));
    let (mut west, mut center) = (rotate::<U>(merge::<U>(used, last, before_last), 1, 63), first);
    let mut place = 0;
    while place < inner {
        let east = columns(unit, circuit, tiers, place + U::LANES);
        write(circuit, [west, center, east], all, next, place);
        (west, center, place) = (center, east, place + U::LANES);
    }
    let past_the_end = rotate::<U>(first, 63, 1);
    write(circuit, [west, center, merge::<U>(used, last, past_the_end)], all, next, inner);
    write(circuit, [center, last, past_the_end], used, next, end);
}

#[inline(always)]
fn columns<U: Unit>(
    unit: U,
    circuit: &impl Circuit<U>,
    [a, b, c, d]: [&[u64]; 4],
    place: usize,
) -> Columns<U> {
    circuit.columns([
        unit.read(&a[place..]),
        unit.read(&b[place..]),
        unit.read(&c[place..]),
        unit.read(&d[place..]),
    ])
}

/// Writes the `used` bits of the next state at one `place` of both tiers.
#[inline(always)]
fn write<U: Unit>(
    circuit: &mut impl Circuit<U>,
    [west, center, east]: [Columns<U>; 3],
    used: Vector<U>,
    [upper, lower]: &mut [&mut [u64]; 2],
    place: usize,
) {
    U::write(circuit.next(west[0], center[0], east[0]) & used, &mut upper[place..]);
    U::write(circuit.next(west[1], center[1], east[1]) & used, &mut lower[place..]);
}

#[inline(always)]
fn rotate<U: Unit>(mut columns: Columns<U>, up: u32, down: u32) -> Columns<U> {
    for part in columns.as_flattened_mut() {
        *part = *part << up | *part >> down;
    }
    columns
}

#[inline(always)]
fn merge<U: Unit>(mask: Vector<U>, mut yes: Columns<U>, no: Columns<U>) -> Columns<U> {
    for (yes, &no) in yes.as_flattened_mut().iter_mut().zip(no.as_flattened()) {
        *yes = select::<U>(mask, *yes, no);
    }
    yes
}

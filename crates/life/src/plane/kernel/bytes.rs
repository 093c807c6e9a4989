//! Steps a square of cells at a byte each, for rule tables.
//!
//! As in the two-state kernel, what is wrong at the edges creeps in by a cell each generation, and the
//! middle half comes out right. Most tables describe machines in which little moves at a time, so only the
//! cells that lie beside a change are worked out again.

use fearless_simd::{mask8x64, prelude::*, u8x32, u8x64};

use super::{Around, HALF, REACH, ROWS};
use crate::plane::tile::{SIDE, Square};
use crate::rule::table::{BATCH, Lookup};

/// Rows from the top.
pub type Cells<const WIDTH: usize> = [[u8; WIDTH]; WIDTH];

/// Takes the middle half of `cells` on by up to a quarter of their width in `generations`.
///
/// The rows are taken as one line of batches, each with a word that has a bit for each of its cells. `PADDED`
/// is four more than the number of batches: the spare ones let all be read from a row and a cell to either side.
#[inline(always)]
pub fn step<S: Simd, const WIDTH: usize, const PADDED: usize>(
    simd: S,
    lookup: &Lookup,
    cells: &mut Cells<WIDTH>,
    generations: usize,
) {
    let (rows, batches) = (BATCH / WIDTH, 2..PADDED - 2);
    let mut one = [[0; BATCH]; PADDED];
    one[batches.clone()].as_flattened_mut().copy_from_slice(cells.as_flattened());
    let mut other = one;
    let (mut from, mut to, mut changes) = (&mut one, &mut other, [0; PADDED]);
    // Empty space stays empty, so at first it is as if all that is there had just changed.
    for batch in batches.clone() {
        changes[batch] = u8x64::from_slice(simd, &from[batch]).simd_ne(0).to_bitmask();
    }
    for margin in WIDTH / 4 - generations + 1..=WIDTH / 4 {
        let columns = u64::MAX >> (64 - WIDTH + 2 * margin) << margin;
        let columns = (0..rows).fold(0, |all, row| all | columns << (row * WIDTH));
        let mut awake = [0; PADDED];
        for batch in batches.clone() {
            let [above, own, below] = [changes[batch - 1], changes[batch], changes[batch + 1]];
            let from_above = own.unbounded_shl(WIDTH as u32) | above >> (BATCH - WIDTH);
            let upright =
                own | from_above | own.unbounded_shr(WIDTH as u32) | below << (BATCH - WIDTH);
            let across = if lookup.sees_corners { upright } else { own };
            let rows_before = |row: usize| {
                let count = row.saturating_sub((batch - 2) * rows) * WIDTH;
                !u64::MAX.unbounded_shl(count as u32)
            };
            let sound = columns & rows_before(WIDTH - margin) & !rows_before(margin);
            awake[batch] = (upright | across << 1 | across >> 1) & sound;
        }
        // The two buffers differ only where there were changes, so whatever is left out is right already.
        for batch in batches.clone().filter(|&batch| awake[batch] != 0) {
            let around = &from.as_flattened()[batch * BATCH - WIDTH - 1..];
            lookup.next::<S, WIDTH>(simd, around, awake[batch], &mut to[batch]);
        }
        for batch in batches.clone() {
            let (before, after) =
                (u8x64::from_slice(simd, &from[batch]), u8x64::from_slice(simd, &to[batch]));
            changes[batch] = before.simd_ne(after).to_bitmask() & awake[batch];
        }
        (from, to) = (to, from);
        if changes == [0; PADDED] {
            break;
        }
    }
    cells.as_flattened_mut().copy_from_slice(from[batches].as_flattened());
}

/// The cells of `around` that bear on its middle within so many `generations`. The others are left 0.
#[inline(always)]
pub fn unpack<S: Simd>(
    simd: S,
    around: Around<'_>,
    layers: usize,
    generations: u32,
) -> Cells<ROWS> {
    let (mut cells, spare) = ([[0; ROWS]; ROWS], (REACH - generations) as usize);
    let mut bits = [[0; ROWS]; crate::plane::tile::MOST_LAYERS];
    for (layer, bits) in bits[..layers].iter_mut().enumerate() {
        *bits = super::rows_of::<S>(&around.load(simd, layer, 0));
    }
    let zero = u8x64::splat(simd, 0);
    for row in spare..ROWS - spare {
        // A state is 1 if it has any bit at all, plus its age.
        let (mut states, mut occupied) = (zero, bits[0][row]);
        for (digit, bits) in bits[1..layers].iter().enumerate() {
            states |= mask8x64::from_bitmask(simd, bits[row])
                .select(u8x64::splat(simd, 1 << digit), zero);
            occupied |= bits[row];
        }
        states += mask8x64::from_bitmask(simd, occupied).select(u8x64::splat(simd, 1), zero);
        states.store_slice(&mut cells[row]);
    }
    cells
}

/// Makes `tile` the middle of `cells`.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, cells: &Cells<ROWS>, tile: &mut [Square]) {
    for row in 0..SIDE {
        let states = u8x32::from_slice(simd, &cells[HALF + row][HALF..HALF + SIDE]);
        tile[0][row] = states.simd_eq(1).to_bitmask() as u32;
        let ages = states.saturating_sub(1);
        for (digit, square) in tile[1..].iter_mut().enumerate() {
            square[row] = (ages & (1 << digit)).simd_ne(0).to_bitmask() as u32;
        }
    }
}

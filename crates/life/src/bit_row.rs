//! Cells in their plain order: cell x is bit `x % 64` of word `x / 64`.

use std::ops::Range;

/// A word with its lowest `count` bits set, up to all 64.
pub fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The 64 cells from `start` on. Those past the end are dead.
pub fn window(row: &[u64], start: usize) -> u64 {
    let word = |index: usize| u128::from(row.get(index).copied().unwrap_or(0));
    ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as u64
}

/// Brings to life the cells from `start` on that are alive in `cells`. Those past the end are dropped.
pub fn paint(row: &mut [u64], start: usize, cells: u64) {
    let shifted = u128::from(cells) << (start % 64);
    for (word, part) in
        row.iter_mut().skip(start / 64).zip([shifted as u64, (shifted >> 64) as u64])
    {
        *word |= part;
    }
}

/// Brings to life all the cells of `span`.
pub fn fill(row: &mut [u64], span: Range<usize>) {
    for start in span.clone().step_by(64) {
        paint(row, start, low_bits(span.end - start));
    }
}

/// Each unbroken stretch of live cells, from the left.
pub fn runs(row: &[u64]) -> impl Iterator<Item = Range<usize>> {
    let find = |from: usize, flip: u64| {
        let mut starts = (from..row.len() * 64).step_by(64);
        starts.find_map(|start| {
            let cells = window(row, start) ^ flip;
            (cells != 0).then(|| start + cells.trailing_zeros() as usize)
        })
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = find(end, 0)?;
        end = find(start, u64::MAX).unwrap_or(row.len() * 64);
        Some(start..end)
    })
}

/// Swaps bit `j` of word `i` with bit `i` of word `j`, by exchanging ever smaller quadrants.
pub fn transpose(square: &mut [u64; 64]) {
    let mut mask = low_bits(32);
    for side in [32, 16, 8, 4, 2, 1] {
        for block in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> side ^ *lower) & mask;
                *upper ^= difference << side;
                *lower ^= difference;
            }
        }
        mask ^= mask << (side / 2);
    }
}

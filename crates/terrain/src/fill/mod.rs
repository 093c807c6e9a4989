//! Fills every depression to its spill level, exactly.
//!
//! The map is cut into tiles that fit a cache, each sharing its last row and column with the next.
//! The work is then three pure functions, so tiles can go to any thread or machine:
//!
//! 1. [`fill_tile`] fills a tile as if its edge drained, and sums that up as a [`Rim`];
//! 2. [`solve_rims`] joins the rims into one small graph, and finds the true level at each;
//! 3. [`finish_tile`] raises a tile to those levels.

mod drained;
mod graph;
mod outlets;
mod rim;
mod tile;

use std::ops::Range;

use ghostline_core::threads::in_pool;
use rayon::prelude::*;

use crate::{Grid, Height, Rules};
pub(crate) use drained::drained;
pub use graph::solve_rims;
pub(crate) use outlets::outlets;
pub use rim::Rim;
pub use tile::{Pools, fill_tile, finish_tile};

/// The columns and rows from one tile to the next. Wide tiles read the map in long runs.
pub const TILE: (usize, usize) = (512, 128);

/// The surface of `grid` when every depression is full, row by row.
pub fn fill<H: Height>(grid: Grid<'_, H>, rules: Rules) -> Vec<H> {
    let mut surface = bytemuck::zeroed_vec(grid.columns * grid.rows);
    fill_into(grid, rules, TILE, &mut surface);
    surface
}

/// Like [`fill`], into a `surface` of the grid's size, and with tiles this many columns and rows
/// apart. The result is the same for any.
pub fn fill_into<H: Height>(
    grid: Grid<'_, H>,
    rules: Rules,
    (width, height): (usize, usize),
    surface: &mut [H],
) {
    let outlets = outlets(grid, rules);
    let (across, down) = (spans(grid.columns, width), spans(grid.rows, height));

    // A cell that tiles share is written by the last of them.
    let mut tiles = Vec::new();
    let mut lines = surface.chunks_mut(grid.columns);
    for rows in &down {
        let first = tiles.len();
        tiles.extend(across.iter().map(|columns| (columns.clone(), rows.clone(), Vec::new())));
        for mut line in lines.by_ref().take(owned(rows, grid.rows)) {
            for (columns, _, cells) in &mut tiles[first..] {
                cells.extend(line.split_off_mut(..owned(columns, grid.columns)));
            }
        }
    }

    in_pool(|| {
        let (pools, rims): (Vec<_>, Vec<_>) = (tiles.par_iter_mut())
            .map(|(columns, rows, cells)| {
                let outlets = within(&outlets, grid.columns, columns, rows);
                fill_tile(grid.part(columns.clone(), rows.clone()), rules, &outlets, cells)
            })
            .unzip();
        let levels = solve_rims(&rims, across.len());
        (tiles, pools, levels).into_par_iter().for_each(
            |((columns, rows, mut cells), pools, levels)| {
                finish_tile(grid.part(columns, rows), &pools, &levels, &mut cells);
            },
        );
    });
}

fn spans(length: usize, step: usize) -> Vec<Range<usize>> {
    let (starts, step) = (0..(length - 1).max(1), step.clamp(1, length));
    starts.step_by(step).map(|start| start..length.min(start + step + 1)).collect()
}

fn owned(span: &Range<usize>, length: usize) -> usize {
    span.len() - usize::from(span.end < length)
}

/// Those of some sorted `cells` that lie in a tile, counted within it.
fn within(cells: &[u32], stride: usize, columns: &Range<usize>, rows: &Range<usize>) -> Vec<u32> {
    let from = |row: usize| cells.partition_point(|&cell| (cell as usize) < row * stride);
    let band = cells[from(rows.start)..from(rows.end)].iter().map(|&cell| cell as usize);
    band.filter(|cell| columns.contains(&(cell % stride)))
        .map(|cell| (cell / stride - rows.start) * columns.len() + cell % stride - columns.start)
        .map(|cell| cell as u32)
        .collect()
}

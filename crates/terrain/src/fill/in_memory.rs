//! The tiles of a map, or of some of its rows, that is in memory.

use std::convert::Infallible;
use std::ops::Range;

use ghostline_core::threads::in_pool;
use rayon::prelude::*;

use super::{Pools, Rim, Tiles, fill_tile, finish_tile};
use crate::grid::side_by_side;
use crate::{Grid, Height, Rules};

pub struct InMemory<'map, H> {
    rules: Rules,
    across: usize,
    tiles: Vec<Tile<'map, H>>,
}

struct Tile<'map, H> {
    heights: Grid<'map, H>,
    outlets: Vec<u32>,
    /// The rows of its part of the surface.
    cells: Vec<&'map mut [H]>,
    pools: Pools<H>,
}

impl<'map, H: Height> InMemory<'map, H> {
    /// Water also leaves at the `outlets`, which are in order. The result goes to `surface`.
    pub fn new(
        grid: Grid<'map, H>,
        rules: Rules,
        outlets: &[usize],
        (width, height): (usize, usize),
        surface: &'map mut [H],
    ) -> Self {
        let (width, height) = (width.clamp(1, grid.columns), height.clamp(1, grid.rows));
        let mut tiles = Vec::new();
        for (top, band) in (0..).step_by(height).zip(surface.chunks_mut(height * grid.columns)) {
            let parts = side_by_side(band, grid.columns, width);
            for (left, cells) in (0..).step_by(width).zip(parts) {
                let (columns, rows) = (left..left + cells[0].len(), top..top + cells.len());
                let outlets = within(outlets, grid.columns, &columns, &rows);
                let heights = grid.part(columns, rows);
                tiles.push(Tile { heights, outlets, cells, pools: Pools::default() });
            }
        }
        Self { rules, across: grid.columns.div_ceil(width), tiles }
    }
}

impl<H: Height> Tiles<H> for InMemory<'_, H> {
    type Filled = ();
    type Error = Infallible;

    fn across(&self) -> usize {
        self.across
    }

    fn rims(&mut self) -> Result<Vec<Rim<H>>, Infallible> {
        let rim_of = |tile: &mut Tile<'_, H>| {
            let (pools, rim) = fill_tile(tile.heights, self.rules, &tile.outlets, &mut tile.cells);
            tile.pools = pools;
            rim
        };
        Ok(in_pool(|| self.tiles.par_iter_mut().map(rim_of).collect()))
    }

    fn finish(mut self, levels: Vec<Vec<H>>) -> Result<(), Infallible> {
        in_pool(|| {
            self.tiles.par_iter_mut().enumerate().for_each(|(index, tile)| {
                finish_tile(tile.heights, &tile.pools, &levels[index], &mut tile.cells);
            });
        });
        Ok(())
    }
}

/// Those of some sorted `cells` that lie in a tile, counted within it.
fn within(cells: &[usize], stride: usize, columns: &Range<usize>, rows: &Range<usize>) -> Vec<u32> {
    let from = |row: usize| cells.partition_point(|&cell| cell < row * stride);
    let band = cells[from(rows.start)..from(rows.end)].iter();
    band.filter(|&cell| columns.contains(&(cell % stride)))
        .map(|cell| (cell / stride - rows.start) * columns.len() + cell % stride - columns.start)
        .map(|cell| cell as u32)
        .collect()
}

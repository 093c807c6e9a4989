//! Fills every depression to its spill level, exactly.
//!
//! The map is cut into tiles that fit a cache. The work is then three pure functions, so tiles can go
//! to any thread or machine, or be read from a file and forgotten again:
//!
//! 1. [`fill_tile`] fills a tile as if its edge drained, and sums that up as a [`Rim`];
//! 2. the rims are joined into one small graph, which gives the true level at each;
//! 3. [`finish_tile`] raises a tile to those levels.
//!
//! [`in_passes`] drives them over any [`Tiles`]: those of a map in memory, of a file, or of a Dask array.

mod graph;
mod in_memory;
mod rim;
mod tile;

use crate::cells::Voids;
use crate::{Grid, Height, NoData, Rules};
pub(crate) use in_memory::InMemory;
pub use rim::Rim;
pub use tile::{Pools, fill_tile, finish_tile};

/// The columns and rows of a tile. Wide tiles read the map in long runs.
pub const TILE: (usize, usize) = (512, 128);

/// The tiles of a map, wherever they are. They come in reading order, and do not overlap.
pub trait Tiles<H> {
    /// What stands for the filled map.
    type Filled;
    /// Why a pass could not be made.
    type Error;

    /// How many tiles stand side by side.
    fn across(&self) -> usize;

    /// What [`fill_tile`] gives for each tile.
    fn rims(&mut self) -> Result<Vec<Rim<H>>, Self::Error>;

    /// Has [`finish_tile`] raise each tile to its `levels`.
    fn finish(self, levels: Vec<Vec<H>>) -> Result<Self::Filled, Self::Error>;
}

/// Fills the map that has these `tiles`.
pub fn in_passes<H: Height, Map: Tiles<H>>(
    mut tiles: Map,
    rules: Rules,
) -> Result<Map::Filled, Map::Error> {
    let levels = graph::solve_rims(tiles.rims()?, tiles.across(), rules);
    tiles.finish(levels)
}

/// The surface of `grid` when every depression is full, row by row.
pub fn fill<H: Height>(grid: Grid<'_, H>, rules: Rules) -> Vec<H> {
    let mut surface = bytemuck::zeroed_vec(grid.columns * grid.rows);
    fill_into(grid, rules, TILE, &mut surface);
    surface
}

/// Like [`fill`], into a `surface` of the grid's size, and with tiles of this many columns and rows.
/// The result is the same for any.
pub fn fill_into<H: Height>(
    grid: Grid<'_, H>,
    rules: Rules,
    tile: (usize, usize),
    surface: &mut [H],
) {
    // A tile knows by itself what to do with no data that always drains.
    let outlets = (rules.nodata != NoData::Drain).then(|| Voids::of(grid).outlets(rules));
    let outlets = outlets.unwrap_or_default();
    let Ok(()) = in_passes(InMemory::new(grid, rules, &outlets, tile, surface), rules);
}

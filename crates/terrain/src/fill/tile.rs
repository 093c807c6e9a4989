//! One tile, before and after the graph is solved.

use ghostline_core::Sets;

use super::Rim;
use crate::network::{OUTSIDE, Pass};
use crate::{Grid, Height, NoData, Rules, watershed::Watershed};

/// For each basin of a tile, the port that it overflows to and the level at which it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Pools<H>(Vec<(u32, H)>);

impl<H> Default for Pools<H> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Fills `tile` as if its edge drained. Water also leaves at `outlets`, counted in reading order.
///
/// `cells` are the rows of the result, if that is wanted. Until [`finish_tile`] they hold each cell's
/// basin, which therefore takes no memory of its own.
pub fn fill_tile<H: Height>(
    tile: Grid<'_, H>,
    rules: Rules,
    outlets: &[u32],
    cells: &mut [&mut [H]],
) -> (Pools<H>, Rim<H>) {
    let mut watershed = Watershed::new(tile, rules, NoData::Wall, outlets);
    for (row, cells) in cells.iter_mut().enumerate().take(tile.rows) {
        cells.iter_mut().zip(watershed.row(row)).for_each(|(cell, &it)| *cell = H::from_label(it));
    }

    let mut overflows: Vec<Option<(u32, H)>> = vec![None; watershed.basins];
    overflows[OUTSIDE as usize] = Some((OUTSIDE, H::ABYSS));
    let mut ports = 1;
    let mut port_at = |column: usize, row: usize| {
        let overflow = overflows[watershed.row(row)[column] as usize].get_or_insert_with(|| {
            ports += 1;
            (ports - 1, H::ABYSS)
        });
        (overflow.0, tile.at(column, row))
    };
    let sides = [
        (0..tile.columns).map(|column| port_at(column, 0)).collect(),
        (0..tile.rows).map(|row| port_at(0, row)).collect(),
        (0..tile.columns).map(|column| port_at(column, tile.rows - 1)).collect(),
        (0..tile.rows).map(|row| port_at(tile.columns - 1, row)).collect(),
    ];

    // Kruskal's method: basins merge as the water rises, until they meet one that has a way out.
    watershed.passes.sort_unstable_by_key(|pass| pass.height.rank());
    let (mut merged, mut linked) = (Sets::new(watershed.basins), Sets::new(ports as usize));
    let mut passes = Vec::new();
    for &Pass { height, basins } in &watershed.passes {
        let [one, other] = basins.map(|basin| merged.first(basin));
        match (overflows[one], overflows[other]) {
            (None, None) => drop(merged.join(one as u32, other as u32)),
            (None, Some((port, _))) => overflows[one] = Some((port, height)),
            (Some((port, _)), None) => overflows[other] = Some((port, height)),
            (Some((one, _)), Some((other, _))) if linked.join(one, other) => {
                passes.push(Pass { height, basins: [one, other] });
            }
            _ => {}
        }
    }
    let pools = (0..watershed.basins as u32)
        .map(|basin| overflows[merged.first(basin)].unwrap_or((OUTSIDE, H::ABYSS)));
    (Pools(pools.collect()), Rim { ports: ports as usize, passes, sides })
}

/// Turns the `cells` that [`fill_tile`] left into the tile's surface, given its ports' `levels`.
pub fn finish_tile<H: Height>(
    tile: Grid<'_, H>,
    pools: &Pools<H>,
    levels: &[H],
    cells: &mut [&mut [H]],
) {
    let levels: Vec<H> =
        pools.0.iter().map(|&(port, level)| level.raised_to(levels[port as usize])).collect();
    for (row, cells) in cells.iter_mut().enumerate().take(tile.rows) {
        for (cell, &height) in cells.iter_mut().zip(tile.row(row)) {
            *cell = height.raised_to(levels[cell.label() as usize]);
        }
    }
}

//! The graph that joins the tiles.

use super::Rim;
use crate::Height;
use crate::network::{OUTSIDE, Pass, flood};

/// The level at every port of every tile. The `rims` come row by row, `across` to a row.
pub fn solve_rims<H: Height>(rims: &[Rim<H>], across: usize) -> Vec<Vec<H>> {
    let mut firsts = vec![0];
    rims.iter().for_each(|rim| firsts.push(firsts[firsts.len() - 1] + rim.ports as u32));
    let basin =
        |tile: usize, port: u32| if port == OUTSIDE { OUTSIDE } else { firsts[tile] + port };

    let mut passes: Vec<Pass<H>> = Vec::new();
    for (tile, rim) in rims.iter().enumerate() {
        let own = |pass: &Pass<H>| Pass { basins: pass.basins.map(|it| basin(tile, it)), ..*pass };
        passes.extend(rim.passes.iter().map(own));
        let neighbors = [
            tile.checked_sub(across),
            (tile % across > 0).then(|| tile - 1),
            Some(tile + across).filter(|&below| below < rims.len()),
            Some(tile + 1).filter(|right| right % across > 0),
        ];
        for (side, neighbor) in neighbors.into_iter().enumerate() {
            if neighbor.is_some_and(|neighbor| neighbor < tile) {
                continue;
            }
            // A shared cell joins its ports in the two tiles. At the map's edge it leads outside.
            for (index, &(port, height)) in rim.sides[side].iter().enumerate() {
                let beyond =
                    neighbor.and_then(|it| Some(basin(it, rims[it].sides[side ^ 2].get(index)?.0)));
                let basins = [basin(tile, port), beyond.unwrap_or(OUTSIDE)];
                match passes.last_mut() {
                    _ if !height.is_ground() => {}
                    Some(last) if last.basins == basins && last.height <= height => {}
                    Some(last) if last.basins == basins => last.height = height,
                    _ => passes.push(Pass { height, basins }),
                }
            }
        }
    }
    let levels = flood(firsts[rims.len()].max(1) as usize, &passes).levels;
    firsts.windows(2).map(|ends| levels[ends[0] as usize..ends[1] as usize].to_vec()).collect()
}

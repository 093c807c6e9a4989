//! The graph that joins the tiles.

use super::Rim;
use crate::network::{OUTSIDE, Pass, flood};
use crate::{Height, NoData, Rules};

/// The basin and the height of each cell along one side of a line between tiles.
type Bank<H> = Vec<(u32, H)>;

/// The level at every port of every tile. The `rims` come row by row, `across` to a row.
pub fn solve_rims<H: Height>(rims: Vec<Rim<H>>, across: usize, rules: Rules) -> Vec<Vec<H>> {
    let mut firsts = vec![0];
    rims.iter().for_each(|rim| firsts.push(firsts[firsts.len() - 1] + rim.ports as u32));
    let basin =
        |tile: usize, port: u32| if port == OUTSIDE { OUTSIDE } else { firsts[tile] + port };
    let mut passes: Vec<Pass<H>> = Vec::new();
    for (tile, rim) in rims.iter().enumerate() {
        let own = |pass: &Pass<H>| Pass { basins: pass.basins.map(|it| basin(tile, it)), ..*pass };
        passes.extend(rim.passes.iter().map(own));
    }

    // Each line runs across the whole map, so tiles that only meet at a corner need no care of their own.
    let bank = |first: usize, step: usize, count: usize, side: usize| -> Bank<H> {
        let tiles = (first..rims.len()).step_by(step).take(count);
        let cells = tiles.flat_map(|tile| rims[tile].sides[side].iter().map(move |it| (tile, it)));
        cells.map(|(tile, &(port, height))| (basin(tile, port), height)).collect()
    };
    let down = rims.len().div_ceil(across);
    let [top, left, bottom, right] = [0, 1, 2, 3];
    for line in 0..=down {
        let above = (line > 0).then(|| bank((line - 1) * across, 1, across, bottom));
        let below = (line < down).then(|| bank(line * across, 1, across, top));
        join([above, below], rules, &mut passes);
    }
    for line in 0..=across {
        let before = (line > 0).then(|| bank(line - 1, across, down, right));
        let after = (line < across).then(|| bank(line, across, down, left));
        join([before, after], rules, &mut passes);
    }

    drop(rims);
    let levels = flood(firsts[firsts.len() - 1].max(1) as usize, &passes).levels;
    firsts.windows(2).map(|ends| levels[ends[0] as usize..ends[1] as usize].to_vec()).collect()
}

/// Adds the passes between two banks. Past the map's edge there is none.
fn join<H: Height>(banks: [Option<Bank<H>>; 2], rules: Rules, passes: &mut Vec<Pass<H>>) {
    let [one, other] = match banks {
        [Some(one), Some(other)] => [one, other],
        [Some(edge), None] | [None, Some(edge)] => {
            let ground = edge.into_iter().filter(|(_, height)| height.is_ground());
            return ground.for_each(|(basin, height)| add([basin, OUTSIDE], height, passes));
        }
        [None, None] => return,
    };
    let reach = rules.connectivity.reach() as usize;
    for (index, &(basin, height)) in one.iter().enumerate() {
        let facing = other.iter().take(index + reach + 1).skip(index.saturating_sub(reach));
        for &(other_basin, other_height) in facing {
            // A cell with no data is in the basin that lies outside.
            let height = match (height.is_ground(), other_height.is_ground()) {
                (true, true) => height.raised_to(other_height),
                (true, false) if rules.nodata == NoData::Drain => height,
                (false, true) if rules.nodata == NoData::Drain => other_height,
                _ => continue,
            };
            add([basin, other_basin], height, passes);
        }
    }
}

/// Along a line, the same two basins meet many times in a row. Only the lowest meeting matters.
fn add<H: Height>(basins: [u32; 2], height: H, passes: &mut Vec<Pass<H>>) {
    match passes.iter_mut().rev().take(3).find(|pass| pass.basins == basins) {
        Some(known) if height < known.height => known.height = height,
        Some(_) => {}
        None => passes.push(Pass { height, basins }),
    }
}

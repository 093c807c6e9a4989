//! A way out for ground that walls of no data close in.

use std::collections::VecDeque;

use crate::{Connectivity, Grid, Height, NoData, Rules};

/// Ground that walls close in on all sides would fill without end, so its outer border acts as the
/// map's edge. Walls inside it still hold. Gives the cells of all such borders, in order.
pub fn outlets<H: Height>(grid: Grid<'_, H>, rules: Rules) -> Vec<u32> {
    let is_ground = |cell: usize| grid.at(cell % grid.columns, cell / grid.columns).is_ground();
    let has_walls = || (0..grid.rows).any(|row| grid.row(row).iter().any(|it| !it.is_ground()));
    if rules.nodata == NoData::Drain || !has_walls() {
        return Vec::new();
    }
    // Walls seal against corners only if they meet at their sides, and the other way round.
    let of_walls = match rules.connectivity {
        Connectivity::Eight => Connectivity::Four,
        Connectivity::Four => Connectivity::Eight,
    };
    let cells = 0..grid.columns * grid.rows;
    let mut is_reached = vec![false; cells.end];
    let spread = |is_reached: &mut [bool], from: Vec<usize>, over_ground: bool| {
        let connectivity = if over_ground { rules.connectivity } else { of_walls };
        let (mut queue, mut stops) = (VecDeque::from(from), Vec::new());
        queue.retain(|&cell| !std::mem::replace(&mut is_reached[cell], true));
        while let Some(cell) = queue.pop_front() {
            for next in grid.neighbors(cell, connectivity) {
                if is_ground(next) == over_ground && !std::mem::replace(&mut is_reached[next], true)
                {
                    queue.push_back(next);
                }
            }
            let beside = grid.neighbors(cell, rules.connectivity);
            stops
                .extend(beside.filter(|&next| is_ground(next) != over_ground && !is_reached[next]));
        }
        stops
    };

    // Inwards, a layer at a time: the ground with a way out, the walls on it, the ground behind those.
    let (open, mut walls): (Vec<_>, Vec<_>) =
        cells.filter(|&cell| grid.is_on_edge(cell)).partition(|&cell| is_ground(cell));
    walls.extend(spread(&mut is_reached, open, true));
    let mut outlets = Vec::new();
    while !walls.is_empty() {
        let border = spread(&mut is_reached, walls, false);
        outlets.extend(border.iter().map(|&cell| cell as u32));
        walls = spread(&mut is_reached, border, true);
    }
    outlets.sort_unstable();
    outlets.dedup();
    outlets
}

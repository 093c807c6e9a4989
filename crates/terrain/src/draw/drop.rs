//! The future of one drop, and the ground whose water comes by the place where it falls.
//!
//! Its way is drawn boldly as far as it gets in the present storm: down to a pond, and on over each spill while
//! the ponds overflow. From the pond in which it stays, a faint line shows where it goes once all is full.

use ghostline_core::{Color, Picture, Point, View};

use super::overlays::{course, dot};
use super::shores::outlined;
use super::{Samples, lattice};
use crate::cells::CellSet;
use crate::network::OUTSIDE;
use crate::{Terrain, surface::Surface};

const DROP: Color = Color::hex(0xff3d71);
const FEEDING: Color = Color::hex(0xffc83d);
/// Finding the way of the rain on a larger map would stop the window for seconds, at a mere move of the pointer.
const MOST_CELLS: usize = if cfg!(target_family = "wasm") { 1 << 19 } else { 1 << 23 };

pub fn drop_at(terrain: &Terrain, at: Point, view: &View) -> Picture {
    let map = &*terrain.ground.map;
    let cell = map.cell_at(lattice(map).input_at(at)).filter(|&it| !map.heights.at(it).is_nan());
    let Some(start) = cell.filter(|_| map.cells() <= MOST_CELLS) else { return Picture::blank() };
    let water = terrain.water();
    let (ponds, labels) = (water.ponds(), &terrain.ground.hierarchy().basins.labels);

    let mut way: Vec<usize> = water.descent(start).collect();
    let (mut pond, mut spills) = (ponds.of_basin[labels[start] as usize], Picture::blank());
    for _ in 0..ponds.ponds.len() {
        let own = &ponds.ponds[pond as usize];
        if !own.is_full {
            break;
        }
        let [saddle, _] = terrain.ground.hierarchy().outfall(own);
        way.extend(across(&water, way[way.len() - 1], saddle));
        way.extend(water.spillway(own));
        spills = spills.under(dot(map, saddle, DROP, 2.0, view));
        pond = ponds.below(pond);
    }
    let end = way[way.len() - 1];
    let later = (pond != OUTSIDE).then(|| {
        let drainage = terrain.ground.drainage();
        let rest = std::iter::successors(Some(end), |&cell| drainage.receiver(cell));
        course(map, &Vec::from_iter(rest), DROP.faded(0.55), 1.3, view)
    });
    let lines = [(Color::WHITE.faded(0.8), 4.2), (DROP, 2.2)]
        .map(|(color, pixels)| course(map, &way, color, pixels, view));
    (feeding(&water, start, view)
        .under(later.flatten().into_iter().chain(lines.into_iter().flatten()).collect()))
    .under(spills)
    .under(dot(map, end, DROP, 3.5, view))
}

/// A way over a pond from where a drop has come in to its `saddle`. That of the drainage keeps to the water,
/// but leads there only if the pond is a lake of the full map. Otherwise the line goes straight.
fn across(water: &Surface<'_>, from: usize, saddle: usize) -> Vec<usize> {
    let (drainage, level) = (water.ground.drainage(), water.map.heights.at(saddle));
    if drainage.surface.at(from) != level {
        return Vec::new();
    }
    let way = std::iter::successors(Some(from), |&cell| drainage.receiver(cell));
    way.take_while(|&cell| water.depth_at(cell) > 0.0).collect()
}

/// Tints the ground whose rain runs over `start`, or into the pond that it lies in, directly or by overflows.
fn feeding(water: &Surface<'_>, start: usize, view: &View) -> Picture {
    let (hierarchy, ponds) = (water.ground.hierarchy(), water.ponds());
    let (basins, mut cells) = (&hierarchy.basins, CellSet::empty(water.map.cells()));
    let pond_at = |cell: usize| ponds.of_basin[basins.labels[cell] as usize] as usize;
    let mut feeds: Vec<Option<bool>> = vec![None; ponds.ponds.len()];
    feeds[OUTSIDE as usize] = Some(false);
    feeds[pond_at(start)] = Some(water.depth_at(start) > 0.0);
    if water.depth_at(start) == 0.0 {
        cells.spread([start], |cell| basins.donors(cell));
    }
    let mut way = Vec::new();
    for mut pond in 0..ponds.ponds.len() {
        while feeds[pond].is_none() {
            let own = &ponds.ponds[pond];
            let comes_by =
                own.beyond == basins.labels[start] && cells.contains(hierarchy.outfall(own)[1]);
            feeds[pond] = Some(own.is_full && comes_by);
            if own.is_full && !comes_by {
                way.push(pond);
                pond = ponds.below(pond as u32) as usize;
            }
        }
        way.drain(..).for_each(|passed| feeds[passed] = feeds[pond]);
    }
    let samples = Samples::new(water.map, view);
    let bands = samples.map(&|column, row| {
        let cell = row * water.map.columns + column;
        u32::from(!cells.contains(cell) && feeds[pond_at(cell)] != Some(true))
    });
    outlined(&samples, &bands, &|band| (band == 0).then(|| (FEEDING.faded(0.3), FEEDING)), view)
}

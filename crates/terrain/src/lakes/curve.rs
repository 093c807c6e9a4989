//! One pond's area and volume at each level, up to that at which it spills.

use super::Lake;
use crate::cells::CellSet;
use crate::number::round_down;
use crate::surface::Surface;

/// There are at least this many round levels between the bottom and the top, and at most 2.5 times as many.
const LEAST_LEVELS: f64 = 40.0;

pub struct Curve {
    pub id: u32,
    /// The level, area and volume, from the bottom up.
    pub points: Vec<[f64; 3]>,
}

impl Curve {
    /// All the ground that the lake covers when it spills counts, also that behind a lower sill.
    pub fn new(water: &Surface<'_>, lake: &Lake) -> Self {
        let (map, layout, top) = (water.map, water.ground.layout(), water.spill(lake).height);
        let mut bed = CellSet::empty(map.cells());
        bed.spread([lake.deepest_cell], |cell| {
            layout.neighbors(cell).filter(|&next| map.heights.at(next) < top)
        });
        let bottom = bed.iter().map(|cell| map.heights.at(cell)).fold(top, f64::min);
        let step = round_down((top - bottom) / LEAST_LEVELS);
        let round = (0..=3 * LEAST_LEVELS as u32).map(|index| {
            let level = ((bottom / step).floor() + f64::from(index)) * step;
            format!("{level:.12e}").parse().unwrap_or(level)
        });
        let mut levels = vec![bottom];
        levels.extend(round.filter(|&level| bottom < level && level < top).chain([top]));
        levels.dedup();

        // Each cell counts towards the first level above it, and from then on with its whole area.
        let mut gains = vec![(0.0, 0.0); levels.len()];
        for cell in bed.iter() {
            let (height, area) = (map.heights.at(cell), layout.areas[cell / map.columns]);
            let first = levels.partition_point(|&level| level <= height).min(levels.len() - 1);
            gains[first] =
                (gains[first].0 + area, gains[first].1 + area * (levels[first] - height));
        }
        let mut below = [bottom, 0.0, 0.0];
        let point = |(level, (more_area, more_volume)): (f64, (f64, f64))| {
            let [former, area, volume] = below;
            below = [level, area + more_area, volume + area * (level - former) + more_volume];
            below
        };
        Self { id: lake.id(), points: levels.into_iter().zip(gains).map(point).collect() }
    }
}

//! A terrain's figures.

use ghostline_core::Measures;

use crate::lakes::Lake;
use crate::{Map, Terrain};

/// `total` is all of so many `lakes` as one.
pub fn measures(total: Lake, lakes: usize) -> Measures {
    (Measures::new().with("volume", total.volume).with("wet_cells", total.cells))
        .with("depth_sum", total.depth_sum)
        .with("max_depth", total.max_depth)
        .with("lakes", lakes)
}

/// All that a summary says. What depends on the rain is `None` if that has had no end.
#[derive(Default)]
pub struct Summary {
    pub total: Lake,
    pub lakes: usize,
    pub hidden_lakes: usize,
    pub rainfall: Option<f64>,
    pub rain_volume: Option<f64>,
    pub lost_volume: Option<f64>,
    pub soaked_volume: Option<f64>,
    pub rows: usize,
    pub nodata_cells: usize,
}

impl Summary {
    /// `map` may be only some of the rows.
    pub fn report(&self, map: &Map) -> Measures {
        let (total, system) = (self.total, map.place.system);
        (measures(total, self.lakes).with("rainfall", self.rainfall))
            .with("rain_volume", self.rain_volume)
            .with("lost_volume", self.lost_volume)
            .with("columns", map.columns)
            .with("rows", self.rows)
            .with("nodata_cells", self.nodata_cells)
            .with("number_type", map.number_type.to_string())
            .with("volume_m3", system.cubic_metres(total.volume))
            .with("area_m2", system.square_metres(total.area))
            .with("max_depth_m", system.metres(total.max_depth))
            .with("soaked_volume", self.soaked_volume)
            .with("hidden_lakes", self.hidden_lakes)
    }
}

impl Terrain {
    pub(crate) fn report(&self) -> Measures {
        let (water, map) = (self.water(), &*self.ground.map);
        let (total, lakes) = (water.lakes().total(), water.lakes().lakes.len());
        let rainfall = Some(self.rain.fallen()).filter(|fallen| fallen.is_finite());
        let [area, shedding] = rainfall.map_or([0.0; 2], |_| self.areas_under_rain());
        let rain_volume = rainfall.map(|_| water.rain * shedding);
        let summary = Summary {
            total,
            lakes,
            hidden_lakes: lakes - water.shown_lakes().count(),
            rainfall,
            rain_volume,
            lost_volume: water.lost().or(rain_volume.map(|ran| (ran - total.volume).max(0.0))),
            soaked_volume: rainfall.map(|fallen| fallen * area - water.rain * shedding),
            rows: map.rows,
            nodata_cells: map.missing_cells(),
        };
        summary.report(map).and(self.changes().unwrap_or_default())
    }

    /// The area of the ground, and the same with that of each cell multiplied by its share of runoff.
    fn areas_under_rain(&self) -> [f64; 2] {
        let (map, mut numbers) = (&self.ground.map, Vec::new());
        let (mut whole, mut shedding) = (0.0, 0.0);
        for (row, area) in self.ground.areas().into_iter().enumerate() {
            map.heights.copy_to(map.row_span(row), &mut numbers);
            let ground = area * numbers.iter().filter(|height| !height.is_nan()).count() as f64;
            whole += ground;
            shedding += self.ground.share_of_each_cell().map_or(ground, |shares| {
                let shares = map
                    .row_span(row)
                    .zip(&numbers)
                    .filter(|it| !it.1.is_nan())
                    .map(|it| shares.at(it.0));
                area * shares.sum::<f64>()
            });
        }
        [whole, shedding]
    }

    /// How the water differs from that of the scenario that it is compared with, if there is one.
    fn changes(&self) -> Option<Measures> {
        let (own, other) = (self.water(), self.baseline.as_ref()?.water());
        let (mut rise, mut fall, mut newly_wet, mut newly_dry) = (0.0_f64, 0.0_f64, 0.0, 0.0);
        let (mut depths, mut former) = (Vec::new(), Vec::new());
        for (row, area) in self.ground.areas().into_iter().enumerate() {
            own.shown_depths(row, &mut depths);
            other.shown_depths(row, &mut former);
            for (&depth, &former) in depths.iter().zip(&former) {
                (rise, fall) = (rise.max(depth - former), fall.max(former - depth));
                newly_wet += if depth > 0.0 && former == 0.0 { area } else { 0.0 };
                newly_dry += if depth == 0.0 && former > 0.0 { area } else { 0.0 };
            }
        }
        let change = own.lakes().total().volume - other.lakes().total().volume;
        let changes = Measures::new()
            .with("volume_change", change)
            .with("max_rise", rise)
            .with("max_fall", fall);
        Some(changes.with("newly_wet_area", newly_wet).with("newly_dry_area", newly_dry))
    }
}

//! The layers that are rows of figures: the lakes, and one pond's curve.

use std::io::{self, Write};

use ghostline_core::kind::ReadError;
use ghostline_core::{Measures, Value};

use crate::lakes::{Budget, Lake};
use crate::surface::Surface;
use crate::{Map, Terrain};

/// Scripts rely on their places, so new ones go at the end.
const LAKE_COLUMNS: [&str; 27] = [
    "lake",
    "cells",
    "area",
    "volume",
    "max_depth",
    "level",
    "spill_height",
    "spill_column",
    "spill_row",
    "spill_x",
    "spill_y",
    "deepest_column",
    "deepest_row",
    "deepest_x",
    "deepest_y",
    "area_m2",
    "volume_m3",
    "max_depth_m",
    "id",
    "catchment_area",
    "capacity",
    "share_full",
    "overflow_volume",
    "downstream_id",
    "rain_to_spill",
    "runoff_volume",
    "inflow_volume",
];
const CURVE_COLUMNS: [&str; 7] = ["level", "area", "volume", "depth", "area_m2", "volume_m3", "id"];

fn row(columns: &[&'static str], values: impl IntoIterator<Item = Value>) -> Measures {
    columns.iter().zip(values).fold(Measures::new(), |row, (column, value)| row.with(column, value))
}

/// A row for each lake that is shown. Places are the middles of cells. A figure in metres is null if a unit
/// that it needs is unknown, and one that grows with the rain is null if that has had no end.
pub fn lakes(terrain: &Terrain) -> Vec<Measures> {
    let water = terrain.water();
    lake_rows(terrain, &water).map(|(_, row)| row).collect()
}

/// Each after the number of its lake. They are made as they are asked for, since there may be millions.
pub(super) fn lake_rows<'water>(
    terrain: &'water Terrain,
    water: &'water Surface<'water>,
) -> impl Iterator<Item = (usize, Measures)> {
    let (map, system, mut known) = (water.map, water.map.place.system, None);
    water.shown_lakes().map(move |(number, lake)| {
        let budget = known.get_or_insert_with(|| Budget::new(water));
        let (&Lake { cells, area, volume, max_depth, level, .. }, spill) =
            (lake, water.spill(lake));
        let metric =
            [system.square_metres(area), system.cubic_metres(volume), system.metres(max_depth)];
        let pond = budget.pond(lake);
        // The two are added up in different orders, and a lake that is full should say so exactly.
        let capacity = if level >= spill.height { volume } else { pond.capacity.max(volume) };
        let flow = |volume: f64| Value::from(water.rain.is_finite().then_some(volume));
        let values = ([Value::from(number + 1), Value::from(cells)].into_iter())
            .chain([area, volume, max_depth, level, spill.height].map(Value::from))
            .chain(place_of(map, spill.cell as usize))
            .chain(place_of(map, lake.deepest_cell))
            .chain(metric.map(Value::from))
            .chain([lake.id().into(), budget.catchment_area(lake).into(), capacity.into()])
            .chain([
                (volume / capacity).into(),
                flow(pond.overflow),
                budget.downstream_id(lake).into(),
            ])
            .chain([terrain.runoff.rain_for(budget.runoff_to_spill(lake)).into()])
            .chain([pond.runoff, pond.inflow].map(flow));
        (number, row(&LAKE_COLUMNS, values))
    })
}

fn place_of(map: &Map, cell: usize) -> [Value; 4] {
    let (x, y) = map.locate(cell);
    [(cell % map.columns).into(), (cell / map.columns).into(), x.into(), y.into()]
}

/// Writes the table of [`lakes`] as CSV.
pub fn write_lakes(terrain: &Terrain, mut out: impl Write) -> io::Result<()> {
    let water = terrain.water();
    write_rows(&LAKE_COLUMNS, &mut lake_rows(terrain, &water).map(|(_, row)| row), &mut out)
}

/// A row for each level of the pond that the terrain's `pond` names, from its bottom up.
pub fn curve(terrain: &Terrain) -> Result<Vec<Measures>, ReadError> {
    let (curve, system) = (terrain.curve()?, terrain.ground.map.place.system);
    let rows = curve.points.iter().map(|&[level, area, volume]| {
        let own = [level, area, volume, level - curve.points[0][0]].map(Value::from);
        let metric = [system.square_metres(area), system.cubic_metres(volume)].map(Value::from);
        row(&CURVE_COLUMNS, own.into_iter().chain(metric).chain([curve.id.into()]))
    });
    Ok(rows.collect())
}

pub(super) fn write_curve(terrain: &Terrain, out: &mut dyn Write) -> io::Result<()> {
    write_rows(&CURVE_COLUMNS, &mut curve(terrain).map_err(io::Error::other)?.into_iter(), out)
}

fn write_rows(
    columns: &[&str],
    rows: &mut dyn Iterator<Item = Measures>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let field =
        |(_, value): (&str, &Value)| value.as_number().map(|it| it.to_string()).unwrap_or_default();
    writeln!(out, "{}", columns.join(","))?;
    for row in rows {
        writeln!(out, "{}", Vec::from_iter(row.iter().map(field)).join(","))?;
    }
    Ok(())
}

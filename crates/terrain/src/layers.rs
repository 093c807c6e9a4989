//! What can be written of a flooded map.

use std::io::{self, Write};

use ghostline_core::{Measures, Value};

use crate::crs::{CellUnit, Description, geokeys};
use crate::format::{MapFormat, Meaning, Sheet};
use crate::ground::Surface;
use crate::map::{Heights, with_cells};
use crate::number::{Kind, NumberType};
use crate::{Map, Terrain, fill::drained, lakes::Lake};

/// No depth and no lake's number is this, whereas a map's own no-data value may well be 0.
const NO_DEPTH: f64 = -9999.0;

/// One number for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The top of the water, or of the ground where that is dry.
    Surface,
    /// The depth of the water.
    Depth,
    /// Each lake's number from 1, and 0 where it is dry.
    Labels,
    /// The full surface, with the least gradient that lets its flats drain.
    Drained,
}

/// Writes one layer of `terrain`, with its georeferencing as far as the format has room for that.
pub fn write(
    terrain: &Terrain,
    layer: Layer,
    format: MapFormat,
    out: impl Write,
) -> io::Result<()> {
    let map = &terrain.ground.map;
    let sheet = |number_type, nodata, meaning, row: &dyn Fn(usize, &mut Vec<f64>)| {
        format.write(&Sheet::new(map, number_type, nodata, meaning, row), out)
    };
    let no_depth = (map.nodata.is_some() || map.missing_cells() > 0).then_some(NO_DEPTH);
    // Among true heights, the number that the file stored for no data might be a real one.
    let no_height = map.nodata.map(|stored| map.height_of(stored));
    let water = || terrain.water();
    match layer {
        Layer::Surface => {
            let water = water();
            // A lake that is still filling stands between whole numbers.
            let is_between = terrain.rain.fallen() > 0.0 && !terrain.is_full();
            // Only a GeoTIFF can say how its numbers are scaled, and only narrow ones can be recovered exactly.
            let keeps_scaling =
                format == MapFormat::GeoTiff && !is_between && map.number_type != NumberType::F64;
            if let Some(scaling) = map.scaling.filter(|_| keeps_scaling) {
                let is_whole = map.number_type.kind() != Kind::Float;
                let stored = |level| {
                    if is_whole { scaling.stored(level).round() } else { scaling.stored(level) }
                };
                return sheet(
                    map.number_type,
                    map.nodata,
                    Meaning::Scaled(scaling),
                    &|row, levels| {
                        water.levels(row, levels);
                        levels.iter_mut().for_each(|level| *level = stored(*level));
                    },
                );
            }
            let number_type =
                if is_between { map.height_type().fractional() } else { map.height_type() };
            sheet(number_type, no_height, Meaning::Heights, &|row, levels| {
                water.levels(row, levels)
            })
        }
        Layer::Depth => {
            let water = water();
            sheet(map.number_type.fractional(), no_depth, Meaning::Depths, &|row, depths| {
                water.depths(row, depths)
            })
        }
        Layer::Labels => {
            let water = water();
            sheet(NumberType::I32, no_depth, Meaning::Labels, &|row, labels| {
                label(&water, row, labels)
            })
        }
        Layer::Drained => {
            let (is_float, surface) = (has_float_heights(map), drained_surface(terrain));
            let number_type = if is_float { map.height_type() } else { NumberType::F64 };
            sheet(number_type, no_height, Meaning::Heights, &|row, out| {
                surface.copy_to(map.row_span(row), out)
            })
        }
    }
}

/// The layer of [labels](Layer::Labels), row by row. A cell with no data is in no lake.
pub(crate) fn labels(terrain: &Terrain) -> Vec<u32> {
    let (water, mut row_labels, mut all) = (terrain.water(), Vec::new(), Vec::new());
    for row in 0..terrain.ground.map.rows {
        label(&water, row, &mut row_labels);
        all.extend(row_labels.iter().map(|&label| label as u32));
    }
    all
}

/// The [drained](Layer::Drained) layer, row by row.
pub(crate) fn drained_heights(terrain: &Terrain) -> Vec<f64> {
    let mut heights = Vec::new();
    drained_surface(terrain).copy_to(0..terrain.ground.map.cells(), &mut heights);
    heights
}

/// Whole numbers have no room for a gradient, so they become floats.
fn drained_surface(terrain: &Terrain) -> Heights {
    let (map, rules) = (&terrain.ground.map, terrain.ground.rules);
    if has_float_heights(map) {
        return with_cells!(&map.heights, cells => drained(map.columns, cells, rules).into());
    }
    let mut heights = Vec::new();
    map.heights.copy_to(0..map.cells(), &mut heights);
    drained(map.columns, &heights, rules).into()
}

fn has_float_heights(map: &Map) -> bool {
    map.height_type().kind() == Kind::Float
}

/// Says beforehand whether a file of `format` can hold the layers of `terrain`.
pub fn check(terrain: &Terrain, format: MapFormat) -> io::Result<()> {
    format.check(&terrain.ground.map)
}

/// The text of the `.prj` file that belongs beside an Esri ASCII grid of `terrain`, if it is known.
pub fn projection(terrain: &Terrain) -> Option<&str> {
    terrain.ground.map.place.projection.as_deref()
}

/// What a user might expect of a file of `format` that it cannot keep.
pub fn loss(terrain: &Terrain, format: MapFormat) -> Option<&'static str> {
    let place = &terrain.ground.map.place;
    let has_keys = place.keys.as_ref().is_some_and(|keys| !keys.directory.is_empty());
    let of_projection =
        place.projection.as_deref().and_then(Description::of_text).unwrap_or_default();
    let of_keys = place
        .keys
        .as_ref()
        .filter(|_| has_keys && format == MapFormat::GeoTiff)
        .map(|keys| keys.describe());
    let written_unit = of_keys.unwrap_or(of_projection).cell_unit;
    let has_own_heights = place.system.height_length() != place.system.ground_length();
    match format {
        MapFormat::GeoTiff | MapFormat::Ascii
            if ![CellUnit::Unknown, place.system.cell_unit].contains(&written_unit)
                && place.transform.is_some() =>
        {
            Some(
                "the file keeps the map's own coordinate system, and not the `units` that were set",
            )
        }
        MapFormat::GeoTiff
            if !has_keys
                && place.projection.as_deref().is_some_and(|it| !geokeys::can_hold(it)) =>
        {
            Some(
                "the .prj is not well-known text, so the GeoTIFF keeps its units but not its CRS; .asc keeps both",
            )
        }
        MapFormat::Ascii if place.projection.is_none() && has_keys => {
            Some("Esri ASCII keeps the coordinates, but not their CRS or units; .tif keeps all")
        }
        MapFormat::Ascii
            if has_own_heights && of_projection.height_unit != place.system.height_unit =>
        {
            Some("Esri ASCII does not keep the unit of the heights; .tif does")
        }
        MapFormat::Npy | MapFormat::Csv if place.transform.is_some() => {
            Some("this format has no place for georeferencing; .tif keeps it")
        }
        _ => None,
    }
}

fn label(water: &Surface<'_>, row: usize, labels: &mut Vec<f64>) {
    let map = &water.ground.map;
    map.heights.copy_to(map.row_span(row), labels);
    labels.iter_mut().filter(|height| !height.is_nan()).for_each(|dry| *dry = 0.0);
    for run in water.lakes().row(row) {
        labels[run.start as usize..run.end as usize].fill(f64::from(run.lake + 1));
    }
}

/// The columns of the table of lakes.
const LAKE_COLUMNS: [&str; 18] = [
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
];

/// A row for each lake. Places are the middles of cells, and a figure in metres is null if a unit that
/// it needs is unknown.
pub fn lakes(terrain: &Terrain) -> impl Iterator<Item = Measures> {
    let (water, map) = (terrain.water(), &terrain.ground.map);
    (0..water.lakes().lakes.len()).map(move |index| {
        let (lake, system) = (&water.lakes().lakes[index], map.place.system);
        let (&Lake { cells, area, volume, max_depth, level, .. }, spill) =
            (lake, water.spill(lake));
        let metric =
            [system.square_metres(area), system.cubic_metres(volume), system.metres(max_depth)];
        let values = ([Value::from(index + 1), Value::from(cells)].into_iter())
            .chain([area, volume, max_depth, level, spill.height].map(Value::from))
            .chain(place_of(map, spill.cell as usize))
            .chain(place_of(map, lake.deepest_cell))
            .chain(metric.map(Value::from));
        let entries = LAKE_COLUMNS.into_iter().zip(values);
        entries.fold(Measures::new(), |row, (column, value)| row.with(column, value))
    })
}

/// Writes the table of [`lakes`] as CSV.
pub fn write_lakes(terrain: &Terrain, mut out: impl Write) -> io::Result<()> {
    let field =
        |(_, value): (&str, &Value)| value.as_number().map(|it| it.to_string()).unwrap_or_default();
    writeln!(out, "{}", LAKE_COLUMNS.join(","))?;
    lakes(terrain)
        .try_for_each(|lake| writeln!(out, "{}", Vec::from_iter(lake.iter().map(field)).join(",")))
}

fn place_of(map: &Map, cell: usize) -> [Value; 4] {
    let (column, row) = (cell % map.columns, cell / map.columns);
    let (x, y) = map.place.locate(column as f64 + 0.5, row as f64 + 0.5);
    [column.into(), row.into(), x.into(), y.into()]
}

//! The layers that have a number for each cell.

use std::io::{self, Write};

use ghostline_core::kind::Array;

use crate::crs::{CellUnit, Description, geokeys};
use crate::drainage::{drained, flats_of};
use crate::format::{Encoding, MapFormat, Sheet};
use crate::grid::RING;
use crate::lakes::Budget;
use crate::map::{Heights, with_cells};
use crate::number::{Kind, NumberType};
use crate::study::StudyError;
use crate::{Map, Terrain};

/// Esri's code for each step on a map that has north at the top, in the order of [`RING`].
const ESRI_CODES: [u8; 8] = [32, 64, 128, 16, 1, 8, 4, 2];

/// One number for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the table of layers has a line on each")]
pub enum Layer {
    Surface,
    Depth,
    Ground,
    Labels,
    Catchments,
    Direction,
    Accumulation,
    UpstreamArea,
    Streams,
    Watershed,
    Difference,
    Drained,
}

/// Makes a list the numbers along a row.
type Row<'layer> = &'layer (dyn Fn(usize, &mut Vec<f64>) + Sync);

/// Writes one layer of `terrain`, with its georeferencing as far as the format has room for that.
pub fn write(
    terrain: &Terrain,
    raster: Layer,
    format: MapFormat,
    out: impl Write,
) -> io::Result<()> {
    let (map, mut out) = (&**terrain.ground.conditioned(), out);
    let has_missing = map.missing_cells() > 0;
    let encoding = raster.encoding(terrain, format, has_missing);
    let mut written = Ok(());
    let found = raster.with_rows(terrain, &mut |row| {
        let sheet = Sheet::new(map, encoding, has_missing, terrain.study.compression, row);
        written = format.write(&sheet, &mut out as &mut dyn Write);
    });
    found.map_err(io::Error::other).and(written)
}

/// Counts and codes are 0 where there is no data.
pub fn array(terrain: &Terrain, raster: Layer) -> Result<Array, StudyError> {
    let ((columns, rows), mut all) = (terrain.size(), Vec::new());
    raster.with_rows(terrain, &mut |numbers_of| {
        let mut numbers = Vec::new();
        for row in 0..rows {
            numbers_of(row, &mut numbers);
            all.extend_from_slice(&numbers);
        }
    })?;
    Ok(match raster.whole_numbers() {
        Some(NumberType::U8) => {
            Array::States(columns, all.into_iter().map(|it| it as u8).collect())
        }
        Some(_) => Array::Labels(columns, all.into_iter().map(|it| it as u32).collect()),
        None => Array::Heights(columns, all),
    })
}

impl Layer {
    /// The type of its numbers, if they are counts or codes.
    fn whole_numbers(self) -> Option<NumberType> {
        match self {
            Self::Labels | Self::Catchments | Self::Accumulation => Some(NumberType::I32),
            Self::Direction | Self::Streams | Self::Watershed => Some(NumberType::U8),
            _ => None,
        }
    }

    fn encoding(self, terrain: &Terrain, format: MapFormat, has_missing: bool) -> Encoding {
        // Only a GeoTIFF can say how its numbers are scaled.
        let (map, keeps_scaling) = (&**terrain.ground.conditioned(), format == MapFormat::GeoTiff);
        match self {
            // A lake that is still filling stands between whole numbers.
            Self::Surface => Encoding::of_heights(
                map,
                terrain.runoff_depth() > 0.0 && !terrain.is_full(),
                keeps_scaling,
            ),
            Self::Ground => Encoding::of_heights(map, false, keeps_scaling),
            Self::Drained if has_float_heights(map) => Encoding::of_heights(map, false, false),
            Self::Drained => {
                Encoding { number_type: NumberType::F64, ..Encoding::of_heights(map, false, false) }
            }
            Self::Depth => Encoding::of_depths(map, has_missing),
            // The other scenario may lack data where this one has it.
            Self::Difference => Encoding::of_depths(map, true),
            _ => Encoding::of_others(
                self.whole_numbers().unwrap_or(NumberType::F64),
                map,
                has_missing,
            ),
        }
    }

    /// Works out what its rows are made from, and lends `take` the way to them.
    fn with_rows(self, terrain: &Terrain, take: &mut dyn FnMut(Row<'_>)) -> Result<(), StudyError> {
        let (ground, map) = (&*terrain.ground, &**terrain.ground.conditioned());
        let mut of_cells = |number: &(dyn Fn(usize) -> f64 + Sync)| {
            take(&|row, numbers| {
                map.heights.copy_to(map.row_span(row), numbers);
                let cells = numbers.iter_mut().zip(map.row_span(row)).filter(|it| !it.0.is_nan());
                cells.for_each(|(own, cell)| *own = number(cell));
            });
        };
        match self {
            Self::Surface => {
                let water = terrain.water();
                take(&|row, levels| water.levels(row, levels));
            }
            Self::Depth => {
                let water = terrain.water();
                take(&|row, depths| water.shown_depths(row, depths));
            }
            Self::Ground => take(&|row, heights| map.heights.copy_to(map.row_span(row), heights)),
            Self::Labels => {
                let water = terrain.water();
                let label = |cell| Some(water.shown_lake_at(cell)?.0 + 1);
                of_cells(&|cell| {
                    if water.depth_at(cell) > 0.0 { label(cell).unwrap_or(0) as f64 } else { 0.0 }
                });
            }
            Self::Catchments => {
                let water = terrain.water();
                let budget = Budget::new(&water);
                of_cells(&|cell| budget.fed_by(cell).into());
            }
            Self::Direction => {
                let (drainage, codes) = (ground.drainage(), esri_codes(map));
                of_cells(&|cell| drainage.step(cell).map_or(0, |step| codes[step]).into());
            }
            Self::Accumulation => {
                let drainage = ground.drainage();
                of_cells(&|cell| drainage.counts[cell].into());
            }
            Self::UpstreamArea => {
                let drainage = ground.drainage();
                of_cells(&|cell| drainage.area(cell));
            }
            Self::Streams => {
                let mut orders = vec![0; map.cells()];
                for link in &ground.streams(terrain.stream_area()).links {
                    link.cells.iter().for_each(|&cell| orders[cell as usize] = link.order);
                }
                of_cells(&|cell| orders[cell].into());
            }
            Self::Watershed => {
                let watershed = ground.drainage().upstream(terrain.outlet()?.0);
                of_cells(&|cell| u8::from(watershed.contains(cell)).into());
            }
            Self::Difference => {
                let other = terrain.baseline.as_ref().ok_or(StudyError::NothingToCompare)?;
                let (own, other) = (terrain.water(), other.water());
                of_cells(&|cell| own.shown_depth_at(cell) - other.shown_depth_at(cell));
            }
            Self::Drained => {
                let surface = drained_surface(terrain);
                take(&|row, levels| surface.copy_to(map.row_span(row), levels));
            }
        }
        Ok(())
    }
}

/// The codes are points of the compass, also on a map that is stored upside down or mirrored.
fn esri_codes(map: &Map) -> [u8; 8] {
    let [_, eastward, .., northward] =
        map.place.transform.unwrap_or([0.0, 1.0, 0.0, 0.0, 0.0, -1.0]);
    RING.map(|(across, down)| {
        let upright = (
            if eastward < 0.0 { -across } else { across },
            if northward > 0.0 { -down } else { down },
        );
        RING.iter().position(|&it| it == upright).map_or(0, |step| ESRI_CODES[step])
    })
}

/// Whole numbers have no room for a gradient, so they become floats.
fn drained_surface(terrain: &Terrain) -> Heights {
    let (layout, filled) = (terrain.ground.layout(), &**terrain.ground.filled());
    let flats = flats_of(layout, filled);
    if has_float_heights(terrain.ground.conditioned()) {
        return with_cells!(filled, cells => drained(layout, cells.clone(), &flats).into());
    }
    let mut heights = Vec::new();
    filled.copy_to(0..filled.len(), &mut heights);
    drained(layout, heights, &flats).into()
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

//! All that can be had of a flooded map. [`table`] declares each layer once, for every use.

mod outline;
mod rasters;
mod tables;
mod vectors;

use std::io::{self, Write};

use ghostline_core::kind::{LayerOf, ReadError};

use crate::format::{MapFormat, TABLES, geojson};
use crate::study::StudyError;
use crate::{Terrain, draw};
pub use rasters::{Layer, check, loss, projection, write};
pub use tables::{curve, lakes, write_lakes};

const GEOJSON: &str = ".geojson";

type Writer = fn(&Terrain, &mut dyn Write) -> io::Result<()>;

/// The forms in which a layer can be written.
#[derive(Clone, Copy, Default)]
struct Forms {
    raster: Option<Layer>,
    table: Option<Writer>,
    vector: Option<Writer>,
}

pub(crate) fn table() -> Vec<LayerOf<Terrain>> {
    let raster = |raster| Forms { raster: Some(raster), ..Forms::default() };
    let table = |write: Writer| Forms { table: Some(write), ..Forms::default() };
    let vector = |write: Writer, others: Forms| Forms { vector: Some(write), ..others };
    vec![
        layer(
            "surface",
            "The top of the water, or of the ground where that is dry",
            raster(Layer::Surface),
        ),
        layer("depth", "The depth of the water in each cell", raster(Layer::Depth)),
        layer("ground", "The ground, with its dams, culverts and breaches", raster(Layer::Ground)),
        layer("labels", "Each cell's lake, from 1, or 0 if it is dry", raster(Layer::Labels)),
        layer(
            "lakes",
            "Each lake's size, spill point, catchment and overflow, as a table or as polygons",
            vector(vectors::lakes, table(|terrain, out| write_lakes(terrain, out))),
        ),
        layer(
            "catchments",
            "The id of the lake that each cell feeds, or 0 for none",
            vector(vectors::catchments, raster(Layer::Catchments)),
        )
        .overlay(draw::catchments),
        layer(
            "overflows",
            "The way and the volume of each lake's overflow",
            vector(vectors::overflows, Forms::default()),
        )
        .overlay(draw::overflows),
        layer(
            "direction",
            "Where each cell drains once all is full, in Esri's codes",
            raster(Layer::Direction),
        ),
        layer(
            "accumulation",
            "How many cells drain through each, itself included",
            raster(Layer::Accumulation),
        ),
        layer(
            "upstream-area",
            "The area that drains through each cell",
            raster(Layer::UpstreamArea),
        ),
        layer(
            "streams",
            "The Strahler order of the cells that drain at least `stream-area`",
            vector(vectors::streams, raster(Layer::Streams)),
        )
        .overlay(draw::streams),
        layer(
            "watershed",
            "All that drains through `outlet`",
            vector(vectors::watershed, raster(Layer::Watershed)),
        )
        .overlay(draw::watershed)
        .check(|terrain| lacks(terrain.outlet())),
        layer(
            "curve",
            "The area and volume of `pond` at each level, as a table or a plot",
            table(tables::write_curve),
        )
        .picture(|terrain| Ok(draw::plot(&terrain.curve()?, &terrain.units())))
        .check(|terrain| lacks(terrain.curve())),
        layer(
            "difference",
            "The depth, less that of the scenario that it is compared with",
            raster(Layer::Difference),
        )
        .check(|terrain| lacks(terrain.baseline.as_ref().ok_or(StudyError::NothingToCompare))),
        layer(
            "drained",
            "The filled surface, with the least gradient that lets its flats drain",
            raster(Layer::Drained),
        ),
    ]
}

fn lacks<Found>(found: Result<Found, StudyError>) -> Result<(), ReadError> {
    found.map(drop).map_err(Into::into)
}

fn layer(name: &'static str, help: &'static str, forms: Forms) -> LayerOf<Terrain> {
    let of_rasters = MapFormat::writable_extensions().filter(|_| forms.raster.is_some());
    let of_tables = TABLES.iter().rev().copied().filter(|_| forms.table.is_some());
    let extensions = of_rasters.chain(of_tables).chain(forms.vector.map(|_| GEOJSON)).collect();
    let layer = LayerOf::new(name, help).data(extensions, move |terrain, extension, out| {
        match (forms.vector.filter(|_| extension == GEOJSON).or(forms.table), forms.raster) {
            (Some(write), _) => write(terrain, out),
            (None, Some(raster)) => {
                write(terrain, raster, MapFormat::named(extension).unwrap_or(MapFormat::Csv), out)
            }
            (None, None) => Err(io::ErrorKind::Unsupported.into()),
        }
    });
    let layer = layer.remark(move |terrain: &Terrain, extension| {
        let place = &terrain.ground.map.place;
        let has_system = place.projection.is_some() || place.keys.as_ref().is_some_and(|it| it.is_projected() || it.is_geographic());
        let remark = if extension == GEOJSON && has_system && geojson::name_of_system(place).is_err() {
            "the map's coordinate system has no name that GeoJSON can give; the coordinates are the map's, so assign its CRS in your GIS"
        } else if forms.raster == Some(Layer::Catchments) && terrain.runoff_depth() == 0.0 {
            "no rain has run off, so there is no lake for any cell to feed"
        } else {
            return None;
        };
        Some(remark.to_owned())
    });
    match forms.raster {
        Some(raster) => layer.array(move |terrain| Ok(rasters::array(terrain, raster)?)),
        None => layer,
    }
}

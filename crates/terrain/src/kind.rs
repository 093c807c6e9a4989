//! Terrain's files and layers, its source that is typed in place, and its example.

use std::path::Path;

use ghostline_core::kind::{
    Array, Example, Fit, FormatOf, Kind, Loaded, ReadError, Recipe, Request, SidecarName,
};

use crate::Terrain;
use crate::format::{self, MapFormat, Read, Sidecar};
use crate::layers::{self, Layer};

const FORMATS: [(&[&str], MapFormat); 6] = [
    (&[".tif", ".tiff"], MapFormat::GeoTiff),
    (&[".asc"], MapFormat::Ascii),
    (&[".npy"], MapFormat::Npy),
    (&[".hgt"], MapFormat::Hgt),
    (&[".png"], MapFormat::Png),
    (TABLES, MapFormat::Csv),
];
const TABLES: &[&str] = &[".txt", ".csv"];
/// What GDAL and QGIS work out from a raster's cells: overviews, statistics and a mask.
const DERIVED: &[&str] = &["ovr", "aux.xml", "msk", "ovr.aux.xml", "msk.ovr", "msk.aux.xml"];

const LANDSCAPE: Recipe<Terrain> = Example::new(
    "landscape",
    "Landscape",
    "Rain on generated hills: build a dam, or dig a channel",
)
.of(landscape, "480x300")
.with(&[("rain", "0.005")])
.shown_at(60);

/// Terrain, for the catalog.
pub fn kind() -> Kind<Terrain> {
    let mut kind = Kind::new("terrain");
    for (extensions, format) in FORMATS {
        kind = kind.with_format(file(extensions, format));
    }
    kind = raster(kind, "depth", "The depth of the water in each cell", Layer::Depth);
    kind = raster(kind, "labels", "Each cell's lake, from 1, or 0 if it is dry", Layer::Labels);
    let help = "A .csv of each lake's area, volume, depth and spill point";
    kind = kind.with_layer("lakes", help, TABLES.to_vec(), |terrain, _, out| {
        layers::write_lakes(terrain, out)
    });
    let help = "The filled surface, with the least gradient that lets its flats drain";
    raster(kind, "drained", help, Layer::Drained)
        .prefix("landscape:", landscape)
        .array("surface", |terrain| Ok(Array::Heights(terrain.size().0, terrain.surface())))
        .array("depth", |terrain| Ok(Array::Heights(terrain.size().0, terrain.depths())))
        .array("ground", |terrain| Ok(Array::Heights(terrain.size().0, terrain.heights())))
        .array("labels", |terrain| Ok(Array::Labels(terrain.size().0, layers::labels(terrain))))
        .array("drained", |terrain| {
            Ok(Array::Heights(terrain.size().0, layers::drained_heights(terrain)))
        })
        .shelf(Example::FIRST_SHELF, &[LANDSCAPE])
}

fn file(extensions: &[&'static str], format: MapFormat) -> FormatOf<Terrain> {
    let file = match format {
        MapFormat::Csv => FormatOf::text(extensions, table)
            .fit(|text| if format::is_grid(text) { Fit::Maybe } else { Fit::No }),
        MapFormat::Ascii => FormatOf::text(extensions, |text, request| {
            Ok(loaded(format::read_text(text, &beside(request))?))
        })
        .companion("prj", |terrain| layers::projection(terrain).map(str::to_owned)),
        _ => FormatOf::bytes(extensions, move |bytes, request| {
            Ok(loaded(format::read_bytes(format, bytes, request.file_name, &beside(request))?))
        }),
    };
    let file = match format {
        MapFormat::Csv => file,
        _ => (file.large().derived(DERIVED))
            .shown_by(move |start| MapFormat::shown_by(start) == Some(format))
            .sidecars(|extension| Sidecar::ALL.map(|sidecar| names(sidecar, extension)).into()),
    };
    if !format.is_writable() {
        return file;
    }
    file.written(move |terrain, _, out| layers::write(terrain, Layer::Surface, format, out))
        .check(move |terrain| layers::check(terrain, format))
        .loss(move |terrain| layers::loss(terrain, format))
}

/// Adds a layer that can be saved in every format that a map can.
fn raster(
    kind: Kind<Terrain>,
    name: &'static str,
    help: &'static str,
    layer: Layer,
) -> Kind<Terrain> {
    let writable = FORMATS.into_iter().filter(|(_, format)| format.is_writable());
    let extensions = writable.flat_map(|(extensions, _)| extensions).copied().collect();
    kind.with_layer(name, help, extensions, move |terrain, extension, out| {
        let format = FORMATS.into_iter().find(|(extensions, _)| extensions.contains(&extension));
        layers::write(terrain, layer, format.map_or(MapFormat::Csv, |it| it.1), out)
    })
}

fn loaded(Read { terrain, notices }: Read) -> Loaded<Terrain> {
    Loaded { notices, ..Loaded::new(terrain) }
}

fn landscape(size: &str, _: &Request<'_>) -> Result<Loaded<Terrain>, ReadError> {
    Ok(loaded(format::read_landscape(size)?))
}

fn table(text: &str, _: &Request<'_>) -> Result<Loaded<Terrain>, ReadError> {
    let mut map = loaded(format::read_text(text, &|_| None)?);
    // Two columns or two rows are more often a list of walls with something beside it.
    let (columns, rows) = map.world.size();
    if columns.min(rows) < 3 {
        let doubt = format!(
            "took this for a map of {columns} x {rows} cells, which can hold no water; walls are one row or one column of whole numbers"
        );
        map.notices.push(doubt.into());
    }
    Ok(map)
}

fn beside(request: &Request<'_>) -> impl Fn(Sidecar) -> Option<std::io::Result<Vec<u8>>> {
    let name = request.file_name.to_lowercase();
    let extension = Path::new(name.trim_end_matches(".gz")).extension().unwrap_or_default();
    let extension = extension.to_string_lossy().into_owned();
    move |sidecar| (request.beside)(&names(sidecar, &extension))
}

/// What a `sidecar` may be called, beside a map of this `extension`, which is in lower case with no dot.
fn names(sidecar: Sidecar, extension: &str) -> Vec<SidecarName> {
    let replacing = |extensions: &[&str]| {
        extensions.iter().map(|&it| SidecarName::Replacing(it.to_owned())).collect()
    };
    match sidecar {
        Sidecar::Projection => replacing(&["prj"]),
        Sidecar::Auxiliary => vec![SidecarName::Following("aux.xml")],
        Sidecar::Mask => vec![SidecarName::Following("msk")],
        // NumPy has no custom, so its arrays go with the world file of the raster that they came from.
        Sidecar::WorldFile if extension == "npy" => replacing(&["npyw", "tfw", "pgw", "wld"]),
        Sidecar::WorldFile => {
            let ends = extension.chars().take(1).chain(extension.chars().last());
            let short: String = ends.chain(['w']).collect();
            replacing(&[&short, &format!("{extension}w"), "wld"])
        }
    }
}

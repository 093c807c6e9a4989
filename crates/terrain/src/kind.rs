//! Terrain's files and layers, its source that is typed in place, and its example.

use std::io::Read as _;
use std::path::{Path, PathBuf};

use ghostline_core::kind::{
    Example, Fit, Folders, FormatOf, Kind, LARGEST_FILE, Loaded, ReadError, Recipe, Request,
    StreamedFate, Wanted,
};

use crate::format::{self, MapFormat, Read, Sidecar, Stored, mosaic, vrt};
use crate::layers::{self, Layer};
use crate::streamed::{self, Output};
use crate::{Terrain, remarks};

const VRT: &str = ".vrt";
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
    let formats = MapFormat::ALL.into_iter().map(|(extensions, format)| file(extensions, format));
    let virtual_raster = FormatOf::text(&[VRT], |text, request| {
        Ok(loaded(vrt::open(text, request.folder, request.folders)?.settled().whole()?, request))
    });
    let kind = formats.chain([virtual_raster]).fold(Kind::new("terrain"), Kind::with_format);
    let kind = (layers::table().into_iter().fold(kind, Kind::with_layer))
        .prefix("landscape:", landscape)
        .in_parts(folder, tiles)
        .compared(|terrain, other| Ok(terrain.compared_with(other)?))
        .remarks(remarks::of)
        .restored(|terrain, folders| terrain.folders = Some(folders.clone().into()), |_, _| {})
        .shelf(Example::FIRST_SHELF, &[LANDSCAPE]);
    // A browser has no command line, and no map that is larger than its memory.
    if cfg!(target_family = "wasm") { kind } else { kind.streamed(stream) }
}

fn file(extensions: &[&'static str], format: MapFormat) -> FormatOf<Terrain> {
    let file = match format {
        MapFormat::Csv => FormatOf::text(extensions, table)
            .fit(|text| if format::is_grid(text) { Fit::Maybe } else { Fit::No }),
        MapFormat::Ascii => FormatOf::text(extensions, |text, request| {
            Ok(loaded(format::read_text(text, &beside(request))?, request))
        })
        .companion("prj", |terrain| layers::projection(terrain).map(str::to_owned)),
        _ => FormatOf::bytes(extensions, move |bytes, request| {
            Ok(loaded(
                format::read_bytes(format, bytes, request.file_name, &beside(request))?,
                request,
            ))
        }),
    };
    let file = match format {
        MapFormat::Csv => file,
        _ => (file.large().derived(DERIVED))
            .signature(move |start| MapFormat::detect(start) == Some(format))
            .sidecars(|extension| Sidecar::ALL.map(|sidecar| sidecar.names(extension)).into()),
    };
    if !format.is_writable() {
        return file;
    }
    file.written(move |terrain, _, out| layers::write(terrain, Layer::Surface, format, out))
        .check(move |terrain| layers::check(terrain, format))
        .loss(move |terrain| layers::loss(terrain, format))
}

fn loaded(Read { mut terrain, notices }: Read, request: &Request<'_>) -> Loaded<Terrain> {
    terrain.folders = Some(request.folders.clone().into());
    Loaded { notices, ..Loaded::new(terrain) }
}

fn landscape(size: &str, request: &Request<'_>) -> Result<Loaded<Terrain>, ReadError> {
    Ok(loaded(format::read_landscape(size)?, request))
}

fn table(text: &str, request: &Request<'_>) -> Result<Loaded<Terrain>, ReadError> {
    let mut map = loaded(format::read_text(text, &|_| None)?, request);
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
    |sidecar| (request.beside)(&sidecar.names_beside(request.file_name.as_ref()))
}

fn folder(path: &Path, request: &Request<'_>) -> Result<Loaded<Terrain>, ReadError> {
    Ok(loaded(mosaic::open_folder(path, request.folders)?.settled().whole()?, request))
}

/// Up to so many of the first bytes of the file at `path`, if that is one.
fn start_of(path: &Path, folders: &Folders, most: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    (folders.open)(path).ok()?.take(most).read_to_end(&mut bytes).ok().map(|_| bytes)
}

fn text_of_vrt(path: &Path, folders: &Folders) -> Option<String> {
    path.extension().filter(|extension| extension.eq_ignore_ascii_case(&VRT[1..]))?;
    Some(ghostline_core::text::decode(&start_of(path, folders, LARGEST_FILE)?).into_owned())
}

fn tiles(path: &Path, folders: &Folders) -> Vec<PathBuf> {
    match text_of_vrt(path, folders) {
        Some(text) => vrt::tiles_of(&text, path.parent().unwrap_or(path)),
        None => mosaic::tiles_in(path, folders),
    }
}

fn stream(
    path: &Path,
    request: &Request<'_>,
    wanted: &[Wanted<'_>],
) -> Result<Option<StreamedFate>, ReadError> {
    let folders = request.folders;
    let stored = match start_of(path, folders, 16).map(|start| MapFormat::detect(&start)) {
        _ if let Some(text) = text_of_vrt(path, folders) => {
            vrt::open(&text, request.folder, folders)
        }
        Some(Some(format @ (MapFormat::GeoTiff | MapFormat::Npy))) => {
            Stored::at(path, format, folders)
        }
        Some(_) => return Ok(None),
        None => mosaic::open_folder(path, folders),
    };
    let output = |wanted: &Wanted<'_>| {
        let output = match wanted.layer.map(str::to_lowercase).as_deref() {
            None | Some("surface") => Output::Surface,
            Some("depth") => Output::Depth,
            Some(_) => return None,
        };
        Some((output, MapFormat::named(wanted.extension)?))
    };
    // What is wrong with a file is better told by its ordinary reader.
    let Ok(stored) = stored else { return Ok(None) };
    streamed::plan(stored.settled(), request.settings, wanted.iter().map(output).collect())
}

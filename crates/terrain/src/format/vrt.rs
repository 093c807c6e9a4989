//! GDAL's virtual rasters, as far as `gdalbuildvrt` makes them of tiles that lie on one grid.

use std::path::{Path, PathBuf};

use ghostline_core::kind::Folders;
use ghostline_core::table::number;
use ghostline_core::text::excerpt;
use roxmltree::{Document, Node};

use super::band::{Auxiliary, child_text};
use super::mosaic::{Mosaic, REMEDY, Tile, fault, open_tile, whole};
use super::{Header, Stored};
use crate::TerrainError;
use crate::grid::checked_sides;
use crate::number::NumberType;

const BAND: &str = "VRTRasterBand";
/// What a source may say that would change its numbers.
const CONVERSIONS: [&str; 5] =
    ["ScaleOffset", "ScaleRatio", "LUT", "Exponent", "ColorTableComponent"];
const TYPES: [(&str, NumberType); 10] = [
    ("Byte", NumberType::U8),
    ("Int8", NumberType::I8),
    ("UInt16", NumberType::U16),
    ("Int16", NumberType::I16),
    ("UInt32", NumberType::U32),
    ("Int32", NumberType::I32),
    ("UInt64", NumberType::U64),
    ("Int64", NumberType::I64),
    ("Float32", NumberType::F32),
    ("Float64", NumberType::F64),
];

fn damaged(reason: impl ToString) -> TerrainError {
    TerrainError::Damaged("VRT", reason.to_string())
}

fn unsupported(found: impl ToString) -> TerrainError {
    let expected = "one band of plain GeoTIFF tiles; `gdal_translate` can make a GeoTIFF of it";
    TerrainError::Unsupported(found.to_string(), expected)
}

fn is_source(node: &Node<'_, '_>) -> bool {
    node.tag_name().name().ends_with("Source")
}

/// The files that the VRT in `folder` with this `text` names.
pub fn tiles_of(text: &str, folder: &Path) -> Vec<PathBuf> {
    let Ok(document) = Document::parse(text) else { return Vec::new() };
    document.descendants().filter(is_source).filter_map(|it| path_of(it, folder).ok()).collect()
}

pub fn open(text: &str, folder: &Path, folders: &Folders) -> Result<Stored<'static>, TerrainError> {
    let document = Document::parse(text).map_err(damaged)?;
    let dataset = document.root_element();
    let side = |name| {
        let side = dataset.attribute(name).and_then(|it| it.trim().parse().ok());
        side.ok_or_else(|| damaged(format_args!("it has no {name}")))
    };
    let size = checked_sides(side("rasterXSize")?, side("rasterYSize")?)?;
    let bands = Vec::from_iter(dataset.children().filter(|it| it.has_tag_name(BAND)));
    let [band] = bands[..] else {
        return Err(unsupported(format_args!("a VRT with {} bands", bands.len())));
    };
    if let Some(class) = [dataset, band].into_iter().find_map(|it| it.attribute("subClass")) {
        return Err(unsupported(format_args!("a {}", excerpt(class))));
    }
    let name = band.attribute("dataType").unwrap_or("Byte");
    let number_type = TYPES.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1);
    let number_type =
        number_type.ok_or_else(|| unsupported(format_args!("the type {}", excerpt(name))))?;
    let mut tiles = Vec::new();
    for source in band.children().filter(is_source) {
        tiles.extend(tile(source, folder, size)?);
    }

    let mut header = Header::new(size, number_type);
    header.take_auxiliary(Auxiliary::of(dataset, BAND));
    let first =
        open_tile(&tiles.first().ok_or_else(|| damaged("it has no tiles"))?.path, folders)?.header;
    // A tile's own keys say the same as the VRT's text, in a form that more programs read.
    let is_alike =
        first.place.epsg_code().is_some() && first.place.epsg_code() == header.place.epsg_code();
    if is_alike || first.description == header.description && header.place.epsg_code().is_none() {
        header.place.keys = first.place.keys;
        header.band.unit = header.band.unit.take().or(first.band.unit);
    }
    let (folders, nodata) = (folders.clone(), header.band.nodata.take());
    let mosaic = Mosaic { tiles, folders, columns: size.0, number_type, nodata, overruler: None };
    Ok(Stored { header, cells: Box::new(mosaic) })
}

fn path_of(source: Node<'_, '_>, folder: &Path) -> Result<PathBuf, TerrainError> {
    let name = source.children().find(|it| it.has_tag_name("SourceFilename"));
    let (name, text) = name
        .and_then(|it| Some((it, it.text()?.trim())))
        .ok_or_else(|| damaged("a source has no file"))?;
    if text.starts_with("/vsi") || text.contains("://") {
        return Err(fault(
            Path::new(text),
            "it is no file on this computer; download or unpack it first",
        ));
    }
    // One that was made on Windows has its separators.
    let is_relative = name.attribute("relativeToVRT") == Some("1");
    Ok(if is_relative { folder.join(text.replace('\\', "/")) } else { text.into() })
}

/// The part of a `source` that lies in a map of this `size`, if any does.
fn tile(
    source: Node<'_, '_>,
    folder: &Path,
    size: (usize, usize),
) -> Result<Option<Tile>, TerrainError> {
    let (path, kind) = (path_of(source, folder)?, source.tag_name().name());
    if !["SimpleSource", "ComplexSource"].contains(&kind) {
        return Err(unsupported(format_args!("a VRT with a {}", excerpt(kind))));
    } else if let Some(conversion) =
        CONVERSIONS.into_iter().find(|&it| child_text(source, it).is_some())
    {
        return Err(unsupported(format_args!("a VRT with a {conversion}")));
    } else if child_text(source, "SourceBand").is_some_and(|band| band != "1") {
        return Err(unsupported("a VRT of another band than the first"));
    }
    let rectangle = |name: &str| {
        let node = source.children().find(|it| it.has_tag_name(name));
        let numbers =
            ["xOff", "yOff", "xSize", "ySize"].map(|key| node?.attribute(key).and_then(number));
        match numbers.map(|it| it.map(whole)) {
            [Some(Some(x)), Some(Some(y)), Some(Some(width)), Some(Some(height))] => {
                Ok(([x, y], [width, height]))
            }
            [Some(_), Some(_), Some(_), Some(_)] => {
                Err(fault(&path, format_args!("it is off the map's grid; {REMEDY}")))
            }
            _ => Err(damaged(format_args!("a source has no {name}"))),
        }
    };
    let ((from, own_size), (to, size_in_map)) = (rectangle("SrcRect")?, rectangle("DstRect")?);
    if own_size != size_in_map {
        return Err(fault(
            &path,
            format_args!("its cells have another size than the map's; {REMEDY}"),
        ));
    }
    let cut = |axis: usize, length: usize| {
        let skipped = (-from[axis]).max(-to[axis]).max(0);
        let kept = own_size[axis].min(length as i64 - to[axis]) - skipped;
        (kept > 0).then(|| [from[axis] + skipped, to[axis] + skipped, kept].map(|it| it as usize))
    };
    let nodata = child_text(source, "NODATA").and_then(|it| number(&it));
    let tile = |(x, y): ([usize; 3], [usize; 3])| Tile {
        path,
        from: (x[0], y[0]),
        to: (x[1], y[1]),
        size: (x[2], y[2]),
        nodata,
    };
    Ok(cut(0, size.0).zip(cut(1, size.1)).map(tile))
}

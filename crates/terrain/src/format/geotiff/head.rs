//! The start of a GeoTIFF that is written: its directory, which comes before its chunks.

use std::io::Cursor;
use std::ops::Range;

use tiff::encoder::{TiffEncoder, TiffKind};
use tiff::{TiffResult, tags::Tag};

use super::GDAL_METADATA;
use super::predictor::Predictor;
use crate::crs::{CellUnit, HeightUnit, geokeys::GeoKeys};
use crate::format::band::{item, items_except};
use crate::format::{Meaning, Sheet};
use crate::{number::Kind, place::Place};

const DEFLATE: u16 = 8;

/// How an image is cut up.
#[derive(Clone, Copy)]
pub enum Chunking {
    /// Plain strips of this many rows.
    Strips(usize),
    /// Tiles of this many columns and rows, with Deflate after a predictor.
    Tiles(usize, usize),
}

/// For an image of so many `rows` that are like those of `sheet`, whose chunks lie at these `places`. Its
/// length does not depend on where those are.
pub fn head<Size: TiffKind>(
    sheet: &Sheet<'_>,
    rows: usize,
    chunking: Chunking,
    places: &[Range<u64>],
) -> TiffResult<Vec<u8>> {
    let (map, number_type) = (sheet.map, sheet.number_type);
    let sample_format: u16 = match number_type.kind() {
        Kind::Unsigned => 1,
        Kind::Signed => 2,
        Kind::Float => 3,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::<_, Size>::new_generic(&mut bytes)?;
    let mut tags = encoder.image_directory()?;
    tags.write_tag(Tag::ImageWidth, map.columns as u32)?;
    tags.write_tag(Tag::ImageLength, rows as u32)?;
    tags.write_tag(Tag::BitsPerSample, 8 * number_type.bytes() as u16)?;
    tags.write_tag(Tag::SampleFormat, sample_format)?;
    for tag in [Tag::PhotometricInterpretation, Tag::SamplesPerPixel, Tag::PlanarConfiguration] {
        tags.write_tag(tag, 1_u16)?;
    }
    let [of_starts, of_lengths] = match chunking {
        Chunking::Strips(rows) => {
            tags.write_tag(Tag::Compression, 1_u16)?;
            tags.write_tag(Tag::RowsPerStrip, rows as u32)?;
            [Tag::StripOffsets, Tag::StripByteCounts]
        }
        Chunking::Tiles(columns, rows) => {
            tags.write_tag(Tag::Compression, DEFLATE)?;
            tags.write_tag(Tag::Predictor, Predictor::for_numbers(number_type) as u16)?;
            tags.write_tag(Tag::TileWidth, columns as u32)?;
            tags.write_tag(Tag::TileLength, rows as u32)?;
            [Tag::TileOffsets, Tag::TileByteCounts]
        }
    };
    let list = |number: fn(&Range<u64>) -> u64| {
        places.iter().map(number).map(Size::convert_offset).collect::<TiffResult<Vec<_>>>()
    };
    tags.write_tag(of_starts, Size::convert_slice(&list(|it| it.start)?))?;
    tags.write_tag(of_lengths, Size::convert_slice(&list(|it| it.end - it.start)?))?;

    let (keys, place) = georeferencing(&map.place);
    let metadata = Some(band_items(sheet, &keys)).filter(|items| !items.is_empty());
    let (x, y) = place.locate(keys.anchor(), keys.anchor());
    let (scale, tie_points, matrix) = match place.transform {
        Some([_, width, 0.0, _, 0.0, height]) if width > 0.0 && height < 0.0 => {
            (vec![width, -height, 0.0], vec![0.0, 0.0, 0.0, x, y, 0.0], Vec::new())
        }
        Some([_, a, b, _, c, d]) => {
            let rows = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            (Vec::new(), Vec::new(), rows.concat())
        }
        None => (Vec::new(), keys.tie_points, Vec::new()),
    };
    let lists = [
        (Tag::ModelPixelScaleTag, scale),
        (Tag::ModelTiepointTag, tie_points),
        (Tag::ModelTransformationTag, matrix),
        (Tag::GeoDoubleParamsTag, keys.numbers),
    ];
    for (tag, numbers) in lists.iter().filter(|(_, numbers)| !numbers.is_empty()) {
        tags.write_tag(*tag, &numbers[..])?;
    }
    if !keys.directory.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys.directory[..])?;
    }
    let nodata = sheet.nodata.or((keys.declares_nan || sheet.has_missing).then_some(f64::NAN));
    let texts = [
        (Tag::GeoAsciiParamsTag, Some(keys.text).filter(|text| !text.is_empty())),
        (GDAL_METADATA, metadata.map(|items| format!("<GDALMetadata>{items}</GDALMetadata>"))),
        (Tag::GdalNodata, nodata.map(|value| number_type.spell(value))),
    ];
    for (tag, text) in texts {
        text.map_or(Ok(()), |text| tags.write_tag(tag, &*text))?;
    }
    tags.finish()?;
    Ok(bytes.into_inner())
}

/// The keys to write for `place`, which are its own if it has any, and the place in their units.
fn georeferencing(place: &Place) -> (GeoKeys, Place) {
    let (own, unit) = (place.keys.clone().unwrap_or_default(), place.system.cell_unit);
    // A GeoTIFF that was only guessed to be in degrees is not given a datum that it never had.
    let is_guess = place.keys.is_some() && place.projection.is_none() && unit == CellUnit::DEGREES;
    if !own.directory.is_empty() || is_guess {
        return (own, place.clone());
    }
    let GeoKeys { directory, numbers, text, .. } =
        GeoKeys::made_up(place.projection.as_deref(), unit);
    let keys = GeoKeys { directory, numbers, text, ..own };
    let factor = match unit {
        CellUnit::Angle(degrees) if keys.well_known_text().is_none() => degrees,
        _ => 1.0,
    };
    let transform = place.transform.map(|numbers| numbers.map(|it| it * factor));
    (keys, Place { transform, ..place.clone() })
}

/// What GDAL is told about the numbers of `sheet`.
fn band_items(sheet: &Sheet<'_>, keys: &GeoKeys) -> String {
    let mut items = match sheet.meaning {
        Meaning::Heights => keys.height_metadata.clone(),
        Meaning::Scaled(it) => {
            item("offset", it.offset) + &item("scale", it.scale) + &keys.height_metadata
        }
        Meaning::Depths => String::new(),
        Meaning::Other => return String::new(),
    };
    if let HeightUnit::Length(unit) = sheet.map.place.system.height_unit
        && let Some(name) = unit.spelling()
    {
        items = items_except(&items, &["unittype"]) + &item("unittype", name);
    }
    items
}

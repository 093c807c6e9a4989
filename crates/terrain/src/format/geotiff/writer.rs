//! Plain strips, which every program reads, after a directory. So the file can be streamed.

use std::io::{self, Cursor, Write};

use tiff::encoder::{TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::{TiffResult, tags::Tag};

use super::GDAL_METADATA;
use crate::crs::{CellUnit, HeightUnit, geokeys::GeoKeys};
use crate::format::band::{item, items_except};
use crate::format::{Meaning, Sheet};
use crate::{number::Kind, place::Place};

const STRIP_BYTES: usize = 64 << 10;
/// A plain TIFF counts its bytes in 32 bits.
const BIG_FROM: u64 = 4_000_000_000;

pub fn write(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    let is_big = sheet.map.cells() as u64 * sheet.number_type.bytes() as u64 >= BIG_FROM;
    let head = if is_big { head::<TiffKindBig> } else { head::<TiffKindStandard> };
    // The directory's length does not depend on where it says that the strips begin.
    let start = head(sheet, 0).map_err(io::Error::other)?.len().next_multiple_of(16);
    let mut head = head(sheet, start as u64).map_err(io::Error::other)?;
    head.resize(start, 0);
    out.write_all(&head)?;
    sheet.write_bytes(sheet.nodata, out)
}

/// All that comes before the strips, which begin at `start`.
fn head<Size: TiffKind>(sheet: &Sheet<'_>, start: u64) -> TiffResult<Vec<u8>> {
    let (map, number_type) = (sheet.map, sheet.number_type);
    let line_bytes = map.columns * number_type.bytes();
    let strip_rows = (STRIP_BYTES / line_bytes).clamp(1, map.rows);
    let strips = |bytes: &dyn Fn(usize) -> u64| {
        (0..map.rows)
            .step_by(strip_rows)
            .map(|row| Size::convert_offset(bytes(row)))
            .collect::<TiffResult<Vec<_>>>()
    };
    let starts = strips(&|row| start + row as u64 * line_bytes as u64)?;
    let lengths = strips(&|row| (strip_rows.min(map.rows - row) * line_bytes) as u64)?;
    let sample_format: u16 = match number_type.kind() {
        Kind::Unsigned => 1,
        Kind::Signed => 2,
        Kind::Float => 3,
    };

    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::<_, Size>::new_generic(&mut bytes)?;
    let mut tags = encoder.image_directory()?;
    tags.write_tag(Tag::ImageWidth, map.columns as u32)?;
    tags.write_tag(Tag::ImageLength, map.rows as u32)?;
    tags.write_tag(Tag::BitsPerSample, 8 * number_type.bytes() as u16)?;
    tags.write_tag(Tag::SampleFormat, sample_format)?;
    for tag in [
        Tag::Compression,
        Tag::PhotometricInterpretation,
        Tag::SamplesPerPixel,
        Tag::PlanarConfiguration,
    ] {
        tags.write_tag(tag, 1_u16)?;
    }
    tags.write_tag(Tag::RowsPerStrip, strip_rows as u32)?;
    tags.write_tag(Tag::StripOffsets, Size::convert_slice(&starts))?;
    tags.write_tag(Tag::StripByteCounts, Size::convert_slice(&lengths))?;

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
    let nodata =
        sheet.nodata.or((keys.declares_nan || map.missing_cells() > 0).then_some(f64::NAN));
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
        Meaning::Labels => return String::new(),
    };
    if let HeightUnit::Length(unit) = sheet.map.place.system.height_unit
        && let Some(name) = unit.spelling()
    {
        items = items_except(&items, &["unittype"]) + &item("unittype", name);
    }
    items
}

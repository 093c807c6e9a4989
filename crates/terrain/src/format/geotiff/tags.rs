//! The tags that place an image on the Earth, and say what its numbers mean.

use tiff::tags::Tag;

use super::{Directory, GDAL_METADATA, damaged, text};
use crate::crs::geokeys::GeoKeys;
use crate::format::Header;
use crate::format::band::{Band, items_except};
use crate::{TerrainError, place::Place};

fn numbers(directory: &mut Directory<'_>, tag: Tag) -> Result<Vec<f64>, TerrainError> {
    let numbers = directory.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?;
    let numbers = numbers.unwrap_or_default();
    let is_sound = numbers.iter().all(|number| number.is_finite());
    if is_sound { Ok(numbers) } else { Err(damaged("its georeferencing is not made of numbers")) }
}

/// Gives a `header` the place, the coordinate system and the band.
pub fn read(
    directory: &mut Directory<'_>,
    declares_nan: bool,
    header: &mut Header,
) -> Result<(), TerrainError> {
    let scale = numbers(directory, Tag::ModelPixelScaleTag)?;
    let matrix = numbers(directory, Tag::ModelTransformationTag)?;
    let items = items_except(&text(directory, GDAL_METADATA)?.unwrap_or_default(), &[]);
    let mut keys = GeoKeys {
        tie_points: numbers(directory, Tag::ModelTiepointTag)?,
        numbers: numbers(directory, Tag::GeoDoubleParamsTag)?,
        directory: directory.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        text: text(directory, Tag::GeoAsciiParamsTag)?.unwrap_or_default(),
        // The map keeps its scaling by itself, since an output may or may not have it.
        height_metadata: items_except(&items, &["scale", "offset"]),
        declares_nan,
    };
    header.band = Band::of_items(&items)
        .map_err(|error| damaged(format_args!("its metadata is not XML: {error}")))?;
    header.description = keys.describe();
    if header.band.scale.or(header.band.offset).is_none() {
        take_vertical_scale(&scale, &keys, header);
    }

    let transform = match (&scale[..], &keys.tie_points[..], &matrix[..]) {
        (&[width, height, ..], &[column, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
            if height < 0.0 {
                header.notices.push(
                    "the cells have a negative height; took north to be at the top, as GDAL does"
                        .into(),
                );
            }
            Some([x - column * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()])
        }
        (.., &[a, b, _, x, c, d, _, y, ..]) => Some([x, a, b, y, c, d]),
        _ => None,
    };
    keys.tie_points.retain(|_| transform.is_none());
    let shift = keys.anchor();
    let transform =
        transform.map(|[x, a, b, y, c, d]| [x - shift * (a + b), a, b, y - shift * (c + d), c, d]);
    let projection = keys.well_known_text().map(str::to_owned);
    header.place = Place { transform, keys: Some(keys), projection, ..Place::default() };
    if header.place.is_sound() { Ok(()) } else { Err(damaged("its cells have no area")) }
}

/// The third axis of the pixel scale and of the tie point scales the heights. Many writers put anything
/// there, so GDAL heeds it only in a file that has a vertical system.
fn take_vertical_scale(scale: &[f64], keys: &GeoKeys, header: &mut Header) {
    let (&[_, _, scale, ..], &[_, _, stored, _, _, height, ..]) = (scale, &keys.tie_points[..])
    else {
        return;
    };
    if scale != 0.0 && keys.has_vertical_system() {
        (header.band.scale, header.band.offset) = (Some(scale), Some(height - stored * scale));
    } else if scale != 0.0 && scale != 1.0 {
        header.notices.push(format!(
            "passed over a scale of {scale} for the heights, as GDAL does in a file with no vertical system"
        ).into());
    }
}

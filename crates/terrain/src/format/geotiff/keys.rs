//! The tags that place an image on the Earth.

use tiff::tags::Tag;

use super::{Directory, GDAL_METADATA, damaged, text};
use crate::TerrainError;
use crate::place::{GeoKeys, MODEL_TYPE, Place, Units};

const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_CITATION: u16 = 3073;
const LINEAR_UNITS: u16 = 3076;

const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
const PIXEL_IS_POINT: u16 = 2;
const WGS_84: u16 = 4326;
/// After this, Esri's software and GDAL carry a coordinate system as text.
const WELL_KNOWN_TEXT: &str = "ESRI PE String = ";

/// How far into a cell the point lies that the tags give.
pub fn anchor(keys: &GeoKeys) -> f64 {
    if keys.get(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 }
}

pub fn is_scaled(keys: &GeoKeys) -> bool {
    let scale = keys.height_metadata.split_once("role=\"scale\">");
    scale
        .is_some_and(|(_, rest)| rest.split('<').next().and_then(|it| it.parse().ok()) != Some(1.0))
}

pub fn read(directory: &mut Directory<'_>, declares_nan: bool) -> Result<Place, TerrainError> {
    let mut numbers = |tag| {
        let numbers = directory.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?;
        let numbers = numbers.unwrap_or_default();
        let is_sound = numbers.iter().all(|number| number.is_finite());
        if is_sound {
            Ok(numbers)
        } else {
            Err(damaged("its georeferencing is not made of numbers"))
        }
    };
    let (scale, matrix) =
        (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTransformationTag)?);
    let mut keys = GeoKeys {
        tie_points: numbers(Tag::ModelTiepointTag)?,
        numbers: numbers(Tag::GeoDoubleParamsTag)?,
        directory: directory.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        text: text(directory, Tag::GeoAsciiParamsTag)?.unwrap_or_default(),
        height_metadata: height_items(&text(directory, GDAL_METADATA)?.unwrap_or_default()),
        declares_nan,
    };
    let transform = match (&scale[..], &keys.tie_points[..], &matrix[..]) {
        (&[width, height, ..], &[column, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
            Some([x - column * width, width, 0.0, y + row * height, 0.0, -height])
        }
        (.., &[a, b, _, x, c, d, _, y, ..]) => Some([x, a, b, y, c, d]),
        _ => None,
    };
    keys.tie_points.retain(|_| transform.is_none());
    let shift = anchor(&keys);
    let transform =
        transform.map(|[x, a, b, y, c, d]| [x - shift * (a + b), a, b, y - shift * (c + d), c, d]);
    let projection =
        keys.text.split('|').find_map(|it| it.strip_prefix(WELL_KNOWN_TEXT)).map(str::to_owned);
    let units = match (keys.get(MODEL_TYPE), Units::numbered(keys.get(LINEAR_UNITS))) {
        _ if transform.is_none() => Units::Unknown,
        (Some(GEOGRAPHIC), _) => Units::Degrees,
        (_, Units::Unknown) => projection.as_deref().map_or(Units::Unknown, Units::of_projection),
        (_, units) => units,
    };
    let place = Place { transform, units, keys: Some(keys), projection };
    if place.is_sound() { Ok(place) } else { Err(damaged("its cells have no area")) }
}

/// The scale, offset and unit stay true of a filled map, whereas its statistics do not.
fn height_items(metadata: &str) -> String {
    let items = metadata.split_inclusive("</Item>").filter_map(|it| Some(&it[it.find("<Item")?..]));
    items.filter(|item| item.contains(" role=\"")).collect()
}

/// The keys to write for `place`: its own, or else what can be said of it.
pub fn of(place: &Place) -> GeoKeys {
    let own = place.keys.clone().unwrap_or_default();
    let (entries, text) = match (&place.projection, place.units) {
        _ if !own.directory.is_empty() => return own,
        (Some(projection), _) if projection.is_ascii() && projection.len() < 30_000 => {
            let text = format!("{WELL_KNOWN_TEXT}{}|", projection.replace('\0', ""));
            let citation =
                [PROJECTED_CITATION, Tag::GeoAsciiParamsTag.to_u16(), text.len() as u16, 0];
            (vec![[MODEL_TYPE, 0, 1, USER_DEFINED], citation], text)
        }
        (_, Units::Degrees) if place.keys.is_none() => {
            (vec![[MODEL_TYPE, 0, 1, GEOGRAPHIC], [GEOGRAPHIC_SYSTEM, 0, 1, WGS_84]], String::new())
        }
        _ => return own,
    };
    let directory = [&[1, 1, 0, entries.len() as u16], entries.as_flattened()].concat();
    GeoKeys { directory, text, ..own }
}

//! Terrain inside a document.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use ghostline_core::ParameterKind;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::conditioning::Conditioning;
use crate::crs::geokeys::GeoKeys;
use crate::crs::{CellUnit, Description, Ellipsoid, HeightUnit, Length, Stretch, System};
use crate::format::Band;
use crate::grid::checked_size;
use crate::map::{Heights, with_cells};
use crate::number::{ByteOrder, NumberType};
use crate::rain::{Earlier, Rain, Routing};
use crate::runoff::Runoff;
use crate::scaling::Scaling;
use crate::settings::files;
use crate::study::Study;
use crate::{Map, Rules, Terrain, ground::Ground, landscape, place::Place, sculpt::Brush};

/// A document holds a map twice, and must still be small enough to open.
const MOST_SAVED_BYTES: usize = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Saved<'terrain> {
    rain: Rain,
    rules: Rules,
    /// Version 1 has none, and routes to the lowest neighbour.
    routing: Option<Routing>,
    brush: Cow<'terrain, Brush>,
    /// Version 1 has none of these four.
    #[serde(default)]
    runoff: Runoff,
    shares: Option<String>,
    #[serde(default)]
    conditioning: Cow<'terrain, Conditioning>,
    #[serde(default)]
    study: Cow<'terrain, Study>,
    seed: Option<u64>,
    columns: u64,
    rows: u64,
    number_type: NumberType,
    /// The heights have it applied already. It is kept for writing them as they came.
    scaling: Option<Scaling>,
    nodata: Option<f64>,
    is_restorable: bool,
    place: SavedPlace,
    /// Base64 of zlib of little-endian floats: `f32` if that holds the number type and there is no
    /// scaling, or else `f64`.
    /// A landscape that is as it was generated has none.
    heights: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedPlace {
    transform: Option<[f64; 6]>,
    /// Version 1 has this in the place of `system`.
    #[serde(default, skip_serializing)]
    units: Units,
    system: Option<System>,
    keys: Option<GeoKeys>,
    projection: Option<String>,
}

/// All that version 1 knew of a map's coordinate system.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Units {
    #[default]
    Unknown,
    Metres,
    Feet,
    Degrees,
}

impl SavedPlace {
    fn restored(&self, columns: usize, rows: usize) -> Place {
        let (transform, keys, projection) =
            (self.transform, self.keys.clone(), self.projection.clone());
        let place = Place { transform, keys, projection, system: System::default() };
        let system =
            self.system.unwrap_or_else(|| system_of_version_1(self.units, &place, columns, rows));
        Place { system, ..place }
    }
}

/// Version 1 applied no scaling, undid no projection, and took every globe for WGS 84. Its worlds play
/// on with those heights and areas, and give no figures in metres where they would be wrong.
fn system_of_version_1(units: Units, place: &Place, columns: usize, rows: usize) -> System {
    let of_text = place.projection.as_deref().and_then(Description::of_text);
    let described = of_text.or(place.keys.as_ref().map(GeoKeys::describe)).unwrap_or_default();
    let truth = place.system_of(described, columns, rows);
    let cell_unit = match (units, truth.cell_unit) {
        (Units::Unknown, _) => CellUnit::Unknown,
        (Units::Metres, _) => CellUnit::METRES,
        (Units::Feet, CellUnit::Length(own)) if own.plural() == Some("feet") => truth.cell_unit,
        (Units::Feet, _) => CellUnit::Length(Length::FOOT),
        (Units::Degrees, _) => CellUnit::DEGREES,
    };
    let band = place
        .keys
        .as_ref()
        .and_then(|keys| Band::of_items(&keys.height_metadata).ok())
        .unwrap_or_default();
    let height_unit = match &band.unit {
        _ if band.scaling().is_some() => HeightUnit::Unknown,
        Some(name) => Length::of_band(name).into(),
        None => truth.height_unit,
    };
    let has_other_areas = match truth.cell_unit {
        CellUnit::Angle(degrees) => degrees != 1.0 || !truth.ellipsoid.is_earth(),
        _ => matches!(truth.stretch, Stretch::Undone(_)),
    };
    let stretch = if has_other_areas { Stretch::Ignored } else { truth.stretch };
    System { cell_unit, height_unit, ellipsoid: Ellipsoid::WGS_84, stretch }
}

fn check_size(cells: usize, number_type: NumberType) -> Result<(), String> {
    let most = MOST_SAVED_BYTES / number_type.fractional().bytes();
    let refusal = || format!("the map is past a document's limit of {most} cells; .tif holds more");
    if cells > most { Err(refusal()) } else { Ok(()) }
}

fn pack(map: &Map) -> io::Result<String> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
    let float = map.height_type().fractional();
    let (mut heights, mut bytes) = (Vec::new(), vec![0; map.columns * float.bytes()]);
    for row in 0..map.rows {
        map.heights.copy_to(map.row_span(row), &mut heights);
        float.encode(&heights, &mut bytes);
        packed.write_all(&bytes)?;
    }
    Ok(BASE64_STANDARD.encode(packed.finish()?))
}

fn unpack(saved: &Saved<'_>) -> Result<Map, Box<dyn std::error::Error>> {
    let (columns, rows) = checked_size(saved.columns, saved.rows)?;
    let float =
        if saved.scaling.is_some() { NumberType::F64 } else { saved.number_type.fractional() };
    check_size(columns * rows, float)?;
    let place = saved.place.restored(columns, rows);
    if !place.is_sound() || saved.scaling.is_some_and(|it| !it.is_sound()) {
        return Err("the map's place or its scaling is impossible".into());
    }
    let Some(packed) = &saved.heights else {
        return Ok(landscape::generate(
            columns,
            rows,
            saved.seed.ok_or("there are no heights and no seed")?,
        )?);
    };
    let mut bytes = vec![0; columns * rows * float.bytes()];
    (ZlibDecoder::new(&BASE64_STANDARD.decode(packed)?[..]).read_exact(&mut bytes))
        .map_err(|_| "the heights do not fill the map")?;
    let mut heights = Heights::zeroed(float, columns * rows)?;
    with_cells!(&mut heights, cells => float.decode(&bytes, ByteOrder::Little, cells));
    Ok(Map {
        scaling: saved.scaling,
        nodata: saved.nodata,
        is_restorable: saved.is_restorable,
        place,
        ..Map::new(columns, heights, saved.number_type)?
    })
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let map = &self.ground.map;
        check_size(map.cells(), map.height_type()).map_err(ser::Error::custom)?;
        let Place { transform, system, keys, projection } = map.place.clone();
        let saved = Saved {
            rain: self.rain,
            rules: self.ground.rules,
            routing: Some(self.ground.routing),
            brush: Cow::Borrowed(&self.brush),
            runoff: self.runoff,
            shares: self
                .ground
                .shares
                .as_deref()
                .map(files::pack)
                .transpose()
                .map_err(ser::Error::custom)?,
            conditioning: Cow::Borrowed(&self.ground.conditioning),
            study: Cow::Borrowed(&self.study),
            seed: self.seed,
            columns: map.columns as u64,
            rows: map.rows as u64,
            number_type: map.number_type,
            scaling: map.scaling,
            nodata: map.nodata,
            is_restorable: map.is_restorable,
            place: SavedPlace {
                transform,
                units: Units::Unknown,
                system: Some(system),
                keys,
                projection,
            },
            heights: (self.seed.is_none() || self.is_sculpted)
                .then(|| pack(map))
                .transpose()
                .map_err(ser::Error::custom)?,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Terrain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        if matches!(saved.rain.earlier, Earlier::Depth(depth) if !(0.0..1e60).contains(&depth)) {
            return Err(de::Error::custom("the rainfall is impossible"));
        } else if !(0.0..=1.0).contains(&saved.runoff.share) {
            return Err(de::Error::custom("the share of runoff is impossible"));
        }
        let map = unpack(&saved).map_err(de::Error::custom)?;
        let shares = saved.shares.as_ref().and_then(|packed| files::unpack(packed, &map));
        let shares = shares.transpose().map_err(de::Error::custom)?.map(Arc::new);
        let mut terrain = Self {
            rain: saved.rain,
            runoff: saved.runoff,
            brush: saved.brush.into_owned(),
            study: saved.study.into_owned(),
            seed: saved.seed,
            is_sculpted: saved.heights.is_some(),
            ..map.into()
        };
        let ground = Ground::edit(&mut terrain.ground);
        (ground.rules, ground.routing) = (saved.rules, saved.routing.unwrap_or(Routing::Lowest));
        (ground.conditioning, ground.shares) = (saved.conditioning.into_owned(), shares);
        for (parameter, value) in terrain.settings() {
            if matches!(parameter.kind, ParameterKind::Number(..))
                && parameter.parse(&value.to_string()).is_err()
            {
                return Err(de::Error::custom(parameter.rejects(&value.to_string())));
            }
        }
        Ok(terrain)
    }
}

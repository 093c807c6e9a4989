//! Terrain inside a document.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::grid::checked_size;
use crate::map::{Heights, with_cells};
use crate::number::{ByteOrder, NumberType};
use crate::rain::{Earlier, Rain};
use crate::world::{BRUSH, RAIN};
use crate::{Map, Rules, Terrain, ground::Ground, landscape, place::Place, sculpt::Brush};

/// A document holds a map twice, and must still be small enough to open.
const MOST_SAVED_BYTES: usize = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Saved<'terrain> {
    rain: Rain,
    rules: Rules,
    brush: Cow<'terrain, Brush>,
    seed: Option<u64>,
    columns: u64,
    rows: u64,
    number_type: NumberType,
    nodata: Option<f64>,
    is_restorable: bool,
    place: Cow<'terrain, Place>,
    /// Base64 of zlib of little-endian floats: `f32` if that holds the number type, or else `f64`.
    /// A landscape that is as it was generated has none.
    heights: Option<String>,
}

fn check_size(cells: usize, number_type: NumberType) -> Result<(), String> {
    let most = MOST_SAVED_BYTES / number_type.fractional().bytes();
    let refusal = || format!("the map is past a document's limit of {most} cells; .tif holds more");
    if cells > most { Err(refusal()) } else { Ok(()) }
}

fn pack(map: &Map) -> io::Result<String> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
    let (mut heights, mut bytes) = (Vec::new(), Vec::new());
    for row in 0..map.rows {
        map.heights.copy_to(map.row_span(row), &mut heights);
        map.number_type.fractional().encode(&heights, &mut bytes);
        packed.write_all(&std::mem::take(&mut bytes))?;
    }
    Ok(BASE64_STANDARD.encode(packed.finish()?))
}

fn unpack(saved: &Saved<'_>) -> Result<Map, Box<dyn std::error::Error>> {
    let (columns, rows) = checked_size(saved.columns, saved.rows)?;
    check_size(columns * rows, saved.number_type)?;
    let Some(packed) = &saved.heights else {
        return Ok(landscape::generate(
            columns,
            rows,
            saved.seed.ok_or("there are no heights and no seed")?,
        )?);
    };
    let float = saved.number_type.fractional();
    let mut bytes = vec![0; columns * rows * float.bytes()];
    (ZlibDecoder::new(&BASE64_STANDARD.decode(packed)?[..]).read_exact(&mut bytes))
        .map_err(|_| "the heights do not fill the map")?;
    let mut heights = Heights::zeroed(float, columns * rows)?;
    with_cells!(&mut heights, cells => float.decode(&bytes, ByteOrder::Little, cells));
    let (nodata, place) = (saved.nodata, saved.place.clone().into_owned());
    Ok(Map {
        nodata,
        is_restorable: saved.is_restorable,
        place,
        ..Map::new(columns, heights, saved.number_type)?
    })
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let map = &self.ground.map;
        check_size(map.cells(), map.number_type).map_err(ser::Error::custom)?;
        let saved = Saved {
            rain: self.rain,
            rules: self.ground.rules,
            brush: Cow::Borrowed(&self.brush),
            seed: self.seed,
            columns: map.columns as u64,
            rows: map.rows as u64,
            number_type: map.number_type,
            nodata: map.nodata,
            is_restorable: map.is_restorable,
            place: Cow::Borrowed(&map.place),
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
        for (parameter, value) in [(RAIN, saved.rain.per_step), (BRUSH, saved.brush.width)] {
            parameter.parse(&value.to_string()).map_err(de::Error::custom)?;
        }
        if !saved.place.is_sound()
            || matches!(saved.rain.earlier, Earlier::Depth(depth) if !(0.0..1e60).contains(&depth))
        {
            return Err(de::Error::custom("the map's place or its rainfall is impossible"));
        }
        Ok(Self {
            ground: Arc::new(Ground::new(unpack(&saved).map_err(de::Error::custom)?, saved.rules)),
            rain: saved.rain,
            brush: saved.brush.into_owned(),
            seed: saved.seed,
            is_sculpted: saved.heights.is_some(),
            is_edited: false,
        })
    }
}

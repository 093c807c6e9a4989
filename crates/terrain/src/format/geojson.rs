//! GeoJSON in a map's own coordinates.
//!
//! RFC 7946 has only longitudes and latitudes on WGS 84. The `crs` member of the 2008 specification names any
//! other system, and GDAL and QGIS still write and read it.

use std::io::{self, Write};

use ghostline_core::Measures;
use ghostline_core::text::{Located, excerpt, locate_json};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::crs::{CellUnit, Length, geokeys};
use crate::place::Place;

const WGS_84: u16 = 4326;
/// That system with the longitude first, which is how every map has it.
const CRS_84: &str = "urn:ogc:def:crs:OGC:1.3:CRS84";

pub type Position = [f64; 2];

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub enum Geometry {
    LineString(Vec<Position>),
    /// Each polygon is its outer ring, and then those of its holes.
    MultiPolygon(Vec<Vec<Vec<Position>>>),
}

/// Writes a collection that is called `name`, with a feature on each line.
pub fn write(
    name: &str,
    place: &Place,
    features: &mut dyn Iterator<Item = (Measures, Geometry)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let crs = json!({ "type": "name", "properties": { "name": name_of_system(place).unwrap_or_else(|local| local) } });
    write!(out, r#"{{"type":"FeatureCollection","name":"{name}","crs":{crs},"features":["#)?;
    for (index, (properties, geometry)) in features.enumerate() {
        write!(
            out,
            r#"{}{{"type":"Feature","properties":"#,
            if index == 0 { "\n" } else { ",\n" }
        )?;
        serde_json::to_writer(&mut *out, &properties)?;
        write!(out, r#","geometry":"#)?;
        serde_json::to_writer(&mut *out, &geometry)?;
        write!(out, "}}")?;
    }
    writeln!(out, "\n]}}")
}

/// What GDAL knows the system of `place` by. Failing that, the name of a local one, since a file that names
/// none is taken to be in degrees.
pub fn name_of_system(place: &Place) -> Result<String, String> {
    let text = place.projection.as_deref();
    let text = text
        .and_then(|it| geokeys::as_well_known_text(it).or(it.starts_with("+proj").then_some(it)));
    let has_own_keys = place.keys.as_ref().is_some_and(|keys| !keys.directory.is_empty());
    match (place.epsg_code(), text, place.system.cell_unit) {
        (Some(WGS_84), ..) => Ok(CRS_84.to_owned()),
        (Some(code), ..) => Ok(format!("urn:ogc:def:crs:EPSG::{code}")),
        (None, Some(text), _) => Ok(text.to_owned()),
        (None, None, CellUnit::DEGREES) if !has_own_keys => Ok(CRS_84.to_owned()),
        (None, None, unit) => {
            let length = if let CellUnit::Length(length) = unit { length } else { Length::METRE };
            let unit = length.spelling().unwrap_or("unknown");
            Err(format!(r#"LOCAL_CS["Local grid",UNIT["{unit}",{}]]"#, length.0))
        }
    }
}

/// The lines of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lines {
    pub name: String,
    pub lines: Vec<Vec<Position>>,
}

#[derive(Debug, thiserror::Error)]
pub enum LinesError {
    #[error("it is not GeoJSON ({0}); `ogr2ogr` can convert another format")]
    Syntax(#[from] Located<String>),
    #[error("feature {0} is a {1}; expected lines")]
    OtherGeometry(usize, String),
    #[error("feature {0} is no line of at least two positions")]
    Coordinates(usize),
    #[error("it has no lines")]
    Empty,
    #[error("it is in EPSG:{0}, and the map in EPSG:{1}; `ogr2ogr -t_srs EPSG:{1}` can convert it")]
    OtherSystem(u16, u16),
}

impl Lines {
    /// Takes a collection, a feature, a geometry, or a plain list of any of those or of lines. It must be in the
    /// coordinates of `place`.
    pub fn read(text: &str, place: &Place) -> Result<Self, LinesError> {
        let all: Value = serde_json::from_str(text).map_err(|error| locate_json(text, &error))?;
        let code = all["crs"]["properties"]["name"].as_str().and_then(|name| match name {
            CRS_84 => Some(WGS_84),
            _ => name.rsplit_once(':').filter(|it| it.0.contains("EPSG"))?.1.parse().ok(),
        });
        if let Some((theirs, own)) =
            code.zip(place.epsg_code()).filter(|(theirs, own)| theirs != own)
        {
            return Err(LinesError::OtherSystem(theirs, own));
        }
        let features =
            all["features"].as_array().or(all.as_array().filter(|_| !all[0][0].is_number()));
        let mut lines = Vec::new();
        for (number, feature) in
            (1..).zip(features.map_or(std::slice::from_ref(&all), Vec::as_slice))
        {
            add_lines(feature, number, &mut lines)?;
        }
        let name = all["name"].as_str().map_or("lines".to_owned(), excerpt);
        if lines.is_empty() { Err(LinesError::Empty) } else { Ok(Self { name, lines }) }
    }

    /// What [`read`](Self::read) makes the same lines of.
    pub fn to_text(&self) -> String {
        json!({ "type": "MultiLineString", "name": self.name, "coordinates": self.lines })
            .to_string()
    }
}

/// The parser limits how deeply `value` is nested.
fn add_lines(
    value: &Value,
    feature: usize,
    lines: &mut Vec<Vec<Position>>,
) -> Result<(), LinesError> {
    let mut add_each = |list: &Value| {
        let list = list.as_array().ok_or(LinesError::Coordinates(feature))?;
        list.iter().try_for_each(|item| add_lines(item, feature, lines))
    };
    match value["type"].as_str() {
        Some("Feature") if value["geometry"].is_null() => Ok(()),
        Some("Feature") => add_lines(&value["geometry"], feature, lines),
        Some("GeometryCollection") => add_each(&value["geometries"]),
        Some("MultiLineString") => add_each(&value["coordinates"]),
        Some("LineString") => add_lines(&value["coordinates"], feature, lines),
        Some(other) => Err(LinesError::OtherGeometry(feature, excerpt(other))),
        None => {
            let coordinate = |number: &Value| number.as_f64().filter(|it| it.abs() < 1e15);
            let position = |it: &Value| Some([coordinate(&it[0])?, coordinate(&it[1])?]);
            let line =
                value.as_array().and_then(|it| it.iter().map(position).collect::<Option<Vec<_>>>());
            line.filter(|it| it.len() > 1)
                .map(|it| lines.push(it))
                .ok_or(LinesError::Coordinates(feature))
        }
    }
}

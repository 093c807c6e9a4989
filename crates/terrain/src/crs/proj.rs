//! PROJ strings, such as `+proj=utm +zone=33 +units=m`.
//!
//! The table of EPSG codes adds two keys that PROJ lacks: `+to_degree`, for the unit of a longitude,
//! and `+proj=regional`.

use super::projection::{Method, Projection};
use super::{CellUnit, Description, Ellipsoid, HeightUnit, Length};

pub fn describe(text: &str) -> Option<Description> {
    let value = |key: &str| {
        let mut entries =
            text.split_whitespace().filter_map(|it| it.strip_prefix('+')?.split_once('='));
        entries.find(|entry| entry.0 == key).map(|entry| entry.1)
    };
    let number = |key: &str| value(key)?.parse::<f64>().ok();
    let length = |size: &str, name: &str| match (number(size), value(name)) {
        (Some(metres), _) => Some(Length::of_size(metres)),
        (None, name) => name.map(Length::called),
    };
    let height_unit = length("vto_meter", "vunits").map_or(HeightUnit::AsCells, HeightUnit::from);
    let heights = Description {
        height_unit,
        counts_down: value("axis").is_some_and(|axes| axes.ends_with('d')),
        ..Description::default()
    };
    let Some(name) = value("proj") else {
        return (height_unit != HeightUnit::AsCells).then_some(heights);
    };

    // This is how Web Mercator was written before it had a name: a sphere that stands for WGS 84.
    let is_web_mercator = name == "merc" && value("nadgrids") == Some("@null");
    let name = if is_web_mercator { "webmerc" } else { name };
    let ellipsoid = number("a").or(number("R")).and_then(|radius| match number("b") {
        Some(polar) => Ellipsoid::of_radii(radius, polar),
        None => Ellipsoid::new(radius, number("rf").unwrap_or(0.0)),
    });
    let body = Description {
        ellipsoid: ellipsoid.filter(|_| !is_web_mercator).unwrap_or_default(),
        ..heights
    };
    if ["longlat", "latlong", "lonlat", "latlon"].contains(&name) {
        let cell_unit = CellUnit::of_degrees(number("to_degree").unwrap_or(1.0));
        return Some(Description { cell_unit, ..body });
    }
    let projection = match name {
        "utm" => Projection::utm(),
        _ => Projection {
            method: method(name),
            scale: number("k").or(number("k_0")),
            parallels: [number("lat_ts").or(number("lat_1")), number("lat_2")],
            origin_latitude: number("lat_0").unwrap_or(0.0),
            skew: number("gamma").or(number("alpha")).unwrap_or(0.0),
            easting: number("x_0").unwrap_or(0.0),
            northing: number("y_0").unwrap_or(0.0),
        },
    };
    let unit = length("to_meter", "units").unwrap_or(Some(Length::METRE));
    Some(Description {
        cell_unit: unit.map_or(CellUnit::Unknown, CellUnit::Length),
        projection,
        ..body
    })
}

fn method(name: &str) -> Method {
    match name {
        "regional" | "aea" | "laea" | "cea" | "sinu" | "moll" | "eqearth" | "somerc" | "krovak"
        | "nzmg" => Method::Faithful,
        "merc" => Method::Mercator,
        "webmerc" => Method::WebMercator,
        "eqc" => Method::Equirectangular,
        "tmerc" | "etmerc" | "omerc" | "cass" | "poly" => Method::TransverseMercator,
        "lcc" => Method::Conic,
        "stere" | "sterea" => Method::Stereographic,
        _ => Method::Other,
    }
}

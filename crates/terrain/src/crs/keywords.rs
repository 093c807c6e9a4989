//! The `.prj` files of Esri's ArcInfo: a keyword and its value on each line, and then, after the line
//! `Parameters`, the projection's own numbers in a fixed order.

use ghostline_core::text::lines;

use super::projection::{Method, Projection};
use super::{CellUnit, Description, HeightUnit, Length};

/// A datum's name, the EPSG code of its longitudes and latitudes, the number to which a northern zone
/// of UTM is added for its code, and the last zone that has one.
const DATUMS: [(&str, u16, u16, u16); 4] = [
    ("WGS84", 4326, 32600, 60),
    ("WGS72", 4322, 32200, 60),
    ("NAD83", 4269, 26900, 23),
    ("NAD27", 4267, 26700, 22),
];

/// The value of `keyword`, in capitals.
fn value(text: &str, keyword: &str) -> Option<String> {
    lines(text).find_map(|line| {
        let mut words = line.split_whitespace();
        words
            .next()
            .filter(|first| first.eq_ignore_ascii_case(keyword))
            .and(words.next())
            .map(str::to_uppercase)
    })
}

/// A number is how many of the unit make a metre. ArcInfo's foot is the US survey foot.
fn length(value: &str) -> Option<Length> {
    match value.parse::<f64>() {
        Ok(in_a_metre) => Length::of_size(in_a_metre.recip()),
        Err(_) if value == "FEET" => Some(Length::US_FOOT),
        Err(_) => Length::called(value),
    }
}

pub fn describe(text: &str) -> Option<Description> {
    let (name, units) = (value(text, "Projection")?, value(text, "Units"));
    let height_unit = match value(text, "Zunits").as_deref() {
        None | Some("NO") => HeightUnit::AsCells,
        Some(unit) => length(unit).into(),
    };
    let (cell_unit, projection) = match (&*name, units.as_deref()) {
        ("GEOGRAPHIC", Some("DS")) => (CellUnit::Angle(1.0 / 3600.0), Projection::default()),
        ("GEOGRAPHIC", Some("DM")) => (CellUnit::Angle(1.0 / 60.0), Projection::default()),
        ("GEOGRAPHIC", Some("RADIANS")) => {
            (CellUnit::Angle(1_f64.to_degrees()), Projection::default())
        }
        ("GEOGRAPHIC", Some("DD") | None) => (CellUnit::DEGREES, Projection::default()),
        (_, units) => (
            units.and_then(length).map_or(CellUnit::Unknown, CellUnit::Length),
            projection(&name, text),
        ),
    };
    Some(Description { cell_unit, height_unit, projection, ..Description::default() })
}

fn projection(name: &str, text: &str) -> Projection {
    let listed = lines(text).skip_while(|line| !line.trim().eq_ignore_ascii_case("Parameters"));
    let parameters: Vec<f64> = listed.skip(1).filter_map(parameter).collect();
    let own = Projection::of(Method::called(name));
    match (name, &parameters[..]) {
        ("UTM", _) => Projection::utm(),
        ("TRANSVERSE", &[scale, _, _, easting, ..]) => {
            Projection { scale: Some(scale), easting, ..own }
        }
        ("LAMBERT", &[first, second, _, origin_latitude, easting, northing, ..]) => Projection {
            parallels: [Some(first), Some(second)],
            origin_latitude,
            easting,
            northing,
            ..own
        },
        ("MERCATOR" | "POLAR", &[_, parallel, easting, northing, ..]) => {
            Projection { parallels: [Some(parallel), None], easting, northing, ..own }
        }
        _ if own.method == Method::Faithful => own,
        _ => Projection::of(Method::Other),
    }
}

/// One number, or degrees, minutes and seconds. A remark may follow after `/*`.
fn parameter(line: &str) -> Option<f64> {
    let numbers = line.split("/*").next()?.split_whitespace().map(|it| it.parse().ok());
    match numbers.collect::<Option<Vec<f64>>>()?[..] {
        [number] => Some(number),
        [degrees, minutes, seconds] => {
            Some((degrees.abs() + minutes / 60.0 + seconds / 3600.0).copysign(degrees))
        }
        _ => None,
    }
}

/// The EPSG code of the system in `text`, apart from its unit, if it is one of the commonest.
pub fn epsg_code(text: &str) -> Option<u16> {
    let datum = value(text, "Datum").or(value(text, "Spheroid"))?;
    let &(_, geographic, utm, last_zone) = DATUMS.iter().find(|it| it.0 == datum)?;
    let number =
        |keyword| value(text, keyword).and_then(|it| it.parse::<f64>().ok()).unwrap_or(0.0);
    let (zone, shift) = (number("Zone"), (number("Xshift"), number("Yshift")));
    match &*value(text, "Projection")? {
        "GEOGRAPHIC" => Some(geographic),
        "UTM" if !(1.0..=f64::from(last_zone)).contains(&zone.abs()) => None,
        "UTM" if zone > 0.0 && shift == (0.0, 0.0) => Some(utm + zone as u16),
        // The south has a zone below 0, or its false northing as a shift.
        "UTM" if last_zone == 60 && shift == (0.0, if zone < 0.0 { 0.0 } else { 1e7 }) => {
            Some(utm + 100 + zone.abs() as u16)
        }
        _ => None,
    }
}

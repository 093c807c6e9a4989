//! The units that a map's cells and heights are in, and those that its parameters can be typed in.

use ghostline_core::{InputError, Parameter, Unit, Value, keep_name};

use crate::Terrain;
use crate::crs::{CellUnit, HeightUnit, Length, System};

const UNKNOWN: &str = "unknown";
/// A file's own unit that has no name here, such as a chain or a grad. It is last in each list of
/// units, and is offered only to a map that has it.
const OTHER: &str = "other";
const CELL_UNITS: &[&str] =
    &[UNKNOWN, "metres", "feet", "degrees", "kilometres", "centimetres", "millimetres", OTHER];
const HEIGHT_UNITS: &[&str] = &[
    UNKNOWN,
    "metres",
    "feet",
    "decimetres",
    "centimetres",
    "millimetres",
    "kilometres",
    "inches",
    OTHER,
];
const SPELLINGS: &[(&str, &str)] = &[
    ("meters", "metres"),
    ("m", "metres"),
    ("ft", "feet"),
    ("km", "kilometres"),
    ("cm", "centimetres"),
    ("mm", "millimetres"),
];

const FOOT: f64 = Length::FOOT.0;
const ACRE: f64 = 43_560.0 * FOOT * FOOT;
#[rustfmt::skip]
const LENGTHS: &[(&str, f64)] = &[
    ("mm", 1e-3), ("cm", 1e-2), ("dm", 0.1), ("m", 1.0), ("km", 1e3),
    ("in", 0.0254), ("inch", 0.0254), ("inches", 0.0254), ("ft", FOOT), ("feet", FOOT), ("mi", 1_609.344),
];
#[rustfmt::skip]
const AREAS: &[(&str, f64)] = &[
    ("m2", 1.0), ("ha", 1e4), ("km2", 1e6),
    ("ft2", FOOT * FOOT), ("ac", ACRE), ("acre", ACRE), ("acres", ACRE), ("mi2", 640.0 * ACRE),
];
const VOLUMES: &[(&str, f64)] =
    &[("l", 1e-3), ("m3", 1.0), ("ft3", FOOT * FOOT * FOOT), ("acre-ft", ACRE * FOOT)];

const NO_CELL_UNIT: &str =
    "the unit of this map's cells is not known; set `units`, such as to metres";
const NO_HEIGHT_UNIT: &str =
    "the unit of this map's heights is not known; set `height-units`, such as to metres";

/// Those of the plain numbers of one map.
pub struct Units {
    pub height: Unit,
    pub length: Unit,
    pub area: Unit,
    pub volume: Unit,
}

impl Units {
    pub fn of(system: System) -> Self {
        let [ground, height] = [system.ground_length(), system.height_length()];
        let symbol = |unit: Option<Length>, power: &str| {
            unit.and_then(Length::symbol)
                .map_or("", |symbol| keep_name(&format!("{symbol}{power}")))
        };
        let ground_size = ground.map(|it| it.0).ok_or(NO_CELL_UNIT);
        let height_size = height.map(|it| it.0).ok_or(NO_HEIGHT_UNIT);
        let is_cubic = symbol(ground, "") == symbol(height, "");
        Self {
            height: Unit { symbol: symbol(height, ""), size: height_size, others: LENGTHS },
            length: Unit { symbol: symbol(ground, ""), size: ground_size, others: LENGTHS },
            area: Unit {
                symbol: symbol(ground, "²"),
                size: ground_size.map(|it| it * it),
                others: AREAS,
            },
            volume: Unit {
                symbol: symbol(ground.filter(|_| is_cubic), "³"),
                size: ground_size.and_then(|side| Ok(side * side * height_size?)),
                others: VOLUMES,
            },
        }
    }
}

/// A parameter that is one of `names`, with its present value, which is the `name` of a unit if it has one.
fn unit_setting(
    [parameter, help]: [&'static str; 2],
    names: &'static [&'static str],
    name: Option<&'static str>,
) -> (Parameter, Value) {
    let name = name.filter(|name| names.contains(name));
    let names = &names[..names.len() - usize::from(name.is_some())];
    (
        Parameter::choice(parameter, names, help).presets(SPELLINGS).advanced(),
        name.unwrap_or(OTHER).into(),
    )
}

impl Terrain {
    pub(crate) fn units(&self) -> Units {
        Units::of(self.ground.map.place.system)
    }

    pub(super) fn cell_units(&self) -> (Parameter, Value) {
        let name = match self.ground.map.place.system.cell_unit {
            CellUnit::Unknown => Some(UNKNOWN),
            CellUnit::Length(length) => length.plural(),
            CellUnit::DEGREES => Some("degrees"),
            CellUnit::Angle(_) => None,
        };
        let help = "What the cell size is in. Degrees give areas in square metres";
        unit_setting(["units", help], CELL_UNITS, name)
    }

    pub(super) fn height_units(&self) -> (Parameter, Value) {
        let name =
            self.ground.map.place.system.height_length().map_or(Some(UNKNOWN), Length::plural);
        let help = "What the heights and the rain are in, if not in the unit of the cells";
        unit_setting(["height-units", help], HEIGHT_UNITS, name)
    }

    pub(super) fn set_cell_unit(&mut self, name: &str) -> Result<(), InputError> {
        let (columns, rows) = self.size();
        let unit = match name {
            // A file knows its unit more exactly than a name says it: there are several feet.
            _ if Value::from(name) == self.cell_units().1 => return Ok(()),
            "degrees" if self.ground.map.place.fits_the_globe(columns, rows) => CellUnit::DEGREES,
            "degrees" => {
                return Err(InputError::refused(
                    "this map's coordinates are no longitudes and latitudes",
                ));
            }
            _ => Length::called(name).map_or(CellUnit::Unknown, CellUnit::Length),
        };
        self.edit().map_mut().place.system.cell_unit = unit;
        Ok(())
    }

    pub(super) fn set_height_unit(&mut self, name: &str) {
        let own = self.ground.map.place.system.height_length();
        let own = own.filter(|_| Value::from(name) == self.height_units().1);
        self.edit().map_mut().place.system.height_unit =
            HeightUnit::from(own.or(Length::called(name)));
    }
}

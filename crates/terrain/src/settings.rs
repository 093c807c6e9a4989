//! Terrain's parameters: their declarations, their values, and what setting one does.

use ghostline_core::{InputError, Parameter, Value};

use crate::crs::{CellUnit, HeightUnit, Length};
use crate::rain::Routing;
use crate::{Connectivity, NoData, Terrain, landscape};

pub const RAIN: Parameter = Parameter::number(
    "rain",
    0.0,
    1e12,
    "0.01",
    "The depth that falls in a step, in the heights' unit",
)
.usually(0.0, 0.02);
pub const BRUSH: Parameter =
    Parameter::number("brush", 1.0, 1e3, "3", "The width of a dam or a channel, in cells")
        .usually(1.0, 20.0);
const CONNECTIVITY: Parameter =
    Parameter::choice("connectivity", &["8", "4"], "How many neighbours water can flow to");
const ROUTING: Parameter = Parameter::choice(
    "routing",
    &["steepest", "lowest"],
    "Whether rain runs down the steepest slope, or to the lowest neighbour",
);
const NODATA: Parameter =
    Parameter::choice("nodata", &["drain", "wall"], "What a cell with no data does to water");
const NODATA_VALUE: Parameter = Parameter::text(
    "nodata-value",
    "a number, or none",
    "none",
    "The height that stands for no data, if the file has it wrong",
);
const SEED: Parameter = Parameter::integer("seed", 0, u64::MAX as i128, "0", "Picks the landscape");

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

/// A parameter that is one of `names`, with its present value, which is the `name` of a unit if it has one.
fn unit_setting(
    declare: fn(&'static [&'static str]) -> Parameter,
    names: &'static [&'static str],
    name: Option<&'static str>,
) -> (Parameter, Value) {
    match name.filter(|name| names.contains(name)) {
        Some(name) => (declare(&names[..names.len() - 1]).presets(SPELLINGS), name.into()),
        None => (declare(names).presets(SPELLINGS), OTHER.into()),
    }
}

impl Terrain {
    pub(crate) fn settings(&self) -> Vec<(Parameter, Value)> {
        let (rules, map) = (self.ground.rules, &self.ground.map);
        let mut settings = vec![
            (RAIN, self.rain.per_step.into()),
            (BRUSH, self.brush.width.into()),
            (
                CONNECTIVITY,
                if rules.connectivity == Connectivity::Eight { "8" } else { "4" }.into(),
            ),
            (NODATA, if rules.nodata == NoData::Drain { "drain" } else { "wall" }.into()),
            (
                ROUTING,
                if self.ground.routing == Routing::Steepest { "steepest" } else { "lowest" }.into(),
            ),
        ];
        match self.seed {
            Some(seed) => settings.push((SEED, seed.into())),
            None => {
                let nodata =
                    map.nodata.map_or("none".to_owned(), |value| map.number_type.spell(value));
                settings.extend([
                    (NODATA_VALUE, nodata.into()),
                    self.cell_units(),
                    self.height_units(),
                ]);
            }
        }
        settings
    }

    fn cell_units(&self) -> (Parameter, Value) {
        let name = match self.ground.map.place.system.cell_unit {
            CellUnit::Unknown => Some(UNKNOWN),
            CellUnit::Length(length) => length.plural(),
            CellUnit::DEGREES => Some("degrees"),
            CellUnit::Angle(_) => None,
        };
        let declare = |names| {
            Parameter::choice(
                "units",
                names,
                "What the cell size is in. Degrees give areas in square metres",
            )
        };
        unit_setting(declare, CELL_UNITS, name)
    }

    fn height_units(&self) -> (Parameter, Value) {
        let name =
            self.ground.map.place.system.height_length().map_or(Some(UNKNOWN), Length::plural);
        let declare = |names| {
            Parameter::choice(
                "height-units",
                names,
                "What the heights and the rain are in, if not in the unit of the cells",
            )
        };
        unit_setting(declare, HEIGHT_UNITS, name)
    }

    pub(crate) fn change_setting(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        match (name, value) {
            ("rain", &Value::Number(depth)) => self.rain = self.rain.changed_to(depth),
            ("brush", &Value::Number(width)) => self.brush.width = width,
            ("connectivity", Value::Text(count)) => {
                self.edit().rules.connectivity =
                    if count == "4" { Connectivity::Four } else { Connectivity::Eight };
            }
            ("nodata", Value::Text(role)) => {
                self.edit().rules.nodata =
                    if role == "wall" { NoData::Wall } else { NoData::Drain };
            }
            ("routing", Value::Text(rule)) => {
                self.edit().routing =
                    if rule == "lowest" { Routing::Lowest } else { Routing::Steepest };
            }
            ("nodata-value", Value::Text(typed)) => {
                let number =
                    (!typed.eq_ignore_ascii_case("none")).then(|| typed.parse()).transpose();
                let number = number.map_err(|_| NODATA_VALUE.rejects(typed))?;
                self.edit().map.replace_nodata(number);
            }
            // A file knows its unit more exactly than a name says it: there are several feet.
            ("units", _) if *value == self.cell_units().1 => {}
            ("units", Value::Text(name)) => self.set_cell_unit(name)?,
            ("height-units", Value::Text(name)) => {
                let own = self
                    .ground
                    .map
                    .place
                    .system
                    .height_length()
                    .filter(|_| *value == self.height_units().1);
                self.edit().map.place.system.height_unit =
                    HeightUnit::from(own.or(Length::called(name)));
            }
            ("seed", seed) => {
                let ((columns, rows), seed) = (self.size(), seed.as_integer().unwrap_or(0));
                self.edit().map =
                    landscape::generate(columns, rows, seed).map_err(InputError::refused)?;
                (self.seed, self.is_sculpted) = (Some(seed), false);
            }
            _ => {}
        }
        Ok(())
    }

    fn set_cell_unit(&mut self, name: &str) -> Result<(), InputError> {
        let (columns, rows) = self.size();
        let unit = match name {
            "degrees" if self.ground.map.place.fits_the_globe(columns, rows) => CellUnit::DEGREES,
            "degrees" => {
                return Err(InputError::refused(
                    "this map's coordinates are no longitudes and latitudes",
                ));
            }
            _ => Length::called(name).map_or(CellUnit::Unknown, CellUnit::Length),
        };
        self.edit().map.place.system.cell_unit = unit;
        Ok(())
    }
}

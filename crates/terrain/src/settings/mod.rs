//! Terrain's parameters: their declarations, their values, and what setting one does.

pub mod files;
mod units;

use ghostline_core::{InputError, Parameter, Point, Unit, Value, keep_name, text};

use crate::conditioning::Conditioning;
use crate::coordinates::{self, Coordinates};
use crate::format::Compression;
use crate::rain::Routing;
use crate::{Connectivity, NoData, Terrain, landscape};
pub use units::Units;

const NONE: &str = "none";
const AUTO: &str = "auto";
/// No length, area or volume on a map is larger.
const HUGE: f64 = 1e30;

const RAIN: Parameter = Parameter::number(
    "rain",
    0.0,
    1e12,
    "0.01",
    "The depth that falls in a step, in the heights' unit or as in 50mm or 2in",
)
.usually(0.0, 0.02);
const LOSS: Parameter =
    Parameter::number("loss", 0.0, 1e12, "0", "The first depth of all the rain, which soaks in")
        .usually(0.0, 0.05);
const RUNOFF: Parameter = Parameter::text(
    "runoff",
    "a share from 0 to 1, or a raster of such shares",
    "1",
    "The share of the rest of the rain that runs off",
);
const SHARE: Parameter = Parameter::number("runoff", 0.0, 1.0, "1", "").measured_in(Unit {
    symbol: "",
    size: Ok(1.0),
    others: &[("%", 0.01)],
});
const BRUSH: Parameter =
    Parameter::number("brush", 1.0, 1e3, "3", "The width of a dam or a channel, in cells")
        .usually(1.0, 20.0);
const CREST: Parameter = Parameter::text(
    "crest",
    "a height, or auto",
    AUTO,
    "The height of the top of the next dam; auto is the highest ground that it crosses",
);
const MIN_DEPTH: Parameter =
    Parameter::number("min-depth", 0.0, HUGE, "0", "Hides the lakes that are shallower than this")
        .usually(0.0, 0.5);
const MIN_AREA: Parameter =
    Parameter::number("min-area", 0.0, HUGE, "0", "Hides the lakes that cover less than this")
        .advanced();
const MIN_VOLUME: Parameter =
    Parameter::number("min-volume", 0.0, HUGE, "0", "Hides the lakes that hold less than this")
        .advanced();
const CONDITIONING: Parameter = Parameter::choice(
    "conditioning",
    &["fill", "breach"],
    "Whether depressions only fill, or are first cut open where a small channel will do",
)
.advanced();
const CULVERTS: Parameter = Parameter::text(
    "culverts",
    "a GeoJSON file of lines in the map's coordinates, or none",
    NONE,
    "Lines to burn into the ground, each graded between its ends",
)
.advanced();
const OUTLET: Parameter = Parameter::text(
    "outlet",
    "X,Y or none",
    NONE,
    "The place whose watershed is wanted; it is moved to the nearest stream",
)
.advanced();
const POND: Parameter = Parameter::text(
    "pond",
    "an id, X,Y or auto",
    AUTO,
    "The pond whose curve is wanted; auto is the one behind the latest dam, or else the largest",
)
.advanced();
const COORDINATES: Parameter = Parameter::choice(
    "coordinates",
    &[AUTO, "cells", "map"],
    "Whether places are typed in columns and rows or in the map's coordinates; auto takes those that fit",
)
.advanced();
const CONNECTIVITY: Parameter =
    Parameter::choice("connectivity", &["8", "4"], "How many neighbours water can flow to")
        .advanced();
const ROUTING: Parameter = Parameter::choice(
    "routing",
    &["steepest", "lowest"],
    "Whether rain runs down the steepest slope, or to the lowest neighbour",
)
.advanced();
const NODATA: Parameter = Parameter::choice(
    "nodata",
    &["drain", "wall", "collar"],
    "What a cell with no data does to water; a collar drains only where it reaches the map's edge",
)
.advanced();
const NODATA_VALUE: Parameter = Parameter::text(
    "nodata-value",
    "a number, or none",
    NONE,
    "The height that stands for no data, if the file has it wrong",
)
.advanced();
const COMPRESS: Parameter = Parameter::choice(
    "compress",
    &["deflate", NONE],
    "How GeoTIFFs are saved: in compressed tiles, or in plain strips",
)
.advanced();
const SEED: Parameter = Parameter::integer("seed", 0, u64::MAX as i128, "0", "Picks the landscape");

/// The values of the choices, in the order of their declarations.
const CONNECTIVITIES: [Connectivity; 2] = [Connectivity::Eight, Connectivity::Four];
const ROUTINGS: [Routing; 2] = [Routing::Steepest, Routing::Lowest];
const ROLES: [NoData; 3] = [NoData::Drain, NoData::Wall, NoData::Collar];
const SYSTEMS: [Coordinates; 3] = [Coordinates::Auto, Coordinates::Cells, Coordinates::Map];
const COMPRESSIONS: [Compression; 2] = [Compression::Deflate, Compression::None];

fn names(choice: Parameter) -> &'static [&'static str] {
    if let ghostline_core::ParameterKind::Choice(names) = choice.kind { names } else { &[] }
}

fn with_name<Choice: PartialEq>(
    choice: Parameter,
    all: &[Choice],
    own: Choice,
) -> (Parameter, Value) {
    (choice, names(choice)[all.iter().position(|it| *it == own).unwrap_or(0)].into())
}

fn named<Choice: Copy>(choice: Parameter, all: &[Choice], name: &str) -> Choice {
    all[names(choice).iter().position(|&it| it == name).unwrap_or(0)]
}

/// A number whose default depends on the map. Its slider goes up to `most` times that.
fn sized(name: &'static str, usual: f64, most: f64, help: &'static str) -> Parameter {
    Parameter::number(name, 0.0, HUGE, keep_name(&usual.to_string()), help)
        .usually(0.0, most * usual)
}

impl Terrain {
    pub(crate) fn settings(&self) -> Vec<(Parameter, Value)> {
        let (ground, study, map) = (&*self.ground, &self.study, &*self.ground.map);
        let Units { height, length, area, volume } = self.units();
        let (usual, limits) = (Conditioning::usual_limits(map), ground.conditioning.limits(map));
        let of_breach = |name, usual, help| {
            let reason = (!ground.conditioning.breaches).then_some("`conditioning` is not breach");
            sized(name, usual, 4.0, help).advanced().idle(reason)
        };
        let stream_area = self.usual_stream_area();
        let place = |at: Option<Point>, otherwise: &str| {
            at.map_or(otherwise.into(), |at| self.spell_point(at).into())
        };
        let listed = ground.conditioning.culverts.listed.as_ref();
        let mut settings = vec![
            (RAIN.measured_in(height), self.rain.per_step.into()),
            (BRUSH, self.brush.width.into()),
            (CREST, self.brush.crest.map_or(AUTO.into(), Value::from)),
            (LOSS.measured_in(height), self.runoff.loss.into()),
            (
                RUNOFF,
                ground
                    .shares
                    .as_ref()
                    .map_or(self.runoff.share.into(), |it| it.name.as_str().into()),
            ),
            (MIN_DEPTH.measured_in(height), study.least.depth.into()),
            (MIN_AREA.measured_in(area).usually(0.0, stream_area / 10.0), study.least.area.into()),
            (
                MIN_VOLUME.measured_in(volume).usually(0.0, stream_area / 100.0),
                study.least.volume.into(),
            ),
            (
                sized(
                    "stream-area",
                    stream_area,
                    5.0,
                    "The area that a cell must drain to be a stream",
                )
                .measured_in(area),
                self.stream_area().into(),
            ),
            (OUTLET, place(study.outlet, NONE)),
            (POND, place(study.pond, AUTO)),
            with_name(CONDITIONING, &[false, true], ground.conditioning.breaches),
            (
                of_breach("breach-depth", usual.depth, "The deepest that a breach may cut")
                    .measured_in(height),
                limits.depth.into(),
            ),
            (
                of_breach("breach-length", usual.length, "The longest that a breach may be")
                    .measured_in(length),
                limits.length.into(),
            ),
            (CULVERTS, listed.map_or(NONE, |lines| &lines.name).into()),
            with_name(CONNECTIVITY, &CONNECTIVITIES, ground.rules.connectivity),
            with_name(NODATA, &ROLES, ground.rules.nodata),
            with_name(ROUTING, &ROUTINGS, ground.routing),
            with_name(COORDINATES, &SYSTEMS, study.coordinates),
            with_name(COMPRESS, &COMPRESSIONS, study.compression),
        ];
        match self.seed {
            Some(seed) => settings.push((SEED, seed.into())),
            None => {
                let nodata =
                    map.nodata.map_or(NONE.to_owned(), |value| map.number_type.spell(value));
                settings.extend([
                    (NODATA_VALUE, nodata.into()),
                    self.cell_units(),
                    self.height_units(),
                ]);
            }
        }
        settings
    }

    pub(crate) fn change_setting(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        match *value {
            Value::Number(number) => self.set_number(name, number),
            Value::Text(ref text) => self.set_text(name, text)?,
            _ => {
                let ((columns, rows), seed) = (self.size(), value.as_integer().unwrap_or(0));
                self.edit().map =
                    landscape::generate(columns, rows, seed).map_err(InputError::refused)?.into();
                (self.seed, self.is_sculpted) = (Some(seed), false);
            }
        }
        Ok(())
    }

    fn set_number(&mut self, name: &str, number: f64) {
        match name {
            "rain" => self.rain = self.rain.changed_to(number),
            "loss" => self.runoff.loss = number,
            "brush" => self.brush.width = number,
            "min-depth" => self.study.least.depth = number,
            "min-area" => self.study.least.area = number,
            "min-volume" => self.study.least.volume = number,
            "stream-area" => self.study.stream_area = Some(number),
            "breach-depth" => self.reshape().conditioning.breach_depth = Some(number),
            "breach-length" => self.reshape().conditioning.breach_length = Some(number),
            _ => {}
        }
    }

    fn set_text(&mut self, name: &str, text: &str) -> Result<(), InputError> {
        let is_unset = [NONE, AUTO].iter().any(|word| text.eq_ignore_ascii_case(word));
        match name {
            "runoff" => self.set_runoff(text)?,
            "culverts" => self.set_culverts(text)?,
            "crest" => self.brush.crest = (!is_unset).then(|| self.crest(text)).transpose()?,
            "outlet" => {
                self.study.outlet = (!is_unset).then(|| self.point(OUTLET, text)).transpose()?
            }
            "pond" => self.study.pond = (!is_unset).then(|| self.pond(text)).transpose()?,
            "conditioning" => {
                self.reshape().conditioning.breaches = named(CONDITIONING, &[false, true], text)
            }
            "connectivity" => {
                self.edit().rules.connectivity = named(CONNECTIVITY, &CONNECTIVITIES, text)
            }
            "nodata" => self.edit().rules.nodata = named(NODATA, &ROLES, text),
            "routing" => self.edit().routing = named(ROUTING, &ROUTINGS, text),
            "coordinates" => self.study.coordinates = named(COORDINATES, &SYSTEMS, text),
            "compress" => self.study.compression = named(COMPRESS, &COMPRESSIONS, text),
            "nodata-value" => {
                let number = (!text.eq_ignore_ascii_case(NONE)).then(|| text.parse()).transpose();
                let number = number.map_err(|_| NODATA_VALUE.rejects(text))?;
                self.edit().map_mut().replace_nodata(number);
            }
            "units" => self.set_cell_unit(text)?,
            "height-units" => self.set_height_unit(text),
            _ => {}
        }
        Ok(())
    }

    fn crest(&self, typed: &str) -> Result<f64, InputError> {
        let height =
            Parameter::number(CREST.name, -HUGE, HUGE, "0", "").measured_in(self.units().height);
        match height.parse(typed) {
            Err(refusal @ InputError::Refused(_)) => Err(refusal),
            parsed => parsed.ok().and_then(|it| it.as_number()).ok_or_else(|| CREST.rejects(typed)),
        }
    }

    fn point(&self, parameter: Parameter, typed: &str) -> Result<Point, InputError> {
        let at = coordinates::pair(typed).ok_or_else(|| parameter.rejects(typed))?;
        self.place_point(at)
            .map_err(|reason| InputError::refused(format!("the {} {reason}", parameter.name)))
    }

    fn pond(&self, typed: &str) -> Result<Point, InputError> {
        let (Some(id), map) = (text::integer(typed.trim_start_matches('#')), &self.ground.map)
        else {
            return self.point(POND, typed);
        };
        let cell = (1..=map.cells() as i128).contains(&id).then(|| id as usize - 1);
        cell.map(|cell| map.middle(cell)).ok_or_else(|| POND.rejects(typed))
    }
}

//! One state of the package's, with what has been read from it.

use std::sync::OnceLock;

use ghostline_core::{Failure, Measures, Point, Value, Verdict, keep_name};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::drawing::{Drawing, Drawn};
use crate::python::{self, NO_DATA, Object};
use crate::{ModelError, is_live};

/// A state in memory is several times as large as its pickle, and holds the states of two generators.
const BYTES_FOR_ONE_PICKLED: usize = 6;
const LEAST_BYTES: usize = 32 << 10;

pub struct Moment {
    pub state: Object,
    pub facts: Facts,
    /// With the failure that there was once it had been drawn.
    drawing: OnceLock<(Drawing, Option<Failure>)>,
}

#[derive(Default)]
pub struct Facts {
    failure: Option<Failure>,
    pub ending: Option<Verdict>,
    pub measures: Measures,
    pub positions: Vec<Point>,
    pub printed: String,
    pub bytes: usize,
}

/// A failure as the package gives it: a message, and perhaps a place.
#[derive(Deserialize)]
pub struct Mishap(String, Option<String>);

/// What `observe` gives.
#[derive(Deserialize)]
struct Observed {
    failure: Option<Mishap>,
    ending: Option<Verdict>,
    measures: Vec<(String, Box<RawValue>)>,
    /// JSON has no NaN.
    positions: Vec<(Option<f64>, Option<f64>)>,
    printed: String,
    pickled_bytes: usize,
    shapes: Option<Vec<Drawn>>,
}

impl Moment {
    /// In the studio it is drawn at once, on the thread that has made it.
    pub fn of(state: Object) -> Self {
        let observed: Observed = match python::ask("observe", &[&state], [is_live()]) {
            Ok(observed) => observed,
            Err(error) => {
                let facts = Facts { failure: Some(internal(error)), ..Facts::default() };
                return Self { state, facts, drawing: OnceLock::new() };
            }
        };
        let drawing = observed.shapes.map(Drawing::of);
        let measured = |all: Measures, (name, json): &(String, Box<RawValue>)| {
            all.with(keep_name(name), measure(json))
        };
        let place = |(x, y): (Option<f64>, Option<f64>)| {
            Point::new(x.unwrap_or(f64::NAN), y.unwrap_or(f64::NAN))
        };
        let facts = Facts {
            failure: observed.failure.map(Failure::from),
            ending: observed.ending,
            measures: observed.measures.iter().fold(Measures::new(), measured),
            positions: observed.positions.into_iter().map(place).collect(),
            printed: observed.printed,
            bytes: (BYTES_FOR_ONE_PICKLED.saturating_mul(observed.pickled_bytes))
                .saturating_add(LEAST_BYTES + drawing.as_ref().map_or(0, Drawing::bytes)),
        };
        Self {
            state,
            facts,
            drawing: drawing.map_or_else(OnceLock::new, |drawing| (drawing, None).into()),
        }
    }

    /// In error for this reason, if there is one.
    pub fn failing(mut self, failure: Option<Failure>) -> Self {
        self.facts.failure = failure.or(self.facts.failure);
        self
    }

    pub fn failure(&self) -> Option<Failure> {
        self.facts.failure.clone().or_else(|| self.drawing.get()?.1.clone())
    }

    pub fn drawing(&self) -> &Drawing {
        if let Some((drawing, _)) = self.drawing.get() {
            return drawing;
        }
        // This is outside `get_or_init`, since a thread that waits there may be holding the GIL.
        let drawn = match python::ask::<(_, Option<Mishap>)>("draw", &[&self.state], NO_DATA) {
            Ok((shapes, mishap)) => (Drawing::of(shapes), mishap.map(Failure::from)),
            Err(error) => (Drawing::default(), Some(internal(error))),
        };
        &self.drawing.get_or_init(|| drawn).0
    }
}

impl From<Mishap> for Failure {
    fn from(Mishap(message, place): Mishap) -> Self {
        let failure = Self::new(message);
        if let Some(place) = place { failure.at(place) } else { failure }
    }
}

/// The package has made it a plain number, a text or `None`. A whole number may have any length.
fn measure(json: &RawValue) -> Value {
    let json = json.get();
    if json.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
        return json.parse().map_or_else(|_| Value::Digits(json.to_owned()), Value::Integer);
    }
    match serde_json::from_str(json) {
        Ok(serde_json::Value::Bool(flag)) => flag.into(),
        Ok(serde_json::Value::Number(number)) => number.as_f64().into(),
        Ok(serde_json::Value::String(text)) => text.into(),
        _ => Value::Null,
    }
}

/// States that cannot be compared count as different, so that nothing is proved of them.
pub fn are_same(one: &Object, other: &Object) -> bool {
    python::ask("are_same", &[one, other], NO_DATA).unwrap_or(false)
}

/// The package turns a model's own exceptions into failures, so this one is of its own making.
pub fn internal(error: ModelError) -> Failure {
    Failure::new(error.0)
}

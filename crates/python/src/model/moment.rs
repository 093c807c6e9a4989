//! One state of the package's, with what has been read from it.

use std::sync::OnceLock;

use ghostline_core::{Failure, Measures, Point, Verdict, keep_name};
use pyo3::{intern, prelude::*};

use super::{drawing::Drawing, is_live};
use crate::convert;

/// A state in memory is several times as large as its pickle, and holds the states of two generators.
const BYTES_FOR_ONE_PICKLED: usize = 6;
const LEAST_BYTES: usize = 32 << 10;

pub struct Moment {
    pub state: Py<PyAny>,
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
    pub bytes: usize,
}

impl Moment {
    /// In the studio it is drawn at once, on the thread that has made it.
    pub fn of(state: Py<PyAny>) -> Self {
        let facts = Python::attach(|py| Facts::of(state.bind(py)))
            .unwrap_or_else(|error| Facts { failure: Some(internal(&error)), ..Facts::default() });
        let mut moment = Self { state, facts, drawing: OnceLock::new() };
        if is_live() {
            moment.facts.bytes += moment.drawing().bytes();
        }
        moment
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
        let drawn = Python::attach(|py| {
            let state = self.state.bind(py);
            Ok((Drawing::of(&state.call_method0("shapes")?)?, failure_of(state)?))
        });
        let drawn = drawn.unwrap_or_else(|error| (Drawing::default(), Some(internal(&error))));
        &self.drawing.get_or_init(|| drawn).0
    }
}

impl Facts {
    fn of(state: &Bound<'_, PyAny>) -> PyResult<Self> {
        state.call_method1("observe", (is_live(),))?;
        let mut measures = Measures::new();
        for entry in state.getattr("measures")?.call_method0("items")?.try_iter()? {
            let (name, value): (String, Bound<'_, PyAny>) = entry?.extract()?;
            measures = measures.with(keep_name(&name), convert::measure(&value)?);
        }
        let positions: Vec<(f64, f64)> = state.getattr("positions")?.extract()?;
        Ok(Self {
            failure: failure_of(state)?,
            ending: ending_of(state)?,
            measures,
            positions: positions.into_iter().map(Point::from).collect(),
            bytes: LEAST_BYTES
                + BYTES_FOR_ONE_PICKLED * state.getattr("size")?.extract::<usize>()?,
        })
    }
}

pub fn failure_of(state: &Bound<'_, PyAny>) -> PyResult<Option<Failure>> {
    let failure: Option<(String, Option<String>)> =
        state.getattr(intern!(state.py(), "failure"))?.extract()?;
    Ok(failure.map(|(message, place)| match place {
        Some(place) => Failure::new(message).at(place),
        None => Failure::new(message),
    }))
}

pub fn ending_of(state: &Bound<'_, PyAny>) -> PyResult<Option<Verdict>> {
    use Verdict::{Escapes, Extinct, Goal, Settles, Steady};
    let name: Option<String> = state.getattr(intern!(state.py(), "ending"))?.extract()?;
    let is_named = |verdict: &Verdict| name.as_deref() == Some(verdict.name());
    Ok([Steady, Goal, Extinct, Escapes, Settles].into_iter().find(is_named))
}

/// States that cannot be compared count as different, so that nothing is proved of them.
pub fn are_same(one: &Py<PyAny>, other: &Py<PyAny>) -> bool {
    Python::attach(|py| one.call_method1(py, intern!(py, "is_same"), (other,))?.is_truthy(py))
        .unwrap_or(false)
}

/// The package turns a model's own exceptions into failures, so this one is of its own making.
pub fn internal(error: &PyErr) -> Failure {
    Failure::new(error.to_string())
}

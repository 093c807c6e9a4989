//! A world that is written in Python.
//!
//! The package's `_model` does the work. This carries its `State` as a world, and keeps a copy of all that
//! a frame of the studio reads, so that a frame never has to wait for Python.

mod drawing;
mod fate;
mod kind;
mod moment;
mod program;
mod saved;
mod world;

use std::sync::{Arc, OnceLock};
use std::thread::{self, ThreadId};

use ghostline_core::Value;
use pyo3::prelude::*;

pub use kind::kind;
use moment::Moment;
use program::Program;

/// The thread of the studio's window, once there is going to be one.
static WINDOW: OnceLock<ThreadId> = OnceLock::new();

/// How long the window waits for another thread's step, before it leaves an input to the next step.
const WINDOW_TIMEOUT_SECONDS: f64 = 0.05;

#[derive(Clone)]
pub struct Model {
    program: Arc<Program>,
    /// In the order of the program's parameters.
    values: Vec<Value>,
    /// A step changes it in place if no clone shares it. So a state is copied only where one is kept.
    moment: Arc<Moment>,
    /// Whether `start` alone gives it, so that the program and the values say all there is to say.
    is_first: bool,
}

/// Why a model could not be made, in the words of the package.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(String);

impl From<PyErr> for ModelError {
    fn from(error: PyErr) -> Self {
        Self(Python::attach(|py| error.value(py).to_string()))
    }
}

impl Model {
    /// The first state of one of the package's programs.
    pub fn begin(program: &Bound<'_, PyAny>) -> Result<Self, ModelError> {
        let state = package(program.py(), "state")?.getattr("State")?.call1((program,))?;
        let moment = Moment::of(state.unbind());
        let drawing = moment.drawing();
        if let Some(failure) = moment.failure() {
            return Err(ModelError(failure.to_string()));
        }
        let program = Program::of(program, drawing.has_cells())?;
        let values = program.defaults();
        Ok(Self { program: program.into(), values, moment: moment.into(), is_first: true })
    }

    /// Runs the `source` of a model's file.
    fn load(source: &str, path: &str) -> Result<Self, ModelError> {
        Python::attach(|py| {
            Self::begin(&package(py, "loading")?.call_method1("load", (source, path, is_live()))?)
        })
    }

    /// The package's program.
    pub fn program(&self) -> &Py<PyAny> {
        &self.program.own
    }

    /// A copy of the value that the model's functions know as the state.
    pub fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.moment.state.bind(py).call_method0("copied_value")
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.moment, &other.moment)
            || (self.program.identity == other.program.identity
                && self.values == other.values
                && moment::are_same(&self.moment.state, &other.moment.state))
    }
}

/// Ends any step that has been running for this many `seconds`.
pub fn interrupt(py: Python<'_>, seconds: f64) -> PyResult<()> {
    package(py, "turns")?.getattr("TURNS")?.call_method1("interrupt", (seconds,)).map(drop)
}

/// Whether this process has had a window, and so may have threads that are still in a step.
pub fn is_live() -> bool {
    WINDOW.get().is_some()
}

/// How long this thread may wait for its turn to run a model, if not for ever.
fn timeout() -> Option<f64> {
    (WINDOW.get() == Some(&thread::current().id())).then_some(WINDOW_TIMEOUT_SECONDS)
}

pub fn package<'py>(py: Python<'py>, module: &str) -> PyResult<Bound<'py, PyModule>> {
    py.import(format!("ghostline._model.{module}"))
}

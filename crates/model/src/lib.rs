//! Worlds that are written in Python.
//!
//! The package's `_model` folder runs a model's code, and copies, compares and measures its states. This crate
//! carries one of those states as a `World`.

mod drawing;
mod fate;
mod kind;
mod moment;
mod program;
mod python;
mod saved;
mod world;

use std::sync::{Arc, OnceLock};
use std::thread::{self, ThreadId};

use ghostline_core::Value;

pub use kind::{SHELF, example_script, kind, with_starter};
use moment::Moment;
use program::Program;
use python::NO_DATA;
pub use python::{Object, Runtime, install};
pub use saved::Script;

/// The thread of the studio's window, once there is going to be one.
static WINDOW: OnceLock<ThreadId> = OnceLock::new();

/// How long the window waits for another thread's step, before it leaves an input to the next step.
const WINDOW_TIMEOUT_SECONDS: f64 = 0.05;

/// In a [`ModelError`], it stands before anything that the code had printed with no terminal to show it.
pub const PRINTED: &str = "\nIt had printed:\n";

/// One state of a model.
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
pub struct ModelError(pub String);

impl Model {
    /// The first state of one of the package's programs.
    pub fn begin(program: Object) -> Result<Self, ModelError> {
        let (state, ()) = python::make("begin", &[&program], NO_DATA)?;
        let moment = Moment::of(state);
        let drawing = moment.drawing();
        if let Some(failure) = moment.failure() {
            let printed = &moment.facts.printed;
            return Err(ModelError(format!(
                "{failure}{}{printed}",
                if printed.is_empty() { "" } else { PRINTED }
            )));
        }
        let program = Program::of(program, drawing.has_cells())?;
        let values = program.defaults();
        Ok(Self { program: program.into(), values, moment: moment.into(), is_first: true })
    }

    /// Runs the `source` of a model's file.
    fn load(source: &str, path: &str) -> Result<Self, ModelError> {
        let (program, ()) = python::make("load", &[], (source, path, is_live()))?;
        Self::begin(program)
    }

    /// The package's `Program`.
    pub fn program(&self) -> &Object {
        &self.program.own
    }

    /// The package's `State`.
    pub fn state(&self) -> &Object {
        &self.moment.state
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

/// Says that the calling thread is going to show states, so that each is drawn as it is made.
pub fn go_live() {
    WINDOW.get_or_init(|| thread::current().id());
}

/// Whether this process has had a window, and so may have threads that are still in a step.
pub fn is_live() -> bool {
    WINDOW.get().is_some()
}

/// How long this thread may wait for its turn to run a model, if not for ever.
fn timeout() -> Option<f64> {
    (WINDOW.get() == Some(&thread::current().id())).then_some(WINDOW_TIMEOUT_SECONDS)
}

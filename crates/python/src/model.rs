//! Gives models this process's own Python.

use std::sync::Arc;

use ghostline_core::kind::{Interpreter, Kind};
use ghostline_model::{Model, ModelError, Object, Runtime};
use pyo3::{prelude::*, sync::PyOnceLock, types::PyTuple};

/// Esc has other uses too, so it ends only a step that has been running for this long.
const SECONDS_BEFORE_INTERRUPTING: f64 = 1.0;
/// How long a thread keeps the GIL from the window's, in place of Python's 5 ms.
const SWITCH_SECONDS: f64 = 0.0005;

struct CPython;

impl Runtime for CPython {
    fn call(
        &self,
        function: &str,
        objects: &[&Object],
        data: &str,
    ) -> Result<(Option<Object>, String), ModelError> {
        static CALL: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        Python::attach(|py| {
            let call = || {
                let objects = PyTuple::new(py, objects.iter().map(|object| unwrapped(object)))?;
                let answer = CALL
                    .import(py, "ghostline._model.bridge", "call")?
                    .call1((function, objects, data))?;
                let (object, json): (Option<Py<PyAny>>, String) = answer.extract()?;
                Ok((object.map(wrapped), json))
            };
            call().map_err(|error: PyErr| ModelError(error.value(py).to_string()))
        })
    }
}

/// Models, for the catalog.
pub fn kind() -> Kind<Model> {
    ghostline_model::install(&CPython);
    // Python's own failures here would be no news to the user, who would lose only some smoothness.
    ghostline_model::kind(Interpreter {
        expect_window: || {
            ghostline_model::go_live();
            let _ = Python::attach(|py| {
                py.import("sys")?.call_method1("setswitchinterval", (SWITCH_SECONDS,)).map(drop)
            });
        },
        interrupt: || drop(Python::attach(|py| interrupt(py, SECONDS_BEFORE_INTERRUPTING))),
    })
}

pub fn wrapped(object: Py<PyAny>) -> Object {
    Arc::new(object)
}

pub fn unwrapped(object: &Object) -> &Py<PyAny> {
    object.downcast_ref().expect("this process has one runtime, which has made every object")
}

/// Ends any step that has been running for this many `seconds`.
pub fn interrupt(py: Python<'_>, seconds: f64) -> PyResult<()> {
    package(py, "turns")?.getattr("TURNS")?.call_method1("interrupt", (seconds,)).map(drop)
}

pub fn package<'py>(py: Python<'py>, module: &str) -> PyResult<Bound<'py, PyModule>> {
    py.import(format!("ghostline._model.{module}"))
}

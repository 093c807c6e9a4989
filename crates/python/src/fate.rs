//! `Fate`. The doc comments are Python's docstrings.

use ghostline::World as _;
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};

use crate::world::World;

/// What becomes of a world.
#[pyclass(frozen, module = "ghostline")]
pub struct Fate {
    pub words: String,
    /// What `ghostline fate --json` prints.
    #[pyo3(get)]
    pub report: Py<PyDict>,
    /// The world in which the fate begins.
    #[pyo3(get)]
    pub state: World,
}

/// Put together a fate that was pickled.
#[pyfunction]
pub fn restore_fate(words: String, report: Py<PyDict>, state: World) -> Fate {
    Fate { words, report, state }
}

#[pymethods]
impl Fate {
    /// `extinct`, `steady`, `cycle`, `moves`, `settles`, `grows`, `goal`, `escapes` or `unknown`.
    #[getter]
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.report.bind(py).get_item("fate")
    }

    /// The first step of the fate, unless it is unknown or came from a closed form alone.
    #[getter]
    fn transient<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.report.bind(py).get_item("transient")
    }

    /// The least period, if anything repeats.
    #[getter]
    fn period<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.report.bind(py).get_item("period")
    }

    /// How far it moves along x and y in a period, if it `moves`.
    #[getter]
    fn shift<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.report.bind(py).get_item("shift")
    }

    /// Whether the verdict is certain, and rests on no heuristic.
    #[getter]
    fn proved<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.report.bind(py).get_item("proved")
    }

    fn __repr__(&self) -> String {
        format!("<ghostline.Fate: {} {}>", self.state.0.present().name(), self.words)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let restore = py.import("ghostline._native")?.getattr("restore_fate")?;
        (restore, (&self.words, &self.report, self.state.clone())).into_bound_py_any(py)
    }
}

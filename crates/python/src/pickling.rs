//! A world's way to another process.

use ghostline::{AnyWorld, Source, Timeline, document};
use ghostline_core::timeline;
use ghostline_model::Model;
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};

use crate::convert::{file_error, refusal};
use crate::{interrupt::interruptibly, model, opening::begin_model, world::World};

/// What `__reduce__` gives. A model goes as its program and its inputs, and is run again on arrival, since
/// its state may hold what pickle refuses. Any other world goes as a document.
pub fn reduce<'py>(py: Python<'py>, timeline: &Timeline<AnyWorld>) -> PyResult<Bound<'py, PyAny>> {
    let native = py.import("ghostline._native")?;
    let Some(start) = timeline.start().get::<Model>() else {
        let mut text = Vec::new();
        py.detach(|| document::write(timeline, &mut text)).map_err(refusal)?;
        return (native.getattr("restore")?, (text,)).into_bound_py_any(py);
    };
    let program = model::package(py, "sending")?
        .call_method1("pack", (model::unwrapped(start.program()),))?;
    let inputs = serde_json::to_string(timeline.inputs()).map_err(refusal)?;
    let arguments = (program, start.settings(), inputs, timeline.step());
    (native.getattr("restore_model")?, arguments).into_bound_py_any(py)
}

/// Read a world that was pickled.
#[pyfunction]
pub fn restore(py: Python<'_>, document: &[u8]) -> PyResult<World> {
    let opened = py.detach(|| Source::new("pickle.ghost").read(document)).map_err(file_error)?;
    Ok(World::new(opened.timeline))
}

/// Run a model that was pickled, up to the step that it had.
#[pyfunction]
pub fn restore_model(
    py: Python<'_>,
    program: &[u8],
    settings: &Bound<'_, PyDict>,
    inputs: &str,
    step: u64,
) -> PyResult<World> {
    let program = model::package(py, "sending")?.call_method1("unpack", (program,))?;
    let start = begin_model(&program, settings)?.present().clone();
    let inputs = serde_json::from_str(inputs).map_err(refusal)?;
    let restored = py.detach(|| timeline::restore((0, start), inputs, step, None));
    let mut world = World::new(restored.ok_or_else(|| refusal("the inputs are out of order"))?);
    interruptibly(py, |progress| world.0.seek_watched(step, progress))?;
    Ok(world)
}

//! Long work that Ctrl-C can end.

use ghostline_core::{Progress, threads};
use pyo3::prelude::*;

use crate::model;

/// Does `work` with the GIL released, and cancels it on Ctrl-C. Only the main thread gets Python's
/// signals, so the work goes to another.
pub fn interruptibly<Done: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Progress) -> Done + Send,
) -> PyResult<Done> {
    let look = |progress: &Progress| {
        Python::attach(|py| {
            let Err(signal) = py.check_signals() else { return Ok(()) };
            // A model's step may never come to look at its progress.
            progress.cancel();
            model::interrupt(py, 0.0).and(Err(signal))
        })
    };
    py.detach(|| threads::watched(work, look))
}

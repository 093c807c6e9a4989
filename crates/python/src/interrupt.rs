//! Long work that Ctrl-C can end.

use ghostline_core::{Progress, threads};
use pyo3::prelude::*;

/// Does `work` with the GIL released, and cancels it on Ctrl-C. Only the main thread gets Python's
/// signals, so the work goes to another.
pub fn interruptibly<Done: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Progress) -> Done + Send,
) -> PyResult<Done> {
    py.detach(|| threads::watched(work, |_| Python::attach(|py| py.check_signals())))
}

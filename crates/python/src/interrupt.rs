use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use ghostline::Progress;
use pyo3::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Does `work` with the GIL released, and cancels it on Ctrl-C. Only the main thread gets Python's
/// signals, so the work goes to another.
pub fn interruptibly<Done: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Progress) -> Done + Send,
) -> PyResult<Done> {
    let progress = &Progress::new();
    py.detach(|| {
        thread::scope(|scope| {
            // Nothing is ever sent. The wait ends when the sender is dropped.
            let (working, finished) = mpsc::channel::<()>();
            let worker = scope.spawn(move || (work(progress), drop(working)).0);
            while finished.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| progress.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })
}

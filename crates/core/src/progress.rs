use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Lets one thread watch and cancel long work on another. Clones watch the same work.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
    whole: Option<Progress>,
    listener: Option<fn(u64, u64)>,
}

impl Progress {
    /// Nothing done yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// For work that nobody can look in on, as in a browser's worker: `listener` hears each report.
    #[doc(hidden)]
    pub fn told_to(listener: fn(u64, u64)) -> Self {
        Self(Arc::new(Shared { listener: Some(listener), ..Shared::default() }))
    }

    /// For a part of this work. It is cancelled with the whole, and reports to nobody.
    pub(crate) fn part(&self) -> Self {
        Self(Arc::new(Shared { whole: Some(self.clone()), ..Shared::default() }))
    }

    /// For the worker: `done` of at most `total` units of the present stage are finished.
    pub fn report(&self, done: u64, total: u64) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
        // A search reports every step, and a listener costs more than a step may.
        if let Some(listener) =
            self.0.listener.filter(|_| total < 1 << 17 || done.is_multiple_of(1 << 10))
        {
            listener(done, total);
        }
    }

    /// What was last reported, as `(done, total)`.
    pub fn position(&self) -> (u64, u64) {
        (self.0.done.load(Relaxed), self.0.total.load(Relaxed))
    }

    /// Asks the worker to stop soon.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether the worker has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed) || self.0.whole.as_ref().is_some_and(Self::is_cancelled)
    }
}

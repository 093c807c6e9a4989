//! Keeps the fate up to date with the edits, by starting and cancelling searches in the background.

use std::time::Duration;

use ghostline_core::{Fate, Timeline, World};

use crate::job::{Job, must_wait};
use crate::worker::{self, Outcome, Work, fate::GROWTH};

/// No round is begun after this, so that a window that is left alone soon comes to rest.
const PATIENCE: Duration = Duration::from_millis(600);

pub struct FateSearch {
    /// The latest answer. It stays on show after an edit, so that a drag does not make it flicker.
    pub found: Option<Fate<()>>,
    job: Option<Job<Fate<()>>>,
    /// The patience of a search that has yet to begin.
    wanted: Option<Duration>,
    patience: Duration,
}

impl FateSearch {
    pub fn new() -> Self {
        Self { found: None, job: None, wanted: Some(PATIENCE), patience: PATIENCE }
    }

    /// Whether [`found`](Self::found) may be out of date.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.wanted.is_some()
    }

    pub fn restart(&mut self) {
        self.wanted = Some(PATIENCE);
    }

    pub fn look_further(&mut self) {
        self.wanted = Some(self.patience.saturating_mul(2 * GROWTH));
    }

    /// A new search waits for the cancelled one to end, so there is never more than one thread.
    pub fn update<W: World + Send + 'static>(
        &mut self,
        timeline: &Timeline<W>,
        context: &egui::Context,
    ) {
        if let Some(job) = &mut self.job {
            if let Some(fate) = job.poll() {
                if fate.transient().is_some() || !job.progress.is_cancelled() {
                    self.found = Some(fate);
                }
                self.job = None;
            } else if self.wanted.is_some() {
                job.progress.cancel();
            }
        }
        let can_begin = self.job.is_none() && !must_wait(context, timeline.present());
        if let Some(patience) = self.wanted.take_if(|_| can_begin) {
            // From the last input and not from the present, so that scrubbing never changes the answer.
            let step = timeline.inputs().last().map_or(timeline.first_step(), |&(step, _)| step);
            let fork = timeline.fork(step);
            self.patience = patience;
            self.job =
                Some(worker::start(context, Work::Fate(step, patience), fork, Outcome::into_fate));
        }
    }
}

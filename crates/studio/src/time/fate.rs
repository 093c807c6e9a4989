//! The search for the fate, on a thread of its own.

use std::time::Duration;

use ghostline_core::text::capitalized;
use ghostline_core::{Budget, Fate, Measures, Progress, Timeline, Value, World, text::excerpt};
use web_time::Instant;

use crate::job::{Job, must_wait};
use crate::worker::{Outcome, Work};

const MOST_FINDINGS: usize = 16;
const FIRST_BUDGET: u64 = 256;
/// Each round looks this many times as far, and so takes about this many times as long.
const GROWTH: u32 = 4;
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
                Some(Job::request(context, Work::Fate(step, patience), fork, Outcome::into_fate));
        }
    }
}

pub fn search(
    mut timeline: Timeline<impl World>,
    step: u64,
    patience: Duration,
    progress: &Progress,
) -> Fate<()> {
    timeline.seek_watched(step, progress);
    let (began, mut budget) = (Instant::now(), Budget::steps(FIRST_BUDGET).watched(progress));
    loop {
        let fate = timeline.clone().seek_fate(&budget).map(drop);
        // A closed form has no step to mark, and a larger budget may find one.
        let is_final = fate.transient().is_some() || budget.steps == u64::MAX;
        if is_final || progress.is_cancelled() || began.elapsed() > patience {
            return fate;
        }
        budget.steps = budget.steps.saturating_mul(GROWTH.into());
    }
}

/// A line for each, and for each of the first entries of a list.
pub fn lines(findings: &Measures) -> Vec<String> {
    let entry = |entry: &Value| match entry {
        Value::Record(record) => {
            let words = record.iter().filter(|(_, value)| **value != Value::Null);
            words.map(|(_, value)| excerpt(&value.to_string())).collect::<Vec<_>>().join("  ")
        }
        _ => entry.to_string(),
    };
    let lines = findings.iter().flat_map(|(name, value)| match value {
        Value::List(entries) => entries.iter().take(MOST_FINDINGS).map(entry).collect(),
        _ => vec![format!("{}: {}", capitalized(name), excerpt(&value.to_string()))],
    });
    lines.collect()
}

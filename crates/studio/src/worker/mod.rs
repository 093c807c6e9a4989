//! Long work on a copy of the timeline. It is plain data, so that a browser, which has no threads to
//! share memory with, can send it to a worker.

mod export;
pub mod fate;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ghostline_core::{Fate, Measures, Progress, Timeline, Value, Verdict, World};
use serde::{Deserialize, Serialize};

use crate::job::Job;
pub use export::{Export, Lap};

/// What a page does for the studio that the desktop's threads and dialogs would.
pub trait Host<W>: Send + Sync {
    /// Lets the user pick a file, to be opened with [`Studio::open`](crate::Studio::open).
    fn choose_file(&self);

    /// Offers a link to the scene that is called `name`.
    fn share(&self, timeline: &Timeline<W>, name: &str);

    /// Has `request` run elsewhere, and calls `reply` once, also if `progress` is cancelled.
    fn send(
        &self,
        request: &WorkerRequest,
        timeline: &Timeline<W>,
        progress: Progress,
        reply: Box<dyn FnOnce(Outcome)>,
    );
}

/// Work that would hold up the window.
#[derive(Serialize, Deserialize)]
pub struct WorkerRequest(pub(crate) Work);

#[derive(Serialize, Deserialize)]
pub(crate) enum Work {
    /// Looks for the fate from this step on, and begins no further round after this long.
    Fate(u64, Duration),
    Export(Box<Export>, PathBuf),
}

/// What came of a request.
#[derive(Serialize, Deserialize)]
pub enum Outcome {
    /// A fate.
    Fate(Finding),
    /// What to tell the user.
    News(String),
    /// What went wrong.
    Failure(String),
}

/// A fate with no state, and with its findings as lines of text.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    verdict: Verdict,
    step: Option<u64>,
    period: Option<u64>,
    shift: Option<(i64, i64)>,
    proved: bool,
    remark: Option<String>,
    lines: Vec<String>,
}

impl WorkerRequest {
    /// The file that it writes, if any. A range of pictures has numbers added to that name.
    pub fn destination(&self) -> Option<&Path> {
        match &self.0 {
            Work::Fate(..) => None,
            Work::Export(_, path) => Some(path),
        }
    }

    /// Does the work, here and now.
    pub fn run(self, timeline: Timeline<impl World>, progress: &Progress) -> Outcome {
        match self.0 {
            Work::Fate(step, patience) => {
                let fate = fate::search(timeline, step, patience, progress);
                let lines = fate::lines(&fate.findings);
                let Fate { verdict, step, period, shift, proved, remark, .. } = fate;
                Outcome::Fate(Finding { verdict, step, period, shift, proved, remark, lines })
            }
            Work::Export(export, path) => match export.write(timeline, &path, progress) {
                Ok(news) => Outcome::News(news),
                Err(error) => Outcome::Failure(error.to_string()),
            },
        }
    }
}

impl Outcome {
    /// A search that has failed knows nothing, and says why.
    pub(crate) fn into_fate(self) -> Fate<()> {
        let mut fate = Fate::at(0, Verdict::Unknown, ());
        match self {
            Self::Fate(found) => {
                (fate.verdict, fate.step, fate.period) = (found.verdict, found.step, found.period);
                (fate.shift, fate.proved, fate.remark) = (found.shift, found.proved, found.remark);
                fate.findings = Measures::new().with(fate::LINES, Value::from_iter(found.lines));
            }
            Self::News(reason) | Self::Failure(reason) => fate.remark = Some(reason),
        }
        fate
    }
}

/// Gives `work` to the page's worker if there is one, and otherwise to a thread.
pub(crate) fn start<W: World + Send + 'static, Done: Send + 'static>(
    context: &egui::Context,
    work: Work,
    timeline: Timeline<W>,
    conclude: fn(Outcome) -> Done,
) -> Job<Done> {
    let request = WorkerRequest(work);
    match host(context) {
        Some(host) => Job::elsewhere(context, |progress, reply| {
            host.send(
                &request,
                &timeline,
                progress,
                Box::new(move |outcome| reply(conclude(outcome))),
            );
        }),
        None => Job::start(context, move |progress| conclude(request.run(timeline, progress))),
    }
}

/// The host is kept in egui's memory, which all that starts work has at hand.
pub(crate) fn install<W: 'static>(context: &egui::Context, host: Arc<dyn Host<W>>) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, host));
}

pub(crate) fn host<W: 'static>(context: &egui::Context) -> Option<Arc<dyn Host<W>>> {
    context.data(|data| data.get_temp(egui::Id::NULL))
}

//! Follows a world's file as it is edited, where that file is code.
//!
//! When the file is saved, the world is built again and the session's inputs are replayed up to its
//! present, both in the background. The world on show is replaced only if all of that has worked, so an
//! error leaves the last good picture in place.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use ghostline_core::{Input, Progress, Timeline, World, timeline};
use ghostline_files::{Library, LibraryError};

use crate::{job::Job, time::Session};

/// Looking this often costs next to nothing, and works on every file system and with every editor's way
/// of saving.
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);
const QUICK_REPLAY: Duration = Duration::from_millis(400);

/// A file's time of change and its length, or `None` while it is not there.
type Stamp = Option<(SystemTime, u64)>;
type Rebuilt<W> = Option<(Stamp, Result<W, LibraryError>)>;

pub struct Reloader<W> {
    path: PathBuf,
    library: Arc<dyn Library<W>>,
    /// What the user set as the world was opened. Other parameters follow the defaults in its file.
    settings: Vec<Input>,
    /// The file as it was last read.
    stamp: Stamp,
    watch: Option<Job<Rebuilt<W>>>,
    replay: Option<Replay<W>>,
}

struct Replay<W> {
    /// That of the session whose inputs it replays.
    revision: u64,
    began: Instant,
    job: Job<Option<Timeline<W>>>,
}

impl<W: World + Send + 'static> Reloader<W> {
    /// Follows the file at `path`, which gave `start`.
    pub fn new(path: PathBuf, start: &W, library: Arc<dyn Library<W>>) -> Self {
        let settings = (start.parameters().into_iter())
            .filter(|(parameter, value)| parameter.parse(parameter.default).as_ref() != Ok(value))
            .map(|(parameter, value)| Input::set(parameter.name, value));
        let (settings, stamp) = (settings.collect(), stamp_of(&path));
        Self { path, library, settings, stamp, watch: None, replay: None }
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// That of a replay which is long enough to be worth showing.
    pub fn slow_progress(&self) -> Option<&Progress> {
        let slow = self.replay.as_ref().filter(|replay| replay.began.elapsed() > QUICK_REPLAY);
        slow.map(|replay| &replay.job.progress)
    }

    /// Gives the timeline of the file's latest text once that is ready, or else what is wrong with it.
    pub fn update(
        &mut self,
        session: &Session<W>,
        context: &egui::Context,
    ) -> Option<Result<Timeline<W>, String>> {
        if let Some((stamp, rebuilt)) = self.watch.as_mut().and_then(Job::poll).flatten() {
            (self.stamp, self.watch, self.replay) = (stamp, None, None);
            self.keep_watch(context);
            match rebuilt {
                Ok(start) => self.begin_replay(start, session, context),
                Err(error) => return Some(Err(error.message)),
            }
        }
        self.keep_watch(context);
        let Replay { revision, job, .. } = self.replay.as_mut()?;
        context.request_repaint_after(QUICK_REPLAY);
        let (replayed, is_outdated) = (job.poll()?, *revision != session.revision());
        self.replay = None;
        let timeline = replayed?;
        if let Some(failure) = timeline.failure() {
            return Some(Err(format!("The edit stops at {failure}")));
        }
        if is_outdated {
            self.begin_replay(timeline.start().clone(), session, context);
            return None;
        }
        Some(Ok(timeline))
    }

    fn keep_watch(&mut self, context: &egui::Context) {
        if self.watch.is_some() {
            return;
        }
        let (path, library) = (self.path.clone(), self.library.clone());
        let (settings, known) = (self.settings.clone(), self.stamp);
        self.watch = Some(Job::start(context, move |progress| {
            let stamp = next_stamp(&path, known, progress)?;
            let rebuilt = library.open(path.as_os_str()).map(|opened| {
                let mut start = opened.timeline.present().clone();
                // The edit may have taken a parameter away, or narrowed its range.
                settings.iter().for_each(|setting| drop(start.apply(setting)));
                start
            });
            Some((stamp, rebuilt))
        }));
    }

    fn begin_replay(&mut self, start: W, session: &Session<W>, context: &egui::Context) {
        let former = session.timeline();
        let (first, inputs, step) =
            (former.first_step(), former.inputs().to_vec(), session.target());
        let job = Job::start(context, move |progress| {
            let mut timeline = timeline::restore((first, start), inputs, step, None)?;
            timeline.seek_watched(step, progress);
            (!progress.is_cancelled()).then_some(timeline)
        });
        self.replay = Some(Replay { revision: session.revision(), began: Instant::now(), job });
    }
}

fn stamp_of(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Waits until the file has changed and then stayed the same for one look, so that it is not read half written.
fn next_stamp(path: &Path, known: Stamp, progress: &Progress) -> Option<Stamp> {
    let mut before = known;
    while !progress.is_cancelled() {
        std::thread::sleep(BETWEEN_LOOKS);
        let now = stamp_of(path);
        if now.is_some() && now != known && now == before {
            return Some(now);
        }
        before = now;
    }
    None
}

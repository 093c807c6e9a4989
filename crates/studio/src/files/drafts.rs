//! Unsaved work, kept as ordinary documents so that it survives closing and a crash.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, time::Duration};

use ghostline_catalog::{disk, library::Library};
use ghostline_core::World;
use web_time::{SystemTime, UNIX_EPOCH};

use super::{FileError, folders::file_name};
use crate::job::{Job, must_wait};
use crate::{notices::Notices, time::Session};

/// A crash loses no more than about this much work.
const INTERVAL_SECONDS: f64 = 1.0;
/// Stands between a draft's name and what makes its file unique.
const SEPARATOR: char = '~';

/// A draft that is on the disk.
#[derive(Clone)]
pub struct Draft {
    pub path: PathBuf,
    pub name: String,
    /// From 1970.
    pub changed: Duration,
}

pub fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// Newest first.
pub fn list(folder: &Path) -> Vec<Draft> {
    let draft = |(path, changed): (PathBuf, Duration)| {
        let name =
            path.file_name()?.to_str()?.strip_suffix(".ghost")?.split_once(SEPARATOR)?.0.to_owned();
        Some(Draft { path, name, changed })
    };
    let mut drafts: Vec<_> = disk::list(folder).into_iter().filter_map(draft).collect();
    drafts.sort_by_key(|draft| std::cmp::Reverse(draft.changed));
    drafts
}

pub fn discard(path: &Path, notices: &mut Notices) {
    if let Err(error) = remove(path) {
        notices.fail(error);
    }
}

fn remove(path: &Path) -> Result<(), FileError> {
    let failure = disk::remove(path).err().filter(|error| error.kind() != io::ErrorKind::NotFound);
    failure.map_or(Ok(()), |error| Err(FileError::Io(path.to_owned(), error)))
}

/// Keeps the draft of one session up to date.
pub struct Keeper {
    pub path: PathBuf,
    /// Where it writes. A draft that was resumed moves there, since another window may have it open too.
    own: PathBuf,
    /// The revision of the session that was last written, and when.
    kept: (u64, f64),
    job: Option<Job<Result<(), FileError>>>,
}

impl Keeper {
    pub fn new(folder: &Path, name: &str) -> Self {
        let moment = now().as_micros();
        let own = folder.join(format!("{}{SEPARATOR}{moment}.ghost", file_name(name)));
        Self { path: own.clone(), own, kept: (0, f64::NEG_INFINITY), job: None }
    }

    pub fn resume(folder: &Path, draft: &Draft) -> Self {
        Self { path: draft.path.clone(), ..Self::new(folder, &draft.name) }
    }

    pub fn is_behind(&self, session: &Session<impl World>) -> bool {
        self.job.is_some() || self.kept.0 != session.revision()
    }

    pub fn update<W: World + Send + 'static>(
        &mut self,
        session: &Session<W>,
        library: &Arc<dyn Library<W>>,
        context: &egui::Context,
        notices: &mut Notices,
    ) {
        if let Some(outcome) = self.job.as_mut().and_then(Job::poll) {
            self.job = None;
            report(outcome, notices);
        }
        let now = context.input(|input| input.time);
        let wait = self.kept.1 + INTERVAL_SECONDS - now;
        if self.job.is_some() || !self.is_behind(session) || must_wait(context, session.present()) {
            return;
        }
        if wait > 0.0 {
            context.request_repaint_after_secs(wait as f32);
        } else {
            self.kept = (session.revision(), now);
            let (timeline, library, paths) = (session.snapshot(), library.clone(), self.move_on());
            self.job = Some(Job::start(context, move |_| write(&timeline, &*library, paths)));
        }
    }

    /// Writes the draft now, with the step that the session has come to.
    pub fn flush<W: World>(
        &mut self,
        session: &Session<W>,
        library: &dyn Library<W>,
        notices: &mut Notices,
    ) {
        self.catch_up(session);
        report(write(session.timeline(), library, self.move_on()), notices);
    }

    /// Removes the draft of a session that has been saved.
    pub fn clear(&mut self, session: &Session<impl World>, notices: &mut Notices) {
        self.catch_up(session);
        discard(&self.path, notices);
    }

    /// Where the draft has been, and where it is to be.
    fn move_on(&mut self) -> [PathBuf; 2] {
        [std::mem::replace(&mut self.path, self.own.clone()), self.own.clone()]
    }

    fn catch_up(&mut self, session: &Session<impl World>) {
        if let Some(mut job) = self.job.take() {
            job.wait();
        }
        self.kept.0 = session.revision();
    }
}

fn write<W>(
    timeline: &ghostline_core::Timeline<W>,
    library: &dyn Library<W>,
    [former, path]: [PathBuf; 2],
) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        disk::make_folder(folder).map_err(|error| FileError::Io(folder.to_owned(), error))?;
    }
    library.save(timeline, &path)?;
    if former == path { Ok(()) } else { remove(&former) }
}

fn report(outcome: Result<(), FileError>, notices: &mut Notices) {
    if let Err(error) = outcome {
        notices.fail(format_args!("Unsaved work is not being kept. {error}"));
    }
}

//! Keeps the draft of one session up to date.
//!
//! Several windows may have one draft open. A window writes over it only while no other has it open
//! and nobody else has changed it. Otherwise it goes on in a new draft, and leaves the old one to
//! the others. So every window's draft holds that window's own scene, and a draft keeps its path
//! for as long as it has one line of edits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ghostline_core::{Timeline, World};
use ghostline_files::{Library, disk};

use super::drafts::{self, Draft, DraftError, Drafts};
use crate::job::{Job, must_wait};
use crate::{notices::Notices, time::Session};

/// A crash loses no more than about this much work.
const INTERVAL_SECONDS: f64 = 1.0;

/// The time of change that a write has given the file.
type Written = Result<Option<Duration>, DraftError>;

pub struct Keeper {
    pub path: PathBuf,
    name: String,
    /// The file's time of change when this session last read or wrote it.
    stamp: Option<Duration>,
    /// The revision of the session that needs no writing.
    kept: Option<u64>,
    /// When the last write began, on the window's clock.
    last_write: f64,
    job: Option<Job<Written>>,
}

impl Keeper {
    /// It writes nothing until the session is edited.
    pub fn new(name: &str, drafts: &Drafts) -> Self {
        Self {
            path: drafts.new_path(name),
            name: name.to_owned(),
            stamp: None,
            kept: Some(0),
            last_write: f64::NEG_INFINITY,
            job: None,
        }
    }

    pub fn resume(draft: &Draft, drafts: &mut Drafts) -> Self {
        drafts.claims.hold(Some(&draft.path));
        let (path, stamp) = (draft.path.clone(), Some(draft.changed));
        Self { path, stamp, ..Self::new(&draft.name, drafts) }
    }

    /// Has the session written even before it is edited.
    pub fn keep_unedited(&mut self) {
        self.kept = None;
    }

    pub fn is_behind(&self, session: &Session<impl World>) -> bool {
        self.job.is_some() || self.kept != Some(session.revision())
    }

    /// Whether something that knew nothing of this window's claim has changed or removed its draft.
    pub fn has_lost_its_draft(&self) -> bool {
        self.job.is_none() && self.stamp.is_some() && !self.is_untouched()
    }

    pub fn update<W: World + Send + 'static>(
        &mut self,
        session: &Session<W>,
        library: &Arc<dyn Library<W>>,
        drafts: &mut Drafts,
        context: &egui::Context,
        notices: &mut Notices,
    ) {
        if let Some(written) = self.job.as_mut().and_then(Job::poll) {
            self.job = None;
            self.conclude(written, notices);
        }
        let now = context.input(|input| input.time);
        let wait = self.last_write + INTERVAL_SECONDS - now;
        if self.job.is_some() || !self.is_behind(session) || must_wait(context, session.present()) {
            return;
        }
        if wait > 0.0 {
            context.request_repaint_after_secs(wait as f32);
        } else {
            (self.kept, self.last_write) = (Some(session.revision()), now);
            self.take_own_path(drafts);
            let (timeline, library, path) =
                (session.snapshot(), library.clone(), self.path.clone());
            self.job = Some(Job::start(context, move |_| write(&timeline, &*library, &path)));
        }
    }

    /// Writes the draft now, with the step that the session has come to. A step alone is not worth
    /// a second draft, so one that is shared and has all the edits is left as it is.
    pub fn flush<W: World>(
        &mut self,
        session: &Session<W>,
        library: &dyn Library<W>,
        drafts: &mut Drafts,
        notices: &mut Notices,
    ) {
        self.wait(notices);
        let is_shared = drafts.claims.is_open_elsewhere(&self.path);
        if is_shared && !self.is_behind(session) && self.is_untouched() {
            return;
        }
        self.kept = Some(session.revision());
        self.take_own_path(drafts);
        self.conclude(write(session.timeline(), library, &self.path), notices);
    }

    /// Removes the draft of a session that has been saved. It stays if it holds something else than
    /// what was saved, and that is another window's.
    pub fn clear(&mut self, session: &Session<impl World>, drafts: &Drafts, notices: &mut Notices) {
        self.wait(notices);
        let is_theirs = self.is_behind(session) && drafts.claims.is_open_elsewhere(&self.path);
        if self.is_untouched() && !is_theirs {
            drafts::remove(&self.path, &self.name).unwrap_or_else(|error| notices.fail(error));
        }
        (self.kept, self.stamp) = (Some(session.revision()), None);
    }

    /// Removes a draft that only [`keep_unedited`](Self::keep_unedited) has asked for.
    pub fn withdraw(
        &mut self,
        session: &Session<impl World>,
        drafts: &Drafts,
        notices: &mut Notices,
    ) {
        if self.stamp.is_some() && !drafts.claims.is_open_elsewhere(&self.path) {
            self.clear(session, drafts, notices);
        }
    }

    fn is_untouched(&self) -> bool {
        drafts::last_change(&self.path) == self.stamp
    }

    /// Makes sure that writing to `path` replaces nobody else's work.
    fn take_own_path(&mut self, drafts: &mut Drafts) {
        if !self.is_untouched() || drafts.claims.is_open_elsewhere(&self.path) {
            (self.path, self.stamp) = (drafts.new_path(&self.name), None);
        }
        drafts.claims.hold(Some(&self.path));
    }

    fn wait(&mut self, notices: &mut Notices) {
        if let Some(written) = self.job.take().and_then(|mut job| job.wait()) {
            self.conclude(written, notices);
        }
    }

    fn conclude(&mut self, written: Written, notices: &mut Notices) {
        match written {
            Ok(stamp) => self.stamp = stamp,
            Err(error) => notices.fail(error),
        }
    }
}

fn write<W>(timeline: &Timeline<W>, library: &dyn Library<W>, path: &Path) -> Written {
    let folder = path.parent().map_or(Ok(()), disk::make_folder);
    folder.map_err(|error| DraftError::NotKept(drafts::io_reason(&error)))?;
    library
        .save_draft(timeline, path)
        .map_err(|error| DraftError::NotKept(drafts::reason(&error)))?;
    Ok(drafts::last_change(path))
}

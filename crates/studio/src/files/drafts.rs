//! Unsaved work, kept as ordinary documents so that it survives closing and a crash.
//!
//! All windows share one folder of drafts, each called `NAME~MOMENT.ghost`. A draft that is
//! discarded moves to a second folder, with the time of that in front of its name, and can be
//! brought back from there for a week.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ghostline_files::{Reason, disk};

use super::{claims::Claims, folders::file_name};

/// Stands between the parts of a file's name.
const SEPARATOR: char = '~';
const TIME_TO_RESTORE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// A draft that is on the disk.
#[derive(Clone)]
pub struct Draft {
    pub path: PathBuf,
    pub name: String,
    /// From 1970.
    pub changed: Duration,
    pub is_open_elsewhere: bool,
}

/// A draft that has been discarded, and can still be restored.
#[derive(Clone)]
pub struct Discarded {
    pub path: PathBuf,
    pub name: String,
    /// When it was discarded, from 1970.
    pub since: Duration,
    /// Where it was before.
    home: PathBuf,
}

/// What went wrong with a draft. It names the work, and never the file, which the user did not
/// choose and in a browser cannot even see.
#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    #[error("“{0}” is open in another {WINDOW}, so it has not been discarded.")]
    OpenElsewhere(String),
    #[error("“{0}” is no longer unsaved work: another {WINDOW} has saved or deleted it.")]
    Gone(String),
    #[error("“{name}” could not be {done}: {reason}")]
    Failed { name: String, done: &'static str, reason: String },
    #[error("Unsaved work is not being kept: {0}")]
    NotKept(String),
}

/// What the user calls another studio that shares the drafts.
pub const WINDOW: &str = if cfg!(target_family = "wasm") { "tab" } else { "window" };

pub struct Drafts {
    folder: PathBuf,
    bin: PathBuf,
    pub claims: Claims,
}

impl Drafts {
    pub fn new(data: &Path) -> Self {
        let (folder, bin) = (data.join("unsaved"), data.join("discarded"));
        Self { folder, bin, claims: Claims::new(data) }
    }

    /// A path that no draft has.
    pub fn new_path(&self, name: &str) -> PathBuf {
        let path =
            |moment| self.folder.join(format!("{}{SEPARATOR}{moment}.ghost", file_name(name)));
        // A browser's clock is coarse, and may give the same moment twice.
        let mut moment = disk::now().as_micros();
        while disk::exists(&path(moment)) {
            moment += 1;
        }
        path(moment)
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Draft> {
        let draft = |(path, changed): (PathBuf, Duration)| {
            let is_open_elsewhere = self.claims.is_open_elsewhere(&path);
            Some(Draft { name: name_in(&path)?, path, changed, is_open_elsewhere })
        };
        let mut drafts: Vec<_> = disk::list(&self.folder).into_iter().filter_map(draft).collect();
        drafts.sort_by_key(|draft| std::cmp::Reverse(draft.changed));
        drafts
    }

    pub fn find(&self, path: &Path) -> Option<Draft> {
        self.list().into_iter().find(|draft| draft.path == path)
    }

    /// The latest to be discarded comes first.
    pub fn discarded(&self) -> Vec<Discarded> {
        let discarded = |(path, _): (PathBuf, Duration)| {
            let (since, former) = path.file_name()?.to_str()?.split_once(SEPARATOR)?;
            let (since, home) =
                (Duration::from_micros(since.parse().ok()?), self.folder.join(former));
            Some(Discarded { name: name_in(&home)?, path, since, home })
        };
        let mut all: Vec<_> = disk::list(&self.bin).into_iter().filter_map(discarded).collect();
        all.sort_by_key(|discarded| std::cmp::Reverse(discarded.since));
        all
    }

    /// A draft as it is now, which a gallery showed a while ago. If another window has discarded it
    /// since then, it is restored.
    pub fn recover(&self, shown: &Draft) -> Result<Draft, DraftError> {
        let mut path = shown.path.clone();
        if !disk::exists(&path)
            && let Some(discarded) = self.discarded().iter().find(|it| it.home == path)
        {
            path = self.restore(discarded)?;
        }
        self.find(&path).ok_or_else(|| DraftError::Gone(shown.name.clone()))
    }

    pub fn discard(&self, draft: &Draft) -> Result<(), DraftError> {
        if self.claims.is_open_elsewhere(&draft.path) {
            return Err(DraftError::OpenElsewhere(draft.name.clone()));
        }
        let former = draft.path.file_name().unwrap_or_default().display();
        let path = self.bin.join(format!("{}{SEPARATOR}{former}", disk::now().as_micros()));
        let moved = disk::make_folder(&self.bin).and_then(|()| disk::rename(&draft.path, &path));
        unless_gone(moved).map_err(|error| failure(&draft.name, "discarded", &error))
    }

    /// Gives the path that it has again.
    pub fn restore(&self, discarded: &Discarded) -> Result<PathBuf, DraftError> {
        let Discarded { path, name, home, .. } = discarded;
        let home = if disk::exists(home) { self.new_path(name) } else { home.clone() };
        let moved = disk::make_folder(&self.folder).and_then(|()| disk::rename(path, &home));
        unless_gone(moved).map(|()| home).map_err(|error| failure(name, "restored", &error))
    }

    pub fn delete(&self, discarded: &Discarded) -> Result<(), DraftError> {
        remove(&discarded.path, &discarded.name)
    }

    pub fn delete_expired(&self) {
        for old in self.discarded().iter().filter(|it| it.since + TIME_TO_RESTORE < disk::now()) {
            // It stays in the gallery's list, and is tried again the next time.
            let _ = self.delete(old);
        }
    }
}

/// When the file at `path` was last changed, if it is there.
pub fn last_change(path: &Path) -> Option<Duration> {
    let files = disk::list(path.parent()?);
    files.into_iter().find(|(other, _)| other == path).map(|(_, changed)| changed)
}

/// Removes for good the file of the work called `name`.
pub fn remove(path: &Path, name: &str) -> Result<(), DraftError> {
    unless_gone(disk::remove(path)).map_err(|error| failure(name, "removed", &error))
}

/// Why a draft could not be read or written, without its path.
pub fn reason(error: &ghostline_files::LibraryError) -> String {
    match &error.reason {
        Reason::Io(error) => io_reason(error),
        Reason::NotFound => format!("another {WINDOW} has just saved or discarded it"),
        Reason::Untrusted => error.message.clone(),
        Reason::Contents(words) => words.clone(),
    }
}

/// The system's own errors name no file, but those of a temporary file do.
pub fn io_reason(error: &io::Error) -> String {
    let has_no_path = error.raw_os_error().is_some() || error.kind() == ErrorKind::FileTooLarge;
    if has_no_path { error.to_string() } else { error.kind().to_string() }
}

fn name_in(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_str()?.strip_suffix(".ghost")?.split_once(SEPARATOR)?.0.to_owned())
}

/// It is no failure that another window has moved a file first.
fn unless_gone(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn failure(name: &str, done: &'static str, error: &io::Error) -> DraftError {
    DraftError::Failed { name: name.to_owned(), done, reason: io_reason(error) }
}

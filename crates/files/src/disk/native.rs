//! The system's files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

/// The drafts that are being written now.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets `write` fill a draft beside `path`, which takes the place of `path` only if all goes well.
pub fn save<Done, Error: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<Done, Error>,
) -> Result<Done, Error> {
    publish(path, true, write)
}

/// Like [`save`], but fails with [`io::ErrorKind::AlreadyExists`] rather than replace a file.
pub fn create<Done, Error: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<Done, Error>,
) -> Result<Done, Error> {
    publish(path, false, write)
}

fn publish<Done, Error: From<io::Error>>(
    path: &Path,
    may_replace: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<Done, Error>,
) -> Result<Done, Error> {
    // Saving through a link changes the file that it leads to.
    let path = super::resolved(path);
    let existing = replaceable(&path)?;
    let draft = {
        let mut drafts = drafts();
        let folder = path.parent().unwrap_or(Path::new("."));
        // Created like any other file, since a temporary one would be private to its owner.
        let draft = tempfile::Builder::new()
            .prefix(".ghostline-")
            .make_in(folder, |path| File::create_new(path))?;
        drafts.push(draft.path().to_owned());
        draft
    };
    let draft_path = draft.path().to_owned();
    let finish = || {
        let mut out = BufWriter::new(draft.as_file());
        let done = write(&mut out)?;
        let file = out.into_inner().map_err(io::Error::from)?;
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        file.sync_all()?;
        let kept = if may_replace { draft.persist(&path) } else { draft.persist_noclobber(&path) };
        kept.map_err(io::Error::from)?;
        Ok(done)
    };
    let outcome = finish();
    drafts().retain(|other| *other != draft_path);
    outcome
}

/// What is at `path` now, if a save may take its place. Renaming a draft would replace even a file that
/// its owner has made read-only, so that is refused here.
fn replaceable(path: &Path) -> io::Result<Option<fs::Metadata>> {
    let refusal = |kind, reason| Err(io::Error::new(kind, reason));
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(existing) if existing.is_dir() => {
            refusal(io::ErrorKind::IsADirectory, "this is a folder; expected the name of a file")
        }
        Ok(existing) if !existing.is_file() => {
            refusal(io::ErrorKind::Other, "this is there already, and is not an ordinary file")
        }
        Ok(existing) if existing.permissions().readonly() => {
            refusal(io::ErrorKind::PermissionDenied, "this file is read-only")
        }
        Ok(existing) => Ok(Some(existing)),
    }
}

/// Fails where [`save`] would fail before its first byte, so that no long work is done in vain.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "this names a folder; expected the name of a file",
        ));
    }
    replaceable(path)?;
    tempfile::tempfile_in(super::resolved(path).with_file_name(".")).map(drop)
}

/// Removes every draft, and calls `exit` before another can be begun.
pub fn abandon_drafts(exit: impl FnOnce()) {
    let drafts = drafts();
    for draft in drafts.iter() {
        // A draft that has just been finished is no longer there.
        let _ = fs::remove_file(draft);
    }
    exit();
}

/// A file, to be read.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Whether there is anything at `path`, even a link that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Removes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Moves a file, in place of any that is at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Makes a folder and all those above it, unless they are there.
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// The files in `folder`, each with the time from 1970 to its last change.
pub fn list(folder: &Path) -> Vec<(PathBuf, Duration)> {
    let dated = |entry: fs::DirEntry| {
        Some((
            entry.path(),
            entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?,
        ))
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(dated).collect()
}

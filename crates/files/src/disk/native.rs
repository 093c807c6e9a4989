//! The system's files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use tempfile::NamedTempFile;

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

/// Like [`save`], for several files at once that may be written in any order.
pub fn save_all<Done, Error: From<io::Error>>(
    paths: &[&Path],
    write: impl FnOnce(&mut [BufWriter<&File>]) -> Result<Done, Error>,
) -> Result<Done, Error> {
    let drafts = paths.iter().map(|path| Draft::new(path)).collect::<io::Result<Vec<_>>>()?;
    let mut files = Vec::from_iter(drafts.iter().map(|draft| BufWriter::new(draft.file.as_file())));
    let done = write(&mut files)?;
    files.into_iter().try_for_each(|file| file.into_inner().map(drop).map_err(io::Error::from))?;
    drafts.into_iter().try_for_each(|draft| draft.publish(true))?;
    Ok(done)
}

fn publish<Done, Error: From<io::Error>>(
    path: &Path,
    may_replace: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<Done, Error>,
) -> Result<Done, Error> {
    let draft = Draft::new(path)?;
    let mut out = BufWriter::new(draft.file.as_file());
    let done = write(&mut out)?;
    out.into_inner().map_err(io::Error::from)?;
    draft.publish(may_replace)?;
    Ok(done)
}

/// A file that is being written beside its place. It is removed if it is dropped.
struct Draft {
    file: NamedTempFile,
    place: PathBuf,
    replaced: Option<fs::Metadata>,
    _listing: Listing,
}

/// Keeps a draft among the [`DRAFTS`] for as long as it lives.
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        drafts().retain(|other| *other != self.0);
    }
}

impl Draft {
    fn new(path: &Path) -> io::Result<Self> {
        // Saving through a link changes the file that it leads to.
        let place = super::resolved(path);
        let (replaced, mut drafts) = (replaceable(&place)?, drafts());
        // Created like any other file, since a temporary one would be private to its owner.
        let file = tempfile::Builder::new()
            .prefix(".ghostline-")
            .make_in(place.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        drafts.push(file.path().to_owned());
        Ok(Self { _listing: Listing(file.path().to_owned()), file, place, replaced })
    }

    fn publish(self, may_replace: bool) -> io::Result<()> {
        let Self { file, place, replaced, _listing } = self;
        replaced.map_or(Ok(()), |it| file.as_file().set_permissions(it.permissions()))?;
        file.as_file().sync_all()?;
        let kept = if may_replace { file.persist(place) } else { file.persist_noclobber(place) };
        kept.map(drop).map_err(io::Error::from)
    }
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

/// A file that can be read in any order. Opening a pipe could wait for ever, and a device may have no end.
pub fn open_ordinary(path: &Path) -> io::Result<impl Read + Seek + use<>> {
    if fs::metadata(path)?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("this is no ordinary file"))
    }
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

//! A browser has no files. These stand in, and the page carries what changes to storage or to a download.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

/// What it holds, and the time from 1970 to its last change.
type File = (Rc<[u8]>, Duration);

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, File>> = RefCell::default();
    static CHANGED: RefCell<BTreeSet<PathBuf>> = RefCell::default();
}

/// Lets `write` fill a draft, which takes the place of `path` only if all goes well.
pub fn save<Done, Error: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<Done, Error>,
) -> Result<Done, Error> {
    let mut draft = Vec::new();
    let done = write(&mut draft)?;
    put(path, &draft, super::now());
    CHANGED.with_borrow_mut(|changed| changed.insert(path.to_owned()));
    Ok(done)
}

/// Like [`save`], but fails with [`ErrorKind::AlreadyExists`] rather than replace a file.
pub fn create<Done, Error: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<Done, Error>,
) -> Result<Done, Error> {
    if exists(path) {
        Err(io::Error::from(ErrorKind::AlreadyExists).into())
    } else {
        save(path, write)
    }
}

/// A file, to be read.
pub fn open(path: &Path) -> io::Result<impl Read + Seek + use<>> {
    contents(path).map(Cursor::new).ok_or(ErrorKind::NotFound.into())
}

/// What the file at `path` holds, if there is one.
pub fn contents(path: &Path) -> Option<Rc<[u8]>> {
    FILES.with_borrow(|files| files.get(path).map(|(bytes, _)| bytes.clone()))
}

pub use open as open_ordinary;

/// Whether there is anything at `path`.
pub fn exists(path: &Path) -> bool {
    FILES.with_borrow(|files| files.contains_key(path))
}

/// Removes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    forget(path);
    CHANGED.with_borrow_mut(|changed| changed.insert(path.to_owned()));
    Ok(())
}

/// Moves a file, in place of any that is at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let file = FILES.with_borrow_mut(|files| files.remove(from)).ok_or(ErrorKind::NotFound)?;
    FILES.with_borrow_mut(|files| files.insert(to.to_owned(), file));
    CHANGED.with_borrow_mut(|changed| changed.extend([from, to].map(Path::to_owned)));
    Ok(())
}

/// Here a folder is no more than the start of a name.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The files in `folder`, each with the time from 1970 to its last change.
pub fn list(folder: &Path) -> Vec<(PathBuf, Duration)> {
    FILES.with_borrow(|files| {
        let inside = files.iter().filter(|(path, _)| path.parent() == Some(folder));
        inside.map(|(path, &(_, changed))| (path.clone(), changed)).collect()
    })
}

/// Adds a file that the page has got from elsewhere.
pub fn put(path: &Path, bytes: &[u8], changed: Duration) {
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), (bytes.into(), changed)));
}

/// Drops a file that the page has no more use for.
pub fn forget(path: &Path) {
    FILES.with_borrow_mut(|files| files.remove(path));
}

/// Each file that has been saved or removed since this was last asked, with what it holds now.
pub fn changes() -> Vec<(PathBuf, Option<Rc<[u8]>>)> {
    CHANGED.take().into_iter().map(|path| (path.clone(), contents(&path))).collect()
}

//! The small file that lies beside the rows of an unfinished sweep.
//!
//! It says which sweep the rows are from, so that only the same one goes on with them. And it is locked
//! while a sweep writes, so that no second one does. The system drops the lock however the program ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;

/// The number is the version of this file's form.
const HEADING: &str = "ghostline sweep 1";

pub struct Bookmark {
    path: PathBuf,
    file: File,
}

fn text_of(fingerprint: u128) -> String {
    format!("{HEADING}\n{fingerprint:032x}\n")
}

impl Bookmark {
    /// Locks the bookmark of the file of `rows`, and makes an empty one if there is none.
    pub fn lock(rows: &Path) -> Result<Self> {
        let path = rows.with_added_extension("resume");
        loop {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    bail!("another sweep is writing this file; wait for it, or choose another name")
                }
                // Some network file systems have no locks, and a sweep is still of use there.
                Err(TryLockError::Error(_)) | Ok(()) => {}
            }
            // A sweep that has just finished may have removed the file between its opening and its locking.
            if Handle::from_path(&path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
                let bookmark = Self { path, file };
                if !bookmark.text()?.lines().take(1).all(|line| line.starts_with("ghostline sweep"))
                {
                    bail!("{} is in the way, and is not a sweep's", bookmark.path.display());
                }
                return Ok(bookmark);
            }
        }
    }

    fn text(&self) -> io::Result<String> {
        let (mut file, mut bytes) = (&self.file, Vec::new());
        file.rewind()?;
        file.take(1024).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether a sweep has left rows unfinished here.
    pub fn is_set(&self) -> io::Result<bool> {
        Ok(!self.text()?.is_empty())
    }

    /// Whether the rows are those of the sweep that has this `fingerprint`.
    pub fn is_of(&self, fingerprint: u128) -> io::Result<bool> {
        Ok(self.text()? == text_of(fingerprint))
    }

    pub fn set(&mut self, fingerprint: u128) -> io::Result<()> {
        self.clear()?;
        self.file.write_all(text_of(fingerprint).as_bytes())?;
        self.file.sync_all()
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()
    }
}

/// An empty bookmark was only a lock.
impl Drop for Bookmark {
    fn drop(&mut self) {
        if matches!(self.is_set(), Ok(false)) {
            // One that stays does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

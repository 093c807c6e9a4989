//! On the desktop a claim is a locked file, whose name begins with the draft's.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ghostline_files::disk;

/// A file that has no lock is left over from a crash, unless it is so new that its lock may yet come.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

pub struct Claims {
    folder: PathBuf,
    own: Option<Claim>,
}

struct Claim {
    draft: PathBuf,
    path: PathBuf,
    _locked: File,
}

impl Claims {
    pub fn new(data: &Path) -> Self {
        Self { folder: data.join("open"), own: None }
    }

    /// Claims `draft`, and gives up any other. Where files cannot be locked there is no claim, and
    /// a `Keeper` finds out afterwards that its draft has been changed.
    pub fn hold(&mut self, draft: Option<&Path>) {
        if self.own.as_ref().map(|claim| claim.draft.as_path()) != draft {
            self.own = draft.and_then(|draft| self.claim(draft).ok());
        }
    }

    pub fn is_open_elsewhere(&self, draft: &Path) -> bool {
        let own = self.own.as_ref().map(|claim| &claim.path);
        let others = disk::list(&self.folder).into_iter().filter(|(path, _)| Some(path) != own);
        others
            .filter(|(path, _)| path.file_stem() == draft.file_name())
            .any(|(path, _)| is_locked(&path))
    }

    fn claim(&self, draft: &Path) -> io::Result<Claim> {
        fs::create_dir_all(&self.folder)?;
        for (path, made) in disk::list(&self.folder) {
            if disk::now().saturating_sub(made) > TIME_TO_LOCK && !is_locked(&path) {
                // Another window may be sweeping up at the same moment.
                let _ = fs::remove_file(path);
            }
        }
        let name = draft.file_name().unwrap_or_default();
        let path = self.folder.join(name).with_added_extension(disk::now().as_nanos().to_string());
        let file = File::create_new(&path)?;
        file.lock()?;
        Ok(Claim { draft: draft.to_owned(), path, _locked: file })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // One that stays has lost its lock, and is swept up later.
        let _ = fs::remove_file(&self.path);
    }
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|it| matches!(it.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

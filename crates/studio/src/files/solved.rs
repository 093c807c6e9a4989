//! Which puzzles the user has solved.

use std::path::{Path, PathBuf};

use ghostline_files::disk;

use super::drafts::io_reason;
use crate::notices::Notices;

/// A file with a puzzle's name on each line.
pub struct Solved {
    path: PathBuf,
    names: String,
}

impl Solved {
    pub fn read(folder: &Path) -> Self {
        let path = folder.join("solved");
        Self { names: disk::text(&path).unwrap_or_default(), path }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.lines().any(|line| line == name)
    }

    /// It reads the file again first, since another window may have added to it.
    pub fn add(&mut self, name: &str, notices: &mut Notices) {
        if self.has(name) {
            return;
        }
        self.names = format!("{}{name}\n", disk::text(&self.path).unwrap_or_default());
        let folder = self.path.parent().map_or(Ok(()), disk::make_folder);
        if let Err(error) =
            folder.and_then(|()| disk::save(&self.path, |out| out.write_all(self.names.as_bytes())))
        {
            notices.fail(format_args!("Solved puzzles are not being kept: {}", io_reason(&error)));
        }
    }
}

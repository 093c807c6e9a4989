//! The name of the open world, the file that it is saved to, and whether it has unsaved edits.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use ghostline_core::{World, text::excerpt};
use ghostline_files::disk;

use super::drafts::{self, Draft, DraftError, Drafts};
use super::{FileError, keeper::Keeper};
use crate::{notices::Notices, time::Session};

/// Where a world came from.
#[derive(Clone)]
pub enum Origin {
    /// A file, an example, or just a name.
    Source(OsString),
    Draft(Draft),
}

impl Origin {
    pub fn source(&self) -> &OsStr {
        match self {
            Self::Source(source) => source,
            Self::Draft(draft) => draft.path.as_os_str(),
        }
    }

    /// What to tell the user when it cannot be opened.
    pub(super) fn failure(&self, error: ghostline_files::LibraryError) -> FileError {
        let Self::Draft(Draft { name, .. }) = self else { return error.into() };
        let reason = drafts::reason(&error);
        DraftError::Failed { name: name.clone(), done: "opened", reason }.into()
    }
}

pub struct OpenDocument {
    pub name: String,
    /// Its source, unless that was a file.
    pub example: Option<String>,
    /// The file that saving writes without asking.
    pub(super) path: Option<PathBuf>,
    /// The folder of the file that it was last read from or written to.
    pub(super) folder: Option<PathBuf>,
    pub(super) keeper: Keeper,
    /// The revision of the session that needs no saving.
    saved: Option<u64>,
    /// Whether it was opened from a draft, which may be the only copy that there is.
    is_resumed: bool,
}

impl OpenDocument {
    pub(super) fn new(origin: Origin, drafts: &mut Drafts) -> Self {
        let source = match origin {
            Origin::Source(source) => PathBuf::from(source),
            Origin::Draft(draft) => {
                return Self {
                    keeper: Keeper::resume(&draft, drafts),
                    name: draft.name,
                    example: None,
                    path: None,
                    folder: None,
                    saved: None,
                    is_resumed: true,
                };
            }
        };
        let is_file = source.extension().is_some() && disk::exists(&source);
        let name = if is_file { name_of(&source) } else { excerpt(&source.to_string_lossy()) };
        let mut document = Self {
            keeper: Keeper::new(&name, drafts),
            name,
            example: source.to_str().filter(|_| !is_file).map(str::to_owned),
            path: None,
            folder: None,
            saved: Some(0),
            is_resumed: false,
        };
        if is_file {
            document.move_to(std::path::absolute(&source).unwrap_or(source));
            // Any other format would lose its start to the present.
            document.path.take_if(|path| !is_document(path));
            // A page cannot read the file again after a reload.
            if cfg!(target_family = "wasm") {
                document.keeper.keep_unedited();
            }
        }
        document
    }

    pub fn is_unsaved(&self, session: &Session<impl World>) -> bool {
        self.saved != Some(session.revision())
    }

    /// Whether it is an example or a file that has had no edits, and so needs no draft once it closes.
    pub(super) fn is_as_opened(&self, session: &Session<impl World>) -> bool {
        !self.is_resumed && session.revision() == 0
    }

    /// Where its unsaved work is kept, or will be.
    pub fn draft(&self) -> &Path {
        &self.keeper.path
    }

    pub(super) fn move_to(&mut self, path: PathBuf) {
        (self.name, self.folder) = (name_of(&path), path.parent().map(Path::to_owned));
        self.path = Some(path);
    }

    pub(super) fn mark_saved(
        &mut self,
        session: &Session<impl World>,
        drafts: &Drafts,
        notices: &mut Notices,
    ) {
        self.saved = Some(session.revision());
        // A page never learns whether its download arrived, and could not read it after a reload.
        if !cfg!(target_family = "wasm") {
            self.keeper.clear(session, drafts, notices);
        }
    }
}

pub fn is_document(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ghost"))
}

fn name_of(path: &Path) -> String {
    excerpt(&path.file_stem().unwrap_or_default().to_string_lossy())
}

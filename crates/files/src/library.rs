//! What the studio needs to know about files, so that it need not know any world.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use ghostline_core::kind::{Example, Layer};
use ghostline_core::{Notice, Picture, Timeline, View};

/// Opens and saves worlds of one type. Extensions have their dots, and `.ghost` comes first.
pub trait Library<W>: Send + Sync {
    /// The sources that are known by name.
    fn examples(&self) -> Shelves;

    /// Code to show on an example's card, if it cannot be opened just for a picture.
    fn listing(&self, _example: &Example) -> Option<String> {
        None
    }

    /// The extensions that [`open`](Library::open) reads.
    fn readable(&self) -> Vec<&'static str>;

    /// The extensions that [`save`](Library::save) writes for `world`.
    fn writable(&self, world: &W) -> Vec<&'static str>;

    /// Opens a file, or any other source that this library knows.
    fn open(&self, source: &OsStr) -> Result<Opened<W>, LibraryError>;

    /// Like [`open`](Library::open), but it also opens a document that holds code, and so runs that.
    fn open_trusted(&self, source: &OsStr) -> Result<Opened<W>, LibraryError> {
        self.open(source)
    }

    /// Opens what [`save_draft`](Library::save_draft) has written. Any code in it is what the user was running then.
    fn open_draft(&self, path: &Path) -> Result<Opened<W>, LibraryError> {
        self.open_trusted(path.as_os_str())
    }

    /// Keeps unsaved work as a document. Unlike the other saves, it is never left for a later frame.
    fn save_draft(&self, timeline: &Timeline<W>, path: &Path) -> Result<(), LibraryError> {
        self.save(timeline, path).map(drop)
    }

    /// If it has its work done elsewhere: how much of that is done, and how much there is in all.
    fn progress(&self) -> (u64, u64) {
        (0, 0)
    }

    /// Whether the file that `world` came from is code, which the user may be editing.
    fn is_code(&self, _world: &W) -> bool {
        false
    }

    /// Ends any step of such code that has been running for a while.
    fn interrupt(&self) {}

    /// Saves atomically, and tells what the format could not keep.
    fn save(&self, timeline: &Timeline<W>, path: &Path) -> Result<Vec<String>, LibraryError>;

    /// What `world` can give beside its state.
    fn layers(&self, _world: &W) -> &'static [Layer] {
        &[]
    }

    /// One of those that have an overlay.
    fn draw_layer(&self, _world: &W, _layer: &Layer, _view: &View) -> Picture {
        Picture::blank()
    }

    /// Saves one of those atomically, and tells what the user should know about its file.
    fn save_layer(
        &self,
        _world: &W,
        _name: &str,
        _path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        Ok(Vec::new())
    }

    /// Saves under the next free name in a folder under `documents`, and tells where.
    fn quick_save(&self, timeline: &Timeline<W>, documents: &Path)
    -> Result<PathBuf, LibraryError>;
}

/// Examples under their headings.
pub type Shelves = &'static [(&'static str, Vec<Example>)];

/// A world that a library has opened.
#[derive(Clone, Debug)]
pub struct Opened<W> {
    /// The world, at the source's own step.
    pub timeline: Timeline<W>,
    /// What the user should know about how the source was understood.
    pub notices: Vec<Notice>,
}

/// Why a library could not open or save something.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct LibraryError {
    /// All there is to say, beginning with the file's name.
    pub message: String,
    /// The cause alone, for a file whose name would mean nothing to the user.
    pub reason: Reason,
}

/// The cause of a [`LibraryError`].
#[derive(Debug)]
pub enum Reason {
    /// There is no such file.
    NotFound,
    /// It is a document that holds code, and only [`Library::open_trusted`] opens it.
    Untrusted,
    /// Reading or writing failed.
    Io(io::Error),
    /// What the file holds is wrong, in these words.
    Contents(String),
}

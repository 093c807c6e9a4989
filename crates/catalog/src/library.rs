//! The two libraries that a studio can be given: that of the built-in worlds, and one of documents alone.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ghostline_core::{Timeline, World};
pub use ghostline_files::Library;
use ghostline_files::{LibraryError, Opened, Shelves};
use serde::{Serialize, de::DeserializeOwned};

use crate::format::{EXTENSIONS, Format};
use crate::{AnyWorld, Cause, Error, Source, contents::with_text, disk, document, examples, save};

/// The folder, under the user's documents, in which the original game keeps its levels.
const LEVELS: &str = "Pinhole";

/// The built-in worlds, with all their formats.
pub struct BuiltIn;

/// `.ghost` documents of any world that serde can write and read.
pub struct Documents;

impl Library<AnyWorld> for BuiltIn {
    fn examples(&self) -> Shelves {
        examples::shelves()
    }

    fn readable(&self) -> Vec<&'static str> {
        EXTENSIONS.into_iter().map(|(extension, _)| extension).chain([".gz"]).collect()
    }

    fn writable(&self, world: &AnyWorld) -> Vec<&'static str> {
        save::extensions(world)
    }

    fn open(&self, source: &OsStr) -> Result<Opened<AnyWorld>, LibraryError> {
        Ok(Source::new(source).open_with_remedies()?)
    }

    fn save(
        &self,
        timeline: &Timeline<AnyWorld>,
        path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        Ok(save::save(timeline, path)?.notices)
    }

    /// As in the original game, a saved level is played from its start.
    fn quick_save(
        &self,
        timeline: &Timeline<AnyWorld>,
        documents: &Path,
    ) -> Result<PathBuf, LibraryError> {
        let AnyWorld::Pinhole(game) = timeline.present() else {
            return save_next_document(timeline, documents);
        };
        let mut level = game.clone();
        level.restart();
        save_next(&documents.join(LEVELS), "level", "pinhole", |out| level.write_level(0, out))
    }
}

impl<W: World + Serialize + DeserializeOwned> Library<W> for Documents {
    fn examples(&self) -> Shelves {
        &[]
    }

    fn readable(&self) -> Vec<&'static str> {
        vec![".ghost"]
    }

    fn writable(&self, _: &W) -> Vec<&'static str> {
        vec![".ghost"]
    }

    fn open(&self, source: &OsStr) -> Result<Opened<W>, LibraryError> {
        let name = source.to_string_lossy();
        let file = disk::open(source.as_ref()).map_err(|error| Error::new(&name, error))?;
        let timeline = with_text(&name, file, |text| Ok(document::read(text)?))?;
        Ok(Opened { timeline, notices: Vec::new() })
    }

    fn save(&self, timeline: &Timeline<W>, path: &Path) -> Result<Vec<String>, LibraryError> {
        let written = match Format::of(path) {
            Ok(Format::Ghost) => disk::save(path, |out| Ok(document::write(timeline, out)?)),
            _ => Err(Cause::Unsuitable(vec![".ghost"])),
        };
        Ok(written.map(|()| Vec::new()).map_err(|cause| Error::new(path.display(), cause))?)
    }

    fn quick_save(
        &self,
        timeline: &Timeline<W>,
        documents: &Path,
    ) -> Result<PathBuf, LibraryError> {
        save_next_document(timeline, documents)
    }
}

/// The user's own file that is played in place of the example called `source`, if there is one.
pub fn stand_in(source: &OsStr, documents: &Path) -> Option<PathBuf> {
    let level = documents.join(LEVELS).join("level.pinhole");
    (source.eq_ignore_ascii_case("pinhole") && level.exists()).then_some(level)
}

fn save_next_document<W: World + Serialize>(
    timeline: &Timeline<W>,
    documents: &Path,
) -> Result<PathBuf, LibraryError> {
    let (folder, stem) = (documents.join("Ghostline"), timeline.present().name());
    save_next(&folder, stem, "ghost", |out| document::write(timeline, out))
}

fn save_next(
    folder: &Path,
    stem: &str,
    extension: &str,
    write: impl Fn(&mut dyn Write) -> io::Result<()>,
) -> Result<PathBuf, LibraryError> {
    disk::make_folder(folder).map_err(|error| Error::new(folder.display(), error))?;
    let names = (0_u64..).map(|number| folder.join(format!("{stem}_{number:02}.{extension}")));
    for path in names.filter(|path| !disk::exists(path)) {
        match disk::create(&path, |out| write(out)) {
            // Another window was quicker.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::new(path.display(), error).into()),
            Ok(()) => return Ok(path),
        }
    }
    Err(Error::new(folder.display(), io::Error::from(io::ErrorKind::StorageFull)).into())
}

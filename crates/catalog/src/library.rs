//! The two libraries that a studio can be given: that of all registered worlds, and one of documents alone.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ghostline_core::kind::{Interpreter, Layer};
use ghostline_core::{Picture, Timeline, View, World};
pub use ghostline_files::Library;
use ghostline_files::{LibraryError, Opened, Shelves};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    AnyWorld, Cause, Error, Source, contents::with_text, disk, document, formats, layers, registry,
    save,
};

/// Every kind of world that has been registered, with all its formats.
pub struct Registered;

/// `.ghost` documents of any world that serde can write and read.
pub struct Documents;

impl Library<AnyWorld> for Registered {
    fn examples(&self) -> Shelves {
        registry::shelves()
    }

    fn readable(&self) -> Vec<&'static str> {
        formats::extensions().into_iter().chain([".gz"]).collect()
    }

    fn writable(&self, world: &AnyWorld) -> Vec<&'static str> {
        save::extensions(world)
    }

    fn open(&self, source: &OsStr) -> Result<Opened<AnyWorld>, LibraryError> {
        Ok(Source::new(source).open_with_remedies()?)
    }

    fn open_trusted(&self, source: &OsStr) -> Result<Opened<AnyWorld>, LibraryError> {
        Ok(Source::new(source).trusted().open_with_remedies()?)
    }

    fn is_code(&self, world: &AnyWorld) -> bool {
        registry::is_interpreted(world)
    }

    fn interrupt(&self) {
        interpreters().for_each(|interpreter| (interpreter.interrupt)());
    }

    fn save(
        &self,
        timeline: &Timeline<AnyWorld>,
        path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        Ok(save::save(timeline, path)?.notices)
    }

    fn layers(&self, world: &AnyWorld) -> &'static [Layer] {
        layers::of(world)
    }

    fn draw_layer(&self, world: &AnyWorld, layer: &Layer, view: &View) -> Picture {
        layer.overlay.as_ref().map(|draw| draw(world.untyped(), view)).unwrap_or_default()
    }

    fn save_layer(
        &self,
        world: &AnyWorld,
        name: &str,
        path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        Ok(layers::save_layer(world, name, path)?.notices)
    }

    fn quick_save(
        &self,
        timeline: &Timeline<AnyWorld>,
        documents: &Path,
    ) -> Result<PathBuf, LibraryError> {
        let world = timeline.present();
        let Some(own) = registry::kind_of(world).and_then(|kind| kind.quick_save.as_ref()) else {
            return save_next_document(timeline, documents);
        };
        save_next(&documents.join(own.folder), own.stem, own.extension, |out| {
            (own.write)(world.untyped(), (), out)
        })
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
        let written = match &*formats::extension_of(path) {
            formats::DOCUMENT => disk::save(path, |out| Ok(document::write(timeline, out)?)),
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

/// Says that the calling thread is about to open a window. It must come before any world is opened for that.
pub fn expect_window() {
    interpreters().for_each(|interpreter| (interpreter.expect_window)());
}

fn interpreters() -> impl Iterator<Item = Interpreter> {
    registry::entries().filter_map(|entry| entry.kind.interpreter)
}

/// The user's own file that is played in place of the example called `source`, if there is one.
pub fn own_file_for_example(source: &OsStr, documents: &Path) -> Option<PathBuf> {
    let mut customs = registry::entries().filter_map(|entry| entry.kind.quick_save.as_ref());
    let own = customs.find(|own| source.eq_ignore_ascii_case(own.replaces))?;
    Some(documents.join(own.folder).join(own.stem).with_extension(own.extension))
        .filter(|path| path.exists())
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

//! Saving a world in one of its formats.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ghostline_core::Timeline;
use ghostline_core::kind::Format;

use crate::formats::{self, DOCUMENT, Reading};
use crate::{AnyWorld, Cause, Error, disk, document, registry, sidecars};

/// A file that has been saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// What its format could not keep.
    pub notices: Vec<String>,
}

/// The formats that `world` can be saved in, apart from a document.
fn writable(world: &AnyWorld) -> impl Iterator<Item = &'static Format> {
    registry::kind_of(world)
        .into_iter()
        .flat_map(|kind| &kind.formats)
        .filter(|format| format.write.is_some())
}

/// The one of them that the extension of `path` names.
fn format_at(world: &AnyWorld, path: &Path) -> Option<&'static Format> {
    let extension = formats::extension_of(path);
    writable(world).find(|format| format.extensions.contains(&&*extension))
}

pub(crate) fn extensions(world: &AnyWorld) -> Vec<&'static str> {
    [DOCUMENT]
        .into_iter()
        .chain(writable(world).flat_map(|format| format.extensions.clone()))
        .collect()
}

/// Says beforehand whether [`save`] knows a format for `world` at `path` that can hold it. Gives the
/// other file that it would write, if there is one.
pub fn check_destination(world: &AnyWorld, path: &Path) -> Result<Option<PathBuf>, Error> {
    let suitable = extensions(world);
    let checked = match suitable.contains(&&*formats::extension_of(path)) {
        true => check_file(world, path),
        false => Err(Cause::Unsuitable(suitable)),
    };
    checked.map_err(|cause| Error::new(path.display(), cause))
}

/// Says beforehand whether [`write_file`] can hold `world` at `path`, and gives the file that it would
/// write beside it.
pub(crate) fn check_file(world: &AnyWorld, path: &Path) -> Result<Option<PathBuf>, Cause> {
    let Some(format) = format_at(world, path) else { return Ok(None) };
    (format.check)(world.untyped())?;
    Ok(format.companion.as_ref().map(|(extension, _)| path.with_extension(extension)))
}

/// Saves the present of `timeline`, atomically, in the format that the extension of `path` names.
/// A further `.gz` compresses it. A `.ghost` document holds its past too.
///
/// ```
/// # use ghostline_catalog::{Source, save::save};
/// # let folder = tempfile::tempdir()?;
/// let mut timeline = Source::new("gun").open()?.timeline;
/// timeline.advance(30);
/// let path = folder.path().join("gun.rle");
/// save(&timeline, &path)?;
/// assert_eq!(Source::new(&path).open()?.timeline.present(), timeline.present());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save(timeline: &Timeline<AnyWorld>, path: impl AsRef<Path>) -> Result<Saved, Error> {
    let (path, world) = (path.as_ref(), timeline.present());
    check_destination(world, path)?;
    let format = format_at(world, path);
    let written =
        write_file(world, path, |out| match format.and_then(|format| format.write.as_ref()) {
            Some(write) => write(world.untyped(), timeline.step(), out),
            None => document::write(timeline, out),
        });
    let mut saved = written.map_err(|cause| Error::new(path.display(), cause))?;
    saved
        .notices
        .extend(format.and_then(|format| (format.loss)(world.untyped())).map(str::to_owned));
    Ok(saved)
}

/// Writes the present of `timeline` in its world's first format, or as a document if that would lose something.
#[doc(hidden)]
pub fn write_plainly(timeline: &Timeline<AnyWorld>, out: &mut dyn Write) -> io::Result<()> {
    let world = timeline.present().untyped();
    let suits = |format: &&Format| (format.check)(world).is_ok() && (format.loss)(world).is_none();
    match writable(timeline.present()).next().filter(suits).and_then(|format| format.write.as_ref())
    {
        Some(write) => write(world, timeline.step(), out),
        None => document::write(timeline, out),
    }
}

/// Lets `write` fill the file at `path`, and brings the files beside it up to date.
pub(crate) fn write_file(
    world: &AnyWorld,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Saved, Cause> {
    let (replaces, mut notices) = (disk::exists(path), Vec::new());
    check_file(world, path)?;
    disk::save(path, write)?;
    if let Some(format) = format_at(world, path) {
        sidecars::remove_derived(path, format.derived)?;
        if let Some((extension, text)) = &format.companion {
            let text = text(world.untyped());
            notices.extend(sidecars::update_companion(
                &path.with_extension(extension),
                text.as_deref(),
                path,
                replaces,
            )?);
        }
    }
    Ok(Saved { notices })
}

/// Whether the extension of `path` names a format that is no table.
pub fn names_another_format(path: &Path) -> bool {
    Reading::of(&formats::extension_of(path)).is_ok_and(|reading| !reading.has(".csv"))
}

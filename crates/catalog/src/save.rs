//! Saving a world in one of its formats.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ghostline_core::Timeline;
use ghostline_life::PatternFormat;
use ghostline_puddle::format::heights;
use ghostline_terrain::format::MapFormat;
use ghostline_terrain::layers::{self, Layer};

use crate::format::{EXTENSIONS, Format};
use crate::{AnyWorld, Cause, Error, disk, document, sidecars};

/// A file that has been saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// What its format could not keep.
    pub notices: Vec<String>,
}

impl Format {
    pub(crate) fn of_map(self) -> Option<MapFormat> {
        match self {
            Self::Map(format) => Some(format).filter(|format| format.is_writable()),
            Self::Numbers => Some(MapFormat::Csv),
            _ => None,
        }
    }

    /// `None` if this format cannot hold this world.
    fn write(self, timeline: &Timeline<AnyWorld>, out: impl Write) -> Option<io::Result<()>> {
        let step = timeline.step();
        Some(match (self, timeline.present()) {
            (Self::Ghost, _) => document::write(timeline, out),
            (Self::Pattern(format), AnyWorld::Life(life)) => life.write(format, step, out),
            (Self::Heights | Self::Numbers, AnyWorld::Puddle(puddle)) => {
                heights::write(puddle, out)
            }
            (Self::PuddlePicture, AnyWorld::Puddle(puddle)) => puddle.write_picture(out),
            (Self::Level, AnyWorld::Pinhole(game)) => game.write_level(step, out),
            (_, AnyWorld::Terrain(terrain)) => {
                layers::write(terrain, Layer::Surface, self.of_map()?, out)
            }
            _ => return None,
        })
    }

    fn suits(self, world: &AnyWorld) -> bool {
        match world {
            AnyWorld::Life(_) => matches!(self, Self::Ghost | Self::Pattern(_)),
            AnyWorld::Puddle(_) => {
                matches!(self, Self::Ghost | Self::Heights | Self::Numbers | Self::PuddlePicture)
            }
            AnyWorld::Pinhole(_) => matches!(self, Self::Ghost | Self::Level),
            AnyWorld::Terrain(_) => self == Self::Ghost || self.of_map().is_some(),
        }
    }
}

pub(crate) fn extensions(world: &AnyWorld) -> Vec<&'static str> {
    let suitable = EXTENSIONS.iter().filter(|(_, format)| format.suits(world));
    suitable.map(|&(extension, _)| extension).collect()
}

fn unsuitable(world: &AnyWorld) -> Cause {
    Cause::Unsuitable(extensions(world))
}

/// Says beforehand whether [`save`] knows a format for `world` at `path` that can hold it. Gives the
/// other file that it would write, if there is one.
pub fn check_destination(world: &AnyWorld, path: &Path) -> Result<Option<PathBuf>, Error> {
    let checked = match Format::of(path) {
        Ok(format) if format.suits(world) => check_file(world, path),
        _ => Err(unsuitable(world)),
    };
    checked.map_err(|cause| Error::new(path.display(), cause))
}

/// Says beforehand whether [`write_file`] can hold `world` at `path`, and gives the file that it would
/// write beside it.
pub(crate) fn check_file(world: &AnyWorld, path: &Path) -> Result<Option<PathBuf>, Cause> {
    let (AnyWorld::Terrain(terrain), Some(format)) = (world, Format::of(path)?.of_map()) else {
        return Ok(None);
    };
    layers::check(terrain, format)?;
    Ok((format == MapFormat::Ascii).then(|| path.with_extension("prj")))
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
    let written = Format::of(path).map_err(|_| unsuitable(world)).and_then(|format| {
        write_file(world, path, |out| {
            Ok(format.write(timeline, out).ok_or_else(|| unsuitable(world))??)
        })
    });
    let mut saved = written.map_err(|cause| Error::new(path.display(), cause))?;
    saved.notices.extend(loss(world, path).map(str::to_owned));
    Ok(saved)
}

/// Lets `write` fill the file at `path`, and brings the files beside it up to date.
pub(crate) fn write_file(
    world: &AnyWorld,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Cause>,
) -> Result<Saved, Cause> {
    let (replaces, projection_path) = (disk::exists(path), check_file(world, path)?);
    disk::save(path, write)?;
    if matches!(Format::of(path), Ok(Format::Map(_))) {
        sidecars::remove_derived(path)?;
    }
    let mut notices = Vec::new();
    if let (Some(beside), AnyWorld::Terrain(terrain)) = (projection_path, world) {
        notices.extend(sidecars::update_projection(
            &beside,
            layers::projection(terrain),
            path,
            replaces,
        )?);
    }
    Ok(Saved { notices })
}

/// Whether the extension of `path` names a format that is no table.
pub fn names_another_format(path: &Path) -> bool {
    Format::of(path).is_ok_and(|format| format != Format::Numbers)
}

/// What a user might expect of a file at `path` that its format cannot keep.
fn loss(world: &AnyWorld, path: &Path) -> Option<&'static str> {
    match (Format::of(path).ok()?, world) {
        (Format::Pattern(PatternFormat::Apgcode), _) => {
            Some("an apgcode has only the shape, with no rule, place or generation")
        }
        (Format::Pattern(PatternFormat::Plaintext), AnyWorld::Life(life))
            if !life.keeps_its_place_in_plaintext() =>
        {
            Some(
                "Golly starts plaintext in the middle of the grid, so it will shift this pattern; .rle keeps the place",
            )
        }
        (Format::Heights | Format::Numbers, AnyWorld::Puddle(puddle)) if puddle.water() > 0 => {
            Some("this format holds only the walls; .puddle and .ghost keep the water")
        }
        (format, AnyWorld::Terrain(terrain)) => layers::loss(terrain, format.of_map()?),
        _ => None,
    }
}

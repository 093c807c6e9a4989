//! The formats that worlds are read from and saved in.

use std::io::{self, Write};
use std::path::Path;

use ghostline_core::{Input, Timeline, World, text::excerpt};
use ghostline_life::Start;
use ghostline_pinhole::level;
use ghostline_puddle::{Puddle, format::heights};

use crate::{AnyWorld, Cause, Error, Opened, atomic, document};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Ghost,
    Rle,
    Plaintext,
    Pairs,
    Soup,
    Heights,
    PuddlePicture,
    Level,
}

const EXTENSIONS: [(&str, Format); 8] = [
    (".ghost", Format::Ghost),
    (".rle", Format::Rle),
    (".cells", Format::Plaintext),
    (".puddle", Format::PuddlePicture),
    (".heights", Format::Heights),
    (".txt", Format::Heights),
    (".csv", Format::Heights),
    (".pinhole", Format::Level),
];

/// Sources that are typed in place.
pub(crate) const PREFIXES: [(&str, Format); 3] =
    [("heights:", Format::Heights), ("cells:", Format::Pairs), ("soup:", Format::Soup)];

impl Format {
    /// `name` is an extension, with or without its dot, in any letter case.
    pub(crate) fn named(name: &str) -> Result<Self, Cause> {
        let found = EXTENSIONS
            .iter()
            .find(|(known, _)| known[1..].eq_ignore_ascii_case(name.trim_start_matches('.')));
        found
            .map(|&(_, format)| format)
            .ok_or_else(|| Cause::UnknownFormat(EXTENSIONS.map(|(known, _)| known).into()))
    }

    pub(crate) fn of(path: &Path) -> Result<Self, Cause> {
        Self::named(&path.extension().unwrap_or_default().to_string_lossy())
    }

    pub(crate) fn read(self, text: &str, settings: &[(String, String)]) -> Result<Opened, Cause> {
        let mut notices = Vec::new();
        let (step, mut world): (u64, AnyWorld) = match self {
            Self::Ghost => return resume(text, settings),
            Self::Rle => return place(Start::rle(text)?, settings),
            Self::Plaintext => return place(Start::plaintext(text)?, settings),
            Self::Pairs => return place(Start::cells(text)?, settings),
            Self::Soup => return place(Start::soup(text)?, settings),
            Self::Heights => {
                let (puddle, titles) = heights::read(text)?;
                notices.extend(
                    titles
                        .iter()
                        .take(3)
                        .map(|title| format!("took `{}` for a title", excerpt(title))),
                );
                (0, puddle.into())
            }
            Self::PuddlePicture => (0, Puddle::from_picture(text)?.into()),
            Self::Level => level::read(text).map(|(step, game)| (step, game.into()))?,
        };
        settings.iter().try_for_each(|(name, value)| world.apply(&Input::set(name, value)))?;
        Ok(Opened { timeline: Timeline::starting_at(step, world), notices })
    }

    /// `None` if this format cannot hold this world.
    fn write(self, timeline: &Timeline<AnyWorld>, out: impl Write) -> Option<io::Result<()>> {
        let step = timeline.step();
        Some(match (self, timeline.present()) {
            (Self::Ghost, _) => document::write(timeline, out),
            (Self::Rle, AnyWorld::Life(life)) => life.write_rle(step, out),
            (Self::Plaintext, AnyWorld::Life(life)) => life.write_plaintext(step, out),
            (Self::Heights, AnyWorld::Puddle(puddle)) => heights::write(puddle, out),
            (Self::PuddlePicture, AnyWorld::Puddle(puddle)) => puddle.write_picture(out),
            (Self::Level, AnyWorld::Pinhole(game)) => game.write_level(step, out),
            _ => return None,
        })
    }

    fn suits(self, world: &AnyWorld) -> bool {
        match world {
            AnyWorld::Life(_) => matches!(self, Self::Ghost | Self::Rle | Self::Plaintext),
            AnyWorld::Puddle(_) => {
                matches!(self, Self::Ghost | Self::Heights | Self::PuddlePicture)
            }
            AnyWorld::Pinhole(_) => matches!(self, Self::Ghost | Self::Level),
        }
    }
}

/// A document has a past, so new settings become inputs at its present step.
fn resume(text: &str, settings: &[(String, String)]) -> Result<Opened, Cause> {
    let mut timeline = document::read_any(text)?;
    settings.iter().try_for_each(|(name, value)| timeline.apply(Input::set(name, value)))?;
    Ok(Opened { timeline, notices: Vec::new() })
}

/// Life needs its settings first, since they say what there is to put the pattern on.
fn place(start: Start<'_>, settings: &[(String, String)]) -> Result<Opened, Cause> {
    let opened = start.open(settings)?;
    let notice = "the pattern lies over an edge of the torus, and comes round the other side";
    let notices = opened.wrapped.then(|| notice.to_owned()).into_iter().collect();
    Ok(Opened { timeline: Timeline::starting_at(opened.step, opened.life.into()), notices })
}

fn unsuitable(world: &AnyWorld) -> Cause {
    let suitable = EXTENSIONS.iter().filter(|(_, format)| format.suits(world));
    Cause::Unsuitable(suitable.map(|&(extension, _)| extension).collect())
}

/// Says beforehand whether [`save`] knows a format for `world` at `path`, and whether its folder is there.
pub fn check_destination(world: &AnyWorld, path: &Path) -> Result<(), Error> {
    let checked = match Format::of(path) {
        Ok(format) if format.suits(world) => {
            path.with_file_name(".").metadata().map(drop).map_err(Cause::from)
        }
        _ => Err(unsuitable(world)),
    };
    checked.map_err(|cause| Error::new(path.display(), cause))
}

/// Saves the present of `timeline`, atomically, in the format that the extension of `path` names.
/// A `.ghost` document holds its past too.
pub fn save(timeline: &Timeline<AnyWorld>, path: impl AsRef<Path>) -> Result<(), Error> {
    let (path, world) = (path.as_ref(), timeline.present());
    let written = Format::of(path).map_err(|_| unsuitable(world)).and_then(|format| {
        atomic::save(path, |out| {
            Ok(format.write(timeline, out).ok_or_else(|| unsuitable(world))??)
        })
    });
    written.map_err(|cause| Error::new(path.display(), cause))
}

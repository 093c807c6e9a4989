//! The formats that there are, and which world each is read into.

use std::path::Path;

use ghostline_core::{Input, Timeline, World, text::excerpt};
use ghostline_life::Start;
use ghostline_pinhole::level;
use ghostline_puddle::{Puddle, format::heights};

use crate::{AnyWorld, Cause, Opened, document};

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

pub(crate) const EXTENSIONS: [(&str, Format); 8] = [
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
        let mut opened = self.parse(text, settings)?;
        let shapes_soups = settings.iter().any(|(name, _)| name == "seed" || name == "density");
        if shapes_soups
            && self != Self::Soup
            && matches!(opened.timeline.present(), AnyWorld::Life(_))
        {
            opened.notices.push(
                "this source has its cells already; seed and density shape only a new soup"
                    .to_owned(),
            );
        }
        Ok(opened)
    }

    fn parse(self, text: &str, settings: &[(String, String)]) -> Result<Opened, Cause> {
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
        for input in inputs(settings, &world, &mut notices) {
            world.apply(&input)?;
        }
        Ok(Opened { timeline: Timeline::starting_at(step, world), notices })
    }
}

/// A document has a past, so new settings become inputs at its present step.
fn resume(text: &str, settings: &[(String, String)]) -> Result<Opened, Cause> {
    let mut timeline = document::read_any(text)?;
    let mut notices = Vec::new();
    for input in inputs(settings, timeline.present(), &mut notices) {
        timeline.apply(input)?;
    }
    Ok(Opened { timeline, notices })
}

/// Scripts may give a seed to any world, so one with nothing random passes over it.
fn inputs(
    settings: &[(String, String)],
    world: &AnyWorld,
    notices: &mut Vec<String>,
) -> Vec<Input> {
    let has_seed = world.parameters().iter().any(|(parameter, _)| parameter.name == "seed");
    let (idle, used): (Vec<_>, _) =
        settings.iter().partition(|(name, _)| name == "seed" && !has_seed);
    if !idle.is_empty() {
        notices.push("nothing in this world is random, so the seed has no effect".to_owned());
    }
    used.into_iter().map(|(name, value)| Input::set(name, value)).collect()
}

/// Life needs its settings first, since they say what there is to put the pattern on.
fn place(start: Start<'_>, settings: &[(String, String)]) -> Result<Opened, Cause> {
    let opened = start.open(settings)?;
    let notice = "the pattern lies over an edge of the torus, and comes round the other side";
    let notices = opened.wrapped.then(|| notice.to_owned()).into_iter().collect();
    Ok(Opened { timeline: Timeline::starting_at(opened.step, opened.life.into()), notices })
}

//! The formats that there are, and which world each is read into.

use std::path::Path;

use ghostline_core::{Input, Notice, Timeline, World, settings, text::excerpt};
use ghostline_life::{PatternFormat, Start};
use ghostline_pinhole::level;
use ghostline_puddle::{Puddle, format::heights};
use ghostline_terrain::format::{self as maps, MapFormat};

use crate::{AnyWorld, Cause, disk, document};

pub(crate) type Opened = ghostline_files::Opened<AnyWorld>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Ghost,
    Pattern(PatternFormat),
    Pairs,
    Soup,
    Heights,
    PuddlePicture,
    Level,
    Map(MapFormat),
    Landscape,
    /// One row or column of walls, or else a map.
    Numbers,
}

pub(crate) const EXTENSIONS: [(&str, Format); 18] = [
    (".ghost", Format::Ghost),
    (".rle", Format::Pattern(PatternFormat::Rle)),
    (".cells", Format::Pattern(PatternFormat::Plaintext)),
    (".mc", Format::Pattern(PatternFormat::Macrocell)),
    (".lif", Format::Pattern(PatternFormat::Life105)),
    (".life", Format::Pattern(PatternFormat::Life106)),
    (".apg", Format::Pattern(PatternFormat::Apgcode)),
    (".puddle", Format::PuddlePicture),
    (".heights", Format::Heights),
    (".txt", Format::Numbers),
    (".pinhole", Format::Level),
    (".tif", Format::Map(MapFormat::GeoTiff)),
    (".tiff", Format::Map(MapFormat::GeoTiff)),
    (".asc", Format::Map(MapFormat::Ascii)),
    (".npy", Format::Map(MapFormat::Npy)),
    (".hgt", Format::Map(MapFormat::Hgt)),
    (".png", Format::Map(MapFormat::Png)),
    (".csv", Format::Numbers),
];

/// What users are likely to try, and what to tell them it is.
const FOREIGN: [(&str, &str); 8] = [
    ("mcl", "MCell's format"),
    ("zip", "a zip archive"),
    ("lua", "a script"),
    ("py", "a script"),
    ("rule", "a rule table"),
    ("vrt", "a virtual raster"),
    ("nc", "NetCDF"),
    ("xyz", "a list of points"),
];

/// Sources that are typed in place.
pub(crate) const PREFIXES: [(&str, Format); 4] = [
    ("landscape:", Format::Landscape),
    ("heights:", Format::Heights),
    ("cells:", Format::Pairs),
    ("soup:", Format::Soup),
];

impl Format {
    /// `name` is an extension, with or without its dot, in any letter case.
    pub(crate) fn named(name: &str) -> Result<Self, Cause> {
        let name = name.to_lowercase();
        let name = name.trim_start_matches('.').trim_end_matches(".gz");
        let found = EXTENSIONS.iter().find(|(known, _)| known[1..] == *name);
        found.map(|&(_, format)| format).ok_or_else(|| {
            match FOREIGN.iter().find(|it| it.0 == name) {
                Some((_, kind)) => Cause::Foreign(kind),
                None => Cause::UnknownFormat(EXTENSIONS.map(|(known, _)| known).into()),
            }
        })
    }

    pub(crate) fn of(path: &Path) -> Result<Self, Cause> {
        Self::named(&disk::without_gzip(path).extension().unwrap_or_default().to_string_lossy())
    }

    pub(crate) fn read(self, text: &str, settings: &[(String, String)]) -> Result<Opened, Cause> {
        let mut opened = self.parse(text, settings)?;
        let idle = idle_soup_settings(settings, opened.timeline.present());
        opened.notices.extend(idle.filter(|_| self != Self::Soup));
        Ok(opened)
    }

    fn parse(self, text: &str, settings: &[(String, String)]) -> Result<Opened, Cause> {
        let mut notices = Vec::new();
        let (step, world): (u64, AnyWorld) = match self {
            Self::Ghost => return resume(text, settings),
            Self::Pattern(format) => return place(Start::read(format, text)?, settings),
            Self::Pairs => return place(Start::cells(text)?, settings),
            Self::Soup => return place(Start::soup(text)?, settings),
            Self::Map(_) => return open_map(maps::read_text(text, &|_| None)?, settings),
            Self::Landscape => return open_map(maps::read_landscape(text)?, settings),
            Self::Heights | Self::Numbers if PatternFormat::is_declared_in(text) => {
                return place(Start::read(PatternFormat::Rle, text)?, settings);
            }
            Self::Heights | Self::Numbers => {
                let (puddle, titles) = match heights::read(text) {
                    Err(_)
                        if self == Self::Numbers
                            && maps::is_grid(text)
                            && !heights::has_remarks(text) =>
                    {
                        let mut map = Self::Map(MapFormat::Csv).parse(text, settings)?;
                        map.notices.extend(doubt_about(map.timeline.present()));
                        return Ok(map);
                    }
                    walls => walls?,
                };
                notices.extend(
                    titles
                        .iter()
                        .take(3)
                        .map(|title| format!("took `{}` for a title", excerpt(title)).into()),
                );
                (0, puddle.into())
            }
            Self::PuddlePicture => (0, Puddle::from_picture(text)?.into()),
            Self::Level => level::read(text).map(|(step, game)| (step, game.into()))?,
        };
        begin(step, world, notices, settings)
    }
}

/// Two columns or two rows are more often a list of walls with something beside it.
fn doubt_about(table: &AnyWorld) -> Option<Notice> {
    let AnyWorld::Terrain(terrain) = table else { return None };
    let (columns, rows) = terrain.size();
    (columns.min(rows) < 3).then(|| {
        format!("took this for a map of {columns} x {rows} cells, which can hold no water; walls are one row or one column of whole numbers").into()
    })
}

fn begin(
    step: u64,
    mut world: AnyWorld,
    mut notices: Vec<Notice>,
    settings: &[(String, String)],
) -> Result<Opened, Cause> {
    for input in inputs(settings, &world, &mut notices) {
        world.apply(&input)?;
    }
    Ok(Opened { timeline: Timeline::starting_at(step, world), notices })
}

/// What a reader has assumed is not worth a word if a setting then says otherwise.
pub(crate) fn open_map(read: maps::Read, settings: &[(String, String)]) -> Result<Opened, Cause> {
    let notices = read.notices.into_iter().filter(|it| !it.is_overruled_by(settings)).collect();
    begin(0, read.terrain.into(), notices, settings)
}

/// What to say of `settings` for a world that is not a soup yet to be made.
pub(crate) fn idle_soup_settings(
    settings: &[(String, String)],
    world: &AnyWorld,
) -> Option<Notice> {
    let shapes_soups = settings.iter().any(|(name, _)| name == "seed" || name == "density");
    (shapes_soups && matches!(world, AnyWorld::Life(_)))
        .then(|| "this source has its cells already; seed and density shape only a new soup".into())
}

/// A document has a past, so new settings become inputs at its present step.
fn resume(text: &str, settings: &[(String, String)]) -> Result<Opened, Cause> {
    let mut timeline = document::replayed(document::read_any(text)?)?;
    let mut notices = Vec::new();
    for input in inputs(settings, timeline.present(), &mut notices) {
        timeline.apply(input)?;
    }
    Ok(Opened { timeline, notices })
}

/// Scripts may give these to any world, so one with no use for them passes over them.
pub(crate) const IDLE_SETTINGS: [&str; 2] = ["seed", "memory"];

pub(crate) fn inputs(
    settings: &[(String, String)],
    world: &AnyWorld,
    notices: &mut Vec<Notice>,
) -> Vec<Input> {
    let lacks = |name: &str| world.parameters().iter().all(|(parameter, _)| parameter.name != name);
    let (idle, used): (Vec<_>, Vec<_>) =
        settings.iter().partition(|(name, _)| IDLE_SETTINGS.contains(&&**name) && lacks(name));
    notices.extend(
        idle.iter().map(|(name, _)| format!("the {name} has no effect in this world").into()),
    );
    settings::as_inputs(used, world)
}

/// Life needs its settings first, since they say what there is to put the pattern on.
fn place(start: Start<'_>, settings: &[(String, String)]) -> Result<Opened, Cause> {
    let opened = start.open(settings)?;
    Ok(Opened {
        timeline: Timeline::starting_at(opened.step, opened.life.into()),
        notices: opened.notices,
    })
}

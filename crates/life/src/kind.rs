//! Life's files, its sources that are typed in place, and its examples.

use ghostline_core::Notice;
use ghostline_core::kind::{
    Array, Example, Fit, FormatOf, Kind, Loaded, ReadError, Recipe, Request, Settings,
};

use crate::format::apgcode;
use crate::{Life, Opened, PatternFormat, Start};

type Read = Result<Loaded<Life>, ReadError>;

const EXTENSIONS: [(&str, PatternFormat); 6] = [
    (".rle", PatternFormat::Rle),
    (".cells", PatternFormat::Plaintext),
    (".mc", PatternFormat::Macrocell),
    (".lif", PatternFormat::Life105),
    (".life", PatternFormat::Life106),
    (".apg", PatternFormat::Apgcode),
];

/// Life, for the catalog.
pub fn kind() -> Kind<Life> {
    // The settings say what there is to put a pattern on, so they are needed before it is placed.
    let mut kind = Kind::new("life").applies_settings(too_late);
    for (extension, format) in EXTENSIONS {
        let read =
            move |text: &str, request: &Request<'_>| given(Start::read(format, text)?, request);
        let file = FormatOf::text(&[extension], read)
            .written(move |life, step, out| life.write(format, step, out));
        kind = kind.with_format(file.loss(move |life| loss(life, format)));
    }
    // People paste a pattern into any text file.
    let is_pattern =
        |text: &str| if PatternFormat::is_declared_in(text) { Fit::Surely } else { Fit::No };
    kind.with_format(FormatOf::text(&[".heights", ".txt", ".csv"], rle).fit(is_pattern))
        .prefix("cells:", pairs)
        .prefix("soup:", soup)
        .code(
            |name| (apgcode::is_likely(name) && !name.contains('.')).then_some(name),
            |code, request| given(Start::read(PatternFormat::Apgcode, code)?, request),
        )
        .array("cells", |life| {
            Ok(life.grid().map(|(columns, states)| Array::States(columns, states))?)
        })
        .shelf(Example::FIRST_SHELF, FIRST)
        .shelf("Life and its relatives", MORE)
}

fn placed(start: Start<'_>, request: &Request<'_>) -> Read {
    let Opened { life, step, notices } = start.open(request.settings)?;
    Ok(Loaded { world: life, step, notices })
}

/// For a source that says which cells are alive.
fn given(start: Start<'_>, request: &Request<'_>) -> Read {
    let mut loaded = placed(start, request)?;
    loaded.notices.extend(too_late(request.settings));
    Ok(loaded)
}

fn rle(text: &str, request: &Request<'_>) -> Read {
    given(Start::read(PatternFormat::Rle, text)?, request)
}

fn pairs(text: &str, request: &Request<'_>) -> Read {
    given(Start::cells(text)?, request)
}

fn soup(size: &str, request: &Request<'_>) -> Read {
    placed(Start::soup(size)?, request)
}

fn too_late(settings: &Settings) -> Option<Notice> {
    let shapes_soups = settings.iter().any(|(name, _)| name == "seed" || name == "density");
    shapes_soups
        .then(|| "this source has its cells already; seed and density shape only a new soup".into())
}

fn loss(life: &Life, format: PatternFormat) -> Option<&'static str> {
    match format {
        PatternFormat::Apgcode => {
            Some("an apgcode has only the shape, with no rule, place or generation")
        }
        PatternFormat::Plaintext if !life.keeps_its_place_in_plaintext() => Some(
            "Golly starts plaintext in the middle of the grid, so it will shift this pattern; .rle keeps the place",
        ),
        _ => None,
    }
}

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

const FIRST: &[Recipe<Life>] = &[
    Example::new("dozen", "Dozen", "Glider by the dozen: eight cells that bloom for 185 steps")
        .of(pairs, "20,20;20,21;21,20;22,20;20,24;21,24;22,24;22,23")
        .with(&[("torus", "50")])
        .shown_at(120),
    Example::new(
        "gun",
        "Glider gun",
        "Bill Gosper's gun: a glider every 30 steps, for as long as you like",
    )
    .of(rle, GUN)
    .shown_at(105),
];

const MORE: &[Recipe<Life>] = &[
    Example::new("glider", "Glider", "The smallest spaceship, going round a torus")
        .of(rle, "x = 3, y = 3, rule = B3/S23:T16,16\nbo$2bo$3o!"),
    Example::new(
        "r-pentomino",
        "R-pentomino",
        "Five cells that take 1103 steps to settle, and send off six gliders",
    )
    .of(rle, "b2o$2o$bo!")
    .shown_at(200),
    Example::new("acorn", "Acorn", "Seven cells that grow into 633 over 5206 steps")
        .of(rle, "bo$3bo$2o2b3o!")
        .shown_at(400),
    Example::new(
        "spaceship",
        "Spaceship",
        "It crosses the unbounded plane at half the speed of light",
    )
    .of(rle, "o2bo$4bo$o3bo$b4o!"),
    Example::new("soup", "Soup", "Random cells; every seed is another story")
        .of(soup, "128x96")
        .with(&[("torus", "128x96")])
        .shown_at(30),
    Example::new(
        "day-and-night",
        "Day & Night",
        "Another rule, in which the living and the dead behave alike",
    )
    .of(soup, "160x120")
    .with(&[("rule", "B3678/S34678:T160,120")])
    .shown_at(60),
    Example::new(
        "brians-brain",
        "Brian's Brain",
        "A rule of three states, in which nearly everything is a spaceship",
    )
    .of(soup, "120x90")
    .with(&[("rule", "/2/3:T120,90"), ("density", "0.2")])
    .shown_at(80),
];

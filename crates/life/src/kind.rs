//! Life's files, its sources that are typed in place, and its examples.

use std::io;

use ghostline_core::kind::{
    Array, Example, Fit, Folders, FormatOf, Kind, LayerOf, Loaded, ReadError, Recipe, Request,
    Settings,
};
use ghostline_core::{Input, Notice};

use crate::catagolue::{self, Symmetry};
use crate::cell_periods::CellPeriods;
use crate::format::{EXTENSIONS, apgcode};
use crate::rule::{names, parse_with_grid, table::Origin};
use crate::settings::{self, RULE};
use crate::{Life, Opened, PatternFormat, Start, archive};

type Read = Result<Loaded<Life>, ReadError>;

/// Life, for the catalog.
pub fn kind() -> Kind<Life> {
    // The settings say what there is to put a pattern on, so they are needed before it is placed.
    let mut kind = Kind::new("life").applies_settings(too_late).restored(take_folders, upgrade);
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
    let table = |life: &Life| {
        let text = life.rule().table().map(|table| table.text.clone());
        text.ok_or_else(|| {
            io::Error::other("a .rule file holds a table, and this world's rule is none")
        })
    };
    let rule = FormatOf::text(&[".rule"], rle)
        .written(move |life, _, out| out.write_all(table(life)?.as_bytes()));
    kind.with_format(
        FormatOf::bytes(&[".zip"], zip)
            .signature(|start| start.starts_with(b"PK\x03\x04"))
            .written(archive::write),
    )
    .with_format(
        rule.check(move |life| table(life).map(drop))
            .loss(|_| Some("it holds only the rule; .zip keeps the pattern too")),
    )
    .with_format(FormatOf::text(&[".heights", ".txt", ".csv"], rle).fit(is_pattern))
    .prefix("cells:", pairs)
    .prefix("soup:", soup)
    .prefix("rle:", rle)
    .prefix("catagolue:", catagolue_soup)
    .code(
        |name| (apgcode::is_likely(name) && !name.contains('.')).then_some(name),
        |code, request| given(Start::read(PatternFormat::Apgcode, code)?, request),
    )
    .with_layer(LayerOf::new("cells", "The state of each cell").array(|life: &Life| {
        Ok(life.grid().map(|(columns, states)| Array::States(columns, states))?)
    }))
    .with_layer(
        LayerOf::new("periods", "Each cell of an oscillator in the colour of its own period")
            .array(|life: &Life| {
                let CellPeriods { area, periods } = life.cell_periods()?;
                Ok(Array::Labels(area.width() as usize, periods))
            })
            .picture(|life| Ok(life.picture_of_periods()?)),
    )
    .shelf(Example::FIRST_SHELF, FIRST)
    .shelf("Life and its relatives", MORE)
}

fn take_folders(life: &mut Life, folders: &Folders) {
    life.settings.tables.folders = Some(folders.clone().into());
}

/// In version 1 a History rule stood for the plain one.
fn upgrade(version: u64, input: &mut Input) {
    if let (1, Input::Set(name, value)) = (version, input)
        && name.trim().eq_ignore_ascii_case(RULE.name)
        && let Ok(spelled) = parse_with_grid(value, Default::default())
        && spelled.marks.is_some()
    {
        let grid = spelled.grid.map(|grid| format!(":{grid}")).unwrap_or_default();
        *value = format!("{}{grid}", spelled.rule.unmarked());
    }
}

/// `rules` are the files that have come with the pattern in an archive.
fn placed(start: Start<'_>, request: &Request<'_>, rules: &[(String, String)]) -> Read {
    let mut usual = settings::Settings::default();
    usual.tables.folders = Some(request.folders.clone().into());
    let Opened { life, step, notices } = start.open_with(usual, request.settings, rules)?;
    Ok(Loaded { world: life, step, notices })
}

/// For a source that says which cells are alive.
fn given(start: Start<'_>, request: &Request<'_>) -> Read {
    let mut loaded = placed(start, request, &[])?;
    loaded.notices.extend(too_late(request.settings));
    Ok(loaded)
}

fn zip(bytes: &[u8], request: &Request<'_>) -> Read {
    let is_choice = |(name, _): &(String, String)| name.eq_ignore_ascii_case(archive::MEMBER);
    let (choices, settings): (Vec<_>, Vec<_>) =
        request.settings.iter().cloned().partition(is_choice);
    let archive = archive::read(bytes, choices.last().map(|(_, name)| name.as_str()))?;
    let start = Start::read(PatternFormat::Rle, &archive.pattern).map_err(ReadError::from);
    let loaded = start.and_then(|start| {
        placed(start, &Request { settings: &settings, ..*request }, &archive.rules)
    });
    let mut loaded = loaded.map_err(|error| format!("in {}, {error}", archive.name))?;
    loaded.notices.extend(archive.notices.into_iter().chain(too_late(&settings)));
    Ok(loaded)
}

fn rle(text: &str, request: &Request<'_>) -> Read {
    given(Start::read(PatternFormat::Rle, text)?, request)
}

fn pairs(text: &str, request: &Request<'_>) -> Read {
    given(Start::cells(text)?, request)
}

fn soup(size: &str, request: &Request<'_>) -> Read {
    placed(Start::soup(size)?, request, &[])
}

/// `SYMMETRY/SEED`, and perhaps `/RULE` as at the end of Catagolue's address for the soup.
fn catagolue_soup(text: &str, request: &Request<'_>) -> Read {
    let mut parts = text.trim().splitn(3, '/');
    let symmetry: Symmetry = parts.next().unwrap_or_default().parse()?;
    let seed = parts.next().filter(|seed| !seed.is_empty());
    let seed = seed.ok_or("expected a symmetry and a seed, such as catagolue:C1/k_abc123")?;
    let rule = parts.next().map(|rule| (RULE.name.to_owned(), rule.to_owned()));
    let settings: Vec<_> = rule.into_iter().chain(request.settings.iter().cloned()).collect();
    // As RLE, it is put on a bounded grid just as a file would be.
    let cells = catagolue::cells(&symmetry.soup(seed)).map(|(x, y)| (y, x));
    let soup = Life::plane().with_cells(cells)?;
    let text = soup.clip(soup.cells.bounds().unwrap_or_default().rect()).unwrap_or_default();
    rle(&text, &Request { settings: &settings, ..*request })
}

fn too_late(settings: &Settings) -> Option<Notice> {
    let shapes_soups = settings.iter().any(|(name, _)| name == "seed" || name == "density");
    shapes_soups
        .then(|| "this source has its cells already; seed and density shape only a new soup".into())
}

fn loss(life: &Life, format: PatternFormat) -> Option<&'static str> {
    let has_own_table = life.rule().table().is_some_and(|table| table.origin == Origin::Own);
    match format {
        PatternFormat::Rle => None,
        _ if has_own_table && names::spelling_of(&life.rule().to_string()).is_some() => Some(
            "it only names the rule's table, so it will open under the built-in rule of that name; .rle, .zip and .ghost hold the table too",
        ),
        _ if has_own_table => {
            Some("it only names the rule's table; .rle, .zip and .ghost hold that too")
        }
        PatternFormat::Macrocell | PatternFormat::MCell => None,
        PatternFormat::Plaintext | PatternFormat::Life105 | PatternFormat::Life106
            if life.rule().marks().is_some() =>
        {
            Some("it holds only the live cells; .rle keeps the marks too")
        }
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

/// Loops of 14 and 18 cells, and an exclusive or.
const CIRCUIT: &str = "x = 46, y = 9, rule = WireWorld
.BA4C$C6.17C$.6C17.C$23.4C$23.C2.20C$23.4C$.BA6C15.C$C8.15C$.8C!";
/// What `soup:18 --rule Bosco --seed 28` becomes.
const BUG: &str = "x = 11, y = 11, rule = R5,C0,M1,S34..58,B34..45,NM
4b4o$3b6o$2b7o$b9o$5o2b3o$4o5b2o$4o5b2o$5o4bo$b5o2bo$3b5o$5b2o!";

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
    Example::new(
        "circuit",
        "Circuit",
        "In WireWorld, two clocks feed a gate that passes only one pulse at a time",
    )
    .of(rle, CIRCUIT)
    .shown_at(60),
    Example::new("bug", "Bug", "It sees five cells far, and crawls along a diagonal").of(rle, BUG),
    Example::new("empty-plane", "Empty plane", "No cells and no edges: draw your own pattern")
        .of(rle, "x = 0, y = 0, rule = B3/S23\n!"),
    Example::new("empty-torus", "Empty torus", "No cells, on a grid whose edges wrap around")
        .of(rle, "x = 0, y = 0, rule = B3/S23:T64,48\n!"),
];

//! Life 1.05, which has pictures that each follow their position, and Life 1.06, which lists cells.
//! No line of one could be a line of the other, so one reader takes both.

use std::io::{self, Write};

use ghostline_core::text::{lines, locate};

use super::header::{Markers, fields, write_extension};
use super::plaintext::{self, read_row, write_picture};
use super::words::{after, pair};
use super::{Body, FormatError, Header, Notices, Pattern, Read, States, Text};
use crate::area::{Area, Run};
use crate::cells::{Cells, MOST_TILES};
use crate::plane::tile;
use crate::rule::{Form, parse_with_grid};
use crate::{Life, grid::Grid};

/// The longest line that the format allows.
const WIDEST_PICTURE: i128 = 80;

pub fn read(text: &str) -> Read<Pattern<'_>> {
    let mut header = Header { position: Some((0, 0)), ..Header::default() };
    let mut is_empty = true;
    for line in lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        let (marker, rest) = line.split_at(line.ceil_char_boundary(2));
        match &*marker.to_ascii_uppercase() {
            _ if after(line, "#Life").is_some() => is_empty = false,
            "#N" if rest.is_empty() => {
                header.rule = parse_with_grid("Life", Default::default()).ok()
            }
            "#R" => header.read_rule(text, rest)?,
            "#D" => header.read_labelled(text, rest)?,
            "#P" => {}
            _ if line.starts_with('#') => header.read_hash_line(text, line)?,
            _ if is_title(line) => header.read_labelled(text, line)?,
            _ => is_empty = false,
        }
    }
    if is_empty {
        return Err(locate(text, text, FormatError::Empty));
    }
    Ok(Pattern::new(header, Body::Text(Text { whole: text, cells: text, read_runs })))
}

fn is_title(line: &str) -> bool {
    let letters = line.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase());
    plaintext::is_title(line) || letters.eq(['x', 'y'])
}

fn read_runs(
    &Text { whole: text, .. }: &Text<'_>,
    _: States,
    visit: &mut dyn FnMut(Run),
) -> Read<Notices> {
    let (mut left, mut y, mut has_begun) = (0, 0, false);
    for line in lines(text) {
        let bare = line.trim();
        if let Some(place) = after(bare, "#P") {
            (left, y) = pair(text, place, "the x and y of a picture")?.unwrap_or_default();
        } else if bare.is_empty() || bare.starts_with('#') || (!has_begun && is_title(bare)) {
            // An empty row is written as a dot, so a blank line is only a gap in the text.
        } else if bare.starts_with(|it: char| it.is_ascii_digit() || "-+([".contains(it)) {
            if let Some((x, y)) = pair(text, bare, "the x and y of a cell")? {
                visit(Run::cell(x, y, 1));
            }
            has_begun = true;
        } else {
            read_row(text, bare, (left, y), visit)?;
            (y, has_begun) = (y + 1, true);
        }
    }
    Ok(Notices::new())
}

pub fn write_pictures(life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    write_header("1.05", life, step, out)?;
    let bounds = life.cells.bounds().unwrap_or(Area::new(0, 0, 1, 1));
    let mut life = life.clone();
    let mut areas = vec![bounds.clone()];
    if let Some(tiles) = life
        .cells
        .to_tiles(MOST_TILES)
        .filter(|_| bounds.width().max(bounds.height()) > WIDEST_PICTURE)
    {
        let mut keys: Vec<_> = tiles.iter().map(|(key, _)| key).collect();
        keys.sort_unstable();
        let extent = |key: tile::Key| {
            tile::extent(tiles.tile(key)).moved(key.area().x.start, key.area().y.start)
        };
        areas = keys.into_iter().map(extent).collect();
        life.cells = Cells::Tiles(tiles);
    }
    areas.iter().try_for_each(|area| {
        writeln!(out, "#P {} {}", area.x.start, area.y.start)?;
        write_picture(&life, area, b'*', out)
    })
}

pub fn write_pairs(life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    write_header("1.06", life, step, out)?;
    life.write_runs(&Area::EVERYWHERE, |run| {
        run.columns().try_for_each(|x| writeln!(out, "{x} {}", run.y))
    })
}

/// Life 1.06 has no other lines by rights, so it gets only those that say something.
fn write_header(version: &str, life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life {version}")?;
    life.notes.write(Markers(["#D Name: ", "#D Author: ", "#D "]), out)?;
    write_extension("#D ", &fields(life, step), out)?;
    let rule = life.settings.full_rule();
    let is_plain = life.rule().is_plain()
        && matches!(life.rule().form, Form::Counts(_))
        && life.settings.grid == Grid::PLANE;
    match rule.strip_prefix('B').and_then(|lists| lists.split_once("/S")).filter(|_| is_plain) {
        Some(("3", "23")) if version == "1.05" => writeln!(out, "#N"),
        Some(("3", "23")) => Ok(()),
        Some((birth, survival)) => writeln!(out, "#R {survival}/{birth}"),
        None => writeln!(out, "#R {rule}"),
    }
}

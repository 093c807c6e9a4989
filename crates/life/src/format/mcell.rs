//! MCell's files: keys after `#`, and run-length encoded cells in the lines of `#L`.

use std::io::{self, Write};

use ghostline_core::text::{lines, locate};

use super::header::{Markers, fields, write_extension};
use super::words::{after, character_at, coordinate, unexpected};
use super::{Body, FormatError, Header, Notices, Pattern, Read, States, Text};
use crate::area::{Area, Coordinate, FARTHEST, Run};
use crate::rule::{Family, Form};
use crate::{Life, grid::Grid};

/// The states that one letter stands for. A prefix from `a` on adds this many again.
const LETTERS: u8 = 24;
const LINE_LENGTH: usize = 70;
/// The families whose rules MCell spells as we do.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// How MCell's own tables for rules that we know begin.
const TABLES: [(&str, &str); 2] = [
    (
        "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3",
        "WireWorld",
    ),
    ("1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2", "LifeHistory"),
];
const HIGHER_STATE: &str =
    "a cell in a state that the rule lacks is read as a live one, as in MCell";

pub fn is_declared_in(text: &str) -> bool {
    lines(text)
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .take(2)
        .any(|line| after(line, "#MCell").is_some())
}

/// What follows `key` in each line that has it.
fn values<'text>(text: &'text str, key: &'static str) -> impl Iterator<Item = &'text str> {
    let rests = lines(text).filter_map(move |line| after(line.trim(), key));
    rests.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t'])).map(str::trim)
}

pub fn read(text: &str) -> Read<Pattern<'_>> {
    let (mut header, value) = (Header::default(), |key| values(text, key).next());
    values(text, "#D").try_for_each(|comment| header.read_labelled(text, comment))?;
    let game = value("#GAME").filter(|game| !GAMES.iter().any(|it| it.eq_ignore_ascii_case(game)));
    let table: String = values(text, "#RULE").collect();
    match (value("#GOLLY"), game, TABLES.iter().find(|(own, _)| *own == table)) {
        (Some(rule), ..) => header.read_rule(text, rule)?,
        (None, _, Some((_, name))) => header.read_rule(name, name)?,
        (None, Some(game), _) => {
            return Err(unexpected(
                text,
                game,
                "Life, Generations or Larger than Life, or else a #GOLLY line with a rule",
            ));
        }
        (None, None, _) => value("#RULE").map_or(Ok(()), |rule| header.read_rule(text, rule))?,
    }
    if let Some(board) = value("#BOARD") {
        let (width, height) = board
            .split_once(['x', 'X'])
            .ok_or_else(|| unexpected(text, board, "a size such as 200x100"))?;
        let (width, height) = (coordinate(text, width)?, coordinate(text, height)?);
        let surface = if value("#WRAP").is_some_and(|wrap| wrap != "0") { 'T' } else { 'P' };
        let grid = format!("{surface}{width},{height}").parse::<Grid>();
        header.board =
            Some(grid.map_err(|error| locate(text, board, FormatError::Rule(error.into())))?);
    }
    value("#L").ok_or_else(|| locate(text, text, FormatError::Empty))?;
    Ok(Pattern::new(header, Body::Text(Text { whole: text, cells: text, read_runs })))
}

/// MCell puts a pattern in the middle of its `board`, by the size of its `bounds`.
pub fn corner(bounds: &Area, board: &Grid) -> (Coordinate, Coordinate) {
    let ((left, top), room) = (board.corner(), board.area());
    let (across, down) =
        ((room.width() + 1 - bounds.width()) / 2, (room.height() + 1 - bounds.height()) / 2);
    let fits = board.is_finite() && room.covers(&bounds.moved(left + across, top + down));
    if fits { (left + across, top + down) } else { (left, top) }
}

fn read_runs(
    &Text { whole: text, .. }: &Text<'_>,
    states: States,
    visit: &mut dyn FnMut(Run),
) -> Read<Notices> {
    let (mut x, mut y, mut count, mut laps, mut notices) = (0, 0, 0, 0, Notices::new());
    for line in values(text, "#L") {
        for (index, symbol) in line.char_indices().filter(|(_, it)| !it.is_whitespace()) {
            let written = match symbol {
                '0'..='9' if count <= FARTHEST => {
                    count = 10 * count + Coordinate::from(symbol as u8 - b'0');
                    continue;
                }
                'a'..='j' => {
                    laps = u16::from(symbol as u8 - b'a') + 1;
                    continue;
                }
                '.' | '$' => 0,
                'A'..='X' => laps * u16::from(LETTERS) + u16::from(symbol as u8 - b'A') + 1,
                _ => {
                    return Err(unexpected(
                        text,
                        character_at(line, index),
                        "a count, `.`, `$` or a state from `A` to `X`",
                    ));
                }
            };
            let state = states.of(written).unwrap_or_else(|_| {
                notices = vec![HIGHER_STATE];
                1
            });
            let run = Run { x, y, length: count.max(1), state };
            (x, y) = if symbol == '$' { (0, y + run.length) } else { (x + run.length, y) };
            if x.max(y) > 2 * FARTHEST {
                return Err(locate(text, character_at(line, index), FormatError::TooFar));
            }
            (count, laps) = (0, 0);
            visit(run);
        }
    }
    Ok(notices)
}

/// The format has no place for a position, or for any other grid than a board, so those go into lines
/// that MCell passes over.
pub fn write(life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    let (rule, grid, bounds) =
        (life.rule(), life.settings.grid, life.cells.bounds().unwrap_or_default());
    let board = grid.size().filter(|_| grid.has_room_for(0));
    let spelled = if board.is_some() { rule.to_string() } else { life.settings.full_rule() };
    let lists = spelled.strip_prefix('B').and_then(|lists| lists.split_once("/S"));
    writeln!(out, "#MCell 4.20")?;
    match (&rule.family, &rule.form, lists) {
        _ if spelled.contains(':') => writeln!(out, "#GOLLY {spelled}"),
        (Family::Plain, Form::Counts(_), Some((birth, survival))) => {
            writeln!(out, "#GAME Life\n#RULE {survival}/{birth}")
        }
        (Family::Plain, Form::Counts(_), None) => {
            writeln!(out, "#GAME Generations\n#RULE {spelled}")
        }
        (Family::Range(_), ..) => writeln!(out, "#GAME Larger than Life\n#RULE {spelled}"),
        _ => writeln!(out, "#GOLLY {spelled}"),
    }?;
    if let Some(size) = board {
        writeln!(out, "#BOARD {size}\n#WRAP {}", u8::from(grid.as_torus().is_some()))?;
    }
    life.notes.write(Markers(["#D Name: ", "#D Author: ", "#D "]), out)?;
    write_extension(
        "#D ",
        &format!(" Pos={},{}{}", bounds.x.start, bounds.y.start, fields(life, step)),
        out,
    )?;
    let (mut line, mut x, mut y) = (String::new(), bounds.x.start, bounds.y.start);
    life.write_runs(&bounds, |run| {
        let letters = [b'a' - 1 + (run.state - 1) / LETTERS, b'A' + (run.state - 1) % LETTERS];
        let letters = String::from_utf8_lossy(&letters[usize::from(run.state <= LETTERS)..]);
        let gap = run.x - if run.y == y { x } else { bounds.x.start };
        for (count, symbol) in [(run.y - y, "$"), (gap, "."), (run.length, &letters)] {
            line += &match count {
                0 => String::new(),
                1 => symbol.to_owned(),
                _ => format!("{count}{symbol}"),
            };
        }
        (x, y) = (run.columns().end, run.y);
        if line.len() < LINE_LENGTH {
            Ok(())
        } else {
            writeln!(out, "#L {}", std::mem::take(&mut line))
        }
    })?;
    if line.is_empty() && !bounds.is_empty() { Ok(()) } else { writeln!(out, "#L {line}") }
}

//! Patterns as pictures of `.` and `O`.
//!
//! The format has no header, so the rule and the position travel in comments, which other programs
//! pass over.

use std::io::{self, Write};

use ghostline_core::text::{lines, locate, offset};

use super::header::{Markers, fields, write_extension};
use super::words::{after, character_at, unexpected};
use super::{Body, FormatError, Header, Notices, Pattern, Read, States, Text};
use crate::Life;
use crate::area::{Area, Coordinate, Run};

pub const LIVE: [char; 3] = ['O', '*', 'o'];
const DEAD: [char; 2] = ['.', ' '];
const COMMENT: [char; 2] = ['!', '#'];
/// The widest margin that is worth writing to keep a pattern in its place.
const WIDEST_MARGIN: Coordinate = 1000;
const MOST_CHARACTERS: Coordinate = 1 << 29;

pub fn read(text: &str) -> Read<Pattern<'_>> {
    let mut header = Header::default();
    let mut first_row = None;
    for line in lines(text) {
        let comment = comment_in(line);
        if let Some(rule) = comment.and_then(rule_in) {
            header.read_rule(text, rule)?;
        } else if let Some(comment) = comment.or(is_title(line).then_some(line)) {
            header.read_labelled(text, comment)?;
        } else {
            // Blank lines are rows too, unless a comment follows them.
            let cells = *first_row.get_or_insert(&text[offset(text, line)..]);
            if line.trim().is_empty() {
                continue;
            }
            for comment in lines(cells).filter_map(comment_in) {
                header.read_labelled(text, comment)?;
            }
            return Ok(Pattern::new(header, Body::Text(Text { whole: text, cells, read_runs })));
        }
        first_row = None;
    }
    Err(locate(text, text, FormatError::Empty))
}

/// A row that was drawn in `#` and `.` must not vanish like a comment.
fn comment_in(line: &str) -> Option<&str> {
    let is_drawn = line.contains('.') && line.trim_end().chars().all(|it| "#.".contains(it));
    line.strip_prefix(COMMENT).filter(|_| !is_drawn)
}

fn rule_in(comment: &str) -> Option<&str> {
    after(comment, "Rule:").or_else(|| after(comment, "rule")?.trim_start().strip_prefix('='))
}

/// Whether `line` has nothing in it but live and dead cells.
pub fn is_row(line: &str) -> bool {
    line.chars().all(|it| LIVE.contains(&it) || DEAD.contains(&it) || it.is_whitespace())
}

/// A title has a word in it, where a row with a slip of the finger has a stray letter at most.
pub fn is_title(line: &str) -> bool {
    let letters = line.chars().filter(|&it| it.is_alphabetic() && !LIVE.contains(&it));
    !line.starts_with('.') && letters.skip_while(|it| matches!(it, 'x' | 'X')).count() >= 2
}

fn read_runs(text: &Text<'_>, _: States, visit: &mut dyn FnMut(Run)) -> Read<Notices> {
    let rows = lines(text.cells).filter(|line| comment_in(line).is_none());
    // Where dots are the dead cells, white space only indents or spreads the picture.
    let has_dots = rows.clone().any(|line| line.contains('.'));
    (0..).zip(rows).try_for_each(|(y, line)| {
        let symbols = line.trim_end().char_indices();
        let symbols = symbols.filter(|(_, it)| !(has_dots && it.is_whitespace()));
        read_symbols(text.whole, line, symbols, (0, y), visit)
    })?;
    Ok(Notices::new())
}

/// `line` is a slice of `text`, and starts at the given x and y.
pub fn read_row(
    text: &str,
    line: &str,
    start: (Coordinate, Coordinate),
    visit: &mut dyn FnMut(Run),
) -> Read<()> {
    read_symbols(text, line, line.trim_end().char_indices(), start, visit)
}

fn read_symbols(
    text: &str,
    line: &str,
    symbols: impl Iterator<Item = (usize, char)>,
    (left, y): (Coordinate, Coordinate),
    visit: &mut dyn FnMut(Run),
) -> Read<()> {
    for (x, (index, symbol)) in (left..).zip(symbols) {
        if LIVE.contains(&symbol) {
            visit(Run::cell(x, y, 1));
        } else if !DEAD.contains(&symbol) {
            return Err(unexpected(
                text,
                character_at(line, index),
                "`.`, or `O` or `*` for a live cell",
            ));
        }
    }
    Ok(())
}

impl Life {
    /// Golly puts the first character of plaintext at the origin. A pattern that reaches above or
    /// left of there, or lies far off, cannot keep its place for Golly.
    #[doc(hidden)]
    pub fn keeps_its_place_in_plaintext(&self) -> bool {
        let Area { x, y } = self.cells.bounds().unwrap_or_default();
        [x.start, y.start].iter().all(|margin| (0..=WIDEST_MARGIN).contains(margin))
    }
}

pub fn write(life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    let mut area = life.cells.bounds().unwrap_or(Area::new(0, 0, 1, 1));
    if life.keeps_its_place_in_plaintext() {
        (area.x.start, area.y.start) = (0, 0);
    }
    if area.width().saturating_mul(area.height()) > MOST_CHARACTERS {
        return Err(io::Error::other(
            "the pattern is too widely spread for plaintext; .rle can hold it",
        ));
    }
    life.notes.write(Markers(["!Name: ", "!Author: ", "! "]), out)?;
    writeln!(out, "!Rule: {}", life.settings.full_rule())?;
    write_extension(
        "!",
        &format!(" Pos={},{}{}", area.x.start, area.y.start, fields(life, step)),
        out,
    )?;
    write_picture(life, &area, b'O', out)
}

pub fn write_picture(life: &Life, area: &Area, live: u8, out: &mut dyn Write) -> io::Result<()> {
    let (mut line, mut y) = (vec![b'.'; area.width() as usize], area.y.start);
    let mut finish_rows_before = |next: Coordinate, line: &mut Vec<u8>| {
        for _ in std::mem::replace(&mut y, next)..next {
            out.write_all(line)?;
            out.write_all(b"\n")?;
            line.fill(b'.');
        }
        io::Result::Ok(())
    };
    life.write_runs(area, |run| {
        finish_rows_before(run.y, &mut line)?;
        line[(run.x - area.x.start) as usize..][..run.length as usize].fill(live);
        Ok(())
    })?;
    finish_rows_before(area.y.end, &mut line)
}

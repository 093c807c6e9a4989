//! Patterns as pictures of `.` and `O`.
//!
//! The format has no header, so the rule and the position travel in comments, which other programs
//! pass over.

use std::io::{self, Write};

use ghostline_core::text::{lines, locate, offset};

use super::{FormatError, Header, Read, Run, after, character_at, unexpected};
use crate::{Life, bit_row};

const LIVE: [char; 3] = ['O', '*', 'o'];
const DEAD: [char; 2] = ['.', ' '];
const COMMENT: [char; 2] = ['!', '#'];

/// Reads the comments and any title, and returns them with the text from the first row on.
pub fn read_header(text: &str) -> Read<(Header, &str)> {
    let mut header = Header::default();
    let mut first_row = None;
    for line in lines(text) {
        if let Some(fields) = after(line, "!Ghostline:") {
            header.read_extension(text, fields)?;
        } else if let Some(rule) = after(line, "!Rule:") {
            header.read_rule(text, rule)?;
        } else if line.starts_with(COMMENT) || is_title(line) {
            first_row = None;
        } else {
            // Blank lines are rows too, unless a comment follows them.
            let rows = *first_row.get_or_insert(&text[offset(text, line)..]);
            if !line.trim().is_empty() {
                return Ok((header, rows));
            }
        }
    }
    Err(locate(text, text, FormatError::Empty))
}

/// A title has a word in it, where a row with a slip of the finger has a stray letter at most.
fn is_title(line: &str) -> bool {
    let letters = line.chars().filter(|&it| it.is_alphabetic() && !LIVE.contains(&it));
    !line.starts_with('.') && letters.skip_while(|it| matches!(it, 'x' | 'X')).count() >= 2
}

/// Visits the runs of `rows`, a slice of `text`, in reading order.
pub fn read_runs(text: &str, rows: &str, visit: &mut dyn FnMut(Run)) -> Read<()> {
    for (y, line) in (0..).zip(lines(rows).filter(|line| !line.starts_with(COMMENT))) {
        for (x, symbol) in line.trim_end().char_indices() {
            if LIVE.contains(&symbol) {
                visit(Run { x: x as i64, y, length: 1 });
            } else if !DEAD.contains(&symbol) {
                return Err(unexpected(text, character_at(line, x), "`.` or `O`"));
            }
        }
    }
    Ok(())
}

pub fn write(life: &Life, step: u64, mut out: impl Write) -> io::Result<()> {
    // Golly puts the first character at the origin, which is the middle of the torus. A pattern that
    // reaches above or left of there cannot keep its place, so it is written with no margin at all.
    let (left, top) = life.cells.size().corner();
    let [x, y, width, height] = life.bounds().unwrap_or([0, 0, 1, 1]);
    let (first_x, first_y) = if x >= 0 && y >= 0 { (0, 0) } else { (x, y) };
    writeln!(out, "!Rule: {}", life.full_rule())?;
    writeln!(out, "!Ghostline: Pos={first_x},{first_y} Gen={step}")?;

    let mut plain = life.cells.blank_row();
    for row in first_y - top..y + height - top {
        life.cells.read_row(row as usize, &mut plain);
        let mut line = vec![b'.'; (x + width - left) as usize];
        bit_row::runs(&plain).for_each(|run| line[run].fill(b'O'));
        line.push(b'\n');
        out.write_all(&line[(first_x - left) as usize..])?;
    }
    Ok(())
}

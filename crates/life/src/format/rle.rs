//! Run-length encoded patterns, with Golly's `#CXRLE` extension.

use std::io::{self, Write};
use std::ops::Range;

use ghostline_core::text::{lines, locate, offset};

use super::{
    FARTHEST, FormatError, Header, Read, Run, after, character_at, coordinate, first_word,
    unexpected, value_of,
};
use crate::{Life, bit_row};

const LINE_LENGTH: usize = 70;

/// Reads what comes before the cells, and returns it with the text from the cells on.
pub fn read_header(text: &str) -> Read<(Header, &str)> {
    let mut header = Header::default();
    let mut cells = None;
    for line in lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(fields) = after(line, "#CXRLE") {
            header.read_extension(text, fields)?;
        } else if let Some(rule) = line.strip_prefix("#r ") {
            header.read_rule(text, rule)?;
        } else if line.starts_with('#') {
        } else if is_header_line(line) {
            read_header_line(&mut header, text, line)?;
            return Ok((header, &text[offset(text, line) + line.len()..]));
        } else {
            // This is a title if a header follows it, and otherwise where the cells begin.
            cells.get_or_insert(&text[offset(text, line)..]);
            if line.contains(['$', '!']) && !line.contains(' ') {
                break;
            }
        }
    }
    cells.map(|cells| (header, cells)).ok_or_else(|| locate(text, text, FormatError::Empty))
}

fn is_header_line(line: &str) -> bool {
    let key = line.split_once('=').map(|(key, _)| key.trim());
    key.is_some_and(|key| ["x", "y", "rule"].iter().any(|known| known.eq_ignore_ascii_case(key)))
}

fn read_header_line(header: &mut Header, text: &str, line: &str) -> Read<()> {
    let side = |key| value_of(line, key).map(|side| coordinate(text, first_word(side))).transpose();
    header.size = side("x")?.zip(side("y")?);
    // The rule runs to the end of the line, since its grid has a comma of its own.
    match value_of(line, "rule").map(|rule| rule.trim_end_matches([',', ';', ' ', '\t'])) {
        None | Some("") => Ok(()),
        Some(rule) => header.read_rule(text, rule),
    }
}

/// Visits the runs of `cells`, a slice of `text`, in reading order.
pub fn read_runs(text: &str, cells: &str, visit: &mut dyn FnMut(Run)) -> Read<()> {
    let (mut x, mut y) = (0, 0);
    // A count may be split over two lines.
    let mut count: Option<i64> = None;
    for line in lines(cells).filter(|line| !line.trim_start().starts_with('#')) {
        for (index, symbol) in line.char_indices() {
            let here = || character_at(line, index);
            let length = count.unwrap_or(1);
            match symbol {
                '0'..='9' => {
                    let tens = count.unwrap_or(0).saturating_mul(10);
                    if tens > FARTHEST {
                        return Err(locate(text, here(), FormatError::TooFar));
                    }
                    count = Some(tens + i64::from(symbol as u8 - b'0'));
                    continue;
                }
                'b' | '.' => x += length,
                'o' | 'A' => {
                    visit(Run { x, y, length });
                    x += length;
                }
                '$' => (x, y) = (0, y + length),
                '!' => return Ok(()),
                'B'..='X' => return Err(locate(text, here(), FormatError::HigherState(symbol))),
                _ if symbol.is_whitespace() => continue,
                _ => return Err(unexpected(text, here(), "a count, `b`, `o`, `$` or `!`")),
            }
            if x.max(y) > FARTHEST {
                return Err(locate(text, here(), FormatError::TooFar));
            }
            count = None;
        }
    }
    match count {
        Some(_) => Err(locate(text, &text[text.trim_end().len()..], FormatError::CutOff)),
        None => Ok(()),
    }
}

pub fn write(life: &Life, step: u64, mut out: impl Write) -> io::Result<()> {
    let [x, y, width, height] = life.bounds().unwrap_or_default();
    let generation = if step == 0 { String::new() } else { format!(" Gen={step}") };
    writeln!(out, "#CXRLE Pos={x},{y}{generation}")?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", life.full_rule())?;

    let [rows, columns] = life.cells.extent().unwrap_or_default();
    let corner = (rows.start as i64, columns.start as i64);
    write_cells(life, [rows, columns], corner, out)
}

/// Writes the cells in `rows` and `columns`, counted from the row and column of a corner before them.
pub fn write_cells(
    life: &Life,
    [rows, columns]: [Range<usize>; 2],
    (top, left): (i64, i64),
    out: impl Write,
) -> io::Result<()> {
    let mut tokens = Tokens { out, line: Vec::new() };
    let mut plain = life.cells.blank_row();
    let mut row_reached = top;
    for row in rows {
        life.cells.read_row(row, &mut plain);
        let mut column_reached = left;
        let runs =
            bit_row::runs(&plain).map(|run| run.start.max(columns.start)..run.end.min(columns.end));
        for run in runs.filter(|run| !run.is_empty()) {
            tokens.push(row_reached.abs_diff(row as i64), b'$')?;
            tokens.push(column_reached.abs_diff(run.start as i64), b'b')?;
            tokens.push(run.len() as u64, b'o')?;
            (row_reached, column_reached) = (row as i64, run.end as i64);
        }
    }
    tokens.push(1, b'!')?;
    tokens.end_line(tokens.line.len())
}

/// Wraps lines between tokens, never within one.
struct Tokens<Out> {
    out: Out,
    line: Vec<u8>,
}

impl<Out: Write> Tokens<Out> {
    fn push(&mut self, count: u64, symbol: u8) -> io::Result<()> {
        let start = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(symbol);
        if self.line.len() > LINE_LENGTH { self.end_line(start) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..length])?;
        self.line.drain(..length);
        self.out.write_all(b"\n")
    }
}

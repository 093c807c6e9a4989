//! Run-length encoded patterns, with Golly's `#CXRLE` extension.

use std::io::{self, Write};

use ghostline_core::text::{INVISIBLE, lines, locate, offset};

use super::header::{HASHES, fields};
use super::words::{after, character_at, coordinate, first_word, unexpected, value_of};
use super::{Body, FormatError, Header, Pattern, Read, States, Text};
use crate::Life;
use crate::area::{Area, Coordinate, FARTHEST, Run};

const LINE_LENGTH: usize = 70;
/// The states that one letter stands for. A prefix from `p` on adds this many again.
const LETTERS: u8 = 24;

pub fn has_header(text: &str) -> bool {
    content(text).take(2).any(is_header_line)
}

pub fn is_likely(text: &str) -> bool {
    has_header(text) || content(text).next().is_some_and(|line| line.contains(['$', '!']))
}

fn content(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '!']))
}

pub fn read(text: &str) -> Read<Pattern<'_>> {
    let mut header = Header::default();
    let (mut cells, has_header) = (None, has_header(text));
    for line in lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(fields) = after(line, "#CXRLE") {
            header.read_extension(text, fields)?;
        } else if let Some(rule) = line.strip_prefix("#r ") {
            header.read_rule(text, rule)?;
        } else if line.starts_with('#') {
            header.read_hash_line(text, line)?;
        } else if is_header_line(line) {
            // A pattern that was pasted may have lost its line breaks.
            let is_cells = |word: &&str| word.contains(['$', '!']);
            let end =
                line.split_whitespace().find(is_cells).map_or(line.len(), |it| offset(line, it));
            read_header_line(&mut header, text, &line[..end])?;
            cells = Some(&text[offset(text, line) + end..]);
            break;
        } else {
            // This is a title if a header follows it, and otherwise where the cells begin.
            cells.get_or_insert(&text[offset(text, line)..]);
            if line.contains(['$', '!']) && !line.contains(' ') && !has_header {
                break;
            }
        }
    }
    let cells = cells.ok_or_else(|| locate(text, text, FormatError::Empty))?;
    read_afterword(&mut header, text, cells)?;
    Ok(Pattern { header, body: Body::Text(Text { whole: text, cells, read_runs }) })
}

/// Comments may also stand among the cells, and anything at all after them.
fn read_afterword(header: &mut Header, text: &str, cells: &str) -> Read<()> {
    let mut has_ended = false;
    for line in lines(cells).map(str::trim) {
        let remark = match line.split_once('!') {
            _ if line.starts_with('#') => {
                line.get(2..).filter(|_| after(line, "#C").is_some()).unwrap_or(&line[1..])
            }
            _ if has_ended => line,
            Some((_, remark)) => {
                has_ended = true;
                remark
            }
            None => "",
        };
        header.has_sequel |= has_ended && !line.starts_with('#') && is_header_line(line);
        if !remark.is_empty() && !remark.contains(super::header::EXTENSION) {
            header.read_comment(text, remark)?;
        }
    }
    Ok(())
}

fn is_filler(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '>' || INVISIBLE.contains(&symbol)
}

fn is_header_line(line: &str) -> bool {
    // A forum may have put its mark before it.
    let key = line
        .split_once('=')
        .map(|(key, _)| key.trim_start_matches("[code]").trim_matches(is_filler));
    key.is_some_and(|key| ["x", "y", "rule"].iter().any(|known| known.eq_ignore_ascii_case(key)))
}

fn read_header_line(header: &mut Header, text: &str, line: &str) -> Read<()> {
    let side = |key| value_of(line, key).map(|side| coordinate(text, first_word(side))).transpose();
    header.size = side("x")?.zip(side("y")?);
    // The rule runs to the end of the line, since its grid has a comma of its own.
    let unnamed = line.splitn(3, ',').nth(2).filter(|it| it.contains('/') && !it.contains('='));
    match value_of(line, "rule")
        .or(value_of(line, "rules"))
        .or(unnamed)
        .map(|rule| rule.trim_end_matches([',', ';', ' ', '\t']))
    {
        None | Some("") => Ok(()),
        Some(rule) => header.read_rule(text, rule),
    }
}

fn read_runs(
    &Text { whole: text, cells, .. }: &Text<'_>,
    states: States,
    visit: &mut dyn FnMut(Run),
) -> Read<()> {
    const EXPECTED: &str = "a count, `b`, `o`, `$` or `!`";
    let (mut x, mut y) = (0, 0);
    // A count, or a state of two letters, may be split over two lines.
    let (mut count, mut prefix): (Option<Coordinate>, Option<&str>) = (None, None);
    for line in lines(cells).filter(|line| !line.trim_start().starts_with('#')) {
        for (index, symbol) in line.char_indices().filter(|(_, it)| !is_filler(*it)) {
            let here = || character_at(line, index);
            let length = count.unwrap_or(1);
            let written = match (symbol, prefix.take()) {
                ('A'..='X', prefix) => {
                    let laps = prefix.map_or(0, |prefix| prefix.as_bytes()[0] - b'o');
                    u16::from(laps) * u16::from(LETTERS) + u16::from(symbol as u8 - b'A' + 1)
                }
                (_, Some(stray)) => return Err(unexpected(text, stray, EXPECTED)),
                ('b' | '.' | '$', _) => 0,
                ('o', _) => 1,
                ('p'..='y', _) => {
                    prefix = Some(here());
                    continue;
                }
                ('0'..='9', _) if length <= FARTHEST => {
                    count = Some(count.unwrap_or(0) * 10 + Coordinate::from(symbol as u8 - b'0'));
                    continue;
                }
                ('0'..='9', _) => return Err(locate(text, here(), FormatError::TooFar)),
                ('!', _) if count.is_some() => {
                    return Err(unexpected(text, here(), "`b`, `o` or `$` after a count"));
                }
                ('!', _) => return Ok(()),
                _ => return Err(unexpected(text, here(), EXPECTED)),
            };
            let state = states.of(written).map_err(|error| locate(text, here(), error))?;
            let run = Run { x, y, length, state };
            (x, y, count) =
                if symbol == '$' { (0, y + length, None) } else { (x + length, y, None) };
            if x.max(y) > 2 * FARTHEST {
                return Err(locate(text, here(), FormatError::TooFar));
            }
            visit(run);
        }
    }
    match count.is_some() || prefix.is_some() {
        true => Err(locate(text, &text[text.trim_end().len()..], FormatError::CutOff)),
        false => Ok(()),
    }
}

pub fn write(life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    let bounds = life.cells.bounds().unwrap_or_default();
    writeln!(out, "#CXRLE Pos={},{}{}", bounds.x.start, bounds.y.start, fields(life, step))?;
    life.notes.write(HASHES, out)?;
    writeln!(
        out,
        "x = {}, y = {}, rule = {}",
        bounds.width(),
        bounds.height(),
        life.settings.full_rule()
    )?;
    write_cells(life, &bounds, out)
}

/// Writes the cells in `area`, counted from its corner.
pub fn write_cells(life: &Life, area: &Area, out: &mut dyn Write) -> io::Result<()> {
    let has_ages = life.rule().states > 2;
    let mut tokens = Tokens { out, line: Vec::new() };
    let (mut x, mut y) = (area.x.start, area.y.start);
    life.write_runs(area, |run| {
        tokens.push(run.y - y, b"$")?;
        tokens.push(
            run.x - if run.y == y { x } else { area.x.start },
            if has_ages { b"." } else { b"b" },
        )?;
        (x, y) = (run.columns().end, run.y);
        let letters = [b'o' + (run.state - 1) / LETTERS, b'A' + (run.state - 1) % LETTERS];
        tokens.push(
            run.length,
            if has_ages { &letters[usize::from(run.state <= LETTERS)..] } else { b"o" },
        )
    })?;
    tokens.push(1, b"!")?;
    tokens.end_line(tokens.line.len())
}

/// Wraps lines between tokens, never within one.
struct Tokens<'out> {
    out: &'out mut dyn Write,
    line: Vec<u8>,
}

impl Tokens<'_> {
    fn push(&mut self, count: Coordinate, symbol: &[u8]) -> io::Result<()> {
        let start = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend(symbol);
        if self.line.len() > LINE_LENGTH { self.end_line(start) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..length])?;
        self.line.drain(..length);
        self.out.write_all(b"\n")
    }
}

//! Run-length encoded patterns, with Golly's `#CXRLE` extension.

use std::io::{self, Write};

use ghostline_core::text::{Located, lines, locate, offset};

use super::header::{HASHES, fields};
use super::rle_symbols::{Symbols, has_word, is_filler};
use super::words::{after, character_at, coordinate, first_word, unexpected, value_of};
use super::{Body, FormatError, Header, Notices, Pattern, Read, States, Text, plaintext};
use crate::Life;
use crate::area::{Area, Coordinate, FARTHEST, Run};

const LINE_LENGTH: usize = 70;
/// The states that one letter stands for. A prefix from `p` on adds this many again.
const LETTERS: u8 = 24;

const EXPECTED: &str = "a count, `b`, `o`, `$` or `!`";
const STRAY_COUNT: &str = "the count before the closing `!` counts nothing, and is left out";
const ZERO_COUNT: &str = "a count of 0 is read as no cells; Golly 3 reads it as 1";
const OTHER_LETTER: &str = "letters other than `b` and `o` are read as live cells";
const LETTER_THAT_GOLLY_SKIPS: &str =
    "letters other than `b` and `o` are read as live cells; Golly skips all but `p` to `y`";

pub fn has_header(text: &str) -> bool {
    content(text).take(2).any(is_header_line)
}

/// The lines that are neither blank nor comments.
pub fn content(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '!']))
}

/// Whether `line` could be cells, as far as its characters go.
pub fn has_only_symbols(line: &str) -> bool {
    line.chars().all(|it| it.is_ascii_alphanumeric() || "$.!".contains(it) || is_filler(it))
}

/// Whether a line above the cells is words. Any letter can be a cell, so this must be settled first.
pub fn is_title(line: &str) -> bool {
    let is_header = is_header_line(line) || after(line, "[M2]").is_some();
    // Anything may follow the mark that closes the cells.
    let (cells, is_closed) = line.split_once('!').map_or((line, false), |(cells, _)| (cells, true));
    let is_cells = is_closed || cells.contains(|it: char| it.is_ascii_digit());
    let looks_like_cells = is_cells && has_only_symbols(cells) && !cells.contains(' ');
    !is_header
        && !line.contains('$')
        && (has_word(line) || plaintext::is_title(line) && !looks_like_cells && !is_spaced(cells))
}

/// Whether it is the commonest symbols with spaces between them.
fn is_spaced(line: &str) -> bool {
    line.chars().all(|it| it.is_ascii_digit() || "bo ".contains(it))
}

pub fn read(text: &str) -> Read<Pattern<'_>> {
    let mut header = Header::default();
    let (mut cells, has_header) = (None, has_header(text));
    let has_content = content(text).next().is_some();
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
        } else if line.starts_with('!') && cells.is_none() && (line != "!" || has_content) {
            // This is a comment as plaintext has them, and not the end of a pattern with no cells.
            header.read_labelled(text, &line[1..])?;
        } else if cells.is_some() || !is_title(line) {
            // This too is a title if a header follows it, and otherwise where the cells begin.
            cells.get_or_insert(&text[offset(text, line)..]);
            if line.contains(['$', '!']) && !line.contains(' ') && !has_header {
                break;
            }
        }
    }
    let cells = cells.ok_or_else(|| locate(text, text, FormatError::Empty))?;
    read_afterword(&mut header, text, cells)?;
    Ok(Pattern::new(header, Body::Text(Text { whole: text, cells, read_runs })))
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

pub fn is_header_line(line: &str) -> bool {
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

/// Whether a header line gives a rule or both sides, where a list of walls may begin with `x =`.
pub fn is_whole_header(line: &str) -> bool {
    let has = |key| value_of(line, key).is_some();
    has("rule") || has("x") && has("y")
}

fn read_runs(
    &Text { whole: text, cells, .. }: &Text<'_>,
    states: States,
    visit: &mut dyn FnMut(Run),
) -> Read<Notices> {
    let mut notices = Notices::new();
    let mut note = |notice| {
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    };
    let is_surely_rle = has_header(text) || cells.contains(['$', '!']);
    let (mut x, mut y, mut count): (_, _, Option<Coordinate>) = (0, 0, None);
    // A count, or a state of two letters, may be split over two lines.
    let mut symbols = Symbols::among(lines(cells));
    loop {
        if count.is_none() && x < FARTHEST {
            x += symbols.take_short_runs(x, y, visit);
        }
        let Some((symbol, place)) = symbols.next() else { break };
        let here = || character_at(place, 0);
        let written = match symbol {
            'b' | '.' | '$' => 0,
            'o' => 1,
            '0'..='9' if count.is_none_or(|count| count <= FARTHEST) => {
                count = Some(count.unwrap_or(0) * 10 + Coordinate::from(symbol as u8 - b'0'));
                continue;
            }
            '0'..='9' => return Err(locate(text, here(), FormatError::TooFar)),
            // A last row that is only `30` was meant to be `3o`.
            '!' if x == 0 && count.is_some_and(|count| count > 0 && count % 10 == 0) => {
                return Err(unexpected(text, here(), "`b`, `o` or `$` after a count"));
            }
            '!' => {
                count.take().inspect(|_| note(STRAY_COUNT));
                break;
            }
            'A'..='X' => state_of(None, symbol),
            'p'..='y' if let Some(letter @ 'A'..='X') = symbols.upcoming() => {
                symbols.next();
                state_of(Some(symbol), letter)
            }
            _ if !symbol.is_ascii_alphabetic() || symbols.is_in_prose() || !is_surely_rle => {
                return Err(unexpected(text, here(), EXPECTED));
            }
            'p'..='y' if symbols.upcoming().is_none() && states.count > LETTERS.into() => {
                return Err(cut_off(text));
            }
            'p'..='y' => {
                note(OTHER_LETTER);
                1
            }
            _ if states.count == 2 && !states.drops_marks() => {
                note(LETTER_THAT_GOLLY_SKIPS);
                1
            }
            _ => return Err(unexpected(text, here(), EXPECTED)),
        };
        let state = states.of(written).map_err(|error| locate(text, here(), error))?;
        if count == Some(0) {
            note(ZERO_COUNT);
        }
        let run = Run { x, y, length: count.take().unwrap_or(1), state };
        (x, y) = if symbol == '$' { (0, y + run.length) } else { (x + run.length, y) };
        if x.max(y) > 2 * FARTHEST {
            return Err(locate(text, here(), FormatError::TooFar));
        }
        visit(run);
    }
    if count.is_some() { Err(cut_off(text)) } else { Ok(notices) }
}

/// `letter` is from `A` to `X`, and `prefix` from `p` to `y`.
fn state_of(prefix: Option<char>, letter: char) -> u16 {
    let laps = prefix.map_or(0, |prefix| prefix as u16 - u16::from(b'o'));
    laps * u16::from(LETTERS) + letter as u16 - u16::from(b'A') + 1
}

fn cut_off(text: &str) -> Located<FormatError> {
    locate(text, &text[text.trim_end().len()..], FormatError::CutOff)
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

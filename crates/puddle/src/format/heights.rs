//! One row or one column of heights, as people type them and spreadsheets save them.

use std::io::{self, Write};

use ghostline_core::text::{self, excerpt, lines, locate};

use super::FormatError;
use crate::landscape::{MOST_WALLS, TALLEST_WALL};
use crate::{Puddle, PuddleError};

/// What surrounds numbers and means nothing.
const PADDING: [char; 11] = [' ', '\u{a0}', '"', '\'', '[', ']', '(', ')', '{', '}', '|'];

/// A cause, with the part of the text at which it lies.
type Misread<'text> = (&'text str, FormatError);

/// Reads a landscape, and returns it with the title lines that stood above it.
pub fn read(text: &str) -> Result<(Puddle, Vec<&str>), PuddleError> {
    let located = |(part, cause)| PuddleError::Format(locate(text, part, cause));
    let (mut heights, mut titles) = (Vec::new(), Vec::new());
    let mut rows = 0;
    for line in lines(text).filter(|line| !is_comment(line)) {
        if rows == 0 && is_title(line) {
            titles.push(line);
            continue;
        }
        let before = heights.len();
        read_line(line, &mut heights).map_err(located)?;
        rows += usize::from(heights.len() > before);
        if heights.len() > MOST_WALLS {
            return Err(PuddleError::TooManyWalls);
        }
        if rows > 1 && heights.len() > rows {
            return Err(located((line, FormatError::Table)));
        }
    }
    // With nothing under it, what looked like a title was a row with a slip at its start.
    if let Some(line) = titles.pop_if(|_| rows == 0) {
        read_line(line, &mut heights).map_err(located)?;
    }
    Ok((Puddle::new(heights)?, titles))
}

/// Writes the walls, one a line. The water is left out.
pub fn write(puddle: &Puddle, mut out: impl Write) -> io::Result<()> {
    puddle.heights().iter().try_for_each(|height| writeln!(out, "{height}"))
}

/// A spreadsheet's `#N/A` or `#DIV/0!` stands for a wall, and must not vanish like a comment.
fn is_comment(line: &str) -> bool {
    let is_error_cell = |rest: &str| {
        ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"]
            .iter()
            .any(|error| rest.starts_with(error))
    };
    line.trim_start().strip_prefix('#').is_some_and(|rest| !is_error_cell(rest))
}

fn is_title(line: &str) -> bool {
    let start = line.trim_start_matches(PADDING).trim_start_matches([',', ';', '\t']);
    let first_word = start.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
    // `nan`, `inf` and `n/a` are bad heights, not titles.
    let is_missing =
        ["n/a", "na", "null", "none"].iter().any(|it| it.eq_ignore_ascii_case(first_word));
    start.starts_with(char::is_alphabetic) && first_word.parse::<f64>().is_err() && !is_missing
}

fn read_line<'text>(line: &'text str, heights: &mut Vec<u64>) -> Result<(), Misread<'text>> {
    if let Some(height) = plain(line) {
        heights.push(height);
        return Ok(());
    }
    // Quotes round the whole line hold a list. Any others hold one number each.
    let is_edge = |it| it != '"' && PADDING.contains(&it) || matches!(it, ',' | ';' | '\t');
    let line = line.trim_matches(is_edge);
    let is_one_cell =
        line.starts_with('"') && line.ends_with('"') && line.matches('"').count() == 2;
    let line = if is_one_cell { line.trim_matches('"').trim_matches(is_edge) } else { line };
    if line.chars().all(|it| it == '"' || is_edge(it)) {
        return Ok(());
    }

    // Where a semicolon or a tab parts the numbers, a comma is left to be a decimal mark.
    let separator = [b';', b'\t', b','].into_iter().find(|it| line.as_bytes().contains(it));
    let (mut start, mut quoted) = (0, false);
    let fields = line.as_bytes().split(|&byte| {
        quoted ^= byte == b'"';
        !quoted && byte == separator.unwrap_or(b' ')
    });
    for field in fields {
        let field = &line[start..start + field.len()];
        start += field.len() + 1;
        if let Some(height) = plain(field) {
            heights.push(height);
        } else if separator.is_some() || !field.trim_matches(PADDING).is_empty() {
            let word = field.trim_matches(|it| it == '"' || is_edge(it));
            let place = if word.is_empty() { field } else { word };
            heights.push(spelled_out(word).map_err(|cause| (place, cause))?);
        }
        if heights.len() > MOST_WALLS {
            break;
        }
    }
    Ok(())
}

/// The quick way, for nearly every number of a large file.
fn plain(word: &str) -> Option<u64> {
    let padded_group = word.len() == 3 && word.starts_with('0');
    word.parse().ok().filter(|&height| height <= TALLEST_WALL && !padded_group)
}

fn spelled_out(word: &str) -> Result<u64, FormatError> {
    if word.is_empty() {
        return Err(FormatError::Missing);
    }
    if let Some(height) = plain(word) {
        return Ok(height);
    }
    let found = excerpt(word);
    let number = word.replace(',', ".").replace('−', "-");
    // `1.000` may be one or a thousand, and so may `1,000`, which a comma has split here already.
    let group = number
        .rsplit(['.', ' ', '\u{a0}', '\u{202f}'])
        .next()
        .filter(|it| it.len() == 3 && it.bytes().all(|it| it.is_ascii_digit()));
    if group.is_some() && !number.starts_with(['-', '.']) && !number.starts_with("0.") {
        return Err(FormatError::Ambiguous(found));
    }
    match (
        text::integer(&number).and_then(|height| u64::try_from(height).ok()),
        number.parse::<f64>(),
    ) {
        (Some(height @ ..=TALLEST_WALL), _) => Ok(height),
        (_, Ok(height)) if height < 0.0 => Err(FormatError::Negative(found)),
        (_, Ok(height)) if height >= TALLEST_WALL as f64 => Err(FormatError::TooTall(found)),
        (_, Ok(height)) if height.is_finite() => Err(FormatError::Fractional(found)),
        _ => Err(FormatError::NotANumber(found)),
    }
}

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
    for line in lines(text).filter(|line| !line.trim_start().starts_with('#')) {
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
    if let (0, Some(line)) = (rows, titles.pop_if(|_| rows == 0)) {
        read_line(line, &mut heights).map_err(located)?;
    }
    Ok((Puddle::new(heights)?, titles))
}

/// Writes the walls, one a line. The water is left out.
pub fn write(puddle: &Puddle, mut out: impl Write) -> io::Result<()> {
    puddle.heights().iter().try_for_each(|height| writeln!(out, "{height}"))
}

fn is_title(line: &str) -> bool {
    let start = line.trim_start_matches(PADDING).trim_start_matches([',', ';', '\t']);
    let first_word = start.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
    // `nan` and `inf` are bad heights, not titles.
    start.starts_with(char::is_alphabetic) && first_word.parse::<f64>().is_err()
}

fn read_line<'text>(line: &'text str, heights: &mut Vec<u64>) -> Result<(), Misread<'text>> {
    if let Some(height) = plain(line) {
        heights.push(height);
        return Ok(());
    }
    // Where a semicolon or a tab parts the numbers, a comma is left to be a decimal mark.
    let line = line.trim_matches(|it| PADDING.contains(&it) || matches!(it, ',' | ';' | '\t'));
    let separator = [';', '\t'].into_iter().find(|&it| line.contains(it)).unwrap_or(',') as u8;
    let mut start = 0;
    for field in line.as_bytes().split(|&byte| byte == separator) {
        let field = &line[start..start + field.len()];
        start += field.len() + 1;
        match plain(field) {
            Some(height) => heights.push(height),
            None if line.is_empty() => {}
            None => read_field(field, heights)?,
        }
        if heights.len() > MOST_WALLS {
            break;
        }
    }
    Ok(())
}

fn read_field<'text>(field: &'text str, heights: &mut Vec<u64>) -> Result<(), Misread<'text>> {
    let words =
        field.split(|it| PADDING.contains(&it) || it == '\t').map(|word| word.trim_matches(','));
    let before = heights.len();
    for word in words.filter(|word| !word.is_empty()).take(MOST_WALLS + 1) {
        heights.push(
            plain(word).map_or_else(|| spelled_out(word), Ok).map_err(|cause| (word, cause))?,
        );
    }
    if heights.len() == before { Err((field, FormatError::Missing)) } else { Ok(()) }
}

/// The quick way, for nearly every number of a large file.
fn plain(word: &str) -> Option<u64> {
    let padded_group = word.len() == 3 && word.starts_with('0');
    word.parse().ok().filter(|&height| height <= TALLEST_WALL && !padded_group)
}

fn spelled_out(word: &str) -> Result<u64, FormatError> {
    let found = excerpt(word);
    let number = word.replace(',', ".").replace('−', "-");
    // `1.000` may be one or a thousand, and so may `1,000`, which a comma has split here already.
    let group = number
        .rsplit('.')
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

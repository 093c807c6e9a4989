//! One row or one column of heights, as people type them and spreadsheets save them.

use std::io::{self, Write};

use ghostline_core::table::{counts, fields, is_comment, is_word};
use ghostline_core::text::{self, excerpt, lines, locate, offset};

use super::{FormatError, remarks::remarked_column};
use crate::landscape::{MOST_WALLS, TALLEST_WALL};
use crate::{Puddle, PuddleError};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// A cause, with the part of the text at which it lies.
type Misread<'text> = (&'text str, FormatError);

/// Reads a landscape, and returns it with the titles and labels that came before it.
pub fn read(text: &str) -> Result<(Puddle, Vec<&str>), PuddleError> {
    let rows = filled_lines(text);
    let mut titles: Vec<_> = rows.clone().take_while(|line| is_title(line)).collect();
    let (mut body, mut heights) = (rows.clone().skip(titles.len()), Vec::new());
    let outcome = if let Some(list) = listed(text) {
        titles.clear();
        lines(list).try_for_each(|line| read_line(line, &mut heights))
    } else if let Some((header, mut column)) = remarked_column(rows.clone()) {
        titles = header;
        column.try_for_each(|word| read_word(word, &mut heights))
    } else if let Some(mut column) = labelled_column(rows, titles.len()) {
        titles.truncate(1);
        column.try_for_each(|word| read_word(word, &mut heights))
    } else if body.clone().next().is_none() {
        read_labelled_row(&mut titles, &mut heights)
    } else if body.clone().nth(1).is_some() && body.clone().all(has_decimal_comma) {
        body.try_for_each(|line| read_word(bare(line), &mut heights))
    } else {
        body.zip(1..).try_for_each(|(line, count)| {
            read_line(line, &mut heights)?;
            let is_table = count > 1 && heights.len() > count;
            if is_table { Err((line, FormatError::Table)) } else { Ok(()) }
        })
    };
    outcome.map_err(|(part, cause)| locate(text, part, cause))?;
    Ok((Puddle::new(heights)?, titles))
}

/// Whether `text` is a table of walls with remarks, so that a fault in it is no sign of its being a map.
pub fn has_remarks(text: &str) -> bool {
    remarked_column(filled_lines(text)).is_some()
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).filter(|line| !is_comment(line) && !bare(line).is_empty())
}

/// Writes the walls, one a line. The water is left out.
pub fn write(puddle: &Puddle, mut out: impl Write) -> io::Result<()> {
    puddle.heights().iter().try_for_each(|height| writeln!(out, "{height}"))
}

/// `line` without a comment after it, and without what surrounds it and means nothing.
fn bare(line: &str) -> &str {
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return line;
    }
    let is_edge = |it: char| it.is_whitespace() || "[](){}|',;".contains(it);
    // Looking for one character is several times as quick as looking for all of ` # `.
    let is_remark = |&at: &usize| line[..at].ends_with(' ') && line[at..].starts_with("# ");
    let remark = line.match_indices('#').map(|(at, _)| at).find(is_remark);
    let line = line[..remark.unwrap_or(line.len())].trim_matches(is_edge);
    // Quotes round the whole line hold a list. Any others hold one number each.
    let inner =
        line.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains('"'));
    let line = inner.map_or(line, |inner| inner.trim_matches(is_edge));
    if line.chars().all(|it| it == '"' || is_edge(it)) { &line[..0] } else { line }
}

fn is_title(line: &str) -> bool {
    let mut words = bare(line).split([',', ';', '\t', ' ', '"']).filter(|word| !word.is_empty());
    // `2024 walls` is one too, where `2 cm` is a height with a slip.
    let is_phrase = !line.contains([',', ';', '\t'])
        && words.clone().nth(1).is_some_and(|second| is_word(second) && second.len() > 3);
    is_phrase || words.next().is_some_and(is_word)
}

/// The items, if all the numbers of `text` are in one list of a program, such as `heights = [2, 5]`.
fn listed(text: &str) -> Option<&str> {
    let (before, rest) = text.split_at(text.find(|it: char| it.is_ascii_digit())?);
    let opening = before.rfind(OPENING)? + 1;
    let (list, after) = rest.split_at(rest.find(CLOSING)?);
    let start = ["list ", "vector "].iter().find_map(|word| before[opening..].strip_prefix(word));
    let list = &text[start.map_or(opening, |it| offset(text, it))..before.len() + list.len()];
    let is_alone = lines(after).all(|line| is_comment(line) || bare(line).is_empty());
    (is_alone && !list.contains(OPENING) && !list.contains(CLOSING) && !list.contains('#'))
        .then_some(list)
}

/// The second of two columns under a header, if the first numbers or names the walls.
fn labelled_column<'text>(
    rows: impl Iterator<Item = &'text str> + Clone,
    titles: usize,
) -> Option<impl Iterator<Item = &'text str>> {
    let has_names = rows.clone().nth(titles).is_none();
    let rows = rows.skip(if has_names { 1 } else { titles }).map(|line| fields(bare(line)));
    let mut labels = rows.clone().filter_map(|mut row| row.next());
    let is_labelled = titles > 0
        && rows.clone().nth(1).is_some()
        && rows.clone().all(|row| row.take(3).count() == 2)
        && if has_names { labels.all(is_word) } else { counts(labels) };
    is_labelled.then(|| rows.filter_map(|mut row| row.nth(1)))
}

/// With nothing under it, the last title is a row with a label, or with a slip at its start.
fn read_labelled_row<'text>(
    titles: &mut Vec<&'text str>,
    heights: &mut Vec<u64>,
) -> Result<(), Misread<'text>> {
    let Some(line) = titles.pop() else { return Ok(()) };
    let holds_heights = |title: &&str| {
        let numbers = fields(title).filter(|it| plain(it).is_some());
        numbers.clone().nth(1).is_some() && !counts(numbers)
    };
    if titles.iter().any(holds_heights) {
        return Err((line, FormatError::Table));
    }
    match line.split_once([':', '=']).or_else(|| line.split_once([',', ';', '\t'])) {
        Some((label, row)) if label.len() > 3 => {
            titles.push(label);
            read_line(row, heights)
        }
        _ => read_line(line, heights),
    }
}

/// As in `6,0`. A column of those is likelier than a table whose second column is all zeros.
fn has_decimal_comma(line: &str) -> bool {
    let parts = bare(line).split_once(',');
    parts.is_some_and(|(whole, rest)| plain(whole).is_some() && matches!(rest, "0" | "00"))
}

fn read_line<'text>(line: &'text str, heights: &mut Vec<u64>) -> Result<(), Misread<'text>> {
    if plain(line).is_some() {
        return read_word(line, heights);
    }
    let (line, before) = (bare(line), heights.len());
    // One more than the limit is enough to have the landscape refused.
    for field in fields(line).take(MOST_WALLS + 1) {
        read_word(field, heights)?;
    }
    let groups = 1 + line.bytes().filter(|byte| b"])}".contains(byte)).count();
    let is_grouped = groups > 1 && groups < heights.len() - before;
    if is_grouped { Err((line, FormatError::Grouped)) } else { Ok(()) }
}

fn read_word<'text>(word: &'text str, heights: &mut Vec<u64>) -> Result<(), Misread<'text>> {
    let height =
        plain(word).map_or_else(|| spelled_out(bare(word)).map_err(|cause| (word, cause)), Ok)?;
    heights.extend(Some(height).filter(|_| heights.len() <= MOST_WALLS));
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

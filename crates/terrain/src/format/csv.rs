//! Rows and columns of heights, as people type them and spreadsheets save them.

use std::io::{self, Write};

use ghostline_core::text::{excerpt, lines, locate};

use super::{FormatError, Found, Sheet};
use crate::grid::checked_size;
use crate::number::NumberType;
use crate::{Height, Map, TerrainError};

/// What surrounds a number, and what surrounds a row, and means nothing.
const PADDING: [char; 4] = [' ', '\u{a0}', '"', '\''];
const BRACKETS: [char; 5] = [' ', '\u{a0}', '[', ']', '|'];
const NO_DATA: [&str; 7] = ["", "na", "n/a", "#n/a", "null", "none", "nodata"];

/// A number with a point or a comma, or NaN for any word that means no data.
pub fn number(word: &str) -> Option<f64> {
    let is_missing = || NO_DATA.iter().any(|it| it.eq_ignore_ascii_case(word));
    let respelled = || word.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok();
    word.parse().ok().or_else(respelled).or_else(|| is_missing().then_some(f64::NAN))
}

/// Heights from text. They are whole numbers until one is written otherwise.
#[derive(Default)]
pub struct Numbers {
    heights: Vec<f64>,
    is_fractional: bool,
}

impl Numbers {
    pub fn len(&self) -> usize {
        self.heights.len()
    }

    pub fn push(&mut self, word: &str) -> Result<(), FormatError> {
        let whole = word.parse::<i32>().ok().map(f64::from);
        let height = whole.or_else(|| number(word));
        let height = height.ok_or_else(|| FormatError::Unexpected(excerpt(word), "a height"))?;
        self.is_fractional |= whole.is_none();
        self.heights.push(f64::rounded(height));
        Ok(())
    }

    pub fn into_map(self, columns: usize) -> Result<Map, TerrainError> {
        let number_type = if self.is_fractional { NumberType::F64 } else { NumberType::I32 };
        Map::new(columns, self.heights.into(), number_type)
    }
}

/// Where a semicolon or a tab parts the numbers, a comma is left to be a decimal mark.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let line = line.trim_end().strip_suffix("],").unwrap_or(line).trim_matches(BRACKETS);
    let separator = [';', '\t', ',', '|'].into_iter().find(|&it| line.contains(it));
    let mut is_quoted = false;
    let split = line.split(move |it| {
        is_quoted ^= it == '"';
        !is_quoted && it == separator.unwrap_or(' ')
    });
    let trimmed = split.map(|field| field.trim_matches(PADDING));
    trimmed.filter(move |field| separator.is_some() || !field.is_empty())
}

/// The lines that are not blank, a comment, or a title above the first row.
fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_comment = |line: &str| line.trim_start().starts_with('#') && !line.starts_with("#N/A");
    let is_title = |line: &&str| {
        let words = fields(line).filter(|field| !field.is_empty());
        let numbers = words.clone().filter(|word| number(word).is_some()).count();
        let is_word = |it: &str| it.starts_with(char::is_alphabetic) && number(it).is_none();
        words.clone().next().is_some_and(is_word) && 2 * numbers <= words.count()
    };
    lines(text)
        .filter(move |line| !is_comment(line) && fields(line).any(|field| !field.is_empty()))
        .skip_while(is_title)
}

/// Separators at the end of a line are not cells, unless another row has a height there.
fn filled_width(line: &str) -> usize {
    fields(line).enumerate().filter(|(_, it)| !it.is_empty()).last().map_or(0, |(last, _)| last + 1)
}

pub fn is_grid(text: &str) -> bool {
    let mut rows = rows(text).take(50).peekable();
    let has_wide_start = rows.peek().is_some_and(|line| fields(line).nth(1).is_some());
    has_wide_start && rows.filter(|line| filled_width(line) > 1).nth(1).is_some()
}

/// pandas puts an empty corner and the columns' numbers above, and the row's number before each row.
fn is_numbered(text: &str) -> bool {
    rows(text).next().is_some_and(|first| {
        fields(first).next() == Some("")
            && counts(fields(first).skip(1))
            && counts(rows(text).skip(1).filter_map(|line| fields(line).next()))
    })
}

/// The line that shows the table to be a list of points: its header, or the start of a regular scan.
fn start_of_points(text: &str) -> Option<&str> {
    let is_axis = |name: &str| {
        let name = name.to_lowercase();
        ["x", "y"].contains(&&*name)
            || ["lon", "lat", "east", "north"].iter().any(|it| name.starts_with(it))
    };
    let header = lines(text)
        .take(5)
        .find(|line| fields(line).count() == 3 && fields(line).take(2).all(is_axis));
    let point =
        |line| fields(line).map(number).collect::<Option<Vec<f64>>>().filter(|it| it.len() == 3);
    let start: Vec<_> = rows(text).take(5).map_while(point).collect();
    let is_scan = |along: usize| {
        let (step, fixed) = (start[1][along] - start[0][along], start[0][1 - along]);
        let goes_on = |[a, b]: &[Vec<f64>; 2]| {
            ((b[along] - a[along]) / step - 1.0).abs() < 1e-3 && b[1 - along] == fixed
        };
        start.array_windows().all(goes_on)
    };
    header.or_else(|| {
        rows(text).next().filter(|_| {
            start.len() == 5 && rows(text).nth(24).is_some() && (is_scan(0) || is_scan(1))
        })
    })
}

/// `1,200` is a decimal only if the other heights are written so too.
fn first_with_thousands(text: &str) -> Option<&str> {
    let all = rows(text)
        .flat_map(fields)
        .filter(|field| field.starts_with(|it: char| it.is_ascii_digit()));
    let mut with_commas = all.clone().filter(|field| field.contains(','));
    let may_be_grouped = |field: &str| {
        field
            .split_once(',')
            .is_some_and(|(whole, rest)| whole.len() <= 3 && whole != "0" && rest.len() == 3)
    };
    let first = with_commas.next().filter(|first| may_be_grouped(first))?;
    (with_commas.all(may_be_grouped) && all.clone().any(|field| !field.contains(',')))
        .then_some(first)
}

/// What might have been meant otherwise.
fn doubts(text: &str) -> Vec<String> {
    let first_row_counts =
        rows(text).next().is_some_and(|first| filled_width(first) > 2 && counts(fields(first)));
    let is_empty_row = |line: &str| fields(line).nth(1).is_some() && filled_width(line) == 0;
    let doubts = [
        (
            first_row_counts,
            "took the first row for heights, though it counts the columns; delete it if it is a header",
        ),
        (
            lines(text).any(is_empty_row),
            "left out a row of empty cells; write nan in them for a row of no data",
        ),
    ];
    doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| doubt.1.to_owned()).collect()
}

fn counts<'text>(words: impl Iterator<Item = &'text str>) -> bool {
    words.zip(0_usize..).all(|(word, index)| word.parse() == Ok(index))
}

pub fn read(text: &str) -> Result<Found, TerrainError> {
    let located = |part: &str, cause| TerrainError::from(locate(text, part, cause));
    if let Some(line) = start_of_points(text) {
        return Err(located(line, FormatError::Points));
    } else if let Some(field) = first_with_thousands(text) {
        return Err(located(field, FormatError::Ambiguous(excerpt(field))));
    }
    let margin = usize::from(is_numbered(text));
    let rows = rows(text).skip(margin);
    let (width, height) =
        rows.clone().fold((0, 0), |(width, height), it| (filled_width(it).max(width), height + 1));
    let (columns, _) = checked_size(width.saturating_sub(margin) as u64, height)?;

    let first_width = rows.clone().next().map_or(0, |line| fields(line).count().min(width));
    let mut numbers = Numbers::default();
    for line in rows {
        let own_width = fields(line).count().min(width);
        if own_width != first_width {
            return Err(located(
                line,
                FormatError::Ragged(own_width - margin, first_width - margin),
            ));
        }
        for field in fields(line).skip(margin).take(columns) {
            numbers.push(field).map_err(|cause| located(field, cause))?;
        }
    }
    Ok(Found { notices: doubts(text), ..Found::bare(numbers.into_map(columns)?) })
}

pub fn write(sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
    sheet.write_text(None, ",", out)
}

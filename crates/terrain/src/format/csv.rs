//! Rows and columns of heights, as people type them and spreadsheets save them.

use std::io::{self, Write};

use ghostline_core::Notice;
use ghostline_core::table::{self, counts, is_comment, is_word, may_be_grouped, number};
use ghostline_core::text::{excerpt, lines, locate};

use super::{FormatError, Found, Header, Sheet};
use crate::grid::checked_size;
use crate::number::NumberType;
use crate::{Height, Map, TerrainError};

/// What surrounds a row and means nothing.
const BRACKETS: [char; 5] = [' ', '\u{a0}', '[', ']', '|'];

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

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    table::fields(line.trim_end().strip_suffix("],").unwrap_or(line).trim_matches(BRACKETS))
}

/// The lines that are neither blank nor a comment.
fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).filter(|line| !is_comment(line) && fields(line).any(|field| !field.is_empty()))
}

fn is_title(line: &&str) -> bool {
    let words = fields(line).filter(|field| !field.is_empty());
    let numbers = words.clone().filter(|word| number(word).is_some()).count();
    words.clone().next().is_some_and(is_word) && 2 * numbers <= words.count()
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    filled_lines(text).skip_while(is_title)
}

fn first_column(text: &str) -> impl Iterator<Item = &str> + Clone {
    rows(text).filter_map(|line| fields(line).next())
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

/// How many rows and columns are labels, which an empty corner gives away. pandas puts numbers above
/// the columns, and R names.
fn margins(text: &str) -> (usize, usize) {
    let has_corner = |line: &&str| fields(line).next() == Some("") && fields(line).nth(2).is_some();
    let numbers = rows(text).next().filter(has_corner);
    let names = filled_lines(text).take_while(is_title).last().filter(has_corner);
    if numbers
        .is_some_and(|line| counts(fields(line).skip(1)) && counts(first_column(text).skip(1)))
    {
        return (1, 1);
    }
    (0, names.is_some_and(|line| fields(line).skip(1).all(is_word)).into())
}

/// The line that shows the table to be a list of points: its header, or the start of a regular scan.
fn start_of_points(text: &str) -> Option<&str> {
    let names = |line, [letter, long, other]: [&str; 3]| {
        fields(line).take(10).map(str::to_lowercase).any(|name| {
            name.trim_start_matches("point_") == letter
                || name.starts_with(long)
                || name.starts_with(other)
        })
    };
    let header = lines(text).take(5).find(|line| {
        (3..10).contains(&fields(line).take(10).count())
            && line.contains([',', ';', '\t']) | (fields(line).count() == 3)
            && names(line, ["x", "lon", "east"])
            && names(line, ["y", "lat", "north"])
    });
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

/// `1,200` is a decimal only if the other heights are written so too. `1.200` is one, unless the
/// others are all in their hundreds.
fn first_with_thousands(text: &str) -> Option<&str> {
    let all = rows(text)
        .flat_map(fields)
        .filter(|field| field.starts_with(|it: char| it.is_ascii_digit()));
    [',', '.'].into_iter().find_map(|mark| {
        let mut marked = all.clone().filter(|field| field.contains(mark));
        let mut plain = all.clone().filter(|field| !field.contains(mark)).peekable();
        let first = marked.next().filter(|first| may_be_grouped(first, mark))?;
        let is_doubtful = marked.all(|field| may_be_grouped(field, mark))
            && plain.peek().is_some()
            && (mark == ',' || plain.all(|field| field.len() == 3));
        is_doubtful.then_some(first)
    })
}

/// What might have been meant otherwise.
fn doubts(text: &str, has_labels: bool) -> Vec<Notice> {
    let first_row = rows(text).next().filter(|first| filled_width(first) > 2 && !has_labels);
    let first_row_counts = first_row.is_some_and(|first| counts(fields(first)));
    let has_corner = first_row
        .is_some_and(|first| fields(first).next() == Some("") && fields(first).nth(1) != Some(""));
    let first_column_counts =
        first_row.is_some() && rows(text).nth(2).is_some() && counts(first_column(text));
    let is_empty_row = |line: &str| fields(line).nth(1).is_some() && filled_width(line) == 0;
    let doubts = [
        (
            first_row_counts,
            "took the first row for heights, though it counts the columns; delete it if it is a header",
        ),
        (
            first_column_counts,
            "took the first column for heights, though it counts the rows; delete it if it holds labels",
        ),
        (
            has_corner,
            "took the first row and column for heights, though their corner is empty; delete them if they are coordinates",
        ),
        (
            lines(text).any(is_empty_row),
            "left out a row of empty cells; write nan in them for a row of no data",
        ),
    ];
    doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| doubt.1.into()).collect()
}

pub fn read(text: &str) -> Result<Found, TerrainError> {
    let located = |part: &str, cause| TerrainError::from(locate(text, part, cause));
    if let Some(line) = start_of_points(text) {
        return Err(located(line, FormatError::Points));
    } else if let Some(field) = first_with_thousands(text) {
        return Err(located(field, FormatError::Ambiguous(excerpt(field))));
    }
    if let Some(line) = filled_lines(text).take(10).find(|line| line.starts_with("north:")) {
        let expected = "an Esri grid's `ncols`; GRASS's header is not supported";
        return Err(located(line, FormatError::Unexpected(excerpt(line), expected)));
    }
    let (header, margin) = margins(text);
    let rows = rows(text).skip(header);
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
    let map = numbers.into_map(columns)?;
    Ok((Header { notices: doubts(text, margin > 0), ..Header::of(&map) }, map))
}

pub fn write(sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
    sheet.write_text(None, ",", out)
}

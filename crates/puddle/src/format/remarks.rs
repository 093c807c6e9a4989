//! A table under a header, in which one column has the heights and another has remarks.

use ghostline_core::table::{counts, is_word, number};
use ghostline_core::text::offset;

/// The header must come within this many lines.
const MOST_TITLES: usize = 20;
const NAMES_OF_HEIGHTS: [&str; 2] = ["height", "elevation"];
const NAMES_OF_REMARKS: [&str; 6] = ["remark", "note", "comment", "description", "label", "name"];
const NAMES_OF_INDEXES: [&str; 6] = ["", "id", "index", "no", "number", "wall"];

struct Table<'text, Rows> {
    /// The titles, and then the header.
    titles: Vec<&'text str>,
    /// What parts the columns, or `None` for spaces. Remarks may hold any separator, so only the
    /// header is asked.
    separator: Option<char>,
    /// The header's cells, in lower case.
    names: Vec<String>,
    rows: Rows,
}

/// The titles and the heights, if `lines` are such a table.
pub fn remarked_column<'text>(
    lines: impl Iterator<Item = &'text str> + Clone,
) -> Option<(Vec<&'text str>, impl Iterator<Item = &'text str>)> {
    let mut titles: Vec<_> =
        lines.clone().take_while(|line| begins_with_a_word(line)).take(MOST_TITLES).collect();
    // A row such as `unknown,not measured` begins with a word too, and must not be taken for the header.
    let has_columns = |line: &&str| names_in(line).len() > 1;
    let names_remarks = |line: &&str| {
        has_columns(line) && names_in(line).iter().any(|name| is_one_of(name, &NAMES_OF_REMARKS))
    };
    let header = titles.iter().position(names_remarks).or(titles.iter().rposition(has_columns))?;
    titles.truncate(header + 1);
    let (separator, names) = (separator_of(titles[header]), names_in(titles[header]));
    let table = Table { rows: lines.skip(titles.len()), titles, separator, names };

    let column = table.column_of_heights().filter(|_| table.has_remarks())?;
    Some((table.titles.clone(), table.rows.clone().map(move |row| table.height_in(row, column))))
}

impl<'text, Rows: Iterator<Item = &'text str> + Clone> Table<'text, Rows> {
    fn column(&self, index: usize) -> impl Iterator<Item = &'text str> + Clone {
        let separator = self.separator;
        self.rows
            .clone()
            .map(move |row| cells(row, separator).nth(index).unwrap_or(&row[row.len()..]))
    }

    /// A table of nothing but numbers is a map, or a column beside its index, and is read elsewhere.
    fn has_remarks(&self) -> bool {
        (0..self.names.len()).any(|index| {
            let is_named = is_one_of(&self.names[index], &NAMES_OF_REMARKS);
            let mut column = self.column(index);
            match self.separator {
                Some(_) => is_named || column.any(is_word),
                None if is_named => !column.all(is_number),
                // With only spaces to go by, `My walls` over `2024 survey` is more likely two titles.
                None => column.skip_while(|cell| is_word(cell)).any(is_word),
            }
        })
    }

    /// The column that the header names so, or else the only one of numbers that is no index.
    fn column_of_heights(&self) -> Option<usize> {
        let columns = || {
            (0..self.names.len()).filter(|&index| !is_one_of(&self.names[index], &NAMES_OF_REMARKS))
        };
        let numeric: Vec<_> =
            columns().filter(|&index| self.column(index).any(is_number)).collect();
        let named: Vec<_> = columns()
            .filter(|&index| NAMES_OF_HEIGHTS.iter().any(|it| self.names[index].contains(it)))
            .collect();
        let is_index = |index: usize| {
            is_one_of(&self.names[index], &NAMES_OF_INDEXES) && counts(self.column(index))
        };
        match (&named[..], &numeric[..]) {
            // With two more columns of numbers it is a list of points.
            (&[heights], _) if numeric.iter().filter(|&&other| other != heights).count() < 2 => {
                Some(heights)
            }
            (_, &[only]) if !is_index(only) => Some(only),
            (_, &[first, second]) if counts(self.column(first)) => Some(second),
            _ => None,
        }
    }

    /// In a row with too many cells, digits right after the height may be part of it, as in `1,200`.
    /// They are then given with it, so that it is refused as any such number is.
    fn height_in(&self, row: &'text str, column: usize) -> &'text str {
        let mut rest = cells(row, self.separator).skip(column);
        let height = rest.next().unwrap_or(&row[row.len()..]);
        let may_belong = |next: &&str| match self.separator {
            Some(',') => !next.is_empty(),
            None => next.len() == 3,
            Some(_) => false,
        };
        let is_long = cells(row, self.separator).count() > self.names.len();
        match rest.next().filter(|next| {
            is_long && may_belong(next) && next.bytes().all(|it| it.is_ascii_digit())
        }) {
            Some(digits) => &row[offset(row, height)..offset(row, digits) + digits.len()],
            None => height,
        }
    }
}

fn is_number(cell: &str) -> bool {
    number(cell).is_some_and(f64::is_finite)
}

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.contains(&name)
        || name.strip_suffix('s').is_some_and(|singular| names.contains(&singular))
}

/// Whether it begins as a title or a header does. pandas and R leave the first name of a header empty.
fn begins_with_a_word(line: &str) -> bool {
    cells(line, separator_of(line)).find(|cell| !cell.is_empty()).is_some_and(is_word)
}

fn names_in(header: &str) -> Vec<String> {
    let names: Vec<_> =
        cells(header, separator_of(header)).take(100).map(str::to_lowercase).collect();
    if names.iter().any(|name| is_number(name)) { Vec::new() } else { names }
}

fn separator_of(header: &str) -> Option<char> {
    ['\t', ';', ',', '|'].into_iter().find(|&separator| header.contains(separator))
}

/// The cells of a row, without their quotes. Among tabs, a row that has none may be parted by spaces.
fn cells(row: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let separator = separator.filter(|&it| it != '\t' || row.contains(it));
    let mut is_quoted = false;
    let cells = row.trim_start_matches([' ', '|']).split(move |character: char| {
        is_quoted ^= character == '"';
        !is_quoted && separator.map_or(character.is_whitespace(), |it| it == character)
    });
    cells
        .filter(move |cell| separator.is_some() || !cell.is_empty())
        .map(|cell| cell.trim_matches([' ', '"', '\'']))
}

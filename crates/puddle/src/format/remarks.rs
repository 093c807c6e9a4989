//! A column of heights that has a column of remarks beside it.

use ghostline_core::table::{counts, is_word, number};

/// A header that has one of these says that its column holds remarks, whatever they look like.
const NAMES: [&str; 6] = ["remark", "note", "comment", "description", "label", "name"];

/// The titles and the heights, if `rows` are a table under a header whose heights have remarks after
/// them. The heights are its first column, or its second if the first numbers or names the walls.
pub fn remarked_column<'text>(
    rows: impl Iterator<Item = &'text str> + Clone,
) -> Option<(Vec<&'text str>, impl Iterator<Item = &'text str>)> {
    let is_header = |line: &&str| {
        let separator = separator_of(line);
        is_word(cell(line, separator, 0)) && is_word(cell(line, separator, 1))
    };
    let mut titles: Vec<_> = rows
        .clone()
        .take_while(|line| is_word(cell(line, separator_of(line), 0)))
        .take(20)
        .collect();
    titles.truncate(titles.iter().rposition(is_header)? + 1);
    let (header, body) = (titles[titles.len() - 1], rows.skip(titles.len()));
    let separator = separator_of(header);
    let column = |index| body.clone().map(move |line| cell(line, separator, index));

    let is_number = |field: &str| number(field).is_some_and(f64::is_finite);
    let holds_remarks = |index| {
        let name = cell(header, separator, index).to_lowercase();
        let is_named = NAMES.iter().any(|it| name.strip_suffix('s').unwrap_or(&name) == *it);
        // With only spaces to go by, `My walls` over `2024 survey` is more likely two titles.
        let is_evident = || {
            let mut after_titles =
                column(index).skip_while(|it| separator.is_none() && is_word(it));
            !column(index).any(is_number) && after_titles.any(is_word)
        };
        (is_named && (separator.is_some() || !column(index).all(is_number))) || is_evident()
    };
    let has_labels = || counts(column(0)) || column(0).all(is_word);
    let index = match column(0).nth(1) {
        None => return None,
        Some(_) if holds_remarks(1) && !column(2).any(is_number) => 0,
        Some(_) if holds_remarks(2) && has_labels() => 1,
        Some(_) => return None,
    };
    Some((titles, body.map(move |line| cell(line, separator, index))))
}

/// What parts the columns, or `None` for spaces. Remarks may hold any of these, so only the header tells.
fn separator_of(header: &str) -> Option<char> {
    ['\t', ';', ',', '|'].into_iter().find(|&separator| header.contains(separator))
}

/// A cell without its quotes. One that the line lacks is the empty text at its end.
fn cell(line: &str, separator: Option<char>, index: usize) -> &str {
    let mut is_quoted = false;
    let cells = line.trim_start_matches([' ', '|']).split(|character: char| {
        is_quoted ^= character == '"';
        !is_quoted && separator.map_or(character.is_whitespace(), |it| it == character)
    });
    let mut cells = cells.filter(|cell| separator.is_some() || !cell.is_empty());
    cells.nth(index).unwrap_or(&line[line.len()..]).trim_matches([' ', '"', '\''])
}

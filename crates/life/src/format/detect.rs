//! Tells a pattern's format from its text. Files are often named for one format and written in
//! another, and what comes from the clipboard has no name at all.

use ghostline_core::text::lines;

use super::words::{after, pair};
use super::{PatternFormat, apgcode, mcell, plaintext, rle};

/// More lines of words than this are no title, so a large table of words is not read to its end.
const MOST_TITLES: usize = 3;
/// So many bytes of numbers settle what a line is, and a row of ten million walls is not searched to its end.
const LONG_ROW: usize = 1 << 16;

/// The format that `text` is written in, if it shows one.
pub fn format_of(text: &str) -> Option<PatternFormat> {
    let begins = |prefix| filled_lines(text).next().is_some_and(|it| after(it, prefix).is_some());
    let first = body(text).next().unwrap_or_default();
    Some(match () {
        _ if mcell::is_declared_in(text) => PatternFormat::MCell,
        _ if begins("[M2]") || after(first, "[M2]").is_some() => PatternFormat::Macrocell,
        _ if rle::has_header(text) || rle::is_header_line(first) => PatternFormat::Rle,
        _ if begins("#Life 1.0") => PatternFormat::Life105,
        _ if first.is_empty() => return None,
        // A row such as `ooo` could also begin RLE, so all the rows have a say.
        _ if body(text).all(plaintext::is_row) && has_life_1_marks(text) => PatternFormat::Life105,
        _ if body(text).all(plaintext::is_row) => PatternFormat::Plaintext,
        _ if apgcode::is_likely(apgcode::unquoted(first)) => PatternFormat::Apgcode,
        _ if matches!(pair(text, first, ""), Ok(Some(_))) => PatternFormat::Life106,
        _ if first.contains(['$', '!']) || is_counted(first) => PatternFormat::Rle,
        _ => return None,
    })
}

/// Whether `text` can only be a pattern, even under a name that suggests walls or a map.
///
/// Those are numbers, and may have any title. So a line of numbers rules out every format that does
/// not begin by naming itself, and Life 1.06 with no header is never taken for a pattern here.
pub fn is_unmistakable(text: &str) -> bool {
    let first = filled_lines(text).next().unwrap_or_default();
    if after(first, "#Life 1.0").is_some() || first.starts_with("@RULE") {
        return true;
    }
    let mut long_rows =
        rle::content(text).take(MOST_TITLES + 1).filter_map(|line| line.get(..LONG_ROW));
    if long_rows.any(is_numbers) {
        return false;
    }
    let text = text.split("@RULE").next().unwrap_or(text);
    match format_of(text) {
        Some(PatternFormat::Macrocell | PatternFormat::MCell) => true,
        Some(PatternFormat::Apgcode) => !body(text).any(is_numbers),
        Some(PatternFormat::Plaintext | PatternFormat::Life105) => {
            body(text).any(|row| row.contains(plaintext::LIVE))
        }
        Some(PatternFormat::Rle) => match rle::content(text).find(|it| rle::is_header_line(it)) {
            Some(header) => {
                let next = rle::content(text).skip_while(|&line| line != header).nth(1);
                rle::is_whole_header(header) && !next.is_some_and(is_numbers)
            }
            None => {
                let cells = || body(text).map(|line| line.split('!').next().unwrap_or(line));
                cells().next().is_some_and(rle::has_only_symbols)
                    && !body(text).any(is_numbers)
                    && body(text).any(|line| line.contains(['$', '!']))
                    && cells().any(|line| line.contains(['o', 'A']))
            }
        },
        _ => false,
    }
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(str::trim).filter(|line| !line.is_empty())
}

/// The lines after the title, without the comments.
fn body(text: &str) -> impl Iterator<Item = &str> {
    let is_title =
        |line: &&str| rle::is_title(line) && !apgcode::is_likely(apgcode::unquoted(line));
    let titles = rle::content(text).take(MOST_TITLES).take_while(is_title).count();
    rle::content(text).skip(titles)
}

/// Whether it has the position of a picture, or a rule, as Life 1.05 gives them.
fn has_life_1_marks(text: &str) -> bool {
    let mut markers = filled_lines(text).filter_map(|line| line.split_whitespace().next());
    markers.any(|marker| ["#P", "#R"].iter().any(|known| known.eq_ignore_ascii_case(marker)))
}

/// Whether it is RLE with a count or a `b` in it, which a picture with a slip of the finger is not.
fn is_counted(line: &str) -> bool {
    rle::has_only_symbols(line)
        && line.contains(|it: char| it.is_ascii_alphabetic())
        && line.contains(|it: char| it.is_ascii_digit() && it != '0' || it == 'b')
}

/// Whether one of its fields is a number.
fn is_numbers(line: &str) -> bool {
    let mut fields = line.split([',', ';', ' ', '\t', '[', ']', '"']);
    !line.contains(['$', '!']) && fields.any(|field| field.parse::<f64>().is_ok())
}

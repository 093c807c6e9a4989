//! Small readers of words and numbers. Whatever they are given is a slice of the whole `text`, which
//! is how an error finds its place.

use ghostline_core::text::{self, Located, excerpt, locate};

use super::{FormatError, Read};
use crate::area::{Coordinate, FARTHEST};

/// The rest of `line` after `key =` or `key:`, in any letter case.
pub fn value_of<'line>(line: &'line str, key: &str) -> Option<&'line str> {
    line.match_indices(['=', ':']).find_map(|(sign, _)| {
        let name = line[..sign].trim_end().rsplit(|it: char| !it.is_ascii_alphabetic()).next()?;
        name.eq_ignore_ascii_case(key).then(|| line[sign + 1..].trim())
    })
}

/// The rest of `line` after `prefix`, in any letter case.
pub fn after<'line>(line: &'line str, prefix: &str) -> Option<&'line str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub fn first_word(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.find([' ', '\t', ',', ';']).unwrap_or(text.len())]
}

pub fn coordinate(text: &str, field: &str) -> Read<Coordinate> {
    let number = text::integer(field).ok_or_else(|| unexpected(text, field, "a whole number"))?;
    match (-FARTHEST..=FARTHEST).contains(&number) {
        true => Ok(number),
        false => Err(locate(text, field, FormatError::TooFar)),
    }
}

/// Two coordinates, or none at all, with any punctuation around them.
pub fn pair(
    text: &str,
    field: &str,
    expected: &'static str,
) -> Read<Option<(Coordinate, Coordinate)>> {
    let mut numbers =
        field.split([',', ';', ' ', '\t', '(', ')', '[', ']']).filter(|it| !it.is_empty());
    match [(); 3].map(|()| numbers.next()) {
        [None, ..] => Ok(None),
        [Some(one), Some(other), None] => {
            Ok(Some((coordinate(text, one)?, coordinate(text, other)?)))
        }
        _ => Err(unexpected(text, field.trim(), expected)),
    }
}

pub fn unexpected(text: &str, found: &str, expected: &'static str) -> Located<FormatError> {
    locate(text, found, FormatError::Unexpected { found: excerpt(found), expected })
}

/// The character of `line` that starts at `offset`.
pub fn character_at(line: &str, offset: usize) -> &str {
    &line[offset..line.ceil_char_boundary(offset + 1)]
}

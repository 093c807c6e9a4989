//! What the worlds' readers and messages share.

use std::borrow::Cow;

/// What web pages put into long words, and a byte-order mark that has been pasted.
pub const INVISIBLE: [char; 3] = ['\u{200b}', '\u{ad}', '\u{feff}'];

/// Something wrong at a place in a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct Located<Cause> {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What is wrong.
    pub cause: Cause,
}

impl<Cause> Located<Cause> {
    /// A `cause` at a `line` and a `column`, both counted from 1.
    pub fn new(line: usize, column: usize, cause: Cause) -> Self {
        Self { line, column, cause }
    }

    /// Another cause at the same place.
    #[doc(hidden)]
    pub fn map<Other>(self, convert: impl FnOnce(Cause) -> Other) -> Located<Other> {
        Located { line: self.line, column: self.column, cause: convert(self.cause) }
    }
}

/// Places `cause` at the start of `part`, which must be a slice of `text`.
pub fn locate<Cause>(text: &str, part: &str, cause: Cause) -> Located<Cause> {
    let before = &text[..offset(text, part)];
    let line_start = before.rfind(['\r', '\n']).map_or(0, |end| end + 1);
    let line = lines(&before[..line_start]).count() + 1;
    Located { line, column: before[line_start..].chars().count() + 1, cause }
}

/// Gives a JSON error in `text` the same kind of place as any other.
pub fn locate_json(text: &str, error: &serde_json::Error) -> Located<String> {
    // serde_json counts bytes in lines that end in LF, and appends the place to its message.
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message =
        error.to_string().trim_end_matches(&place).chars().take(200).map(printable).collect();
    let message = match error.is_eof() {
        true if text.trim().is_empty() => "the file is empty".to_owned(),
        true => "the file is cut off here".to_owned(),
        false => message,
    };
    locate(text, &line[line.floor_char_boundary(error.column().saturating_sub(1))..], message)
}

/// Where `part`, which must be a slice of `text`, starts.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The lines of `text`, which may end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
        let (line, ending) = rest.split_at(end.unwrap_or(rest.len()));
        // The first is CRLF that has been converted twice.
        let long_ending = ending.strip_prefix("\r\r\n").or(ending.strip_prefix("\r\n"));
        rest = long_ending.unwrap_or(&ending[ending.len().min(1)..]);
        Some(line)
    })
}

/// Reads a whole number exactly, however it is written: `1000`, `1_000`, `1000.0`, `1e3`, `10^3`.
pub fn integer(typed: &str) -> Option<i128> {
    let typed = typed.trim().replace('_', "");
    if let Some((base, power)) = typed.split_once('^') {
        return i128::from(base.parse::<u64>().ok()?).checked_pow(power.parse().ok()?);
    }
    let (mantissa, exponent) = typed.split_once(['e', 'E']).unwrap_or((&typed, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let power = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
    let scale = 10_i128.checked_pow(u32::try_from(power.abs()).ok()?)?;
    if power >= 0 {
        digits.checked_mul(scale)
    } else {
        (digits % scale == 0).then(|| digits / scale)
    }
}

/// The units of memory, largest first, each before its power of two.
pub const BYTE_UNITS: [(&str, u32); 3] = [("G", 30), ("M", 20), ("K", 10)];

/// Reads an amount of memory such as `500M`, in whole kilobytes. A bare number counts megabytes, as Golly's
/// does, unless it is too large for that.
pub fn bytes(typed: &str) -> Option<u64> {
    const POSSIBLE: std::ops::RangeInclusive<f64> = 65_536.0..=68_719_476_736.0;
    let typed = typed.to_uppercase();
    let typed = typed.trim_end_matches('B').trim_end_matches('I');
    let with_unit =
        BYTE_UNITS.iter().find_map(|&(unit, bits)| Some((typed.strip_suffix(unit)?, bits)));
    let (number, bits) = with_unit.unwrap_or((typed, 20));
    let number = integer(number).map(|it| it as f64).or(number.trim().parse().ok())?;
    let readings = [Some(number * f64::from(1 << bits)), with_unit.is_none().then_some(number)];
    readings.into_iter().flatten().find(|it| POSSIBLE.contains(it)).map(|it| it as u64 >> 10 << 10)
}

/// The start of `found`, short and safe enough to quote in a message.
pub fn excerpt(found: &str) -> String {
    const LONGEST: usize = 40;
    let mut excerpt: String = found.chars().take(LONGEST).map(printable).collect();
    if found.chars().nth(LONGEST).is_some() {
        excerpt.push('…');
    }
    excerpt
}

/// A stand-in of the same width for a character that would steer a terminal, or that cannot be seen.
pub fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        // No XML may hold these two, even escaped.
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() || INVISIBLE.contains(&character) => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}

/// `a, b and c`, with the given last `conjunction`.
pub fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => "none".to_owned(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// `words`, to begin a sentence with.
pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 step`, `2 steps`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The item called `wanted`, in any letter case and with `_` for `-`, or else all the names.
pub fn find_named<Item>(
    items: impl IntoIterator<Item = Item>,
    wanted: &str,
    name: impl Fn(&Item) -> &'static str,
) -> Result<Item, Vec<&'static str>> {
    let (mut known, wanted) = (Vec::new(), wanted.trim());
    for item in items {
        let is_called = |wanted: &str| name(&item).eq_ignore_ascii_case(wanted);
        if is_called(wanted) || (wanted.contains('_') && is_called(&wanted.replace('_', "-"))) {
            return Ok(item);
        }
        known.push(name(&item));
    }
    Err(known)
}

/// UTF-8, or UTF-16 if a byte-order mark says so, with a stand-in for whatever is not valid. The usual crate for
/// this brings the tables of every East Asian encoding, which would be a twentieth of the site.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |units: &[u8], read: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(units.as_chunks().0.iter().map(|&it| read(it))))
    };
    match bytes {
        [0xff, 0xfe, units @ ..] => wide(units, u16::from_le_bytes).into(),
        [0xfe, 0xff, units @ ..] => wide(units, u16::from_be_bytes).into(),
        // The check is far quicker than the repair.
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map_or_else(|_| String::from_utf8_lossy(rest), Cow::from)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_exact_in_every_spelling() {
        for typed in ["1000", "1_000", "1000.00", "1e3", "1.0E+03", "10^3", "+1000", "10000e-1"] {
            assert_eq!(integer(typed), Some(1000), "{typed}");
        }
        assert_eq!(integer("9007199254740993.0"), Some((1 << 53) + 1));
        assert_eq!(integer("-2.5e1"), Some(-25));
        for typed in ["", ".", ".-5e9", "1.5", "1e-1", "2^200", "1e99", "1e-2147483648", "ten"] {
            assert_eq!(integer(typed), None, "{typed}");
        }
    }

    #[test]
    fn places_count_every_kind_of_line_end() {
        let text = "a\r\nb\rc\n\né!";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "b", "c", "", "é!"]);
        let place = locate(text, &text[text.len() - 1..], ());
        assert_eq!((place.line, place.column), (5, 2));
    }
}

//! Rows of numbers, as people type them and spreadsheets save them.

const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];
/// What surrounds a field and means nothing.
const PADDING: [char; 4] = [' ', '\u{a0}', '"', '\''];
const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "null", "none", "nodata"];
const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];

/// The fields of `line`, without their quotes.
///
/// Where a semicolon, a tab or a bare space parts the numbers, a comma is left to be a decimal mark.
pub fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let bytes = line.as_bytes();
    let is_spaced = || {
        let is_gap = |[before, gap, after]: &[u8; 3]| {
            *gap == b' ' && before.is_ascii_digit() && after.is_ascii_digit()
        };
        bytes.contains(&b' ') && !line.contains(", ") && bytes.array_windows().any(is_gap)
    };
    let separator = SEPARATORS.into_iter().find(|it| bytes.contains(it));
    let separator = separator.filter(|&separator| match separator {
        b',' => line.contains('"') || !is_spaced(),
        b'\t' => !(bytes.contains(&b' ') && mixes_tabs_and_spaces(line)),
        _ => true,
    });
    let (mut start, mut is_quoted) = (0, false);
    let split = bytes.split(move |&byte| {
        is_quoted ^= byte == b'"';
        !is_quoted && separator.map_or(byte == b' ' || byte == b'\t', |separator| byte == separator)
    });
    let fields = split.map(move |field| {
        start += field.len() + 1;
        let is_bare = field
            .first()
            .zip(field.last())
            .is_some_and(|(a, z)| a.is_ascii_digit() && z.is_ascii_digit());
        let field = &line[start - field.len() - 1..start - 1];
        if is_bare { field } else { field.trim_matches(PADDING) }
    });
    fields.filter(move |field| separator.is_some() || !field.is_empty())
}

/// Whether the spaces between the digits of a `line` with tabs part numbers too. They do not if they
/// stand in a remark, or if they might all be grouping thousands, as in `1 200`.
fn mixes_tabs_and_spaces(line: &str) -> bool {
    let is_grouped = |field: &str| {
        let mut groups =
            field.split_whitespace().map(|group| group.split([',', '.']).next().unwrap_or(group));
        groups.next().is_none_or(|first| first.trim_start_matches('-').len() <= 3)
            && groups.all(|group| group.len() == 3)
    };
    line.split_whitespace().all(|word| number(word).is_some()) && !line.split('\t').all(is_grouped)
}

/// Markdown's fences count too. A spreadsheet's `#N/A` or `#DIV/0!` stands for a number, and must not vanish like a comment.
pub fn is_comment(line: &str) -> bool {
    let is_error = |rest: &str| SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error));
    line.starts_with("```")
        || line.trim_start().strip_prefix('#').is_some_and(|rest| !is_error(rest))
}

/// A number with a point or a comma, or NaN for any word that stands for a missing one.
pub fn number(word: &str) -> Option<f64> {
    let is_missing = || MISSING.iter().any(|it| it.eq_ignore_ascii_case(word));
    let respelled = || word.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok();
    let is_no_number = || is_missing() || is_not_finite_on_windows(word);
    word.parse().ok().or_else(respelled).or_else(|| is_no_number().then_some(f64::NAN))
}

/// Microsoft's C libraries print `-nan(ind)`, and older ones `-1.#IND`, `1.#QNAN0` or `1.#INF00e+000`,
/// which a format with few decimals rounds to `1.#J` or `1.#R`.
fn is_not_finite_on_windows(word: &str) -> bool {
    let word = word.trim_start_matches(['-', '+']).to_ascii_uppercase();
    let old_style = word.strip_prefix("1.#").or(word.strip_prefix("1,#"));
    old_style.is_some_and(|rest| rest.starts_with(['I', 'Q', 'S', 'J', 'R', 'T']))
        || (word.starts_with("NAN(") && word.ends_with(')'))
}

/// Whether `field` is a name, and neither a number nor a missing one.
pub fn is_word(field: &str) -> bool {
    field.starts_with(char::is_alphabetic) && number(field).is_none()
}

/// Whether `word` is like `1,200`, in which `mark` may be a decimal one or may group thousands.
pub fn may_be_grouped(word: &str, mark: char) -> bool {
    word.split_once(mark).is_some_and(|(whole, rest)| {
        whole.len() <= 3 && !whole.ends_with("-0") && whole != "0" && rest.len() == 3
    })
}

/// Puts back together what a cut at every comma has torn: a value such as `corner:50,40`, which ends in a
/// colon and a pair. `is_second` says whether a piece can be the second half of a pair.
pub fn rejoin_pairs(pieces: &[&str], is_second: impl Fn(&str) -> bool) -> Vec<String> {
    let lacks_second =
        |value: &&mut String| value.rsplit_once(':').is_some_and(|(_, pair)| !pair.contains(','));
    let mut values: Vec<String> = Vec::new();
    for &piece in pieces {
        match values.last_mut().filter(lacks_second).filter(|_| is_second(piece)) {
            Some(value) => *value = format!("{value},{piece}"),
            None => values.push(piece.to_owned()),
        }
    }
    values
}

/// Whether `words` count up from 0 or from 1.
pub fn counts<'text>(words: impl Iterator<Item = &'text str> + Clone) -> bool {
    let from =
        |first: usize| words.clone().zip(first..).all(|(word, index)| word.parse() == Ok(index));
    from(0) || from(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_parts_fields_only_if_nothing_else_does() {
        for line in ["9;1,5;é", "9\t1,5\té", "9  7 1,5 é", "9, \"1,5\", 'é'"] {
            let found: Vec<_> = fields(line).filter(|&it| it != "7").collect();
            assert_eq!(found, ["9", "1,5", "é"], "{line}");
        }
        assert_eq!(fields("1,,2,").collect::<Vec<_>>(), ["1", "", "2", ""]);
    }

    #[test]
    fn spaces_beside_tabs_part_numbers_unless_they_may_group_thousands() {
        let of = |line| fields(line).collect::<Vec<_>>();
        assert_eq!(of("2 5\t\t1  300\t4"), ["2", "5", "1", "300", "4"]);
        assert_eq!(of("1 200\t\t7"), ["1 200", "", "7"]);
        assert_eq!(of("7\tposts 3 4"), ["7", "posts 3 4"]);
    }

    #[test]
    fn what_windows_prints_for_no_number_is_a_missing_one() {
        for word in [
            "-1.#IND",
            "1.#QNAN",
            "-1.#INF",
            "-nan(ind)",
            "1,#INF00",
            "-1.#IND00e+000",
            "NaN(snan)",
        ] {
            assert!(number(word).unwrap().is_nan(), "{word}");
        }
        assert_eq!([number("1.#"), number("2.#IND"), number("nan(")], [None; 3]);
    }
}

//! Pattern files. Coordinates are Golly's: x to the right, y down, and the origin in the middle.

pub(crate) mod pairs;
pub(crate) mod plaintext;
pub(crate) mod rle;

use ghostline_core::text::{self, Located, excerpt, locate};

use crate::{Rule, RuleError, Size, rule::parse_with_grid};

/// Keeps every sum of two coordinates within an `i64`.
const FARTHEST: i64 = 1 << 61;

/// What is wrong in a pattern's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The rule cannot be used.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// Something stands where it does not belong.
    #[error("found `{found}`; expected {expected}")]
    Unexpected {
        /// What stands there.
        found: String,
        /// What should.
        expected: &'static str,
    },
    /// A cell is in a state other than dead or alive.
    #[error("`{0}` stands for a third state, and the rule has only two; expected `b` or `o`")]
    HigherState(char),
    /// A count or a coordinate is absurdly large.
    #[error("this reaches past the limit of 2^61 cells from the origin")]
    TooFar,
    /// The text ends in a count with nothing to count.
    #[error("the pattern is cut off after a count; expected `b`, `o` or `$`")]
    CutOff,
    /// The text has neither a header nor cells.
    #[error("there is no pattern here")]
    Empty,
}

pub(crate) type Read<Value> = Result<Value, Located<FormatError>>;

/// Live cells side by side, from a pattern's top left corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub x: i64,
    pub y: i64,
    pub length: i64,
}

/// What a file says about its pattern.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub rule: Option<Rule>,
    pub torus: Option<Size>,
    /// The x and y of the pattern's top left corner.
    pub position: Option<(i64, i64)>,
    /// The width and height that the file claims.
    pub size: Option<(i64, i64)>,
    pub generation: u64,
}

impl Header {
    /// `field` is a slice of `text`, here and below.
    fn read_rule(&mut self, text: &str, field: &str) -> Read<()> {
        let (rule, torus) =
            parse_with_grid(field).map_err(|(part, error)| locate(text, part, error.into()))?;
        (self.rule, self.torus) = (Some(rule), torus);
        Ok(())
    }

    /// Reads the fields of `#CXRLE Pos=x,y Gen=N`.
    fn read_extension(&mut self, text: &str, fields: &str) -> Read<()> {
        if let Some(position) = value_of(fields, "pos") {
            let (x, y) =
                position.split_once(',').ok_or_else(|| unexpected(text, position, "Pos=x,y"))?;
            self.position = Some((coordinate(text, x)?, coordinate(text, first_word(y))?));
        }
        if let Some(generation) = value_of(fields, "gen").map(first_word) {
            let count = text::integer(generation).and_then(|count| count.try_into().ok());
            self.generation =
                count.ok_or_else(|| unexpected(text, generation, "a generation below 2^64"))?;
        }
        Ok(())
    }
}

/// The rest of `line` after `key =`, in any letter case.
fn value_of<'line>(line: &'line str, key: &str) -> Option<&'line str> {
    line.match_indices('=').find_map(|(sign, _)| {
        let name = line[..sign].trim_end().rsplit(|it: char| !it.is_ascii_alphabetic()).next()?;
        name.eq_ignore_ascii_case(key).then(|| line[sign + 1..].trim())
    })
}

/// The rest of `line` after `prefix`, in any letter case.
fn after<'line>(line: &'line str, prefix: &str) -> Option<&'line str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn first_word(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.find([' ', '\t', ',', ';']).unwrap_or(text.len())]
}

fn coordinate(text: &str, field: &str) -> Read<i64> {
    let number = text::integer(field).ok_or_else(|| unexpected(text, field, "a whole number"))?;
    let number =
        i64::try_from(number).ok().filter(|number| (-FARTHEST..=FARTHEST).contains(number));
    number.ok_or_else(|| locate(text, field, FormatError::TooFar))
}

fn unexpected(text: &str, found: &str, expected: &'static str) -> Located<FormatError> {
    locate(text, found, FormatError::Unexpected { found: excerpt(found), expected })
}

/// The character of `line` that starts at `offset`.
fn character_at(line: &str, offset: usize) -> &str {
    &line[offset..line.ceil_char_boundary(offset + 1)]
}

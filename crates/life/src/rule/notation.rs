//! Rules as Golly spells them.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use ghostline_core::text::excerpt;

use super::{Counts, Form, NEIGHBORHOODS, Rule};
use crate::size::{Size, SizeError};

/// Why a rule could not be read or built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A cell has only eight neighbours.
    #[error("{0} is not a count of neighbours; expected 0 to 8")]
    NotACount(u8),
    /// The text is no rule, or one of a family that is not supported.
    #[error("the rule `{0}` is not supported; expected births and survivals, such as B3/S23")]
    Unsupported(String),
    /// A `MAP` rule is damaged.
    #[error("a MAP rule needs 86 base64 characters after `MAP`")]
    Map,
    /// The part after the colon is not a torus.
    #[error("the grid `{0}` is not supported; expected a torus, such as T50,40")]
    Grid(String),
    /// The torus has an impossible size.
    #[error(transparent)]
    Size(#[from] SizeError),
}

/// An error, with the part of the text at which it starts.
type Misread<'text> = (&'text str, RuleError);

/// Reads a rule and its optional grid suffix, as in `B3/S23:T50,40`.
pub fn parse_with_grid(text: &str) -> Result<(Rule, Option<Size>), Misread<'_>> {
    let Some((rule, grid)) = text.split_once(':') else {
        return Ok((parse_rule(text.trim())?, None));
    };
    let (rule, grid) = (parse_rule(rule.trim())?, grid.trim());
    let unsupported = || RuleError::Grid(excerpt(grid));
    let sides = grid.strip_prefix(['T', 't']).ok_or_else(|| (grid, unsupported()))?;
    match sides.parse() {
        Ok(size) => Ok((rule, Some(size))),
        Err(SizeError::Unreadable(_) | SizeError::Empty) => Err((grid, unsupported())),
        Err(error) => Err((grid, error.into())),
    }
}

fn parse_rule(text: &str) -> Result<Rule, Misread<'_>> {
    if let Some(encoded) = text.strip_prefix("MAP") {
        return parse_map(encoded).ok_or((text, RuleError::Map));
    }
    if ["life", "conway"].iter().any(|name| name.eq_ignore_ascii_case(text)) {
        return Ok(Rule::CONWAY);
    }
    let unsupported = || (text, RuleError::Unsupported(excerpt(text)));
    if !text.contains(['/', 'B', 'b', 'S', 's']) || text.matches('/').count() > 1 {
        return Err(unsupported());
    }
    // With no letters, survival comes first. A slash passes to whichever list has not had its turn.
    let mut counts = Counts { birth: 0, survival: 0 };
    let mut in_birth = false;
    for (offset, symbol) in text.char_indices() {
        match symbol {
            'B' | 'b' if counts.birth == 0 => in_birth = true,
            'S' | 's' if counts.survival == 0 => in_birth = false,
            '/' => in_birth = !in_birth,
            '0'..='8' if in_birth => counts.birth |= 1 << (symbol as u8 - b'0'),
            '0'..='8' => counts.survival |= 1 << (symbol as u8 - b'0'),
            '9' => return Err((&text[offset..], RuleError::NotACount(9))),
            ' ' => {}
            _ => return Err(unsupported()),
        }
    }
    Ok(Rule(Form::Counts(counts)))
}

fn parse_map(encoded: &str) -> Option<Rule> {
    let bytes = STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).ok()?;
    let bytes: [u8; NEIGHBORHOODS / 8] = bytes.try_into().ok()?;
    Some(Rule::from_table(std::array::from_fn(|index| bytes[index / 8] << (index % 8) >= 0x80)))
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_rule(text.trim()).map_err(|(_, error)| error)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Counts(Counts { birth, survival }) => {
                let digits = |bits: u16| -> String {
                    ('0'..='8')
                        .zip(0..)
                        .filter(|(_, count)| bits >> count & 1 == 1)
                        .map(|(digit, _)| digit)
                        .collect()
                };
                write!(out, "B{}/S{}", digits(*birth), digits(*survival))
            }
            Form::Table(decisions) => {
                let pack =
                    |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
                let bytes: Vec<u8> = decisions.table.chunks(8).map(pack).collect();
                write!(out, "MAP{}", STANDARD_NO_PAD.encode(bytes))
            }
        }
    }
}

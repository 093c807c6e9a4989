//! Reads a rule in any of the ways in which it is spelled.

use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use ghostline_core::text::excerpt;

use super::{CENTER, HEXAGONAL, MOORE, NEIGHBORHOODS, Rule, VON_NEUMANN, hensel, names};
use crate::grid::{Grid, GridError};

/// Why a rule could not be read or built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A cell has only eight neighbours.
    #[error("{0} is not a count of neighbours; expected 0 to 8")]
    NotACount(u8),
    /// The count is past the second number, which is how many neighbours a cell has in this rule.
    #[error("{0} is not a count of neighbours in this neighbourhood; expected 0 to {1}")]
    TooManyNeighbors(u8, u8),
    /// Hensel's notation has no such letter for that many neighbours.
    #[error("`{1}` is no shape of {0} neighbours")]
    NotAShape(u8, char),
    /// A Generations rule has an impossible number of states.
    #[error("`{0}` is not a number of states; expected 2 to 256")]
    States(String),
    /// The text is no rule at all.
    #[error("`{0}` is not a rule; expected one such as B3/S23, B2-a/S12 or 345/2/4")]
    Unreadable(String),
    /// The text is a name, and no life-like rule's.
    #[error(
        "`{0}` names no life-like rule, and rule tables are not supported; \
         expected a rule such as B3/S23, or a name such as HighLife"
    )]
    Table(String),
    /// The rule counts neighbours that are further than one cell away.
    #[error("`{0}` is a Larger than Life rule, and those are not supported")]
    LargerThanLife(String),
    /// The rule has a combination of features, named here, that cannot be run.
    #[error("{0} is not supported")]
    Unsupported(&'static str),
    /// A `MAP` rule is damaged.
    #[error("a MAP rule needs 86, 22 or 6 base64 characters after `MAP`")]
    Map,
    /// The part after the colon is wrong.
    #[error(transparent)]
    Grid(#[from] GridError),
}

/// All that the spelling of a rule says.
#[derive(Clone, Debug)]
pub struct Spelled {
    pub rule: Rule,
    pub grid: Option<Grid>,
    /// Whether it is a rule like `LifeHistory`, in whose patterns the odd states are alive.
    pub has_history: bool,
}

/// An error, with the part of the text at which it starts.
type Misread<'text> = (&'text str, RuleError);

/// Reads a rule and its optional grid suffix, as in `B3/S23:T50,40`.
pub fn parse_with_grid(text: &str) -> Result<Spelled, Misread<'_>> {
    let (rule, grid) = text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)));
    let rule = rule.trim();
    let base_of = |suffix| without_suffix(rule, suffix).filter(|base| parse_rule(base).is_ok());
    // These have many states that act on their neighbours, so the plain rule cannot stand in.
    if base_of("Super").or(base_of("Investigator")).is_some() {
        return Err((rule, RuleError::Unsupported("a Super or Investigator rule")));
    }
    let plain = base_of("History");
    if plain.is_some_and(|plain| parse_rule(plain).is_ok_and(|plain| plain.states > 2)) {
        return Err((rule, RuleError::Unsupported("History in a Generations rule")));
    }
    Ok(Spelled {
        rule: parse_rule(plain.unwrap_or(rule))?,
        grid: grid
            .map(|it| it.parse().map_err(|error| (it, RuleError::Grid(error))))
            .transpose()?,
        has_history: plain.is_some(),
    })
}

fn parse_rule(text: &str) -> Result<Rule, Misread<'_>> {
    if let Some(spelling) = names::spelling_of(text) {
        return parse_rule(spelling).map_err(|(_, error)| (text, error));
    }
    if let Some(rule) = parse_wolfram(text) {
        return Ok(rule);
    }
    let (table, states) = match text.strip_prefix("MAP") {
        Some(encoded) => parse_map(encoded).ok_or((text, RuleError::Map))?,
        None => parse_lists(text)?,
    };
    let count = states.map_or(Ok(2), |states| {
        let count = states.trim().parse().ok().filter(|count| (2..=256).contains(count));
        count.ok_or_else(|| (states, RuleError::States(excerpt(states))))
    })?;
    if count > 2 && table[0] {
        return Err((text, RuleError::Unsupported("B0 in a Generations rule")));
    }
    Ok(Rule { states: count, ..Rule::from_table(table) })
}

/// `W30` draws the history of an elementary automaton down the plane, so no cell ever dies. An odd
/// number would fill the void.
fn parse_wolfram(text: &str) -> Option<Rule> {
    let number: u8 = text.strip_prefix(['W', 'w'])?.parse().ok()?;
    let table = std::array::from_fn(|index| index & CENTER != 0 || number >> (index >> 6) & 1 == 1);
    number.is_multiple_of(2).then(|| Rule::from_table(table))
}

type Table = [bool; NEIGHBORHOODS];

fn parse_map(text: &str) -> Option<(Table, Option<&str>)> {
    // Base64 has slashes of its own, so the length says where it ends.
    [(86, MOORE), (22, HEXAGONAL), (6, VON_NEUMANN)].into_iter().find_map(|(length, neighbors)| {
        let (encoded, rest) = text.split_at_checked(length)?;
        let states = match rest.trim_start_matches('=') {
            "" => None,
            rest => Some(rest.strip_prefix('/').filter(|states| states.len() <= 3)?),
        };
        let bytes = STANDARD_NO_PAD.decode(encoded).ok()?;
        let entry = |index: usize| {
            let cells = (0..9).rev().filter(|bit| (neighbors | CENTER) >> bit & 1 == 1);
            let place = cells.fold(0, |place, bit| place << 1 | index >> bit & 1);
            bytes[place / 8] << (place % 8) >= 0x80
        };
        Some((std::array::from_fn(entry), states))
    })
}

/// `B3/S23`, `23/3`, `b3s23`, `B2/S345/C4`, `g4b2s345` and their like.
fn parse_lists(text: &str) -> Result<(Table, Option<&str>), Misread<'_>> {
    let (lists, neighbors) = [("H", HEXAGONAL), ("V", VON_NEUMANN)]
        .into_iter()
        .find_map(|(suffix, neighbors)| Some((without_suffix(text, suffix)?, neighbors)))
        .unwrap_or((text, MOORE));
    let [survival, birth, states] = split(lists).ok_or_else(|| (text, refusal(text)))?;
    let mut table = [false; NEIGHBORHOODS];
    for (list, center) in [(birth, 0), (survival, CENTER)] {
        let mut rest = list.unwrap_or_default().trim();
        while let Some(letters) = rest.get(1..) {
            let length = letters.find(|it: char| it.is_ascii_digit()).unwrap_or(letters.len());
            let count = rest.as_bytes()[0] - b'0';
            let allowed = allowed(count, letters[..length].trim(), neighbors)
                .map_err(|error| (rest, error))?;
            allowed.into_iter().for_each(|index| table[index | center] = true);
            rest = &letters[length..];
        }
    }
    Ok((table, states))
}

/// The survivals, the births and the states. Each is empty or begins with a digit.
fn split(text: &str) -> Option<[Option<&str>; 3]> {
    let has_slash = text.contains(['/', '_']);
    let is_marker = |it: char| "BbSsGg".contains(it) || (it == 'C' && !has_slash);
    let (mut parts, mut unmarked) = ([None; 3], Vec::new());
    for segment in text.split(['/', '_']).map(str::trim) {
        let mut rest = segment;
        loop {
            let marker = rest.chars().next().filter(|&it| is_marker(it) || "Cc".contains(it));
            let body = &rest[usize::from(marker.is_some())..];
            let (part, after) = body.split_at(body.find(is_marker).unwrap_or(body.len()));
            let is_list = part.trim().chars().next().is_none_or(|it| it.is_ascii_digit())
                && part.chars().all(|it| it.is_ascii_alphanumeric() || " -".contains(it));
            let place = marker.map(|it| "sb".find(it.to_ascii_lowercase()).unwrap_or(2));
            match place {
                _ if !is_list => return None,
                Some(place) if parts[place].replace(part).is_some() => return None,
                Some(_) => {}
                None => unmarked.push(part),
            }
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
    }
    let is_named = has_slash || parts[..2].iter().any(Option::is_some);
    for part in unmarked {
        *parts.iter_mut().find(|it| it.is_none())? = Some(part);
    }
    is_named.then_some(parts)
}

/// The neighbourhoods that `count` and the `letters` after it stand for, around a dead cell.
fn allowed(count: u8, letters: &str, neighbors: usize) -> Result<Vec<usize>, RuleError> {
    let most = neighbors.count_ones() as u8;
    if count > most {
        return Err(if neighbors == MOORE {
            RuleError::NotACount(count)
        } else {
            RuleError::TooManyNeighbors(count, most)
        });
    }
    if letters.is_empty() {
        let fits = |index: &usize| {
            index & CENTER == 0 && (index & neighbors).count_ones() == u32::from(count)
        };
        return Ok((0..NEIGHBORHOODS).filter(fits).collect());
    }
    if neighbors != MOORE {
        return Err(RuleError::Unsupported("a hexagonal or von Neumann rule with letters"));
    }
    let listed = letters.strip_prefix('-').unwrap_or(letters).to_lowercase().replace(' ', "");
    let shapes = hensel::shapes(count);
    if let Some(stray) = listed.chars().find(|&it| shapes.clone().all(|(letter, _)| letter != it)) {
        return Err(RuleError::NotAShape(count, stray));
    }
    let chosen = shapes.filter(|&(letter, _)| listed.contains(letter) != letters.starts_with('-'));
    Ok(chosen.flat_map(|(_, shape)| hensel::images(shape)).collect())
}

/// Names the family of a rule that has no lists of counts.
fn refusal(text: &str) -> RuleError {
    let range = text.trim_start_matches(['R', 'r']).split(',').next().unwrap_or_default();
    if text.matches(',').count() >= 2 && range.parse::<u32>().is_ok() {
        RuleError::LargerThanLife(excerpt(text))
    } else if text.starts_with(char::is_alphabetic) && !text.contains('/') {
        RuleError::Table(excerpt(text))
    } else {
        RuleError::Unreadable(excerpt(text))
    }
}

fn without_suffix<'text>(text: &'text str, suffix: &str) -> Option<&'text str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(start)
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_rule(text.trim()).map_err(|(_, error)| error)
    }
}

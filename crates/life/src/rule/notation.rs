//! Reads a rule in any of the ways in which it is spelled.

use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use ghostline_core::text::{Located, excerpt, offset};

use super::marks::Marks;
use super::table::{self, Fault, Shelf};
use super::{CENTER, HEXAGONAL, MOORE, NEIGHBORHOODS, Rule, VON_NEUMANN, hensel, names, range};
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
    /// The text is a name that no built-in rule has, and there was nowhere to look for its table.
    #[error("`{0}` names no built-in rule; expected one such as B3/S23, HighLife or WireWorld")]
    Table(String),
    /// The text is a name, and no table of that name was found.
    #[error(
        "`{name}` is no built-in rule, and no table or tree of that name was found {places}; \
         --rules or GHOSTLINE_RULES can name its folder"
    )]
    #[non_exhaustive]
    NoTable {
        /// The rule's name.
        name: String,
        /// Where it was looked for.
        places: String,
    },
    /// The file of this name could not be read, for the second reason.
    #[error("{0} cannot be read: {1}")]
    UnreadableTable(String, String),
    /// A rule's table or tree is wrong.
    #[error("in the rule {rule}, {fault}")]
    #[non_exhaustive]
    BrokenTable {
        /// Its file, or else its name.
        rule: String,
        /// What is wrong, and where.
        fault: Located<String>,
    },
    /// The text begins as a Larger than Life rule does, and is none.
    #[error("`{found}` is not a Larger than Life rule; expected {expected}")]
    #[non_exhaustive]
    Range {
        /// The text.
        found: String,
        /// What it lacks.
        expected: String,
    },
    /// A Larger than Life rule was given where only the nearest neighbours can count.
    #[error(
        "`{0}` is a Larger than Life rule, which needs a plane or a torus with no shift, and sides of at least twice its range"
    )]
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

impl RuleError {
    pub(super) fn broken(rule: &str, fault: Located<Fault>) -> Self {
        Self::BrokenTable { rule: rule.to_owned(), fault: fault.map(|cause| cause.to_string()) }
    }
}

/// All that the spelling of a rule says.
#[derive(Clone, Debug)]
pub struct Spelled {
    pub rule: Rule,
    pub grid: Option<Grid>,
    /// Those that its patterns have. The `rule` lacks them if it has B0.
    pub marks: Option<Marks>,
}

/// An error, with the part of the text at which it starts.
type Misread<'text> = (&'text str, RuleError);

/// Reads a rule and its optional grid suffix, as in `B3/S23:T50,40`. A table must be on the `shelf`.
pub fn parse_with_grid<'text>(
    text: &'text str,
    shelf: Shelf<'_>,
) -> Result<Spelled, Misread<'text>> {
    let (name, grid) = text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)));
    let (rule, marks) = parse_any(name.trim(), shelf)?;
    let grid =
        grid.map(|it| it.parse().map_err(|error| (it, RuleError::Grid(error)))).transpose()?;
    Ok(Spelled { rule, grid, marks })
}

/// Whether what `text` stands for may depend on the shelf.
pub fn may_name_a_table(text: &str) -> bool {
    let name = text.split(':').next().unwrap_or(text).trim();
    table::is_name(name) && (names::spelling_of(name).is_some() || parse_marked(name).is_err())
}

fn parse_any<'text>(
    text: &'text str,
    shelf: Shelf<'_>,
) -> Result<(Rule, Option<Marks>), Misread<'text>> {
    let spelled = parse_marked(text);
    if !may_name_a_table(text) {
        return spelled;
    }
    let table = match spelled {
        // A name such as Seeds is ours, unless the pattern has brought a table of its own by that name.
        Ok(known) => match shelf.brought(text) {
            Some(table) => table,
            None => return Ok(known),
        },
        Err((_, RuleError::Table(_))) => {
            shelf.find(text).map_err(|error| refusal_by_name(text).unwrap_or(error))
        }
        Err(misread) => match shelf.find(text) {
            Err(RuleError::NoTable { .. } | RuleError::Table(_)) => return Err(misread),
            found => found,
        },
    };
    table.map(|table| (Rule::of_table(table), None)).map_err(|error| (text, error))
}

/// For the rules that Golly has built in, and we do not.
fn refusal_by_name(name: &str) -> Option<RuleError> {
    if without_suffix(name, "Investigator").is_some() {
        return Some(RuleError::Unsupported("an Investigator rule"));
    }
    let known =
        ["JvN29", "Nobili32", "Hutton32"].into_iter().find(|it| it.eq_ignore_ascii_case(name));
    known.map(RuleError::Unsupported)
}

fn parse_marked(text: &str) -> Result<(Rule, Option<Marks>), Misread<'_>> {
    for (suffix, marks) in Marks::SUFFIXES {
        match without_suffix(text, suffix).map(parse_rule) {
            Some(Ok(plain)) if plain.is_plain() => return Ok((plain.marked(marks), Some(marks))),
            Some(Ok(other)) if other.range_rule().is_some() => {
                return Err((
                    text,
                    RuleError::Unsupported("History or Super in a Larger than Life rule"),
                ));
            }
            Some(Ok(_)) => {
                return Err((text, RuleError::Unsupported("History in a Generations rule")));
            }
            _ => {}
        }
    }
    if without_suffix(text, "Investigator").is_some_and(|plain| parse_rule(plain).is_ok()) {
        return Err((text, RuleError::Unsupported("an Investigator rule")));
    }
    Ok((parse_rule(text)?, None))
}

fn parse_rule(text: &str) -> Result<Rule, Misread<'_>> {
    if let Some(spelling) = names::spelling_of(text) {
        return parse_rule(spelling).map_err(|(_, error)| (text, error));
    }
    if let Some(rule) = parse_wolfram(text) {
        return Ok(rule);
    }
    if let Some(parsed) = range::parse(text) {
        return parsed
            .map(|(rule, states)| Rule::of_range(rule, states))
            .map_err(|error| (text, error));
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
    let fits =
        |index: &usize| index & CENTER == 0 && (index & neighbors).count_ones() == u32::from(count);
    let all = (0..NEIGHBORHOODS).filter(fits);
    let shapes = match neighbors {
        _ if letters.is_empty() => return Ok(all.collect()),
        MOORE => hensel::shapes(count).collect(),
        HEXAGONAL => hensel::hexagonal_shapes(count),
        _ => return Err(RuleError::Unsupported("a von Neumann rule with letters")),
    };
    let listed = letters.strip_prefix('-').unwrap_or(letters).to_lowercase().replace(' ', "");
    if let Some(stray) = listed.chars().find(|&it| shapes.iter().all(|&(letter, _)| letter != it)) {
        return Err(RuleError::NotAShape(count, stray));
    }
    let is_chosen = |letter: char| listed.contains(letter) != letters.starts_with('-');
    if neighbors == HEXAGONAL {
        return Ok(all.filter(|&index| is_chosen(hensel::hexagonal_letter(index))).collect());
    }
    let chosen = shapes.into_iter().filter(|&(letter, _)| is_chosen(letter));
    Ok(chosen.flat_map(|(_, shape)| hensel::images(shape)).collect())
}

/// For a text that has no lists of counts.
fn refusal(text: &str) -> RuleError {
    if text.starts_with(char::is_alphabetic) && !text.contains('/') {
        RuleError::Table(excerpt(text))
    } else {
        RuleError::Unreadable(excerpt(text))
    }
}

fn without_suffix<'text>(text: &'text str, suffix: &str) -> Option<&'text str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(start)
}

/// A table can be given as the whole text of its `.rule` file. No file is looked for.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let parsed = parse_any(spelling_in(text), Shelf { text, ..Shelf::default() });
        parsed.map(|(rule, _)| rule).map_err(|(_, error)| error)
    }
}

/// The spelling in a `value` of the parameter `rule`. Tables may follow it, or stand in its place.
pub fn spelling_in(value: &str) -> &str {
    match table::attached_to(value).next() {
        Some((name, rule)) => {
            Some(value[..offset(value, rule)].trim()).filter(|it| !it.is_empty()).unwrap_or(name)
        }
        None => value.trim(),
    }
}

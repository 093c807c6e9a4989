//! Apgcodes such as `xq4_153`: a kind, a number, and a shape in the extended Wechsler format.
//!
//! The shape is cut into strips five cells high, with `z` between them. Each column of a strip is a
//! digit of base 32, and `w`, `x` and `y` stand for several empty ones. In a Generations rule each state has a
//! number, and there is a shape for each of its binary digits, with `_` between them.

use std::collections::BTreeMap;

use ghostline_core::text::{lines, locate};

use super::words::{character_at, unexpected};
use super::{Body, FormatError, Header, Notices, Pattern, Read, States, Text};
use crate::Rule;
use crate::area::{Coordinate, Run};

const STRIP: Coordinate = 5;

/// Whether `text` begins as any kind of apgcode does.
pub fn is_likely(text: &str) -> bool {
    let prefix = text.split_once('_').and_then(|(prefix, _)| prefix.split_at_checked(2));
    prefix.is_some_and(|(kind, number)| {
        let is_numbered = !number.is_empty() && number.bytes().all(|it| it.is_ascii_digit());
        is_numbered && ["xs", "xp", "xq", "yl"].contains(&&*kind.to_lowercase())
    })
}

/// A line without what a spreadsheet or a script puts around a code.
pub fn unquoted(line: &str) -> &str {
    line.trim().trim_matches(['"', '\'', ',', ';'])
}

pub fn read(text: &str) -> Read<Pattern<'_>> {
    let mut rows = lines(text).map(unquoted);
    let code = rows.find(|row| is_likely(row)).unwrap_or(text.trim());
    if let Some(other) = rows.find(|row| is_likely(row)) {
        return Err(unexpected(text, other, "only one apgcode"));
    }
    let parts = code.split_once('_').filter(|_| is_likely(code));
    let (prefix, cells) = parts
        .ok_or_else(|| unexpected(text, code, "an apgcode such as xs4_33, xp2_7 or xq4_153"))?;
    if prefix.starts_with(['y', 'Y']) {
        return Err(locate(
            text,
            code,
            FormatError::Foreign("the apgcode of a growing pattern, which has no cells in it,"),
        ));
    }
    let (body, header) = (Text { whole: text, cells, read_runs }, Header::default());
    if cells.contains('_') {
        return Ok(Pattern::new(header, Body::Text(Text { read_runs: read_layers, ..body })));
    }
    let mut population = 0_u64;
    body.runs(&header, &Rule::CONWAY, &mut |_| population += 1)?;
    if prefix[..2].eq_ignore_ascii_case("xs") && prefix[2..].parse() != Ok(population) {
        return Err(unexpected(text, &prefix[2..], "the number of cells in the rest of the code"));
    }
    Ok(Pattern::new(header, Body::Text(body)))
}

fn read_runs(
    &Text { whole: text, cells, .. }: &Text<'_>,
    _: States,
    visit: &mut dyn FnMut(Run),
) -> Read<Notices> {
    let (mut x, mut top, mut is_gap) = (0, 0, false);
    for (index, symbol) in cells.char_indices() {
        let digit = symbol
            .to_digit(36)
            .ok_or_else(|| unexpected(text, character_at(cells, index), "a digit or a letter"))?;
        match (Coordinate::from(digit), std::mem::take(&mut is_gap)) {
            (more, true) => x += 4 + more,
            (gap @ (32 | 33), _) => x += gap - 30,
            (34, _) => is_gap = true,
            (35, _) => (x, top) = (0, top + STRIP),
            (column, _) => {
                (0..STRIP)
                    .filter(|row| column >> row & 1 == 1)
                    .for_each(|row| visit(Run::cell(x, top + row, 1)));
                x += 1;
            }
        }
    }
    Ok(Notices::new())
}

/// Reads the shapes of a Generations rule, the lowest binary digit first.
fn read_layers(body: &Text<'_>, states: States, visit: &mut dyn FnMut(Run)) -> Read<Notices> {
    let misfit = || {
        unexpected(
            body.whole,
            body.cells,
            "states that the rule has; a code in several parts needs its Generations rule",
        )
    };
    let mut numbers: BTreeMap<_, u16> = BTreeMap::new();
    for (digit, cells) in (0..).zip(body.cells.split('_')) {
        let bit = 1_u16.checked_shl(digit).ok_or_else(misfit)?;
        read_runs(&Text { cells, ..*body }, states, &mut |cell| {
            *numbers.entry((cell.y, cell.x)).or_default() |= bit
        })?;
    }
    for ((y, x), number) in numbers {
        let state = (1..states.count)
            .find(|&state| number_of(state, states.count) == number)
            .ok_or_else(misfit)?;
        visit(Run::cell(x, y, state as u8));
    }
    Ok(Notices::new())
}

/// The lowest digit says that a cell lives and the next that it is dying. The rest count how long that has yet to take.
fn number_of(state: u16, states: u16) -> u16 {
    if state < 2 { state } else { 2 + 4 * (states - 1 - state) }
}

/// The part of an apgcode after its prefix, for single `cells` under a rule of so many `states`.
pub fn shape(cells: &[Run], states: u16) -> String {
    let corner = cells
        .iter()
        .map(|it| (it.x, it.y))
        .reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))
        .unwrap_or_default();
    let number = |cell: &Run| number_of(cell.state.into(), states);
    let digits = cells.iter().map(number).max().unwrap_or(1).ilog2() + 1;
    let layer =
        |digit| wechsler(cells.iter().filter(|cell| number(cell) >> digit & 1 == 1), corner);
    (0..digits).map(layer).collect::<Vec<_>>().join("_")
}

fn wechsler<'cells>(
    cells: impl Iterator<Item = &'cells Run>,
    (left, top): (Coordinate, Coordinate),
) -> String {
    let mut columns = BTreeMap::new();
    for Run { x, y, .. } in cells {
        *columns.entry(((y - top) / STRIP, x - left)).or_default() |= 1 << ((y - top) % STRIP);
    }
    if columns.is_empty() {
        return "0".to_owned();
    }
    let digit = |value: Coordinate| char::from_digit(value as u32, 36).unwrap_or('0');
    let (mut code, mut reached) = (String::new(), (0, 0));
    for ((strip, x), column) in columns {
        code.extend((reached.0..strip).map(|_| 'z'));
        let mut gap = x - if strip == reached.0 { reached.1 } else { 0 };
        while gap >= 4 {
            code.extend(['y', digit(gap.min(39) - 4)]);
            gap -= gap.min(39);
        }
        code += ["", "0", "w", "x"][gap as usize];
        code.push(digit(column));
        reached = (strip, x + 1);
    }
    code
}

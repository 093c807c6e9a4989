//! Apgcodes such as `xq4_153`: a kind, a number, and a shape in the extended Wechsler format.
//!
//! The shape is cut into strips five cells high, with `z` between them. Each column of a strip is a
//! digit of base 32, and `w`, `x` and `y` stand for several empty ones.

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

/// The shape of `cells`, as x and y, from their own corner.
pub fn wechsler(cells: &[(Coordinate, Coordinate)]) -> String {
    let (left, top) =
        cells.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
    let mut columns = BTreeMap::from([((0, 0), 0)]);
    for (x, y) in cells {
        *columns.entry(((y - top) / STRIP, x - left)).or_default() |= 1 << ((y - top) % STRIP);
    }
    columns.retain(|_, column| *column != 0 || cells.is_empty());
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

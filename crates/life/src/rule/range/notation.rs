//! Reads the spellings of MCell and Golly (`R5,C0,M1,S34..58,B34..45,NM`), of LifeViewer
//! (`R5,C2,S33-57,B34-45`), of Kellie Evans (`5,34,45,34,58`) and of Catagolue (`r5b34t45s34t58`).

use std::ops::RangeInclusive;

use ghostline_core::text::excerpt;

use super::{LONGEST_RANGE, RangeRule, Shape};
use crate::RuleError;

/// Each cell would take this many lookups. A circle of the longest range needs a seventh of it.
const MOST_TERMS: usize = 1 << 13;

type Counts = Vec<RangeInclusive<u32>>;

/// What a spelling says, before it is checked.
#[derive(Default)]
struct Fields {
    range: u32,
    states: u32,
    /// Whether a cell counts itself. Only MCell's spelling has it.
    middle: Option<bool>,
    survival: Counts,
    birth: Counts,
    /// What follows the `N`.
    neighborhood: String,
}

/// Whether a rule whose first field is `piece` can only be of this family.
pub fn is_begun_by(piece: &str) -> bool {
    piece.trim().strip_prefix(['R', 'r']).is_some_and(|range| range.parse::<u32>().is_ok())
}

/// Whether `piece` can be a later field of such a rule.
pub fn continues(piece: &str) -> bool {
    let field = piece.split(':').next().unwrap_or(piece).trim().to_ascii_uppercase();
    let counts = field.strip_prefix(['C', 'M', 'S', 'B']).unwrap_or(&field);
    field.starts_with('N') || counts.chars().all(|it| it.is_ascii_digit() || ".-".contains(it))
}

/// The rule and its number of states, or `None` if `text` is not of this family.
pub fn parse(text: &str) -> Option<Result<(RangeRule, u16), RuleError>> {
    let tidy = text.replace(' ', "").to_ascii_uppercase();
    let fields = match tidy.split_once(',') {
        Some((first, _)) if is_begun_by(first) => lettered(&tidy),
        _ => Ok(positional(&tidy)?),
    };
    let refusal = |expected| RuleError::Range { found: excerpt(text), expected };
    Some(fields.and_then(Fields::checked).map_err(refusal))
}

fn lettered(text: &str) -> Result<Fields, String> {
    let (mut fields, mut seen) = (Fields::default(), String::new());
    for field in text.split(',') {
        let value = field.strip_prefix(['R', 'C', 'M', 'S', 'B', 'N']).unwrap_or(field);
        let key = &field[..field.len() - value.len()];
        if !key.is_empty() && seen.contains(key) {
            return Err(format!("only one `{key}`"));
        }
        seen += key;
        let number = || value.parse::<u32>().map_err(|_| format!("a number after `{key}`"));
        match seen.chars().last().unwrap_or_default() {
            'S' => fields.survival.extend(counts(value)?),
            'B' => fields.birth.extend(counts(value)?),
            'N' if key.is_empty() => {
                return Err("no weights for states, which are not supported".into());
            }
            _ if key.is_empty() => return Err(format!("a letter before `{}`", excerpt(value))),
            'R' => fields.range = number()?,
            'C' => fields.states = number()?,
            'M' if number()? <= 1 => fields.middle = Some(number()? == 1),
            'M' => return Err("M0 or M1".into()),
            _ => fields.neighborhood = value.to_owned(),
        }
    }
    let is_whole = seen.contains('S') && seen.contains('B');
    is_whole.then_some(fields).ok_or("both `S` and `B`, as in R5,C0,M1,S34..58,B34..45,NM".into())
}

fn counts(typed: &str) -> Result<Option<RangeInclusive<u32>>, String> {
    let (least, most) = typed.split_once("..").or(typed.split_once('-')).unwrap_or((typed, typed));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(Some(least..=most)),
        _ if typed.is_empty() => Ok(None),
        _ => Err(format!("counts such as 34..58, 34-58 or 7 in place of `{}`", excerpt(typed))),
    }
}

/// The two spellings whose numbers are known by their order. Both count the middle cell of a box.
fn positional(text: &str) -> Option<Fields> {
    let signs: String = text.chars().filter(|it| !it.is_ascii_digit()).collect();
    let numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let numbers: Vec<u32> = numbers.map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let (states, rest) = match (&*signs, &numbers[..]) {
        (",,,," | "RBTST", rest) => (0, rest),
        ("GRBTST", [states, rest @ ..]) => (*states, rest),
        _ => return None,
    };
    let &[range, least_birth, most_birth, least_survival, most_survival] = rest else {
        return None;
    };
    let (birth, survival) = (vec![least_birth..=most_birth], vec![least_survival..=most_survival]);
    Some(Fields { range, states, middle: Some(true), survival, birth, ..Fields::default() })
}

impl Fields {
    fn checked(self) -> Result<(RangeRule, u16), String> {
        if !(1..=LONGEST_RANGE as u32).contains(&self.range) {
            return Err(format!("a range from 1 to {LONGEST_RANGE}"));
        } else if self.states > 256 {
            return Err("at most 256 states".into());
        }
        let (shape, is_hexagonal) = self.shape()?;
        let (lowest, highest) = shape.extremes();
        // The shape has the middle cell, so that its edges are straight, and the survivals make up for that.
        let own = u32::from(self.middle != Some(true) && !self.neighborhood.starts_with('W'));
        let all = || self.birth.iter().chain(&self.survival);
        if all().any(|counts| counts.is_empty() || *counts.end() > highest as u32) {
            return Err(format!("counts from low to high, and none above {highest}"));
        }
        let least_birth = self.birth.iter().map(|it| *it.start()).min().unwrap_or(u32::MAX);
        if least_birth == 0 {
            return Err("no birth at a count of 0, which is not supported at this range".into());
        }
        let terms = shape.terms();
        if terms.len() > MOST_TERMS {
            return Err(format!("a neighbourhood with at most {MOST_TERMS} corners"));
        }
        let rule = RangeRule {
            spelling: self.spelling(),
            range: shape.range,
            is_hexagonal,
            survival: self.survival.iter().map(|it| it.start() + own..=it.end() + own).collect(),
            birth: self.birth,
            terms,
            span: highest.abs_diff(lowest) + 1,
            spread: shape.spread(least_birth),
            nearest: std::array::from_fn(|it| shape.weight(it as i32 % 3 - 1, it as i32 / 3 - 1)),
        };
        Ok((rule, self.states.max(2) as u16))
    }

    /// Also whether it lies on hexagons.
    fn shape(&self) -> Result<(Shape, bool), String> {
        let (range, mut signs) = (self.range as i32, self.neighborhood.chars());
        let (letter, rest) = (signs.next().unwrap_or('M'), signs.as_str());
        let (digits, side) = (rest.strip_suffix('H').unwrap_or(rest), 2 * range + 1);
        let digits: Option<Vec<u8>> =
            digits.chars().map(|it| Some(it.to_digit(16)? as u8)).collect();
        let (index, cells) =
            (|x, y| ((y + range) * side + x + range) as usize, (side * side) as usize);
        let signed = |bits: u8, sign: u8| (bits % sign) as i8 * if bits < sign { 1 } else { -1 };
        let shape = match (letter, digits) {
            _ if letter == 'L' || rest.ends_with('L') => {
                Err("no triangular grid, which is not supported".into())
            }
            ('G', _) => Err("no Gaussian neighbourhood, which is not supported".into()),
            // One bit for each cell but the middle one.
            ('@', Some(digits)) if 4 * digits.len() == cells - 1 => {
                Ok(Shape::new(range, |x, y| {
                    let bit = index(x, y) - usize::from(index(x, y) > cells / 2);
                    if (x, y) == (0, 0) { 1 } else { (digits[bit / 4] >> (3 - bit % 4) & 1) as i8 }
                }))
            }
            ('@', _) => Err(format!("{} hexadecimal digits after `N@`", cells / 4)),
            ('W', Some(digits)) if digits.len() == cells => {
                Ok(Shape::new(range, |x, y| signed(digits[index(x, y)], 8)))
            }
            ('W', Some(digits)) if digits.len() == 2 * cells => Ok(Shape::new(range, |x, y| {
                signed(digits[2 * index(x, y)] << 4 | digits[2 * index(x, y) + 1], 128)
            })),
            ('W', _) => Err(format!("{cells} or {} hexadecimal digits after `NW`", 2 * cells)),
            _ => (Shape::lettered(letter, range).filter(|_| rest.is_empty()))
                .ok_or("one of M N C 2 B D + X * # H A 3 @ W after `N`".to_owned()),
        };
        Ok((shape?, "HA3".contains(letter) || rest.ends_with('H')))
    }

    /// As Golly writes it, which is in MCell's way if it has come in that.
    fn spelling(&self) -> String {
        let Self { range, states, .. } = self;
        let neighborhood = if self.neighborhood.is_empty() { "M" } else { &self.neighborhood };
        let is_mcell =
            self.middle.is_some() && [&self.survival, &self.birth].iter().all(|it| it.len() == 1);
        let [survival, birth] = [&self.survival, &self.birth].map(|list| {
            let spelled = list.iter().map(|counts| match (counts.start(), counts.end()) {
                (least, most) if is_mcell => format!("{least}..{most}"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least}-{most}"),
            });
            spelled.collect::<Vec<_>>().join(",")
        });
        let middle = self.middle.map(|it| format!("M{},", u8::from(it))).unwrap_or_default();
        let states = if *states > 2 {
            *states
        } else if is_mcell {
            0
        } else {
            2
        };
        let spelled = format!("R{range},C{states},{middle}S{survival},B{birth}");
        if neighborhood == "M" && !is_mcell {
            spelled
        } else {
            format!("{spelled},N{neighborhood}")
        }
    }
}

//! The range within which one parameter is searched.

use std::fmt;

use super::SolveError;
use crate::text::{excerpt, integer};
use crate::{Parameter, ParameterKind, World};

/// Values usually tell so many parts of their range apart, which is a little finer than the last step of a search.
const PARTS: f64 = 4e9;
/// Past this, floats skip whole numbers.
const LARGEST_WHOLE: f64 = 9e15;

/// A parameter, and the two ends of its values.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// The parameter's.
    pub name: String,
    first: f64,
    last: f64,
    is_whole: bool,
    /// What follows each number, such as `mm`.
    unit: String,
    parts: f64,
}

impl Span {
    /// Reads `A..B`, perhaps with a unit. It has only whole numbers if the parameter of `world` takes no others.
    pub fn parse(name: &str, typed: &str, world: &impl World) -> Result<Self, SolveError> {
        let refusal = || SolveError::BadRange(excerpt(typed));
        let (first, last) = typed.trim().split_once("..").ok_or_else(refusal)?;
        let unit = last.trim_start_matches(|it: char| it.is_ascii_digit() || "+-. ".contains(it));
        let unit = if unit.starts_with(['e', 'E', '^']) { "" } else { unit };
        let [first, last] = [first, last].map(|end| end.strip_suffix(unit).unwrap_or(end).trim());
        let number = |end: &str| integer(end).map(|it| it as f64).or(end.parse().ok());
        let ends =
            number(first).zip(number(last)).filter(|(first, last)| (last - first).is_finite());
        let declared = Parameter::find(world.parameters().into_iter().map(|it| it.0), name);
        let is_whole = match declared.map(|parameter| parameter.kind) {
            Ok(ParameterKind::Integer(..)) => true,
            Ok(ParameterKind::Number(..)) => false,
            // Such as a torus or a share, which take words too.
            _ => {
                ends.is_some_and(|(first, last)| (last - first).abs() > 1.0)
                    && unit.is_empty()
                    && integer(first).and(integer(last)).is_some()
            }
        };
        let fits = |end: f64| !is_whole || (end.fract() == 0.0 && end.abs() < LARGEST_WHOLE);
        let is_a_unit = !unit.contains(['/', ',', ';', '.']);
        let (first, last) = ends
            .filter(|&(first, last)| fits(first) && fits(last) && is_a_unit)
            .ok_or_else(refusal)?;
        Ok(Self {
            name: name.trim().to_lowercase(),
            first,
            last,
            is_whole,
            unit: unit.to_owned(),
            parts: PARTS,
        })
    }

    /// Gives its values only the digits that tell so many `parts` of it apart.
    pub fn rounded_to(self, parts: f64) -> Self {
        Self { parts, ..self }
    }

    /// Its first and its last value.
    pub fn ends(&self) -> [String; 2] {
        [0.0, 1.0].map(|share| self.value_at(share))
    }

    /// The most parts that it can be cut into.
    pub(super) fn intervals(&self) -> usize {
        let length = (self.last - self.first).abs();
        if self.is_whole || length == 0.0 { (length as usize).max(1) } else { self.parts as usize }
    }

    pub(super) fn value_at(&self, share: f64) -> String {
        let length = (self.last - self.first).abs();
        let exact = self.first * (1.0 - share) + self.last * share;
        let decimals = (0..300).find(|&it| self.is_whole || length * 10_f64.powi(it) >= self.parts);
        let rounded = decimals.and_then(|it| format!("{exact:.0$}", it as usize).parse().ok());
        let value: f64 = rounded.filter(|_| 0.0 < share && share < 1.0).unwrap_or(exact);
        format!("{}{}", value + 0.0, self.unit)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, last] = self.ends();
        write!(out, "{} from {first} to {last}", self.name)
    }
}

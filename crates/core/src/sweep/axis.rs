//! The values that one parameter takes in a sweep.

use crate::text::{excerpt, integer};
use crate::{InputError, Parameter, ParameterKind, Value, World, table};

pub const MOST_VALUES: usize = 1 << 22;

/// A parameter's name, and values for it as a user would type them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub(super) name: String,
    pub(super) values: Vec<String>,
}

/// Why a sweep could not be planned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// A range is of no known form.
    #[error(
        "`{0}` is no range; expected whole numbers as in 5..12, or a count of values as in 1..2/11"
    )]
    BadRange(String),
    /// This parameter has no values.
    #[error("`{0}` has no values")]
    NoValues(String),
    /// This parameter is varied twice.
    #[error("`{0}` is varied twice")]
    Repeated(String),
    /// There is too much to do.
    #[error("the sweep is past the limit of {MOST_VALUES} values a parameter and 2^32 rows")]
    TooLarge,
    /// The world has no such parameter, or no such range of it.
    #[error(transparent)]
    Parameter(#[from] InputError),
}

impl Axis {
    /// Just these `values`.
    pub fn new(name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { name: name.trim().to_lowercase(), values }
    }

    /// The most values that one parameter may take.
    #[doc(hidden)]
    pub const MOST_VALUES: usize = MOST_VALUES;

    /// Reads values with commas or semicolons between them. Each may be a range of whole numbers (`5..12`)
    /// or of evenly spaced numbers (`1..2/11`). After a colon, a value may have one comma that a number
    /// follows, as in `corner:50,40`. A parameter of `world` may have lists and ranges of its own instead.
    pub fn parse(name: &str, typed: &str, world: &impl World) -> Result<Self, SweepError> {
        Self::parse_sampled(name, typed, world, None)
    }

    /// Like [`parse`](Self::parse), but a range of the world's own gives only a `sample` of its values, at random.
    #[doc(hidden)]
    pub fn parse_sampled(
        name: &str,
        typed: &str,
        world: &impl World,
        sample: Option<usize>,
    ) -> Result<Self, SweepError> {
        if sample.is_some_and(|sample| sample > MOST_VALUES) {
            return Err(SweepError::TooLarge);
        }
        let mut axis = Self::new(name, [""; 0]);
        let (pieces, is_cut_at_commas) = pieces(typed);
        if let Some(values) = world.abilities().values_in(&axis.name, &pieces, sample) {
            return Ok(Self { values: values?, ..axis });
        }
        let is_number = |piece: &str| is_cut_at_commas && table::number(piece).is_some();
        // A released `Axis::parse` keeps such a pair whole for any world, so that is not left to `values_in`.
        for item in table::rejoin_pairs(&pieces, is_number) {
            let Some((first, last)) = item.split_once("..") else {
                axis.values.push(item);
                continue;
            };
            let own = world.values_between(&axis.name, first, last);
            let range = own
                .map(|values| values.map_err(SweepError::from))
                .or_else(|| numbers(first, last))
                .or_else(|| numbers_with_unit(first, last));
            axis.values.extend(range.ok_or_else(|| SweepError::BadRange(excerpt(&item)))??);
            if axis.values.len() > MOST_VALUES {
                return Err(SweepError::TooLarge);
            }
        }
        Ok(axis)
    }

    /// Up to `count` values over the usual range of a numeric parameter, or from its `present`
    /// value on if that range is too long to mean anything.
    #[doc(hidden)]
    pub fn across(parameter: &Parameter, present: &Value, count: usize) -> Option<Self> {
        let mut values = match (parameter.kind, parameter.usual) {
            (ParameterKind::Number(min, max), usual) => {
                let (first, last) = usual.unwrap_or((min, max));
                spaced(first, last, count).collect()
            }
            (ParameterKind::Integer(min, max), None) if max.saturating_sub(min) > 100_000 => {
                (present.as_integer()?..=max).take(count).map(|it: i128| it.to_string()).collect()
            }
            (ParameterKind::Integer(min, max), usual) => {
                let (first, last) = usual.unwrap_or((min as f64, max as f64));
                let rounded = spaced(first, last, count)
                    .filter_map(|it| Some(it.parse::<f64>().ok()?.round()));
                rounded.map(|it| (it + 0.0).to_string()).collect::<Vec<_>>()
            }
            _ => return None,
        };
        values.dedup();
        // A model's parameter may have capitals, and its fan is found by that name.
        Some(Self { name: parameter.name.to_owned(), values })
    }

    /// The parameter's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The values, in order.
    pub fn values(&self) -> &[String] {
        &self.values
    }
}

/// Also says whether commas parted them. Where something else does, a comma is a decimal mark.
fn pieces(typed: &str) -> (Vec<&str>, bool) {
    let typed = typed.trim_matches([' ', '[', ']', '(', ')', '{', '}']);
    let is_spaced = !typed.contains(',') && typed.split(' ').all(|it| table::number(it).is_some());
    if is_spaced || typed.contains([';', '\t']) {
        (table::fields(typed).filter(|it| !it.is_empty()).collect(), false)
    } else {
        (typed.split(',').map(str::trim).filter(|it| !it.is_empty()).collect(), true)
    }
}

fn numbers(first: &str, last: &str) -> Option<Result<Vec<String>, SweepError>> {
    let checked = |count: u128| {
        usize::try_from(count).ok().filter(|&it| it <= MOST_VALUES).ok_or(SweepError::TooLarge)
    };
    let Some((last, count)) = last.split_once('/') else {
        let (first, last) = (integer(first)?, integer(last)?);
        let value =
            |index: usize| (first + if last < first { -1 } else { 1 } * index as i128).to_string();
        return Some(
            checked(first.abs_diff(last).saturating_add(1))
                .map(|count| (0..count).map(value).collect()),
        );
    };
    let [first, last] =
        [first, last].map(|end| end.trim().parse().ok().filter(|it: &f64| it.is_finite()));
    let (first, last, count) = (first?, last?, integer(count).filter(|&count| count > 0)?);
    Some(checked(count as u128).map(|count| spaced(first, last, count).collect()))
}

/// For `10mm..100mm/10`, or `10..100mm/10`.
fn numbers_with_unit(first: &str, last: &str) -> Option<Result<Vec<String>, SweepError>> {
    let (end, count) = last.split_at(last.find('/').unwrap_or(last.len()));
    let (end, unit) = end.split_at(end.find(|it: char| it.is_alphabetic() || it == '%')?);
    let values = numbers(first.strip_suffix(unit).unwrap_or(first), &format!("{end}{count}"))?;
    Some(values.map(|values| values.into_iter().map(|value| value + unit).collect()))
}

/// Rounded to fourteen digits of the larger end, so that a tenth is written 0.1.
fn spaced(first: f64, last: f64, count: usize) -> impl Iterator<Item = String> {
    let size = first.abs().max(last.abs());
    let decimals =
        (0..300).find(|&decimals| size * 10_f64.powi(decimals) >= 1e13).unwrap_or(0) as usize;
    (0..count).map(move |index| {
        let share = index as f64 / (count - 1).max(1) as f64;
        let value = first * (1.0 - share) + last * share;
        let rounded =
            format!("{value:.decimals$}").parse().ok().filter(|_| 0.0 < share && share < 1.0);
        (rounded.unwrap_or(value) + 0.0).to_string()
    })
}

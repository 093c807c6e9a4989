//! What a search is for, and how far a row falls short of it.

use std::str::FromStr;

use super::{Enough, SolveError};
use crate::text::excerpt;
use crate::{Row, Value, Verdict, table};

/// A float counts as equal if it is within this share, since no search would land on it exactly.
const NEAR: f64 = 1e-6;
const FATE: &str = "fate";

/// Something that is wanted of one key of a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub(super) key: String,
    wish: Wish,
}

#[derive(Clone, Debug, PartialEq)]
enum Wish {
    Least,
    Greatest,
    AtLeast(f64),
    AtMost(f64),
    Above(f64),
    Below(f64),
    Number(f64),
    Word(String),
}

impl FromStr for Goal {
    type Err = SolveError;

    fn from_str(typed: &str) -> Result<Self, SolveError> {
        let (lower, refusal) =
            (typed.trim().to_lowercase(), || SolveError::BadGoal(excerpt(typed)));
        let place = lower.find([':', '<', '>', '=']).ok_or_else(refusal)?;
        let (key, rest) = (lower[..place].trim(), &lower[place..]);
        let wanted = rest.trim_start_matches([':', '<', '>', '=']);
        let (sign, wanted) = (&rest[..rest.len() - wanted.len()], wanted.trim());
        let (key, wish) = match (key, sign, table::number(wanted).filter(|it| it.is_finite())) {
            ("min", ":", _) => (wanted, Wish::Least),
            ("max", ":", _) => (wanted, Wish::Greatest),
            (_, ">=", Some(bound)) => (key, Wish::AtLeast(bound)),
            (_, "<=", Some(bound)) => (key, Wish::AtMost(bound)),
            (_, ">", Some(bound)) => (key, Wish::Above(bound)),
            (_, "<", Some(bound)) => (key, Wish::Below(bound)),
            (_, "=" | "==", Some(number)) if key != FATE => (key, Wish::Number(number)),
            (_, "=" | "==", _) => (key, Wish::Word(wanted.to_owned())),
            _ => return Err(refusal()),
        };
        if key.is_empty() || wanted.is_empty() {
            return Err(refusal());
        } else if key == FATE && Verdict::ALL.iter().all(|it| wish != Wish::Word(it.name().into()))
        {
            return Err(SolveError::NoSuchFate(excerpt(wanted)));
        }
        Ok(Self { key: key.to_owned(), wish })
    }
}

impl Goal {
    pub(super) fn enough(&self) -> Enough {
        match self.wish {
            Wish::Least | Wish::Greatest => Enough::Least,
            Wish::Number(_) | Wish::Word(_) => Enough::AnyZero,
            _ => Enough::EarliestZero,
        }
    }

    /// Whether a row can come near it without meeting it.
    pub(super) fn has_degrees(&self) -> bool {
        !matches!(self.wish, Wish::Word(_))
    }

    /// The less, the better. But for a least or a greatest, it is 0 just if the goal is met. A row whose fate is
    /// unknown has none, since its figures are those of wherever the search stopped.
    pub(super) fn cost(&self, row: &Row) -> Option<f64> {
        let is_unknown = row.get(FATE) == Some(&Value::from(Verdict::Unknown.name()));
        let value = row.get(&self.key).filter(|_| self.key == FATE || !is_unknown)?;
        let unless =
            |is_met: bool, gap: f64| if is_met { 0.0 } else { gap.abs().max(f64::MIN_POSITIVE) };
        Some(match (&self.wish, value.as_number()) {
            (Wish::Word(word), _) => value.to_string().eq_ignore_ascii_case(word).then_some(0.0)?,
            (_, None) => return None,
            (Wish::Least, Some(own)) => own,
            (Wish::Greatest, Some(own)) => -own,
            (&Wish::AtLeast(bound), Some(own)) => unless(own >= bound, own - bound),
            (&Wish::AtMost(bound), Some(own)) => unless(own <= bound, own - bound),
            (&Wish::Above(bound), Some(own)) => unless(own > bound, own - bound),
            (&Wish::Below(bound), Some(own)) => unless(own < bound, own - bound),
            (&Wish::Number(wanted), Some(own)) => {
                let is_float = matches!(value, Value::Number(_));
                let slack = if is_float { NEAR * wanted.abs().max(1.0) } else { 0.0 };
                unless((own - wanted).abs() <= slack, own - wanted)
            }
        })
    }
}

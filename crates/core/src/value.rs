use std::fmt;

use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;

use crate::text;

/// The value of a parameter or a measure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// There is none.
    Null,
    /// Yes or no.
    Flag(bool),
    /// An exact whole number.
    Integer(i128),
    /// The decimal digits of an exact whole number that is too large for that. Only
    /// `serde_json` writes them as a number.
    Digits(#[serde(serialize_with = "as_number")] String),
    /// Any other number.
    Number(f64),
    /// Text, or the name of a choice.
    Text(String),
    /// Several values.
    List(Vec<Value>),
    /// Named values.
    Record(Measures),
}

impl Value {
    /// A number if `typed` is one, and otherwise text.
    pub(crate) fn guess(typed: &str) -> Self {
        let number = || typed.parse().ok().filter(|it: &f64| it.is_finite()).map(Self::Number);
        let whole = text::integer(typed).filter(|_| !typed.contains('.'));
        whole.map(Self::Integer).or_else(number).unwrap_or_else(|| typed.into())
    }

    /// The number, if this is a whole one that `Whole` can hold.
    pub fn as_integer<Whole: TryFrom<i128>>(&self) -> Option<Whole> {
        match *self {
            Self::Integer(integer) => integer.try_into().ok(),
            _ => None,
        }
    }

    /// The nearest `f64`, if this is a number of any kind.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Digits(ref digits) => digits.parse().ok(),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

fn as_number<S: Serializer>(digits: &str, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(digits.to_owned()).map_err(ser::Error::custom)?.serialize(serializer)
}

/// Numbers show in full, so that they read back to the same bits.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => out.write_str("none"),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Integer(integer) => write!(out, "{integer}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) | Self::Digits(text) => out.write_str(text),
            Self::List(values) => {
                let values: Vec<String> = values.iter().map(Self::to_string).collect();
                write!(out, "[{}]", values.join(", "))
            }
            Self::Record(record) => {
                let entries: Vec<String> =
                    record.iter().map(|(name, value)| format!("{name} {value}")).collect();
                out.write_str(&entries.join(", "))
            }
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(
    bool => Flag, i32 => Integer, u32 => Integer, i64 => Integer, u64 => Integer, i128 => Integer,
    f32 => Number, f64 => Number, &str => Text, String => Text, Measures => Record
);

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Integer(count as i128)
    }
}

impl<Inner: Into<Value>> From<Option<Inner>> for Value {
    fn from(value: Option<Inner>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<Item: Into<Value>> FromIterator<Item> for Value {
    fn from_iter<Items: IntoIterator<Item = Item>>(items: Items) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// Named values that describe a state, in a fixed order.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Measures(pub(crate) Vec<(&'static str, Value)>);

impl Measures {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one, or replaces the one that has this name.
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        match self.0.iter_mut().find(|(own, _)| *own == name) {
            Some((_, former)) => *former = value.into(),
            None => self.0.push((name, value.into())),
        }
        self
    }

    /// Adds all of `more`.
    pub fn and(self, more: Self) -> Self {
        more.0.into_iter().fold(self, |all, (name, value)| all.with(name, value))
    }

    /// The value called `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find_map(|(own, value)| (own == name).then_some(value))
    }

    /// Each name and value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.0.iter().map(|(name, value)| (*name, value))
    }
}

impl Serialize for Measures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

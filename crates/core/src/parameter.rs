use std::fmt;

use crate::{InputError, Value, table, text};

/// A setting that a world declares once. The declaration gives `--set`, `info`, the studio's control
/// and the message for a bad value.
///
/// ```
/// # use ghostline_core::{Parameter, Value};
/// const SPEED: Parameter = Parameter::number("speed", 0.0, 10.0, "1", "Cells a step");
/// assert_eq!(SPEED.parse("2.5"), Ok(Value::Number(2.5)));
/// assert!(SPEED.parse("11").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// In lower case, with hyphens between words.
    pub name: &'static str,
    /// Which values it takes.
    pub kind: ParameterKind,
    /// The value that it has unless set, as a user would type it.
    pub default: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// The ends of its slider, if they are not those of its whole range.
    pub usual: Option<(f64, f64)>,
    /// Well-known values, each after its name.
    pub presets: &'static [(&'static str, &'static str)],
}

/// The values that a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParameterKind {
    /// A [`Value::Number`] from the first to the second, both included.
    Number(f64, f64),
    /// A [`Value::Integer`] from the first to the second, both included.
    Integer(i128, i128),
    /// A [`Value::Text`] that is one of these.
    Choice(&'static [&'static str]),
    /// A [`Value::Text`] that the world checks itself, with a description of what it accepts.
    Text(&'static str),
}

type Words = &'static str;

impl Parameter {
    const fn new(name: Words, kind: ParameterKind, default: Words, help: Words) -> Self {
        Self { name, kind, default, help, usual: None, presets: &[] }
    }

    /// Any number from `min` to `max`.
    pub const fn number(name: Words, min: f64, max: f64, default: Words, help: Words) -> Self {
        Self::new(name, ParameterKind::Number(min, max), default, help)
    }

    /// A whole number from `min` to `max`.
    pub const fn integer(name: Words, min: i128, max: i128, default: Words, help: Words) -> Self {
        Self::new(name, ParameterKind::Integer(min, max), default, help)
    }

    /// One of `choices`. The first is the default.
    pub const fn choice(name: Words, choices: &'static [Words], help: Words) -> Self {
        Self::new(name, ParameterKind::Choice(choices), choices[0], help)
    }

    /// Text that the world checks itself. `form` describes what it accepts.
    pub const fn text(name: Words, form: Words, default: Words, help: Words) -> Self {
        Self::new(name, ParameterKind::Text(form), default, help)
    }

    /// Narrows the slider to the values that are of most use. Others can still be typed.
    #[must_use]
    pub const fn usually(self, min: f64, max: f64) -> Self {
        Self { usual: Some((min, max)), ..self }
    }

    /// Offers well-known values. A preset's name can be typed in place of its value.
    #[must_use]
    pub const fn presets(self, presets: &'static [(Words, Words)]) -> Self {
        Self { presets, ..self }
    }

    /// The one of `declared` that is called `name`.
    #[doc(hidden)]
    pub fn find(declared: impl IntoIterator<Item = Self>, name: &str) -> Result<Self, InputError> {
        text::find_named(declared, name, |parameter| parameter.name)
            .map_err(|known| InputError::UnknownParameter { found: text::excerpt(name), known })
    }

    /// Reads a value as a user typed it, and checks it against the declaration.
    pub fn parse(&self, typed: &str) -> Result<Value, InputError> {
        let preset = text::find_named(self.presets, typed, |(name, _)| name);
        let typed = preset.map_or(typed.trim(), |(_, value)| value);
        let value = match self.kind {
            ParameterKind::Number(min, max) => {
                let number = table::number(typed).filter(|_| !table::may_be_grouped(typed, ','));
                number.filter(|number| (min..=max).contains(number)).map(Value::Number)
            }
            ParameterKind::Integer(min, max) => {
                text::integer(typed).filter(|whole| (min..=max).contains(whole)).map(Value::Integer)
            }
            ParameterKind::Choice(choices) => {
                let word = text::integer(typed).map_or(typed.to_owned(), |whole| whole.to_string());
                text::find_named(choices, &word, |choice| choice).ok().map(|&it| it.into())
            }
            ParameterKind::Text(_) => Some(typed.into()),
        };
        value.ok_or_else(|| self.rejects(typed))
    }

    /// The error for a value that is not of this parameter's kind.
    pub fn rejects(&self, found: &str) -> InputError {
        InputError::BadValue { name: self.name, found: text::excerpt(found), expected: self.kind }
    }
}

impl fmt::Display for ParameterKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(min, max) => write!(out, "a number from {min} to {max}"),
            Self::Integer(min, max) => write!(out, "a whole number from {min} to {max}"),
            Self::Choice(choices) => out.write_str(&text::listed(choices, "or")),
            Self::Text(form) => out.write_str(form),
        }
    }
}

use std::fmt;

use crate::{InputError, Unit, Value, table, text};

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
    /// That of a number which may also be typed in other units.
    #[doc(hidden)]
    pub unit: Option<Unit>,
    /// Whether it is [advanced](Self::advanced).
    pub is_advanced: bool,
    /// Why it can have no effect at present, if it is [idle](Self::idle).
    pub idle_because: Option<&'static str>,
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
        let (usual, presets, unit, is_advanced, idle_because) = (None, &[], None, false, None);
        Self { name, kind, default, help, usual, presets, unit, is_advanced, idle_because }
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

    /// Says that a newcomer has no need of it. The studio keeps it under "More".
    #[must_use]
    pub const fn advanced(self) -> Self {
        Self { is_advanced: true, ..self }
    }

    /// Says that it can have no effect at present, if there is a `reason`. The studio shows that beside
    /// its control, after "No effect now:".
    #[must_use]
    pub const fn idle(self, reason: Option<Words>) -> Self {
        Self { idle_because: reason, ..self }
    }

    /// Lets a number be typed with a unit.
    #[must_use]
    #[doc(hidden)]
    pub const fn measured_in(self, unit: Unit) -> Self {
        Self { unit: Some(unit), ..self }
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
                let converted = self.unit.and_then(|unit| unit.convert(typed)).transpose();
                let converted = converted.map_err(|remedy| {
                    let (name, typed) = (self.name, text::excerpt(typed));
                    InputError::refused(format!("`{name}` cannot be `{typed}`, as {remedy}"))
                })?;
                converted
                    .or(number)
                    .filter(|number| (min..=max).contains(number))
                    .map(Value::Number)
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
            Self::Number(min, max) if *max > 1e15 => write!(out, "a number from {min} to {max:e}"),
            Self::Number(min, max) => write!(out, "a number from {min} to {max}"),
            Self::Integer(min, max) => write!(out, "a whole number from {min} to {max}"),
            Self::Choice(choices) => out.write_str(&text::listed(choices, "or")),
            Self::Text(form) => out.write_str(form),
        }
    }
}

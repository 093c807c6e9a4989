use serde::{Deserialize, Serialize};

use crate::{ParameterKind, Point, text::listed};

/// Something that a user does to a world between two steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Input {
    /// The pointer goes down.
    Press(Point),
    /// The pointer moves while it is down.
    Drag(Point),
    /// The pointer comes up.
    Release(Point),
    /// One of the world's [`Action`]s, by name.
    Action(String),
    /// A parameter's name, and its new value as a user would type it.
    Set(String, String),
}

impl Input {
    /// The action called `name`.
    pub fn action(name: impl Into<String>) -> Self {
        Self::Action(name.into())
    }

    /// Gives the parameter called `name` a new value.
    pub fn set(name: impl Into<String>, value: impl ToString) -> Self {
        Self::Set(name.into(), value.to_string())
    }
}

/// A command that a world declares, such as `restart`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// In lower case, with hyphens between words.
    pub name: &'static str,
    /// One line on what it does.
    pub help: &'static str,
}

impl Action {
    /// Declares an action.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, help }
    }
}

/// Why a world did not take an input. The world is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The world declares no such parameter.
    #[error("there is no parameter `{found}`; this world has {}", listed(known, "and"))]
    UnknownParameter {
        /// The name that was given.
        found: String,
        /// The names that the world declares.
        known: Vec<&'static str>,
    },
    /// The world declares no such action.
    #[error("there is no action `{found}`; this world has {}", listed(known, "and"))]
    UnknownAction {
        /// The name that was given.
        found: String,
        /// The names that the world declares.
        known: Vec<&'static str>,
    },
    /// The value does not fit the parameter's declaration.
    #[error("`{name}` cannot be `{found}`; expected {expected}")]
    BadValue {
        /// The parameter.
        name: &'static str,
        /// The value that was given.
        found: String,
        /// What it takes.
        expected: ParameterKind,
    },
    /// A coordinate is infinite or not a number.
    #[error("a pointer's coordinates must be finite")]
    NotFinite,
    /// The world has its own reason.
    #[error("{0}")]
    Refused(String),
}

impl InputError {
    /// A refusal for a reason of the world's own.
    pub fn refused(reason: impl ToString) -> Self {
        Self::Refused(reason.to_string())
    }
}

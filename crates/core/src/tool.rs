//! What a world lets its users do, as data. The studio builds its buttons, keys and help from this.

use crate::{Color, names::keep_list, wire};

/// A command that a world declares, such as `restart`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Action {
    /// In lower case, with hyphens between words.
    pub name: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// What its button says.
    pub label: &'static str,
    /// The letter or digit that does it. It wins over the studio's own use of that key.
    pub key: Option<char>,
    /// Whether it comes as [`Input::ActionIn`](crate::Input::ActionIn) while there is a selection.
    pub local: bool,
    /// Whether it starts the run over. The studio points to such an action when the user edits a run
    /// that has met its fate.
    pub starts_over: bool,
    /// Whether it leaves nothing but the selection. The studio tries it on a copy, to tell the selection's fate.
    #[doc(hidden)]
    pub isolates: bool,
}

impl Action {
    /// Declares an action. One that is called `restart` is taken to [start over](Self::starts_over).
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        // That name has had this meaning since before an action could say so itself, and programs rely on it.
        let starts_over = matches!(name.as_bytes(), b"restart");
        Self { name, help, label: name, key: None, local: false, starts_over, isolates: false }
    }

    /// Gives its button other words than its name.
    pub const fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// Binds it to a key.
    pub const fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Says that it [starts the run over](Self::starts_over).
    pub const fn starting_over(self) -> Self {
        Self { starts_over: true, ..self }
    }

    /// Lets it act on a selection alone.
    pub const fn local(self) -> Self {
        Self { local: true, ..self }
    }

    /// Says that it [isolates](Self::isolates) the selection.
    #[doc(hidden)]
    pub const fn isolating(self) -> Self {
        Self { isolates: true, ..self.local() }
    }
}

/// A way to use the pointer that a world declares, such as `pencil`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Tool {
    /// In lower case, with hyphens between words.
    pub name: &'static str,
    /// Which inputs it gives.
    pub kind: ToolKind,
    /// One line on how to use it.
    pub help: &'static str,
    /// Whether only a drag works it. A click then jumps to the ghost under the pointer, or else
    /// comes as a `Press` and a `Release`.
    pub only_drags: bool,
    /// Whether the world takes each move of a drag quickly, however large it is. Otherwise the studio holds back
    /// a drag in a large world until it ends.
    #[doc(hidden)]
    pub is_always_quick: bool,
    /// What a brush can be dipped in. With the third of these, the brush `pencil` goes by the name `pencil-3`.
    #[doc(hidden)]
    pub inks: &'static [Ink],
}

/// One of the things that a brush can paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink {
    /// What it is called.
    pub name: &'static str,
    /// How it looks in the dark theme.
    pub color: Color,
}

/// Which [`Input`](crate::Input)s a tool gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToolKind {
    /// A `Press` or a `PressWith`, any number of `Drag`s, and a `Release`.
    Pointer,
    /// A `Brush` for each move of the pointer while it is down.
    Brush,
    /// Marks a rectangle of whole units. Moving, turning and cutting it come as the local action of
    /// this name, which must empty it, and a `Paste` of its [`copy`](crate::World::copy).
    Select(&'static str),
    /// A `Paste` of one of these patterns, each after its name.
    Stamp(&'static [(&'static str, &'static str)]),
}

impl Tool {
    /// Declares a tool.
    pub const fn new(name: &'static str, kind: ToolKind, help: &'static str) -> Self {
        Self { name, kind, help, only_drags: false, is_always_quick: false, inks: &[] }
    }

    /// Leaves clicks to the ghosts and to the world.
    pub const fn only_drags(self) -> Self {
        Self { only_drags: true, ..self }
    }

    /// Gives a brush these `inks`. Each distinct list is kept for good, as by [`keep_name`](crate::keep_name).
    #[doc(hidden)]
    pub fn with_inks(self, inks: Vec<Ink>) -> Self {
        Self { inks: keep_list(&wire::encode(&inks), inks), ..self }
    }

    /// The name that it goes by with the ink of this `number`, which counts from 1.
    #[doc(hidden)]
    pub fn name_with_ink(&self, number: usize) -> String {
        if number > 1 { format!("{}-{number}", self.name) } else { self.name.to_owned() }
    }

    /// The number of the ink with which it goes by `name`, if it does with any.
    #[doc(hidden)]
    pub fn ink_in(&self, name: &str) -> Option<usize> {
        let (own, number) = name.trim().rsplit_once('-').unwrap_or((name.trim(), "1"));
        let is_one = |number: &usize| (1..=self.inks.len().max(1)).contains(number);
        number.parse().ok().filter(is_one).filter(|_| own.eq_ignore_ascii_case(self.name))
    }
}

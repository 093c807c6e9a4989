//! Worlds that are known by name.

use super::Reader;

/// A source that is known by name, as a gallery shows it.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What to give as the source.
    pub name: &'static str,
    /// What the gallery calls it.
    pub title: &'static str,
    /// One line on what it shows.
    pub description: &'static str,
    /// The step at which it looks most like itself.
    pub thumbnail_step: u64,
    /// Whether it is there to be won.
    pub is_puzzle: bool,
}

/// An example that is made by reading a text.
pub struct Recipe<W> {
    pub(super) example: Example,
    pub(super) text: &'static str,
    pub(super) settings: &'static [(&'static str, &'static str)],
    pub(super) read: Reader<W>,
}

impl Example {
    /// The heading at the top of the gallery, under which each kind has its best examples.
    pub const FIRST_SHELF: &str = "Worlds";

    /// One that is shown at its start.
    pub const fn new(name: &'static str, title: &'static str, description: &'static str) -> Self {
        Self { name, title, description, thumbnail_step: 0, is_puzzle: false }
    }

    /// It is what `read` makes of `text`.
    pub const fn of<W>(self, read: Reader<W>, text: &'static str) -> Recipe<W> {
        Recipe { example: self, text, settings: &[], read }
    }
}

impl<W> Recipe<W> {
    /// Its example, and the text that it is read from.
    #[doc(hidden)]
    pub const fn parts(&self) -> (Example, &'static str) {
        (self.example, self.text)
    }

    /// With these names and values of parameters.
    pub const fn with(self, settings: &'static [(&'static str, &'static str)]) -> Self {
        Self { settings, ..self }
    }

    /// The gallery shows it at this step.
    pub const fn shown_at(self, thumbnail_step: u64) -> Self {
        Self { example: Example { thumbnail_step, ..self.example }, ..self }
    }

    /// It is there to be won.
    pub const fn puzzle(self) -> Self {
        Self { example: Example { is_puzzle: true, ..self.example }, ..self }
    }
}

//! The worlds that come built in.

mod shelves;

use std::sync::LazyLock;

use ghostline_files::Shelves;

use crate::format::Format;
use shelves::SHELVES;

/// A source that is known by name.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What to give as the source.
    pub name: &'static str,
    /// What the gallery calls it.
    pub title: &'static str,
    /// The step at which it looks most like itself.
    pub thumbnail_step: u64,
    /// One line on what it shows.
    pub description: &'static str,
    /// Whether it is there to be won.
    pub is_puzzle: bool,
    pub(crate) format: Format,
    pub(crate) text: &'static str,
    pub(crate) settings: &'static [(&'static str, &'static str)],
}

impl Example {
    const fn new(name: &'static str, title: &'static str, description: &'static str) -> Self {
        let (format, text, settings) = (Format::Ghost, "", &[]);
        Self {
            name,
            title,
            thumbnail_step: 0,
            description,
            is_puzzle: false,
            format,
            text,
            settings,
        }
    }

    const fn of(self, format: Format, text: &'static str) -> Self {
        Self { format, text, ..self }
    }

    const fn with(self, settings: &'static [(&'static str, &'static str)]) -> Self {
        Self { settings, ..self }
    }

    const fn shown_at(self, thumbnail_step: u64) -> Self {
        Self { thumbnail_step, ..self }
    }

    const fn puzzle(self) -> Self {
        Self { is_puzzle: true, ..self }
    }
}

/// The examples as a gallery shows them.
pub(crate) fn shelves() -> Shelves {
    static CARDS: LazyLock<Vec<(&str, Vec<ghostline_files::Example>)>> = LazyLock::new(|| {
        let card =
            |&Example { name, title, thumbnail_step, description, is_puzzle, .. }: &Example| {
                ghostline_files::Example { name, title, thumbnail_step, description, is_puzzle }
            };
        SHELVES
            .iter()
            .map(|&(heading, examples)| (heading, examples.iter().map(card).collect()))
            .collect()
    });
    &CARDS
}

/// Every example.
pub fn all() -> impl Iterator<Item = &'static Example> {
    SHELVES.iter().flat_map(|&(_, examples)| examples)
}

/// What `ghostline demo` shows: one of each world.
pub const DEMO: [&str; 3] = ["dozen", "valleys", "switchback"];

pub(crate) fn find(name: &str) -> Option<&'static Example> {
    all().find(|example| example.name.eq_ignore_ascii_case(name))
}

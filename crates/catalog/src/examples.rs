//! The worlds that are known by name.

use ghostline_core::kind::{Example, Shelved};

use crate::registry::{self, Entry};

/// What `ghostline demo` shows: one of each world.
pub const DEMO: [&str; 3] = ["dozen", "valleys", "switchback"];

/// Every example, in the order of the gallery.
pub fn all() -> impl Iterator<Item = &'static Example> {
    registry::shelves().iter().flat_map(|(_, examples)| examples)
}

/// Every example in the same order, after the name of its kind of world.
pub fn with_worlds() -> impl Iterator<Item = (&'static str, &'static Example)> {
    all().filter_map(|example| Some((find(example.name)?.0.kind.name, example)))
}

pub(crate) fn find(name: &str) -> Option<(&'static Entry, &'static Shelved)> {
    let mut all =
        registry::entries().flat_map(|entry| entry.kind.examples.iter().map(move |it| (entry, it)));
    all.find(|(_, shelved)| shelved.example.name.eq_ignore_ascii_case(name))
}

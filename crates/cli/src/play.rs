//! The commands that open a window.

use std::sync::Arc;

use anyhow::Result;
use ghostline_catalog::AnyWorld;
use ghostline_catalog::library::{self, Registered};
use ghostline_core::timeline::DEFAULT_MEMORY;
use ghostline_studio::{Folders, Studio};

use crate::{arguments, open::open};

pub use ghostline_studio::has_display;

pub fn gallery() -> Result<()> {
    Ok(ghostline_studio::run(studio(folders()))?)
}

pub fn play(mut source: arguments::Source) -> Result<()> {
    let folders = folders();
    if let Some(own) = library::stand_in(&source.source, &folders.documents) {
        source.source = own.into();
    }
    let timeline = open(&source)?.with_memory(DEFAULT_MEMORY);
    Ok(ghostline_studio::run(studio(folders).playing(timeline, &source.source))?)
}

/// A program with worlds of its own keeps its unsaved work apart, since no other could open it.
fn folders() -> Folders {
    let own = ghostline_catalog::own_kind().map(|name| format!("studio-of-{name}"));
    Folders::of_user(own.as_deref().unwrap_or("studio"))
}

fn studio(folders: Folders) -> Studio<AnyWorld> {
    Studio::new(Some(Arc::new(Registered)), folders)
}

//! The commands that open a window.

use std::sync::Arc;

use anyhow::Result;
use ghostline_catalog::library::{self, Registered};
use ghostline_catalog::{AnyWorld, Cause, Error};
use ghostline_core::timeline::DEFAULT_MEMORY;
use ghostline_studio::{Folders, Studio};

use crate::{arguments, open::open};

pub use ghostline_studio::has_display;

pub fn gallery() -> Result<()> {
    library::expect_window();
    Ok(ghostline_studio::run(studio(folders()))?)
}

pub fn play(mut source: arguments::Source) -> Result<()> {
    library::expect_window();
    let folders = folders();
    if let Some(own) = library::own_file_for_example(&source.source, &folders.documents) {
        source.source = own.into();
    }
    let timeline = match open(&source) {
        // The studio asks the user instead.
        Err(error) if is_untrusted(&error) && !source.is_piped() => {
            return Ok(ghostline_studio::run(studio(folders).asking_to_trust(&source.source))?);
        }
        opened => opened?.with_memory(DEFAULT_MEMORY),
    };
    Ok(ghostline_studio::run(studio(folders).playing(timeline, &source.source))?)
}

fn is_untrusted(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &Error| matches!(error.cause(), Cause::Untrusted))
}

/// A program with worlds of its own keeps its unsaved work apart, since no other could open it.
fn folders() -> Folders {
    let own = ghostline_catalog::own_kind().map(|name| format!("studio-of-{name}"));
    Folders::of_user(own.as_deref().unwrap_or("studio"))
}

fn studio(folders: Folders) -> Studio<AnyWorld> {
    Studio::new(Some(Arc::new(Registered)), folders)
}

//! Files, as far as they are the same for every world: saving one safely, and the [`Library`] through
//! which a program opens and saves worlds without knowing which there are.
//!
//! It lies below the catalog, so the studio can use it and still be unable to name a world.

pub mod disk;
mod library;

pub use library::{Library, LibraryError, Opened, Reason, Shelves};

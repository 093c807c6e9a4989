//! The one list of worlds: how each is opened and saved, the built-in examples, and `.ghost` documents.

mod any_world;
pub mod arrays;
mod contents;
pub mod document;
mod error;
pub mod examples;
mod format;
pub mod layers;
pub mod library;
pub mod link;
pub mod save;
mod sidecars;
mod source;
mod template;

pub use any_world::AnyWorld;
pub use contents::read_text;
pub use error::{Cause, Error};
pub use ghostline_files::disk;
pub use source::{Opened, Source};
pub use template::Template;

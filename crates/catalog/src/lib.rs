//! The kinds of world that a program knows, and all that follows from their declarations: opening a
//! source, saving, examples, layers and `.ghost` documents.

mod any_world;
mod contents;
pub mod document;
mod dyn_world;
mod error;
pub mod examples;
mod formats;
pub mod layers;
pub mod library;
pub mod link;
mod opening;
pub mod recording;
mod registry;
pub mod save;
mod sidecars;
mod source;
#[cfg(not(target_family = "wasm"))]
pub mod streaming;
mod template;

pub use any_world::AnyWorld;
pub use contents::read_text;
pub use error::{Cause, Error};
pub use ghostline_files::disk;
pub use opening::{remarks, restore, too_late};
pub use registry::{NameTaken, is_interpreted, own_kind, program_name};
pub use registry::{PYTHON_EXTENSION, PYTHON_KIND, register, register_built_in};
pub use source::{Opened, Source};
pub use template::Template;

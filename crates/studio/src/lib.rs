//! The window in which any world is played, drawn on, and looked ahead in. It works through the
//! `World` trait alone.
//!
//! A [`Studio`] holds the gallery, the files, and the `Workbench` of the open world. On each frame,
//! keys and panels give `Command`s, `time` moves the present and works out a little more of the
//! future, and `canvas` paints what has changed.
//!
//! Each of these modules uses only those before it: `futures`, `controls`, `worker`, `time`, `canvas`, `files`,
//! `panels`, `workbench`, `puzzles`, `studio`.

mod canvas;
mod command;
mod controls;
mod files;
mod futures;
mod job;
mod notices;
mod panels;
mod puzzles;
mod reloader;
mod studio;
mod time;
#[cfg(not(target_family = "wasm"))]
mod window;
mod workbench;
mod worker;

pub use files::Folders;
pub use studio::Studio;
#[cfg(not(target_family = "wasm"))]
pub use window::{WindowError, has_display, run};
pub use worker::{Finding, Host, Outcome, WorkerRequest};

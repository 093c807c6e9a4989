//! The studio in a browser. The scripts in `site` do all that touches the page: storage, downloads,
//! links and workers.
//!
//! The site's module is a whole program, the same that runs natively, and this crate adds the functions
//! that the scripts call. The program's `main` runs first, in the page and in every worker, so the kinds
//! of world that it registers are known in all of them.
#![cfg(target_family = "wasm")]

mod app;
mod downloads;
mod editing;
mod host;
mod python;
mod worker;
mod workers;

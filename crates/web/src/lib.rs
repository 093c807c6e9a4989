//! The studio in a browser. The scripts in `site` do all that touches the page: storage, downloads,
//! links and workers.
#![cfg(target_family = "wasm")]

mod app;
mod downloads;
mod host;
mod worker;

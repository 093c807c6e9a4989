//! Which drafts other windows have open.
//!
//! A window claims the draft of its world, and any number of windows may claim the same one. A claim
//! is a lock of the system's or the browser's, so it ends with its window, even in a crash.

#[cfg_attr(target_family = "wasm", path = "page.rs")]
mod native;

pub use native::Claims;

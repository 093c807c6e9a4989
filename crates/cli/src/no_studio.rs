//! Stands in for `play.rs` in a program that was built with no window.

use anyhow::{Result, bail};

use crate::arguments;

pub fn has_display() -> bool {
    false
}

pub fn gallery() -> Result<()> {
    bail!(
        "this build has no studio, which comes with the archives and with `cargo install`; `record` makes pictures with no window"
    )
}

pub fn play(_: arguments::Source) -> Result<()> {
    gallery()
}

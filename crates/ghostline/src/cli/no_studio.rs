//! Stands in for `play.rs` in a program that was built with no window.

use anyhow::{Result, bail};

use crate::arguments;

pub fn has_display() -> bool {
    false
}

pub fn gallery() -> Result<()> {
    bail!(
        "this program was built without the `studio` feature; `record` makes pictures with no window"
    )
}

pub fn play(_: arguments::Source) -> Result<()> {
    gallery()
}

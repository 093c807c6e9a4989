//! The original's `.pinhole` files.

use std::io::{self, Write};

use ghostline_core::text::locate_json;

use crate::saved::{Saved, VERSION};
use crate::{Pinhole, PinholeError, walls::Walls};

/// Reads a level, and the frame that it says it is.
pub fn read(text: &str) -> Result<(u64, Pinhole), PinholeError> {
    let saved: Saved = serde_json::from_str(text).map_err(|error| locate_json(text, &error))?;
    Ok((saved.step.unwrap_or(0), saved.into_game()?))
}

pub(crate) fn write(game: &Pinhole, step: u64, mut out: impl Write) -> io::Result<()> {
    let walls = Walls::new(game.walls.flattened(), Vec::new(), None);
    let mut saved = Saved::of(&Pinhole { walls, ..game.clone() });
    saved.step = (step > 0).then_some(step);
    saved.version = saved.is_extended().then_some(VERSION);
    serde_json::to_writer_pretty(&mut out, &saved)?;
    writeln!(out)
}

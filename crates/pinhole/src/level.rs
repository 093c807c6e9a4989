//! `.pinhole` files.

use std::io::{self, Write};

use ghostline_core::text::locate_json;

use crate::saved::{Saved, VERSION, Whole};
use crate::{Pinhole, PinholeError, shared::Shared};

/// Reads a level, and the frame that it says it is.
pub fn read(text: &str) -> Result<(u64, Pinhole), PinholeError> {
    let saved: Saved = serde_json::from_str(text).map_err(|error| locate_json(text, &error))?;
    Ok((saved.step.map_or(0, |step| step.0), saved.into_game()?))
}

/// A level opens ready to play. The drawn walls become its own, except in a puzzle, which they solve.
pub(crate) fn write(game: &Pinhole, step: u64, mut out: impl Write) -> io::Result<()> {
    let mut game = Pinhole { gesture: None, ..game.clone() };
    game.settings.is_editing = false;
    if !game.settings.is_puzzle() {
        (game.level, game.drawn) = (Shared::new(game.flattened()), Shared::default());
    }
    let mut saved = Saved::of(&game);
    saved.step = (step > 0).then_some(Whole(step));
    let serde_json::Value::Object(keys) = serde_json::to_value(&saved)? else { return Ok(()) };
    // The original's three keys need no version.
    let mut separator = "{\n".to_owned();
    if keys.len() > 3 {
        separator += &format!("  \"version\": {VERSION},\n");
    }
    for (key, value) in &keys {
        write!(out, "{}  \"{key}\": ", std::mem::replace(&mut separator, ",\n".to_owned()))?;
        match value.as_array().filter(|items| items.len() > 2 && items[0].is_array()) {
            Some(items) => {
                let lines: Vec<String> = items.iter().map(|item| format!("    {item}")).collect();
                write!(out, "[\n{}\n  ]", lines.join(",\n"))?
            }
            None => write!(out, "{value}")?,
        }
    }
    writeln!(out, "\n}}")
}

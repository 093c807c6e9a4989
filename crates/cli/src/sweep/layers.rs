//! `--also` in a sweep: a file for each row.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ghostline_catalog::{AnyWorld, disk, layers};
use ghostline_core::Sweep;

use crate::outputs::Outputs;

/// More files than this are surely a slip.
const MOST_ROWS: u64 = 100_000;

/// Each layer's name, and the pattern of its files' names.
pub type Layers = [(String, PathBuf)];

/// `{NAME}` in the `pattern` stands for that parameter's value. One that has no such place is added to the name.
fn file_of(pattern: &Path, settings: &[(String, String)]) -> PathBuf {
    let mut name = disk::without_gzip(pattern).with_extension("").to_string_lossy().into_owned();
    let ending = pattern.to_string_lossy().get(name.len()..).unwrap_or_default().to_owned();
    for (parameter, value) in settings {
        let is_safe = |letter: char| letter.is_alphanumeric() || ".,+-%".contains(letter);
        let (value, place) = (value.replace(|it| !is_safe(it), "_"), format!("{{{parameter}}}"));
        name = match name.contains(&place) {
            true => name.replace(&place, &value),
            false => format!("{name}-{parameter}-{value}"),
        };
    }
    (name + &ending).into()
}

/// Refuses before any work what could not be saved, or would take the place of another file of this command.
pub fn check(wanted: &Layers, sweep: &Sweep, world: &AnyWorld, outputs: &Outputs) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    ensure!(sweep.rows().end <= MOST_ROWS, "--also is limited to {MOST_ROWS} rows");
    let mut names = HashSet::new();
    for (layer, pattern) in wanted {
        layers::check_destination(world, layer, pattern)?;
        for file in sweep.rows().map(|row| file_of(pattern, &sweep.settings(row))) {
            let name = file.display().to_string();
            ensure!(
                !name.contains('{'),
                "{name}: what stands in braces must be a parameter that is varied"
            );
            ensure!(
                names.insert(name.to_lowercase()),
                "{name}: two rows or layers would go to this one file"
            );
            outputs.check(&file)?;
        }
    }
    Ok(())
}

/// Saves the layers of the row that has these `settings`.
pub fn save(
    wanted: &Layers,
    settings: &[(String, String)],
    world: &AnyWorld,
) -> Result<(), String> {
    let save = |(layer, pattern): &(String, PathBuf)| {
        layers::save_layer(world, layer, file_of(pattern, settings))
    };
    wanted.iter().try_for_each(|it| save(it).map(drop)).map_err(|error| error.to_string())
}

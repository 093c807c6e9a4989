//! Real elevation models against the fills that topotoolbox and RichDEM agree on.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ghostline::{Budget, Source, Value, World};

pub fn fills_match(folder: &Path) -> Result<usize> {
    let sources = fs::read_to_string(folder.join("SOURCES.txt"))?;
    let references: Vec<&str> =
        sources.lines().filter(|line| line.contains(" wet cells ")).collect();
    ensure!(!references.is_empty(), "SOURCES.txt has no reference fills");
    for line in &references {
        let name = line.split(' ').next().context("no name")?;
        let theirs: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        let terrain = Source::new(folder.join(name)).open()?.timeline.present().clone();
        let summary = terrain.fate(&Budget::default()).state.summary();
        let keys = ["nodata_cells", "wet_cells", "depth_sum", "max_depth"];
        let ours = keys.map(|key| summary.get(key).and_then(Value::as_number).unwrap_or(f64::NAN));
        // The references have four decimals, and come from heights that were rounded to f32.
        let tolerances = [0.0, 0.0, 1e-3, 2e-4];
        let agree = (0..4)
            .all(|key| theirs.get(key).is_some_and(|it| (it - ours[key]).abs() <= tolerances[key]));
        ensure!(agree, "{name}: {keys:?} are {ours:?}, and should be {theirs:?}");
    }
    Ok(references.len())
}

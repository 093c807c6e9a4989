//! The puddle's closed form, through the real program.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{best_seconds, heading};
use crate::tools::output;

pub fn run(program: &Path, scratch: &Path) -> Result<()> {
    heading(
        "`fate` of walls up to a billion high, with reading the file",
        &["Walls", "Layout", "Seconds"],
    );
    let file = scratch.join("walls.heights");
    for (walls, layout, separator) in [
        (1_000_000, "one column", "\n"),
        (10_000_000, "one column", "\n"),
        (10_000_000, "one row", ","),
    ] {
        let height = |wall: u64| {
            (wall.wrapping_mul(wall).wrapping_mul(0x9e37_79b9_7f4a_7c15) % 1_000_000_001)
                .to_string()
        };
        fs::write(&file, (0..walls).map(height).collect::<Vec<_>>().join(separator))?;
        let seconds = best_seconds(3, || output(Command::new(program).arg("fate").arg(&file)))?;
        println!("| {walls} | {layout} | {seconds:.2} |");
    }
    Ok(())
}

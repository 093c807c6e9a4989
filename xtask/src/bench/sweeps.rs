//! The census, the cycles of a torus and a sweep, through the real program.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{best_seconds, heading};
use crate::tools::output;

pub fn run(program: &Path) -> Result<()> {
    heading("Whole commands", &["Command", "Seconds on one thread", "On two"]);
    for line in
        ["census --soups 100000", "sweep soup:32x32 --set torus=64 --vary seed=1..2000", "cycles 5"]
    {
        let [one, two] = ["1", "2"].map(|threads| {
            best_seconds(2, || {
                output(Command::new(program).args(line.split(' ')).args(["--threads", threads]))
            })
        });
        println!("| `{line}` | {:.1} | {:.1} |", one?, two?);
    }
    Ok(())
}

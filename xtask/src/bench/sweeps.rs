//! The census, the cycles of a torus and a sweep, through the real program.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{best_seconds, heading};
use crate::tools::{EARLIER, output};

const SOUPS: u32 = 100_000;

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
    let Some(earlier) = std::env::var_os(EARLIER) else {
        println!("\n{EARLIER} names no other build to compare the census with.");
        return Ok(());
    };
    heading("The census on one thread", &["Build", "Soups a second"]);
    let mut builds =
        [("This", program, f64::INFINITY), ("The other", earlier.as_ref(), f64::INFINITY)];
    for turn in 0..2 * builds.len() {
        let (_, program, best) = &mut builds[turn % 2];
        let words = ["census", "--threads", "1", "--soups", &SOUPS.to_string()];
        *best = best_seconds(1, || output(Command::new(&program).args(words)))?.min(*best);
    }
    builds
        .iter()
        .for_each(|(name, _, seconds)| println!("| {name} | {:.0} |", f64::from(SOUPS) / seconds));
    Ok(())
}

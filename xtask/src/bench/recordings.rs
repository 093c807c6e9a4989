//! Recordings with their futures, as whole commands on all cores.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{heading, keep_least};
use crate::tools::{self, EARLIER};

const TURNS: usize = 5;

pub fn run(program: &Path, scratch: &Path) -> Result<()> {
    if !tools::has(tools::TIME) {
        return Ok(());
    }
    let mut builds = vec![("This", program.to_owned())];
    builds.extend(std::env::var_os(EARLIER).map(|path| ("The other", PathBuf::from(path))));
    heading("Recordings", &["Command", "Build", "Seconds", "CPU seconds", "File's MB", "Peak MB"]);
    for (line, file) in [
        ("record switchback --future -o", "a.gif"),
        ("record half-pipe --future --steps 60 -o", "a.html"),
        ("record soup --steps 300 --future -o", "b.gif"),
    ] {
        let mut least = vec![[f64::INFINITY; 4]; builds.len()];
        for turn in 0..TURNS * builds.len() {
            let (build, path) = (turn % builds.len(), scratch.join(file));
            let cost =
                tools::cost(Command::new(&builds[build].1).args(line.split(' ')).arg(&path))?;
            let figures = [
                cost.seconds,
                cost.cpu_seconds,
                path.metadata()?.len() as f64 / 1e6,
                cost.megabytes,
            ];
            keep_least(&mut least[build], figures);
            std::fs::remove_file(path)?;
        }
        for ((name, _), [seconds, cpu, size, peak]) in builds.iter().zip(least) {
            println!(
                "| `{line} {file}` | {name} | {seconds:.2} | {cpu:.2} | {size:.2} | {peak:.0} |"
            );
        }
    }
    Ok(())
}

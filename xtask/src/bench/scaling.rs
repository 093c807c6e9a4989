//! Whether ten times the job takes no more than ten times the time and the memory.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use ghostline::{Input, Point};

use super::heading;
use crate::tools::{self, Cost};

/// Each has a unit, a usual count of it, a command that prepares, and the one that is measured. In
/// them `SIDE` is the side of a square of that count.
const JOBS: [(&str, u64, &str, &str); 19] = [
    ("cells", 4_000_000, "run soup:SIDE --steps 0 -o a.rle", "run a.rle --steps 16 -o b.rle"),
    ("cells", 4_000_000, "run soup:SIDE --steps 0 -o a.cells", "run a.cells --steps 0 -o b.cells"),
    ("cells", 1_000_000, "run soup:SIDE --steps 0 -o a.life", "run a.life --steps 0 -o b.lif"),
    ("cells", 4_000_000, "run soup:SIDE --steps 0 -o a.mc", "run a.mc --steps 0 -o b.mc.gz"),
    (
        "cells",
        4_000_000,
        "run soup:SIDE --set torus=SIDE --steps 9 -o a.ghost",
        "run a.ghost --steps 99 -o b.ghost",
    ),
    ("cells", 1_000_000, "run landscape:SIDE --steps 0 -o a.asc", "run a.asc --steps 9 -o b.asc"),
    ("cells", 1_000_000, "run landscape:SIDE --steps 0 -o a.csv", "run a.csv --steps 0 -o b.npy"),
    (
        "cells",
        4_000_000,
        "run landscape:SIDE --steps 0 -o a.tif",
        "fate a.tif -o b.tif --also lakes=b.csv",
    ),
    ("walls", 1_000_000, "", "fate walls.heights -o b.ghost"),
    ("walls", 10_000, "", "run walls.pinhole --steps 1000 -o b.pinhole"),
    ("drawn walls", 4_000, "", "run drawn-at-once.ghost --steps 100 -o b.ghost"),
    ("drawn walls", 4_000, "", "run drawn-in-turn.ghost --steps COUNT -o b.ghost"),
    ("drawn walls", 4_000, "", "run drawn-in-turn-classic.ghost --steps COUNT -o b.ghost"),
    ("steps", 100_000, "", "run billiard --steps COUNT --trace b.csv"),
    ("frames", 500, "", "record soup --steps COUNT --every 1 -o b.gif"),
    ("frames", 200, "", "record pinhole --steps COUNT --every 1 -o b.html"),
    ("pixels", 1_000_000, "", "record landscape --future --size SIDE -o b.png"),
    ("rows", 1_000, "", "sweep soup:16 --set torus=16 --vary seed=1..COUNT -o b.csv"),
    ("soups", 1_000, "", "census --soups COUNT"),
];

pub fn run(program: &Path, scratch: &Path) -> Result<()> {
    if !tools::has(tools::TIME) {
        return Ok(());
    }
    heading(
        "Ten times the job",
        &["Command", "Usual size", "Seconds", "Growth", "Peak MB", "Growth"],
    );
    for (unit, usual, preparation, job) in JOBS {
        let measure = |count: u64| -> Result<Cost> {
            let run = |line: &str| {
                let line = line
                    .replace("SIDE", &count.isqrt().to_string())
                    .replace("COUNT", &count.to_string());
                tools::cost(Command::new(program).args(line.split(' ')).current_dir(scratch))
            };
            match job
                .split(' ')
                .find(|word| word.starts_with("walls.") || word.starts_with("drawn-"))
            {
                Some(name) if name.starts_with("drawn-") => {
                    fs::write(scratch.join(name), drawing(name, count))?
                }
                Some(name) => fs::write(scratch.join(name), walls(name, count))?,
                None if preparation.is_empty() => {}
                None => drop(run(preparation)?),
            }
            let [one, other] = [run(job)?, run(job)?];
            Ok(if one.seconds < other.seconds { one } else { other })
        };
        let [small, large] = [measure(usual)?, measure(10 * usual)?];
        let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
        let job = job.replace("COUNT", "N").replace("SIDE", "N");
        println!(
            "| `{job}` | {usual} {unit} | {:.2} | {time:.1} | {:.0} | {memory:.1} |",
            small.seconds, small.megabytes
        );
    }
    Ok(())
}

/// A document whose inputs draw `count` walls in rows below a ball that rolls on a floor: all at the
/// first step, or one at each step.
fn drawing(name: &str, count: u64) -> String {
    let drag = |wall: u64| {
        let step = if name.contains("in-turn") { wall } else { 0 };
        let from = Point::new((wall % 200 * 30) as f64, -100.0 - (wall / 200 * 10) as f64);
        let to = Point::new(from.x + 20.0, from.y + 5.0);
        [Input::Press(from), Input::Drag(to), Input::Release(to)].map(|input| (step, input))
    };
    let start = serde_json::json!({
        "physics": if name.contains("classic") { "classic" } else { "rolling" },
        "parameters": {"vx": 0.1}, "spawn": [0, 200], "walls": [[[-100, 0], [100_000, 0]]],
    });
    let document = serde_json::json!({
        "format": "ghostline", "version": 1, "world": "pinhole", "step": 0, "first_step": 0,
        "start": start, "inputs": (0..count).flat_map(drag).collect::<Vec<_>>(),
    });
    document.to_string()
}

fn walls(name: &str, count: u64) -> String {
    let (heights, is_level) =
        ((0..count).map(|wall| (wall, wall * wall % 1009)), name.ends_with(".pinhole"));
    if !is_level {
        return heights.map(|(_, height)| format!("{height}\n")).collect();
    }
    let points: Vec<_> = heights.map(|(wall, height)| [wall, height / 100]).collect();
    serde_json::json!({"physics": "rolling", "spawn": [300, 200], "walls": [points]}).to_string()
}

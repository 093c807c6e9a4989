//! Life on the plane beside bgolly, as whole commands on one thread.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{best_seconds, heading};
use crate::tools::{self, Cost, output};

/// We and bgolly take turns this often.
const TURNS: usize = 3;

const REGULAR: [(&str, u32); 5] = [
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/metacatacryst.mc", 28),
    ("HashLife/linear-propagator-p237228340.mc.gz", 22),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18),
    ("Life/Miscellaneous/twinprimes.rle", 17),
];

#[derive(Clone, Copy)]
struct Timing {
    seconds: f64,
    megabytes: f64,
    population: u64,
}

pub fn run(program: &Path, scratch: &Path) -> Result<()> {
    let is_possible = tools::has("bgolly") && tools::has(tools::TIME);
    let Some(patterns) = tools::golly_patterns().filter(|_| is_possible) else { return Ok(()) };
    compare(program, &patterns, "Regular patterns", "HashLife", &REGULAR)?;

    heading(
        "Beside QuickLife, milliseconds",
        &["Pattern", "Generation", "Ghostline", "bgolly", "Times as fast"],
    );
    for (source, generation) in [("acorn", 5206), ("soup:1024x1024", 1000)] {
        let file = scratch.join("chaos.rle");
        output(Command::new(program).args(["run", source, "--steps", "0", "-o"]).arg(&file))?;
        race(program, &file, generation, "QuickLife")?;
        let [mut ours, mut theirs] = commands(program, &file, generation, "QuickLife");
        let (ours, theirs) =
            (best_seconds(20, || output(&mut ours))?, best_seconds(20, || output(&mut theirs))?);
        println!(
            "| {source} | {generation} | {:.1} | {:.1} | {:.1} |",
            ours * 1e3,
            theirs * 1e3,
            theirs / ours
        );
    }

    heading("With little memory", &["`--memory`", "Seconds", "Peak MB"]);
    for memory in ["1G", "32M", "16M"] {
        let [mut command, _] =
            commands(program, &patterns.join(REGULAR[1].0), 1 << REGULAR[1].1, "");
        let Timing { seconds, megabytes, .. } = timed(command.args(["--memory", memory]))?;
        println!("| {memory} | {seconds:.2} | {megabytes:.0} |");
    }

    heading("Fates", &["Source", "Milliseconds"]);
    for source in ["r-pentomino", "acorn", "gun", "soup:1024x1024"] {
        let seconds = best_seconds(TURNS, || output(Command::new(program).args(["fate", source])))?;
        println!("| {source} | {:.0} |", seconds * 1e3);
    }
    let Some(patterns) = tools::golly_patterns() else { return Ok(()) };
    let iwona = patterns.join("Life/Methuselahs/iwona.rle");
    for words in [&["fate"][..], &["run", "--steps", "28786"]] {
        let seconds =
            best_seconds(TURNS, || output(Command::new(program).args(words).arg(&iwona)))?;
        println!("| Iwona, `{}` | {:.0} |", words.join(" "), seconds * 1e3);
    }
    Ok(())
}

/// A table of `runs`, each a file among the `patterns` and the power of two that it is run to.
pub fn compare(
    program: &Path,
    patterns: &Path,
    title: &str,
    algorithm: &str,
    runs: &[(&str, u32)],
) -> Result<()> {
    let columns =
        ["Pattern", "Generation", "Ghostline", "bgolly", "Times as fast", "Our MB", "Its MB"];
    heading(&format!("{title} beside {algorithm}, seconds"), &columns);
    let mut product = 1.0;
    for &(name, power) in runs {
        let [ours, theirs] = race(program, &patterns.join(name), 1 << power, algorithm)?;
        let (name, ratio) =
            (name.rsplit('/').next().unwrap_or(name), theirs.seconds / ours.seconds);
        println!(
            "| `{name}` | 2^{power} | {:.2} | {:.2} | {ratio:.1} | {:.0} | {:.0} |",
            ours.seconds, theirs.seconds, ours.megabytes, theirs.megabytes
        );
        product *= ratio;
    }
    println!("\nThe geometric mean is {:.1}.", libm::pow(product, 1.0 / runs.len() as f64));
    Ok(())
}

/// bgolly is told to take one step of the whole length, which is its quickest way.
fn commands(program: &Path, file: &Path, generation: u64, algorithm: &str) -> [Command; 2] {
    let (mut ours, mut theirs, generation) =
        (Command::new(program), Command::new("bgolly"), generation.to_string());
    ours.args(["run", "--threads", "1", "--json", "--steps", &generation]).arg(file);
    theirs
        .args([
            "-a",
            algorithm,
            "-s",
            tools::GOLLY_RULES,
            "-M",
            "4000",
            "-m",
            &generation,
            "-i",
            &generation,
        ])
        .arg(file);
    [ours, theirs]
}

fn race(program: &Path, file: &Path, generation: u64, algorithm: &str) -> Result<[Timing; 2]> {
    let commands = commands(program, file, generation, algorithm);
    let mut best = [timed(&commands[0])?, timed(&commands[1])?];
    ensure!(
        best[0].population == best[1].population,
        "the populations of {} differ",
        file.display()
    );
    for _ in 1..TURNS {
        for (best, command) in best.iter_mut().zip(&commands) {
            best.seconds = best.seconds.min(timed(command)?.seconds);
        }
    }
    Ok(best)
}

fn timed(command: &Command) -> Result<Timing> {
    let Cost { printed: report, seconds, megabytes } = tools::cost(command)?;
    let population = match serde_json::from_str::<serde_json::Value>(&report) {
        Ok(json) => json["population"].as_u64(),
        Err(_) => report.split_whitespace().last().and_then(|it| it.replace(',', "").parse().ok()),
    };
    Ok(Timing { seconds, megabytes, population: population.context("no population")? })
}

//! Life on the plane beside bgolly, as whole commands on one thread.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{best_of_each, best_seconds, heading, life::VECTOR_BITS};
use crate::tools::{self, Cost, output};

/// We and bgolly take turns this often.
const TURNS: usize = 5;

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
        &[
            "Pattern",
            "Generation",
            "Ghostline",
            "bgolly",
            "Times as fast",
            "With 256 bits",
            "With 128",
        ],
    );
    let chaos = scratch.join("chaos.rle");
    for (source, generation) in [("acorn", 5206), ("soup:1024x1024", 3000)] {
        output(Command::new(program).args(["run", source, "--steps", "0", "-o"]).arg(&chaos))?;
        race(program, &chaos, generation, "QuickLife")?;
        let [ours, theirs] = commands(program, &chaos, generation, "QuickLife");
        let [half, quarter] = ["256", "128"].map(|bits| {
            let [mut ours, _] = commands(program, &chaos, generation, "");
            ours.env(VECTOR_BITS, bits);
            ours
        });
        let [ours, theirs, half, quarter] =
            best_of_each(20, [ours, theirs, half, quarter])?.map(|it| it * 1e3);
        let ratio = theirs / ours;
        println!(
            "| {source} | {generation} | {ours:.1} | {theirs:.1} | {ratio:.1} | {half:.1} | {quarter:.1} |"
        );
    }

    heading("Threads, seconds", &["Pattern", "Generation", "One", "Two", "Gain"]);
    let regular = REGULAR.map(|(name, power)| (patterns.join(name), format!("2^{power}")));
    let soups = ["soup:1024x1024", "soup:4096x4096"].map(|it| (it.into(), "3000".to_owned()));
    for (source, generation) in regular.into_iter().chain(soups) {
        let run = |threads| {
            let mut run = Command::new(program);
            run.args(["run", "--threads", threads, "--steps", &generation]).arg(&source);
            run
        };
        let [mut one, mut two] = ["1", "2"].map(run);
        ensure!(output(&mut one)? == output(&mut two)?, "threads change {}", source.display());
        let ([one, two], name) =
            (best_of_each(TURNS, [one, two])?, source.file_name().unwrap_or_default());
        println!(
            "| `{}` | {generation} | {one:.2} | {two:.2} | {:.2} |",
            name.display(),
            one / two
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
    let Cost { printed: report, seconds, megabytes, .. } = tools::cost(command)?;
    let population = match serde_json::from_str::<serde_json::Value>(&report) {
        Ok(json) => json["population"].as_u64(),
        Err(_) => report.split_whitespace().last().and_then(|it| it.replace(',', "").parse().ok()),
    };
    Ok(Timing { seconds, megabytes, population: population.context("no population")? })
}

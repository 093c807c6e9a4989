//! Life on a torus, beside the limit probe and bgolly.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use ghostline::{World, life::Life, life::PatternFormat};

use super::{best_of_each, best_seconds, figure, heading};
use crate::tools::{self, output};

/// The environment variable that holds Life to narrower vectors than the CPU has.
pub const VECTOR_BITS: &str = "GHOSTLINE_VECTOR_BITS";
const CONWAY: &str = "B3/S23";
/// Cell updates in one timing, which then takes some tens of milliseconds.
const UPDATES: u64 = 1 << 32;
/// We and the probe take turns this often, so that both see the machine at its best.
const TURNS: usize = 12;

pub fn run(program: &Path, scratch: &Path) -> Result<()> {
    beside_the_peers(scratch)?;
    on_each_width(program)?;
    on_two_threads()?;
    small_tori()?;
    whole_commands(program)
}

fn beside_the_peers(scratch: &Path) -> Result<()> {
    let source = tools::reference("life/limit-probe.c").filter(|_| tools::has("gcc"));
    let has_golly = tools::has("bgolly");
    let title = format!(
        "Soup on one thread, with vectors of {} bits, billions of cell updates a second",
        ghostline_life::vector_bits()
    );
    heading(&title, &["Torus", "Rule", "Ghostline", "Probe", "Ratio", "bgolly"]);
    for (width, height, rule) in [
        (1024, 1024, CONWAY),
        (4096, 4096, CONWAY),
        (1000, 999, CONWAY),
        (1025, 1031, CONWAY),
        (1024, 1024, "B36/S23"),
        (4096, 4096, "B3678/S34678"),
        (1024, 1024, "B01357/S02468"),
    ] {
        let soup = soup(width, height, rule)?;
        // The probe takes only widths that 1024 divides, so an awkward size meets the nearest.
        let side = (width + 512) / 1024 * 1024;
        let probe = source.as_ref().and_then(|source| build_probe(source, side, rule, scratch));
        let (mut ours, mut theirs) = (0.0_f64, None::<f64>);
        for _ in 0..TURNS {
            ours = ours.max(rate(&soup, width * height, 1)?);
            let latest = probe.as_ref().map(|probe| probe_rate(probe, side)).transpose()?;
            theirs = theirs.into_iter().chain(latest).reduce(f64::max);
        }
        let golly = (has_golly && rule == CONWAY)
            .then(|| golly_rate(&soup, width * height, scratch))
            .transpose()?;
        let ratio = figure(theirs.map(|theirs| ours / theirs), 2);
        println!(
            "| {width} x {height} | {rule} | {ours:.0} | {} | {ratio} | {} |",
            figure(theirs, 0),
            figure(golly, 1)
        );
    }
    Ok(())
}

/// Whole commands, since a process keeps to one width. The time to make the soup is taken off.
fn on_each_width(program: &Path) -> Result<()> {
    heading("Billions of cell updates a second", &["Torus", "512 bits", "256 bits", "128 bits"]);
    for (width, height) in [(1024, 1024), (4096, 4096), (1000, 999)] {
        let (size, steps) = (format!("{width}x{height}"), 2 * generations(width * height));
        print!("| {width} x {height} |");
        for bits in [512, 256, 128] {
            let run = |steps: u64| {
                let mut run = Command::new(program);
                run.args([
                    "run",
                    "--threads",
                    "1",
                    &format!("soup:{size}"),
                    "--steps",
                    &steps.to_string(),
                ]);
                run.args(["--set", &format!("torus={size}")]).env(VECTOR_BITS, bits.to_string());
                run
            };
            let [long, short] = best_of_each(2 * TURNS, [steps, 0].map(run))?;
            let rate = (width * height * steps) as f64 / (long - short) / 1e9;
            print!(" {} |", figure((bits <= ghostline_life::vector_bits()).then_some(rate), 0));
        }
        println!();
    }
    Ok(())
}

fn on_two_threads() -> Result<()> {
    heading("Threads, billions of cell updates a second", &["Torus", "One", "Two", "Ratio"]);
    let soup = soup(16_384, 16_384, CONWAY)?;
    let mut best = [0.0_f64; 2];
    for _ in 0..TURNS {
        best = [best[0].max(rate(&soup, 1 << 28, 1)?), best[1].max(rate(&soup, 1 << 28, 2)?)];
    }
    println!("| 16384 x 16384 | {:.0} | {:.0} | {:.2} |", best[0], best[1], best[1] / best[0]);
    Ok(())
}

fn small_tori() -> Result<()> {
    const STEPS: u32 = 20_000;
    heading("Small tori, one step at a time", &["Torus", "Nanoseconds a step"]);
    for side in [8, 50, 256] {
        let mut life = soup(side, side, CONWAY)?;
        let seconds = best_seconds(15, || {
            (0..STEPS).for_each(|_| life.step());
            Ok(())
        })?;
        println!("| {side} x {side} | {:.0} |", seconds * 1e9 / f64::from(STEPS));
    }
    Ok(())
}

fn whole_commands(program: &Path) -> Result<()> {
    if !tools::has(tools::TIME) {
        return Ok(());
    }
    heading("Whole commands", &["Command", "Seconds", "Peak bits a cell"]);
    for (arguments, cells) in [
        ("run soup:16384x16384 --set torus=16384 --steps 1000", 1 << 28),
        ("fate soup:16384x16384 --set torus=16384 --max-steps 100", 1 << 28),
        ("fate glider --set torus=4096", 1 << 24),
    ] {
        let cost = tools::cost(Command::new(program).args(arguments.split(' ')))?;
        // The program's own few megabytes would swamp the figure for a smaller grid.
        let bits =
            (cells >= 1 << 28).then_some(cost.megabytes * f64::from(8 << 20) / f64::from(cells));
        println!("| `{arguments}` | {:.2} | {} |", cost.seconds, figure(bits, 2));
    }
    Ok(())
}

fn soup(width: u64, height: u64, rule: &str) -> Result<Life> {
    Ok(Life::torus(width, height)?.with_soup(0.5, 1)?.with_rule(rule.parse()?)?)
}

fn generations(cells: u64) -> u64 {
    (UPDATES / cells).max(64)
}

fn rate(soup: &Life, cells: u64, threads: usize) -> Result<f64> {
    let mut life = soup.clone();
    life.step();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let seconds = best_seconds(7, || {
        pool.install(|| life.advance(generations(cells)));
        Ok(())
    })?;
    Ok((cells * generations(cells)) as f64 / seconds / 1e9)
}

/// `None` where it does not compile, which is on any CPU without AVX-512.
fn build_probe(source: &Path, side: u64, rule: &str, scratch: &Path) -> Option<PathBuf> {
    let probe = scratch.join("probe");
    let mut gcc = Command::new("gcc");
    gcc.args(["-O3", "-march=native", &format!("-DN={side}")])
        .args((rule != CONWAY).then_some("-DANY"));
    output(gcc.arg(source).arg("-o").arg(&probe))
        .inspect_err(|_| eprintln!("The probe does not build here."))
        .ok()?;
    Some(probe)
}

fn probe_rate(probe: &Path, side: u64) -> Result<f64> {
    let report =
        output(Command::new(probe).args([generations(side * side).to_string().as_str(), "1"]))?;
    Ok(report.split_whitespace().nth_back(1).context("the probe printed no rate")?.parse()?)
}

/// The time to start and to read the file is taken off.
fn golly_rate(soup: &Life, cells: u64, scratch: &Path) -> Result<f64> {
    let file = scratch.join("soup.rle");
    soup.write(PatternFormat::Rle, 0, BufWriter::new(File::create(&file)?))?;
    let seconds = |generations: u64| {
        best_seconds(2, || {
            output(
                Command::new("bgolly")
                    .args(["-q", "-q", "-m", &generations.to_string()])
                    .arg(&file),
            )
        })
    };
    let generations = generations(cells) / 8;
    Ok((cells * generations) as f64 / (seconds(generations)? - seconds(0)?) / 1e9)
}

//! Filling beside topotoolbox, and finite rain, on fractal terrain.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ghostline::{Input, Source, World};
use ghostline_terrain::{
    Grid, Rules,
    fill::{TILE, fill, fill_into},
};
use rayon::ThreadPoolBuilder;

use super::{best_seconds, figure, heading, routing};
use crate::tools::{self, output, workspace};

/// Past this the peer takes minutes.
const LARGEST_FOR_PEER: usize = 4096;

pub fn run(program: &Path, scratch: &Path) -> Result<()> {
    let python = tools::python_with("topotoolbox==0.0.12")?;
    let script = || {
        let mut command = Command::new(&python);
        command.arg(workspace().join("xtask/peers/terrain.py")).env("OMP_NUM_THREADS", "1");
        command
    };
    let [one, two] = [1, 2].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build());
    let (one, two) = (one?, two?);
    heading(
        "Million cells filled in a second",
        &[
            "Map",
            "One thread",
            "topotoolbox",
            "Ratio",
            "Two threads",
            "Gain",
            "Extra bytes a cell",
            "Into used memory",
        ],
    );
    let file = |side: usize| scratch.join(format!("{side}.npy"));
    let mut fill_seconds = 0.0;
    for side in [2048, 4096, 16384] {
        output(script().arg("generate").arg(side.to_string()).arg(file(side)))?;
        let heights = floats(&file(side), side)?;
        let (grid, cells) = (Grid::new(side, &heights)?, heights.len() as f64);
        let (mut filled, bytes) =
            with_peak_memory(|| one.install(|| fill(grid, Rules::default())))?;
        let mut peer = None;
        if side <= LARGEST_FOR_PEER {
            let theirs = scratch.join("theirs.npy");
            let seconds: f64 =
                output(script().arg("fill").arg(file(side)).arg(&theirs))?.trim().parse()?;
            ensure!(floats(&theirs, side)? == filled, "the fills of {side} x {side} differ");
            peer = Some(cells / seconds / 1e6);
        }
        let again = best_seconds(3, || {
            one.install(|| fill_into(grid, Rules::default(), TILE, &mut filled));
            Ok(())
        })?;
        drop(filled);
        let [alone, together] = [&one, &two].map(|pool| {
            let seconds = best_seconds(5, || Ok(pool.install(|| fill(grid, Rules::default()))));
            seconds.map(|seconds| cells / seconds / 1e6)
        });
        let (alone, together) = (alone?, together?);
        if side == LARGEST_FOR_PEER {
            fill_seconds = cells / alone / 1e6;
        }
        println!(
            "| {side}² | {alone:.0} | {} | {} | {together:.0} | {:.2} | {:.1} | {:.0} |",
            figure(peer, 1),
            figure(peer.map(|peer| alone / peer), 1),
            together / alone,
            bytes / cells,
            cells / again / 1e6,
        );
    }
    one.install(|| routing::whole_map(&file(4096), fill_seconds))?;
    one.install(|| rain(&file(2048)))?;
    routing::drag("2048²", &file(2048))?;
    routing::drag("`landscape:2048x2048`", Path::new("landscape:2048x2048"))?;
    let mut fate = Command::new(program);
    fate.arg("fate").arg(file(4096)).arg("-o").arg(scratch.join("filled.tif"));
    println!(
        "| `fate 4096.npy -o filled.tif`, all threads | {:.0} |",
        1e3 * best_seconds(3, || output(&mut fate))?
    );
    Ok(())
}

fn rain(file: &Path) -> Result<()> {
    heading("Rain, with every lake's figures, on one thread", &["Work", "Milliseconds"]);
    let mut terrain = Source::new(file).open()?.timeline.present().clone();
    terrain.step();
    let first = best_seconds(3, || {
        // Setting a rule makes the map forget its hierarchy.
        terrain.apply(&Input::set("connectivity", 8))?;
        Ok(terrain.measures())
    })?;
    println!("| 2048²: the hierarchy and the first rainfall | {:.0} |", 1e3 * first);
    let mut slowest = 0.0_f64;
    for steps in [1, 10, 100, 1000] {
        terrain.advance(steps);
        slowest = slowest.max(best_seconds(3, || {
            terrain.step();
            Ok(terrain.measures())
        })?);
    }
    println!("| 2048²: a further rainfall, the slowest of four depths | {:.0} |", 1e3 * slowest);
    Ok(())
}

/// The cells of a square `.npy` of `f32`, which end the file.
fn floats(path: &Path, side: usize) -> Result<Vec<f32>> {
    let bytes = fs::read(path)?;
    let cells = bytes[bytes.len() - 4 * side * side..].as_chunks().0;
    Ok(cells.iter().copied().map(f32::from_le_bytes).collect())
}

/// Also gives the most bytes that Linux lent to `work`, its result included.
pub fn with_peak_memory<Done>(work: impl FnOnce() -> Done) -> Result<(Done, f64)> {
    let peak = || -> Result<f64> {
        let status = fs::read_to_string("/proc/self/status")?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak")?;
        Ok(1024.0 * line.trim_end_matches("kB").trim().parse::<f64>()?)
    };
    fs::write("/proc/self/clear_refs", "5")?;
    let (before, done) = (peak()?, work());
    Ok((done, peak()? - before))
}

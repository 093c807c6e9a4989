//! Our figures beside the peers', from one run, as Markdown tables.

mod browser;
mod life;
mod models;
mod pinhole;
mod plane;
mod puddle;
mod recordings;
mod routing;
mod rules;
mod scaling;
mod studio;
mod sweeps;
mod terrain;

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail};

use crate::tools;

pub fn run(worlds: &[&str]) -> Result<()> {
    let program = tools::build(".", "target")?;
    let scratch = tempfile::tempdir()?;
    for &world in if worlds.is_empty() {
        &[
            "life",
            "plane",
            "rules",
            "puddle",
            "pinhole",
            "terrain",
            "recordings",
            "sweeps",
            "studio",
            "models",
            "dask",
            "browser",
            "scaling",
        ]
    } else {
        worlds
    } {
        match world {
            "life" => life::run(&program, scratch.path())?,
            "plane" => plane::run(&program, scratch.path())?,
            "rules" => rules::run(&program)?,
            "puddle" => puddle::run(&program, scratch.path())?,
            "pinhole" => pinhole::run(scratch.path())?,
            "terrain" => terrain::run(&program, scratch.path())?,
            "recordings" => recordings::run(&program, scratch.path())?,
            "sweeps" => sweeps::run(&program)?,
            "studio" => studio::run(scratch.path())?,
            "models" => models::run()?,
            "dask" => models::dask()?,
            "browser" => browser::run()?,
            "scaling" => scaling::run(&program, scratch.path())?,
            other => bail!("there is no benchmark called {other}"),
        }
    }
    Ok(())
}

/// The least time that `work` takes in `rounds` tries. Other programs only ever add to it.
fn best_seconds<Done>(rounds: usize, mut work: impl FnMut() -> Result<Done>) -> Result<f64> {
    (0..rounds).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        std::hint::black_box(work()?);
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

/// The least time of each of `commands`, which take turns so that all see the machine at its best.
fn best_of_each<const COUNT: usize>(
    turns: usize,
    mut commands: [Command; COUNT],
) -> Result<[f64; COUNT]> {
    let mut best = [f64::INFINITY; COUNT];
    for _ in 0..turns {
        for (best, command) in best.iter_mut().zip(&mut commands) {
            *best = best.min(best_seconds(1, || tools::output(command))?);
        }
    }
    Ok(best)
}

/// Lowers each of the `least` figures so far to the `latest`, where that is less.
fn keep_least<const COUNT: usize>(least: &mut [f64; COUNT], latest: [f64; COUNT]) {
    least.iter_mut().zip(latest).for_each(|(least, latest)| *least = least.min(latest));
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

/// A peer's figure, if the peer is there.
fn figure(number: Option<f64>, decimals: usize) -> String {
    number.map_or("-".to_owned(), |number| format!("{number:.decimals$}"))
}

//! Development tasks: `bench` and `conformance` run Ghostline beside its peers, `web` builds the site, and
//! `dist` packs the program.
//!
//! The tasks need very different crates, and some of those take minutes to build. So each task is behind
//! a feature. `cargo xtask` builds this program with none, and that build hands the task on to one with
//! just the feature that it needs.

#[cfg(feature = "peers")]
mod bench;
#[cfg(feature = "peers")]
mod conformance;
#[cfg(feature = "dist")]
mod dist;
#[cfg(any(feature = "dist", feature = "peers", feature = "web"))]
mod programs;
#[cfg(feature = "peers")]
mod tools;
#[cfg(feature = "web")]
mod web;

use std::process::Command;

use anyhow::{Result, bail};

const USAGE: &str = "usage:
  cargo xtask bench [life] [plane] [rules] [puddle] [pinhole] [terrain] [recordings] [sweeps] [studio] [models] [dask] [browser] [scaling]
  cargo xtask conformance [life] [identify] [pinhole] [terrain] [--allow-skips]
  cargo xtask web [FOLDER OF A CRATE] [--serve [PORT]]
  cargo xtask dist";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        #[cfg(feature = "peers")]
        ["bench", worlds @ ..] => bench::run(worlds),
        #[cfg(feature = "peers")]
        ["conformance", worlds @ ..] => conformance::run(worlds),
        #[cfg(feature = "web")]
        ["web", options @ ..] => web::run(options),
        #[cfg(feature = "dist")]
        ["dist"] => dist::run(),
        _ => hand_on(&arguments),
    }
}

fn hand_on(arguments: &[String]) -> Result<()> {
    let (feature, profile) = match arguments {
        [task, ..] if task == "bench" || task == "conformance" => ("peers", "release"),
        [task, ..] if task == "web" => ("web", "dev"),
        [task] if task == "dist" => ("dist", "dev"),
        _ => bail!(USAGE),
    };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--package", "xtask", "--profile", profile]);
    cargo.args(["--no-default-features", "--features", feature, "--"]).args(arguments);
    // Whatever went wrong, it has been said already.
    std::process::exit(cargo.status()?.code().unwrap_or(1))
}

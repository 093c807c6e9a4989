//! Development tasks: `bench` and `conformance` run Ghostline beside its peers, `web` builds the site, and
//! `dist` packs the program.
//!
//! All but `web` link Ghostline itself, which takes many minutes to build. So `cargo xtask` builds this
//! program without its `product` feature, and that build hands those tasks on to a full one.

#[cfg(feature = "product")]
mod bench;
#[cfg(feature = "product")]
mod conformance;
#[cfg(feature = "product")]
mod dist;
#[cfg(feature = "product")]
mod tools;
mod web;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

const USAGE: &str = "usage:
  cargo xtask bench [life] [plane] [puddle] [pinhole] [terrain] [sweeps] [studio] [scaling]
  cargo xtask conformance [life] [pinhole] [terrain] [--allow-skips]
  cargo xtask web [--serve [PORT]]
  cargo xtask dist";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web", options @ ..] => web::run(options),
        #[cfg(feature = "product")]
        ["bench", worlds @ ..] => bench::run(worlds),
        #[cfg(feature = "product")]
        ["conformance", worlds @ ..] => conformance::run(worlds),
        #[cfg(feature = "product")]
        ["dist"] => dist::run(),
        #[cfg(not(feature = "product"))]
        ["bench" | "conformance", ..] | ["dist"] => run_in_full_build(&arguments),
        _ => bail!(USAGE),
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

#[cfg(not(feature = "product"))]
fn run_in_full_build(arguments: &[String]) -> Result<()> {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--quiet", "--package", "xtask", "--"]).args(arguments);
    // Whatever went wrong, it has been said already.
    std::process::exit(cargo.status()?.code().unwrap_or(1))
}

//! Development tasks: `bench` and `conformance` run Ghostline beside its peers, `web` builds the site, and
//! `dist` packs the program.

mod bench;
mod conformance;
mod dist;
mod tools;
mod web;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bench", worlds @ ..] => bench::run(worlds),
        ["conformance", worlds @ ..] => conformance::run(worlds),
        ["dist"] => dist::run(),
        ["web", options @ ..] => web::run(options),
        _ => bail!(
            "usage: cargo xtask bench [life] [plane] [puddle] [pinhole] [terrain] [sweeps] [studio] [scaling] | cargo xtask conformance [life] [pinhole] [terrain] [--allow-skips] | cargo xtask web [--serve [PORT]] | cargo xtask dist"
        ),
    }
}

//! Development tasks: `bench` and `conformance` run Ghostline beside its peers, and `web` builds the site.

mod bench;
mod conformance;
mod tools;
mod web;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bench", worlds @ ..] => bench::run(worlds),
        ["conformance", worlds @ ..] => conformance::run(worlds),
        ["web", options @ ..] => web::run(options),
        _ => bail!(
            "usage: cargo xtask bench [life] [plane] [puddle] [pinhole] [terrain] [sweeps] [studio] | cargo xtask conformance [life] [pinhole] [terrain] | cargo xtask web [--serve [PORT]]"
        ),
    }
}

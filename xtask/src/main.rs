//! Development tasks that run Ghostline beside its peers: `cargo xtask bench` and `cargo xtask conformance`.

mod bench;
mod conformance;
mod tools;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bench", worlds @ ..] => bench::run(worlds),
        ["conformance", worlds @ ..] => conformance::run(worlds),
        _ => bail!(
            "usage: cargo xtask bench [life] [plane] [puddle] [pinhole] [terrain] [sweeps] [studio] | cargo xtask conformance [life] [pinhole] [terrain]"
        ),
    }
}

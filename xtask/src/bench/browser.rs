//! The site, in Chromium. The measuring is done by scripts that share the browser tests' driver.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools::workspace;

pub fn run() -> Result<()> {
    let succeeds = |program: &str, words: &[&str]| -> Result<()> {
        let status = Command::new(program).args(words).current_dir(workspace()).status()?;
        ensure!(status.success(), "`{program} {}` has failed", words.join(" "));
        Ok(())
    };
    succeeds("cargo", &["build", "--quiet", "--workspace", "--bins"])?;
    succeeds("node", &["crates/web/bench/pauses.js"])?;
    succeeds("node", &["crates/web/bench/typing.js"])
}

//! Builds and runs programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// What `command` prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the one program of the crate in `folder` with cargo's `options`, and gives its path. Paths count
/// from the workspace, whose `.cargo/config.toml` holds even for a crate outside it.
pub fn build(folder: impl AsRef<Path>, options: &[&str]) -> Result<PathBuf> {
    // The `cargo` on the path, which may be another toolchain's than the one that built this.
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--message-format", "json-render-diagnostics"]).args(options);
    cargo.arg("--manifest-path").arg(folder.as_ref().join("Cargo.toml"));
    let messages = output(cargo.current_dir(workspace()).stderr(Stdio::inherit()))?;
    let program = |line: &str| {
        Some(PathBuf::from(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?))
    };
    let mut programs: Vec<_> = messages.lines().filter_map(program).collect();
    let count = programs.len();
    programs.pop().filter(|_| count == 1).with_context(|| {
        format!("{} must have one program, and has {count}", folder.as_ref().display())
    })
}

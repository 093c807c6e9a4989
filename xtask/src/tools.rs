//! Finds and runs other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A file of the reference material, which is not part of the project and may well be absent.
pub fn reference(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("GHOSTLINE_REFERENCE")
        .map_or(workspace().join("../shared"), PathBuf::from);
    let path = folder.join(name);
    if !path.exists() {
        skipped(&format!("{name} is not in the reference folder; set GHOSTLINE_REFERENCE"));
    }
    path.exists().then_some(path)
}

pub const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

/// Where Debian's `golly` keeps its collection.
pub fn golly_patterns() -> Option<PathBuf> {
    let folder = PathBuf::from("/usr/share/golly/Patterns");
    if !folder.exists() {
        skipped("Golly's patterns are not installed");
    }
    folder.exists().then_some(folder)
}

pub fn has(program: &str) -> bool {
    let found = Command::new(program).arg("--version").output().is_ok();
    if !found {
        skipped(&format!("{program} is not installed"));
    }
    found
}

fn skipped(reason: &str) {
    eprintln!("******** SKIPPED: {reason} ********");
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

/// Builds the package in `folder` for release, and gives the path of its `program`.
pub fn build(folder: &str, target: &str, program: &str) -> Result<PathBuf> {
    let target = workspace().join(target);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "--target-dir"]).arg(&target);
    output(cargo.current_dir(workspace().join(folder)))?;
    Ok(target.join("release").join(program).with_extension(std::env::consts::EXE_EXTENSION))
}

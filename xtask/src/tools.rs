//! Finds the peers and their data, and measures them.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

pub use crate::programs::{output, workspace};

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

/// The environment variable that names another build of the program, to be timed in turn with this one.
pub const EARLIER: &str = "GHOSTLINE_EARLIER";
pub const TIME: &str = "/usr/bin/time";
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

static HAS_SKIPPED: AtomicBool = AtomicBool::new(false);

/// Whether a peer or some data that was looked for was not there.
pub fn has_skipped() -> bool {
    HAS_SKIPPED.load(Ordering::Relaxed)
}

fn skipped(reason: &str) {
    HAS_SKIPPED.store(true, Ordering::Relaxed);
    eprintln!("******** SKIPPED: {reason} ********");
}

/// What a command printed, and what it took.
pub struct Cost {
    pub printed: String,
    pub seconds: f64,
    /// Of all its threads together.
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

/// Runs `command` under GNU time, which knows its peak memory.
pub fn cost(command: &Command) -> Result<Cost> {
    let mut timer = Command::new(TIME);
    timer.args(["-f", "%U %S %M"]).arg(command.get_program()).args(command.get_args());
    timer.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    timer.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    let (start, outcome) = (Instant::now(), timer.output()?);
    let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8(outcome.stderr)?);
    ensure!(outcome.status.success(), "{command:?} failed: {errors}");
    let figures = errors.lines().last().context("no peak memory")?.split(' ').map(str::parse);
    let [user, system, kibibytes] = figures.collect::<Result<Vec<f64>, _>>()?[..] else {
        bail!("{TIME} printed {errors}")
    };
    let printed = String::from_utf8(outcome.stdout)?;
    Ok(Cost { printed, seconds, cpu_seconds: user + system, megabytes: kibibytes / 1024.0 })
}

/// A Python of the benchmarks' own, in which pip has installed `package`.
pub fn python_with(package: impl AsRef<OsStr>) -> Result<PathBuf> {
    let folder = workspace().join("target/peers/python");
    let python = folder.join("bin/python");
    if !python.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
    }
    output(Command::new(&python).args(["-m", "pip", "install", "--quiet"]).arg(package))?;
    Ok(python)
}

/// Builds the crate in `folder` for release, with its files in `target`, and gives the path of its program.
pub fn build(folder: &str, target: &str) -> Result<PathBuf> {
    crate::programs::build(folder, &["--quiet", "--release", "--locked", "--target-dir", target])
}

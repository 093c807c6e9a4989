//! The real program, run as users and their scripts run it.

mod answers;
mod documents;
mod failures;
mod game;
mod hobby;
mod hydrology;
#[cfg(target_os = "linux")]
mod interruptions;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod outputs;
mod plane;
mod recordings;
mod rules;
mod solving;
mod sweeps;
mod terrain;
mod units;
mod untidy;
#[cfg(all(feature = "studio", target_os = "linux"))]
mod window;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The numbers under a heading of a table.
    fn column(&self, name: &str, heading: &str) -> Vec<Option<f64>> {
        let table = self.read(name);
        let mut rows = table.lines().map(|row| row.split(','));
        let place = rows.next().unwrap().position(|it| it == heading).unwrap();
        rows.map(|mut row| row.nth(place).unwrap().parse().ok()).collect()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ghostline"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("HOME", self.0.path());
        command
    }

    fn ending_in(&self, status: i32, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    fn text(&self, line: &str) -> String {
        String::from_utf8(self.ending_in(0, line).stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    fn error(&self, line: &str) -> String {
        let output = self.ending_in(1, line);
        assert!(output.stdout.is_empty(), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }
}

//! What is too large, and a system that gives out.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use flate2::{Compression, write::GzEncoder};

use crate::Desk;

impl Desk {
    /// A command that runs once the shell has done `setup`. No signal is ignored but by that, even if
    /// the tests themselves run in the background or under `nohup`.
    pub fn shell(&self, setup: &str, line: &str) -> Command {
        let (mut shell, script) = (Command::new("env"), format!("{setup}; exec \"$0\" {line}"));
        shell.args(["--default-signal", "sh", "-c", &script, env!("CARGO_BIN_EXE_ghostline")]);
        shell.current_dir(self.0.path());
        shell
    }

    /// The message of a command that fails once the shell has done `setup`.
    pub fn error_after(&self, setup: &str, line: &str) -> String {
        let output = self.shell(setup, line).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {message}");
        message
    }
}

#[test]
fn what_is_past_a_limit_is_refused_within_2_gib() {
    let desk = Desk::new();
    let mut megabyte = GzEncoder::new(Vec::new(), Compression::best());
    megabyte.write_all(&[b'b'; 1 << 20]).unwrap();
    desk.write("bomb.rle.gz", megabyte.finish().unwrap().repeat(4096));
    desk.write("itself.mc", "[M2]\n*$\n4 1 0 0 2\n");
    desk.write("torus.rle", "x = 1, y = 1, rule = B3/S23:T2000000000,2000000000\no!");
    desk.write("run.rle", format!("{}o!", "9".repeat(30)));
    desk.write("long.rle", "9000000000000o!");
    let levels = (2..=15).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 1));
    desk.write(
        "dense.mc",
        format!("[M2]\n#R /2/256:P65536,65536\n1 1 1 1 1\n{}", levels.collect::<String>()),
    );
    desk.write("map.asc", "ncols 2000000000\nnrows 2000000000\ncellsize 1\n1 2");
    desk.write("deep.pinhole", format!(r#"{{"parameters": {{"vx": {}"#, "[".repeat(1_000_000)));
    desk.text("run billiard --steps 0 -o far.ghost");
    desk.write("far.ghost", desk.read("far.ghost").replace("\"step\":0", "\"step\":1000000000000"));
    for (line, message) in [
        ("info bomb.rle.gz", "past the limit of 512 MiB"),
        ("info - --format rle </dev/zero", "past the limit of 512 MiB"),
        ("info itself.mc", "line 3"),
        ("info torus.rle", "past the limit"),
        ("info run.rle", "past the limit"),
        ("info long.rle", "past the limit"),
        ("info dense.mc", "past the limit"),
        ("info map.asc", "past the limit"),
        ("info deep.pinhole", "recursion limit"),
        ("info far.ghost", "past the limit"),
        ("info landscape:2e9x2e9", "past the limit"),
        ("record glider --size 1000000 -o a.png", "past the limit"),
        ("sweep glider --vary seed=0..1e12", "past the limit"),
    ] {
        let error = desk.error_after("ulimit -v 2097152", line);
        assert!(error.contains(message), "{line}: {error}");
    }
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file() {
    for (command, file) in [
        ("run soup --steps 1 -o", "a.rle"),
        ("run soup --steps 1 -o", "a.ghost.gz"),
        ("run soup --steps 900 --trace", "a.csv"),
        ("fate landscape -o", "a.tif"),
        ("record glider -o", "a.gif"),
        ("record glider -o", "a.apng"),
        ("census --soups 99 -o", "a.json"),
    ] {
        let desk = Desk::new();
        desk.write(file, "the old one");
        let error = desk.error_after("ulimit -f 1", &format!("{command} {file}"));
        assert!(error.contains(file) && error.contains("too large"), "{error}");
        assert_eq!((desk.files(), &*desk.read(file)), (vec![file.to_owned()], "the old one"));
    }
}

#[test]
fn a_sweep_replaces_a_file_only_once_it_is_done() {
    let (desk, sweep) = (Desk::new(), "sweep glider --vary torus=5..60 -o a.csv");
    desk.write("a.csv", "the old one");
    desk.error_after("ulimit -f 1", sweep);
    assert_eq!(desk.read("a.csv"), "the old one");
    assert!(desk.ending_in(0, sweep).stderr.starts_with(b"note: going on after"));
    assert_eq!((desk.files().len(), desk.read("a.csv").lines().count()), (1, 57));
}

#[test]
fn a_kill_during_a_save_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("a.csv", "the old one");
    let mut child = desk.command("run pinhole --steps 2^40 --trace a.csv").spawn().unwrap();
    while desk.files().len() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    assert_eq!((child.wait().unwrap().code(), &*desk.read("a.csv")), (None, "the old one"));
}

#[test]
fn a_closed_pipe_is_no_failure_and_a_full_output_is_one() {
    let desk = Desk::new();
    for line in
        ["sweep glider --vary seed=1..99999 --steps 0", "cycles 4 --rule B/S012345678 --json"]
    {
        let mut child =
            desk.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
        assert!(child.wait_with_output().unwrap().status.success(), "{line}");
    }
    for line in ["fate glider", "completions bash", "sweep glider --vary torus=8,9"] {
        assert!(desk.error_after("exec >/dev/full", line).contains("standard output: No space"));
    }
}

#[test]
#[cfg(feature = "studio")]
fn a_library_that_the_window_lacks_is_named() {
    let desk = Desk::new();
    desk.write("libxkbcommon-x11.so.0", "");
    let setup =
        "unset WAYLAND_DISPLAY WAYLAND_SOCKET; export HOME=$PWD DISPLAY=none LD_LIBRARY_PATH=$PWD";
    assert!(
        desk.error_after(setup, "play glider")
            .contains("libxkbcommon-x11.so.0 (Debian's libxkbcommon-x11-0)")
    );
}

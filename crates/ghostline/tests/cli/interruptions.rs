//! Signals, and sweeps that are cut off or run at the same time.

use std::process::{Child, Command, Stdio};

use crate::Desk;

const SWEEP: &str = "sweep soup.rle --vary torus=8..60";

impl Desk {
    fn with_soup() -> Self {
        let desk = Self::new();
        desk.text("run soup:8x8 --steps 0 -o soup.rle");
        desk
    }

    /// Starts a command that never ends once the shell has done `setup`, and waits for it to begin a file.
    fn begin(&self, setup: &str, line: &str, is_begun: impl Fn() -> bool) -> Child {
        let mut child = self.shell(setup, line).stderr(Stdio::null()).spawn().unwrap();
        while !is_begun() {
            assert_eq!(child.try_wait().unwrap(), None, "{line}");
            std::thread::yield_now();
        }
        child
    }

    /// What a command that succeeds has to remark.
    fn notices(&self, line: &str) -> String {
        String::from_utf8(self.ending_in(0, line).stderr).unwrap()
    }
}

fn signal(child: &Child, name: &str) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

#[test]
fn an_interrupted_save_leaves_the_old_file_and_nothing_else() {
    let desk = Desk::new();
    desk.write("a.csv", "the old trace");
    let line = "run pinhole --steps 2^40 --trace a.csv";
    let mut child = desk.begin(":", line, || desk.files().len() > 1);
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(desk.files(), ["a.csv"]);
    assert_eq!(desk.read("a.csv"), "the old trace");
}

#[test]
fn a_signal_that_was_ignored_stays_ignored_and_any_other_cleans_up() {
    for name in ["HUP", "TERM"] {
        let desk = Desk::new();
        let line = "run pinhole --steps 2^40 --trace a.csv";
        let draft_length =
            || desk.files().first().and_then(|it| desk.path(it).metadata().ok()).map(|it| it.len());
        let mut child = desk.begin(&format!("trap '' {name}"), line, || draft_length() > Some(0));
        signal(&child, name);
        let enough = draft_length().unwrap() + 1_000_000;
        while draft_length().unwrap() < enough {
            assert_eq!(child.try_wait().unwrap(), None);
        }
        signal(&child, if name == "HUP" { "TERM" } else { "HUP" });
        assert_eq!((child.wait().unwrap().code(), desk.files().len()), (Some(130), 0));
    }
}

#[test]
fn a_sweep_that_was_cut_off_goes_on_where_it_ended() {
    for file in ["rows.csv", "rows.jsonl", "rows.csv.gz"] {
        let (desk, line) = (Desk::with_soup(), format!("{SWEEP} -o {file}"));
        desk.text(&line);
        let whole = std::fs::read(desk.path(file)).unwrap();
        std::fs::remove_file(desk.path(file)).unwrap();
        desk.error_after("ulimit -f 2", &line);
        assert!(desk.notices(&line).contains("going on after"), "{file}");
        assert_eq!(std::fs::read(desk.path(file)).unwrap(), whole);
        assert_eq!(desk.files(), [file, "soup.rle"]);
    }
}

#[test]
fn a_sweep_starts_anew_once_anything_about_it_has_changed() {
    // None of these changes a single one of the rows that are there by then.
    for (options, addition) in [
        ("", "\n"),
        ("--max-steps 999999", ""),
        ("--input 0@seed=1", ""),
        ("--set engine=auto", ""),
    ] {
        let desk = Desk::with_soup();
        desk.error_after("ulimit -f 2", &format!("{SWEEP} -o rows.csv"));
        desk.write("soup.rle", desk.read("soup.rle") + addition);
        let notices = desk.notices(&format!("{SWEEP} {options} -o rows.csv"));
        assert!(
            notices.contains("starting anew") && !notices.contains("going on"),
            "{options}: {notices}"
        );
        desk.text(&format!("{SWEEP} {options} -o whole.csv"));
        assert_eq!(desk.read("rows.csv"), desk.read("whole.csv"));
        assert_eq!(desk.files(), ["rows.csv", "soup.rle", "whole.csv"]);
    }
}

#[test]
fn a_sweep_that_is_mistyped_spares_the_rows_of_the_right_one() {
    let (desk, line) = (Desk::with_soup(), format!("{SWEEP} -o rows.csv"));
    desk.error_after("ulimit -f 2", &line);
    desk.error_after("ulimit -f 2", &format!("{line} --max-steps 5"));
    assert!(desk.notices(&line).contains("going on after"));
}

#[test]
fn a_sweep_spares_a_partial_file_that_is_not_its_own() {
    let desk = Desk::with_soup();
    desk.write("rows.csv", "the old one");
    desk.write("rows.csv.partial", "mine");
    assert!(desk.error(&format!("{SWEEP} -o rows.csv")).contains("is in the way"));
    assert_eq!(desk.files(), ["rows.csv", "rows.csv.partial", "soup.rle"]);
}

#[test]
fn a_second_sweep_into_one_file_is_refused() {
    let desk = Desk::new();
    let endless = "sweep glider --set torus=2048 --vary seed=1..4e6 -o rows.csv";
    let mut first = desk.begin(":", endless, || desk.path("rows.csv").exists());
    let error = desk.error("sweep glider --vary torus=5..9 -o ./rows.csv");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(error.contains("another sweep is writing"), "{error}");
    desk.text("sweep glider --vary torus=5..9 -o rows.csv");
    assert_eq!((desk.files().len(), desk.read("rows.csv").lines().count()), (1, 6));
}

#[test]
fn an_interrupted_census_saves_the_soups_that_it_has_run() {
    let desk = Desk::new();
    let mut child = desk
        .shell(":", "census --soups 1e12 -o a.json")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // Beside the main thread and the one that waits for signals, it has threads only once it counts.
    while std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 4 {
        std::thread::yield_now();
    }
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let saved = desk.json("census --merge a.json");
    assert_eq!(saved, desk.json(&format!("census --soups {}", saved["soups"])));
}

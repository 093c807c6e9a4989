//! A world that the program has never heard of gets each command, through its own binary.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

fn ant(folder: &Path, words: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ant"));
    let output = command.current_dir(folder).args(words.split(' ')).output().expect("it starts");
    assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn json(folder: &Path, words: &str) -> Value {
    serde_json::from_str(&ant(folder, &format!("{words} --json"))).expect("it prints JSON")
}

/// How many steps the ant takes to leave a board, worked out with none of the example's code.
fn steps_to_leave(side: i32) -> u64 {
    let (mut painted, mut x, mut y, mut turns, mut steps) = (HashSet::new(), 0_i32, 0_i32, 0, 0);
    while x.abs().max(y.abs()) < side / 2 {
        turns += if painted.insert((x, y)) { 1 } else { 3 * usize::from(painted.remove(&(x, y))) };
        let (across, down) = [(0, -1), (1, 0), (0, 1), (-1, 0)][turns % 4];
        (x, y, steps) = (x + across, y + down, steps + 1);
    }
    steps
}

#[test]
fn its_fate_and_its_sweep_agree_with_a_twin() {
    let folder = tempfile::tempdir().unwrap();
    let fate = ant(folder.path(), "fate ant");
    assert!(fate.contains("escapes") && fate.contains(&steps_to_leave(80).to_string()), "{fate}");

    let table = ant(folder.path(), "sweep ant --vary side=10,20");
    let rows: Vec<Vec<_>> =
        table.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 2, "{table}");
    for (row, side) in rows.iter().zip([10, 20]) {
        assert!(row.contains(&steps_to_leave(side).to_string().as_str()), "{table}");
    }
}

#[test]
fn its_document_plays_on_as_if_it_had_never_been_saved() {
    let folder = tempfile::tempdir().unwrap();
    ant(folder.path(), "run ant --set side=60 --steps 300 -o saved.ghost");
    let resumed = json(folder.path(), "run saved.ghost --steps 200");
    assert_eq!(resumed, json(folder.path(), "run ant --set side=60 --steps 500"));
    assert_eq!(resumed["world"], "ant");
}

#[test]
fn it_is_described_and_recorded_and_ours_are_still_there() {
    let folder = tempfile::tempdir().unwrap();
    assert!(ant(folder.path(), "info ant").contains("How many cells wide the board is"));
    assert!(ant(folder.path(), "run --help").contains("\n  ant run gun"));
    ant(folder.path(), "record ant --set side=8 --future -o ant.gif");
    assert!(std::fs::read(folder.path().join("ant.gif")).unwrap().starts_with(b"GIF89a"));
    assert_eq!(json(folder.path(), "run glider --steps 4")["world"], "life");
}

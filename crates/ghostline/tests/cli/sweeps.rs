use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::Desk;

fn rows(desk: &Desk, line: &str) -> Vec<Value> {
    let text = desk.text(&format!("sweep {line} --json"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_glider_takes_four_steps_for_each_cell_of_its_torus() {
    let rows = rows(&Desk::new(), "glider --vary torus=5..60");
    assert_eq!(column(&rows, "torus"), (5..=60).collect::<Value>());
    assert_eq!(column(&rows, "period"), (5..=60).map(|side| 4 * side).collect::<Value>());
}

#[test]
fn a_row_is_what_the_command_for_one_world_prints() {
    let desk = Desk::new();
    for (source, name, values, steps) in [
        ("soup:12x12 --set torus=12", "seed", "3..1", ""),
        ("valleys", "flow", "classic,settling", "--steps 40"),
        ("pinhole --input 9@drag:-80,120,200,-20", "normal", "1.1..1.4/4", "--steps 300"),
        ("landscape:50x40", "rain", "0,0.05", "--steps 1"),
    ] {
        for mut row in rows(&desk, &format!("{source} --vary {name}={values} {steps}")) {
            let value =
                row.as_object_mut().unwrap().remove(name).unwrap().to_string().replace('"', "");
            let command = if steps.is_empty() { "fate" } else { "run" };
            assert_eq!(row, desk.json(&format!("{command} {source} --set {name}={value} {steps}")));
        }
    }
}

#[test]
fn rows_keep_their_order_on_any_number_of_threads() {
    let desk = Desk::new();
    let line = "soup:8x8 --vary torus=40,7,9 --vary density=0.1..0.4/4 --vary seed=1..5";
    let alone = rows(&desk, &format!("{line} --threads 1"));
    assert_eq!(alone, rows(&desk, &format!("{line} --threads 5")));
    assert_eq!(
        column(&alone[4..16], "density"),
        json!([0.1, 0.2, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3, 0.3, 0.4])
    );
    let failed = alone
        .iter()
        .filter(|row| row["error"].as_str().is_some_and(|it| it.contains("does not fit")));
    assert_eq!(failed.map(|row| row["torus"].clone()).collect::<Value>(), json!(vec![7; 20]));
}

#[test]
fn a_last_row_that_two_sweeps_share_does_not_mix_them() {
    let desk = Desk::new();
    desk.text("sweep glider --set torus=8 --vary rule=B3/S23,B/S -o rows.csv");
    desk.text("sweep glider --set torus=20 --vary rule=B3/S23,B/S,B36/S23 -o rows.csv");
    assert!(!desk.read("rows.csv").contains("T8,8"));
}

#[test]
fn a_seed_that_can_have_no_effect_is_pointed_out() {
    let desk = Desk::new();
    desk.text("run soup:8x8 --steps 0 -o soup.ghost");
    let said = desk.ending_in(0, "sweep soup.ghost --vary seed=1..2 --steps 0").stderr;
    assert!(String::from_utf8(said).unwrap().contains("has its cells already"));
}

#[test]
fn rows_stream_out_and_a_closed_pipe_ends_the_sweep() {
    let mut command =
        Desk::new().command("sweep soup:16x16 --vary seed=1..4e6 --vary torus=16..999");
    let mut child = command.current_dir(".").stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 500]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn text_stays_text_in_a_table() {
    let desk = Desk::new();
    desk.write("a.rle", "#N =SUM(A1), \"x\"\nx = 2, y = 2\n2o$2o!");
    desk.text("sweep a.rle --vary rule=Life,@x -o rows.csv");
    let table = desk.read("rows.csv");
    assert!(table.contains(r#","'=SUM(A1), ""x""","#) && table.contains("\n'@x,"), "{table}");
}

#[test]
fn pictures_are_labelled() {
    let desk = Desk::new();
    desk.text("sweep glider --vary torus=5..20 -o plot.svg");
    assert!(
        ["glider: period", ">torus<", ">80<", ">cycle<"]
            .iter()
            .all(|it| desk.read("plot.svg").contains(it))
    );
    desk.text("sweep soup:8x8 --vary torus=8..12 --vary seed=1..4 --steps 9 -o map.svg");
    assert!(
        ["after 9 steps: population", ">torus<", ">seed<"]
            .iter()
            .all(|it| desk.read("map.svg").contains(it))
    );
}

#[test]
fn a_sweep_that_cannot_work_is_refused_at_once() {
    let desk = Desk::new();
    for (options, message) in [
        ("--vary size=1..3", "no parameter `size`"),
        ("--vary density=0.1..0.5", "is no range"),
        ("--vary seed=1..1e30", "past the limit"),
        ("--vary seed=1 --vary SEED=2", "varied twice"),
        ("--vary seed=", "no values"),
        ("--vary seed=1 -o rows.gif", ".csv, .jsonl"),
        ("--vary seed=1 --vary torus=9 --vary rule=Life -o a.png", "one or two parameters"),
        ("--vary seed=1 -o a.png --plot mass", "period, transient and population"),
    ] {
        assert!(desk.error(&format!("sweep glider {options}")).contains(message), "{options}");
    }
    assert_eq!(desk.files(), [""; 0]);
}

#[test]
fn saved_censuses_merge() {
    let desk = Desk::new();
    desk.write("old.json", include_str!("../fixtures/version-1/census.json"));
    desk.text("census --soups 30 --first 20 --seed 5 -o new.json");
    // The old one has no lifespans.
    let without_lifespans = |line| {
        let mut census = desk.json(line);
        census["longest"].take();
        census
    };
    assert_eq!(
        without_lifespans("census --merge new.json old.json"),
        without_lifespans("census --soups 50 --seed 5")
    );
    assert!(desk.error("census --soups 1 --seed 5 --merge old.json").contains("counted twice"));
}

#[test]
fn every_state_of_a_torus_is_in_one_basin() {
    let found = Desk::new().json("cycles 5x4");
    let basins = found["cycles"].as_array().unwrap().iter().map(|it| it["basin"].as_u64().unwrap());
    assert_eq!(basins.sum::<u64>(), 1 << 20);
}

#[test]
fn a_choice_brings_only_its_own_parameters() {
    let desk = Desk::new();
    assert!(
        !desk
            .text("sweep pinhole --vary friction=0,1 --vary physics=rolling --steps 1")
            .contains("error")
    );
    assert!(
        desk.error("sweep pinhole --vary physics=rolling --vary gravty=1")
            .contains("no parameter `gravty`")
    );
}

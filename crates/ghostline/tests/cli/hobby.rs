//! Patterns that are put together, piped, searched for and shown.

use std::fs::{self, File};

use serde_json::json;

use crate::Desk;

const GLIDER: &str = "rle:bo$2bo$3o!";

#[test]
#[cfg(unix)]
fn the_recipes_work_in_a_shell() {
    use std::{path::Path, process::Command};

    let (desk, folder) =
        (Desk::new(), Path::new(env!("CARGO_BIN_EXE_ghostline")).parent().unwrap());
    let recipes = include_str!("../../../../docs/recipes.md")
        .lines()
        .filter(|it| it.starts_with("ghostline "));
    let output = Command::new("/bin/sh")
        .args(["-ec", &Vec::from_iter(recipes).join("\n")])
        .env("PATH", folder)
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let said = String::from_utf8(output.stdout).unwrap();
    for words in [
        "71 distinct collisions",
        "settles at step 1103",
        "xq1_03_3",
        "gun.gif: 30 frames",
        "(rare)",
    ] {
        assert!(said.contains(words), "{words}");
    }
    assert_eq!(desk.files(), ["found.json", "gun.gif", "periods.png", "ship.gif"]);
}

#[test]
fn any_world_goes_through_a_pipe_with_no_format_named() {
    let desk = Desk::new();
    for source in ["gun", "valleys", "landscape:30x20", "pinhole"] {
        desk.write("piped", desk.ending_in(0, &format!("run {source} --steps 0 -o -")).stdout);
        let output = desk
            .command("run - --steps 9 --json")
            .stdin(File::open(desk.path("piped")).unwrap())
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8(output.stdout).unwrap(),
            desk.text(&format!("run {source} --steps 9 --json"))
        );
    }
    assert!(desk.error("fate -").contains("standard input: it is empty"));
    assert!(desk.ending_in(0, "record glider --steps 2 -o -").stdout.starts_with(b"GIF89a"));
    assert!(desk.text("sweep glider --vary torus=5 -o -").starts_with("torus,world,"));
    assert!(desk.text("cycles 2 -o -").starts_with("period,basin,"));
    assert_eq!(desk.files(), ["piped"]);
}

#[test]
fn a_placed_pattern_is_posed_and_goes_into_the_document() {
    let desk = Desk::new();
    let bounds =
        |place: &str| desk.json(&format!("run rle:! --place {place} --steps 0"))["bounds"].clone();
    assert_eq!(bounds("rle:4o$o!@-7,3"), json!([-7, 3, 4, 2]));
    assert_eq!(bounds("rle:4o$o!@-7,3,Flip,turn=90"), json!([-7, 3, 2, 4]));
    assert_eq!(bounds(&format!("{GLIDER}@0,0,phase=40")), json!([10, 10, 3, 3]));
    assert_eq!(bounds(&format!("{GLIDER}@0,0,flip,phase=40")), json!([-10, 10, 3, 3]));
    desk.text("run gun --place glider@50,0 --steps 0 -o both.ghost");
    assert_eq!(desk.json("run both.ghost --steps 0")["population"], 41);
    assert!(desk.error("info pinhole --place glider@0,0").contains("only Life's"));
    assert!(
        desk.error("info xs4_33 --rule B3/S23:P8,8 --place glider@3,3")
            .contains("outside the grid")
    );
    desk.ending_in(2, "info gun --place glider@1");
}

#[test]
fn a_table_of_placings_has_each_outcomes_census() {
    let desk = Desk::new();
    desk.text(&format!("sweep {GLIDER} --place xs4_33@10,10 --vary x=10,40 -o a.csv"));
    let table = desk.read("a.csv");
    let [header, hit, miss] = Vec::from_iter(table.lines())[..] else { panic!("{table}") };
    assert!(header.ends_with(",meets,collision,census,error"));
    assert!(miss.contains("xq4_153") && miss.contains("xs4_33") && !hit.contains("xq4_153"));
}

#[test]
fn a_range_of_rules_has_those_of_its_notation() {
    let desk = Desk::new();
    let rules = |range: &str| {
        let rows = desk.text(&format!("sweep xs4_33 --steps 0 --json --vary rule={range}"));
        let rule = |row| {
            serde_json::from_str::<serde_json::Value>(row).unwrap()["rule"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        Vec::from_iter(rows.lines().map(rule))
    };
    assert_eq!(rules("B3/S23..B2in3/S23"), ["B3/S23", "B2i3/S23", "B2n3/S23", "B2in3/S23"]);
    assert_eq!(rules("B2/S3H..B2/S34H"), ["B2/S3H", "B2/S34H"]);
    assert_eq!(rules("B2o/S3H..B2/S3H").len(), 4);
    let vast = "B3a/S..B2345678/S012345678";
    assert!(desk.error(&format!("sweep xs4_33 --vary rule={vast}")).contains("--sample"));
    assert_eq!(rules(&format!("{vast} --sample 9"))[..4], rules(&format!("{vast} --sample 4")));
    assert!(desk.error("sweep glider --vary torus=5..9 --sample 2").contains("range of rules"));
}

/// The cells and the populations are those of python-lifelib's `hashsoup`.
#[test]
fn catagolues_soups_have_their_symmetry() {
    let desk = Desk::new();
    let soup = |name: &str| desk.text(&format!("run catagolue:{name} --steps 0 -o -"));
    assert!(soup("C1/k_abc123").contains("2o4bo4bobo$bob2obobobo3bo$2obob3obobo2bo"));
    for (symmetry, population) in [
        ("C1", 104),
        ("C2_1", 208),
        ("C2_2", 208),
        ("C2_4", 208),
        ("C4_1", 412),
        ("C4_4", 416),
        ("D2_+1", 203),
        ("D2_+2", 208),
        ("D2_x", 104),
        ("D4_+1", 394),
        ("D4_+2", 406),
        ("D4_+4", 416),
        ("D4_x1", 412),
        ("D4_x4", 416),
        ("D8_1", 396),
        ("D8_4", 416),
    ] {
        assert_eq!(
            desk.json(&format!("run catagolue:{symmetry}/k_abc123 --steps 0"))["population"],
            population
        );
    }
    assert_eq!(soup("d8_1/7/b36s23"), soup("D8_1/7").replace("B3/S23", "B36/S23"));
    assert!(desk.error("info catagolue:C3/7").contains("D8_4"));
}

#[test]
fn a_symmetric_census_names_soups_that_leave_its_objects() {
    let desk = Desk::new();
    let census = desk.json("census --soups 20 --symmetry C2_4");
    let rarest = census["rare"]
        .as_array()
        .and_then(|it| it.first())
        .unwrap_or(&json!("xs4_33"))
        .as_str()
        .unwrap()
        .to_owned();
    assert!(
        desk.text(&format!("fate catagolue:C2_4/{} --json", census["samples"][&rarest]))
            .contains(&rarest)
    );

    let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-2/census.json");
    fs::copy(frozen, desk.path("old.json")).unwrap();
    assert_eq!(desk.json("census --first 10 --soups 10 --merge old.json"), census);
    assert!(desk.error("census --merge old.json --symmetry C1").contains("in C2_4"));
}

#[test]
fn a_guns_recording_ends_where_it_begins() {
    let desk = Desk::new();
    let last = desk.json("record gun --view -4,-4,80,70 -o a.gif")["step"].as_u64().unwrap();
    let still = |step: u64| {
        desk.text(&format!("record gun --view -4,-4,80,70 --steps {step} -o a.svg"));
        desk.read("a.svg")
    };
    assert_eq!(still(last - 29), still(last + 1));
    assert_ne!(still(0), still(30));
    // The first glider takes some 300 steps to get there.
    assert!(desk.json("record gun --view 100,86,20,20 -o a.gif")["step"].as_u64() > Some(300));
}

//! Life on the unbounded plane.

use serde_json::json;

use crate::Desk;
use crate::answers::check;

#[test]
fn each_kind_of_fate_has_its_keys() {
    check(
        "fate xq4_153",
        json!({"fate": "moves", "transient": 0, "period": 4, "speed": "c/4 diagonal", "proved": true}),
    );
    check("fate spaceship", json!({"shift": [2, 0], "apgcode": "xq4_6frc"}));
    check(
        "fate acorn",
        json!({"fate": "settles", "transient": 5206, "population": 633, "proved": true}),
    );
    check("fate gun", json!({"fate": "grows", "period": 30, "kind": "gun", "proved": true}));
    check("fate glider --set torus=4096", json!({"fate": "cycle", "period": 16_384}));
}

#[test]
fn a_census_names_what_is_left() {
    let desk = Desk::new();
    let census = desk.json("fate r-pentomino")["census"].clone();
    let gliders = json!({"count": 6, "name": "glider", "apgcode": "xq4_153"});
    assert!(census.as_array().unwrap().contains(&gliders), "{census}");
}

#[test]
fn small_files_that_trip_other_programs() {
    let desk = Desk::new();
    desk.write("glider.rle", "x=3, y=3\nbo$2bo$3o!");
    let state = |steps: u64| desk.json(&format!("run glider.rle --steps {steps}"));
    assert_eq!([&state(0)["bounds"], &state(0)["population"]], [&json!([0, 0, 3, 3]), &json!(5)]);
    assert_eq!(state(1500)["bounds"], json!([375, 375, 3, 3]));

    desk.write("corner.rle", "bo$2o!");
    let fate = desk.json("fate corner.rle");
    assert_eq!([&fate["transient"], &fate["apgcode"]], [&json!(1), &json!("xs4_33")]);
}

#[test]
fn a_pattern_survives_being_pasted_and_says_when_it_is_cut_off() {
    let desk = Desk::new();
    desk.write("pasted.txt", "x = 3, y = 3, Rule: B36/S23 bo$2bo$3o!");
    let pasted = desk.json("info pasted.txt");
    assert_eq!([&pasted["rule"], &pasted["population"]], [&json!("B36/S23"), &json!(5)]);
    desk.write("cut.rle", "x = 3, y = 3\nbo$2bo$");
    assert!(
        String::from_utf8(desk.ending_in(0, "info cut.rle").stderr).unwrap().contains("cut off")
    );
}

#[test]
fn huge_jumps_are_exact_in_any_memory() {
    for options in ["", "--memory 256K", "--set engine=hashlife"] {
        check(&format!("run gun --steps 2^30 {options}"), json!({"population": 178_957_021}));
    }
    // 2^60 - 2^30 is not a whole number of periods, and 2^62 - 2^30 is.
    let gliders = ((1_u64 << 62) - (1 << 30)) / 30;
    check("run gun --steps 2^62", json!({"population": 178_957_021 + 5 * gliders}));
}

#[test]
fn every_format_keeps_the_state() {
    let desk = Desk::new();
    for file in ["a.rle", "a.rle.gz", "a.cells", "a.lif", "a.life", "a.mc", "a.MC.GZ", "a.ghost"] {
        desk.text(&format!("run acorn --rule HighLife --steps 20 -o {file}"));
        assert_eq!(
            desk.json(&format!("run {file} --steps 10")),
            desk.json("run acorn --rule B36/S23 --steps 30"),
            "{file}"
        );
    }
}

#[test]
fn gzip_is_known_by_its_bytes_and_not_by_its_name() {
    let desk = Desk::new();
    desk.text("run acorn --steps 0 -o packed.rle.gz");
    std::fs::rename(desk.path("packed.rle.gz"), desk.path("packed.rle")).unwrap();
    desk.write("plain.rle.gz", "bo$3bo$2o2b3o!");
    assert_eq!(std::fs::read(desk.path("packed.rle")).unwrap()[..2], [0x1f, 0x8b]);
    for file in ["packed.rle", "plain.rle.gz"] {
        assert_eq!(desk.json(&format!("info {file}"))["population"], 7);
    }
}

#[test]
fn a_pattern_is_known_by_its_text_whatever_it_is_called() {
    let desk = Desk::new();
    for name in ["a.rle", "a.mc", "a.txt", "a.csv", "a.heights"] {
        for text in ["bo$2bo$3o!", "!Name: Glider\n.O.\n..O\nOOO", ".*.\n..*\n***"] {
            desk.write(name, text);
            assert_eq!(desk.json(&format!("fate {name}"))["apgcode"], "xq4_153", "{name}: {text}");
        }
    }
}

#[test]
fn outgrowing_the_memory_is_an_error_of_every_command() {
    let (desk, source) = (Desk::new(), "soup:5000 --memory 1M --set engine=tiles");
    for command in [
        "run --steps 9 -o a.rle",
        "run --steps 9 --trace a.csv",
        "fate",
        "record -o a.gif",
        "record --steps 9 -o a.png",
    ] {
        let error = desk.error(&format!("{command} {source}"));
        assert!(error.contains("step 0: ") && error.contains("memory=1M"), "{error}");
    }
    assert_eq!(desk.files(), [""; 0]);
    let rows = desk.text("sweep soup:5000 --steps 1 --vary memory=1M,1G");
    assert_eq!(rows.matches("outgrows").count(), 1, "{rows}");
}

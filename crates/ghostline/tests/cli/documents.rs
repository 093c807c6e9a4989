use std::fs;
use std::path::Path;

use serde_json::{Map, Value};

use crate::Desk;

#[test]
fn saving_and_going_on_equals_never_having_stopped() {
    let desk = Desk::new();
    for source in [
        "soup:70x33 --rule B036/S23:T70,33 --seed 5 --input 9@click:0,0 --input 60@rule=B3/S23 --input 70@torus=90",
        "soup:600x600 --rule B36/S23 --input 30@engine=hashlife --input 37@click:900,0",
        "soup:20x20 --rule 345/2/4:K20*,20 --input 50@rule=/2/3",
        "acorn --rule B013/S23 --input 7@click:9,9",
        "galton --input 200@drag:-30,60,30,50 --input 300@friction=0.4",
        "new-level --input star:-200,100 --input 20@hold:-250,50,-100,0 --input 70@mode=play",
        "landscape:60x40 --seed 2 --set rain=0.0001 --input 20@dam:5,5,50,30 --input 30@hold:9,30,20,9 --input 50@rain=0.0003",
        "valleys --seed 3 --input drip --input 20@drip --input 50@drip",
        "valleys --set flow=classic --seed 2 --input 80@flow=settling",
        "switchback --set normal=1.3 --set vx=0.1 --input 5@hold:-300,150,-100,170 --input 90@drag:0,0,9,9",
    ] {
        desk.text(&format!("run {source} --steps 400 -o whole.ghost"));
        desk.text(&format!("run {source} --steps 0 -o parts.ghost"));
        for steps in [1, 36, 23, 340] {
            desk.text(&format!("run parts.ghost --steps {steps} -o parts.ghost"));
        }
        assert_eq!(desk.read("parts.ghost"), desk.read("whole.ghost"), "{source}");
    }
}

#[test]
fn a_setting_on_a_document_acts_from_its_present() {
    let desk = Desk::new();
    desk.text("run dozen --steps 20 -o a.ghost");
    assert_eq!(
        desk.json("run a.ghost --rule B36/S23 --steps 30"),
        desk.json("run dozen --input 20@rule=B36/S23 --steps 50")
    );
}

/// The fixtures are never rewritten: they are what users have on their disks.
#[test]
fn version_1_files_open_whole_and_reach_their_states() {
    assert_eq!(check_fixtures(1), 15);
}

#[test]
fn version_2_files_open_whole_and_reach_their_states() {
    assert_eq!(check_fixtures(2), 7);
}

#[test]
fn version_1_gives_no_figure_in_metres_that_its_heights_or_areas_would_make_wrong() {
    let desk = Desk::new();
    for (document, known) in [
        (include_str!("../fixtures/version-1/mercator.ghost"), [false, false, true]),
        (include_str!("../fixtures/version-1/scaled.ghost"), [false, true, false]),
        (include_str!("../fixtures/version-1/surveyed.ghost"), [true, true, true]),
    ] {
        desk.write("a.ghost", document);
        let fate = desk.json("fate a.ghost");
        assert_eq!(["volume_m3", "area_m2", "max_depth_m"].map(|key| fate[key].is_number()), known);
    }
}

/// Whether `new` says all that `old` does. Version 2 has a `system` in the place of a map's `units`.
fn holds(new: &Value, old: &Value) -> bool {
    let Value::Object(entries) = old else { return new == old };
    entries
        .iter()
        .all(|(key, value)| ["version", "units"].contains(&&**key) || holds(&new[key], value))
}

/// Returns how many files there were.
fn check_fixtures(version: u32) -> usize {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/version-{version}"));
    let (desk, read) = (Desk::new(), |name: &str| fs::read_to_string(folder.join(name)).unwrap());
    let states: Map<String, Value> = serde_json::from_str(&read("200-steps-later.json")).unwrap();
    for (name, expected) in &states {
        desk.write(name, read(name));
        let reached = desk.json(&format!("run {name} --steps 200"));
        // A later release may have more keys.
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&reached[key], value, "{name}: {key}");
        }
        if name.ends_with(".ghost") {
            let mut document: Value = serde_json::from_str(&read(name)).unwrap();
            desk.text(&format!("run {name} --steps 0 -o again.ghost"));
            assert!(
                holds(&serde_json::from_str(&desk.read("again.ghost")).unwrap(), &document),
                "{name}"
            );
            assert_eq!(desk.json("run again.ghost --steps 200"), reached);

            // The start and the inputs alone must lead to the same place.
            (document["present"], document["step"]) = (Value::Null, 0.into());
            desk.write("replayed.ghost", document.to_string());
            assert_eq!(
                desk.json(&format!("run replayed.ghost --steps {}", reached["step"])),
                reached
            );
        }
    }
    states.len()
}

#[test]
fn foreign_and_damaged_documents_say_so() {
    let desk = Desk::new();
    let good = include_str!("../fixtures/version-1/settling.ghost");
    for (text, message) in [
        (good.replace("\"version\":1", "\"version\":3"), "needs a newer Ghostline"),
        (good.replace("\"puddle\"", "\"ant\""), "a world called `ant`"),
        (good.replace("\"first_step\":0", "\"first_step\":99"), "out of order"),
        (good.replace("\"depths\":[0", "\"depths\":[7"), "does not fit these walls"),
        (good[..100].to_owned(), "line 1, column 100"),
        ("{}".to_owned(), "not a Ghostline document"),
    ] {
        desk.write("a.ghost", text);
        assert!(desk.error("info a.ghost").contains(message), "{message}");
    }
}

#[test]
fn a_present_that_contradicts_the_start_is_passed_over() {
    let desk = Desk::new();
    let document = include_str!("../fixtures/version-1/life.ghost");
    desk.write("a.ghost", document.replace("\"step\":12", "\"step\":0"));
    let opened = desk.json("run a.ghost --steps 0 -o b.ghost");
    assert_eq!(desk.json("run b.ghost --steps 0"), opened);
    assert_eq!(opened["bounds"].to_string(), "[-6,-4,12,9]");
}

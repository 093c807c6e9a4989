use std::fs::File;

use serde_json::{Value, json};

use crate::Desk;

pub fn check(line: &str, expected: Value) {
    let answer = Desk::new().json(line);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(answer.get(key), Some(value), "{line}: {key}");
    }
}

#[test]
fn fates_have_the_promised_keys() {
    check(
        "fate cells:1,1;1,2;2,1 --set torus=4",
        json!({"world": "life", "step": 1, "population": 4, "rule": "B3/S23:T4,4", "bounds": [-1, -1, 2, 2],
               "fate": "steady", "transient": 1, "period": 1, "proved": true}),
    );
    check(
        "fate dozen --threads 1",
        json!({"fate": "cycle", "transient": 185, "period": 6, "population": 136}),
    );
    check(
        "fate dozen --max-steps 1e2",
        json!({"fate": "unknown", "step": 100, "transient": null, "period": null, "proved": false}),
    );
    check(
        "fate cells:0,0 --rule b3s23:T3",
        json!({"fate": "extinct", "transient": 1, "bounds": null}),
    );
    check(
        "fate heights:1e9,0,1e9",
        json!({"world": "puddle", "fate": "steady", "water": 1_000_000_000, "transient": null}),
    );
    check("fate switchback", json!({"world": "pinhole", "fate": "escapes", "period": null}));
}

#[test]
fn the_puddle_is_drawn_in_the_terminal() {
    let text = Desk::new().text("fate heights:2,5,1,2,3,4,7,7,6");
    assert!(text.starts_with("Puddle is steady from step 43.\n  water  10\n"), "{text}");
    assert!(text.contains(".#~~~~###\n.#~~~####\n.#~~#####\n##~######\n#########\n"), "{text}");
    assert!(
        Desk::new().text("fate heights:1,0,1 --set flow=classic").contains("the exact answer is 1")
    );
}

#[test]
fn integers_are_exact_past_64_bits() {
    let text = Desk::new().text(&format!("fate heights:1e18,{}1e18 --json", "1,".repeat(100)));
    assert!(text.contains("\"water\":99999999999999999900,"), "{text}");
}

#[test]
fn a_cycle_reaches_any_step_at_once() {
    let desk = Desk::new();
    let (far, near) = (desk.json("run dozen --steps 2^60"), desk.json("run dozen --steps 190"));
    assert_eq!((&far["step"], &far["population"]), (&json!(1_u64 << 60), &near["population"]));
}

#[test]
fn the_last_step_of_all_can_be_reached() {
    check("run glider --steps 18446744073709551615", json!({"step": u64::MAX, "population": 5}));
}

#[test]
fn every_declared_number_can_be_set() {
    let desk = Desk::new();
    for source in ["soup", "puddle", "pinhole"] {
        let parameters = |options: String| {
            desk.json(&format!("info {source} --seed 0 {options}"))["parameters"].clone()
        };
        for (index, declared) in parameters(String::new()).as_array().unwrap().iter().enumerate() {
            if let (Some(name), Some(max)) = (declared["name"].as_str(), declared.get("max")) {
                assert_eq!(
                    &parameters(format!("--set {name}={max}"))[index]["value"],
                    max,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn steps_count_on_from_the_source() {
    let desk = Desk::new();
    for (example, file) in [("dozen", "a.RLE"), ("dozen", "a.cells"), ("switchback", "a.pinhole")] {
        desk.text(&format!("run {example} --steps 70 -o {file}"));
        assert_eq!(
            desk.json(&format!("run {file} --steps 30")),
            desk.json(&format!("run {example} --steps 100"))
        );
        assert_eq!(desk.json(&format!("fate {file}")), desk.json(&format!("fate {example}")));
    }
}

#[test]
fn a_trace_has_a_row_for_every_step() {
    let desk = Desk::new();
    desk.text("run cells: --rule B0/S:T4,4 --steps 2 --trace t.csv");
    assert_eq!(desk.read("t.csv"), "step,population\n0,0\n1,16\n2,0\n");
}

#[test]
fn inputs_act_at_their_steps() {
    let desk = Desk::new();
    desk.text("run heights:2,0,2 --set rain=off --input 2@click:1,0 --steps 3 -o a.puddle");
    assert_eq!(desk.read("a.puddle"), "...\n#~#\n#.#\n");
    let ball =
        |inputs: &str| desk.json(&format!("run pinhole --steps 200 {inputs}"))["balls"].clone();
    assert_ne!(ball("--input hold:-80,120,200,-20"), ball(""));
    assert_eq!(ball("--input drag:-80,120,200,-20 --input 10@undo"), ball(""));
    assert_eq!(ball("--input 200@restart")[0]["y"], json!(240.0));
}

#[test]
fn text_is_read_in_any_encoding_and_from_standard_input() {
    let desk = Desk::new();
    desk.write("marked.rle", "\u{feff}x = 3, y = 3, rule = B3/S23:T9\r\nbo$2bo$3o!");
    desk.write("latin.rle", b"#C caf\xe9\nx = 3, y = 3, rule = B3/S23:T9\nbo$2bo$3o!");
    desk.write(
        "wide.csv",
        "\u{feff}3;0;3".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(
        [&desk.json("fate marked.rle")["period"], &desk.json("fate latin.rle")["period"]],
        [36, 36]
    );
    let piped = desk
        .command("fate - --format heights")
        .stdin(File::open(desk.path("wide.csv")).unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8(piped.stdout).unwrap().contains("water  3"));
}

#[test]
fn every_example_has_a_fate_and_lists_its_parameters() {
    let desk = Desk::new();
    for example in desk.json("examples")["examples"].as_array().unwrap() {
        let name = example["name"].as_str().unwrap();
        let is_unknown = desk.json(&format!("fate {name}"))["fate"] == "unknown";
        assert_eq!(is_unknown, ["billiard", "normal-1-1"].contains(&name), "{name}");
        let info = desk.json(&format!("info {name}"));
        assert!(
            info["world"] == example["world"] && info["parameters"][0]["help"].is_string(),
            "{info}"
        );
    }
    assert!(desk.text("completions zsh").contains("--max-steps"));
}

use serde_json::json;

use crate::Desk;

/// Its three inner cells hold 6 together, so it overflows past a rain of 2.
const BASIN: &str = "9,9,9,9,9\n9,3,3,3,5\n9,9,9,9,9\n";

#[test]
fn a_fate_that_is_found_is_the_row_of_a_sweep_on_any_number_of_threads() {
    let (desk, search) = (Desk::new(), "solve puzzle-1 --vary vx=-1..1 --for fate=goal");
    let row = desk.json(search);
    assert_eq!(row["fate"], "goal");
    assert_eq!(row, desk.json(&format!("sweep puzzle-1 --vary vx={}", row["vx"])));
    assert_eq!(row, desk.json(&format!("{search} --threads 1")));
    assert_eq!(desk.text(search), desk.text(&format!("sweep puzzle-1 --vary vx={}", row["vx"])));
}

#[test]
fn a_bound_gives_the_value_at_which_it_first_holds() {
    let desk = Desk::new();
    desk.write("basin.csv", BASIN);
    let rain = |range: &str, goal: &str| {
        let row = desk.json(&format!("solve basin.csv --steps 1 --vary rain={range} --for {goal}"));
        row["rain"].as_f64().unwrap()
    };
    for (range, goal, least, most) in [
        ("0..7", "volume>=6", 2.0, 2.000_01),
        ("7..0", "volume<6", 1.999_99, 2.0),
        ("0..7", "VOLUME=1", 0.333_33, 0.333_34),
        ("0..7", "max:volume", 2.0, 2.1),
    ] {
        let found = rain(range, goal);
        assert!((least..=most).contains(&found), "{goal}: {found}");
    }
}

#[test]
fn two_ranges_and_whole_numbers_are_searched_too() {
    let desk = Desk::new();
    assert_eq!(desk.json("solve glider --vary torus=5..60 --for period=100")["torus"], 25);
    // In free flight the energy is least with no launch speed, which lies on no grid of these ranges.
    let row =
        desk.json("solve half-pipe --vary vx=-1..2 --vary vy=-3..2 --steps 3 --for min:energy");
    assert!(["vx", "vy"].iter().all(|key| row[key].as_f64().unwrap().abs() < 1e-3), "{row}");
}

#[test]
fn a_search_that_finds_none_says_what_it_tried_and_a_slip_is_named() {
    let (desk, search) = (Desk::new(), "solve glider --vary torus=5..12");
    let none = desk.text(&format!("{search} --for period>100"));
    assert!(
        none.contains("none in 8 rows, with torus from 5 to 12") && none.contains("period=48"),
        "{none}"
    );
    assert_eq!(desk.json(&format!("{search} --for fate=goal"))["found"], json!(false));
    for (goal, words) in
        [("fate=gaol", "no fate `gaol`"), ("max:perid", "period"), ("period", "no goal")]
    {
        assert!(desk.error(&format!("{search} --for {goal}")).contains(words), "{goal}");
    }
    assert!(desk.error("solve glider --vary torus=5,6 --for period=20").contains("no range"));
    assert!(desk.error("solve glider --vary tors=5..9 --for period=20").contains("torus"));
}

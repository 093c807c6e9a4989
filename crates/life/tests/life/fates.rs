//! What becomes of patterns on the plane.

use ghostline_core::{Budget, Fate, Input, Progress, Value, Verdict, World};
use ghostline_life::{Life, PatternFormat};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

pub fn pattern(rle: &str) -> Life {
    Life::plane().with_rle(rle).unwrap()
}

fn fate(rle: &str) -> Fate<Life> {
    pattern(rle).fate(&Budget::default())
}

fn finding(fate: &Fate<Life>, name: &str) -> String {
    fate.findings.get(name).unwrap().to_string()
}

/// Each object's count and its `key`.
fn census(fate: &Fate<Life>, key: &str) -> Vec<(u64, String)> {
    let Some(Value::List(entries)) = fate.findings.get("census") else { panic!("no census") };
    let entry = |entry: &Value| {
        let Value::Record(entry) = entry else { panic!("no record") };
        (entry.get("count").unwrap().as_integer().unwrap(), entry.get(key).unwrap().to_string())
    };
    entries.iter().map(entry).collect()
}

#[test]
fn repeats_are_proved_with_their_first_step() {
    for (rle, words) in [
        ("6bo$2o$bo3b3o!", "dies out at step 130"),
        ("bo$2o!", "is steady from step 1"),
        ("3o$bo!", "repeats every 2 steps from step 9"),
        ("10o!", "repeats every 15 steps from step 2"),
        (GLIDER, "moves by (1, 1) every 4 steps from step 0"),
        ("bo$2bo$3o9$o!", "moves by (1, 1) every 4 steps from step 1"),
        ("x = 0, y = 0, rule = /2/3\n2A$2B!", "moves by (0, -1) every 1 step from step 0"),
        ("x = 0, y = 0, rule = B0/S\n!", "repeats every 2 steps from step 0"),
        ("#CXRLE Background=dead\nx = 0, y = 0, rule = B0/S8\n!", "is steady from step 1"),
        ("x = 3, y = 3, rule = AntiLife\nbo$2bo$3o!", "moves by (1, 1) every 4 steps from step 0"),
        (
            "x = 3, y = 3, rule = B3/S23:T0,10\nbo$2bo$3o!",
            "moves by (10, 0) every 40 steps from step 0",
        ),
    ] {
        let fate = fate(rle);
        assert_eq!((fate.to_string().as_str(), fate.proved), (words, true));
    }
    assert_eq!(finding(&fate(GLIDER), "speed"), "c/4 diagonal");
}

#[test]
fn methuselahs_settle_as_the_books_say() {
    let pentomino = fate(R_PENTOMINO);
    assert_eq!(
        (pentomino.verdict, pentomino.step, pentomino.state.population()),
        (Verdict::Settles, Some(1103), 116)
    );
    let objects = [
        (8, "block"),
        (6, "glider"),
        (4, "blinker"),
        (4, "beehive"),
        (1, "boat"),
        (1, "ship"),
        (1, "loaf"),
    ];
    assert_eq!(census(&pentomino, "name"), objects.map(|(count, name)| (count, name.to_owned())));
    let acorn = fate("bo$3bo$2o2b3o!");
    assert_eq!((acorn.step, acorn.state.population(), acorn.proved), (Some(5206), 633, true));
}

#[test]
fn objects_that_are_merely_close_are_counted_apart() {
    assert_eq!(census(&fate("2ob2o$2ob2o!"), "name"), [(2, "block".to_owned())]);
    assert_eq!(census(&fate("2o$o2bo$2b2o!"), "name"), [(1, "aircraft carrier".to_owned())]);
}

#[test]
fn a_ship_that_will_hit_something_far_off_has_not_settled() {
    let aimed = "bo$2bo$3o2000$2002b2o$2002b2o!";
    assert!(fate(aimed).transient().unwrap() > 7900);
    assert_eq!(pattern(aimed).fate(&Budget::steps(5000)).verdict, Verdict::Unknown);
    assert_eq!(fate("bo$2bo$3o2000$1900b2o$1900b2o!").to_string(), "settles at step 0");
}

#[test]
fn a_puffer_is_known_once_its_trail_has_settled() {
    let fate = fate("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!");
    assert_eq!(fate.to_string(), "grows with period 140 from step 5531");
    assert_eq!(finding(&fate, "kind"), "puffer");
}

#[test]
fn a_budget_is_enough_if_the_fate_lies_within_it() {
    let within = |steps| pattern(R_PENTOMINO).fate(&Budget::steps(steps));
    assert_eq!((within(1103).step, within(1103).verdict), (Some(1103), Verdict::Settles));
    assert_eq!((within(900).step, within(900).verdict), (Some(900), Verdict::Unknown));
    let progress = Progress::new();
    progress.cancel();
    assert_eq!(
        pattern(R_PENTOMINO).fate(&Budget::default().watched(&progress)).verdict,
        Verdict::Unknown
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 40, ..ProptestConfig::default() })]

    #[test]
    fn the_fate_of_a_soup_is_what_stepping_finds(seed: u64, rule in "Life|HighLife|B2-a/S12", engine in "auto|hashlife") {
        let cells = Life::torus(9, 9).unwrap().with_soup(0.4, seed).unwrap().live_cells();
        let mut start = Life::plane().with_cells(cells).unwrap().with_rule(rule.parse().unwrap()).unwrap();
        start.apply(&Input::set("engine", engine)).unwrap();
        let fate = start.fate(&Budget::steps(4000));
        prop_assume!(fate.proved);
        let mut state = start.clone();
        state.advance(fate.step.unwrap());
        prop_assert_eq!(&state, &fate.state);
        match fate.verdict {
            Verdict::Extinct | Verdict::Steady | Verdict::Cycle => {
                let plain = Fate::search(&start, &Budget::steps(4000));
                prop_assert_eq!((plain.step, plain.period), (fate.step, fate.period));
            }
            _ => {
                // Nothing ever meets anything, and every cell belongs to an object of the census.
                let size = |code: &str| {
                    let object = Life::plane().with_rule(rule.parse().unwrap()).unwrap().with_pattern(PatternFormat::Apgcode, code).unwrap();
                    object.future().take(120).map(|it| it.population()).sum::<u128>()
                };
                let counted: u128 = census(&fate, "apgcode").iter().map(|(count, code)| u128::from(*count) * size(code)).sum();
                state.advance(1 << 40);
                prop_assert_eq!(state.future().take(120).map(|it| it.population()).sum::<u128>(), counted);
            }
        }
    }
}

pub const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const BLOCK: &str = "2o$2o!";
const EATER: &str = "2o$o$b3o$3bo!";
pub const LIGHTWEIGHT_SHIP: &str = "3bo$4bo$o3bo$b4o!";

/// One pattern at the origin and another at an x and y, both turned in one of eight ways.
fn pair(near: &str, far: &str, (x, y): (i64, i64), way: u8) -> Life {
    let far = pattern(far).live_cells().map(|(row, column)| (row + y, column + x));
    let turned = pattern(near).live_cells().chain(far).map(|(row, column)| {
        let [row, column] =
            [(row, 1), (column, 2)].map(|(it, bit)| if way & bit == 0 { it } else { -it });
        if way & 4 == 0 { (row, column) } else { (column, row) }
    });
    Life::plane().with_cells(turned).unwrap()
}

#[test]
fn a_meeting_far_off_ends_as_the_same_meeting_nearby_does() {
    for (way, (near, far, (x, y), (across, down), steps_a_cell, distance)) in (0..).zip([
        (GLIDER, BLOCK, (100, 102), (1, 1), 4, 99_900),
        (LIGHTWEIGHT_SHIP, BLOCK, (100, 1), (1, 0), 2, 300_000),
        (LIGHTWEIGHT_SHIP, "4o$o3bo$o$bo!", (97, 0), (1, 0), 1, 500_000),
        (GUN, EATER, (35, 22), (1, 1), 4, 1500),
    ]) {
        let nearby = Fate::search(&pair(near, far, (x, y), 0), &Budget::steps(2000));
        let place = (x + across * distance, y + down * distance);
        let fate = pair(near, far, place, 2 * way + 1).fate(&Budget::default());
        let expected = nearby.transient().unwrap() + steps_a_cell * distance as u64;
        assert_eq!(
            (fate.transient(), fate.period, fate.proved),
            (Some(expected), nearby.period, true)
        );
    }
}

#[test]
fn a_stream_that_is_aimed_at_something_does_not_grow_from_the_start() {
    let eaten = pair(GUN, EATER, (10_000_035, 10_000_022), 0).fate(&Budget::default());
    assert_eq!(eaten.verdict, Verdict::Unknown);
    assert!(eaten.remark.unwrap().contains("may then change"));
    // The block costs the stream a glider, and then it goes on.
    let growth = |distance: i64| {
        let fate = pair(GUN, BLOCK, (distance + 35, distance + 22), 0).fate(&Budget::default());
        assert_eq!(fate.verdict, Verdict::Grows);
        fate.step.unwrap()
    };
    assert_eq!(growth(3000), growth(30) + 4 * 2970);
    assert_eq!(pair(GUN, BLOCK, (3000, 2000), 0).fate(&Budget::default()).step, Some(0));
}

#[test]
fn a_gun_and_its_eater_are_one_object_of_the_census() {
    let machine = pair(GUN, EATER, (35, 22), 0);
    let beside = |rle| {
        let cells = pattern(rle).live_cells().map(|(row, column)| (row + 60, column));
        machine.clone().with_cells(cells).unwrap().fate(&Budget::default())
    };
    for (rle, name, verdict) in
        [(BLOCK, "block", Verdict::Cycle), (GLIDER, "glider", Verdict::Settles)]
    {
        let fate = beside(rle);
        let mut objects = census(&fate, "name");
        objects.sort();
        assert_eq!(fate.verdict, verdict);
        assert_eq!(objects, [(1, name.to_owned()), (1, "period 30 oscillator".to_owned())]);
    }
    let on_a_strip = fate("x = 3, y = 1, rule = B3/S23:T0,9\n3o!");
    assert!(on_a_strip.remark.unwrap().contains("census"));
}

#[test]
fn a_hexagonal_soup_has_one_census_however_it_is_turned() {
    let plane = Life::plane().with_rule("B2/S34H".parse().unwrap()).unwrap();
    for seed in 0..12 {
        let soup = Life::torus(12, 12).unwrap().with_soup(0.5, seed).unwrap();
        let mut cells: Vec<_> = soup.live_cells().collect();
        let of = |cells: &[_]| {
            plane.clone().with_cells(cells.to_vec()).unwrap().fate(&Budget::default())
        };
        let first = of(&cells);
        for way in 1..12 {
            for (y, x) in &mut cells {
                (*x, *y) = if way == 6 { (*y, *x) } else { (*x - *y, *x) };
            }
            assert_eq!(of(&cells).findings.get("census"), first.findings.get("census"));
        }
    }
    for domino in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(plane.clone().with_rle(domino).unwrap().apgcode().unwrap(), "xp2_3");
    }
}

#[test]
fn a_rule_with_less_symmetry_tells_turned_objects_apart() {
    // Nothing is born, and a cell dies only if its neighbours are just these three.
    let lopsided = ghostline_life::Rule::from_fn(|cells| {
        cells[1][1] && cells != [[true, true, false], [false, true, true], [false; 3]]
    });
    let plane = Life::plane().with_rule(lopsided).unwrap();
    let codes = ["2o!", "o$o!"].map(|rle| plane.clone().with_rle(rle).unwrap().apgcode().unwrap());
    assert_eq!(codes, ["xs2_11", "xs2_3"]);
}

#[test]
fn a_saved_hexagonal_census_has_its_turned_objects_joined() {
    let saved = r#"{"version":1,"rule":"B2/S34H","soups":2,"objects":{"xp2_3":5,"xp2_12":2},
        "names":{},"samples":{"xp2_3":1,"xp2_12":0},"unsettled":[],"parts":[[0,0,2]]}"#;
    let census: ghostline_life::Census = serde_json::from_str(saved).unwrap();
    let objects: Vec<_> =
        census.objects().iter().map(|it| (it.apgcode, it.count, it.sample)).collect();
    assert_eq!(objects, [("xp2_3", 7, 0)]);
}

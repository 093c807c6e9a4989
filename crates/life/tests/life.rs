//! Life through its public face: known fates, rules and files.

use ghostline_core::{Budget, Input, Value, Verdict, World};
use ghostline_life::{Life, LifeError, Rule, Start};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GLIDER: &str = "bo$2bo$3o!";

fn torus(side: u64) -> Life {
    Life::torus(side, side).unwrap()
}

fn cells(life: &Life) -> Vec<(i64, i64)> {
    life.live_cells().collect()
}

fn check_fate(life: Result<Life, LifeError>, transient: u64, period: u64, population: u64) {
    let fate = life.unwrap().fate(&Budget::default());
    assert_eq!(
        (fate.transient(), fate.period, fate.state.population()),
        (Some(transient), Some(period), population)
    );
}

#[test]
fn known_fates_hold() {
    check_fate(torus(4).with_cells([(1, 1), (1, 2), (2, 1)]), 1, 1, 4);
    check_fate(torus(4).with_rle(GLIDER), 3, 8, 5);
    for side in (5..70).chain([129, 300]) {
        check_fate(torus(side).with_rle(GLIDER), 0, 4 * side, 5);
    }
    let dozen = [(20, 20), (20, 21), (21, 20), (22, 20), (20, 24), (21, 24), (22, 24), (22, 23)];
    check_fate(torus(50).with_cells(dozen), 185, 6, 136);
    check_fate(torus(32).with_rle("b2o$2o$bo!"), 414, 2, 16);
    check_fate(torus(64).with_rle("b2o$2o$bo!"), 795, 2, 113);
}

#[test]
fn an_empty_torus_is_extinct_unless_the_rule_fills_it() {
    let lone = torus(5).with_cells([(2, 2)]).unwrap().fate(&Budget::default());
    assert_eq!((lone.verdict, lone.transient()), (Verdict::Extinct, Some(1)));

    let strobe = torus(4).with_rule("B0/S".parse().unwrap());
    assert_eq!(
        strobe.future().take(3).map(|life| life.population()).collect::<Vec<_>>(),
        [16, 0, 16]
    );
    assert_eq!(strobe.fate(&Budget::default()).verdict, Verdict::Cycle);
}

#[test]
fn cells_wrap_and_neighbours_count_with_multiplicity() {
    let life = Life::torus(5, 3).unwrap().with_cells([(2, 4)]).unwrap();
    assert!(life.cell(-1, -1) && life.cell(5, 9) && !life.cell(0, 0));
    assert_eq!(
        life.neighbors(0, 0),
        [(2, 4), (2, 0), (2, 1), (0, 4), (0, 1), (1, 4), (1, 0), (1, 1)]
    );
    assert_eq!(torus(1).neighbors(i64::MAX, i64::MIN), [(0, 0); 8]);
    check_fate(torus(1).with_rule("B/S8".parse().unwrap()).with_cells([(0, 0)]), 0, 1, 1);
}

#[test]
fn rules_are_equal_however_they_are_made() {
    for spelling in ["B3/S23", "b3s23", "S23/B3", "23/3", "B3/32", "Life", " B3 / S23 "] {
        assert_eq!(spelling.parse(), Ok(Rule::CONWAY), "{spelling}");
    }
    assert_eq!("B234".parse(), Rule::from_counts(&[2, 3, 4], &[]));
    let by_function = Rule::from_fn(|cells| {
        let total = cells.as_flattened().iter().filter(|&&alive| alive).count();
        total == 3 || (total == 4 && cells[1][1])
    });
    assert_eq!(by_function.to_string(), "B3/S23");
    for spelling in
        ["", "23", "B3/B6", "345/2/4", "B2a/S12", "B3/S23H", "R5,C0,M1,S34..58,B34..45,NM", "MAPAA"]
    {
        assert!(spelling.parse::<Rule>().is_err(), "{spelling}");
    }
}

#[test]
fn a_rule_from_a_function_sees_its_neighbours_the_right_way_up() {
    let from_north_west = Rule::from_fn(|cells| cells[0][0]);
    assert_eq!(from_north_west.to_string().parse(), Ok(from_north_west.clone()));
    let mut life = torus(9).with_rule(from_north_west).with_cells([(1, 2)]).unwrap();
    life.advance(3);
    assert_eq!(cells(&life), [(4, 5)]);
}

#[test]
fn soups_have_their_density_and_follow_their_seed() {
    for density in [0.0, 0.1, 0.5, 0.73, 1.0] {
        let share = torus(500).with_soup(density, 1).unwrap().population() as f64 / 250_000.0;
        assert!((share - density).abs() < 0.005, "{share} for {density}");
    }
    let soup = |seed| cells(&torus(20).with_soup(0.5, seed).unwrap());
    assert!(soup(1) == soup(1) && soup(1) != soup(2));
    assert!(torus(4).with_soup(f64::NAN, 0).is_err());
}

#[test]
fn rle_is_read_as_people_write_it() {
    let glider = cells(&torus(30).with_rle("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!").unwrap());
    assert_eq!(glider, [(14, 15), (15, 16), (16, 14), (16, 15), (16, 16)]);
    for text in [
        "x=3, y=3\nbo$2bo$3o",
        "#N Glider\r#C Small!\rX = 3, Y = 3, RULE = 23/3\r\r.A$2.A$3A! and a remark",
        "My best glider!\r\n\r\nx = 3; y = 3\r\nbo$2\r\nbo$ 3o!",
        "#CXRLE Pos=-1,-1\nx = 99, y = 1\nbo$2bo$3o!",
        "#r 23/3\n#CXRLE Pos = -1, -1\nbob$0o2bo$3o!",
    ] {
        assert_eq!(cells(&torus(30).with_rle(text).unwrap()), glider, "{text}");
    }
}

#[test]
fn plaintext_is_read_as_people_write_it() {
    for text in
        ["!Name: Glider\n.O.\n..O\nOOO\n", ".*\r..*\r***", "Glider\r\n.o \r\n..o\t\r\nooo\r\n\r\n"]
    {
        assert_eq!(torus(30).with_plaintext(text), torus(30).with_rle(GLIDER), "{text}");
    }
    assert_eq!(cells(&torus(3).with_plaintext("O..\n\n..O").unwrap()), [(0, 0), (2, 2)]);
}

#[test]
fn bad_patterns_are_refused_with_their_place() {
    let message = |text| torus(8).with_rle(text).unwrap_err().to_string();
    assert_eq!(
        message("#C\nx = 1, y = 1, rule = B3/S239\no!"),
        "line 2, column 28: 9 is not a count of neighbours; expected 0 to 8"
    );
    assert_eq!(
        message("o$\n2é!"),
        "line 2, column 2: found `é`; expected a count, `b`, `o`, `$` or `!`"
    );
    assert_eq!(message("9o!"), "the pattern is 9x1 cells and does not fit a 8x8 torus");
    assert!(message("123456789012345678901234567890o!").contains("past the limit"));
    assert!(message("x=1,y=1,rule=B3/S23:T2000000000\no!").contains("past the limit"));
    assert!(message("x=1,y=1,rule=B3/S23:K8*,8\no!").contains("`K8*,8` is not supported"));
    assert!(message("bo$2bo$3\n").starts_with("line 1, column 9: the pattern is cut off"));
    assert!(message("# only a comment").contains("no pattern"));
    assert!(
        torus(8)
            .with_plaintext(".X.\n.OO")
            .unwrap_err()
            .to_string()
            .starts_with("line 1, column 2")
    );
}

#[test]
fn a_new_torus_keeps_the_pattern_in_the_middle_or_is_refused() {
    let mut life = torus(8).with_rle(GLIDER).unwrap();
    life.apply(&Input::set("torus", "101x20")).unwrap();
    assert_eq!(life.summary().get("bounds"), Some(&Value::from_iter([0, 0, 3, 3])));
    let before = life.clone();
    assert!(life.apply(&Input::set("rule", "B2/S:T2,2")).is_err());
    assert_eq!(life, before);
}

#[test]
fn declared_defaults_are_the_real_ones() {
    for (parameter, value) in torus(8).parameters().into_iter().filter(|(it, _)| it.name != "torus")
    {
        assert_eq!(parameter.parse(parameter.default), Ok(value));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn files_keep_the_cells_rule_place_and_generation(
        (width, height) in (1..150_u64, 1..20_u64),
        density in prop_oneof![Just(0.0), 0.0..0.01, 0.0..1.0],
        step: u64,
    ) {
        let life = Life::torus(width, height).unwrap().with_soup(density, step).unwrap().with_rule("B036/S2".parse().unwrap());
        let (mut rle, mut plaintext) = (Vec::new(), Vec::new());
        life.write_rle(step, &mut rle).unwrap();
        life.write_plaintext(step, &mut plaintext).unwrap();
        let (rle, plaintext) = (String::from_utf8(rle).unwrap(), String::from_utf8(plaintext).unwrap());
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        for start in [Start::rle(&rle), Start::plaintext(&plaintext)] {
            let opened = start.unwrap().open(&[]).unwrap();
            prop_assert_eq!((cells(&opened.life), opened.life.summary()), (cells(&life), life.summary()));
            prop_assert_eq!((opened.step, opened.wrapped), (step, false));
        }
        prop_assert_eq!(serde_json::from_value::<Life>(serde_json::to_value(&life).unwrap()).unwrap(), life);
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in r"(x|y|rule|=|,|#CXRLE|Pos|Gen|!Rule:|B3/S2|:T|-|[0-9]{1,19}|[bo$!.O*é \n\r])*") {
        for life in [torus(8).with_rle(&text), torus(8).with_plaintext(&text)].into_iter().flatten() {
            prop_assert_eq!(life.population(), cells(&life).len() as u64);
        }
    }
}

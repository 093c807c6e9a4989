//! Life on a torus, through its public face.

use ghostline_core::{Budget, Input, Value, Verdict, World};
use ghostline_life::{Life, LifeError, PatternFormat::Plaintext, Rule};

const GLIDER: &str = "bo$2bo$3o!";

fn torus(side: u64) -> Life {
    Life::torus(side, side).unwrap()
}

fn cells(life: &Life) -> Vec<(i64, i64)> {
    life.live_cells().collect()
}

fn check_fate(life: Result<Life, LifeError>, transient: u64, period: u64, population: u128) {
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

    let strobe = torus(4).with_rule("B0/S".parse().unwrap()).unwrap();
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
    check_fate(torus(1).with_rule("B/S8".parse().unwrap()).unwrap().with_cells([(0, 0)]), 0, 1, 1);
}

#[test]
fn rules_are_equal_however_they_are_made() {
    assert_eq!("B234".parse(), Rule::from_counts(&[2, 3, 4], &[]));
    let by_function = Rule::from_fn(|cells| {
        let total = cells.as_flattened().iter().filter(|&&alive| alive).count();
        total == 3 || (total == 4 && cells[1][1])
    });
    assert_eq!(by_function.to_string(), "B3/S23");
}

#[test]
fn a_rule_from_a_function_sees_its_neighbours_the_right_way_up() {
    let from_north_west = Rule::from_fn(|cells| cells[0][0]);
    assert_eq!(from_north_west.to_string().parse(), Ok(from_north_west.clone()));
    let mut life = torus(9).with_rule(from_north_west).unwrap().with_cells([(1, 2)]).unwrap();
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
        assert_eq!(torus(30).with_pattern(Plaintext, text), torus(30).with_rle(GLIDER), "{text}");
    }
    assert_eq!(cells(&torus(3).with_pattern(Plaintext, "O..\n\n..O").unwrap()), [(0, 0), (2, 2)]);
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
    assert_eq!(message("9o!"), "the pattern is 9x1 cells and does not fit the grid T8,8");
    assert!(message("123456789012345678901234567890o!").contains("past the limit"));
    assert!(message("x=1,y=1,rule=B3/S23:T2000000000\no!").contains("past the limit"));
    assert!(message("bo$2bo$3\n").starts_with("line 1, column 9: the pattern is cut off"));
    assert!(message("# only a comment").contains("no pattern"));
    assert!(
        torus(8)
            .with_pattern(Plaintext, ".X.\n.OO")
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
    let others =
        torus(8).parameters().into_iter().filter(|it| !["torus", "grid"].contains(&it.0.name));
    for (parameter, value) in others {
        assert_eq!(parameter.parse(parameter.default), Ok(value));
    }
}

//! The figures and the names of what repeats. `cargo xtask conformance` holds the figures to a naive twin.

use ghostline_core::{Budget, Fate, Progress, Value, Verdict, World};
use ghostline_life::{Census, Life, PatternFormat, Start};

use crate::fates::pattern;
use crate::twin::{after, open};

const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

fn object(code: &str, rule: &str) -> Life {
    open(Start::read(PatternFormat::Apgcode, code).unwrap(), &[("rule", rule)])
}

fn figures<const COUNT: usize>(life: &Life, keys: [&str; COUNT]) -> [String; COUNT] {
    let Fate { findings, .. } = life.fate(&Budget::default());
    keys.map(|key| match findings.get(key) {
        Some(Value::Number(number)) => format!("{number:.2}"),
        other => other.map_or("-".to_owned(), Value::to_string),
    })
}

#[test]
fn the_figures_are_those_of_the_books() {
    let keys = [
        "mod",
        "heat",
        "min_population",
        "max_population",
        "rotor",
        "stator",
        "volatility",
        "strict_volatility",
    ];
    assert_eq!(
        figures(&object(PULSAR, "Life"), keys),
        ["3", "42.67", "48", "72", "64", "24", "0.73", "0.73"]
    );
    assert_eq!(
        figures(&object("xq4_153", "Life"), keys),
        ["2", "4.00", "5", "5", "-", "-", "-", "-"]
    );
    assert_eq!(
        figures(&object("xp2_7", "LifeHistory"), keys),
        ["1", "4.00", "3", "3", "4", "1", "0.80", "0.80"]
    );
}

#[test]
fn an_object_runs_the_same_at_both_ends_of_its_range_of_rules() {
    for (code, rule) in [
        ("xq4_153", "Life"),
        ("xp2_3", "B2/S34H"),
        ("xp12_05e4_6_2", "345/2/4"),
        ("xq4_1a", "B026/S1"),
    ] {
        let life = object(code, rule);
        let [least, greatest] = figures(&life, ["min_rule", "max_rule"]);
        assert_ne!(least, greatest);
        for (end, steps) in
            [least, greatest].iter().flat_map(|end| (1..=12).map(move |steps| (end, steps)))
        {
            let other = life.clone().with_rule(end.parse().unwrap()).unwrap();
            assert_eq!(after(steps, other).grid(), after(steps, life.clone()).grid(), "{end}");
        }
    }
}

/// These codes agree with python-lifelib's.
#[test]
fn generations_and_b0_have_catagolues_codes() {
    for (code, rule) in [
        ("xq1_03_3", "/2/3"),
        ("xq1_11_66_22", "345/2/4"),
        ("xp8_067_69_41_21", "345/34/6"),
        ("xp2_1", "B026/S1"),
        ("xp4_277", "B026/S1"),
    ] {
        let turned = after(3, object(code, rule)).turned(90).unwrap();
        assert_eq!(turned.apgcode().as_deref(), Some(code));
    }
    let unnamed = Life::plane().with_pattern(PatternFormat::Apgcode, "xq1_03_3").unwrap_err();
    assert!(unnamed.to_string().contains("Generations rule"));
}

#[test]
fn a_collection_has_the_least_common_multiple_of_its_periods() {
    let codes = ["xp15_4r4z4r4", "xp8_gk2gb3z11", "xp46_66w33y133w66zzzx3547x7453zzy033", "xp2_7"];
    let parts =
        (0..).zip(codes).map(|(index, code)| object(code, "Life").shifted(40 * index, 0).unwrap());
    let all = parts.reduce(|all, part| all.united(&part).unwrap()).unwrap();
    // The budget is far too short to walk through it.
    let fate = all.fate(&Budget::steps(600));
    assert_eq!(
        (fate.verdict, fate.transient(), fate.period),
        (Verdict::Cycle, Some(0), Some(2760))
    );
    assert_eq!(after(2760, all.clone()), all);
    assert!(fate.findings.get("census").unwrap().to_string().contains("period 46"));
}

#[test]
fn a_census_lists_the_soups_that_fate_finds_longest_lived() {
    for (rule, soups) in [("Life", 150), ("345/34/6", 4), ("B0123478/S01234678", 12)] {
        let census = Census::take(&rule.parse().unwrap(), 0, 0..soups, &Progress::new()).unwrap();
        let fate_of = |seed: u64| {
            open(Start::soup("16").unwrap(), &[("rule", rule), ("seed", &seed.to_string())])
                .fate(&Budget::default())
        };
        let settled = (0..soups).filter(|&seed| census.unsettled().all(|it| it != seed));
        let mut lifespans: Vec<_> =
            settled.map(|seed| (fate_of(seed).transient().unwrap(), seed)).collect();
        lifespans.sort_by_key(|&(steps, _)| std::cmp::Reverse(steps));
        lifespans.truncate(5);
        assert_eq!(
            Vec::from_iter(census.longest().iter().map(|it| (it.steps, it.seed))),
            lifespans
        );
        assert!(!lifespans.is_empty());
        assert!(census.diehards().iter().all(|it| fate_of(it.seed).state.bounds().is_none()));
    }
}

#[test]
fn a_census_says_how_an_unsettled_soup_grows() {
    let census = Census::take(&"HighLife".parse().unwrap(), 0, 627..628, &Progress::new()).unwrap();
    assert_eq!(
        Vec::from_iter(census.growing().map(|(kind, seeds)| (kind, seeds.len()))),
        [("replicator", 1)]
    );
}

#[test]
fn a_pattern_is_turned_and_flipped_in_its_place() {
    let hook = pattern("3o$o!").shifted(5, -7).unwrap();
    assert_eq!(hook.turned(90).unwrap(), pattern("2o$bo$bo!").shifted(5, -7).unwrap());
    assert_eq!(hook.flipped().unwrap(), pattern("3o$2bo!").shifted(5, -7).unwrap());
    assert_eq!(hook.turned(-90), hook.turned(270));
    assert!(hook.turned(60).unwrap_err().to_string().contains("multiple of 90"));
}

//! The census and the cycles of a torus, against `fate` of one world at a time.

use std::collections::BTreeMap;

use ghostline_core::{Axis, Budget, Progress, Value, Verdict, World};
use ghostline_life::{Census, CensusError, CyclesError, Life, Rule, Start, cycles};

fn census(rule: &str, soups: std::ops::Range<u64>) -> Census {
    Census::take(&rule.parse().unwrap(), 0, soups, &Progress::new()).unwrap()
}

/// The objects in the fate of a soup, by apgcode.
fn ash(rule: &str, seed: u64) -> Vec<(String, u64)> {
    let settings = [("rule", rule.to_owned()), ("seed", seed.to_string())]
        .map(|(name, value)| (name.to_owned(), value));
    let fate = Start::soup("16x16").unwrap().open(&settings).unwrap().life.fate(&Budget::default());
    let Some(Value::List(objects)) = fate.findings.get("census") else {
        assert_eq!(fate.verdict, Verdict::Extinct, "{rule}, seed {seed}");
        return Vec::new();
    };
    let entry = |object: &Value| {
        let Value::Record(object) = object else { panic!("{object} is no record") };
        (
            object.get("apgcode").unwrap().to_string(),
            object.get("count").unwrap().as_integer().unwrap(),
        )
    };
    objects.iter().map(entry).collect()
}

#[test]
fn a_census_is_the_sum_of_the_fates_of_its_soups() {
    for (rule, soups) in
        [("B3/S23", 120), ("B36/S23", 40), ("B3678/S34678", 60), ("B3/S2-i34q", 30)]
    {
        let mut sum = BTreeMap::new();
        for (code, count) in (0..soups).flat_map(|seed| ash(rule, seed)) {
            *sum.entry(code).or_default() += count;
        }
        let census = census(rule, 0..soups);
        let counts = census.objects().into_iter().map(|it| (it.apgcode.to_owned(), it.count));
        assert_eq!(counts.collect::<BTreeMap<_, u64>>(), sum, "{rule}");
    }
}

#[test]
fn conways_soups_leave_the_known_objects_and_the_rare_ones_come_back() {
    let census = Census::take(&Rule::CONWAY, 7, 0..3000, &Progress::new()).unwrap();
    let objects = census.objects();
    let each = objects.iter().map(|it| it.count).sum::<u64>() as f64 / 3000.0;
    assert!((20.0..24.0).contains(&each) && census.unsettled().len() == 0, "{each}");
    for (object, (name, share)) in
        objects.iter().zip([("block", 1.0), ("blinker", 0.93), ("beehive", 0.53), ("glider", 0.28)])
    {
        assert!(
            object.name == Some(name)
                && (object.count as f64 / objects[0].count as f64 - share).abs() < 0.04
        );
    }
    for rare in
        objects.iter().rev().take(5).chain(objects.iter().filter(|it| it.name == Some("pulsar")))
    {
        assert!(
            ash("B3/S23", rare.sample).iter().any(|(code, _)| code == rare.apgcode),
            "{rare:?}"
        );
    }
}

#[test]
fn parts_and_threads_make_no_difference() {
    let on = |threads, soups| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| census("Life", soups))
    };
    let whole = on(1, 0..200);
    assert_eq!(
        on(3, 150..200).merge(on(2, 0..70)).unwrap().merge(on(1, 70..150)),
        Ok(whole.clone())
    );
    assert_eq!(whole.clone().merge(on(1, 199..201)), Err(CensusError::Overlap(199, 0)));
    assert!(matches!(whole.merge(census("HighLife", 0..1)), Err(CensusError::OtherRule(..))));
}

#[test]
fn soups_that_explode_are_reported() {
    let seeds = census("B2/S", 4..7);
    assert_eq!((seeds.soups(), seeds.unsettled().collect::<Vec<_>>()), (3, vec![4, 5, 6]));
    assert!(Census::take(&"WireWorld".parse().unwrap(), 0, 0..1, &Progress::new()).is_err());
}

#[test]
fn the_cycles_of_a_torus_are_the_fates_of_all_its_states() {
    let drift = Rule::from_fn(|cells| cells[1][0] ^ (cells[0][2] & cells[2][1]));
    for (rule, width, height) in [
        (Rule::CONWAY, 4, 3),
        (drift.clone(), 5, 2),
        (drift, 3, 4),
        ("B01/S1".parse().unwrap(), 1, 6),
    ] {
        let number = |life: &Life| {
            life.live_cells().map(|(row, column)| 1 << (row * width + column)).sum::<u32>()
        };
        let mut basins = BTreeMap::new();
        for state in 0..1 << (width * height) {
            let cells = (0..width * height)
                .filter(|bit| state >> bit & 1 == 1)
                .map(|bit| (bit / width, bit % width));
            let life =
                Life::torus(width as u64, height as u64).unwrap().with_rule(rule.clone()).unwrap();
            let fate = life.with_cells(cells).unwrap().fate(&Budget::default());
            let period = fate.period.unwrap() as u32;
            let least =
                fate.state.future().take(period as usize).map(|it| number(&it)).min().unwrap();
            *basins.entry((least, period)).or_insert(0) += 1;
        }
        let found = cycles(&rule, width as u64, height as u64, &Progress::new()).unwrap();
        assert_eq!(
            found.iter().map(|it| ((it.state, it.period), it.basin)).collect::<BTreeMap<_, _>>(),
            basins
        );
    }
    assert_eq!(cycles(&Rule::CONWAY, 6, 5, &Progress::new()), Err(CyclesError::Size));
}

#[test]
fn a_range_of_rules_has_every_one_between() {
    let values =
        |typed| Axis::parse("rule", typed, &Life::plane()).map(|axis| axis.values().to_vec());
    assert_eq!(values("B3/S23..B36/S238").unwrap(), ["B3/S23", "B3/S238", "B36/S23", "B36/S238"]);
    assert_eq!(
        values("B3/S23:T9,8..B36/S23,23/3:T5,5,Seeds").unwrap(),
        ["B3/S23:T9,8", "B36/S23:T9,8", "23/3:T5,5", "Seeds"]
    );
    assert_eq!(values("B/S..B012345678/S012345678").unwrap().len(), 1 << 18);
    assert!(values("B36/S23..B3/S23").is_err() && values("B2/S34H..B2/S34").is_err());
}

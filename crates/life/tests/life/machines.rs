//! Guns, puffers, rakes and stretchers, and what is proved about them.

use ghostline_core::{Budget, Fate, Value, Verdict, World};
use ghostline_life::Life;
use proptest::prelude::*;

use crate::fates::{GUN, LIGHTWEIGHT_SHIP, pattern};
use crate::twin::{after, config};

/// David Buckingham's space rake, and Nicolay Beluchenko's tubstretcher.
const RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
const STRETCHER: &str =
    "7b3o$7bo$8bo$10b2o$11bo2$8b2o3bo$3o5b2o2bobo$o6bobo3bo$bo4b2o$3b4obo$4b2o!";
/// The engine that this makes lays blocks, and comes back mirrored after half its period.
const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

/// Each as its name, its direction and its period.
fn streams(fate: &Fate<Life>) -> Vec<String> {
    let Some(Value::List(streams)) = fate.findings.get("emits") else { panic!("no streams") };
    let words = |stream: &Value| {
        let Value::Record(stream) = stream else { panic!("no record") };
        ["name", "direction", "period"].map(|key| stream.get(key).unwrap().to_string()).join(" ")
    };
    streams.iter().map(words).collect()
}

#[test]
fn each_kind_of_machine_is_told_apart_and_proved() {
    for (rle, kind, period, output) in [
        (GUN, "gun", 30, &["glider southeast 30"][..]),
        (RAKE, "rake", 20, &["glider northeast 20"]),
        (STRETCHER, "stretcher", 4, &[]),
        (SWITCH_ENGINE, "puffer", 288, &["block none 288"; 8]),
    ] {
        let fate = pattern(rle).fate(&Budget::default());
        assert_eq!(
            (fate.verdict, fate.period, fate.proved),
            (Verdict::Grows, Some(period), true),
            "{kind}"
        );
        assert_eq!(fate.findings.get("kind"), Some(&kind.into()));
        assert_eq!(streams(&fate), output);
    }
}

#[test]
fn two_guns_have_a_stream_each() {
    let other = pattern(GUN).turned(180).unwrap().shifted(0, -40).unwrap();
    let fate = pattern(GUN).united(&other).unwrap().fate(&Budget::default());
    assert!(fate.proved);
    assert_eq!(streams(&fate), ["glider northwest 30", "glider southeast 30"]);
}

#[test]
fn engines_that_move_apart_are_only_a_guess() {
    let rake = pattern(RAKE).shifted(0, -200).unwrap();
    let fate = pattern(GUN).united(&rake).unwrap().fate(&Budget::default());
    assert_eq!((fate.verdict, fate.proved), (Verdict::Grows, false));
    assert!(fate.remark.unwrap().contains("heuristic"));
}

proptest! {
    #![proptest_config(config(17, 24))]

    /// The budget is too short to see the meeting, so only the geometry can keep the search from a false proof.
    #[test]
    fn no_proof_overlooks_what_lies_far_down_the_path(
        which in 0..4_usize,
        distance in 300..30_000_i64,
        aside in -16..16_i64,
        obstacle in prop::sample::select(vec!["2o$2o!", "3o!", "b2o$o2bo$b2o!", "3o$o$bo!", "b2o$obo$2bo!"]),
    ) {
        let (rle, (x, y), (across, down)) =
            [(GUN, (35, 22), (1, 1)), (LIGHTWEIGHT_SHIP, (0, 0), (1, 0)), (RAKE, (0, 8), (1, 0)), (STRETCHER, (0, 0), (-1, -1))][which];
        let obstacle = pattern(obstacle).shifted(x + across * distance, y + down * distance + aside).unwrap();
        let fate = pattern(rle).united(&obstacle).unwrap().fate(&Budget::steps(500));
        if fate.proved {
            // It is a multiple of every period here, and the population must gain the same in each such time.
            const LAP: u64 = 120;
            let gain = after(LAP, fate.state.clone()).population() - fate.state.population();
            let laps = 8 * distance as u64 / LAP;
            let later = after(laps * LAP, fate.state.clone());
            prop_assert_eq!(later.population(), fate.state.population() + u128::from(laps) * gain);
            prop_assert_eq!(gain > 0, fate.verdict == Verdict::Grows);
        }
    }
}

#[test]
fn an_obstacle_beside_the_path_leaves_the_proof_standing() {
    let block = pattern("2o$2o!").shifted(20_035, 20_122).unwrap();
    assert!(pattern(GUN).united(&block).unwrap().fate(&Budget::steps(500)).proved);
}

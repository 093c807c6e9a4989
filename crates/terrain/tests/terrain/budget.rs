//! Where each lake's water comes from and where it goes.

use base64::prelude::{BASE64_STANDARD, Engine};
use ghostline_core::{Measures, World};
use ghostline_terrain::Terrain;
use ghostline_terrain::layers::{self, Layer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::twins::{Case, cases, routings};
use crate::water::{bits, full, layer, number, rained, terrain, with};

fn of(lake: &Measures, key: &str) -> f64 {
    lake.get(key).unwrap().as_number().unwrap_or(f64::NAN)
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-9 * (1.0 + one.abs())
}

/// What the lakes that overflow to the one of this `id` give it.
fn inflow(lakes: &[Measures], id: f64) -> f64 {
    lakes
        .iter()
        .filter(|it| of(it, "downstream_id") == id)
        .map(|it| of(it, "overflow_volume"))
        .sum()
}

fn with_shares(terrain: Terrain, shares: &[f64]) -> Terrain {
    let rows = shares
        .chunks(terrain.size().0)
        .map(|row| format!("{row:?}\n").replace(['[', ']', ','], ""));
    let text = format!(
        "ncols {}\nnrows {}\ncellsize 1\n{}",
        terrain.size().0,
        terrain.size().1,
        String::from_iter(rows)
    );
    with(terrain, &[("runoff", &format!("shares;base64,{}", BASE64_STANDARD.encode(text)))])
}

/// Ground with no two equal heights.
fn uneven() -> impl Strategy<Value = Case> {
    let heights = Just(Vec::from_iter((0..144).map(|it| f64::from(it * it * it).sqrt().sqrt())))
        .prop_shuffle();
    heights.prop_map(|heights| Case { columns: 12, heights, rules: Default::default() })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rain_and_inflow_are_storage_and_overflow(case in cases(), rain in prop_oneof![0.001..3.0, 3.0..900.0], routing in routings()) {
        let wet = rained(&with(case.terrain(), &[("routing", routing)]), rain);
        let (lakes, catchments) = (layers::lakes(&wet), layer(&wet, Layer::Catchments));
        for lake in &lakes {
            let (id, held) = (of(lake, "id"), of(lake, "volume") + of(lake, "overflow_volume"));
            prop_assert!(is_near(rain * of(lake, "catchment_area") + inflow(&lakes, id), held), "{lake:?}");
            prop_assert!(is_near(of(lake, "runoff_volume") + of(lake, "inflow_volume"), held));
            prop_assert!(catchments[id as usize - 1] == id && of(lake, "downstream_id") != id);
            prop_assert!(of(lake, "overflow_volume") < 1e-9 || (is_near(of(lake, "share_full"), 1.0) && of(lake, "rain_to_spill") <= rain));
        }
        let below = |&id: &f64| lakes.iter().find(|it| of(it, "id") == id).map(|it| of(it, "downstream_id"));
        for lake in &lakes {
            prop_assert!(std::iter::successors(Some(of(lake, "id")), below).take(lakes.len() + 1).any(|id| id == 0.0));
        }
        let straight_off = number(&wet, "rain_volume") - rain * lakes.iter().map(|it| of(it, "catchment_area")).sum::<f64>();
        prop_assert!(is_near(number(&wet, "lost_volume"), straight_off + inflow(&lakes, 0.0)));
        let is_known = |id: f64| id == 0.0 || lakes.iter().any(|lake| of(lake, "id") == id);
        prop_assert!(case.cells().all(|cell| case.heights[cell].is_nan() || is_known(catchments[cell])));
    }

    #[test]
    fn a_pond_spills_after_the_rain_and_at_the_volume_that_it_says(case in uneven(), rain in 0.01..9.0) {
        let wet = rained(&case.terrain(), rain);
        let catchments = layer(&wet, Layer::Catchments);
        for lake in layers::lakes(&wet) {
            let (deepest, top) = (of(&lake, "id") as usize - 1, of(&lake, "spill_height"));
            let bed = case.region(deepest, |cell| case.heights[cell] < top);
            prop_assert!(is_near(of(&lake, "capacity"), bed.iter().map(|&it| top - case.heights[it]).sum()));
            let curve = layers::curve(&with(wet.clone(), &[("pond", &of(&lake, "id").to_string())])).unwrap();
            prop_assert!(is_near(of(&curve[curve.len() - 1], "volume"), of(&lake, "capacity")));
            prop_assert_eq!(catchments.iter().filter(|&&id| id == of(&lake, "id")).count() as f64, of(&lake, "catchment_area"));
            prop_assert_eq!(of(&lake, "overflow_volume") > 0.0, of(&lake, "rain_to_spill") < rain);

            let level_after = |share: f64| rained(&case.terrain(), share * of(&lake, "rain_to_spill")).surface()[deepest];
            prop_assert!(level_after(1.000_001) >= top);
            // It may stand at a sill that has a neighbour behind it, until that is full too.
            let has_third_side = case.around(of(&lake, "spill_row") as usize * 12 + of(&lake, "spill_column") as usize)
                .into_iter()
                .any(|cell| !bed.contains(&cell) && case.heights[cell] < top && full(&wet).surface()[cell] >= top);
            prop_assert!(level_after(0.999_999) < top || has_third_side);
        }
    }

    #[test]
    fn hiding_lakes_changes_no_water_and_hands_their_catchments_on(case in cases(), rain in 0.01..9.0, least in 0.0..4.0_f64) {
        let all = rained(&case.terrain(), rain);
        let some = with(all.clone(), &[("min-volume", &least.to_string())]);
        prop_assert_eq!((bits(&some.surface()), some.measures()), (bits(&all.surface()), all.measures()));
        let ids = |lakes: Vec<Measures>| Vec::from_iter(lakes.iter().filter(|it| of(it, "volume") >= least).map(|it| of(it, "id")));
        let (shown, catchments, depths) = (ids(layers::lakes(&all)), layer(&some, Layer::Catchments), layer(&some, Layer::Depth));
        prop_assert_eq!((&ids(layers::lakes(&some)), layers::lakes(&some).len()), (&shown, shown.len()));
        let (own, all_depths) = (layer(&all, Layer::Catchments), all.depths());
        for cell in case.cells().filter(|&cell| !case.heights[cell].is_nan()) {
            let is_shown = shown.contains(&own[cell]);
            prop_assert_eq!(depths[cell], if is_shown { all_depths[cell] } else { 0.0 });
            prop_assert!(!is_shown || catchments[cell] == own[cell]);
            prop_assert!(catchments[cell] == 0.0 || shown.contains(&catchments[cell]));
        }
        let is_other = |lake: &Measures| shown.contains(&of(lake, "downstream_id")) && of(lake, "downstream_id") != of(lake, "id");
        prop_assert!(layers::lakes(&some).iter().all(|lake| of(lake, "downstream_id") == 0.0 || is_other(lake)));
    }

    #[test]
    fn a_raster_of_shares_weighs_each_cell(case in uneven(), shares in prop::collection::vec(0..3, 144), rain in 0.01..9.0, routing in routings()) {
        let shares = Vec::from_iter(shares.into_iter().map(|it| f64::from(it) / 2.0));
        let dry = with_shares(with(case.terrain(), &[("routing", routing), ("loss", "0.5")]), &shares);
        let wet = rained(&dry, rain + 0.5);
        prop_assert!(is_near(number(&wet, "rain_volume"), rain * shares.iter().sum::<f64>()));
        prop_assert!(is_near(number(&wet, "rain_volume"), number(&wet, "volume") + number(&wet, "lost_volume")));
        prop_assert!(is_near(number(&wet, "rain_volume") + number(&wet, "soaked_volume"), (rain + 0.5) * 144.0));
        let (lakes, catchments) = (layers::lakes(&wet), layer(&wet, Layer::Catchments));
        for lake in &lakes {
            let own: f64 = case.cells().filter(|&it| catchments[it] == of(lake, "id")).map(|it| shares[it]).sum();
            prop_assert!(is_near(rain * own + inflow(&lakes, of(lake, "id")), of(lake, "volume") + of(lake, "overflow_volume")));
        }
        prop_assert_eq!(bits(&full(&dry).surface()), bits(&rained(&dry, 1e9).surface()));
    }
}

#[test]
fn two_ponds_in_a_row_by_hand() {
    let valley = terrain("9 9 9 9 9 9 9/9 5 6 7 1 4 3/9 9 9 9 9 9 9", &[]);
    let figures = |rain: f64| {
        let keys = [
            "id",
            "catchment_area",
            "capacity",
            "overflow_volume",
            "downstream_id",
            "rain_to_spill",
        ];
        Vec::from_iter(
            layers::lakes(&rained(&valley, rain)).iter().map(|lake| keys.map(|key| of(lake, key))),
        )
    };
    // The upper holds 3 and has 2 cells, and the lower holds 3 and has 3.
    assert_eq!(figures(0.5), [[9.0, 2.0, 3.0, 0.0, 12.0, 1.5], [12.0, 3.0, 3.0, 0.0, 0.0, 1.0]]);
    assert_eq!(figures(2.0), [[9.0, 2.0, 3.0, 1.0, 12.0, 1.5], [12.0, 3.0, 3.0, 4.0, 0.0, 1.0]]);
}

#[test]
fn a_pond_whose_ground_sheds_no_rain_stays_dry_for_ever() {
    let valley = terrain("9 9 9 9 9 9 9/9 5 6 7 1 4 3/9 9 9 9 9 9 9", &[]);
    let shares = Vec::from_iter((0..21).map(|cell| f64::from(cell % 7 > 2)));
    assert_eq!(full(&with_shares(valley.clone(), &shares)).depths()[8..12], [0.0, 0.0, 0.0, 3.0]);
    assert_eq!(number(&full(&with(valley, &[("runoff", "0")])), "volume"), 0.0);
}

//! The engines against each other and against a naive twin, across rules and grids.

use ghostline_core::{Figure, Input, Rect, Theme, Timeline, Value, World};
use ghostline_life::{Life, PatternFormat, Start};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::twin::{after, open};

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn soup(size: &str, settings: &[(&str, &str)]) -> Life {
    open(Start::soup(size).unwrap(), settings)
}

fn set(mut life: Life, name: &str, value: &str) -> Life {
    life.apply(&Input::set(name, value)).unwrap();
    life
}

fn rules() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("B3/S23".to_owned()),
        "B[0-8]{0,3}/S[0-8]{0,4}",
        "B0[1-8]{0,3}/S[0-7]{0,4}8?",
        "B[0-6]{1,2}/S[0-6]{0,3}H|B[0-4]{1,2}/S[0-4]{0,3}V",
        "B2-?[acekin]{1,3}3[ai]/S1e23-[jqr]4[twz]",
        "[0-8]{0,3}/[1-4]{1,2}/(3|4|5|9|200)",
        "MAP[A-Za-z0-9+/]{85}A",
    ]
}

/// The true states of a square of `side` from row and column `first`.
fn states(life: &Life, first: i64, side: i64) -> Vec<Vec<u8>> {
    let span = first..first + side;
    span.clone().map(|row| span.clone().map(|column| life.state(row, column)).collect()).collect()
}

fn naive_next(life: &Life, around: [[u8; 3]; 3]) -> u8 {
    match (around[1][1], life.rule().next(around.map(|row| row.map(|state| state == 1)))) {
        (0 | 1, true) => 1,
        (0, false) => 0,
        (state, _) => ((u16::from(state) + 1) % life.rule().states()) as u8,
    }
}

/// Knows nothing of backgrounds: each generation just leaves out the outermost cells.
fn naive_step(life: &Life, cells: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let next = |rows: &[Vec<u8>], at: usize| {
        naive_next(life, [0, 1, 2].map(|down| [0, 1, 2].map(|right| rows[down][at + right])))
    };
    cells.windows(3).map(|rows| (0..cells.len() - 2).map(|at| next(rows, at)).collect()).collect()
}

#[test]
fn the_gun_has_its_known_population_far_ahead_with_any_memory() {
    for memory in ["1G", "256K"] {
        let gun = open(Start::read(PatternFormat::Rle, GUN).unwrap(), &[("memory", memory)]);
        assert_eq!(after(1 << 30, gun.clone()).population(), 178_957_021);
        // 2^30 and 2^62 both leave 4 when divided by 30, and each period adds a glider.
        assert_eq!(after(1 << 62, gun).population(), 178_957_021 + ((1 << 62) - (1 << 30)) / 6);
    }
}

#[test]
fn a_population_past_128_bits_is_exact() {
    let full = (4..=68).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    let text = format!("[M2]\n{}\n{}", "********$".repeat(8), full.collect::<String>());
    let life = Life::plane().with_pattern(PatternFormat::Macrocell, &text).unwrap();
    let json = serde_json::to_string(&life.measures()).unwrap();
    assert_eq!(json, r#"{"population":87112285931760246646623899502532662132736}"#);
}

#[test]
fn a_jump_that_is_cut_short_again_and_again_still_arrives() {
    let start = soup("150", &[("engine", "hashlife")]);
    let (mut timeline, mut tries) = (Timeline::new(start.clone()).with_memory(0), 0);
    while timeline.step() < 4096 {
        let mut is_first = true;
        timeline.seek_while(4096, |_| std::mem::take(&mut is_first));
        tries += 1;
    }
    assert!(tries > 1);
    assert_eq!(timeline.present().summary(), after(4096, set(start, "engine", "tiles")).summary());
}

#[test]
fn a_pattern_that_outgrows_its_memory_stops_with_its_true_cells_until_it_gets_more() {
    for (engine, rule) in
        [("tiles", "Life"), ("hashlife", "Life"), ("auto", "Life"), ("auto", "Life:P9000,9000")]
    {
        let start = soup(
            "8400",
            &[("engine", engine), ("rule", rule), ("memory", "1M"), ("density", "0.02")],
        );
        let mut timeline = Timeline::new(start.clone()).with_memory(0);
        timeline.advance(1);
        assert!(timeline.failure().unwrap().message.contains("memory=1M"), "{engine} {rule}");
        let fate = start.fate(&ghostline_core::Budget::default());
        assert_eq!(fate.verdict, ghostline_core::Verdict::Fails);

        timeline.apply(Input::set("memory", "1G")).unwrap();
        timeline.seek(2);
        assert_eq!(timeline.failure(), None);
        assert_eq!(timeline.present().summary(), after(2, set(start, "memory", "1G")).summary());
    }
}

#[test]
fn a_long_jump_of_spreading_chaos_becomes_short_ones_once_memory_runs_short() {
    let start = soup("64", &[("rule", "B2/S"), ("engine", "hashlife"), ("memory", "256K")]);
    let mut timeline = Timeline::new(start.clone()).with_memory(0);
    // One long jump would still be at its start, however long it had been working.
    timeline.seek_while(1 << 30, |reached| reached < 256);
    assert_eq!(timeline.step(), 256);
    assert_eq!(timeline.present().summary(), after(256, set(start, "engine", "tiles")).summary());
}

#[test]
fn a_live_background_has_no_population_but_counts_its_holes() {
    let life = after(1, soup("1", &[("rule", "B0/S"), ("density", "1")]));
    let summary = life.summary();
    assert_eq!(
        (summary.get("population"), summary.get("dead_cells")),
        (Some(&Value::Null), Some(&9.into()))
    );
    assert!(life.cell(1000, 1000) && !life.cell(1, 1));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 150, ..ProptestConfig::default() })]

    #[test]
    fn on_the_plane_both_engines_step_like_the_naive_twin(
        rule in rules(),
        strides in prop::collection::vec(prop_oneof![Just(1), Just(16), 0..20_u64], 1..4),
        seed in "[0-9]{1,9}",
    ) {
        let start = soup("13x9", &[("rule", &rule), ("seed", &seed)]);
        let steps = strides.iter().sum::<u64>() as i64;
        let reach = 8 + 2 * steps;
        let end = (0..steps).fold(states(&start, -reach, 2 * reach), |cells, _| naive_step(&start, &cells));
        for engine in ["tiles", "hashlife"] {
            let life = strides.iter().fold(set(start.clone(), "engine", engine), |life, &it| after(it, life));
            prop_assert_eq!(&states(&set(life, "engine", "auto"), steps - reach, 2 * (reach - steps)), &end, "{}", engine);
        }
    }

    #[test]
    fn the_engines_agree_further_on_through_edits_and_with_a_tiny_memory(
        rule in prop_oneof![Just("B3/S23".to_owned()), rules()],
        strides in prop::collection::vec(prop_oneof![Just(1), Just(64), 0..90_u64], 1..5),
        (x, y, seed) in (-70.0..70.0, -70.0..70.0, "[0-9]{1,9}"),
    ) {
        let edits = [
            Input::Brush("pencil".into(), (x, y).into(), (y, x).into()),
            Input::ActionIn("clear".into(), Rect::new(x, y, 40.0, 33.0)),
            Input::ActionIn("soup".into(), Rect::new(y, x, 9.0, 50.0)),
        ];
        let run = |engine, memory| {
            let mut life = soup("70", &[("rule", &rule), ("seed", &seed), ("engine", engine), ("memory", memory)]);
            let mut history = Vec::new();
            for (&stride, edit) in strides.iter().zip(edits.iter().cycle()) {
                life.advance(stride);
                life.apply(edit).unwrap();
                history.push(set(set(life.clone(), "engine", "auto"), "memory", "1G"));
            }
            history
        };
        let (tiles, trees) = (run("tiles", "1G"), run("hashlife", "64K"));
        prop_assert!(tiles == trees && trees == run("hashlife", "1G"));
        let (tiles, tree) = (&tiles[tiles.len() - 1], &trees[trees.len() - 1]);
        prop_assert_eq!(tiles.summary(), tree.summary());
        for scale in [2.0, 0.3, 0.03, 0.001] {
            let view = tiles.stage().view(Rect::new(x, y - 50.0, 100.0, 90.0), scale, Theme::Dark);
            prop_assert_eq!(tiles.draw(&view), tree.draw(&view));
        }
    }

    #[test]
    fn bounded_grids_step_like_the_naive_twin(
        rule in rules(),
        grid in prop_oneof!["[PTC]_,_", r"T_[+-][1-9],_|T_,_[+-][1-9]", r"K_\*(\+1)?,_|K_,_\*(\+1)?", "S_"],
        (side, seed) in (prop_oneof![1..6_i64, 30..36_i64], "[0-9]{1,9}"),
    ) {
        let mut life = soup(&side.to_string(), &[("rule", &format!("{rule}:{}", grid.replace('_', &side.to_string()))), ("seed", &seed)]);
        for _ in 0..6 {
            // Reading a cell just off the grid goes through its seams.
            let next = naive_step(&life, &states(&life, -1, side + 2));
            life.step();
            prop_assert_eq!(states(&life, 0, side), next);
        }
    }

    #[test]
    fn far_from_its_edges_a_bounded_grid_is_the_plane(
        grid in "(P300,290|T0,280|K280,290|S300)",
        (steps, seed) in (0..100_u64, "[0-9]{1,9}"),
    ) {
        let [bounded, plane] = [format!("Life:{grid}"), "Life".into()].map(|rule| after(steps, soup("20", &[("rule", &rule), ("seed", &seed)])));
        prop_assert_eq!(set(bounded, "torus", "none"), plane);
    }

    #[test]
    fn zoomed_out_a_bin_shows_wherever_a_cell_is(scale in 0.004..0.7, seed in "[0-9]{1,9}") {
        let life = soup("300x200", &[("density", "0.002"), ("seed", &seed)]);
        let picture = life.draw(&life.stage().view(Rect::new(-999.0, -999.0, 2e3, 2e3), scale, Theme::Dark));
        let Figure::Raster(raster) = &picture.marks()[0].figure else { panic!("no raster") };
        let cells: Vec<_> = life.live_cells().map(|(row, column)| (column as f64 + 0.5, row as f64 + 0.5).into()).collect();
        let counts = raster.cells().map(|(bin, _)| cells.iter().filter(|&&cell| bin.contains(cell)).count());
        prop_assert_eq!(counts.inspect(|&count| assert!(count > 0)).sum::<usize>(), cells.len());
    }
}

//! The fill and finite rain, against known values and slow, obvious twins.

use ghostline_core::{Budget, Input, Point, World};
use ghostline_puddle::Puddle;
use ghostline_terrain::fill::fill_into;
use ghostline_terrain::format::{MapFormat, Sidecar, read_text};
use ghostline_terrain::layers::{self, Layer};
use ghostline_terrain::{Grid, Rules, Terrain};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::twins::{Case, cases, routings, rules};

/// Rows end in `/`, and N is no data.
pub fn terrain(rows: &str, settings: &[(&str, &str)]) -> Terrain {
    let text = rows.replace('/', "\n").replace('N', "nan");
    with(read_text(&text, &|_| None).unwrap().terrain, settings)
}

pub fn with(mut terrain: Terrain, settings: &[(&str, &str)]) -> Terrain {
    settings.iter().for_each(|(name, value)| terrain.apply(&Input::set(*name, value)).unwrap());
    terrain
}

pub fn full(terrain: &Terrain) -> Terrain {
    terrain.fate(&Budget::steps(0)).state
}

pub fn rained(terrain: &Terrain, depth: f64) -> Terrain {
    let mut wet = with(terrain.clone(), &[("rain", &depth.to_string())]);
    wet.step();
    wet
}

pub fn number(terrain: &Terrain, key: &str) -> f64 {
    terrain.summary().get(key).unwrap().as_number().unwrap()
}

pub fn bits(heights: &[f64]) -> Vec<Option<u64>> {
    heights.iter().map(|it| (!it.is_nan()).then_some(it.to_bits())).collect()
}

pub fn layer(terrain: &Terrain, layer: Layer) -> Vec<f64> {
    let mut text = Vec::new();
    layers::write(terrain, layer, MapFormat::Csv, &mut text).unwrap();
    String::from_utf8(text)
        .unwrap()
        .trim()
        .split([',', '\n'])
        .map(|it| it.parse().unwrap())
        .collect()
}

fn table(terrain: &Terrain) -> Vec<Vec<f64>> {
    let mut text = Vec::new();
    layers::write_lakes(terrain, &mut text).unwrap();
    let row = |line: &str| line.split(',').map(|it| it.parse().unwrap_or(f64::NAN)).collect();
    String::from_utf8(text).unwrap().lines().skip(1).map(row).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_fill_is_the_relaxation_for_any_tiles_and_threads(case in cases(), tile in (1..20_usize, 1..20_usize), threads in 1..4_usize) {
        let singles: Vec<f32> = case.heights.iter().map(|&it| it as f32).collect();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut tiled = singles.clone();
        pool.install(|| fill_into(Grid::new(case.columns, &singles).unwrap(), case.rules, tile, &mut tiled));
        let (tiled, whole): (Vec<f64>, _) = (tiled.into_iter().map(f64::from).collect(), full(&case.terrain()).surface());
        prop_assert_eq!(bits(&tiled), bits(&whole));
        for (ours, theirs) in whole.into_iter().zip(case.relaxed(|level| level)) {
            prop_assert!((theirs.is_infinite() && ours.is_finite()) || bits(&[ours]) == bits(&[theirs]));
        }
    }

    #[test]
    fn the_drained_surface_is_the_lowest_with_no_flat(case in cases()) {
        for (ours, theirs) in layer(&case.terrain(), Layer::Drained).into_iter().zip(case.relaxed(f64::next_up)) {
            prop_assert!(theirs.is_infinite() || theirs.is_nan() || ours == theirs, "{ours} is not {theirs}");
        }
    }

    #[test]
    fn a_valley_of_one_row_holds_what_the_puddle_holds(walls in prop::collection::vec(0..50_u64, 1..60)) {
        let banks = vec![99.0; walls.len()];
        let heights = [banks.clone(), walls.iter().map(|&it| it as f64).collect(), banks].concat();
        let valley = full(&Terrain::new(walls.len(), heights).unwrap());
        prop_assert_eq!(number(&valley, "depth_sum"), Puddle::new(walls).unwrap().capacity() as f64);
    }

    #[test]
    fn rain_lies_where_it_would_if_poured_cell_by_cell(
        heights in Just((0..81).map(f64::from).collect::<Vec<_>>()).prop_shuffle(), rules in rules(), rain in 0.01..12.0, is_steepest: bool,
    ) {
        // A bowl, so that lakes merge and spill into each other more often than off the map.
        let bowl = |(cell, height): (usize, f64)| height + 81.0 * f64::from([cell % 9, cell / 9].iter().any(|it| it % 8 == 0));
        let case = Case { columns: 9, heights: heights.into_iter().enumerate().map(bowl).collect(), rules };
        let theirs = case.poured(rain, is_steepest);
        prop_assume!(theirs.is_some());
        let terrain = with(case.terrain(), &[("routing", if is_steepest { "steepest" } else { "lowest" })]);
        for (ours, theirs) in rained(&terrain, rain).surface().into_iter().zip(theirs.unwrap()) {
            prop_assert!((ours - theirs).abs() < 1e-9, "{ours} is not {theirs}");
        }
    }

    /// So little that nothing overflows, since a pond cannot choose between two sills that mirror each other.
    #[test]
    fn a_drizzle_lies_in_the_same_places_however_the_map_is_turned(case in cases(), way in 1..8_u8) {
        let (turned, places) = case.turned(way);
        let [own, other] = [&case, &turned].map(|it| rained(&it.terrain(), 0.003).depths());
        for (own, place) in own.into_iter().zip(places) {
            prop_assert!(own.is_nan() || (own - other[place]).abs() < 1e-9, "{own} is not {}", other[place]);
        }
    }

    #[test]
    fn rain_is_kept_or_lost_and_enough_of_it_gives_the_fate(case in cases(), share in 0.0..1.0, routing in routings()) {
        let terrain = with(case.terrain(), &[("rain", "0.003"), ("routing", routing)]);
        let (fate, filled) = (terrain.fate(&Budget::steps(u64::MAX)), full(&terrain));
        let steps = fate.transient().unwrap();
        prop_assert_eq!(bits(&fate.state.surface()), bits(&filled.surface()));
        let mut former = terrain.surface();
        for steps in [(share * steps as f64) as u64, steps.saturating_sub(1)] {
            let mut wet = terrain.clone();
            wet.advance(steps);
            let [fell, kept, lost, most] = [(&wet, "rain_volume"), (&wet, "volume"), (&wet, "lost_volume"), (&filled, "volume")].map(|(it, key)| number(it, key));
            prop_assert!((fell - kept - lost).abs() <= 1e-9 * fell, "{fell} fell, {kept} is kept and {lost} lost");
            prop_assert!(kept <= most && (steps + 1 != fate.step.unwrap() || most - kept <= 0.0031 * case.heights.len() as f64));
            prop_assert!(wet.surface().iter().zip(&former).all(|(now, before)| now.is_nan() || *now >= before - 1e-9));
            former = wet.surface();
        }
    }

    #[test]
    fn lakes_are_the_wet_cells_that_touch_and_spill_at_their_shores(case in cases(), rain in prop_oneof![0.0..3.0, Just(1e9)], routing in routings()) {
        let wet = rained(&with(case.terrain(), &[("routing", routing)]), rain);
        let (depths, labels, table) = (wet.depths(), layer(&wet, Layer::Labels), table(&wet));
        prop_assert!(case.cells().all(|cell| (labels[cell] > 0.0) == (depths[cell] > 0.0)));
        prop_assert_eq!(table.len() as f64, number(&wet, "lakes"));
        for row in table {
            let [lake, cells, _, volume, max_depth, level, spill_height, column, line, ..] = row[..] else { panic!() };
            let mut region = case.region(labels.iter().position(|&it| it == lake).unwrap(), |it| depths[it] > 0.0);
            region.sort_unstable();
            prop_assert_eq!(&region, &case.cells().filter(|&it| labels[it] == lake).collect::<Vec<_>>());
            prop_assert!(cells == region.len() as f64 && (volume - region.iter().map(|&it| depths[it]).sum::<f64>()).abs() < 1e-6);
            prop_assert_eq!(max_depth, region.iter().map(|&it| depths[it]).fold(0.0, f64::max));
            let saddle = line as usize * case.columns + column as usize;
            prop_assert!(case.heights[saddle] == spill_height && level <= spill_height);
            let shore = case.region(region[0], |it| case.heights[it] <= spill_height);
            prop_assert!(shore.contains(&saddle) && (rain < 1e9 || level == spill_height));
        }
    }
}

#[test]
fn known_fills() {
    assert_eq!(full(&terrain("9 9 9/9 1 5/9 9 9", &[])).surface()[4], 5.0);
    assert_eq!(
        full(&terrain("9 9 9 9/2 1 7 3/9 9 9 9", &[])).surface()[4..8],
        [2.0, 2.0, 7.0, 3.0]
    );
    let depth_sum = |rows: &str, settings| number(&full(&terrain(rows, settings)), "depth_sum");
    let well = "9 9 9 9 9/9 1 1 1 9/9 1 N 1 9/9 1 1 1 9/9 9 9 9 9";
    assert_eq!([depth_sum(well, &[]), depth_sum(well, &[("nodata", "wall")])], [0.0, 64.0]);
    let bay = "9 9 N 9 9/9 1 N 1 9/9 1 1 1 9/9 9 9 9 9";
    assert_eq!([well, bay].map(|rows| depth_sum(rows, &[("nodata", "collar")])), [64.0, 0.0]);
    let corner = "2 9 9/9 1 9/9 9 9";
    assert_eq!([depth_sum(corner, &[]), depth_sum(corner, &[("connectivity", "4")])], [1.0, 8.0]);
    for nodata in ["-9999", "32767", "nan"] {
        let rows = "X X X X X/X 5 5 5 X/X 5 1 5 X/X 5 5 5 X/X X X X X".replace('X', nodata);
        let collared = format!("ncols 5/nrows 5/cellsize 1/nodata_value {nodata}/{rows}");
        assert_eq!(
            [depth_sum(&collared, &[]), depth_sum(&collared, &[("nodata", "wall")])],
            [4.0, 4.0]
        );
    }
}

#[test]
fn walls_inside_ground_that_walls_close_in_still_hold() {
    let rows = "N N N N N N N/N 9 9 9 9 9 N/N 9 1 1 1 9 N/N 9 1 N 1 9 N/N 9 1 1 1 9 N/N 9 9 9 9 9 N/N N N N N N N";
    assert_eq!(number(&full(&terrain(rows, &[("nodata", "wall")])), "depth_sum"), 64.0);
}

#[test]
fn known_rainfalls() {
    let valley = terrain("9 9 9 9 9 9 9/9 1 2 4 0 3 9/9 9 9 9 9 9 9", &[]);
    assert_eq!(rained(&valley, 1.5).depths()[8..13], [2.0, 1.0, 0.0, 3.75, 0.75]);
    assert_eq!(rained(&valley, 3.0).depths()[8..13], [4.0, 3.0, 1.0, 5.0, 2.0]);
}

#[test]
fn a_flat_drains_to_its_nearest_way_down_and_a_tie_is_shared() {
    let pits = |middle: &str, settings| {
        let bank = "9 ".repeat(middle.split(' ').count());
        let depths = rained(&terrain(&format!("{bank}/{middle}/{bank}"), settings), 0.25).depths();
        depths.into_iter().filter(|&depth| depth > 0.0).collect::<Vec<_>>()
    };
    assert_eq!(pits("9 0 5 5 5 5 5 5 0 9", &[]), [1.0, 1.0]);
    assert_eq!(pits("9 0 5 5 5 5 5 5 0 9", &[("routing", "lowest")]), [1.5, 0.5]);
    assert_eq!(pits("9 0 5 5 5 0 9", &[]), [0.625, 0.625]);
    assert_eq!(pits("9 0 5 0 9", &[]), [0.375, 0.375]);
}

#[test]
fn the_steepest_slope_is_that_on_the_ground() {
    let heights = "9 9 9 9/9 5 3 9/9 2 9 9/9 9 9 9";
    let depths = |sizes: &str| {
        let map = terrain(&format!("ncols 4/nrows 4/{sizes}/{heights}"), &[("connectivity", "4")]);
        let depths = rained(&map, 0.25).depths();
        (depths[6], depths[9])
    };
    assert_eq!([depths("cellsize 1"), depths("dx 1/dy 2")], [(0.25, 0.75), (0.5, 0.5)]);
}

#[test]
fn a_storm_on_rounded_heights_lies_in_the_same_places_however_the_map_is_turned() {
    let heights =
        Terrain::landscape(120, 90, 4).unwrap().heights().into_iter().map(|it| (it / 2.0).round());
    let case = Case { columns: 120, heights: heights.collect(), rules: Rules::default() };
    let moved = |routing: &str, way: u8| {
        let (turned, places) = case.turned(way);
        let [own, other] = [&case, &turned]
            .map(|it| rained(&with(it.terrain(), &[("routing", routing)]), 0.02).depths());
        let changes = own.iter().zip(places).map(|(own, place)| (own - other[place]).abs());
        changes.sum::<f64>() / own.iter().sum::<f64>()
    };
    assert!((1..8).all(|way| moved("steepest", way) < 1e-9) && moved("lowest", 3) > 0.01);
}

#[test]
fn a_pond_spills_where_its_water_leaves_for_good() {
    let rows = "9 9 9 9 9 9 9 9 9/9 0 1 2 1.5 3 4 5 4/9 9 9 9 9 9 9 9 9";
    for routing in ["steepest", "lowest"] {
        let spills = |rain| {
            table(&rained(&terrain(rows, &[("routing", routing)]), rain))
                .iter()
                .map(|lake| lake[6])
                .collect::<Vec<_>>()
        };
        // Until the dimple on the pond's bank is full, it would keep what the pond spills.
        assert_eq!(
            [spills(0.05), spills(0.2), spills(1.0)],
            [vec![2.0, 2.0], vec![5.0, 2.0], vec![5.0]]
        );
    }
}

#[test]
fn the_fate_is_the_one_that_stepping_finds() {
    let hills = with(Terrain::landscape(90, 70, 3).unwrap(), &[("rain", "0.002")]);
    let (own, stepped) =
        (hills.fate(&Budget::default()), ghostline_core::Fate::search(&hills, &Budget::default()));
    assert!(own.step > Some(5));
    assert_eq!(own, stepped);
    assert_eq!(full(&hills).measures(), own.state.measures());
}

#[test]
fn cells_in_degrees_add_up_to_the_area_of_the_earth() {
    let header = "ncols 36\nnrows 18\nxllcorner -180\nyllcorner -90\ncellsize 10\n";
    let globe = read_text(&(header.to_owned() + &"0 ".repeat(36 * 18)), &|sidecar| {
        (sidecar == Sidecar::Projection).then(|| Ok(b"GEOGCS[]".to_vec()))
    })
    .unwrap()
    .terrain;
    assert!((number(&rained(&globe, 1.0), "rain_volume") / 510_065_621_724e3 - 1.0).abs() < 1e-9);
}

#[test]
fn a_dam_holds_water_and_a_channel_lets_it_go() {
    let rows = "9 9 9 9 9 9 9/9 8 8 8 8 8 9/9 6 5 4 3 2 1/9 7 7 7 7 7 9/9 9 9 9 9 9 9";
    for connectivity in ["4", "8"] {
        let mut valley = terrain(rows, &[("brush", "1"), ("connectivity", connectivity)]);
        let mut stroke = |tool: &str, from: (f64, f64), to: (f64, f64)| {
            valley
                .apply(&Input::Brush(tool.to_owned(), Point::from(from), Point::from(to)))
                .unwrap();
            number(&full(&valley), "depth_sum")
        };
        assert_eq!(stroke("dam", (4.5, 3.4), (4.5, 1.6)), 2.0 + 3.0 + 4.0 + 3.0);
        assert_eq!(stroke("dig", (3.5, 2.5), (6.5, 2.5)), 0.0);
        let far_off =
            Input::Brush("dam".to_owned(), Point::new(-1e300, 1e300), Point::new(-5.0, 1e300));
        assert!(valley.apply(&far_off).unwrap_err().to_string().contains("0,0 to 7,5"));
    }
}

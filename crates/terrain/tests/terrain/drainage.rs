//! Directions, accumulation, streams and conditioning, against slow, obvious twins.

use ghostline_core::{Input, Point, World};
use ghostline_terrain::Terrain;
use ghostline_terrain::layers::{self, Layer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::twins::{Case, cases};
use crate::water::{bits, full, layer, number, rained, terrain, with};

/// The cell that each points to, by Esri's codes.
fn receivers(terrain: &Terrain) -> Vec<Option<usize>> {
    let steps = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let receiver = |(cell, code): (usize, f64)| {
        let (across, down) = steps[(code > 0.0).then(|| code.log2() as usize)?];
        cell.checked_add_signed(down * terrain.size().0 as isize + across)
    };
    layer(terrain, Layer::Direction).into_iter().enumerate().map(receiver).collect()
}

fn strahler(cell: usize, receivers: &[Option<usize>], is_stream: &impl Fn(usize) -> bool) -> f64 {
    let donors = (0..receivers.len()).filter(|&it| receivers[it] == Some(cell) && is_stream(it));
    let orders: Vec<f64> = donors.map(|donor| strahler(donor, receivers, is_stream)).collect();
    let highest = orders.iter().copied().fold(0.0, f64::max);
    if orders.iter().filter(|&&it| it == highest).count() == 1 { highest } else { highest + 1.0 }
}

fn strokes() -> impl Strategy<Value = Vec<Input>> {
    let point = || (0.0..18.0, 0.0..18.0).prop_map(Point::from);
    let tool = prop_oneof![Just("dam"), Just("dig"), Just("culvert")];
    let stroke = (tool, point(), -4.0..4.0, -4.0..4.0).prop_map(
        |(tool, from, across, down): (_, Point, f64, f64)| {
            Input::Brush(tool.to_owned(), from, Point::new(from.x + across, from.y + down))
        },
    );
    prop::collection::vec(stroke, 1..5)
}

/// All that follows from a terrain's ground, to the bit.
fn everything(terrain: &Terrain) -> impl PartialEq + std::fmt::Debug + use<> {
    let rasters = [Layer::Surface, Layer::Catchments, Layer::Direction, Layer::Accumulation];
    (rasters.map(|it| bits(&layer(terrain, it))), layers::lakes(terrain), terrain.summary())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_cell_goes_down_the_steepest_slope_to_an_outlet_and_counts_on_its_way(case in cases()) {
        let terrain = with(case.terrain(), &[("stream-area", "3")]);
        let (filled, receivers) = (Case { heights: full(&terrain).surface(), ..case.clone() }, receivers(&terrain));
        let (mut counts, ground) = (vec![0.0; receivers.len()], Vec::from_iter(case.cells().filter(|&it| !case.heights[it].is_nan())));
        let is_walled_in = case.relaxed(|level| level).iter().any(|it| it.is_infinite());
        for &cell in &ground {
            match (receivers[cell], &filled.downhill(cell, true)[..]) {
                (None, steepest) => prop_assert!(steepest.is_empty() && (case.is_outlet(cell) || is_walled_in)),
                (Some(next), []) => prop_assert!(case.touch(cell, next) && filled.heights[next] == filled.heights[cell]),
                (Some(next), steepest) => prop_assert!(steepest.contains(&next)),
            }
            let way: Vec<_> = std::iter::successors(Some(cell), |&it| receivers[it]).take(1000).collect();
            prop_assert!(way.len() < 1000);
            way.into_iter().for_each(|passed| counts[passed] += 1.0);
        }
        let [ours, areas, orders] = [Layer::Accumulation, Layer::UpstreamArea, Layer::Streams].map(|it| layer(&terrain, it));
        let is_stream = |cell: usize| counts[cell] >= 3.0;
        for cell in ground {
            let order = if is_stream(cell) { strahler(cell, &receivers, &is_stream) } else { 0.0 };
            prop_assert_eq!([ours[cell], areas[cell], orders[cell]], [counts[cell], counts[cell], order]);
        }
    }

    #[test]
    fn an_edit_gives_the_bits_that_a_fresh_start_does(case in cases(), strokes in strokes(), rain in 0.01..2.0, brush in 1..4_u8) {
        let mut edited = with(rained(&case.terrain(), rain), &[("brush", &brush.to_string())]);
        for stroke in strokes {
            everything(&edited);
            let _ = edited.apply(&stroke);
            let fresh: Terrain = serde_json::from_str(&serde_json::to_string(&edited).unwrap()).unwrap();
            prop_assert_eq!(everything(&edited), everything(&fresh));
        }
    }

    #[test]
    fn breaches_keep_to_their_limits_and_with_none_leave_no_lake(case in cases(), depth in 0..300_u32, length in 0..4_usize) {
        let breached = |depth: &str, length: &str| {
            with(case.terrain(), &[("conditioning", "breach"), ("breach-depth", depth), ("breach-length", length)])
        };
        prop_assert_eq!(number(&full(&breached("1e9", "1e9")), "lakes"), 0.0);
        let limited = breached(&depth.to_string(), &length.to_string()).heights();
        for cell in case.cells().filter(|&cell| limited[cell] < case.heights[cell]) {
            prop_assert!(case.heights[cell] - limited[cell] <= depth.into());
            let is_its_pit = |pit: usize| {
                let (across, down) = case.offset(cell, pit);
                case.heights[pit] == limited[cell] && across.max(down) <= length
            };
            prop_assert!(case.cells().any(is_its_pit));
        }
        prop_assert!(case.cells().all(|cell| limited[cell] <= case.heights[cell] || limited[cell].is_nan()));
    }
}

#[test]
fn an_edit_of_a_landscape_gives_the_bits_that_a_fresh_start_does() {
    for rounding in [1e-3, 1.0] {
        let heights = Terrain::landscape(200, 150, 2)
            .unwrap()
            .heights()
            .into_iter()
            .map(|it| (it / rounding).round());
        let mut edited = rained(&Terrain::new(200, heights.collect()).unwrap(), 0.1 / rounding);
        let moves = (1..8).map(|step| {
            Input::Drag(Point::new(90.0 + 3.0 * f64::from(step), 20.0 * f64::from(step)))
        });
        for input in [Input::Press(Point::new(90.0, 2.0))].into_iter().chain(moves) {
            edited.apply(&input).unwrap();
            let fresh: Terrain =
                serde_json::from_str(&serde_json::to_string(&edited).unwrap()).unwrap();
            assert!(everything(&edited) == everything(&fresh));
        }
    }
}

#[test]
fn flow_over_a_flat_gathers_in_its_middle() {
    // A flat of 21 x 40 cells between banks, which is open along all of its lower end.
    let height = |cell: usize| match (cell % 23, cell / 23) {
        (0 | 22, _) | (_, 0) => 9.0,
        (_, 41) => 0.0,
        _ => 5.0,
    };
    let counts =
        layer(&Terrain::new(23, (0..23 * 42).map(height).collect()).unwrap(), Layer::Accumulation);
    assert!(counts[40 * 23 + 11] > 21.0 * 30.0, "parallel lines would give about 40");
}

/// A valley that falls to the east, with a road across it that is thinner and lower in the south.
const ROAD: &str = "9 9 9 9 9 9 9/9 4 3 8 8 2 1/9 4 2 7 7 1 0/9 4 3 5 1.5 1 1/9 9 9 9 9 9 9";

#[test]
fn a_breach_takes_the_cheapest_way_that_its_limits_allow() {
    let cuts = |settings: &[_]| {
        let (own, breached) =
            (terrain(ROAD, &[]), with(terrain(ROAD, &[("conditioning", "breach")]), settings));
        let cells = own.heights().into_iter().zip(breached.heights()).enumerate();
        let cuts = cells
            .filter(|(_, (before, after))| before != after)
            .map(|(cell, (_, after))| (cell % 7, cell / 7, after));
        (cuts.collect::<Vec<_>>(), number(&full(&breached), "lakes"))
    };
    assert_eq!(cuts(&[]), (vec![(2, 3, 2.0), (3, 3, 2.0)], 0.0));
    assert_eq!(cuts(&[("breach-length", "1")]), (vec![(3, 2, 2.0)], 0.0));
    assert_eq!(cuts(&[("breach-length", "1"), ("breach-depth", "4.9")]), (vec![], 1.0));
    assert_eq!(cuts(&[("breach-depth", "2.9")]), (vec![], 1.0));
}

#[test]
fn a_culvert_is_graded_between_its_ends_and_lies_under_a_later_dam() {
    let mut piped = terrain(ROAD, &[("culverts", "[[2.5, 2.5], [6.5, 2.5]]"), ("brush", "1")]);
    assert_eq!(piped.heights()[16..21], [2.0, 1.5, 1.0, 0.5, 0.0]);
    piped
        .apply(&Input::Brush("dam".to_owned(), Point::new(4.5, 0.5), Point::new(4.5, 4.5)))
        .unwrap();
    assert_eq!((piped.heights()[18], number(&full(&piped), "lakes")), (1.0, 0.0));
    assert_eq!(with(piped, &[("culverts", "none")]).heights()[18], 9.0);
}

#[test]
fn the_codes_are_points_of_the_compass_on_a_map_that_is_stored_upside_down() {
    let code = |world_file: &'static [u8]| {
        let beside = |it| {
            (it == ghostline_terrain::format::Sidecar::WorldFile).then(|| Ok(world_file.to_vec()))
        };
        let read = ghostline_terrain::format::read_text("9 9 9\n9 5 9\n9 9 1", &beside).unwrap();
        layer(&read.terrain, Layer::Direction)[4]
    };
    assert_eq!([code(b"5 0 0 -5 900 900"), code(b"5 0 0 5 900 900")], [2.0, 128.0]);
}

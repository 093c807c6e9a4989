//! Drawing, pasting and the picture of a torus, against cell-by-cell twins.

use std::collections::BTreeSet;

use ghostline_core::abilities::Clipboard;
use ghostline_core::{Figure, Input, Placement, Point, Rect, Theme, World};
use ghostline_life::Life;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn after(mut life: Life, inputs: impl IntoIterator<Item = Input>) -> Life {
    inputs.into_iter().for_each(|input| life.apply(&input).unwrap());
    life
}

/// In Golly's coordinates, as x and y.
fn cells(life: &Life) -> BTreeSet<(i64, i64)> {
    let corner = life.stage().area.unwrap().min;
    life.live_cells()
        .map(|(row, column)| (column + corner.x as i64, row + corner.y as i64))
        .collect()
}

fn brush(name: &str, from: (f64, f64), to: (f64, f64)) -> Input {
    Input::Brush(name.into(), from.into(), to.into())
}

#[test]
fn brushes_leave_no_gaps_and_stop_at_the_edge() {
    let drawn = after(Life::torus(8, 8).unwrap(), [brush("pencil", (0.5, 0.5), (1e300, 0.5))]);
    assert_eq!(cells(&drawn), [(0, 0), (1, 0), (2, 0), (3, 0)].into());
    let erased = after(drawn, [brush("eraser", (0.5, -1.5), (3.5, 1.5))]);
    assert_eq!(cells(&erased), [(0, 0), (1, 0), (3, 0)].into());
}

#[test]
fn a_paste_is_mirrored_and_then_turned() {
    let pasted = |placement: Placement| {
        let paste = Input::Paste("3o$o!".into(), placement.at(Point::new(0.0, 0.0)));
        cells(&after(Life::torus(8, 8).unwrap(), [paste]))
    };
    let upright = Placement::default();
    assert_eq!(pasted(upright), [(-1, -1), (0, -1), (1, -1), (-1, 0)].into());
    assert_eq!(pasted(upright.flipped()), [(-1, -1), (0, -1), (1, -1), (1, 0)].into());
    assert_eq!(pasted(upright.turned(1)), [(-1, -1), (0, -1), (0, 0), (0, 1)].into());
    assert_eq!(pasted(upright.turned(1).flipped()), [(0, -1), (-1, -1), (-1, 0), (-1, 1)].into());
}

#[test]
fn a_bad_paste_changes_nothing() {
    let mut life = Life::torus(8, 8).unwrap();
    for text in ["Dear reader", "99o!", "2o$2?!"] {
        assert!(life.apply(&Input::Paste(text.into(), Placement::default())).is_err(), "{text}");
        assert_eq!(life.population(), 0);
    }
}

#[test]
fn the_inputs_of_saved_documents_neither_wrap_a_clear_nor_take_a_rule() {
    let full = Life::torus(8, 8).unwrap().with_soup(1.0, 0).unwrap();
    let clear = Input::ActionIn("clear".into(), Rect::new(3.0, 0.0, 3.0, 1.0));
    assert_eq!(after(full, [clear]).population(), 63);
    let paste = Input::Paste("x = 1, y = 1, rule = B36/S23\no!".into(), Placement::default());
    assert_eq!(after(Life::plane(), [paste]).rule(), Life::plane().rule());
}

#[test]
fn a_copy_is_refused_where_its_paste_would_be() {
    let area = |width| Rect::new(-2048.0, -2048.0, width, 4096.0);
    let full = Life::torus(4200, 4096).unwrap().with_soup(1.0, 0).unwrap();
    assert!(full.try_copy(area(4096.0)).is_ok());
    let refusal = full.try_copy(area(4097.0)).unwrap_err().to_string();
    assert!(refusal.contains("limit of 16777216 cells"), "{refusal}");
    let paste = Input::Paste(full.copy(area(4097.0)).unwrap(), Placement::default());
    assert_eq!(Life::plane().apply(&paste).unwrap_err().to_string(), refusal);

    // Half as many cells, but a quarter of all places begin a run.
    let soup = full.with_soup(0.5, 0).unwrap();
    assert_eq!(soup.try_copy(area(4200.0)).unwrap_err().to_string(), refusal);
}

#[test]
fn an_area_around_a_whole_torus_holds_each_cell_once_and_in_its_place() {
    let life = Life::torus(8, 6).unwrap().with_soup(0.5, 1).unwrap();
    let area = Rect::new(-1e6, -5.0, 2e6, 30.0);
    assert_eq!(life.parts_of(area), [life.stage().area.unwrap()]);
    assert_eq!(life.try_copy(area).ok(), life.copy(area));
}

const GRIDS: [&str; 13] = [
    "T8,6", "T8+3,6", "T8,6-2", "T7,0", "T2,2", "K8*,6", "K8*+1,6", "K8,6*+1", "K7,5*", "C8,6",
    "C7,5", "S6", "P8,6",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    /// A paste goes cell by cell, so it is the slow twin of the parts and of the copy.
    #[test]
    fn an_area_wraps_as_a_paste_does_on_every_grid(
        grid in prop::sample::select(&GRIDS[..]),
        (x, y, across, down) in (-14..12_i32, -12..10_i32, 1..=6_i32, 1..=5_i32),
        seed: u64,
    ) {
        let empty = after(Life::plane(), [Input::set("rule", format!("B3/S23:{grid}"))]);
        let (across, down) = if grid == "T2,2" { (across.min(2), down.min(2)) } else { (across, down) };
        let area = Rect::new(x.into(), y.into(), across.into(), down.into());
        let paste = |text: String| [Input::Paste(text, Placement::default().at(area.center()))];
        let places = |life: &Life| life.live_cells().collect::<BTreeSet<_>>();
        let block = vec![format!("{across}o"); down as usize].join("$") + "!";
        let covered = places(&after(empty.clone(), paste(block)));
        let parts = empty.parts_of(area);
        let size: f64 = parts.iter().map(|part| part.width() * part.height()).sum();
        prop_assert_eq!(size, covered.len() as f64);

        let life = empty.clone().with_soup(0.5, seed).unwrap();
        let cut = after(life.clone(), parts.iter().map(|&it| Input::ActionIn("clear".into(), it)));
        prop_assert_eq!(places(&cut), &places(&life) - &covered);
        let copy = life.try_copy(area).unwrap();
        let taken = &places(&life) & &covered;
        prop_assert_eq!(after(Life::plane(), paste(copy.clone())).population(), taken.len() as u128);
        prop_assert_eq!(places(&after(empty, paste(copy))), taken);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn cutting_takes_the_area_and_pasting_puts_it_back(
        (width, height) in (20..200_u64, 20..60_u64),
        (x, y, across, down) in (-10..0_i32, -10..0_i32, 1..=10_i32, 1..=10_i32),
        seed: u64,
    ) {
        let life = Life::torus(width, height).unwrap().with_soup(0.4, seed).unwrap();
        let area = Rect::new(x.into(), y.into(), across.into(), down.into());
        let cut = after(life.clone(), [Input::ActionIn("clear".into(), area)]);
        let mut outside = cells(&life);
        outside.retain(|&(x, y)| !area.contains(Point::new(x as f64 + 0.5, y as f64 + 0.5)));
        prop_assert_eq!(cells(&cut), outside);
        let paste = Input::Paste(life.copy(area).unwrap(), Placement::default().at(area.center()));
        prop_assert_eq!(after(cut, [paste]), life);
    }

    #[test]
    fn zoomed_out_a_pixel_is_as_strong_as_its_cells_are_many(
        (width, height) in (20..300_u64, 20..90_u64),
        bin in 1..6_i64,
        seed: u64,
    ) {
        let life = Life::torus(width, height).unwrap().with_soup(0.2, seed).unwrap();
        let stage = life.stage();
        let picture = life.draw(&stage.view(stage.area.unwrap(), 1.0 / bin as f64, Theme::Dark));
        let Figure::Raster(raster) = &picture.marks()[0].figure else { panic!("no raster") };
        let mut counts = vec![0; raster.colors().len()];
        for (row, column) in life.live_cells() {
            counts[(row / bin) as usize * raster.size().0 + (column / bin) as usize] += 1;
        }
        for (count, color) in counts.into_iter().zip(raster.colors()) {
            let share = f64::from(count) / (bin * bin) as f64;
            let expected = if count == 0 { 0.0 } else { 255.0 * (0.3 + 0.7 * share.sqrt()) };
            prop_assert!((f64::from(color.rgba()[3]) - expected).abs() <= 1.0);
        }
    }
}

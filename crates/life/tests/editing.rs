//! Drawing, pasting and the picture of a torus, against cell-by-cell twins.

use std::collections::BTreeSet;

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

//! Life's tools.

use egui::{Event, Key};
use ghostline_catalog::AnyWorld;
use ghostline_core::{Figure, Rect, Theme, World};

use crate::desk::{CONTROL, Desk};

/// On this torus the cell at x, y is in column x + 10 of row y + 10.
fn empty() -> Desk {
    Desk::with("cells:", &[("torus", "20")])
}

fn cells_of(world: AnyWorld) -> Vec<(i64, i64)> {
    let AnyWorld::Life(life) = world else { panic!("this is not Life") };
    life.live_cells().map(|(row, column)| (column - 10, row - 10)).collect()
}

fn cells(desk: &Desk) -> Vec<(i64, i64)> {
    cells_of(desk.world())
}

/// An L of four cells, selected.
fn selected_ell() -> Desk {
    let mut desk = empty();
    desk.drag((0.5, 0.5), (0.5, 2.5)).tap((1.5, 2.5)).click("Select").drag((2.5, 2.5), (0.5, 0.5));
    desk
}

#[test]
fn the_pencil_draws_without_gaps_and_the_eraser_erases() {
    let mut desk = empty();
    assert_eq!(cells(desk.drag((0.5, 0.5), (3.5, 3.5))), [(0, 0), (1, 1), (2, 2), (3, 3)]);
    assert_eq!(cells(desk.press(Key::Num2).drag((1.5, 1.5), (2.5, 2.5))), [(0, 0), (3, 3)]);
}

#[test]
fn a_selection_moves_turns_and_flips() {
    let mut desk = selected_ell();
    assert_eq!(cells(desk.drag((1.5, 1.5), (4.5, 2.5))), [(3, 1), (3, 2), (3, 3), (4, 3)]);
    assert_eq!(cells(desk.click("Turn")), [(3, 1), (4, 1), (5, 1), (3, 2)]);
    assert_eq!(cells(desk.press(Key::X)), [(3, 1), (4, 1), (5, 1), (5, 2)]);
    assert_eq!(cells(desk.click("Flip down")), [(5, 2), (3, 3), (4, 3), (5, 3)]);
    assert_eq!(cells(desk.press(Key::Delete)), []);
}

#[test]
fn a_selection_takes_nothing_along_from_where_it_passes() {
    let mut desk = empty();
    let before = cells(desk.drag((-2.5, 0.5), (3.5, 0.5)).tap((0.5, -2.5)));
    desk.click("Select").drag((-2.5, 0.5), (3.5, 0.5));
    assert_eq!(cells(desk.press(Key::Period).press(Key::Comma)), before);
}

#[test]
fn rle_goes_through_the_clipboard() {
    let mut desk = selected_ell();
    assert_eq!(cells(desk.send(Event::Cut)), []);
    assert_eq!(desk.clipboard, "x = 3, y = 3, rule = B3/S23\no$o$2o!\n");
    desk.send(Event::Paste(desk.clipboard.clone())).tap((-4.4, -4.4));
    assert_eq!(cells(&desk), [(-6, -6), (-6, -5), (-6, -4), (-5, -4)]);
    assert!(desk.send(Event::Paste("3o$2?!".to_owned())).says("cannot be pasted"));
}

#[test]
fn a_stamp_shows_its_future_before_it_is_dropped() {
    let mut desk = empty();
    desk.click("Stamp").click("Pattern").click("Blinker").hover((3.6, 3.6)).settle();
    assert_eq!(cells(&desk), []);
    assert_eq!(cells_of(desk.ghosts().swap_remove(0).1), [(3, 2), (3, 3), (3, 4)]);
    assert!(desk.says("It repeats every 2 steps"));
    assert_eq!(cells(desk.tap((3.6, 3.6))), [(2, 3), (3, 3), (4, 3)]);
}

#[test]
fn a_random_fill_keeps_to_the_selection() {
    let mut desk = empty();
    let filled = cells(desk.click("Select").drag((0.5, 0.5), (7.5, 7.5)).press(Key::N));
    assert!((16..48).contains(&filled.len()));
    assert!(filled.iter().all(|(x, y)| (0..8).contains(x) && (0..8).contains(y)));
    assert!(cells(desk.chord(CONTROL, Key::A).click("Random fill")).len() > 150);
}

#[test]
fn the_rule_is_typed_or_picked_and_a_bad_one_is_explained() {
    let mut desk = Desk::open("dozen");
    assert_eq!(desk.click("Rule presets").click("HighLife").parameter("rule"), "B36/S23");
    assert_eq!(desk.enter("Rule", "b2s").parameter("rule"), "B2/S");
    assert_eq!(desk.enter("Rule", "B3/S239").parameter("rule"), "B2/S");
    assert!(desk.says("9 is not a count"));
}

#[test]
fn far_cells_blend_into_density() {
    let world = Desk::with("soup:256x256", &[("torus", "256")]).world();
    let view = world.stage().view(Rect::new(-128.0, -128.0, 256.0, 256.0), 0.25, Theme::Dark);
    let picture = world.draw(&view);
    let Figure::Raster(raster) = &picture.marks()[0].figure else { panic!("no cells") };
    let shades: std::collections::HashSet<_> = raster.colors().iter().collect();
    assert_eq!(raster.size(), (64, 64));
    assert!(shades.len() > 8);
}

#[test]
fn hyperspeed_takes_a_gun_far_into_its_future() {
    let mut desk = Desk::open("gun");
    desk.click("Hyper").until(|desk| desk.step() > 1 << 32).press(Key::P).settle();
    let population = desk.world().measures().get("population").unwrap().as_number().unwrap();
    assert!((population - desk.step() as f64 / 6.0).abs() < 100.0);
    assert!(desk.says("grows with period 30") && desk.says("not proved"));
}

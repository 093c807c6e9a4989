//! The puddle's tools.

use egui::Key;
use ghostline_catalog::AnyWorld;

use crate::desk::Desk;

/// The heights of the walls, and the water between them.
fn state(desk: &Desk) -> (Vec<u64>, u128) {
    let AnyWorld::Puddle(puddle) = desk.world() else { panic!("this is no puddle") };
    (puddle.heights().to_vec(), puddle.water())
}

fn shows_volume(desk: &Desk, volume: &str) -> bool {
    let canvas = desk.control("Canvas").rect();
    let is_volume = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == volume && canvas.contains(text.pos));
    desk.painting().iter().any(is_volume)
}

#[test]
fn dragging_a_wall_moves_the_water_line_and_its_volume() {
    let mut desk = Desk::open("puddle");
    assert!(shows_volume(&desk, "10"));
    desk.hold((1.5, 4.9), (1.5, 7.1)).settle();
    assert_eq!(state(&desk).0, [2, 7, 1, 2, 3, 4, 7, 7, 6]);
    assert!(shows_volume(&desk, "18"));
    assert_eq!(state(desk.hover((1.5, 3.1)).release((1.5, 3.1))).0[1], 3);
    assert!(shows_volume(desk.settle(), "3"));
}

#[test]
fn with_the_rain_off_only_a_click_brings_water() {
    let mut desk = Desk::open("puddle");
    desk.click("Off").tap((3.5, 7.5)).settle().press(Key::End).settle();
    assert_eq!(state(&desk).1, 1);
    assert_eq!(state(desk.click("On").settle().press(Key::End).settle()).1, 10);
}

#[test]
fn the_rule_can_be_switched() {
    assert_eq!(Desk::open("puddle").click("Classic").parameter("flow"), "classic");
}

#[test]
fn a_closed_form_gives_way_to_the_step_at_which_the_lakes_are_full() {
    let mut desk = Desk::open("valleys");
    assert!(desk.says("It is steady from step"));
    assert!(desk.press(Key::End).settle().step() > 256);
}

//! The futures for a range of values.

use egui::Key;
use ghostline_core::{Input, World};

use crate::desk::{CONTROL, Desk, after};

#[test]
fn clicking_a_curve_of_a_fan_takes_its_value() {
    let mut desk = Desk::open("pinhole");
    desk.click("Fan of vx").settle();
    let usual = desk
        .world()
        .parameters()
        .into_iter()
        .find(|it| it.0.name == "vx")
        .unwrap()
        .0
        .usual
        .unwrap();
    let mut fastest = desk.world();
    fastest.apply(&Input::set("vx", usual.1)).unwrap();
    let on_its_way = after(20, fastest).positions()[0];
    assert_eq!(
        desk.tap((on_its_way.x, on_its_way.y)).settle().parameter("vx"),
        usual.1.to_string()
    );
    assert_eq!(
        desk.click(&format!("Take {}", usual.0)).settle().parameter("vx"),
        usual.0.to_string()
    );
}

/// Where the ball of the ghost at this step is.
fn ghost_at(desk: &Desk, step: u64) -> (f64, f64) {
    let at = desk.ghosts().into_iter().find(|it| it.0 == step).unwrap().1.positions()[0];
    (at.x, at.y)
}

#[test]
fn a_dragged_ghost_brings_two_parameters_along_and_one_undo_takes_them_back() {
    let mut desk = Desk::open("pinhole");
    let before = desk.click("Fan of vx").click("Fan of vy").settle().world();
    let (from, to) = (ghost_at(&desk, 105), (90.0, 30.0));
    desk.hold(from, (-50.0, 100.0)).settle();
    assert!(desk.parameter("vx").starts_with("-0.4"), "it follows while it is held");
    let (x, y) = ghost_at(desk.hover(to).release(to).settle(), 105);
    assert!((x - to.0).abs() < 1.0 && (y - to.1).abs() < 1.0 && !desk.says("No value"));
    assert_eq!(desk.chord(CONTROL, Key::Z).settle().world(), before);
    assert!(desk.timeline().inputs().is_empty());
}

#[test]
fn a_ghost_that_cannot_get_there_comes_as_near_as_it_can_and_says_so() {
    let mut desk = Desk::open("pinhole");
    let from = ghost_at(desk.click("Fan of vx").settle(), 105);
    desk.drag(from, (80.0, from.1 - 70.0)).until(|desk| desk.says("No value brings it there"));
    let (x, y) = ghost_at(desk.settle(), 105);
    // With no bounce, it could come to just above that place.
    let squared_gap = (x - 80.0).powi(2) + (y - from.1 + 70.0).powi(2);
    assert!((16.0..=4901.0).contains(&squared_gap), "{x}, {y}");
}

#[test]
fn an_export_has_the_fan_and_the_pinned_future_and_enter_confirms_it_from_anywhere() {
    let mut desk = Desk::open("pinhole");
    let export = |desk: &mut Desk, name: &str| {
        let path = desk.path(name);
        desk.chord(CONTROL, Key::E)
            .fill("Path", path.to_str().unwrap())
            .control("With the future")
            .focus();
        desk.frames(2).press(Key::Enter).settle();
        std::fs::read_to_string(path).unwrap()
    };
    let (plain, amber) = (export(&mut desk, "plain.svg"), "#ffb454");
    let pinned = export(desk.press(Key::K).settle(), "pinned.svg");
    assert!(!plain.contains(amber) && pinned.contains(amber));
    let fanned = export(desk.click("Fan of vx").settle(), "fanned.svg");
    assert!(fanned.matches("stroke=").count() >= pinned.matches("stroke=").count() + 9 * 20);
}

#[test]
fn any_world_has_fans() {
    let mut desk = Desk::open("landscape");
    assert_eq!(
        desk.click("Fan of rain").settle().click("Take 0.01").settle().parameter("rain"),
        "0.01"
    );
    let mut desk = Desk::open("valleys");
    assert_eq!(desk.click("Fan of seed").settle().click("Take 8").settle().parameter("seed"), "8");
}

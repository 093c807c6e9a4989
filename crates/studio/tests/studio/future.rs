//! Ghosts, the pin and the fate.

use egui::Key;
use ghostline_core::World;

use crate::desk::{Desk, after};

/// Each ghost is what plain stepping gives.
fn assert_ghosts_are_true(desk: &Desk) {
    let ghosts = desk.ghosts();
    assert!(!ghosts.is_empty());
    for (step, ghost) in ghosts {
        assert_eq!(ghost, after(step - desk.step(), desk.world()), "step {step}");
    }
}

#[test]
fn f_hides_and_shows_the_future() {
    let mut desk = Desk::open("pinhole");
    assert_eq!(desk.ghosts().len(), 100);
    assert!(desk.press(Key::F).ghosts().is_empty());
    assert_ghosts_are_true(desk.click("Show the future").settle());
}

#[test]
fn ghosts_bend_while_a_wall_is_still_being_dragged() {
    for is_playing in [false, true] {
        let mut desk = Desk::open("pinhole");
        if is_playing {
            desk.press(Key::P);
        }
        desk.hold((-80.0, 20.0), (200.0, -120.0)).until(|desk| desk.ghosts().len() == 100);
        assert!(desk.ghosts().iter().any(|(_, ghost)| ghost.positions()[0].x > 100.0));
        assert_ghosts_are_true(&desk);
    }
}

#[test]
fn ghosts_follow_a_slider_and_a_pencil() {
    let mut desk = Desk::open("pinhole");
    assert_ghosts_are_true(desk.slide("Gravity", 0.1).settle());
    assert_eq!(desk.parameter("gravity"), "0.1");

    let mut desk = Desk::open("glider");
    let before = desk.ghosts();
    assert_ghosts_are_true(desk.hold((-6.5, -6.5), (-4.5, -6.5)).settle());
    assert_ne!(desk.ghosts(), before);
}

#[test]
fn how_far_and_how_dense_are_the_users_choice() {
    let mut desk = Desk::open("dozen");
    desk.slide("How far value", 60.0).slide("Ghosts value", 4.0).settle();
    let steps: Vec<u64> = desk.ghosts().iter().map(|&(step, _)| step).collect();
    assert_eq!(steps, [15, 30, 45, 60]);
}

#[test]
fn the_future_is_drawn_as_ghosts_a_curve_or_both() {
    let rings = |desk: &Desk| {
        desk.painting().iter().filter(|shape| matches!(shape, egui::Shape::Circle(_))).count()
    };
    let mut desk = Desk::open("switchback");
    let (ghost_rings, ghost_shapes) = (rings(&desk), desk.painting().len());
    assert!(rings(desk.click("Curve").settle()) + 30 < ghost_rings);
    assert_eq!(rings(desk.click("Both").settle()), ghost_rings);
    assert!(desk.painting().len() > ghost_shapes + 30);
}

#[test]
fn clicking_a_ghost_goes_to_its_moment() {
    let mut desk = Desk::open("switchback");
    let (step, ghost) = desk.ghosts().swap_remove(14);
    let at = ghost.positions()[0];
    desk.tap((at.x, at.y)).settle();
    assert_eq!((desk.step(), desk.world()), (step, ghost));
    assert!(desk.timeline().inputs().is_empty());
}

#[test]
fn a_pinned_future_stays_beside_the_new_one() {
    let mut desk = Desk::open("glider");
    desk.click("Pin").click("Clear").settle();
    assert!(desk.says("Pinned, it repeats every 64 steps from step 0"));
    assert!(desk.says("It dies out at step 0"));
    let cells = |desk: &Desk| -> usize {
        let size = |shape: &egui::Shape| match shape {
            egui::Shape::Mesh(mesh) => mesh.vertices.len(),
            _ => 0,
        };
        desk.painting().iter().map(size).sum()
    };
    assert!(cells(&desk) > 0);
    assert_eq!(cells(desk.press(Key::K).settle()), 0);
}

#[test]
fn the_fate_is_told_in_words_and_can_be_gone_to() {
    let mut desk = Desk::open("dozen");
    assert!(desk.says("It repeats every 6 steps from step 185"));
    assert_eq!(desk.click("Go to the fate").settle().step(), 185);
}

#[test]
fn a_world_that_fails_pauses_and_says_why() {
    let mut desk = Desk::with("soup:4400", &[("memory", "1M"), ("engine", "tiles")]);
    desk.press(egui::Key::Space).until(|desk| desk.says("Stopped at step 0")).settle();
    assert!(desk.says("It fails at step 0") && desk.ghosts().is_empty());
    assert_eq!(desk.step(), 0);
}

//! The original game's controls.

use std::fs;

use egui::Key;
use ghostline_catalog::{Source, library::own_file_for_example};
use ghostline_core::World;

use crate::desk::{Desk, FRAME_SECONDS, after};

const RAMP: [(f64, f64); 2] = [(-80.0, 20.0), (200.0, -120.0)];

#[test]
fn u_removes_the_newest_wall_and_is_harmless_with_none() {
    let mut desk = Desk::open("pinhole");
    let bare = desk.world();
    let with_one = desk.drag(RAMP[0], RAMP[1]).world();
    assert_ne!(with_one, bare);
    assert_eq!(desk.drag((0.0, -200.0), (50.0, -200.0)).press(Key::U).world(), with_one);
    assert_eq!(desk.press(Key::U).press(Key::U).world(), bare);
}

#[test]
fn r_restarts_the_ball_and_keeps_the_walls() {
    let mut desk = Desk::open("pinhole");
    let start = desk.drag(RAMP[0], RAMP[1]).world();
    assert_ne!(desk.press(Key::P).frames(20).press(Key::P).world(), start);
    assert_eq!(desk.press(Key::R).world(), start);
}

#[test]
fn drawing_once_the_ball_is_at_rest_offers_a_restart() {
    let mut desk = Desk::open("pinhole");
    assert!(!desk.drag((-200.0, 0.0), (-100.0, 0.0)).settle().says("Press R"));
    assert!(desk.slide("Step", 1500.0).settle().drag(RAMP[0], RAMP[1]).says("Press R"));
}

#[test]
fn s_saves_the_next_free_level_and_says_where() {
    let mut desk = Desk::open("pinhole");
    let folder = desk.path("Documents/Pinhole");
    let start = desk.drag(RAMP[0], RAMP[1]).world();
    desk.press(Key::ArrowUp).press(Key::S).settle();
    assert!(desk.says(&folder.join("level_00.pinhole").display().to_string()));
    fs::write(folder.join("level_01.pinhole"), "someone else's").unwrap();
    assert!(desk.press(Key::S).settle().says("level_02.pinhole"));
    assert_eq!(fs::read_to_string(folder.join("level_01.pinhole")).unwrap(), "someone else's");

    let saved = Source::new(folder.join("level_00.pinhole")).open().unwrap().timeline;
    assert_eq!(after(400, saved.present().clone()).positions(), after(400, start).positions());
}

#[test]
fn a_level_in_the_folder_stands_in_for_the_example() {
    let mut desk = Desk::open("pinhole");
    let (documents, own) = (desk.path("Documents"), desk.path("Documents/Pinhole/level.pinhole"));
    desk.press(Key::S).settle();
    assert_eq!(own_file_for_example("pinhole".as_ref(), &documents), None);
    fs::rename(own.with_file_name("level_00.pinhole"), &own).unwrap();
    assert_eq!(own_file_for_example("pinhole".as_ref(), &documents), Some(own));
    assert_eq!(own_file_for_example("switchback".as_ref(), &documents), None);
}

#[test]
fn the_key_help_shows_for_ten_seconds_and_while_paused() {
    let (help, second) = ("Drag to draw a wall", (1.0 / FRAME_SECONDS) as usize);
    let mut desk = Desk::gallery();
    desk.click("Open").enter("Path", "pinhole").until(|desk| desk.says(help));
    assert!(desk.press(Key::P).frames(9 * second).says(help));
    assert!(!desk.frames(2 * second).says(help));
    assert!(desk.press(Key::P).says(help));
}

#[test]
fn a_solved_puzzle_is_remembered_and_leads_to_the_next() {
    let mut desk = Desk::gallery();
    desk.click("Open").enter("Path", "puzzle-1").until(|desk| desk.says("Drag to draw a wall"));
    desk.drag((-230.0, 60.0), (-130.0, 0.0)).settle();
    assert!(desk.says("reaches the goal") && desk.says("This future wins"));
    assert!(desk.press(Key::End).settle().says("Solved!"));
    desk.click("Next puzzle").until(|desk| desk.says("puzzle-2"));
    assert!(Desk::gallery_at(desk.home.clone()).says("1 of 12 solved"));
}

#[test]
fn a_win_under_other_rules_does_not_count() {
    let mut desk = Desk::gallery();
    desk.click("Open").enter("Path", "puzzle-1").until(|desk| desk.says("Drag to draw a wall"));
    desk.click("Change the rules").click("Show them").settle();
    assert!(desk.slide("Vx", 3.0).settle().press(Key::End).settle().says("under other rules"));
    assert!(!desk.press(Key::G).says("of 12 solved"));
}

#[test]
fn the_editor_has_its_own_tools_and_a_live_future() {
    let mut desk = Desk::open("new-level");
    assert!(!desk.settle().says("reaches the goal"));
    desk.click("Goal").hold((-260.0, -100.0), (-140.0, -60.0)).settle();
    assert!(desk.ghosts().last().unwrap().1.ending().is_some());
    desk.release((-140.0, -60.0)).press(Key::Num9).drag((-260.0, 0.0), (-140.0, 20.0)).settle();
    assert!(desk.says("touches a hazard") && desk.says("Hazard"));
}

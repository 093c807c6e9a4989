//! What a puzzle shows its player, and what counts as solving it.

use egui::Key;
use ghostline_catalog::{Source, save::save};

use crate::desk::Desk;

fn win(desk: &mut Desk) -> &mut Desk {
    desk.drag((-230.0, 60.0), (-130.0, 0.0)).settle().press(Key::End).settle()
}

#[test]
fn the_rules_lie_behind_a_switch_that_warns_and_looking_at_them_spoils_no_win() {
    let mut desk = Desk::open("puzzle-1");
    assert!(desk.says("ink") && !desk.says("Gravity") && !desk.says("Timeline"));
    assert!(desk.says("short of the goal") || desk.says("leaves the level"));
    assert!(desk.click("Change the rules").says("does not solve") && !desk.says("Gravity"));
    desk.click("Show them").click("Edit").enter("Title", "Mine").click("Play");
    assert!(win(&mut desk).says("Mine") && desk.says("other rules"));

    let mut desk = Desk::open("puzzle-1");
    desk.click("Change the rules").click("Show them").click("Edit").click("Play");
    assert!(win(&mut desk).says("Solved!") && !desk.says("(unsaved)"));
    assert!(!desk.press(Key::G).settle().says("Discard"));
}

#[test]
fn a_file_solves_the_puzzle_whose_level_it_has_whatever_its_name() {
    let mut desk = Desk::gallery();
    let path = desk.path("puzzle-7.pinhole");
    save(&Source::new("puzzle-1").open().unwrap().timeline, &path).unwrap();
    assert!(win(desk.drop_file(&path)).says("Solved!"));
    assert_eq!(std::fs::read_to_string(desk.path("data/solved")).unwrap(), "puzzle-1\n");
    assert!(desk.press(Key::G).settle().says("puzzle-7.pinhole"), "it is among the recent files");
}

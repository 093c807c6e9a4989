//! Opening, saving and exporting.

use std::fs::{self, File};

use egui::{Key, Modifiers};
use ghostline_catalog::Source;
use ghostline_core::World;

use crate::desk::{CONTROL, Desk};

const LEVEL: &str = r#"{"spawn": [7, 9], "goal": [[0, 0], [1, 1]], "walls": []}"#;

pub fn names_in(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_file_opens_by_its_typed_path_or_by_dropping_it() {
    let mut desk = Desk::gallery();
    fs::write(desk.path("my level.pinhole"), LEVEL).unwrap();
    fs::write(desk.path("walls.csv"), "3,0,3").unwrap();
    desk.click("Open").enter("Path", "\"~/my level.pinhole\"").settle();
    assert_eq!(desk.world().positions(), [(7.0, 9.0).into()]);
    assert_eq!(desk.drop_file(&desk.path("walls.csv")).world().name(), "puddle");
}

#[test]
fn a_bad_file_shows_its_message_and_the_world_stays() {
    let mut desk = Desk::open("dozen");
    let before = desk.world();
    fs::write(desk.path("bad.rle"), "x = 3, y = 3, rule = B3/S239\n3o!").unwrap();
    assert!(desk.drop_file(&desk.path("bad.rle")).frames(600).says("bad.rle: line 1, column 28"));
    assert!(!desk.click("Dismiss").says("bad.rle"));
    assert!(desk.chord(CONTROL, Key::O).enter("Path", "~/none.rle").settle().says("no such file"));
    assert_eq!(desk.click("Cancel").world(), before);
}

#[test]
fn it_saves_a_document_or_the_worlds_own_format() {
    let mut desk = Desk::open("dozen");
    desk.press(Key::ArrowUp).drag((9.5, 9.5), (11.5, 9.5)).press(Key::ArrowUp);
    assert!(desk.says("dozen (unsaved)"));
    desk.chord(CONTROL, Key::S).enter("Path", "~/work").settle();
    assert!(!desk.says("(unsaved)"));
    let document = Source::new(desk.path("work.ghost")).open().unwrap().timeline;
    assert_eq!((document.inputs(), document.step()), (desk.timeline().inputs(), 20));

    desk.chord(CONTROL | Modifiers::SHIFT, Key::S).click(".rle").click("Save it").settle();
    let pattern = Source::new(desk.path("work.rle")).open().unwrap().timeline;
    assert_eq!(pattern.present(), &desk.world());
}

#[test]
fn a_file_that_lacks_later_edits_leaves_the_work_unsaved() {
    let mut desk = Desk::open("dozen");
    desk.press(Key::ArrowUp).tap((9.5, 9.5)).press(Key::Home);
    assert!(desk.click("Save").enter("Path", "~/early.rle").settle().says("lacks the edits"));
    assert!(desk.says("(unsaved)") && !names_in(&desk, "data/unsaved").is_empty());
}

#[test]
fn saving_asks_before_it_replaces_a_file() {
    let mut desk = Desk::open("dozen");
    fs::write(desk.path("old.rle"), "precious").unwrap();
    assert!(desk.click("Save").enter("Path", "~/old.rle").settle().says("is there already"));
    assert_eq!(fs::read_to_string(desk.path("old.rle")).unwrap(), "precious");
    desk.click("Replace").settle();
    assert!(fs::read_to_string(desk.path("old.rle")).unwrap().contains("rule = B3/S23"));
}

#[test]
fn it_exports_a_range_of_steps_or_the_view() {
    let mut desk = Desk::open("glider");
    desk.click("Export").slide("Last step", 7.0).slide("Longer side", 160.0);
    assert!(desk.enter("Path", "~/run.gif").settle().says("Exported 8 frames"));
    let gif =
        gif::DecodeOptions::new().read_info(File::open(desk.path("run.gif")).unwrap()).unwrap();
    assert_eq!((gif.width(), gif.into_iter().count()), (160, 8));

    desk.click("Export").click("Steps").slide("Last step", 2.0);
    desk.enter("Path", "~/Documents/step.png").settle();
    assert_eq!(names_in(&desk, "Documents"), ["step-0.png", "step-1.png", "step-2.png"]);

    desk.click("Zoom in").click("Export").enter("Path", "~/now.svg").settle();
    let (view, svg) =
        (desk.control("Canvas").rect(), fs::read_to_string(desk.path("now.svg")).unwrap());
    let height = (800.0 / view.aspect_ratio()).round();
    assert!(svg.contains(&format!(r#"width="800" height="{height}""#)), "{svg}");
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let mut desk = Desk::open("soup");
    desk.click("Export").slide("Last step", 500.0).slide("Longer side", 4000.0);
    desk.enter("Path", "~/Documents/long.gif").until(|desk| desk.says("Exporting"));
    desk.frames(5).control("Cancel").click_accesskit();
    assert!(desk.until(|desk| desk.says("was cancelled")).says("Exporting was cancelled"));
    assert!(names_in(&desk, "Documents").is_empty());
}

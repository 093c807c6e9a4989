//! Terrain's tools.

use egui::{Key, Modifiers};
use ghostline_catalog::AnyWorld;
use ghostline_core::{Budget, World};

use crate::desk::Desk;

fn capacity(desk: &Desk) -> f64 {
    desk.world()
        .fate(&Budget::default())
        .state
        .measures()
        .get("volume")
        .unwrap()
        .as_number()
        .unwrap()
}

#[test]
fn the_future_changes_while_a_dam_is_dragged() {
    let mut desk = Desk::open("landscape");
    let (before, ghosts) = (capacity(&desk), desk.ghosts());
    desk.hold((240.0, 5.0), (240.0, 295.0)).settle();
    assert!(capacity(&desk) > before && desk.ghosts() != ghosts);
    desk.release((240.0, 295.0)).chord(Modifiers::COMMAND, Key::Z).settle();
    assert_eq!(capacity(&desk), before);
}

#[test]
fn on_a_large_map_too_a_dam_rises_while_it_is_dragged() {
    let mut desk = Desk::open("landscape:720x720");
    let before = desk.world();
    assert_ne!(desk.hold((360.0, 5.0), (360.0, 700.0)).frames(2).world(), before);
    desk.release((360.0, 700.0));
    assert_eq!(desk.chord(Modifiers::COMMAND, Key::Z).world(), before);
}

#[test]
fn the_pointer_shows_the_way_of_a_drop_and_streams_are_a_switch() {
    let mut desk = Desk::open("landscape");
    let shapes = |desk: &mut Desk| desk.settle().painting().len();
    let bare = shapes(&mut desk);
    assert!(shapes(desk.click("Streams")) > bare);
    assert_eq!(shapes(desk.click("Streams")), bare);
    assert!(shapes(desk.hover((200.0, 100.0))) > bare);
    assert!(desk.timeline().inputs().is_empty());
}

#[test]
fn a_lake_gives_its_figures_to_a_pointer_that_rests_on_it() {
    let mut desk = Desk::open("landscape");
    let AnyWorld::Terrain(full) = desk.press(Key::End).settle().world() else {
        panic!("this is no terrain")
    };
    let deepest =
        full.depths().into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
    let at = ((deepest % 480) as f64 + 0.5, (deepest / 480) as f64 + 0.5);
    desk.hover(at).until(|desk| desk.says("spills at"));
    assert!(desk.says(&full.describe(at.into()).unwrap()));
}

#[test]
fn a_layer_is_saved_from_the_dialog_which_says_what_a_file_holds() {
    let mut desk = Desk::open("landscape:60x40");
    desk.press(Key::End).settle().chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    assert!(desk.click(".tif").says("It holds the surface"));
    desk.click("What to save").click("Catchments").click("Save it").settle();
    assert!(
        desk.path("Documents").read_dir().unwrap().any(|file| {
            file.unwrap().file_name().to_string_lossy().ends_with("-catchments.tif")
        })
    );
}

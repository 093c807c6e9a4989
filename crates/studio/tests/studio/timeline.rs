//! Moving through time, and editing the past.

use egui::{Key, Modifiers, PointerButton};

use crate::desk::{CONTROL, Desk, after};

#[test]
fn it_plays_at_the_chosen_speed_and_pauses() {
    let mut desk = Desk::open("glider");
    desk.slide("Speed value", 10.0).click("Play");
    let before = desk.step();
    assert!((19..=21).contains(&(desk.frames(100).step() - before)));
    let paused_at = desk.click("Pause").step();
    assert_eq!(desk.frames(50).step(), paused_at);
}

#[test]
fn it_steps_forward_and_back() {
    let mut desk = Desk::open("dozen");
    let start = desk.world();
    desk.press(Key::ArrowUp).click("Step forward").click("Step back").press(Key::ArrowLeft);
    assert_eq!((desk.step(), desk.world()), (9, after(9, start.clone())));
    assert_eq!(desk.click("Go to the start").press(Key::ArrowLeft).world(), start);
}

#[test]
fn the_scrubber_reaches_the_future_and_the_past() {
    let mut desk = Desk::open("dozen");
    let (start, place) = (desk.world(), desk.control("Timeline").rect());
    desk.button(place.center(), PointerButton::Primary, true).settle();
    let middle = desk.step();
    assert!((90..120).contains(&middle), "the timeline takes in the fate at 185");
    desk.button(place.center() - egui::vec2(200.0, 0.0), PointerButton::Primary, true).settle();
    assert!((1..middle).contains(&desk.step()));
    assert_eq!(desk.world(), after(desk.step(), start));
}

#[test]
fn the_plot_goes_on_into_the_future() {
    let mut desk = Desk::open("dozen");
    let place = desk.control("Timeline").rect();
    desk.send(egui::Event::PointerMoved(place.right_center() - egui::vec2(3.0, 0.0))).frames(60);
    let population = ghostline_core::World::measures(&after(215, desk.world()));
    assert!(desk.says(&format!("Step 215: {}", population.get("population").unwrap())));
    assert_eq!(desk.step(), 0);
}

#[test]
fn an_edit_in_the_past_makes_a_new_future_and_undo_brings_back_the_old() {
    let mut desk = Desk::open("dozen");
    desk.slide("Step", 50.0).settle().drag((10.5, 10.5), (12.5, 10.5));
    let first = desk.slide("Step", 80.0).settle().world();

    desk.slide("Step", 20.0).settle().drag((-15.5, 10.5), (-13.5, 10.5));
    assert!(desk.says("A new future begins here"));
    let expected = after(60, desk.world());
    let second = desk.slide("Step", 80.0).settle().world();
    assert_eq!(second, expected);
    assert_ne!(second, first);

    assert_eq!(desk.chord(CONTROL, Key::Z).settle().world(), first);
    assert_eq!(desk.chord(CONTROL | Modifiers::SHIFT, Key::Z).settle().world(), second);
}

#[test]
fn undo_and_redo_cover_every_kind_of_edit() {
    let mut desk = Desk::open("dozen");
    let edits: [fn(&mut Desk) -> &mut Desk; 5] = [
        |desk| desk.hold((0.5, 9.5), (5.5, 9.5)).hover((5.5, 14.5)).release((5.5, 14.5)),
        |desk| desk.enter("Rule", "B36/S23"),
        |desk| desk.slide("Density", 0.25),
        |desk| desk.click("Stamp").tap((-15.0, 15.0)),
        |desk| desk.click("Random fill"),
    ];
    let mut states = vec![desk.world()];
    for edit in edits {
        states.push(edit(&mut desk).world());
    }
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]));
    for state in states.iter().rev().skip(1) {
        assert_eq!(&desk.click("Undo").world(), state);
    }
    for state in &states[1..] {
        assert_eq!(&desk.click("Redo").world(), state);
    }
}

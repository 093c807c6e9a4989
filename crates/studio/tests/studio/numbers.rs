//! Fields for numbers show them exactly, and change them only when asked.

use egui::{Event, Key, PointerButton, pos2};
use egui_kittest::kittest::NodeT;

use crate::desk::{CONTROL, Desk};

fn shown(desk: &Desk, name: &str) -> String {
    desk.control(name).accesskit_node().value().unwrap()
}

/// Clicks a field and leaves it, in each way that there is. It must show `exact` all the while.
fn visit(desk: &mut Desk, name: &str, exact: &str) {
    let bare_top_bar = pos2(380.0, 4.0);
    for key in [None, Some(Key::Enter), Some(Key::Tab)] {
        assert_eq!(shown(desk, name), exact);
        desk.control(name).scroll_to_me();
        assert_eq!(shown(desk.frames(30).click(name), name), exact);
        assert!(desk.control(name).is_focused());
        if let Some(key) = key {
            desk.press(key);
        }
        desk.button(bare_top_bar, PointerButton::Primary, true);
        desk.button(bare_top_bar, PointerButton::Primary, false).frames(2);
    }
    assert_eq!(shown(desk, name), exact);
}

#[test]
fn a_far_step_is_typed_and_shown_exactly_and_a_visit_leaves_it() {
    // A blinker on the plane, where any step is one jump away.
    let mut desk = Desk::open("cells:0,0;0,1;0,2");
    for (typed, step) in [("1,207,959,552", 1_207_959_552), ("9007199254740993", (1 << 53) + 1)] {
        desk.enter("Step", typed).until(|desk| desk.step() == step);
        visit(&mut desk, "Step", &step.to_string());
        assert_eq!(desk.step(), step);
    }
    desk.click("Export");
    assert_eq!(shown(&desk, "First step"), "9007199254740993");
    desk.fill("Last step", "9007199254740995").press(Key::Tab).click("Last step").press(Key::Tab);
    assert_eq!(shown(&desk, "Last step"), "9007199254740995");

    desk.click("Cancel").harness.set_size(egui::vec2(390.0, 700.0));
    desk.frames(5).chord(CONTROL, Key::E).frames(5);
    let [first, last] = ["First step", "Last step"].map(|name| desk.control(name).rect());
    assert!(first.left() > 0.0 && last.right() < 380.0, "on a phone: {first} to {last}");
}

#[test]
fn a_visit_leaves_parameters_and_the_speed() {
    for density in ["0.123456789", "0.30000000000000004", "1.25e-30"] {
        let mut desk = Desk::with("glider", &[("density", density)]);
        visit(&mut desk, "Density value", density);
        assert_eq!(desk.timeline().inputs(), []);
    }
    let mut desk = Desk::open("glider");
    visit(desk.enter("Speed value", "12.34567"), "Speed value", "12.34567");
}

#[test]
fn the_step_can_be_typed_while_the_world_plays() {
    let mut desk = Desk::open("glider");
    desk.click("Play").click("Step").frames(50).press(Key::Enter);
    assert!(desk.step() >= 12, "leaving the field does not go back to the step that it showed");
    desk.fill("Step", "50").frames(20).send(Event::Text("00".to_owned())).press(Key::Enter);
    assert!((5000..5010).contains(&desk.frames(5).step()));
}

//! The gallery, the camera, the themes and the keyboard.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, ViewportId, vec2};
use ghostline_catalog::{Source, examples};
use ghostline_core::World;

use crate::desk::Desk;

fn cell_size(desk: &Desk) -> f32 {
    desk.on_screen((1.0, 0.0)).x - desk.on_screen((0.0, 0.0)).x
}

#[test]
fn every_card_of_the_gallery_opens_its_example() {
    let mut desk = Desk::gallery();
    for example in examples::all() {
        let name = format!("{}: {}", example.title, example.description);
        desk.control(&name).click_accesskit();
        let expected = Source::new(example.name).open().unwrap().timeline;
        desk.until(|desk| desk.says("Canvas"));
        assert_eq!(desk.timeline().start(), expected.start(), "{}", example.name);
        desk.press(Key::G);
    }
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_fit_undoes_it() {
    let mut desk = Desk::open("dozen");
    let (pivot, size) = (desk.on_screen((10.0, -7.0)), cell_size(&desk));
    desk.hover((10.0, -7.0)).send(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 160.0),
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    });
    desk.frames(30);
    assert!((cell_size(&desk) / size - 2.0).abs() < 0.05);
    assert!(desk.on_screen((10.0, -7.0)).distance(pivot) < 0.1);
    assert_eq!(cell_size(desk.click("Fit")), size);
}

#[test]
fn a_right_drag_pans_and_draws_nothing() {
    let mut desk = Desk::open("dozen");
    let (from, by) = (desk.on_screen((0.0, 0.0)), vec2(60.0, -40.0));
    desk.button(from, PointerButton::Secondary, true);
    desk.button(from + by, PointerButton::Secondary, false);
    assert!(desk.on_screen((0.0, 0.0)).distance(from + by) < 0.1);
    assert!(desk.timeline().inputs().is_empty());
}

#[test]
fn following_keeps_the_ball_in_the_middle() {
    let mut desk = Desk::open("switchback");
    desk.click("Follow").slide("Step", 300.0).settle().frames(60);
    let ball = desk.world().positions()[0];
    let middle = desk.control("Canvas").rect().center();
    assert!(desk.on_screen((ball.x, ball.y)).distance(middle) < 1.0);
}

#[test]
fn the_theme_changes_and_is_remembered() {
    let is_dark = |desk: &Desk| desk.harness.ctx.global_style().visuals.dark_mode;
    let mut desk = Desk::gallery();
    assert!(is_dark(&desk));
    assert!(!is_dark(desk.click("Theme: dark")));
    assert!(!is_dark(&Desk::gallery_at(desk.home.clone())));
}

#[test]
fn cells_lie_on_whole_pixels_at_any_density() {
    for density in [1.0, 1.5, 2.0] {
        let mut desk = Desk::open("glider");
        desk.harness.set_pixels_per_point(density);
        desk.press(Key::Plus).press(Key::Plus);
        let painting = desk.settle().painting();
        let meshes = painting.iter().filter_map(|shape| match shape {
            // A panel that scrolls fades out under a single quadrilateral.
            egui::Shape::Mesh(mesh) if mesh.vertices.len() > 4 => Some(&mesh.vertices),
            _ => None,
        });
        let places: Vec<f32> = meshes.flatten().map(|vertex| vertex.pos.x * density).collect();
        assert!(places.len() >= 5 * 4);
        assert!(places.iter().all(|place| (place - place.round()).abs() < 0.01), "{density}");
    }
}

#[test]
fn a_wall_can_be_drawn_from_the_keyboard_alone() {
    let mut desk = Desk::open("pinhole");
    let before = desk.ghosts();
    desk.press(Key::C).chord(Modifiers::SHIFT, Key::ArrowLeft).press(Key::Enter);
    desk.chord(Modifiers::SHIFT, Key::ArrowRight).chord(Modifiers::SHIFT, Key::ArrowRight);
    desk.press(Key::ArrowDown).press(Key::Enter).press(Key::Escape).settle();
    assert_eq!(desk.step(), 0, "the arrows moved the crosshair, and not time");
    assert_ne!(desk.ghosts()[50].1.positions(), before[50].1.positions());
    assert_eq!(desk.press(Key::ArrowRight).step(), 1);
}

#[test]
fn the_table_of_keys_has_those_of_the_world() {
    let mut desk = Desk::open("pinhole");
    assert!(desk.press(Key::F1).says("THIS WORLD"));
    assert!(!desk.press(Key::Escape).says("THIS WORLD"));
}

#[test]
fn a_paused_studio_asks_for_no_more_frames() {
    for source in ["pinhole", "dozen", "valleys"] {
        let mut desk = Desk::open(source);
        let delay =
            desk.frames(20).harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
        assert_eq!(delay, std::time::Duration::MAX, "{source}");
    }
}

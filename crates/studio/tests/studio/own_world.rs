//! A world from another crate, which says as little about itself as a world can.

use std::sync::Arc;

use egui::Key;
use ghostline_catalog::library::Documents;
use ghostline_core::{Input, InputError, Picture, Shape, Timeline, View, World};
use serde::{Deserialize, Serialize};

use crate::desk::Desk;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hailstone(u32);

impl World for Hailstone {
    fn step(&mut self) {
        self.0 = if self.0.is_multiple_of(2) { self.0 / 2 } else { 3 * self.0 + 1 };
    }

    fn draw(&self, view: &View) -> Picture {
        Shape::circle((f64::from(self.0), 0.0), 0.4).fill(view.palette.ink)
    }

    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        if let Input::Press(at) = input {
            self.0 = at.x.round() as u32;
        }
        Ok(())
    }
}

#[test]
fn it_gets_ghosts_a_fate_the_pointer_and_undo() {
    let mut desk = Desk::paused(Timeline::new(Hailstone(7)), "hail", None);
    assert_eq!(desk.ghosts()[..2], [(1, Hailstone(22)), (2, Hailstone(11))]);
    assert!(desk.says("It repeats every 3 steps from step 14"));
    assert!(desk.control("Canvas").rect().contains(desk.on_screen((52.0, 0.0))));
    assert!(!desk.says("Save"));

    assert!(desk.tap((32.0, 0.0)).settle().says("It repeats every 3 steps from step 3"));
    assert_eq!(desk.click("Undo").world(), Hailstone(7));
}

#[test]
fn with_serde_it_is_saved_and_opened() {
    let mut desk = Desk::paused(Timeline::new(Hailstone(7)), "hail", Some(Arc::new(Documents)));
    desk.press(Key::ArrowRight).press(Key::S).settle().press(Key::Home);
    desk.drop_file(&desk.path("Documents/Ghostline/custom_00.ghost"));
    assert_eq!((desk.step(), desk.world()), (1, Hailstone(22)));
}

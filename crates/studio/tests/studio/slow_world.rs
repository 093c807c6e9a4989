//! A world whose step returns only when the test lets it. A frame that took a step would never end.

use std::rc::Rc;
use std::sync::{Arc, RwLock};
use std::time::Duration;

use egui::Key;
use ghostline_core::{Input, InputError, Measures, Parameter, Picture, Shape, Timeline, Value};
use ghostline_core::{View, World};
use tempfile::TempDir;

use crate::desk::Desk;

const PACE: Parameter = Parameter::integer("pace", 1, 9, "1", "How far a step goes");

#[derive(Clone)]
struct Walker {
    place: i32,
    pace: i32,
    /// A step waits while the test holds this for writing.
    gate: Arc<RwLock<()>>,
}

impl PartialEq for Walker {
    fn eq(&self, other: &Self) -> bool {
        (self.place, self.pace) == (other.place, other.pace)
    }
}

impl World for Walker {
    fn step(&mut self) {
        drop(self.gate.read());
        self.place = (self.place + self.pace) % 100;
    }

    fn draw(&self, view: &View) -> Picture {
        Shape::circle((f64::from(self.place), 0.0), 0.4).fill(view.palette.ink)
    }

    fn measures(&self) -> Measures {
        Measures::new().with("place", self.place)
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        vec![(PACE, self.pace.into())]
    }

    fn set(&mut self, _: &str, value: &Value) -> Result<(), InputError> {
        self.pace = value.as_integer().unwrap();
        Ok(())
    }
}

fn playing(gate: &Arc<RwLock<()>>) -> Desk<Walker> {
    let timeline = Timeline::new(Walker { place: 0, pace: 1, gate: gate.clone() });
    Desk::new(Rc::new(TempDir::new().unwrap()), None, |studio| {
        studio.with_grace(Duration::ZERO).playing(timeline, "walker".as_ref())
    })
}

#[test]
fn frames_go_on_during_a_step_and_its_result_is_taken_when_it_comes() {
    let gate = Arc::new(RwLock::new(()));
    let closed = gate.write();
    let mut desk = playing(&gate);
    desk.frames(20).click("Fan of pace").frames(5).click("Fan of pace");
    assert_eq!((desk.step(), desk.ghosts().len()), (0, 0));

    drop(closed);
    desk.until(|desk| desk.step() >= 5).press(Key::P).settle();
    assert_eq!(desk.world().place as u64, desk.step() % 100);
    assert_eq!(desk.ghosts().len(), 8);
}

#[test]
fn what_was_under_way_during_an_edit_is_thrown_away() {
    let gate = Arc::new(RwLock::new(()));
    let closed = gate.write();
    let mut desk = playing(&gate);
    desk.frames(20).press(Key::P).slide("Pace", 7.0).press(Key::ArrowRight);
    assert_eq!(desk.timeline().inputs(), [(0, Input::set("pace", 7))]);

    drop(closed);
    assert_eq!(desk.settle().world().place, 7);
    let places: Vec<_> = desk.ghosts().iter().map(|(_, ghost)| ghost.place).collect();
    assert_eq!(places, [14, 21, 28, 35, 42, 49, 56, 63]);
}

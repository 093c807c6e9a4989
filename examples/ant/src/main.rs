//! Langton's ant: a world of your own with the whole command line. Try `cargo run -p ant -- play ant`.

use std::{collections::BTreeSet, process::ExitCode};

use ghostline::{Color, Ghosts, InputError, Kind, Measures, NameTaken, Parameter, Picture, Raster};
use ghostline::{Rect, Stage, Value, Verdict, View, World};

const SIDE: Parameter =
    Parameter::integer("side", 4, 250, "80", "How many cells wide the board is");

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Ant {
    side: u8,
    /// Places are counted from the middle of the board.
    painted: BTreeSet<[i8; 2]>,
    place: [i8; 2],
    heading: [i8; 2],
}

impl World for Ant {
    /// Turn left on a painted cell and right on a bare one, flip the cell, and walk on.
    fn step(&mut self) {
        if self.ending().is_none() {
            let [across, down] = self.heading.map(i8::signum);
            let was_bare = !self.painted.remove(&self.place);
            self.painted.extend(was_bare.then_some(self.place));
            self.heading = if was_bare { [-down, across] } else { [down, -across] };
            self.place = [0, 1].map(|axis| self.place[axis] + self.heading[axis]);
        }
    }

    fn draw(&self, view: &View) -> Picture {
        let side = usize::from(self.side);
        let color = |x: usize, y: usize| match [x, y].map(|it| it.wrapping_sub(side / 2) as i8) {
            place if place == self.place => view.palette.highlight,
            place if self.painted.contains(&place) => view.palette.accent,
            _ => Color::CLEAR,
        };
        Raster::from_fn(Rect::new(0.0, 0.0, side as f64, side as f64), side, side, color).into()
    }

    fn name(&self) -> &'static str {
        "ant"
    }

    fn ghosts(&self) -> Ghosts {
        Ghosts::new(4, 150)
    }

    fn measures(&self) -> Measures {
        Measures::new().with("painted", self.painted.len())
    }

    fn stage(&self) -> Stage {
        Stage::new(Rect::new(0.0, 0.0, self.side.into(), self.side.into()))
    }

    fn ending(&self) -> Option<Verdict> {
        self.place.iter().any(|it| it.unsigned_abs() >= self.side / 2).then_some(Verdict::Escapes)
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        vec![(SIDE, i32::from(self.side).into())]
    }

    fn set(&mut self, _name: &str, value: &Value) -> Result<(), InputError> {
        self.side = value.as_integer().unwrap_or(self.side);
        Ok(())
    }
}

fn main() -> Result<ExitCode, NameTaken> {
    let start = || Ant { side: 80, painted: BTreeSet::new(), place: [0, 0], heading: [0, -1] };
    let about = "Chaos for ten thousand steps, and then a highway";
    ghostline::register(Kind::new("ant").example("ant", "Langton's ant", about, start))?;
    Ok(ghostline::command_line())
}

//! Langton's ant: a world of your own, with ghosts, a fate, a GIF and a window. Run it with `cargo run -p ant`.

use ghostline::{
    Budget, Color, Ghosts, Measures, Picture, Raster, Recording, Rect, Stage, Verdict, View, World,
};

const SIDE: usize = 80;
const BOARD: Rect = Rect::new(0.0, 0.0, SIDE as f64, SIDE as f64);

#[derive(Clone, PartialEq)]
struct Ant {
    painted: Vec<[bool; SIDE]>,
    x: usize,
    y: usize,
    heading: (isize, isize),
}

impl World for Ant {
    /// Turn left on a painted cell and right on a bare one, flip the cell, and walk on.
    fn step(&mut self) {
        if self.ending().is_none() {
            let (cell, (across, down)) = (&mut self.painted[self.y][self.x], self.heading);
            self.heading = if *cell { (down, -across) } else { (-down, across) };
            *cell = !*cell;
            self.x = self.x.wrapping_add_signed(self.heading.0);
            self.y = self.y.wrapping_add_signed(self.heading.1);
        }
    }

    fn draw(&self, view: &View) -> Picture {
        let color = |x: usize, y: usize| match self.painted[y][x] {
            _ if (x, y) == (self.x, self.y) => view.palette.highlight,
            true => view.palette.accent,
            false => Color::CLEAR,
        };
        Raster::from_fn(BOARD, SIDE, SIDE, color).into()
    }

    fn name(&self) -> &'static str {
        "ant"
    }

    fn ghosts(&self) -> Ghosts {
        Ghosts::new(4, 150)
    }

    fn measures(&self) -> Measures {
        Measures::new().with("painted", self.painted.iter().flatten().filter(|it| **it).count())
    }

    fn stage(&self) -> Stage {
        Stage::new(BOARD)
    }

    fn ending(&self) -> Option<Verdict> {
        (self.x >= SIDE || self.y >= SIDE).then_some(Verdict::Escapes)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ant =
        Ant { painted: vec![[false; SIDE]; SIDE], x: SIDE / 2, y: SIDE / 2, heading: (0, -1) };

    let path: Vec<_> = ant.future().take(5).map(|later| (later.x, later.y)).collect();
    println!("The ant's next places are {path:?}.");
    println!("It {}.", ant.fate(&Budget::default()));

    let recorded =
        ghostline::record(ant.clone(), "ant.gif", &Recording::new().future(ant.ghosts()))?;
    println!("Wrote {} frames to ant.gif.", recorded.frames);
    ghostline::play(ant).unwrap_or_else(|error| eprintln!("No studio: {error}."));
    Ok(())
}

//! A marked rectangle, and the inputs that move and turn what is in it.

use ghostline_core::{Input, Placement, Point, Rect, World};

use crate::time::Session;

#[derive(Clone)]
pub struct Selection {
    /// On whole units.
    pub area: Rect,
    /// The world's local action that empties it.
    eraser: &'static str,
    lifted: Option<Lifted>,
}

/// What was put down by the last move, and what it was put down on. Moving on parts them again.
#[derive(Clone)]
struct Lifted {
    pattern: String,
    placement: Placement,
    beneath: String,
    /// The session's revision and step once the move is made. Any other change merges the two.
    moment: (u64, u64),
}

impl Selection {
    pub fn new(area: Rect, eraser: &'static str) -> Self {
        Self { area, eraser, lifted: None }
    }

    /// The cells from one point to the other, both included.
    pub fn between(from: Point, to: Point, eraser: &'static str) -> Self {
        let cell = |at: Point| Rect::new(at.x.floor(), at.y.floor(), 1.0, 1.0);
        Self::new(cell(from).union(cell(to)), eraser)
    }

    pub fn erase(&self) -> Input {
        Input::ActionIn(self.eraser.to_owned(), self.area)
    }

    /// The selection after a `turn` and a move by whole units, and the inputs that do so.
    pub fn moved(
        &self,
        session: &Session<impl World>,
        turn: impl Fn(Placement) -> Placement,
        (across, down): (f64, f64),
    ) -> (Self, Vec<Input>) {
        let (width, height) = (self.area.width(), self.area.height());
        let is_on_its_side = turn(Placement::default()).quarter_turns % 2 == 1;
        let (new_width, new_height) =
            if is_on_its_side { (height, width) } else { (width, height) };
        // Rounded towards zero, so that turning back returns to the same place.
        let x = self.area.min.x + ((width - new_width) / 2.0).trunc() + across;
        let y = self.area.min.y + ((height - new_height) / 2.0).trunc() + down;
        let area = Rect::new(x, y, new_width, new_height);

        let (mut world, mut inputs) = (session.present().clone(), vec![self.erase()]);
        let (revision, step) = (session.revision(), session.timeline().step());
        let carried = match self.lifted.clone().filter(|it| it.moment == (revision, step)) {
            Some(Lifted { pattern, placement, beneath, .. }) => {
                inputs.push(Input::Paste(beneath, Placement::default().at(self.area.center())));
                Some((pattern, placement))
            }
            None => world.copy(self.area).map(|pattern| (pattern, Placement::default())),
        };
        let is_cleared = inputs.iter().all(|input| world.apply(input).is_ok());
        let Some(((pattern, placement), beneath)) =
            carried.filter(|_| is_cleared).zip(world.copy(area))
        else {
            return (self.clone(), Vec::new());
        };
        let placement = turn(placement).at(area.center());
        inputs.push(Input::Paste(pattern.clone(), placement));
        let lifted = Some(Lifted { pattern, placement, beneath, moment: (revision + 1, step) });
        (Self { area, lifted, ..*self }, inputs)
    }
}

//! A marked rectangle, and the inputs that move and turn what is in it.

use ghostline_core::{Input, InputError, Placement, Point, Rect, World, try_copy};

use crate::time::{Session, after};

#[derive(Clone)]
pub struct Selection {
    /// On whole units. It may reach over an edge of the world, and come back in at another.
    pub area: Rect,
    /// The world's local action that empties it.
    eraser: &'static str,
    lifted: Option<Lifted>,
}

/// What was put down by the last move, and what it was put down on. Moving on parts them again.
#[derive(Clone)]
struct Lifted {
    pattern: String,
    /// The pattern's width and height before any turn.
    size: (i128, i128),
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

    /// Its outline alone, moved by whole units.
    pub fn shifted(&self, (across, down): (f64, f64)) -> Self {
        let Rect { min, .. } = self.area;
        Self::new(
            Rect::new(min.x + across, min.y + down, self.area.width(), self.area.height()),
            self.eraser,
        )
    }

    /// Whether `at` is in its rectangle, or in a part of that which has come round an edge.
    pub fn holds(&self, at: Point, world: &impl World) -> bool {
        self.area.contains(at)
            || world.abilities().parts_of(self.area).iter().any(|part| part.contains(at))
    }

    /// The inputs that do the local `action` to all that is selected. An action stops at the
    /// world's edges, as saved documents expect of it, so each part gets an input of its own.
    pub fn act(&self, action: &str, world: &impl World) -> Vec<Input> {
        let parts = world.abilities().parts_of(self.area).into_iter();
        parts.map(|part| Input::ActionIn(action.to_owned(), part)).collect()
    }

    pub fn erase(&self, world: &impl World) -> Vec<Input> {
        self.act(self.eraser, world)
    }

    /// The selection after a `turn` and a move by whole units, and the inputs that do so.
    pub fn moved(
        &self,
        session: &Session<impl World>,
        turn: impl Fn(Placement) -> Placement,
        (across, down): (f64, f64),
    ) -> Result<(Self, Vec<Input>), InputError> {
        let (revision, step) = (session.revision(), session.timeline().step());
        let (world, width, height) = (session.present(), self.area.width(), self.area.height());
        let (pattern, size, placement, mut inputs) =
            match self.lifted.as_ref().filter(|it| it.moment == (revision, step)) {
                Some(it) => {
                    (it.pattern.clone(), it.size, it.placement, self.lift(&it.beneath, world))
                }
                None => {
                    let (size, upright) =
                        ((width as i128, height as i128), world.stage().lattice.placement());
                    (try_copy(world, self.area)?, size, upright, self.erase(world))
                }
            };
        let (new_width, new_height) = turn(placement).size_of(size);
        let (new_width, new_height) = (new_width as f64, new_height as f64);
        let is_on_its_side =
            turn(Placement::default()).quarter_turns % 2 == 1 || new_width != width;
        // Rounded towards zero, so that turning back returns to the same place.
        let x = self.area.min.x + ((width - new_width) / 2.0).trunc() + across;
        let y = self.area.min.y + ((height - new_height) / 2.0).trunc() + down;
        let area = Rect::new(x, y, new_width, new_height);
        let cleared = after(world, &inputs)?;
        let beneath = try_copy(&cleared, area)?;
        let placement = turn(placement).at(area.center());
        let paste = Input::Paste(pattern.clone(), placement);

        let mut moved = Self::new(area, self.eraser);
        if is_on_its_side {
            // Turned, it may be longer than the world. Round a twisted edge some of its cells then
            // land outside its own parts, and the next move would leave copies of them behind.
            let there_and_back = [vec![paste.clone()], moved.lift(&beneath, world)].concat();
            if after(&cleared, &there_and_back)? != cleared {
                return Err(InputError::refused("on its side it does not fit the world"));
            }
        }
        inputs.push(paste);
        moved.lifted =
            Some(Lifted { pattern, size, placement, beneath, moment: (revision + 1, step) });
        Ok((moved, inputs))
    }

    /// Takes note that its move has left the world as it was, and so has made no revision. The next
    /// edit would otherwise pass for that move, and be wiped out by the move after it.
    pub fn settle_unchanged(&mut self, session: &Session<impl World>) {
        let now = (session.revision(), session.timeline().step());
        self.lifted = self.lifted.take().filter(|it| it.moment == (now.0 + 1, now.1));
        if let Some(lifted) = &mut self.lifted {
            lifted.moment = now;
        }
    }

    /// The inputs that empty it, and put back what lay `beneath`.
    fn lift(&self, beneath: &str, world: &impl World) -> Vec<Input> {
        let mut inputs = self.erase(world);
        inputs.push(Input::Paste(beneath.to_owned(), Placement::default().at(self.area.center())));
        inputs
    }
}

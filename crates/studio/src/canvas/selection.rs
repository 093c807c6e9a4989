//! A marked rectangle, and the inputs that move and turn what is in it.

use ghostline_core::{Input, Placement, Point, Rect, World};

#[derive(Clone, Copy)]
pub struct Selection {
    /// On whole units.
    pub area: Rect,
    /// The world's local action that empties it.
    pub eraser: &'static str,
}

impl Selection {
    /// The cells from one point to the other, both included.
    pub fn between(from: Point, to: Point, eraser: &'static str) -> Self {
        let cell = |at: Point| Rect::new(at.x.floor(), at.y.floor(), 1.0, 1.0);
        Self { area: cell(from).union(cell(to)), eraser }
    }

    pub fn erase(self) -> Input {
        Input::ActionIn(self.eraser.to_owned(), self.area)
    }

    /// The selection after it is turned as in `placement` and moved by whole units, and the inputs that do so.
    pub fn moved(
        self,
        world: &impl World,
        placement: Placement,
        (across, down): (f64, f64),
    ) -> (Self, Vec<Input>) {
        let (width, height) = (self.area.width(), self.area.height());
        let (new_width, new_height) =
            if placement.quarter_turns % 2 == 1 { (height, width) } else { (width, height) };
        // Rounded towards zero, so that turning back returns to the same place.
        let x = self.area.min.x + ((width - new_width) / 2.0).trunc() + across;
        let y = self.area.min.y + ((height - new_height) / 2.0).trunc() + down;
        let area = Rect::new(x, y, new_width, new_height);
        let inputs = world
            .copy(self.area)
            .map(|text| vec![self.erase(), Input::Paste(text, placement.at(area.center()))]);
        (Self { area, ..self }, inputs.unwrap_or_default())
    }
}

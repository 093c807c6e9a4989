//! Changing cells by hand: lines, areas, and the clipboard.

use ghostline_core::{Placement, Point, Rect};

use crate::area::{Area, Coordinate, Run, cell_at};
use crate::{Life, LifeError, Start, cells::Cells, format::rle};

/// The most cells that a stroke of a brush goes on for.
const LONGEST_LINE: Coordinate = 1 << 16;
/// The most cells that go through the clipboard.
const LARGEST_CLIP: u128 = 1 << 24;

impl Life {
    /// Sets the cells from one point towards the other. What is off the grid is left out.
    pub(crate) fn draw_line(&mut self, from: Point, to: Point, alive: bool) {
        let [x, y, last_x, last_y] = [from.x, from.y, to.x, to.y].map(cell_at);
        let length = (last_x - x).abs().max((last_y - y).abs());
        let area = self.settings.grid.area();
        for done in 0..=length.min(LONGEST_LINE) {
            let along = |from: Coordinate, to: Coordinate| {
                from + (2 * (to - from) * done + length).div_euclid(2 * length.max(1))
            };
            let (x, y) = (along(x, last_x), along(y, last_y));
            if area.holds(x, y) {
                self.cells.set(x, y, u8::from(alive != self.background));
            }
        }
    }

    pub(crate) fn flip(&mut self, at: Point) {
        if let Some((x, y)) = self.settings.grid.source((cell_at(at.x), cell_at(at.y))) {
            self.cells.set(x, y, u8::from(self.cells.state(x, y) == 0));
        }
    }

    /// `area` as RLE whose header has the size of the whole area, so that a paste keeps its margins.
    pub(crate) fn clip(&self, area: Rect) -> Option<String> {
        let area = Area::of(area);
        if let Cells::Tree(tree) = &self.cells {
            let mut count = 0_u128;
            let level = area.width().max(area.height()).max(1 << 13).ilog2() as u8 - 8;
            tree.for_each_count(level, &area, &mut |_, cells| count = count.saturating_add(cells));
            (count <= LARGEST_CLIP).then_some(())?;
        }
        let header =
            format!("x = {}, y = {}, rule = {}\n", area.width(), area.height(), self.rule());
        let mut text = header.into_bytes();
        rle::write_cells(self, &area, &mut text).ok()?;
        String::from_utf8(text).ok()
    }

    /// Adds the cells of a pattern in any format. Its rule does not come with it.
    pub(crate) fn paste(&mut self, text: &str, placement: Placement) -> Result<(), LifeError> {
        let pattern = Start::guess(text)?.loose(self.rule())?;
        if pattern.cells > LARGEST_CLIP {
            return Err(LifeError::TooLarge);
        }
        let (width, height) = pattern.size;
        let turn = |area: Area, _| Area { x: -area.y.end..-area.y.start, y: area.x };
        let turned = |area: Area| {
            let area = if placement.mirrored {
                Area { x: -area.x.end..-area.x.start, ..area }
            } else {
                area
            };
            (0..placement.quarter_turns % 4).fold(area, turn)
        };
        let frame = turned(Area::new(0, 0, width, height));
        let first = |center: f64, side: Coordinate| cell_at(center - side as f64 / 2.0 + 0.5);
        let across = first(placement.center.x, frame.width()) - frame.x.start;
        let down = first(placement.center.y, frame.height()) - frame.y.start;

        let (grid, bounds) = (self.settings.grid, turned(pattern.bounds));
        if let Err(error @ LifeError::DoesNotFit { .. }) = self.check_room(&bounds) {
            return Err(error);
        }
        let mut pasted = self.cells.clone();
        pasted.paint(&mut |paint| {
            for run in &pattern.runs {
                let Area { x, y } = turned(run.area()).moved(across, down);
                let places = y.flat_map(|y| x.clone().map(move |x| (x, y)));
                let on_grid = places.filter_map(|place| grid.source(place));
                on_grid.for_each(|(x, y)| paint(Run::cell(x, y, run.state)));
            }
            Ok(())
        })?;
        self.cells = pasted;
        Ok(())
    }
}

//! Changing cells by hand: lines, areas, and the clipboard. Coordinates are Golly's.

use std::ops::Range;

use ghostline_core::{Placement, Point, Rect};

use crate::{Life, LifeError, Start, bit_row, format::rle, soup::Soup};

/// Past every torus, and near enough that a line from there is soon walked.
const FARTHEST_POINTER: f64 = (1 << 21) as f64;

impl Life {
    /// Sets the cells from one point to the other. What is off the torus is left out.
    pub(crate) fn draw_line(&mut self, from: Point, to: Point, alive: bool) {
        let (left, top) = self.cells.size().corner();
        let cell = |at: Point| {
            [at.y - top as f64, at.x - left as f64]
                .map(|it| it.clamp(-FARTHEST_POINTER, FARTHEST_POINTER).floor())
        };
        let ([row, column], [last_row, last_column]) = (cell(from), cell(to));
        let length = (last_row - row).abs().max((last_column - column).abs());
        for done in 0..=length as u32 {
            let along = |from: f64, to: f64| {
                (from + (to - from) * f64::from(done) / length.max(1.0)).round() as i64
            };
            let (row, column) = (along(row, last_row), along(column, last_column));
            if self.wrap(row, column) == (row as usize, column as usize) {
                self.set_cell(row, column, alive);
            }
        }
    }

    /// Kills the cells of `area`, and sows `soup` there if there is one.
    pub(crate) fn refill(&mut self, area: Rect, mut soup: Option<Soup>) {
        let [rows, columns] = self.within(area);
        let [mut plain, mut mask, mut sown] = [(); 3].map(|()| self.cells.blank_row());
        bit_row::fill(&mut mask, columns.clone());
        for row in rows {
            self.cells.read_row(row, &mut plain);
            if let Some(soup) = &mut soup {
                soup.next_row(&mut sown, columns.start, columns.len());
            }
            for ((cells, mask), sown) in plain.iter_mut().zip(&mask).zip(&sown) {
                *cells = *cells & !mask | sown;
            }
            self.cells.write_row(row, &plain);
        }
    }

    /// `area` as RLE whose header has the size of the whole area, so that a paste keeps its margins.
    pub(crate) fn clip(&self, area: Rect) -> Option<String> {
        let (left, top) = self.cells.size().corner();
        let corner = (
            (area.min.y.round() as i64).checked_sub(top)?,
            (area.min.x.round() as i64).checked_sub(left)?,
        );
        let header =
            format!("x = {:.0}, y = {:.0}, rule = {}\n", area.width(), area.height(), self.rule());
        let mut text = header.into_bytes();
        rle::write_cells(self, self.within(area), corner, &mut text).ok()?;
        String::from_utf8(text).ok()
    }

    /// Adds the live cells of an RLE or plaintext pattern. Its rule does not come with it.
    pub(crate) fn paste(&mut self, text: &str, placement: Placement) -> Result<(), LifeError> {
        let is_rle = text.contains('$') || text.trim_end().ends_with('!') || text.contains("x =");
        let pattern = if is_rle { Start::rle(text) } else { Start::plaintext(text) }?;
        let torus = self.cells.size();
        let mut pasted = self.clone();
        let (left, top) = torus.corner();
        pattern.for_each_cell(
            torus,
            placement.quarter_turns % 2 == 1,
            |(x, y), (width, height)| {
                let x = if placement.mirrored { width - 1 - x } else { x };
                let turn = |(x, y, width, height): (i64, i64, i64, i64), _| {
                    (height - 1 - y, x, height, width)
                };
                let (x, y, width, height) =
                    (0..placement.quarter_turns % 4).fold((x, y, width, height), turn);
                let first = |center: f64, side: i64| {
                    ((center - side as f64 / 2.0 + 0.5).floor() as i64) % (1 << 61)
                };
                let (center_x, center_y) = (placement.center.x, placement.center.y);
                pasted.set_cell(
                    first(center_y, height) + y - top,
                    first(center_x, width) + x - left,
                    true,
                );
            },
        )?;
        *self = pasted;
        Ok(())
    }

    /// The rows and the columns of the torus that lie in `area`.
    fn within(&self, area: Rect) -> [Range<usize>; 2] {
        let size = self.cells.size();
        let (left, top) = size.corner();
        let span = |from: f64, to: f64, first: i64, count: usize| {
            let [from, to] =
                [from, to].map(|edge| ((edge - first as f64).round() as usize).min(count));
            from..to.max(from)
        };
        [
            span(area.min.y, area.max.y, top, size.height),
            span(area.min.x, area.max.x, left, size.width),
        ]
    }
}

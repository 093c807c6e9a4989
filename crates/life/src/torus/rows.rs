//! Reads and edits a torus a row at a time, in Golly's coordinates.

use std::ops::{ControlFlow, Range};

use super::Torus;
use crate::area::{Area, Coordinate, Run};
use crate::plane::tile::Visit;
use crate::{bit_row, soup::Soup};

impl Torus {
    /// The row and the column of a cell, which wrap around.
    pub fn place(&self, x: Coordinate, y: Coordinate) -> (usize, usize) {
        let Area { x: columns, y: rows } = self.size().area();
        let wrap = |at: Coordinate, span: Range<Coordinate>| match at - span.start {
            inside if span.contains(&at) => inside as usize,
            outside => outside.rem_euclid(span.end - span.start) as usize,
        };
        (wrap(y, rows), wrap(x, columns))
    }

    pub fn bounds(&self) -> Option<Area> {
        let [y, x] = self.extent()?.map(|span| span.start as Coordinate..span.end as Coordinate);
        let own = self.size().area();
        Some(Area { x, y }.moved(own.x.start, own.y.start))
    }

    pub fn runs(&self, area: &Area, visit: Visit<'_>) -> ControlFlow<()> {
        let ([rows, columns], own) = (self.within(area), self.size().area());
        let mut plain = self.blank_row();
        for row in rows {
            self.read_row(row, &mut plain);
            let spans = bit_row::runs(&plain)
                .map(|it| it.start.max(columns.start)..it.end.min(columns.end));
            for span in spans.filter(|span| !span.is_empty()) {
                let [x, y, length] = [span.start, row, span.len()].map(|it| it as Coordinate);
                visit(Run { x, y, length, state: 1 }.moved(own.x.start, own.y.start))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Kills the cells of `area`, and sows `soup` there if there is one.
    pub fn refill(&mut self, area: &Area, mut soup: Option<Soup>) {
        let [rows, columns] = self.within(area);
        let [mut plain, mut mask, mut sown] = [(); 3].map(|()| self.blank_row());
        bit_row::fill(&mut mask, columns.clone());
        for row in rows {
            if columns.len() < self.size().width {
                self.read_row(row, &mut plain);
            }
            if let Some(soup) = &mut soup {
                soup.next_row(&mut sown, columns.start, columns.len());
            }
            for ((cells, mask), sown) in plain.iter_mut().zip(&mask).zip(&sown) {
                *cells = *cells & !mask | sown;
            }
            self.write_row(row, &plain);
        }
    }

    pub fn painter(&mut self) -> Painter<'_> {
        Painter { plain: self.blank_row(), torus: self, row: None, direct: (0, 0) }
    }

    /// The rows and the columns that lie in `area`.
    fn within(&self, area: &Area) -> [Range<usize>; 2] {
        let own = self.size().area();
        match own.overlap(area).moved(-own.x.start, -own.y.start) {
            part if part.is_empty() => [0..0, 0..0],
            Area { x, y } => [y, x].map(|span| span.start as usize..span.end as usize),
        }
    }
}

/// Holds one row in plain order, so it is quickest if the runs come row by row.
pub struct Painter<'torus> {
    torus: &'torus mut Torus,
    row: Option<usize>,
    plain: Vec<u64>,
    /// The row in which cells were last set one by one, and how many in a row.
    direct: (usize, usize),
}

impl Painter<'_> {
    /// What lies past an edge comes round the other side. The run must be no longer than a row.
    pub fn paint(&mut self, run: Run) {
        let (row, start) = self.torus.place(run.x, run.y);
        let (end, width) = (start + run.length as usize, self.torus.size().width);
        if self.row != Some(row) {
            // Runs in no order would each pay for a whole row.
            let earlier = if self.direct.0 == row { self.direct.1 } else { 0 };
            self.direct = (row, earlier + end - start);
            if self.direct.1 <= self.plain.len() {
                return (start..end).for_each(|column| self.torus.set(row, column % width, true));
            }
            self.flush();
            self.torus.read_row(row, &mut self.plain);
            self.row = Some(row);
        }
        bit_row::fill(&mut self.plain, start..end.min(width));
        bit_row::fill(&mut self.plain, 0..end.saturating_sub(width));
    }

    fn flush(&mut self) {
        if let Some(row) = self.row {
            self.torus.write_row(row, &self.plain);
        }
    }
}

impl Drop for Painter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

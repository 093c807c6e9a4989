//! The visible cells, at most about one a pixel. So a huge map costs no more to draw.

use std::ops::Range;

use ghostline_core::threads::in_pool;
use ghostline_core::{Color, Lattice, Picture, Raster, Rect, View};
use rayon::prelude::*;

use crate::Map;

const MOST_SAMPLES: f64 = 4096.0;

pub struct Samples {
    columns: Range<usize>,
    rows: Range<usize>,
    /// The cells from one sample to the next.
    pub step: usize,
    lattice: Lattice,
}

impl Samples {
    /// There is one to spare all round, so that the edge of the view is not taken for a shore.
    pub fn new(map: &Map, view: &View) -> Self {
        let lattice = super::lattice(map);
        let Rect { min, max } = lattice.cells_in(view.area);
        let seen = |from: f64, to: f64, limit: usize| to.min(limit as f64) - from.max(0.0);
        let longest = seen(min.x, max.x, map.columns).max(seen(min.y, max.y, map.rows));
        let step = (1.0 / view.scale).round().max(longest / MOST_SAMPLES).clamp(1.0, 1e7).ceil();
        let span = |from: f64, to: f64, limit: usize| {
            let [from, to] = [(from / step).floor() - 1.0, (to / step).ceil() + 1.0];
            limit.min((from * step) as usize)..limit.min((to * step) as usize)
        };
        let (columns, rows) = (span(min.x, max.x, map.columns), span(min.y, max.y, map.rows));
        Self { columns, rows, step: step as usize, lattice }
    }

    pub fn across(&self) -> usize {
        self.columns.len().div_ceil(self.step)
    }

    /// What they cover in the picture.
    pub fn area(&self) -> Rect {
        let (columns, rows) = (&self.columns, &self.rows);
        let cells = Rect::new(
            columns.start as f64,
            rows.start as f64,
            columns.len() as f64,
            rows.len() as f64,
        );
        self.lattice.area_of(cells)
    }

    /// What `sample` gives for the column and row of each, row by row.
    pub fn map<Sample: Copy + Default + Send>(
        &self,
        sample: &(dyn Fn(usize, usize) -> Sample + Sync),
    ) -> Vec<Sample> {
        let mut all = vec![Sample::default(); self.across() * self.rows.len().div_ceil(self.step)];
        let fill = |(line, samples): (usize, &mut [Sample])| {
            let (columns, row) =
                (self.columns.clone().step_by(self.step), self.rows.start + line * self.step);
            samples.iter_mut().zip(columns).for_each(|(own, column)| *own = sample(column, row));
        };
        in_pool(|| all.par_chunks_mut(self.across().max(1)).enumerate().for_each(fill));
        all
    }

    pub fn picture(&self, color: &(dyn Fn(usize, usize) -> Color + Sync)) -> Picture {
        Raster::new(self.area(), self.across(), self.map(color)).into()
    }
}

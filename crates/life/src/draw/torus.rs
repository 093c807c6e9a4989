//! The raster of a dense torus.

use std::num::Wrapping;
use std::ops::Range;

use ghostline_core::{Color, Ghost, Raster, Rect, View};

use super::{band, shade, tint};
use crate::torus::{Count, Torus, WIDEST_BIN};
use crate::{Life, cells::Cells};

pub fn present(cells: &Torus, ink: Color, view: &View) -> Raster {
    let mut canvas = Canvas::new(cells, view, 1);
    canvas.paint_beneath(cells, ink);
    canvas.raster()
}

/// Ghosts that are finer than a pixel make only a haze, for which half the resolution does.
pub fn ghosts(present: &Torus, ghosts: impl Iterator<Item = (Ghost, Life)>, view: &View) -> Raster {
    let mut canvas = Canvas::new(present, view, if view.scale < 1.0 { 2 } else { 1 });
    let torus = |(ghost, life): (Ghost, Life)| match life.cells {
        Cells::Torus(cells) => Some((ghost, cells)),
        _ => None,
    };
    let mut ghosts = ghosts.map_while(torus).peekable();
    while let Some((ghost, cells)) = ghosts.next() {
        let own = band(&ghost, view);
        let alike = || ghosts.next_if(|(next, _)| own.is_some() && band(next, view) == own);
        let others: Vec<Torus> = std::iter::from_fn(alike).map(|(_, cells)| cells).collect();
        canvas.paint_beneath(&cells.merged(&others), tint(ghost, view));
    }
    canvas.raster()
}

struct Canvas {
    area: Rect,
    /// The rows and the columns of bins.
    window: [Range<usize>; 2],
    bin: usize,
    colors: Vec<Color>,
}

impl Canvas {
    fn new(cells: &Torus, view: &View, coarseness: usize) -> Self {
        let size = cells.size();
        let (left, top) = (size.area().x.start as i64, size.area().y.start as i64);
        let bin = ((0.99 / view.scale).ceil() as usize).saturating_mul(coarseness);
        let bin = bin.clamp(1, size.width.max(size.height).min(WIDEST_BIN));
        let visible = |from: f64, to: f64, first: i64, count: usize| -> Range<usize> {
            let end = ((to - first as f64).ceil() as usize).min(count);
            ((from - first as f64) as usize).min(end) / bin..end.div_ceil(bin)
        };
        let columns = visible(view.area.min.x, view.area.max.x, left, size.width);
        let rows = visible(view.area.min.y, view.area.max.y, top, size.height);
        let (x, y) = (left + (columns.start * bin) as i64, top + (rows.start * bin) as i64);
        Self {
            area: Rect::new(
                x as f64,
                y as f64,
                (columns.len() * bin) as f64,
                (rows.len() * bin) as f64,
            ),
            colors: vec![Color::CLEAR; rows.len() * columns.len()],
            window: [rows, columns],
            bin,
        }
    }

    /// Paints the live cells wherever nothing has been painted yet.
    fn paint_beneath(&mut self, cells: &Torus, color: Color) {
        let full = self.bin * self.bin;
        let shift = (full.ilog2() + 1).saturating_sub(8);
        let shade = |level: usize| shade(color, (level << shift) as f64 / full as f64);
        let mut shades = [Color::CLEAR; 257];
        (1..=full.div_ceil(1 << shift)).for_each(|level| shades[level] = shade(level));

        if shift == 0 {
            self.paint_bins::<Wrapping<u8>>(cells, |count| shades[count])
        } else {
            self.paint_bins::<Wrapping<u32>>(cells, |count| {
                shades[(count + (1 << shift) - 1) >> shift]
            })
        }
    }

    /// This is work for a frame, so it keeps out of the pool, whose threads may all be in a slow step.
    #[inline(always)]
    fn paint_bins<Number: Count>(&mut self, cells: &Torus, shade: impl Fn(usize) -> Color) {
        let mut rows = self.colors.chunks_mut(self.window[1].len().max(1));
        cells.count_bins::<Number>(self.window.clone(), self.bin, |bins| {
            for (color, count) in rows.next().unwrap_or_default().iter_mut().zip(bins.counts()) {
                *color =
                    std::hint::select_unpredictable(*color == Color::CLEAR, shade(count), *color);
            }
        });
    }

    fn raster(self) -> Raster {
        Raster::new(self.area, self.window[1].len(), self.colors)
    }
}

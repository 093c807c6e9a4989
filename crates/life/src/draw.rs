//! Life as a picture. A cell is one unit square, in Golly's coordinates.

use std::ops::Range;

use ghostline_core::{Color, Ghost, Palette, Picture, Raster, Rect, Stage, Theme, View};

use crate::Life;
use crate::torus::{Torus, WIDEST_BIN};

const SEASHELL: Color = Color::hex(0xfff5ee);
const CADET_BLUE: Color = Color::hex(0x5f9ea0);
/// The fewest pixels a cell that leave room for a frame.
const FRAMED_FROM: f64 = 4.0;
/// How many tints the ghosts share where cells are too small for frames.
const BANDS: f64 = 3.0;

pub fn stage(life: &Life) -> Stage {
    let size = life.cells.size();
    let (left, top) = size.corner();
    let mut classic = Palette::LIGHT;
    (classic.background, classic.ink) = (Color::WHITE, CADET_BLUE);
    // Paler than usual, since the classic cells are pale themselves.
    (classic.soon, classic.late) = (Color::hex(0x96c8ca), Color::hex(0xc9a6ec));
    let area = Rect::new(left as f64, top as f64, size.width as f64, size.height as f64);
    Stage::new(area).speed(12.5).classic(classic)
}

pub fn present(life: &Life, view: &View) -> Picture {
    let is_classic = view.theme == Theme::Classic && view.scale >= FRAMED_FROM;
    let mut canvas = Canvas::new(&life.cells, view, 1);
    canvas.paint_beneath(&life.cells, if is_classic { SEASHELL } else { view.palette.ink });
    if is_classic { canvas.raster().framed(CADET_BLUE).into() } else { canvas.tiles(view) }
}

/// All the ghosts make one raster, in which a cell has the tint of the soonest that it lives in.
///
/// Small cells would not show a tint for each ghost, so neighbouring ghosts are merged first. Those
/// finer than a pixel make only a haze, for which half the resolution does.
pub fn ghosts(life: &Life, ghosts: impl Iterator<Item = (Ghost, Life)>, view: &View) -> Picture {
    let mut canvas = Canvas::new(&life.cells, view, if view.scale < 1.0 { 2 } else { 1 });
    let band = |ghost: &Ghost| (view.scale < FRAMED_FROM).then_some((ghost.distance * BANDS) as u8);
    // A coming input may change the size of the torus.
    let mut ghosts =
        ghosts.take_while(|(_, state)| state.cells.size() == life.cells.size()).peekable();
    while let Some((ghost, Life { mut cells, .. })) = ghosts.next() {
        while let Some((_, next)) =
            ghosts.next_if(|(next, _)| band(next).is_some() && band(next) == band(&ghost))
        {
            cells.merge(&next.cells);
        }
        canvas.paint_beneath(
            &cells,
            view.palette.background.mix(ghost.tint(&view.palette), ghost.opacity()),
        );
    }
    canvas.tiles(view)
}

/// The visible cells. Those finer than a pixel are gathered in square bins and shown by their density.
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
        let (left, top) = size.corner();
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
        // A lone glider must stay visible however far out the view is.
        let shade =
            |level: usize| color.faded(0.3 + 0.7 * ((level << shift) as f64 / full as f64).sqrt());
        let mut shades = [Color::CLEAR; 257];
        (1..=full.div_ceil(1 << shift)).for_each(|level| shades[level] = shade(level));

        let mut rows = self.colors.chunks_mut(self.window[1].len().max(1));
        cells.count_bins(self.window.clone(), self.bin, |counts| {
            for (color, count) in rows.next().unwrap_or_default().iter_mut().zip(counts) {
                let shade = shades[((count + (1 << shift) - 1) >> shift) as usize];
                *color = std::hint::select_unpredictable(*color == Color::CLEAR, shade, *color);
            }
        });
    }

    fn raster(self) -> Raster {
        Raster::new(self.area, self.window[1].len(), self.colors)
    }

    fn tiles(self, view: &View) -> Picture {
        let raster = self.raster();
        if view.scale >= 2.0 * FRAMED_FROM {
            raster.framed(view.palette.background)
        } else {
            raster
        }
        .into()
    }
}

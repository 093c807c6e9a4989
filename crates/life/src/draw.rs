//! Life as a picture. A cell is one unit square, in Golly's coordinates.

use std::ops::Range;

use ghostline_core::{Color, Ghost, Palette, Picture, Raster, Rect, Stage, Theme, View};

use crate::{Life, bit_row, torus::Torus};

const SEASHELL: Color = Color::hex(0xfff5ee);
const CADET_BLUE: Color = Color::hex(0x5f9ea0);
/// The fewest pixels a cell that leave room for a frame.
const FRAMED_FROM: f64 = 4.0;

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
    if view.theme == Theme::Classic && view.scale >= FRAMED_FROM {
        return raster(&life.cells, view, SEASHELL).framed(CADET_BLUE).into();
    }
    tiles(life, view, view.palette.ink)
}

/// Ghosts are opaque, so a cell shows the tint of the soonest one in which it lives.
pub fn ghost(life: &Life, view: &View, ghost: Ghost) -> Picture {
    tiles(life, view, view.palette.background.mix(ghost.tint(&view.palette), ghost.opacity()))
}

fn tiles(life: &Life, view: &View, color: Color) -> Picture {
    let raster = raster(&life.cells, view, color);
    if view.scale >= 2.0 * FRAMED_FROM { raster.framed(view.palette.background) } else { raster }
        .into()
}

/// The visible cells. Those finer than a pixel are gathered in square bins and shown by their density.
fn raster(cells: &Torus, view: &View, color: Color) -> Raster {
    let size = cells.size();
    let (left, top) = size.corner();
    let bin = ((1.0 / view.scale).round() as usize).clamp(1, size.width.max(size.height));
    let visible = |from: f64, to: f64, first: i64, count: usize| -> Range<usize> {
        let end = ((to - first as f64).ceil() as usize).min(count);
        ((from - first as f64) as usize).min(end) / bin..end.div_ceil(bin)
    };
    let columns = visible(view.area.min.x, view.area.max.x, left, size.width);
    let rows = visible(view.area.min.y, view.area.max.y, top, size.height);

    let mut live = vec![0_u32; columns.len() * rows.len()];
    let mut plain = cells.blank_row();
    for row in rows.start * bin..size.height.min(rows.end * bin) {
        cells.read_row(row, &mut plain);
        let counts = &mut live[(row / bin - rows.start) * columns.len()..][..columns.len()];
        if plain.iter().any(|&word| word != 0) {
            for (count, column) in counts.iter_mut().zip(columns.clone()) {
                *count =
                    count.saturating_add(bit_row::count(&plain, column * bin..(column + 1) * bin));
            }
        }
    }

    let (x, y) = (left + (columns.start * bin) as i64, top + (rows.start * bin) as i64);
    let area =
        Rect::new(x as f64, y as f64, (columns.len() * bin) as f64, (rows.len() * bin) as f64);
    Raster::from_fn(area, columns.len(), rows.len(), |column, row| {
        match live[row * columns.len() + column] {
            0 => Color::CLEAR,
            // A lone glider must stay visible however far out the view is.
            count => color.faded(0.3 + 0.7 * (f64::from(count) / (bin as f64 * bin as f64)).sqrt()),
        }
    })
}

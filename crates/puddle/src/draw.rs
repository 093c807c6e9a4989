//! A puddle as a picture. A column is one unit wide, and y points up from the floor.

use ghostline_core::{Color, Ghost, Palette, Picture, Raster, Rect, Shape, Stage, Theme, View};

use crate::{
    Puddle,
    landscape::{Cell, Landscape},
};

/// The fewest pixels a cell at which a moving drop is drawn round.
const ROUND_FROM: f64 = 6.0;

/// Cells are square unless that would make the picture a sliver.
fn row_height(landscape: &Landscape) -> f64 {
    let (width, rows) = (landscape.width() as f64, landscape.rows as f64);
    rows.clamp(width / 16.0, width * 8.0) / rows
}

fn area(landscape: &Landscape) -> Rect {
    Rect::new(0.0, 0.0, landscape.width() as f64, landscape.rows as f64 * row_height(landscape))
}

pub fn stage(landscape: &Landscape) -> Stage {
    let mut classic = Palette::LIGHT;
    (classic.background, classic.scenery, classic.accent) =
        (Color::WHITE, Color::BLACK, Color::hex(0x0000ff));
    // Larger landscapes take more steps to fill, so they play faster.
    let speed = if landscape.cells() <= 200 { 12.5 } else { 25.0 };
    Stage::new(area(landscape)).y_up().speed(speed).classic(classic)
}

pub fn present(puddle: &Puddle, view: &View) -> Picture {
    picture(puddle, &puddle.drops(), view, view.palette.scenery, view.palette.accent)
}

pub fn ghost(puddle: &Puddle, view: &View, ghost: Ghost) -> Picture {
    let water = view.palette.background.mix(ghost.tint(&view.palette), ghost.opacity());
    // The ghosts of whole showers would hide what matters, which is where the water will lie.
    let drops = if puddle.raining && !puddle.is_classic() { Vec::new() } else { puddle.drops() };
    picture(puddle, &drops, view, Color::CLEAR, water)
}

/// The grid is sampled at no more than one place a pixel, so a huge landscape costs no more to draw.
fn picture(puddle: &Puddle, drops: &[Cell], view: &View, wall: Color, water: Color) -> Picture {
    let landscape = &*puddle.landscape;
    let area = area(landscape);
    let samples =
        |cells: f64, length: f64| cells.min(length * view.scale).ceil().clamp(1.0, 4096.0);
    let (columns, rows) =
        (samples(area.width(), area.width()), samples(landscape.rows as f64, area.height()));
    let (across, up) = (area.width() / columns, landscape.rows as f64 / rows);

    let cell_size = row_height(landscape).min(1.0);
    let round = view.theme != Theme::Classic
        && cell_size * view.scale >= ROUND_FROM
        && !puddle.is_classic();
    let mut wet = vec![false; (columns * rows) as usize];
    let mut beads = Vec::new();
    for &(row, column) in drops {
        if round {
            let center = (column as f64 + 0.5, (row as f64 + 0.5) * row_height(landscape));
            beads.push(Shape::circle(center, 0.36 * cell_size).fill(water));
        } else {
            let (column, row) = ((column as f64 / across).floor(), (row as f64 / up).floor());
            wet[(row.min(rows - 1.0) * columns + column.min(columns - 1.0)) as usize] = true;
        }
    }

    let raster = Raster::from_fn(area, columns as usize, rows as usize, |x, y| {
        let (column, row) = (((x as f64 + 0.5) * across) as usize, ((y as f64 + 0.5) * up) as u64);
        match row.checked_sub(landscape.heights[column]) {
            None => wall,
            Some(above) if above < puddle.depth(column) || wet[y * columns as usize + x] => water,
            Some(_) => Color::CLEAR,
        }
    });
    Picture::from(raster).under(beads.into_iter().collect())
}

//! A puddle as a picture. A column is one unit wide, and y points up from the floor.

use ghostline_core::{Color, Ghost, Palette, Picture, Raster, Rect, Shape, Stage, Theme, View};

use crate::{
    Puddle,
    landscape::{Cell, Landscape},
};

/// The fewest pixels a cell at which a moving drop is drawn round.
const ROUND_FROM: f64 = 6.0;
const LABEL_PIXELS: f64 = 15.0;

/// Cells are square unless that would make the picture a sliver.
pub fn row_height(landscape: &Landscape) -> f64 {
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
    let Palette { scenery, accent, .. } = view.palette;
    picture(puddle, &puddle.drops(), view, [scenery, accent, accent])
}

pub fn ghost(puddle: &Puddle, view: &View, ghost: Ghost) -> Picture {
    let tint = ghost.tint(&view.palette);
    // The ghosts of whole showers would hide what matters, which is where the water will lie.
    let drops = if puddle.raining && !puddle.is_classic() { Vec::new() } else { puddle.drops() };
    // Faint, and stacked, so that water that comes sooner shows stronger.
    picture(puddle, &drops, view, [Color::CLEAR, tint.faded(0.07), tint.faded(ghost.opacity())])
}

/// The surface of every lake when it is full, and its volume where there is room for that.
pub fn water_line(landscape: &Landscape, view: &View) -> Picture {
    let (depths, heights) = (landscape.full_depths(), &landscape.heights);
    let (color, pixel) = (view.palette.soon, 1.0 / view.scale);
    let (mut marks, mut first) = (Vec::new(), 0);
    for lake in depths.chunk_by(|left, right| (*left > 0) == (*right > 0)) {
        let (left, width) = (first as f64, lake.len() as f64);
        let level = (heights[first] + lake[0]) as f64 * row_height(landscape);
        first += lake.len();
        if lake[0] == 0 || width < pixel || !view.area.touches(Rect::new(left, level, width, 0.0)) {
            continue;
        }
        marks.push(Shape::line([(left, level), (left + width, level)]).stroke(color, 2.0 * pixel));
        let volume = lake.iter().map(|&depth| u128::from(depth)).sum::<u128>().to_string();
        let size = LABEL_PIXELS * pixel;
        let label_width = 0.6 * size * volume.len() as f64;
        if label_width < width {
            let start = (left + (width - label_width) / 2.0, level + 0.4 * size);
            marks.push(Picture::text(volume, start, size, color));
        }
    }
    marks.into_iter().collect()
}

/// The visible part of one axis of the grid, sampled at no more than one place a pixel. So a huge
/// landscape costs no more to draw.
#[derive(Clone, Copy)]
struct Samples {
    first: f64,
    cells: f64,
    count: usize,
}

impl Samples {
    /// `from` and `to` are in cells, of which there are `total`, each of `pixels`.
    fn new(from: f64, to: f64, total: f64, pixels: f64) -> Self {
        let first = from.floor().clamp(0.0, total);
        let cells = to.ceil().clamp(first, total) - first;
        Self { first, cells, count: cells.min(cells * pixels).ceil().min(4096.0) as usize }
    }

    fn cell(self, sample: usize) -> f64 {
        self.first + (sample as f64 + 0.5) * self.cells / self.count as f64
    }

    fn sample(self, cell: f64) -> Option<usize> {
        let share = (cell + 0.5 - self.first) / self.cells;
        (0.0..1.0).contains(&share).then_some((share * self.count as f64) as usize)
    }
}

fn picture(
    puddle: &Puddle,
    drops: &[Cell],
    view: &View,
    [wall, settled, moving]: [Color; 3],
) -> Picture {
    let landscape = &*puddle.landscape;
    let (Rect { min, max }, unit) = (view.area, row_height(landscape));
    let columns = Samples::new(min.x, max.x, landscape.width() as f64, view.scale);
    let rows = Samples::new(min.y / unit, max.y / unit, landscape.rows as f64, unit * view.scale);

    let mut colors = vec![Color::CLEAR; columns.count * rows.count];
    for x in 0..columns.count {
        let column = columns.cell(x) as usize;
        let (height, depth) = (landscape.heights[column], puddle.depth(column));
        for y in (0..rows.count).take_while(|&y| (rows.cell(y) as u64) < height + depth) {
            colors[y * columns.count + x] =
                if (rows.cell(y) as u64) < height { wall } else { settled };
        }
    }

    let cell_size = unit.min(1.0);
    let round = view.theme != Theme::Classic
        && cell_size * view.scale >= ROUND_FROM
        && !puddle.is_classic();
    let mut beads = Vec::new();
    for (row, column) in drops.iter().map(|&(row, column)| (row as f64, column as f64)) {
        match rows.sample(row).zip(columns.sample(column)) {
            Some(_) if round => beads.push(
                Shape::circle((column + 0.5, (row + 0.5) * unit), 0.36 * cell_size).fill(moving),
            ),
            Some((y, x)) => colors[y * columns.count + x] = moving,
            None => {}
        }
    }
    let area = Rect::new(columns.first, rows.first * unit, columns.cells, rows.cells * unit);
    Picture::from(Raster::new(area, columns.count, colors)).under(beads.into_iter().collect())
}

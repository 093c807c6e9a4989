//! Terrain as a picture: shaded ground, water by its depth, and the shores that are to come.

mod legend;
mod relief;
mod shores;
mod words;

use std::ops::Range;

use ghostline_core::{Color, Palette, Picture, Raster, Rect, Stage, View};

use crate::{Map, ground::Surface};
pub use relief::Relief;
pub use shores::{future, last_shoreline, spread};
pub use words::describe;

/// The height of the strip for the legend, as a share of the map's longer side.
const STRIP_SHARE: f64 = 0.07;
/// Relief needs a larger picture than most worlds do.
const USUAL_PIXELS: f64 = 1000.0;
const LARGEST_CELL: f64 = 48.0;
const MOST_SAMPLES: f64 = 4096.0;

const SHALLOW: Color = Color::hex(0x8fdcf2);
const MIDDLING: Color = Color::hex(0x2f86d9);
const DEEP: Color = Color::hex(0x12276b);

pub fn stage(map: &Map) -> Stage {
    let (width, height) = (map.columns as f64, map.rows as f64);
    let mut classic = Palette::LIGHT;
    classic.background = Color::WHITE;
    let area = Rect::new(0.0, 0.0, width, height + STRIP_SHARE * width.max(height));
    let fitting = USUAL_PIXELS / area.width().max(area.height());
    let scale = if fitting > 1.0 { fitting.floor().min(LARGEST_CELL) } else { fitting };
    Stage::new(area).opaque().scale(scale).classic(classic)
}

pub fn present(water: &Surface<'_>, view: &View) -> Picture {
    let (ground, map) = (water.ground, &water.ground.map);
    let (samples, relief) = (Samples::new(map, view), ground.relief());
    // The scale is that of the full map, so that a depth keeps its colour as the lakes grow.
    let deepest = ground.full().lakes().total().max_depth;
    let colors = samples.map(|cell| match water.depth_at(cell) {
        depth if depth.is_nan() => Color::CLEAR,
        depth if depth > 0.0 => {
            relief.shaded(water_color(depth / deepest), 0.25, map, cell, samples.step)
        }
        _ => relief.shaded(
            relief.tint(map.heights.at(cell), view.theme),
            1.0,
            map,
            cell,
            samples.step,
        ),
    });
    Picture::from(Raster::new(samples.area(), samples.across(), colors))
        .under(legend::draw(map, deepest, view))
}

/// Most water is shallow, so most of the colours go to that.
fn water_color(share_of_deepest: f64) -> Color {
    let share = 2.0 * share_of_deepest.sqrt();
    SHALLOW.mix(MIDDLING, share).mix(DEEP, share - 1.0)
}

/// The visible cells, at most about one a pixel. So a huge map costs no more to draw.
struct Samples {
    columns: Range<usize>,
    rows: Range<usize>,
    step: usize,
    stride: usize,
}

impl Samples {
    /// There is one to spare all round, so that the edge of the view is not taken for a shore.
    fn new(map: &Map, view: &View) -> Self {
        let Rect { min, max } = view.area;
        let seen = |from: f64, to: f64, limit: usize| to.min(limit as f64) - from.max(0.0);
        let longest = seen(min.x, max.x, map.columns).max(seen(min.y, max.y, map.rows));
        let step = (1.0 / view.scale).round().max(longest / MOST_SAMPLES).clamp(1.0, 1e7).ceil();
        let span = |from: f64, to: f64, limit: usize| {
            let [from, to] = [(from / step).floor() - 1.0, (to / step).ceil() + 1.0];
            limit.min((from * step) as usize)..limit.min((to * step) as usize)
        };
        let (columns, rows) = (span(min.x, max.x, map.columns), span(min.y, max.y, map.rows));
        Self { columns, rows, step: step as usize, stride: map.columns }
    }

    fn across(&self) -> usize {
        self.columns.len().div_ceil(self.step)
    }

    fn area(&self) -> Rect {
        let (columns, rows) = (&self.columns, &self.rows);
        Rect::new(columns.start as f64, rows.start as f64, columns.len() as f64, rows.len() as f64)
    }

    fn map<Sample>(&self, sample: impl Fn(usize) -> Sample) -> Vec<Sample> {
        let row = |row: usize| {
            self.columns.clone().step_by(self.step).map(move |it| row * self.stride + it)
        };
        self.rows.clone().step_by(self.step).flat_map(row).map(sample).collect()
    }
}

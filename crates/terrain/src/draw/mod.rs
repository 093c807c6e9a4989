//! Terrain as a picture: shaded ground, water by its depth, the shores that are to come, and where water runs.

mod drop;
mod legend;
mod overlays;
mod plot;
mod relief;
mod samples;
mod shores;
mod words;

use ghostline_core::{
    Color, Lattice, Palette, Picture, Point, Rect, Shape, Stage, Transform, View,
};

use crate::number::round_up_among;
use crate::{Map, Terrain, surface::Surface};
pub use drop::drop_at;
pub use overlays::{catchments, overflows, streams, watershed};
pub use plot::plot;
pub use relief::Relief;
use samples::Samples;
pub use shores::{future, last_shoreline, spread};
pub use words::{describe, figure, suffix};

/// The height of the strip for the legend, as a share of the map's longer side.
const STRIP_SHARE: f64 = 0.08;
/// Relief needs a larger picture than most worlds do.
const USUAL_PIXELS: f64 = 1000.0;
const LARGEST_CELL: f64 = 48.0;
/// So many of the largest ponds have their ids on them, in a picture that is at least so many pixels wide.
const LABELLED_PONDS: usize = 8;
const LABELLED_FROM: f64 = 320.0;
const LETTERS: f64 = 12.0;
/// The width of a letter, as a share of its height.
const LETTER_WIDTH: f64 = 0.6;
/// The colours of ground and water are looked up among so many.
const SHADES: usize = 256;

const SHALLOW: Color = Color::hex(0x8fdcf2);
const MIDDLING: Color = Color::hex(0x2f86d9);
const DEEP: Color = Color::hex(0x12276b);
const DARK: Color = Color::hex(0x10141f);

/// Cells are drawn as they lie on the ground in the middle of the map.
pub fn lattice(map: &Map) -> Lattice {
    let (width, height) = map.place.cell_size(map.columns, map.rows as f64 / 2.0);
    let is_square = (height / width - 1.0).abs() < 0.01;
    if is_square { Lattice::Square } else { Lattice::Oblong((height / width).clamp(0.02, 50.0)) }
}

pub fn stage(terrain: &Terrain) -> Stage {
    let (map, lattice) = (&terrain.ground.map, lattice(&terrain.ground.map));
    let Point { x: width, y: height } = lattice.area_of(map.area()).max;
    let mut classic = Palette::LIGHT;
    classic.background = Color::WHITE;
    let area = Rect::new(0.0, 0.0, width, height + STRIP_SHARE * width.max(height));
    let fitting = USUAL_PIXELS / area.width().max(area.height());
    let scale = if fitting > 1.0 { fitting.floor().min(LARGEST_CELL) } else { fitting };
    let mut stage = Stage::new(area).opaque().scale(scale).classic(classic);
    let to_cells = Transform::scale(1.0, map.rows as f64 / height);
    let of_cells =
        |[x, a, b, y, c, d]: [f64; 6]| to_cells.then(Transform::of_matrix([a, c, b, d, x, y]));
    // A generated landscape lies nowhere.
    stage.georeference = map.place.transform.filter(|_| terrain.seed.is_none()).map(of_cells);
    stage.lattice = lattice;
    stage
}

pub fn present(terrain: &Terrain, view: &View) -> Picture {
    let water = terrain.water();
    let (map, relief) = (water.map, terrain.ground.relief());
    let samples = Samples::new(map, view);
    // A round number, so that a depth keeps its colour for a good while as the lakes grow.
    let deepest = round_up_among(&[1.0, 1.2, 1.6, 2.0, 2.4, 3.0, 4.0, 6.0, 8.0], water.deepest());
    let share = |shade: usize| shade as f64 / (SHADES - 1) as f64;
    let waters: [Color; SHADES] = std::array::from_fn(|shade| water_color(share(shade)));
    let grounds: [Color; SHADES] =
        std::array::from_fn(|shade| Relief::tint(share(shade), view.theme));
    let shade = |share: f64| ((share * SHADES as f64) as usize).min(SHADES - 1);
    let ground = samples.picture(&|column, row| {
        let cell = row * map.columns + column;
        let (color, strength) = match water.shown_depth_at(cell) {
            depth if depth.is_nan() => return Color::CLEAR,
            depth if depth > 0.0 => (waters[shade((depth / deepest).sqrt())], 0.25),
            _ => (grounds[shade(relief.share_of_height(map.heights.at(cell)))], 1.0),
        };
        relief.shaded(color, strength, map, (column, row), samples.step)
    });
    // Finding the lakes would take longer than all the rest of a frame.
    let ids = if terrain.brush.stroke.is_none() { ids(&water, view) } else { Picture::blank() };
    (ground.under(overlays::culverts(terrain, view)).under(ids))
        .under(legend::draw(terrain, deepest, view))
}

/// Most water is shallow, so this takes the root of a depth's share of the deepest.
fn water_color(root: f64) -> Color {
    SHALLOW.mix(MIDDLING, 2.0 * root).mix(DEEP, 2.0 * root - 1.0)
}

/// Where the middle of a cell is drawn.
fn drawn(map: &Map, lattice: Lattice, cell: usize) -> Point {
    lattice.drawn(map.middle(cell))
}

/// The ids of the ponds in view that hold most, at their deepest points, as far as they leave each other room.
fn ids(water: &Surface<'_>, view: &View) -> Picture {
    let (map, lattice, pixel) = (water.map, lattice(water.map), 1.0 / view.scale);
    let seen = lattice.area_of(map.area());
    if seen.width().min(view.area.width()) * view.scale < LABELLED_FROM || water.rain == 0.0 {
        return Picture::blank();
    }
    let placed =
        water.shown_lakes().map(|(_, lake)| (lake, drawn(map, lattice, lake.deepest_cell)));
    let mut lakes: Vec<_> = placed.filter(|&(_, at)| view.area.contains(at)).collect();
    let (mut taken, mut labels) = (Vec::<Rect>::new(), Picture::blank());
    for _ in 0..LABELLED_PONDS {
        let largest = (0..lakes.len())
            .max_by(|&one, &other| lakes[one].0.volume.total_cmp(&lakes[other].0.volume));
        let Some((lake, at)) = largest.map(|index| lakes.swap_remove(index)) else { break };
        let text = lake.id().to_string();
        let (width, height) =
            ((LETTER_WIDTH * LETTERS * text.len() as f64 + 6.0) * pixel, (LETTERS + 3.0) * pixel);
        let left = if at.x + 5.0 * pixel + width < seen.max.x {
            at.x + 5.0 * pixel
        } else {
            at.x - 5.0 * pixel - width
        };
        let place = Rect::new(left, at.y - height / 2.0, width, height);
        if taken.iter().all(|other| !other.touches(place)) {
            taken.push(place);
            labels = (labels.under(Shape::circle(at, 2.0 * pixel).fill(Color::WHITE)))
                .under(Shape::rectangle(place).fill(DARK.faded(0.7)))
                .under(Picture::text(
                    text,
                    (left + 3.0 * pixel, at.y + 4.0 * pixel),
                    LETTERS * pixel,
                    Color::WHITE,
                ));
        }
    }
    labels
}

//! The storm in words, the key to the depths, a scale, and which way north is.

use ghostline_core::{Picture, Raster, Rect, Shape, Transform, View};

use super::words::{figure, storm, suffix};
use super::{LETTER_WIDTH, LETTERS, STRIP_SHARE, lattice, water_color};
use crate::crs::{Length, Stretch};
use crate::number::round_down;
use crate::{Map, Terrain};

/// The legend is laid out in pixels, this many high and at least this many wide.
const HEIGHT: f64 = 60.0;
const LEAST_WIDTH: f64 = 380.0;
const RAMP_WIDTH: f64 = 130.0;
const LONGEST_BAR: f64 = 110.0;
const ARROW_WIDTH: f64 = 34.0;
/// To fit its strip it shrinks to no less than this share, and then covers some of the map.
const SMALLEST: f64 = 0.8;

/// It lies under the part of the map that is in view, or over its foot if the view ends there.
pub fn draw(terrain: &Terrain, deepest: f64, view: &View) -> Picture {
    let map = &*terrain.ground.map;
    let whole = lattice(map).area_of(map.area()).max;
    let strip = STRIP_SHARE * whole.x.max(whole.y);
    let (left, right) = (view.area.min.x.max(0.0), view.area.max.x.min(whole.x));
    let pixel = (strip / HEIGHT).clamp(SMALLEST / view.scale, 1.0 / view.scale);
    // A narrow map's legend reaches past its sides, as far as the view does.
    let spare = (LEAST_WIDTH * pixel - (right - left)).max(0.0) / 2.0;
    let (left, right) = ((left - spare).max(view.area.min.x), (right + spare).min(view.area.max.x));
    let pixel = pixel.min((right - left) / LEAST_WIDTH);
    if pixel * view.scale < 0.5 || view.area.height() < 2.5 * HEIGHT * pixel {
        return Picture::blank();
    }
    let (width, top) = ((right - left) / pixel, whole.y.min(view.area.max.y - HEIGHT * pixel));
    let (ink, unit) = (view.palette.ink.faded(0.85), suffix(map.place.system.height_length()));
    let label = |text: String, x: f64, anchor: f64| {
        let start = x - anchor * LETTER_WIDTH * LETTERS * text.chars().count() as f64;
        Picture::text(text, (start, 53.0), LETTERS, ink)
    };

    let mut parts: Vec<Picture> = Vec::new();
    if top < whole.y {
        let behind = Rect::new(0.0, 0.0, width, HEIGHT);
        parts.push(Shape::rectangle(behind).fill(view.palette.background.faded(0.85)));
    }
    let title = storm(terrain);
    let fitting = (width - 20.0 - ARROW_WIDTH) / (LETTER_WIDTH * title.chars().count() as f64);
    parts.push(Picture::text(title, (10.0, 19.0), fitting.min(LETTERS + 1.0), view.palette.ink));
    if deepest > 0.0 {
        let color = |step: usize, _| water_color(step as f64 / 49.0);
        parts.extend([
            Raster::from_fn(Rect::new(10.0, 29.0, RAMP_WIDTH, 9.0), 50, 1, color).into(),
            label("0".to_owned(), 10.0, 0.0),
            label(figure(deepest / 4.0), 10.0 + RAMP_WIDTH / 2.0, 0.5),
            label(format!("{}{unit} deep", figure(deepest)), RAMP_WIDTH - 5.0, 0.0),
        ]);
    }

    let (cells, words) = scale_bar(map, LONGEST_BAR * pixel, view);
    let end = width - 10.0 - ARROW_WIDTH;
    let start = end - cells / pixel;
    parts.push(
        Shape::line([(start, 30.0), (start, 37.0), (end, 37.0), (end, 30.0)]).stroke(ink, 1.5),
    );
    parts.push(label(words, end, 1.0));
    if let Some(angle) = north(map) {
        let arrow = Shape::polygon([(0.0, -13.0), (7.0, 11.0), (0.0, 6.0), (-7.0, 11.0)]).fill(ink);
        let middle = width - 6.0 - ARROW_WIDTH / 2.0 + 4.0;
        parts.push(
            arrow.transformed(Transform::rotate(angle).then(Transform::translate(middle, 24.0))),
        );
        parts.push(label("N".to_owned(), middle, 0.5));
    }
    let place = Transform::scale(pixel, pixel).then(Transform::translate(left, top));
    parts.into_iter().collect::<Picture>().transformed(place)
}

/// The angle, clockwise from the top of the picture, of the map's y axis, if it has any coordinates.
fn north(map: &Map) -> Option<f64> {
    let [_, a, b, _, c, d] = map.place.transform?;
    let sign = (a * d - b * c).signum();
    let northward = lattice(map).drawn((-b * sign, a * sign).into());
    Some(libm::atan2(northward.x, -northward.y))
}

/// A round length on the ground of at most so many `cells`: its cells, and what to write under it.
fn scale_bar(map: &Map, cells: f64, view: &View) -> (f64, String) {
    let (place, system, seen) = (&map.place, map.place.system, lattice(map).cells_in(view.area));
    let [top, bottom] = [seen.min.y, seen.max.y].map(|row| row.clamp(0.0, map.rows as f64));
    let middle = (top + bottom) / 2.0;
    let (cell_width, cell_height) = place.cell_size(map.columns, middle);
    // The bar is in metres unless the map is in feet.
    let own = system
        .ground_length()
        .filter(|_| !matches!(system.stretch, Stretch::Unknown | Stretch::Ignored));
    let shown = own.map(|own| if own.plural() == Some("feet") { own } else { Length::METRE });
    let shown_width = cell_width * own.zip(shown).map_or(1.0, |(own, shown)| own.0 / shown.0);
    let length = round_down(cells * shown_width);
    let mut words = match shown {
        None if place.transform.is_none() => format!("{} cells", figure(length)),
        None => format!("{} map units", figure(length)),
        Some(Length::METRE) if length >= 1e3 => format!("{} km", figure(length / 1e3)),
        Some(_) => figure(length) + &suffix(shown),
    };
    // Cells are all drawn alike. Where they are not, the bar says where it holds.
    let differs = |other: f64| (other / cell_width - 1.0).abs() > 0.02;
    if differs(cell_height / lattice(map).drawn((0.0, 1.0).into()).y) {
        words += " E-W";
    }
    if let Some(latitude) = place.latitude(map.columns, middle)
        && [top, bottom].into_iter().any(|row| differs(place.cell_size(map.columns, row).0))
    {
        words += &format!(" at {:.0}°{}", latitude.abs(), if latitude < 0.0 { 'S' } else { 'N' });
    }
    (length / shown_width, words)
}

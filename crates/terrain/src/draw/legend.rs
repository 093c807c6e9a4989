//! The key to the depths, and a scale.

use ghostline_core::{Picture, Raster, Rect, Shape, Transform, View};

use super::words::{figure, suffix};
use super::{STRIP_SHARE, water_color};
use crate::Map;
use crate::crs::{Length, Stretch};

/// The legend is laid out in pixels, this many high and at least this many wide.
const HEIGHT: f64 = 42.0;
const LEAST_WIDTH: f64 = 400.0;
const RAMP_WIDTH: f64 = 150.0;
const LONGEST_BAR: f64 = 130.0;
const LETTERS: f64 = 12.0;

/// It lies under the part of the map that is in view.
pub fn draw(map: &Map, deepest: f64, view: &View) -> Picture {
    let strip = STRIP_SHARE * map.columns.max(map.rows) as f64;
    let (left, right) = (view.area.min.x.max(0.0), view.area.max.x.min(map.columns as f64));
    let pixel = (1.0 / view.scale).min(strip / HEIGHT).min((right - left) / LEAST_WIDTH);
    if pixel * view.scale < 0.5 {
        return Picture::blank();
    }
    let (width, top) = ((right - left) / pixel, map.rows as f64);
    let (ink, unit) = (view.palette.ink.faded(0.85), suffix(map.place.system.height_length()));
    let label = |text: String, x: f64, anchor: f64| {
        let start = x - anchor * 0.6 * LETTERS * text.chars().count() as f64;
        Picture::text(text, (start, 34.0), LETTERS, ink)
    };

    let mut parts: Vec<Picture> = Vec::new();
    if deepest > 0.0 {
        let color = |step: usize, _| water_color((step as f64 / 49.0).powi(2));
        parts.extend([
            Raster::from_fn(Rect::new(10.0, 10.0, RAMP_WIDTH, 9.0), 50, 1, color).into(),
            label("0".to_owned(), 10.0, 0.0),
            label(figure(deepest / 4.0), 10.0 + RAMP_WIDTH / 2.0, 0.5),
            label(format!("{}{unit} deep", figure(deepest)), RAMP_WIDTH - 10.0, 0.0),
        ]);
    }

    let (cells, words) = scale_bar(map, LONGEST_BAR * pixel, view);
    let (start, end) = (width - 10.0 - cells / pixel, width - 10.0);
    parts.push(
        Shape::line([(start, 11.0), (start, 18.0), (end, 18.0), (end, 11.0)]).stroke(ink, 1.5),
    );
    parts.push(label(words, end, 1.0));
    let place = Transform::scale(pixel, pixel).then(Transform::translate(left, top));
    parts.into_iter().collect::<Picture>().transformed(place)
}

/// A round length on the ground of at most so many `cells`: its cells, and what to write under it.
fn scale_bar(map: &Map, cells: f64, view: &View) -> (f64, String) {
    let (place, system) = (&map.place, map.place.system);
    let [top, bottom] =
        [view.area.min.y, view.area.max.y].map(|row| row.clamp(0.0, map.rows as f64));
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
    // Cells are drawn square and all alike. Where they are not, the bar says where it holds.
    let differs = |other: f64| (other / cell_width - 1.0).abs() > 0.02;
    if differs(cell_height) {
        words += " E-W";
    }
    if let Some(latitude) = place.latitude(map.columns, middle)
        && [top, bottom].into_iter().any(|row| differs(place.cell_size(map.columns, row).0))
    {
        words += &format!(" at {:.0}°{}", latitude.abs(), if latitude < 0.0 { 'S' } else { 'N' });
    }
    (length / shown_width, words)
}

/// To 1, 2 or 5 times a power of ten.
fn round_down(length: f64) -> f64 {
    let power = libm::exp10(libm::log10(length).floor());
    [5.0, 2.0].into_iter().map(|it| it * power).find(|&it| it <= length).unwrap_or(power)
}

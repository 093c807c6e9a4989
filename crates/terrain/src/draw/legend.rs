//! The key to the depths, and a scale.

use ghostline_core::{Picture, Raster, Rect, Shape, Transform, View};

use super::{STRIP_SHARE, water_color};
use crate::{Map, draw::words::figure, place::Units};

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
    let (ink, unit) = (view.palette.ink.faded(0.85), map.place.height_units().suffix());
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

    let (cell_width, cell_height) = map.place.cell_size(map.columns, map.rows);
    let length = round_down(LONGEST_BAR * pixel * cell_width);
    let words = match map.place.units {
        Units::Metres | Units::Degrees if length >= 1e3 => format!("{} km", figure(length / 1e3)),
        _ if map.place.transform.is_none() => format!("{} cells", figure(length)),
        Units::Unknown => format!("{} map units", figure(length)),
        units => format!("{}{}", figure(length), units.suffix()),
    };
    // Cells are drawn square, so where they are not, the scale holds for one direction.
    let direction = if (cell_width / cell_height - 1.0).abs() > 0.02 { " E-W" } else { "" };
    let (start, end) = (width - 10.0 - length / cell_width / pixel, width - 10.0);
    parts.push(
        Shape::line([(start, 11.0), (start, 18.0), (end, 18.0), (end, 11.0)]).stroke(ink, 1.5),
    );
    parts.push(label(words + direction, end, 1.0));
    let place = Transform::scale(pixel, pixel).then(Transform::translate(left, top));
    parts.into_iter().collect::<Picture>().transformed(place)
}

/// To 1, 2 or 5 times a power of ten.
fn round_down(length: f64) -> f64 {
    let power = libm::exp10(libm::log10(length).floor());
    [5.0, 2.0].into_iter().map(|it| it * power).find(|&it| it <= length).unwrap_or(power)
}

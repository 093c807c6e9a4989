//! Faint lines between the cells, which also show that a camera is moving.

use ghostline_core::{Lattice, Picture, Point, Rect, Shape, View};

/// Lines that were closer than this many pixels would hide the picture.
const CLOSEST_PIXELS: f64 = 4.0;
const OPACITY: f64 = 0.16;

/// The least power of ten that leaves room between the lines.
pub fn usual_spacing(view: &View) -> f64 {
    let spacings = std::iter::successors(Some(1.0), |spacing| Some(spacing * 10.0));
    spacings.take(300).find(|&spacing| has_room(spacing, view)).unwrap_or(f64::MAX)
}

pub fn has_room(spacing: f64, view: &View) -> bool {
    spacing * view.scale >= CLOSEST_PIXELS
}

/// A line one pixel wide for every `spacing` units. Hexagons get a dot in the middle instead.
pub fn picture(lattice: Lattice, spacing: f64, view: &View) -> Picture {
    let (area, pixel, color) =
        (lattice.cells_in(view.area), 1.0 / view.scale, view.palette.ink.faded(OPACITY));
    let places = |first: f64, length: f64| {
        (0..=(length / spacing) as u32)
            .map(move |index| ((first / spacing).ceil() + f64::from(index)) * spacing)
    };
    let (columns, rows) = (places(area.min.x, area.width()), places(area.min.y, area.height()));
    if lattice == Lattice::Hexagonal {
        let middles = rows.flat_map(|y| {
            columns.clone().map(move |x| lattice.drawn(Point::new(x + 0.5, y + 0.5)))
        });
        let seen = middles.filter(|&middle| view.area.contains(middle));
        return seen
            .map(|middle| {
                Shape::circle(middle, 1.5 * pixel).fill(view.palette.ink.faded(2.0 * OPACITY))
            })
            .collect();
    }
    let (area, drawn) = (view.area, |y| lattice.drawn(Point::new(0.0, y)).y);
    let upright = columns.map(|x| Rect::new(x, area.min.y, pixel, area.height()));
    let level = rows.map(|y| Rect::new(area.min.x, drawn(y), area.width(), pixel));
    upright.chain(level).map(|line| Shape::rectangle(line).fill(color)).collect()
}

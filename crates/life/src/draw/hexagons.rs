//! Shows a raster of the slanted grid as the hexagons that it stands for.

use ghostline_core::{Color, Lattice, Picture, Point, Raster, Rect, Shape, View};

/// Smaller cells, or more of them, are drawn as bricks, which look the same and cost far less.
const LEAST_PIXELS: f64 = 7.0;
const MOST_HEXAGONS: usize = 20_000;
/// The corners of a hexagon that is one unit wide, with a point at the top.
const CORNERS: [(f64, f64); 6] =
    [(0.0, -2.0), (0.5, -1.0), (0.5, 1.0), (0.0, 2.0), (-0.5, 1.0), (-0.5, -1.0)];
const THIRD_OF_A_ROW: f64 = Lattice::ROW_HEIGHT / 3.0;

/// Each hexagon has this `share` of its cell's width.
pub fn picture(raster: &Raster, share: f64, view: &View) -> Picture {
    let is_seen = |(cell, _): &(Rect, Color)| {
        view.area.grown(1.0).contains(Lattice::Hexagonal.drawn(cell.center()))
    };
    let is_fine = raster.area().width() == raster.size().0 as f64;
    if view.scale < LEAST_PIXELS
        || !is_fine
        || raster.cells().filter(is_seen).count() > MOST_HEXAGONS
    {
        return Picture::from(bricks(raster, view)).faded(if share < 0.75 { share } else { 1.0 });
    }
    let hexagon = |(cell, color): (Rect, Color)| {
        let Point { x, y } = Lattice::Hexagonal.drawn(cell.center());
        let corner = |(across, down)| (x + share * across, y + share * down * THIRD_OF_A_ROW);
        Shape::polygon(CORNERS.map(corner)).fill(color)
    };
    raster.cells().filter(is_seen).map(hexagon).collect()
}

/// Each row lies half a cell further left than the one above it, so a cell takes two columns.
fn bricks(raster: &Raster, view: &View) -> Raster {
    let ((columns, rows), area) = (raster.size(), raster.area());
    let half = area.width() / columns.max(1) as f64 / 2.0;
    let left = Lattice::Hexagonal.drawn(Point::new(area.min.x, area.max.y - half)).x;
    // The slant makes it wider than what can be seen.
    let column_at = |x: f64| {
        (((x - left) / half).max(0.0) as usize).min((2 * columns + rows).saturating_sub(1))
    };
    let (first, end) = (column_at(view.area.min.x), column_at(view.area.max.x + half));
    let [top, height] = [area.min.y, area.height()].map(|it| it * Lattice::ROW_HEIGHT);
    let seen = Rect::new(left + first as f64 * half, top, (end - first) as f64 * half, height);
    Raster::from_fn(seen, end - first, rows, |column, row| {
        let own = (first + column + row + 1)
            .checked_sub(rows)
            .map(|it| it / 2)
            .filter(|&it| it < columns);
        own.map_or(Color::CLEAR, |own| raster.colors()[row * columns + own])
    })
}

/// The edges of a finite grid, which the picture's own rectangle does not show.
pub fn outline(grid: Rect, view: &View) -> Picture {
    let [a, b, c, d] = grid.grown(0.2).corners().map(|corner| Lattice::Hexagonal.drawn(corner));
    Shape::line([a, b, c, d, a])
        .stroke(view.palette.background.mix(view.palette.ink, 0.25), 1.0 / view.scale)
}

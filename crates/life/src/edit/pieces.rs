//! Which cells of a grid are seen in an area that reaches over its joined edges.
//!
//! [`Grid::source`] answers that for one cell, and a paste asks it cell by cell. An area may hold
//! billions of cells, so here it is cut into a few rectangles that no seam runs through. Each of
//! those is a rectangle of the grid, moved and perhaps mirrored or turned.

use std::ops::Range;

use crate::area::{Area, Coordinate, Run};
use crate::grid::Grid;

/// An x and a y: a place, or the step from one place to another.
type Pair = (Coordinate, Coordinate);

/// A rectangle of the grid, and the way that it appears in the area.
#[derive(Clone)]
pub struct Piece {
    pub on_grid: Area,
    /// A place in the area, and the cell of the grid that is seen there.
    anchor: (Pair, Pair),
    /// The steps on the grid that a step to the right and a step down in the area come to.
    axes: [Pair; 2],
}

impl Piece {
    /// Where in the area the cells of `run`, which lies in this piece, are seen.
    pub fn seen(&self, run: Run) -> Area {
        let (place, cell) = self.anchor;
        let seen = |x: Coordinate| {
            let [right, down] = self.axes.map(|it| it.0 * (x - cell.0) + it.1 * (run.y - cell.1));
            Area::new(place.0 + right, place.1 + down, 1, 1)
        };
        seen(run.x).union(seen(run.columns().end - 1))
    }
}

/// The pieces of `area`. No cell of the grid is in two of them, or a copy would double it.
pub fn of(area: &Area, grid: &Grid) -> Vec<Piece> {
    let own = grid.area();
    let mut found = Vec::new();
    for y in laps(&area.y, &own.y) {
        for x in laps(&area.x, &own.x) {
            cut_at_seams(Area { x, y: y.clone() }, grid, &mut found);
        }
    }
    // Around a corner of a cross-surface or a sphere, one cell is seen in two places.
    let mut pieces: Vec<Piece> = Vec::new();
    for piece in found {
        let fresh = pieces.iter().fold(vec![piece.on_grid.clone()], |parts, earlier| {
            parts.iter().flat_map(|part| without(part, &earlier.on_grid)).collect()
        });
        pieces.extend(fresh.into_iter().map(|on_grid| Piece { on_grid, ..piece.clone() }));
    }
    pieces
}

/// Cuts `span` at the edges of the grid, which spans `own`, and gives the part on the grid first.
/// Of a span that is longer than the grid, only the grid's length that is nearest to it counts.
fn laps(span: &Range<Coordinate>, own: &Range<Coordinate>) -> Vec<Range<Coordinate>> {
    let lap = own.end - own.start;
    let length = lap.min(span.end - span.start);
    let start = own.start.clamp(span.start, span.end - length);
    let end = start + length;
    let edge = end.min(start + lap - (start - own.start).rem_euclid(lap));
    let mut parts = vec![start..edge, edge..end];
    parts.retain(|part| !part.is_empty());
    parts.sort_by_key(|part| !own.contains(&part.start));
    parts
}

/// Adds the pieces of `area`, which lies within one lap. A shifted edge puts a seam in there too.
fn cut_at_seams(area: Area, grid: &Grid, pieces: &mut Vec<Piece>) {
    let own = grid.area();
    // Nothing is seen beyond a bounded plane, and only a rim of one cell around a sphere.
    let is_seen = |x, y| grid.source((x, y)).is_some();
    let goes_on = is_seen(area.x.start, area.y.start) && is_seen(area.x.end - 1, area.y.end - 1);
    let area = if goes_on { area } else { area.overlap(&own.grown(1)) };
    let place = (area.x.start, area.y.start);
    let Some(cell) = grid.source(place).filter(|_| !area.is_empty()) else { return };

    // The step on the grid that `step` comes to, and for how many cells it stays on the grid.
    let follow = |step: Pair, most: Coordinate| {
        let next = grid.source((place.0 + step.0, place.1 + step.1)).filter(|_| most > 1);
        let axis = next.map_or((0, 0), |next| (next.0 - cell.0, next.1 - cell.1));
        match axis {
            (1, 0) => (axis, most.min(own.x.end - cell.0)),
            (-1, 0) => (axis, most.min(cell.0 - own.x.start + 1)),
            (0, 1) => (axis, most.min(own.y.end - cell.1)),
            (0, -1) => (axis, most.min(cell.1 - own.y.start + 1)),
            _ => ((0, 0), 1),
        }
    };
    let ((right, width), (down, height)) =
        (follow((1, 0), area.width()), follow((0, 1), area.height()));
    let last_x = cell.0 + right.0 * (width - 1) + down.0 * (height - 1);
    let last_y = cell.1 + right.1 * (width - 1) + down.1 * (height - 1);
    let on_grid = Area::new(cell.0, cell.1, 1, 1).union(Area::new(last_x, last_y, 1, 1));
    pieces.push(Piece { on_grid, anchor: (place, cell), axes: [right, down] });
    for rest in without(&area, &Area::new(place.0, place.1, width, height)) {
        cut_at_seams(rest, grid, pieces);
    }
}

/// What is left of `area` around `hole`, as up to four rectangles.
fn without(area: &Area, hole: &Area) -> Vec<Area> {
    let hole = area.overlap(hole);
    if hole.is_empty() {
        return vec![area.clone()];
    }
    let around = [
        Area { x: area.x.clone(), y: area.y.start..hole.y.start },
        Area { x: area.x.start..hole.x.start, y: hole.y.clone() },
        Area { x: hole.x.end..area.x.end, y: hole.y.clone() },
        Area { x: area.x.clone(), y: hole.y.end..area.y.end },
    ];
    around.into_iter().filter(|part| !part.is_empty()).collect()
}

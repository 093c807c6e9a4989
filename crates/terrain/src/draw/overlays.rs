//! The layers that can be laid over the picture, and the culverts.

use ghostline_core::{Color, Picture, Point, Rect, Shape, View};

use super::shores::outlined;
use super::{DARK, Samples, drawn, lattice};
use crate::lakes::Budget;
use crate::{Map, Terrain};

const STREAM: Color = Color::hex(0x1560c8);
const OVERFLOW: Color = Color::hex(0xe8402a);
const WATERSHED: Color = Color::hex(0x9a3fd8);
const CULVERT: Color = Color::hex(0xffd23f);
/// More lines than this would be a blot, and slow to draw. The least important are left out.
const MOST_LINES: usize = 4000;
/// A line has a point about every so many pixels, which also smooths its steps.
const PIXELS_TO_A_POINT: f64 = 2.5;

/// A line through some `cells`, so many `pixels` wide, if any of it is in view.
pub(super) fn course(
    map: &Map,
    cells: &[usize],
    color: Color,
    pixels: f64,
    view: &View,
) -> Option<Picture> {
    let (lattice, every) =
        (lattice(map), (PIXELS_TO_A_POINT / view.scale).clamp(1.0, 1e6) as usize);
    let (last, others) = cells.split_last()?;
    let points: Vec<Point> =
        others.iter().step_by(every).chain([last]).map(|&it| drawn(map, lattice, it)).collect();
    let is_seen = Rect::around(points.iter().copied())?.touches(view.area);
    is_seen.then(|| Shape::Line(points).stroke(color, pixels / view.scale))
}

pub fn streams(terrain: &Terrain, view: &View) -> Picture {
    let (map, streams) = (&terrain.ground.map, terrain.ground.streams(terrain.stream_area()));
    let highest = streams.links.iter().map(|link| link.order).max().unwrap_or(0);
    let by_order = (1..=highest)
        .rev()
        .flat_map(|order| streams.links.iter().filter(move |it| it.order == order));
    let lines = by_order.filter_map(|link| {
        let width = 0.6 + 0.55 * f64::from(link.order.min(6));
        course(map, &Vec::from_iter(streams.course(link)), STREAM, width, view)
    });
    lines.take(MOST_LINES).collect()
}

pub fn overflows(terrain: &Terrain, view: &View) -> Picture {
    let water = terrain.water();
    let budget = Budget::new(&water);
    let overflows = water.shown_lakes().map(|(_, lake)| (lake, budget.pond(lake).overflow));
    let overflows: Vec<_> = overflows.filter(|&(_, volume)| volume > 0.0).collect();
    let largest = overflows.iter().fold(0.0, |largest: f64, it| largest.max(it.1));
    let lines = overflows.into_iter().filter_map(|(lake, volume)| {
        course(
            water.map,
            &budget.overflow(lake, &water),
            OVERFLOW,
            1.0 + 2.5 * (volume / largest).sqrt(),
            view,
        )
    });
    lines.take(MOST_LINES).collect()
}

/// Each has a tint that follows from its id, and a line round it.
pub fn catchments(terrain: &Terrain, view: &View) -> Picture {
    let water = terrain.water();
    let (budget, samples) = (Budget::new(&water), Samples::new(water.map, view));
    let ids = samples.map(&|column, row| !budget.fed_by(row * water.map.columns + column));
    let style = |inverted: u32| {
        let share = f64::from(inverted.wrapping_mul(0x9e37_79b9)) / f64::from(u32::MAX);
        (inverted != u32::MAX).then(|| (Color::ramp(share).faded(0.3), DARK.faded(0.6)))
    };
    outlined(&samples, &ids, &style, view)
}

pub fn watershed(terrain: &Terrain, view: &View) -> Picture {
    let (map, Ok((outlet, _))) = (&*terrain.ground.map, terrain.outlet()) else {
        return Picture::blank();
    };
    let (cells, samples) = (terrain.ground.drainage().upstream(outlet), Samples::new(map, view));
    let bands = samples.map(&|column, row| u32::from(!cells.contains(row * map.columns + column)));
    let style = |band| (band == 0).then(|| (WATERSHED.faded(0.22), WATERSHED));
    outlined(&samples, &bands, &style, view).under(dot(map, outlet, WATERSHED, 4.0, view))
}

/// A dot of so many `pixels` on a cell, with a white ring.
pub(super) fn dot(map: &Map, cell: usize, color: Color, pixels: f64, view: &View) -> Picture {
    let circle = |pixels: f64| Shape::circle(drawn(map, lattice(map), cell), pixels / view.scale);
    circle(pixels + 1.3).fill(Color::WHITE).under(circle(pixels).fill(color))
}

/// A culvert is a cell wide, and could not be seen by its ground alone.
pub(super) fn culverts(terrain: &Terrain, view: &View) -> Picture {
    let (map, lattice) = (&terrain.ground.map, lattice(&terrain.ground.map));
    let lines = terrain.ground.conditioning.culverts.lines(map).filter_map(|line| {
        let points: Vec<Point> = line.into_iter().map(|at| lattice.drawn(at)).collect();
        let is_seen = Rect::around(points.iter().copied())?.touches(view.area);
        let stroke =
            |color, pixels: f64| Shape::Line(points.clone()).stroke(color, pixels / view.scale);
        is_seen.then(|| stroke(DARK, 4.0).under(stroke(CULVERT, 2.0)))
    });
    lines.take(MOST_LINES).collect()
}

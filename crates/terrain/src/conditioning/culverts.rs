//! Lines that are burned into the ground, each sloping evenly from the height at one end to that at the other.

use std::sync::Arc;

use ghostline_core::Point;
use serde::{Deserialize, Serialize};

use crate::Map;
use crate::format::geojson::Lines;
use crate::sculpt::cells_near;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Culverts {
    /// Those of a file, in the map's coordinates.
    pub listed: Option<Arc<Lines>>,
    /// Those that have been dragged, in columns and rows.
    pub dragged: Vec<[Point; 2]>,
}

impl Culverts {
    pub fn is_empty(&self) -> bool {
        self.listed.is_none() && self.dragged.is_empty()
    }

    /// Each in columns and rows.
    pub fn lines(&self, map: &Map) -> impl Iterator<Item = Vec<Point>> {
        let in_cells =
            |line: &Vec<[f64; 2]>| line.iter().map(|&[x, y]| map.place.find(x, y).into()).collect();
        let listed = self.listed.iter().flat_map(|listed| &listed.lines).map(in_cells);
        listed.chain(self.dragged.iter().map(|ends| ends.to_vec()))
    }

    /// How many of them cross no ground at all.
    pub fn strays(&self, map: &Map) -> usize {
        self.lines(map).filter(|line| course(map, line).is_empty()).count()
    }

    /// They only ever lower the ground. All take their ends from the ground as it was, so their order is of no account.
    pub fn burn(&self, map: &mut Map) {
        let inverts: Vec<_> = self.lines(map).flat_map(|line| invert(map, &line)).collect();
        if !inverts.is_empty() {
            map.allow_fractions();
        }
        for (cell, level) in inverts {
            map.heights.change(cell..cell + 1, |height| height.min(level));
        }
    }
}

/// The cells of ground along a `line`, each with how far along it lies.
fn course(map: &Map, line: &[Point]) -> Vec<(usize, f64)> {
    let (mut cells, mut travelled) = (Vec::new(), 0.0);
    for &[from, to] in line.array_windows() {
        let (across, down) = (to.x - from.x, to.y - from.y);
        let length = libm::hypot(across, down);
        // The cells that the ends lie in give the heights, so the line stops at their middles.
        let ends = [from, to].map(|end| map.cell_at(end).map_or(end, |cell| map.middle(cell)));
        for cell in cells_near(map, ends[0], ends[1], 0.0) {
            let middle = map.middle(cell);
            let [before, after] = ends.map(|end| libm::hypot(middle.x - end.x, middle.y - end.y));
            if !map.heights.at(cell).is_nan() {
                let share = if before > 0.0 { before / (before + after) } else { 0.0 };
                cells.push((cell, travelled + share * length));
            }
        }
        travelled += length;
    }
    cells
}

/// The height of a culvert's floor in each of its cells. Where an end lies off the ground, the last cell
/// that has any stands in for it.
fn invert(map: &Map, line: &[Point]) -> Vec<(usize, f64)> {
    let mut cells = course(map, line);
    cells.sort_by(|one, other| one.1.total_cmp(&other.1));
    let [(first, start), .., (last, end)] = cells[..] else { return Vec::new() };
    let (high, fall) = (map.heights.at(first), map.heights.at(first) - map.heights.at(last));
    let level = |along: f64| {
        if along < end {
            high - fall * (along - start) / (end - start)
        } else {
            map.heights.at(last)
        }
    };
    cells.into_iter().map(|(cell, along)| (cell, level(along))).collect()
}

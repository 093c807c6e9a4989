//! Places as users type them: in columns and rows, or in the map's own coordinates.

use ghostline_core::{Notice, Point, table};
use serde::{Deserialize, Serialize};

use crate::{Map, Terrain, crs::CellUnit, sculpt::cells_near};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Coordinates {
    /// Whichever lie on the map. If both do, a stroke is in cells and a parameter in map coordinates.
    #[default]
    Auto,
    Cells,
    Map,
}

fn in_cells(map: &Map, at: Point) -> Point {
    map.place.find(at.x, at.y).into()
}

/// Whether any part of a line through these points, in columns and rows, lies on the map.
fn touches(map: &Map, points: &[Point]) -> bool {
    let crosses = |&[from, to]: &[Point; 2]| cells_near(map, from, to, 0.0).next().is_some();
    points.iter().any(|&at| map.area().contains(at)) || points.array_windows().any(crosses)
}

/// A longitude and a latitude are often a column and a row of the map too. But there a whole
/// degree is many cells, and nobody builds a dam that is shorter than one cell.
pub fn look_like_degrees(map: &Map, points: &[Point]) -> bool {
    let has_fine_cells = map.place.transform.is_some_and(|[_, width, ..]| width.abs() < 0.1);
    let is_tiny = |[from, to]: &[Point; 2]| libm::hypot(to.x - from.x, to.y - from.y) < 1.0;
    matches!(map.place.system.cell_unit, CellUnit::Angle(_))
        && has_fine_cells
        && points.array_windows().all(is_tiny)
        && points.iter().any(|&at| map.area().contains(in_cells(map, at)))
}

/// Where the map lies, to follow a complaint about a place.
pub fn extent(map: &Map) -> String {
    let (columns, rows) = (map.columns, map.rows);
    let cells = format!(
        "the map runs from 0,0 to {columns},{rows} in columns and rows from its top left corner"
    );
    let corners =
        [(0, 0), (columns, rows)].map(|(x, y)| spelled(map, Point::new(x as f64, y as f64)));
    match map.place.transform {
        Some(_) => {
            format!("{cells}, and from {} to {} in its own coordinates", corners[0], corners[1])
        }
        None => cells,
    }
}

/// A point in columns and rows as `X,Y` in the map's coordinates, to about a hundredth of a cell.
pub fn spelled(map: &Map, at: Point) -> String {
    let ((x, y), [_, a, _, _, c, _]) =
        (map.place.locate(at.x, at.y), map.place.transform_or_cells());
    let decimals = (2.0 - libm::log10(libm::hypot(a, c))).ceil().max(0.0) as usize;
    let rounded = |exact: f64| format!("{exact:.decimals$}").parse().unwrap_or(exact) + 0.0;
    format!("{},{}", rounded(x), rounded(y))
}

/// Reads `X,Y`, also in brackets, or with another separator and decimal commas.
pub fn pair(typed: &str) -> Option<Point> {
    let typed = typed.trim_matches([' ', '(', ')', '[', ']']);
    let numbers: Option<Vec<f64>> = table::fields(typed).map(table::number).collect();
    let [x, y] = numbers?[..] else { return None };
    (x.is_finite() && y.is_finite()).then_some(Point::new(x, y))
}

impl Terrain {
    /// Turns the points of a stroke that has been typed into columns and rows. Says so if they could be either.
    pub(crate) fn place_stroke(&self, typed: &mut [Point]) -> Option<Notice> {
        let map = &*self.ground.map;
        let converted: Vec<Point> = typed.iter().map(|&at| in_cells(map, at)).collect();
        let are_coordinates = match self.study.coordinates {
            Coordinates::Auto => {
                touches(map, &converted) && (!touches(map, typed) || look_like_degrees(map, typed))
            }
            chosen => chosen == Coordinates::Map,
        };
        if are_coordinates {
            typed.copy_from_slice(&converted);
            return None;
        }
        // The coordinates of a generated landscape are made up, and nobody has them at hand.
        let is_in_doubt = self.study.coordinates == Coordinates::Auto
            && self.seed.is_none()
            && converted != typed
            && converted.iter().all(|&at| map.area().contains(at));
        let guess = Notice::from("took the places of an input for columns and rows");
        is_in_doubt.then(|| guess.or_set("coordinates", "map", "if they are map coordinates"))
    }

    /// The column and row of a place that has been typed for a parameter, or why there is none.
    pub(crate) fn place_point(&self, typed: Point) -> Result<Point, String> {
        let map = &*self.ground.map;
        let readings = match self.study.coordinates {
            Coordinates::Auto => vec![in_cells(map, typed), typed],
            Coordinates::Map => vec![in_cells(map, typed)],
            Coordinates::Cells => vec![typed],
        };
        let found = readings.into_iter().find(|&at| map.cell_at(at).is_some());
        found.ok_or_else(|| format!("{},{} lies off the map; {}", typed.x, typed.y, extent(map)))
    }

    /// What [`place_point`](Self::place_point) reads as `at`.
    pub(crate) fn spell_point(&self, at: Point) -> String {
        match self.study.coordinates {
            Coordinates::Cells => format!("{},{}", at.x, at.y),
            _ => spelled(&self.ground.map, at),
        }
    }
}

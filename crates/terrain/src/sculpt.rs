//! Dams and channels.
//!
//! A dam is as high as the highest ground that its stroke has crossed, and a channel as low as the
//! lowest. So neither needs a height to be typed, and no height is made that the number type lacks.

use ghostline_core::{InputError, Point, Rect, squared_distance_from_segment};
use serde::{Deserialize, Serialize};

use crate::{Map, Terrain, crs::CellUnit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brush {
    /// In cells.
    pub width: f64,
    pub stroke: Option<Stroke>,
}

impl Default for Brush {
    fn default() -> Self {
        Self { width: 3.0, stroke: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Dam,
    Dig,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    work: Work,
    points: Vec<Point>,
    level: Option<f64>,
}

impl Work {
    /// What ground at `height` becomes. No data stays so.
    fn on(self, height: f64, level: f64) -> f64 {
        let changes = if self == Self::Dam { level > height } else { level < height };
        if changes { level } else { height }
    }
}

impl Terrain {
    pub(crate) fn begin_stroke(&mut self, work: Work, at: Point) {
        self.brush.stroke = Some(Stroke { work, points: vec![at], level: None });
    }

    pub(crate) fn extend_stroke(&mut self, to: Point) {
        let Some(mut stroke) = self.brush.stroke.take() else { return };
        let (from, work) = (stroke.points.last().copied().unwrap_or(to), stroke.work);
        stroke.points.push(to);
        let map = &self.ground.map;
        let crossed = cells_near(map, from, to, 0.0).map(|cell| map.heights.at(cell));
        let heights = crossed.chain(stroke.level).filter(|height| height.is_finite());
        let level = heights.reduce(|level, height| work.on(level, height));
        // A new level holds for the whole stroke.
        let is_new = std::mem::replace(&mut stroke.level, level) != level;
        let first = if is_new { 0 } else { stroke.points.len().saturating_sub(2) };
        if let Some(level) = level {
            let radius = self.brush.width / 2.0;
            self.is_sculpted = true;
            let map = &mut self.edit().map;
            for ends in stroke.points[first..].windows(2) {
                for cell in cells_near(map, ends[0], ends[1], radius) {
                    map.heights.change(cell..cell + 1, |height| work.on(height, level));
                }
            }
        }
        self.brush.stroke = Some(stroke);
    }

    /// Refuses a stroke that has met no ground, or is plainly in degrees. People type map coordinates for one, and would take the
    /// unchanged result for that of their dam.
    pub(crate) fn end_stroke(&mut self) -> Result<(), InputError> {
        let refusal =
            self.brush.stroke.as_ref().and_then(|stroke| stroke.refusal(&self.ground.map));
        refusal.map_or(Ok(()), |reason| Err(InputError::refused(reason)))?;
        self.brush.stroke = None;
        Ok(())
    }
}

impl Stroke {
    /// Why the stroke cannot be what was meant, if it cannot.
    fn refusal(&self, map: &Map) -> Option<String> {
        let (columns, rows) = (map.columns as f64, map.rows as f64);
        let is_on_map =
            |at: &Point| (0.0..=columns).contains(&at.x) && (0.0..=rows).contains(&at.y);
        let crosses_cells =
            |[from, to]: &[Point; 2]| cells_near(map, *from, *to, 0.0).next().is_some();
        let as_cells: Vec<Point> =
            self.points.iter().map(|at| map.place.find(at.x, at.y).into()).collect();
        let is_typed = self.points.len() <= 2;

        let fault = if is_typed && as_cells.iter().all(is_on_map) && self.looks_like_degrees(map) {
            "seems to be given in degrees"
        } else if self.level.is_some() || matches!(&self.points[..], [click] if is_on_map(click)) {
            return None;
        } else if self.points.array_windows().any(crosses_cells) {
            return Some(format!("the {} crosses only cells with no data", self.name()));
        } else if self.points.iter().any(is_on_map) {
            "is too short to cross the middle of a cell"
        } else {
            "lies wholly off the map"
        };
        let mut refusal = format!(
            "the {} {fault}; the map runs from 0,0 to {columns},{rows} in columns and rows from its top left corner",
            self.name()
        );
        if is_typed && as_cells != self.points && as_cells.iter().any(is_on_map) {
            let typed: Vec<_> =
                as_cells.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
            refusal +=
                &format!(", and if these are map coordinates, they are {} there", typed.join(","));
        }
        Some(refusal)
    }

    fn name(&self) -> &'static str {
        match (self.points.len(), self.work) {
            (1, _) => "click",
            (_, Work::Dam) => "dam",
            (_, Work::Dig) => "channel",
        }
    }

    /// A longitude and a latitude are often a column and a row of the map too. But there a whole
    /// degree is many cells, and nobody builds a dam that is shorter than one cell.
    fn looks_like_degrees(&self, map: &Map) -> bool {
        let has_fine_cells = map.place.transform.is_some_and(|[_, width, ..]| width.abs() < 0.1);
        let is_tiny = |[from, to]: &[Point; 2]| libm::hypot(to.x - from.x, to.y - from.y) < 1.0;
        matches!(map.place.system.cell_unit, CellUnit::Angle(_))
            && has_fine_cells
            && self.points.array_windows().any(is_tiny)
    }
}

/// The cells whose middles are within `radius` of a line. They always meet at their sides, so that
/// a dam holds and a channel runs with either connectivity.
fn cells_near(
    map: &Map,
    from: Point,
    to: Point,
    radius: f64,
) -> impl Iterator<Item = usize> + use<> {
    let (across, down) = (to.x - from.x, to.y - from.y);
    let length = libm::hypot(across, down);
    let least = if length > 0.0 { (across.abs() + down.abs()) / length / 2.0 } else { 0.71 };
    let radius = radius.max(least + 1e-9);
    let Rect { min, max } =
        Rect { min: from, max: from }.union(Rect { min: to, max: to }).grown(radius);
    let (columns, rows) = (map.columns, map.rows);
    let span = |from: f64, to: f64, limit: usize| from as usize..limit.min(to.ceil() as usize);
    let is_near = move |&(column, row): &(usize, usize)| {
        let middle = Point::new(column as f64 + 0.5, row as f64 + 0.5);
        squared_distance_from_segment(middle, from, to) <= radius * radius
    };
    // Only the part of the line that comes near a row can reach it.
    let reach = move |row: usize| {
        let x_at = |y: f64| from.x + across * ((y - from.y) / down).clamp(0.0, 1.0);
        let [one, other] = [-1.0, 1.0].map(|side| x_at(row as f64 + 0.5 + side * (radius + 1.0)));
        let (left, right) =
            if down == 0.0 { (min.x, max.x) } else { (one.min(other), one.max(other)) };
        span(left - radius - 1.0, right + radius + 1.0, columns)
    };
    (span(min.y, max.y, rows))
        .flat_map(move |row| reach(row).map(move |column| (column, row)))
        .filter(is_near)
        .map(move |(column, row)| row * columns + column)
}

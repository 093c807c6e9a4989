//! Dams, channels and culverts that are dragged.
//!
//! A dam is as high as the highest ground that its stroke has crossed, and a channel as low as the
//! lowest. So neither needs a height to be typed, though a dam can be given one.

use ghostline_core::{InputError, Point, Rect, squared_distance_from_segment};
use serde::{Deserialize, Serialize};

use crate::{Map, Terrain, coordinates};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brush {
    /// In cells.
    pub width: f64,
    /// The height of the top of a dam, if the ground is not to decide that.
    pub crest: Option<f64>,
    pub stroke: Option<Stroke>,
}

impl Default for Brush {
    fn default() -> Self {
        Self { width: 3.0, crest: None, stroke: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Dam,
    Dig,
    Culvert,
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
        if work == Work::Culvert {
            self.move_culvert(&mut stroke);
            return self.brush.stroke = Some(stroke);
        }
        let map = &self.ground.map;
        let crossed = cells_near(map, from, to, 0.0).map(|cell| map.heights.at(cell));
        let heights = crossed.chain(stroke.level).filter(|height| height.is_finite());
        let level = heights.reduce(|level, height| work.on(level, height));
        let level = level.map(|own| self.brush.crest.filter(|_| work == Work::Dam).unwrap_or(own));
        // A new level holds for the whole stroke.
        let is_new = std::mem::replace(&mut stroke.level, level) != level;
        let first = if is_new { 0 } else { stroke.points.len().saturating_sub(2) };
        if let Some(level) = level {
            let radius = self.brush.width / 2.0;
            self.is_sculpted = true;
            if work == Work::Dam {
                self.study.dam = Some([stroke.points[0], to]);
            }
            let map = self.reshape().map_mut();
            if !map.can_store(level) {
                map.allow_fractions();
            }
            for ends in stroke.points[first..].windows(2) {
                for cell in cells_near(map, ends[0], ends[1], radius) {
                    map.heights.change(cell..cell + 1, |height| work.on(height, level));
                }
            }
        }
        self.brush.stroke = Some(stroke);
    }

    /// A culvert is straight, so its far end follows the pointer. It has a level once it is among the culverts.
    fn move_culvert(&mut self, stroke: &mut Stroke) {
        let ends = [stroke.points[0], stroke.points[stroke.points.len() - 1]];
        stroke.points = ends.into();
        let map = &self.ground.map;
        let crossed = cells_near(map, ends[0], ends[1], 0.0).map(|cell| map.heights.at(cell));
        let level = crossed.filter(|height| height.is_finite()).nth(1);
        let had_one = std::mem::replace(&mut stroke.level, level).is_some();
        let dragged = &mut self.reshape().conditioning.culverts.dragged;
        dragged.pop_if(|_| had_one);
        dragged.extend(level.map(|_| ends));
    }

    /// Refuses a stroke that has changed nothing, or is plainly in degrees. People would take the
    /// unchanged result for that of their dam.
    pub(crate) fn end_stroke(&mut self) -> Result<(), InputError> {
        let stroke = self.brush.stroke.as_ref();
        let refusal = stroke.and_then(|stroke| stroke.refusal(&self.ground.map, self.brush.crest));
        refusal.map_or(Ok(()), |reason| Err(InputError::refused(reason)))?;
        self.brush.stroke = None;
        Ok(())
    }
}

impl Stroke {
    /// Why the stroke cannot be what was meant, if it cannot.
    fn refusal(&self, map: &Map, crest: Option<f64>) -> Option<String> {
        let (name, is_on_map) = (self.name(), |at: &Point| map.area().contains(*at));
        let crossed =
            self.points.array_windows().flat_map(|&[from, to]| cells_near(map, from, to, 0.0));
        let heights: Vec<f64> = crossed.map(|cell| map.heights.at(cell)).collect();
        let lowest = heights.iter().copied().fold(f64::NAN, f64::min);
        // Where the dam has raised any ground, that is now at its crest, as nearly as a float can say.
        if let Some(crest) =
            crest.filter(|&it| self.work == Work::Dam && lowest > it && lowest as f32 != it as f32)
        {
            return Some(format!(
                "the crest of {crest} is below all the ground that the dam crosses, the lowest of which is at {lowest:.2}; a crest is a height as the map has them, and not one above the ground"
            ));
        }
        let fault = if self.points.len() == 2 && coordinates::look_like_degrees(map, &self.points) {
            "seems to be given in degrees"
        } else if self.level.is_some() || matches!(&self.points[..], [click] if is_on_map(click)) {
            return None;
        } else if !heights.is_empty() && lowest.is_nan() {
            return Some(format!("the {name} crosses only cells with no data"));
        } else if self.points.iter().any(is_on_map) {
            "is too short to cross the middle of a cell"
        } else {
            "lies wholly off the map"
        };
        Some(format!("the {name} {fault}; {}", coordinates::extent(map)))
    }

    fn name(&self) -> &'static str {
        match (self.points.len(), self.work) {
            (1, _) => "click",
            (_, Work::Dam) => "dam",
            (_, Work::Dig) => "channel",
            (_, Work::Culvert) => "culvert",
        }
    }
}

/// The cells whose middles are within `radius` of a line. They always meet at their sides, so that
/// a dam holds and a channel runs with either connectivity.
pub fn cells_near(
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

//! Which ghost lies under the pointer. A world need not say: its pictures tell.

use ghostline_core::{
    Figure, Forecast, Mark, Picture, Point, Rect, Shape, View, World, distance,
    squared_distance_from_segment,
};

use crate::futures::{Fans, Variant};
use crate::time::Allowance;

/// How many points of the screen a line may be missed by.
const TOLERANCE: f64 = 4.0;
/// A paler ghost does not take a click away from a tool.
pub const PLAIN_TO_SEE: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Hit {
    Ghost(u64),
    /// The world's own picture of its end.
    Outlook,
}

/// A place on the canvas, and how opaque a mark must be to count there.
pub struct Probe {
    at: Point,
    view: View,
    least_opacity: f64,
}

impl Probe {
    pub fn new(at: Point, mut view: View, least_opacity: f64) -> Self {
        view.area = Rect { min: at, max: at }.grown(TOLERANCE / view.scale);
        Self { at, view, least_opacity }
    }

    /// Of ghosts that overlap, it is the one whose middle is nearest, and then the soonest. A
    /// present that lies over them hides them all, which also rules out the scenery that a ghost may share with it.
    pub fn find<W: World>(
        &self,
        present: &W,
        forecast: &Forecast<W>,
        allowance: Allowance,
    ) -> Option<Hit> {
        if !present.stage().is_opaque && self.distance(&present.draw(&self.view)).is_some() {
            return None;
        }
        if self.distance(&present.outlook(&self.view)).is_some() {
            return Some(Hit::Outlook);
        }
        let hits =
            (forecast.states().take_while(|_| allowance.remains())).filter_map(|(ghost, state)| {
                Some((self.distance(&state.ghost(&self.view, ghost))?, ghost.ahead))
            });
        hits.min_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, ahead)| Hit::Ghost(forecast.now() + ahead))
    }

    /// Where variants cross, it is the one on top.
    pub fn variant<'fan, W: World>(&self, fans: &'fan Fans<W>) -> Option<&'fan Variant<W>> {
        let pictures: Vec<_> =
            fans.variants().map(|variant| (variant, variant.draw(&self.view))).collect();
        // Variants begin close together, so one that is hit squarely comes before one that is nearly hit.
        [8.0, 2.0, 1.0].into_iter().find_map(|strictness| {
            let mut probe = Self { ..*self };
            probe.view.scale *= strictness;
            pictures.iter().find(|(_, picture)| probe.distance(picture).is_some()).map(|it| it.0)
        })
    }

    fn distance(&self, picture: &Picture) -> Option<f64> {
        picture.marks().iter().filter_map(|mark| self.distance_within(mark)).reduce(f64::min)
    }

    /// If `mark` covers the place: the distance from its middle, or 0 for a cell.
    fn distance_within(&self, mark: &Mark) -> Option<f64> {
        let bounds = mark.bounds().filter(|bounds| bounds.touches(self.view.area))?;
        let [a, b, c, d, x, y] = mark.transform.matrix();
        let (across, down, determinant) = (self.at.x - x, self.at.y - y, a * d - b * c);
        let at = Point::new(
            (d * across - c * down) / determinant,
            (a * down - b * across) / determinant,
        );
        let slack = TOLERANCE / self.view.scale / determinant.abs().sqrt();
        let covers = match &mark.figure {
            Figure::Raster(raster) => {
                let (_, color) = raster.cells().find(|(cell, _)| cell.contains(at))?;
                let opacity = mark.opacity * f64::from(color.rgba()[3]) / 255.0;
                return (opacity >= self.least_opacity).then_some(0.0);
            }
            Figure::Fill(Shape::Circle(center, radius), _)
            | Figure::Stroke(Shape::Circle(center, radius), ..) => {
                distance(at, *center) <= radius.abs().max(slack)
            }
            Figure::Fill(Shape::Line(points) | Shape::Polygon(points), _) => encloses(points, at),
            Figure::Stroke(Shape::Line(points), _, width) => points
                .windows(2)
                .any(|ends| from_segment(at, ends[0], ends[1]) <= slack + width / 2.0),
            Figure::Stroke(Shape::Curve(points), _, width) => {
                let mut arcs = points.array_windows().step_by(2);
                arcs.any(|&arc| from_arc(at, arc) <= slack + width / 2.0)
            }
            Figure::Stroke(Shape::Polygon(points), _, width) => {
                sides(points).any(|(from, to)| from_segment(at, from, to) <= slack + width / 2.0)
            }
            _ => false,
        };
        covers.then(|| distance(self.at, bounds.center()))
    }
}

fn from_segment(at: Point, from: Point, to: Point) -> f64 {
    squared_distance_from_segment(at, from, to).sqrt()
}

fn from_arc(at: Point, [start, control, end]: [Point; 3]) -> f64 {
    const PIECES: u8 = 16;
    let point = |piece: u8| {
        let (share, rest) =
            (f64::from(piece) / f64::from(PIECES), f64::from(PIECES - piece) / f64::from(PIECES));
        let mixed =
            |[a, b, c]: [f64; 3]| rest * rest * a + 2.0 * rest * share * b + share * share * c;
        Point::new(mixed([start.x, control.x, end.x]), mixed([start.y, control.y, end.y]))
    };
    (0..PIECES)
        .map(|piece| from_segment(at, point(piece), point(piece + 1)))
        .fold(f64::INFINITY, f64::min)
}

fn sides(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Whether a ray to the left crosses the outline an odd number of times.
fn encloses(points: &[Point], at: Point) -> bool {
    let crosses = |&(from, to): &(Point, Point)| {
        (from.y > at.y) != (to.y > at.y)
            && from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x) < at.x
    };
    sides(points).filter(crosses).count() % 2 == 1
}

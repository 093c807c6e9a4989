//! Cuts huge shapes down to size. tiny-skia works in single precision and 16-bit fixed point, and
//! loses or fails on a shape that reaches millions of pixels away.

use std::borrow::Cow;
use std::f64::consts::TAU;

use ghostline_core::{Point, Shape, Transform};

use crate::camera::LONGEST_SIDE;

/// Far enough outside any image that the cut edges do not show.
const REACH: f64 = 1.5 * LONGEST_SIDE as f64;
const CIRCLE_CORNERS: u32 = 4096;
const MOST_PIECES: u32 = 256;

/// A shape that looks the same in the image, and stays within reach once `place` takes it to pixels.
/// A curve becomes a line.
pub fn clipped(shape: &Shape, place: Transform) -> Cow<'_, Shape> {
    let is_near = |&point: &Point| {
        let pixel = place.apply(point);
        pixel.x.abs() <= REACH && pixel.y.abs() <= REACH
    };
    Cow::Owned(match *shape {
        Shape::Curve(ref points) => Shape::Line(cut(flattened(points, place), false, place)),
        Shape::Line(ref points) if !points.iter().all(is_near) => {
            Shape::Line(cut(points.clone(), false, place))
        }
        Shape::Polygon(ref points) if !points.iter().all(is_near) => {
            Shape::Polygon(cut(points.clone(), true, place))
        }
        Shape::Circle(center, radius)
            if !is_near(&Point::new(center.x + radius, center.y + radius)) =>
        {
            let corner = |index| {
                let turn = Transform::rotate(TAU * f64::from(index) / f64::from(CIRCLE_CORNERS));
                turn.then(Transform::translate(center.x, center.y)).apply(Point::new(radius, 0.0))
            };
            Shape::Polygon(cut((0..CIRCLE_CORNERS).map(corner).collect(), true, place))
        }
        _ => return Cow::Borrowed(shape),
    })
}

/// Points on a curve, so close that the straight line through them keeps within a tenth of a pixel.
fn flattened(points: &[Point], place: Transform) -> Vec<Point> {
    let arcs = points.array_windows().step_by(2).flat_map(|&arc: &[Point; 3]| {
        let blend = move |weights: [f64; 3], [start, control, end]: [Point; 3]| {
            let sum = |a, b, c| weights[0] * a + weights[1] * b + weights[2] * c;
            Point::new(sum(start.x, control.x, end.x), sum(start.y, control.y, end.y))
        };
        let bow = blend([0.25, -0.5, 0.25], arc.map(|point| place.apply(point)));
        let pieces =
            ((10.0 * (bow.x.abs() + bow.y.abs())).sqrt().ceil() as u32).clamp(1, MOST_PIECES);
        (1..=pieces).map(move |piece| {
            let (done, left) = (
                f64::from(piece) / f64::from(pieces),
                f64::from(pieces - piece) / f64::from(pieces),
            );
            blend([left * left, 2.0 * done * left, done * done], arc)
        })
    });
    points.first().copied().into_iter().chain(arcs).collect()
}

/// Sutherland and Hodgman's method: what lies beyond each side in turn is replaced by a stretch along it.
fn cut(mut points: Vec<Point>, closed: bool, place: Transform) -> Vec<Point> {
    for (across, down) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
        let beyond = |point: Point| {
            let pixel = place.apply(point);
            across * pixel.x + down * pixel.y - REACH
        };
        let mut previous = points.last().copied().filter(|_| closed);
        for to in std::mem::take(&mut points) {
            if let Some(from) = previous.replace(to).filter(|&from| beyond(from) * beyond(to) < 0.0)
            {
                let share = beyond(from) / (beyond(from) - beyond(to));
                points.push(Point::new(
                    from.x + share * (to.x - from.x),
                    from.y + share * (to.y - from.y),
                ));
            }
            points.extend((beyond(to) <= 0.0).then_some(to));
        }
    }
    points
}

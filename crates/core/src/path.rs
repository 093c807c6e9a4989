//! The way that a moving thing goes, as the arcs that it truly follows.

use crate::{Point, Shape};

/// Rounding leaves no larger a difference than this between the ends of two glides that join.
const SEAM: f64 = 1e-7;
/// The cosine of the sharpest turn within one shape. A stroke would show a spike at a sharper one.
const SMOOTH: f64 = 0.9;

/// A piece of a path, with constant acceleration. Times are in steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glide {
    /// Where it begins.
    pub start: Point,
    /// The velocity there.
    pub velocity: Point,
    /// The velocity gained in a step.
    pub acceleration: Point,
    /// How long it lasts.
    pub duration: f64,
}

impl Glide {
    /// An even motion that takes one step.
    pub fn straight(start: Point, end: Point) -> Self {
        Self {
            start,
            velocity: moved(end, start, -1.0),
            acceleration: Point::default(),
            duration: 1.0,
        }
    }

    /// What is left of it after `time`.
    fn after(self, time: f64) -> Self {
        Self {
            start: moved(self.start, moved(self.velocity, self.acceleration, time / 2.0), time),
            velocity: moved(self.velocity, self.acceleration, time),
            duration: self.duration - time,
            ..self
        }
    }

    fn end(self) -> Self {
        self.after(self.duration)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Path(Vec<Glide>);

impl Path {
    /// Adds the glides of one step to each of `paths`. One that only goes on with the last lengthens that.
    pub fn extend_all(paths: &mut Vec<Self>, step: Vec<Vec<Glide>>) {
        paths.resize_with(paths.len().max(step.len()), Self::default);
        for (Self(path), glides) in paths.iter_mut().zip(step) {
            for glide in glides {
                let goes_on = |last: &&mut Glide| {
                    let end = last.end();
                    end.acceleration == glide.acceleration
                        && is_near(end.start, glide.start)
                        && is_near(end.velocity, glide.velocity)
                };
                match path.last_mut().filter(goes_on) {
                    Some(last) => last.duration += glide.duration,
                    None => path.push(glide),
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.0[..])
    }

    /// Its last `steps` steps, as a curve for each stretch with no sharp turn and no jump.
    pub fn shapes(&self, steps: f64) -> Vec<Shape> {
        let mut passed = self.0.iter().map(|glide| glide.duration).sum::<f64>() - steps;
        let (mut curves, mut latest) = (Vec::<Vec<Point>>::new(), None::<Glide>);
        for whole in &self.0 {
            let glide = whole.after(passed.max(0.0));
            passed -= whole.duration;
            let (control, end) =
                (moved(glide.start, glide.velocity, glide.duration / 2.0), glide.end());
            if glide.duration <= 0.0
                || (is_near(glide.start, control) && is_near(glide.start, end.start))
            {
                continue;
            }
            let joins = |it: Glide| {
                is_near(it.start, glide.start) && is_smooth(it.velocity, glide.velocity)
            };
            match curves.last_mut().filter(|_| latest.is_some_and(joins)) {
                Some(curve) => curve.extend([control, end.start]),
                None => curves.push(vec![glide.start, control, end.start]),
            }
            latest = Some(end);
        }
        curves.into_iter().map(Shape::Curve).collect()
    }
}

fn moved(point: Point, rate: Point, time: f64) -> Point {
    Point::new(point.x + time * rate.x, point.y + time * rate.y)
}

fn is_near(one: Point, other: Point) -> bool {
    (one.x - other.x).abs() + (one.y - other.y).abs() <= SEAM
}

fn is_smooth(one: Point, other: Point) -> bool {
    let dot = |one: Point, other: Point| one.x * other.x + one.y * other.y;
    dot(one, other) >= SMOOTH * (dot(one, one) * dot(other, other)).sqrt()
}

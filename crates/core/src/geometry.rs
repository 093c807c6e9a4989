//! Lengths are in a world's own units. x points right, and y points down unless the world's
//! [`Stage`](crate::Stage) says otherwise. Angles are radians, from the x axis towards the y axis.

use serde::{Deserialize, Serialize};

/// A place in a world's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Down, or up on a stage that says so.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

/// The length of the straight way between two points.
pub fn distance(from: Point, to: Point) -> f64 {
    let (across, down) = (to.x - from.x, to.y - from.y);
    (across * across + down * down).sqrt()
}

/// From `at` to the nearest point between two ends, which may be the same.
pub fn squared_distance_from_segment(at: Point, from: Point, to: Point) -> f64 {
    let ((x, y), (across, down)) = ((at.x - from.x, at.y - from.y), (to.x - from.x, to.y - from.y));
    let along = (x * across + y * down) / (across * across + down * down);
    let share = if along.is_nan() { 0.0 } else { along.clamp(0.0, 1.0) };
    let (x, y) = (x - share * across, y - share * down);
    x * x + y * y
}

/// A rectangle whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The corner with the least x and y.
    pub min: Point,
    /// The corner with the greatest x and y.
    pub max: Point,
}

impl Rect {
    /// The rectangle whose least corner is `x`, `y`.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { min: Point::new(x, y), max: Point::new(x + width, y + height) }
    }

    /// The least rectangle that holds every finite one of `points`, if there is any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points
            .into_iter()
            .filter(|point| point.x.is_finite() && point.y.is_finite())
            .map(|point| Self { min: point, max: point })
            .reduce(Self::union)
    }

    /// The extent along x.
    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    /// The extent along y.
    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    /// The middle.
    pub fn center(self) -> Point {
        Point::new(self.min.x.midpoint(self.max.x), self.min.y.midpoint(self.max.y))
    }

    /// The corners, in order around the rectangle from `min`.
    pub fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Point) -> bool {
        self.touches(Self { min: point, max: point })
    }

    /// Whether the two share any point.
    pub fn touches(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// This rectangle with `margin` added on every side.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self {
            min: Point::new(self.min.x - margin, self.min.y - margin),
            max: Point::new(self.max.x + margin, self.max.y + margin),
        }
    }
}

/// An affine map of the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform([f64; 6]);

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    /// The inverse of [`matrix`](Self::matrix).
    #[doc(hidden)]
    pub const fn of_matrix(matrix: [f64; 6]) -> Self {
        Self(matrix)
    }

    /// Moves by `x`, `y`.
    pub const fn translate(x: f64, y: f64) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Stretches away from the origin.
    pub const fn scale(x: f64, y: f64) -> Self {
        Self([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    /// Turns about the origin, from the x axis towards the y axis.
    pub fn rotate(radians: f64) -> Self {
        let (sine, cosine) = libm::sincos(radians);
        Self([cosine, sine, -sine, cosine, 0.0, 0.0])
    }

    /// This map, followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let [a, b, c, d, x, y] = self.0;
        let [p, q, r, s, ..] = next.0;
        let origin = next.apply(Point::new(x, y));
        Self([p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, origin.x, origin.y])
    }

    /// Where `point` goes.
    pub fn apply(self, point: Point) -> Point {
        let [a, b, c, d, x, y] = self.0;
        Point::new(a * point.x + c * point.y + x, b * point.x + d * point.y + y)
    }

    /// How many times as large it makes things, unless it stretches one direction more than another.
    #[doc(hidden)]
    pub fn even_scale(self) -> Option<f64> {
        let [a, b, c, d, ..] = self.0;
        let (wide, tall) = (a * a + b * b, c * c + d * d);
        ((wide - tall).abs() + (a * c + b * d).abs() <= 1e-6 * wide).then(|| wide.sqrt())
    }

    /// The six numbers of SVG's `matrix(…)`.
    pub const fn matrix(self) -> [f64; 6] {
        self.0
    }
}

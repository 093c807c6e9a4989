//! Double-precision vectors, and the core's points.

use ghostline_core::Point;

pub type Vector = glam::DVec2;

pub fn vector(Point { x, y }: Point) -> Vector {
    Vector::new(x, y)
}

pub fn point(vector: Vector) -> Point {
    Point::new(vector.x, vector.y)
}

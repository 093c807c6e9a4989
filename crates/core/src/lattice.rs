//! How a world's cells lie in its picture.

use crate::{Placement, Point, Rect};

/// Inputs always count in cells, with cell (x, y) from x to x + 1 and from y to y + 1. So a saved click
/// means the same cell however that is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lattice {
    /// The picture has the inputs' own coordinates.
    #[default]
    Square,
    /// Each row is drawn half a cell further left than the one before, and nearer to it.
    Hexagonal,
    /// Each cell is drawn one unit wide, and this many high.
    Oblong(f64),
}

impl Lattice {
    /// The distance between rows of hexagons that are one unit wide: half the root of 3.
    pub const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

    /// Where a point of an input lies in the picture.
    pub fn drawn(self, at: Point) -> Point {
        match self {
            Self::Square => at,
            Self::Hexagonal => Point::new(at.x - at.y / 2.0, at.y * Self::ROW_HEIGHT),
            Self::Oblong(height) => Point::new(at.x, at.y * height),
        }
    }

    /// The point for an input at a place in the picture. For a hexagon that is its middle.
    pub fn input_at(self, place: Point) -> Point {
        if self != Self::Hexagonal {
            return self.undrawn(place);
        }
        let Point { x, y } = self.undrawn(place);
        let near = Rect::new((x - 0.5).floor() + 0.5, (y - 0.5).floor() + 0.5, 1.0, 1.0);
        let distance = |middle: &Point| {
            let Point { x, y } = self.drawn(*middle);
            (x - place.x) * (x - place.x) + (y - place.y) * (y - place.y)
        };
        near.corners()
            .into_iter()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .unwrap_or(place)
    }

    /// What holds a rectangle of `cells` in the picture.
    pub fn area_of(self, cells: Rect) -> Rect {
        let around =
            Rect::around(cells.corners().map(|corner| self.drawn(corner))).unwrap_or(cells);
        match self {
            Self::Square => cells,
            Self::Hexagonal => around.grown(0.25),
            Self::Oblong(_) => around,
        }
    }

    /// A rectangle that holds all the cells that are seen in an `area` of the picture.
    pub fn cells_in(self, area: Rect) -> Rect {
        if self != Self::Hexagonal {
            return Rect { min: self.undrawn(area.min), max: self.undrawn(area.max) };
        }
        let corners = area.grown(1.0).corners().map(|corner| self.undrawn(corner));
        Rect::around(corners.map(|it| Point::new(it.x.round(), it.y.round()))).unwrap_or(area)
    }

    /// That of a pattern which has not been turned yet.
    pub fn placement(self) -> Placement {
        Placement { sixths: (self == Self::Hexagonal).then_some(0), ..Placement::default() }
    }

    fn undrawn(self, place: Point) -> Point {
        match self {
            Self::Square => place,
            Self::Hexagonal => {
                let y = place.y / Self::ROW_HEIGHT;
                Point::new(place.x + y / 2.0, y)
            }
            Self::Oblong(height) => Point::new(place.x, place.y / height),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_belongs_to_the_hexagon_whose_middle_is_nearest() {
        let middle = Point::new(-3.5, 7.5);
        let drawn = Lattice::Hexagonal.drawn(middle);
        let beside = |across, down| {
            Lattice::Hexagonal.input_at(Point::new(drawn.x + across, drawn.y + down))
        };
        for (across, down) in [(0.49, 0.0), (-0.49, 0.28), (0.0, 0.57), (0.0, -0.57), (0.49, -0.28)]
        {
            assert_eq!(beside(across, down), middle);
        }
        assert_eq!(beside(0.4, 0.4), Point::new(-2.5, 8.5));
        assert_eq!(beside(0.4, -0.4), Point::new(-3.5, 6.5));
    }
}

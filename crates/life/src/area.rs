//! Places on the grid, in Golly's coordinates: x to the right, y down, and the origin in the middle.

use std::ops::Range;

use ghostline_core::Rect;

/// Wide enough for anything that moves at the speed of light for 2^64 generations.
pub type Coordinate = i128;

/// How far from the origin a pattern may start.
pub const FARTHEST: Coordinate = 1 << 67;

/// A rectangle of whole cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: Range<Coordinate>,
    pub y: Range<Coordinate>,
}

/// Cells side by side in one state, which is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Run {
    pub y: Coordinate,
    pub x: Coordinate,
    pub length: Coordinate,
    pub state: u8,
}

impl Area {
    pub const EVERYWHERE: Self =
        Self { x: -2 * FARTHEST..2 * FARTHEST, y: -2 * FARTHEST..2 * FARTHEST };

    pub fn new(x: Coordinate, y: Coordinate, width: Coordinate, height: Coordinate) -> Self {
        Self { x: x..x + width, y: y..y + height }
    }

    /// The smallest that holds all of `runs`. It is empty if there are none.
    pub fn around(runs: impl IntoIterator<Item = Run>) -> Self {
        runs.into_iter().map(Run::area).reduce(Self::union).unwrap_or_default()
    }

    /// The whole cells nearest to `rect`.
    pub fn of(rect: Rect) -> Self {
        let [left, top, right, bottom] =
            [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|edge| cell_at(edge + 0.5));
        Self { x: left..right.max(left), y: top..bottom.max(top) }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(
            self.x.start as f64,
            self.y.start as f64,
            self.width() as f64,
            self.height() as f64,
        )
    }

    pub fn width(&self) -> Coordinate {
        self.x.end - self.x.start
    }

    pub fn height(&self) -> Coordinate {
        self.y.end - self.y.start
    }

    pub fn is_empty(&self) -> bool {
        self.x.is_empty() || self.y.is_empty()
    }

    pub fn holds(&self, x: Coordinate, y: Coordinate) -> bool {
        self.x.contains(&x) && self.y.contains(&y)
    }

    pub fn covers(&self, other: &Self) -> bool {
        other.is_empty() || self.overlap(other) == *other
    }

    pub fn meets(&self, other: &Self) -> bool {
        !self.overlap(other).is_empty()
    }

    pub fn overlap(&self, other: &Self) -> Self {
        let shared = |one: &Range<Coordinate>, other: &Range<Coordinate>| {
            let start = one.start.max(other.start);
            start..one.end.min(other.end).max(start)
        };
        Self { x: shared(&self.x, &other.x), y: shared(&self.y, &other.y) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            x: self.x.start.min(other.x.start)..self.x.end.max(other.x.end),
            y: self.y.start.min(other.y.start)..self.y.end.max(other.y.end),
        }
    }

    pub fn moved(&self, across: Coordinate, down: Coordinate) -> Self {
        Self::new(self.x.start + across, self.y.start + down, self.width(), self.height())
    }

    pub fn grown(&self, margin: Coordinate) -> Self {
        Self {
            x: self.x.start - margin..self.x.end + margin,
            y: self.y.start - margin..self.y.end + margin,
        }
    }
}

impl Run {
    pub fn cell(x: Coordinate, y: Coordinate, state: u8) -> Self {
        Self { x, y, length: 1, state }
    }

    pub fn area(self) -> Area {
        Area::new(self.x, self.y, self.length, 1)
    }

    pub fn columns(self) -> Range<Coordinate> {
        self.x..self.x + self.length
    }

    /// Each as a run of its own.
    pub fn cells(self) -> impl Iterator<Item = Self> {
        self.columns().map(move |x| Self::cell(x, self.y, self.state))
    }

    pub fn moved(self, across: Coordinate, down: Coordinate) -> Self {
        Self { x: self.x + across, y: self.y + down, ..self }
    }
}

/// The cell that a pointer's coordinate lies in.
pub fn cell_at(coordinate: f64) -> Coordinate {
    (coordinate.floor() as Coordinate).clamp(-FARTHEST, FARTHEST)
}

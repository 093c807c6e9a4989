//! The surface that the cells lie on, as Golly's suffix to a rule names it.

use std::fmt;
use std::str::FromStr;

use ghostline_core::text::{self, excerpt};

use crate::area::{Area, Coordinate, FARTHEST};
use crate::size::{Size, SizeError};

/// A side of 0 has no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    surface: Surface,
    width: Side,
    height: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Surface {
    Plane,
    Torus,
    KleinBottle,
    Cross,
    Sphere,
}

/// How the two edges that run along this side are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Side {
    length: Coordinate,
    is_twisted: bool,
    shift: Coordinate,
}

/// Why there can be no such grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The text is not a grid.
    #[error(
        "`{0}` is not a grid; expected one such as T30,20, T30+7,20, P30,20, K40*,20, C40,20 or S30"
    )]
    Unreadable(String),
    /// The grid breaks the second, which is a law of its kind.
    #[error("the grid `{0}` is impossible: {1}")]
    Impossible(String, &'static str),
    /// It is past the limits.
    #[error(transparent)]
    Size(#[from] SizeError),
}

const LETTERS: [(char, Surface); 5] = [
    ('P', Surface::Plane),
    ('T', Surface::Torus),
    ('K', Surface::KleinBottle),
    ('C', Surface::Cross),
    ('S', Surface::Sphere),
];

impl Grid {
    pub(crate) const PLANE: Self =
        Self { surface: Surface::Plane, width: Side::plain(0), height: Side::plain(0) };

    pub(crate) fn torus(size: Size) -> Self {
        let [width, height] = [size.width, size.height].map(|it| Side::plain(it as Coordinate));
        Self { surface: Surface::Torus, width, height }
    }

    /// Its size, if it is a finite torus with no shift.
    pub(crate) fn as_torus(&self) -> Option<Size> {
        self.size().filter(|&size| *self == Self::torus(size))
    }

    pub(crate) fn size(&self) -> Option<Size> {
        Size::new(self.width.length as u64, self.height.length as u64).ok()
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.is_bounded() == [true; 2]
    }

    /// Along x and along y.
    pub(crate) fn is_bounded(&self) -> [bool; 2] {
        [self.width.length > 0, self.height.length > 0]
    }

    /// Whether it has an edge of dead cells that goes on for ever.
    pub(crate) fn is_strip(&self) -> bool {
        self.surface == Surface::Plane && *self != Self::PLANE && !self.is_finite()
    }

    pub(crate) fn area(&self) -> Area {
        let span = |Side { length, .. }| {
            let length = if length == 0 { 3 * FARTHEST } else { length };
            -(length / 2)..length - length / 2
        };
        Area { x: span(self.width), y: span(self.height) }
    }

    /// Whether a neighbourhood of this `range` lies flat on it, and holds no cell twice but on its rim.
    pub(crate) fn has_room_for(&self, range: Coordinate) -> bool {
        let fits = |side: Side| side.shift == 0 && !(1..2 * range).contains(&side.length);
        matches!(self.surface, Surface::Plane | Surface::Torus)
            && fits(self.width)
            && fits(self.height)
    }

    /// How far it is moved to lie beside itself, if it is a plane or a torus with no shift. The first is not at all.
    pub(crate) fn laps(&self) -> Vec<(Coordinate, Coordinate)> {
        let [across, down] = [self.width, self.height].map(|Side { length, .. }| {
            if self.surface == Surface::Torus && length > 0 {
                vec![0, -length, length]
            } else {
                vec![0]
            }
        });
        across.iter().flat_map(|&x| down.iter().map(move |&y| (x, y))).collect()
    }

    /// The x and y of row 0, column 0: the top left, or the origin where there is no edge.
    pub(crate) fn corner(&self) -> (Coordinate, Coordinate) {
        (-(self.width.length / 2), -(self.height.length / 2))
    }

    /// The cell that is seen at `x`, `y`, if any is. On a sphere that must be no further off the
    /// grid than a neighbour is.
    pub(crate) fn source(
        &self,
        (x, y): (Coordinate, Coordinate),
    ) -> Option<(Coordinate, Coordinate)> {
        let ((left, top), last) = (self.corner(), self.width.length - 1);
        let (column, row) = (x - left, y - top);
        let (column, row) = match self.surface {
            _ if self.area().holds(x, y) => (column, row),
            Surface::Plane => return None,
            Surface::Sphere if !self.area().grown(1).holds(x, y) => return None,
            Surface::Sphere if (0..=last).contains(&column) || (0..=last).contains(&row) => {
                (row.clamp(0, last), column.clamp(0, last))
            }
            Surface::Sphere => (column.clamp(0, last), row.clamp(0, last)),
            _ => {
                let (column, row) = self.width.cross(column, row, self.height);
                let (row, column) = self.height.cross(row, column, self.width);
                self.width.cross(column, row, self.height)
            }
        };
        Some((left + column, top + row))
    }

    /// What is wrong with it, if anything is.
    fn flaw(&self) -> Option<&'static str> {
        let (width, height) = (self.width, self.height);
        let twists = usize::from(width.is_twisted) + usize::from(height.is_twisted);
        let shifted = [width, height].into_iter().filter(|side| side.shift != 0);
        let flaw = match self.surface {
            Surface::KleinBottle | Surface::Cross | Surface::Sphere if !self.is_finite() => {
                "only a plane or a torus can have a side of 0"
            }
            Surface::Sphere if width.length != height.length => "a sphere is as wide as it is high",
            Surface::KleinBottle if twists > 1 => "a Klein bottle has one twist",
            Surface::KleinBottle if shifted.clone().any(|side| !side.is_twisted) => {
                "a Klein bottle can be shifted only on its twisted side"
            }
            Surface::KleinBottle => return None,
            _ if twists > 0 => "only a Klein bottle has a `*`",
            _ if shifted.clone().count() == 0 => return None,
            Surface::Torus if shifted.count() == 1 && self.is_finite() => return None,
            _ => "a shift needs a finite torus or a Klein bottle, and goes on one side",
        };
        Some(flaw)
    }
}

impl Side {
    const fn plain(length: Coordinate) -> Self {
        Self { length, is_twisted: false, shift: 0 }
    }

    /// Brings a place `along` this side and `across` it back between its two edges.
    fn cross(self, along: Coordinate, across: Coordinate, other: Self) -> (Coordinate, Coordinate) {
        let laps = across.checked_div_euclid(other.length).unwrap_or(0);
        let along = match self.is_twisted {
            true if laps % 2 == 0 => along,
            true => self.length - 1 - along - self.shift,
            false => along + laps * self.shift,
        };
        (along, across - laps * other.length)
    }

    fn parse(typed: &str) -> Option<Self> {
        let (length, shift) = typed.split_at(typed.find(['+', '-']).unwrap_or(typed.len()));
        let number = |typed: &str| text::integer(&typed.replace(['*', ' '], ""));
        let (length, shift) = (number(length)?, if shift.is_empty() { 0 } else { number(shift)? });
        Some(Self {
            length,
            is_twisted: typed.contains('*'),
            shift: shift.checked_rem(length).unwrap_or(shift),
        })
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(typed: &str) -> Result<Self, GridError> {
        let (typed, unreadable) = (typed.trim(), || GridError::Unreadable(excerpt(typed.trim())));
        let kind = LETTERS
            .iter()
            .find(|(letter, _)| typed.starts_with([*letter, letter.to_ascii_lowercase()]));
        let &(_, surface) = kind.ok_or_else(unreadable)?;
        let (width, height) = match typed[1..].split_once([',', 'x', 'X']) {
            Some((width, height)) => Side::parse(width).zip(Side::parse(height)),
            None => Side::parse(&typed[1..]).map(|side| (side, Side::plain(side.length))),
        }
        .ok_or_else(unreadable)?;
        let length = |side: Side| u64::try_from(side.length.max(1)).unwrap_or(u64::MAX);
        Size::new(length(width), length(height))?;

        let mut grid = Self { surface, width, height };
        grid.height.is_twisted |= surface == Surface::KleinBottle && !width.is_twisted;
        if let Some(flaw) = grid.flaw() {
            return Err(GridError::Impossible(excerpt(typed), flaw));
        }
        for side in [&mut grid.width, &mut grid.height] {
            side.is_twisted |= surface == Surface::Cross;
            if side.is_twisted {
                // Golly takes every shift of a twisted side for 1, and for none if the side is odd.
                // It goes the way that bgolly takes it, which is not the way that its help draws it.
                side.shift = (side.shift != 0 && side.length % 2 == 0).into();
            }
        }
        Ok(if grid.is_bounded() == [false; 2] { Self::PLANE } else { grid })
    }
}

/// As it stands after the colon.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = LETTERS.iter().find(|(_, own)| *own == self.surface).map_or('P', |it| it.0);
        let [width, height] = [self.width, self.height].map(|side| {
            let twist =
                if side.is_twisted && self.surface == Surface::KleinBottle { "*" } else { "" };
            let shift = if side.shift == 0 { String::new() } else { format!("{:+}", side.shift) };
            format!("{}{twist}{shift}", side.length)
        });
        match self.surface {
            Surface::Sphere => write!(out, "{letter}{width}"),
            _ => write!(out, "{letter}{width},{height}"),
        }
    }
}

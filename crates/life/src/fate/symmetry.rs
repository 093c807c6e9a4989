//! The ways in which an object can be turned or mirrored and still be the same object.
//!
//! That depends on the rule. Most allow the eight symmetries of the square, a hexagonal one allows the
//! twelve of the hexagon, and a `MAP` rule may allow any part of either, or none.

use crate::Rule;
use crate::area::Coordinate;
use crate::rule::Form;

/// A linear map of the grid: the images of a step to the right and of a step down.
#[derive(Clone, Copy)]
pub struct Turn([(Coordinate, Coordinate); 2]);

const NONE: Turn = Turn([(1, 0), (0, 1)]);
/// A smallest rotation, how many of it make a full circle, and a mirror.
type Symmetry = (Turn, usize, Turn);
const SQUARE: Symmetry = (Turn([(0, 1), (-1, 0)]), 4, Turn([(0, 1), (1, 0)]));
/// Golly's hexagons lie slanted on the square grid, with neighbours to the north-west and south-east.
const HEXAGON: Symmetry = (Turn([(1, 1), (-1, 0)]), 6, Turn([(0, 1), (1, 0)]));
/// A `MAP` rule can slant them the other way.
const MIRRORED_HEXAGON: Symmetry = (Turn([(0, 1), (-1, 1)]), 6, Turn([(0, 1), (1, 0)]));

impl Turn {
    pub fn of(self, (x, y): (Coordinate, Coordinate)) -> (Coordinate, Coordinate) {
        let [right, down] = self.0;
        (x * right.0 + y * down.0, x * right.1 + y * down.1)
    }

    fn after(self, first: Self) -> Self {
        Self(first.0.map(|step| self.of(step)))
    }
}

/// The turns that `rule` cannot tell from no turn at all.
///
/// They all come from one grid, so that two in a row are again one of them. Only then does every turned
/// copy of an object have the same set of images.
pub fn turns(rule: &Rule) -> Vec<Turn> {
    let all = |(rotation, count, mirror): Symmetry| {
        let rotations = std::iter::successors(Some(NONE), move |&it| Some(rotation.after(it)));
        rotations.take(count).flat_map(move |turn| [turn, turn.after(mirror)])
    };
    // Only a speed is named under such a rule, and for that the grid's own symmetry does.
    if !rule.has_circuit() && rule.is_hexagonal() {
        return all(HEXAGON).collect();
    } else if !rule.has_circuit() || matches!(rule.form, Form::Counts(_)) {
        return all(SQUARE).collect();
    }
    let allowed = |symmetry| -> Vec<_> {
        all(symmetry).filter(|turn| rule.is_symmetric(|cell| turn.of(cell))).collect()
    };
    // Of equals this takes the last.
    [MIRRORED_HEXAGON, HEXAGON, SQUARE]
        .map(allowed)
        .into_iter()
        .max_by_key(Vec::len)
        .unwrap_or_default()
}

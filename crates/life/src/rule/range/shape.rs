//! Neighbourhoods of any range, and how to count one in a few lookups.
//!
//! Along a row, the cells between two places come to the difference of the row's running sum at those
//! places. So a count needs that sum only on the neighbourhood's left and right edges. Where an edge is
//! upright or diagonal, a second running sum along it brings that down to its two ends. A box of any range is
//! then four terms, and a diamond eight. Only a curved or ragged edge costs more as it grows.

use std::collections::BTreeMap;

/// What each cell within `range` adds to the count of the one in the middle.
pub struct Shape {
    pub range: i32,
    /// Row by row.
    weights: Vec<i8>,
}

/// A running sum of live cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sum {
    /// Of a row, up to and with a cell.
    Row,
    /// Of those sums, down a line that moves this far to the right with each row.
    Down(i32),
}

/// One running sum, at a place that is counted from the cell in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub sum: Sum,
    pub x: i32,
    pub y: i32,
    pub weight: i32,
}

impl Shape {
    pub fn new(range: i32, weight: impl Fn(i32, i32) -> i8) -> Self {
        Self { range, weights: places(range).map(|(x, y)| weight(x, y)).collect() }
    }

    /// The neighbourhood that Golly knows by this `letter`, with the middle cell.
    pub fn lettered(letter: char, range: i32) -> Option<Self> {
        let holds: fn(i32, i32, i32) -> bool = match letter {
            'M' => |_, _, _| true,
            'N' => |x, y, range| x.abs() + y.abs() <= range,
            // Within half a cell of the range.
            'C' => |x, y, range| x * x + y * y <= range * range + range,
            '2' => |x, y, range| x * x + y * y <= range * range,
            'B' => |x, y, _| (x + y) % 2 != 0,
            'D' => |x, y, _| (x + y) % 2 == 0,
            '+' => |x, y, _| x == 0 || y == 0,
            'X' => |x, y, _| x.abs() == y.abs(),
            '*' => |x, y, _| x == 0 || y == 0 || x.abs() == y.abs(),
            '#' => |x, y, _| x.abs() == 1 || y.abs() == 1,
            'H' => |x, y, range| (x - y).abs() <= range,
            'A' => |x, y, _| x == 0 || y == 0 || x == y,
            '3' => |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
            _ => return None,
        };
        Some(Self::new(range, |x, y| ((x, y) == (0, 0) || holds(x, y, range)).into()))
    }

    pub fn weight(&self, x: i32, y: i32) -> i32 {
        let index = (y + self.range) * (2 * self.range + 1) + x + self.range;
        if x.abs().max(y.abs()) <= self.range { self.weights[index as usize].into() } else { 0 }
    }

    /// The lowest and the highest count.
    pub fn extremes(&self) -> (i32, i32) {
        let weights = || self.weights.iter().map(|&weight| i32::from(weight));
        (weights().filter(|&it| it < 0).sum(), weights().filter(|&it| it > 0).sum())
    }

    /// How far from a straight edge, behind which all is alive, a cell can still count `least`.
    pub fn spread(&self, least: u32) -> i32 {
        let mut at_depth = vec![[0; 4]; self.range as usize + 1];
        for (x, y) in places(self.range) {
            for (side, depth) in [x, -x, y, -y].into_iter().enumerate().filter(|it| it.1 > 0) {
                at_depth[depth as usize][side] += self.weight(x, y).max(0) as u32;
            }
        }
        let mut seen = [0; 4];
        let is_enough = |counts: &[u32; 4]| {
            seen = std::array::from_fn(|side| seen[side] + counts[side]);
            seen.iter().any(|&count| count >= least)
        };
        at_depth.iter().rposition(is_enough).unwrap_or(0) as i32
    }

    /// Their number is a multiple of four, for which the last may have no weight.
    pub fn terms(&self) -> Vec<Term> {
        let change = |(x, y)| ((y, x), self.weight(x, y) - self.weight(x + 1, y));
        let mut edges: BTreeMap<_, _> =
            places(self.range + 1).map(change).filter(|&(_, weight)| weight != 0).collect();
        let mut terms = Vec::new();
        while let Some(((y, x), weight)) = edges.pop_first() {
            let along = |slope: i32| (1..).map(move |down| (y + down, x + slope * down));
            let further =
                |slope| along(slope).take_while(|it| edges.get(it) == Some(&weight)).count();
            let lines = [-1, 1, 0].map(|slope| (further(slope), slope));
            match lines.into_iter().max_by_key(|&(further, _)| further) {
                Some((further @ 2.., slope)) => {
                    along(slope).take(further).for_each(|place| _ = edges.remove(&place));
                    let (sum, down) = (Sum::Down(slope), further as i32);
                    terms.push(Term { sum, x: x + slope * down, y: y + down, weight });
                    terms.push(Term { sum, x: x - slope, y: y - 1, weight: -weight });
                }
                _ => terms.push(Term { sum: Sum::Row, x, y, weight }),
            }
        }
        let idle = Term {
            weight: 0,
            ..terms.first().copied().unwrap_or(Term { sum: Sum::Row, x: 0, y: 0, weight: 0 })
        };
        terms.resize(terms.len().max(1).next_multiple_of(4), idle);
        terms
    }
}

/// Each x and y within `range`, in reading order.
fn places(range: i32) -> impl Iterator<Item = (i32, i32)> {
    (-range..=range).flat_map(move |y| (-range..=range).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_straight_edge_costs_the_same_at_every_range() {
        for letter in "MNH+X*#A3".chars() {
            let [near, far] =
                [10, 200].map(|it| Shape::lettered(letter, it).unwrap().terms().len());
            assert_eq!(near, far, "{letter}");
        }
        assert_eq!(Shape::lettered('M', 500).unwrap().terms().len(), 4);
    }
}

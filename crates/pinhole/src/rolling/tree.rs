//! Finds the walls near a path.
//!
//! Each node's box is turned to lie along its walls. An upright box, as an R-tree has, reaches far into
//! the inside of a finely cut curve, and a ball that rolls there would be near hundreds of them.

use std::ops::Range;

use super::Segment;
use crate::vector::Vector;

const MOST_IN_A_LEAF: usize = 4;

#[derive(Debug)]
pub struct Tree {
    segments: Vec<Segment>,
    /// Each is followed by its descendants.
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    axis: Vector,
    /// The corners of the box, along the axis and to its left.
    least: Vector,
    greatest: Vector,
    /// Empty unless it is a leaf.
    segments: Range<u32>,
    /// The first node that is not among its descendants.
    past: u32,
}

impl Tree {
    pub fn new(segments: Vec<Segment>) -> Self {
        let mut tree = Self { segments, nodes: Vec::new() };
        if !tree.segments.is_empty() {
            tree.grow(0..tree.segments.len());
        }
        tree
    }

    /// Adds every wall within `margin` of `chord` to `found`, with a few more.
    pub fn find<'own>(&'own self, chord: [Vector; 2], margin: f64, found: &mut Vec<&'own Segment>) {
        let is_near = |axis: Vector, origin: Vector, least: Vector, greatest: Vector| {
            let [from, to] = [turned(axis, chord[0] - origin), turned(axis, chord[1] - origin)];
            let gaps = (from.min(to) - greatest).max(least - from.max(to));
            gaps.max(Vector::ZERO).length_squared() <= margin * margin
        };
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if !is_near(node.axis, Vector::ZERO, node.least, node.greatest) {
                next = node.past as usize;
                continue;
            }
            for wall in &self.segments[node.segments.start as usize..node.segments.end as usize] {
                let padding = Vector::splat(wall.padding());
                if is_near(
                    wall.direction,
                    wall.ends[0],
                    -padding,
                    padding + Vector::new(wall.length, 0.0),
                ) {
                    found.push(wall);
                }
            }
            next += 1;
        }
    }

    fn grow(&mut self, range: Range<usize>) {
        let (own, segments) = (self.nodes.len(), &mut self.segments[range.clone()]);
        let axis = main_axis(segments);
        let (mut least, mut greatest) = (Vector::INFINITY, Vector::NEG_INFINITY);
        for segment in &*segments {
            let [from, to] = segment.ends.map(|end| turned(axis, end));
            least = least.min(from.min(to) - segment.padding());
            greatest = greatest.max(from.max(to) + segment.padding());
        }
        self.nodes.push(Node { axis, least, greatest, segments: 0..0, past: 0 });
        if segments.len() <= MOST_IN_A_LEAF {
            self.nodes[own].segments = range.start as u32..range.end as u32;
        } else {
            let (half, place) =
                (segments.len() / 2, |it: &Segment| axis.dot(it.ends[0] + it.ends[1]));
            segments.select_nth_unstable_by(half, |one, other| place(one).total_cmp(&place(other)));
            self.grow(range.start..range.start + half);
            self.grow(range.start + half..range.end);
        }
        self.nodes[own].past = self.nodes.len() as u32;
    }
}

fn turned(axis: Vector, point: Vector) -> Vector {
    Vector::new(axis.dot(point), axis.perp_dot(point))
}

/// The direction in which their ends spread the most.
fn main_axis(segments: &[Segment]) -> Vector {
    let ends = || segments.iter().flat_map(|segment| segment.ends);
    let middle = ends().sum::<Vector>() / (2 * segments.len()) as f64;
    // Squaring as complex numbers doubles the angles, so that opposite ends pull the same way.
    let doubled: Vector = ends().map(|end| (end - middle).rotate(end - middle)).sum();
    (doubled.normalize_or(Vector::X) + Vector::X).normalize_or(Vector::Y)
}

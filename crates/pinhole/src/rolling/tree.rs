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

/// A node of a tree, with all that is below it.
#[derive(Clone, Copy)]
pub struct Branch<'tree> {
    tree: &'tree Tree,
    node: usize,
}

/// All that is within some margin of a straight way.
#[derive(Clone, Copy)]
pub struct Corridor {
    middle: Vector,
    /// From the middle to an end.
    half: Vector,
    squared_margin: f64,
}

/// A box that is turned to lie along an axis. Its vectors are along that axis and to its left.
#[derive(Debug)]
struct Frame {
    /// The directions of the plane's own x and y.
    axes: [Vector; 2],
    middle: Vector,
    half: Vector,
}

#[derive(Debug)]
struct Node {
    frame: Frame,
    /// Empty unless it is a leaf.
    segments: Range<u32>,
    /// The first node that is not among its descendants.
    past: u32,
}

impl Corridor {
    pub fn new([from, to]: [Vector; 2], margin: f64) -> Self {
        // Walls are padded for the rounding of their own numbers, and this does that for a long way's.
        let half = (to - from) * (0.5 + 8.0 * f64::EPSILON);
        Self { middle: from.midpoint(to), half, squared_margin: margin * margin }
    }

    /// Adds those of `walls` that may be in it to `found`.
    #[inline(always)]
    pub fn find_among<'walls>(
        &self,
        walls: impl IntoIterator<Item = &'walls Segment>,
        found: &mut Vec<&'walls Segment>,
    ) {
        for wall in walls {
            let middle = Vector::new(wall.length / 2.0, 0.0);
            let frame =
                Frame { axes: axes_of(wall.direction), middle, half: middle + wall.padding() };
            if (Self { middle: self.middle - wall.ends[0], ..*self }).meets(&frame) {
                found.push(wall);
            }
        }
    }

    /// It errs towards yes.
    #[inline(always)]
    fn meets(&self, Frame { axes: [x, y], middle, half }: &Frame) -> bool {
        let apart = (*x * self.middle.x + *y * self.middle.y - *middle).abs();
        let gaps = apart - (*x * self.half.x + *y * self.half.y).abs() - *half;
        // This is twice each gap that is one, with no branch.
        (gaps + gaps.abs()).length_squared() <= 4.0 * self.squared_margin
    }
}

impl Frame {
    fn around(segments: &[Segment], axis: Vector) -> Self {
        let (mut least, mut greatest) = (Vector::INFINITY, Vector::NEG_INFINITY);
        for segment in segments {
            let [from, to] = segment.ends.map(|end| turned(axis, end));
            least = least.min(from.min(to) - segment.padding());
            greatest = greatest.max(from.max(to) + segment.padding());
        }
        Self {
            axes: axes_of(axis),
            middle: least.midpoint(greatest),
            half: (greatest - least) / 2.0,
        }
    }
}

impl<'tree> Branch<'tree> {
    /// Adds every wall in `corridor` to `found`, with a few more.
    #[inline]
    pub fn find(self, corridor: &Corridor, found: &mut Vec<&'tree Segment>) {
        self.descend(corridor, |_, node| {
            corridor.find_among(self.tree.walls_of(node), found);
            true
        });
    }

    /// Adds all that it has in `corridor`: branches of many walls that are no longer than `length`, and
    /// the other walls one by one.
    pub fn divide(
        self,
        corridor: &Corridor,
        length: f64,
        branches: &mut Vec<Self>,
        walls: &mut Vec<&'tree Segment>,
    ) {
        self.descend(corridor, |number, node| {
            let is_whole = node.segments.is_empty() && 2.0 * node.frame.half.x <= length;
            branches.extend(is_whole.then_some(Self { node: number, ..self }));
            corridor.find_among(self.tree.walls_of(node), walls);
            !is_whole
        });
    }

    /// Visits the nodes that meet `corridor`, and goes below those for which `visit` says so.
    #[inline(always)]
    fn descend(self, corridor: &Corridor, mut visit: impl FnMut(usize, &Node) -> bool) {
        let end = self.tree.nodes.get(self.node).map_or(0, |node| node.past as usize);
        let (nodes, mut next) = (&self.tree.nodes[..end], self.node);
        while let Some(node) = nodes.get(next) {
            if corridor.meets(&node.frame) && visit(next, node) {
                next += 1;
            } else {
                next = node.past as usize;
            }
        }
    }
}

impl Tree {
    pub fn new(segments: Vec<Segment>) -> Self {
        let mut tree = Self { segments, nodes: Vec::new() };
        if !tree.segments.is_empty() {
            tree.grow(0..tree.segments.len());
        }
        tree
    }

    pub fn root(&self) -> Branch<'_> {
        Branch { tree: self, node: 0 }
    }

    #[inline(always)]
    fn walls_of(&self, node: &Node) -> &[Segment] {
        &self.segments[node.segments.start as usize..node.segments.end as usize]
    }

    fn grow(&mut self, range: Range<usize>) {
        let (own, segments) = (self.nodes.len(), &mut self.segments[range.clone()]);
        let axis = main_axis(segments);
        self.nodes.push(Node { frame: Frame::around(segments, axis), segments: 0..0, past: 0 });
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

/// What [`turned`] makes of the plane's x and y.
#[inline(always)]
fn axes_of(axis: Vector) -> [Vector; 2] {
    [Vector::new(axis.x, -axis.y), Vector::new(axis.y, axis.x)]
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

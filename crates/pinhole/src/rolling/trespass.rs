//! Finds balls that were moved apart from each other, but should not have been.
//!
//! Each pile takes its frame alone, and the free balls take theirs without the piles. Which balls
//! belong together is foreseen from their velocities, and a bounce or a long fall can prove that
//! wrong. Version 1 of the physics then leaves one ball inside another. Version 2 looks for it here.

use ghostline_core::Sets;

use super::events::Trace;
use super::grid::Grid;
use super::pairs::{Island, Pair};
use crate::{Ball, vector::Vector};

/// An upright box around everywhere that a ball's centre has been in a frame.
#[derive(Clone, Copy)]
struct Extent {
    least: Vector,
    greatest: Vector,
}

impl Extent {
    fn include(&mut self, place: Vector) {
        (self.least, self.greatest) = (self.least.min(place), self.greatest.max(place));
    }

    fn distance_squared(&self, other: &Self) -> f64 {
        let gaps = (self.least - other.greatest).max(other.least - self.greatest);
        gaps.max(Vector::ZERO).length_squared()
    }
}

/// One try at a frame.
pub struct Attempt<'frame> {
    pub before: &'frame [Ball],
    pub after: &'frame [Ball],
    pub legs: &'frame [Trace],
    pub piles: &'frame [Island],
    pub sleeping: &'frame [bool],
}

impl Attempt<'_> {
    /// Pairs that join all the balls that may have touched unseen. The `grid` is of the balls as
    /// they were before, when those that were moved apart had gaps of more than `leeway`.
    pub fn trespasses(&self, grid: &Grid, radius: f64, leeway: f64) -> Vec<Pair> {
        // Group 0 is the free balls, group 1 the sleeping ones, and the rest are the piles.
        let mut groups: Vec<usize> = self.sleeping.iter().map(|&it| usize::from(it)).collect();
        for (pile, group) in self.piles.iter().zip(2..) {
            pile.balls.iter().for_each(|&ball| groups[ball] = group);
        }
        if groups.iter().all(|&group| group == groups[0]) {
            return Vec::new();
        }
        let extents = self.extents();
        let range = |(extent, ball): (&Extent, &Ball)| {
            (extent.greatest - ball.center).max(ball.center - extent.least).length()
        };
        let ranges: Vec<f64> = extents.iter().zip(self.before).map(range).collect();
        let (mut pairs, mut near, mut joined) = (Vec::new(), Vec::new(), Sets::new(groups.len()));
        // Of two balls, the one that went further looks for the other.
        for one in (0..groups.len()).filter(|&ball| ranges[ball] > leeway / 2.0) {
            let is_unseen =
                |other: usize| (groups[other] != groups[one]) & (ranges[other] <= ranges[one]);
            let near = grid.around(
                self.before[one].center,
                2.0 * (radius + ranges[one]),
                is_unseen,
                &mut near,
            );
            for &other in near {
                if extents[one].distance_squared(&extents[other]) < 4.0 * radius * radius
                    && joined.join(one as u32, other as u32)
                {
                    pairs.push(Pair::tie(one, other));
                }
            }
        }
        pairs
    }

    fn extents(&self) -> Vec<Extent> {
        let ends = self.before.iter().zip(self.after).map(|(then, now)| [then.center, now.center]);
        let mut extents: Vec<_> =
            ends.map(|[from, to]| Extent { least: from.min(to), greatest: from.max(to) }).collect();
        for (ball, motion, duration) in self.legs {
            // A parabola lies within its ends and the point where their tangents meet.
            extents[*ball].include(motion.position);
            extents[*ball].include(motion.position + motion.velocity * (duration / 2.0));
        }
        extents
    }
}

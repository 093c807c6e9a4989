//! One soup after another, each to its end.

use std::rc::Rc;

use super::arena::{Arena, STRIDE};
use super::clusters::{Clusters, Known};
use crate::{Life, soup::Soup};

const SIDE: usize = 16;
/// A soup is given up after this many passes, rows stepped, or live cells. In Conway's rule that
/// leaves little but the switch engines, which never settle.
const MOST_PASSES: usize = 60_000 / STRIDE;
const MOST_WORK: usize = 40_000_000;
const MOST_CELLS: i64 = 30_000;
/// Periods of the population to look for, in passes: ships and most oscillators, and then those of
/// period 5, 8 and 15. Each must hold for the second number of passes.
const RHYTHMS: [(usize, usize); 2] = [(2, 3), (20, 20)];
/// Whatever the population does, there is a try at each power of two from this pass on.
const FIRST_BLIND_TRY: usize = 2048;
/// Cells this far apart can have a neighbour in common. An oscillator may have parts further apart.
const REACHES: [i32; 4] = [2, 4, 8, 16];

pub struct Search {
    like: Life,
    arena: Arena,
    clusters: Clusters,
    populations: Vec<i64>,
}

impl Search {
    pub fn new(like: Life) -> Self {
        Self {
            arena: Arena::new(),
            clusters: Clusters::new(like.clone()),
            like,
            populations: Vec::new(),
        }
    }

    /// What `soup:16x16` with this `seed` settles into, if it does.
    pub fn ash(&mut self, seed: u64) -> Option<Vec<Rc<Known>>> {
        let (mut soup, mut rows) = (Soup::new(0.5, seed), [0; SIDE]);
        rows.chunks_mut(1).for_each(|row| soup.next_row(row, 0, SIDE));
        self.arena.restart(&rows);
        self.populations.clear();
        let (mut streaks, mut next_try, mut failures) = ([0; RHYTHMS.len()], 0, 0);
        for pass in 0..MOST_PASSES {
            let has_room = self.arena.pass(self.like.rule());
            let Arena { population, changed, work, .. } = self.arena;
            self.populations.push(population);
            let mut is_calm = false;
            for (streak, (period, needed)) in streaks.iter_mut().zip(RHYTHMS) {
                let repeats = pass >= period && self.populations[pass - period] == population;
                *streak = if repeats { *streak + 1 } else { 0 };
                is_calm |= *streak >= needed;
            }
            if population > MOST_CELLS {
                break;
            }
            let is_last = changed == 0 || !has_room || work > MOST_WORK;
            let is_thorough = is_last || (pass >= FIRST_BLIND_TRY && pass.is_power_of_two());
            if is_thorough || (is_calm && pass >= next_try) {
                // Mostly a failure means that a glider has yet to pass or hit something.
                let tries = if is_thorough || failures >= 6 { REACHES.len() } else { 1 };
                let ash = REACHES[..tries]
                    .iter()
                    .find_map(|&reach| self.clusters.settled(&self.arena, reach));
                if ash.is_some() || is_last {
                    return ash;
                }
                failures = if streaks.iter().any(|&streak| pass - streak < next_try) {
                    failures + 1
                } else {
                    1
                };
                next_try = pass + (4 << failures.min(7));
            }
        }
        None
    }
}

//! One soup after another, each to its end.

use super::arena::{Arena, STRIDE, Word};
use super::clusters::Clusters;
use super::codes::Codes;
use super::series::Series;
use super::{by_fate, escape, growing};

/// A soup is given up after this many passes, rows stepped, or live cells. In Conway's rule that
/// leaves little but the switch engines, which never settle.
pub const MOST_PASSES: usize = 60_000 / STRIDE;
const MOST_WORK: usize = 40_000_000;
pub const MOST_CELLS: i64 = 30_000;
/// Periods of the population to look for, in passes: ships and most oscillators, and then those of
/// period 5, 8 and 15. Each must hold for the second number of passes.
const RHYTHMS: [(usize, usize); 2] = [(2, 3), (20, 20)];
/// Whatever the population does, there is a try at each power of two from this pass on.
const FIRST_BLIND_TRY: usize = 2048;
/// The first pass before which escaped gliders are looked for, and the fewest passes between two looks.
const GLIDER_LOOKS: (usize, usize) = (18, 8);
/// Cells this far apart can have a neighbour in common. An oscillator may have parts further apart.
const REACHES: [i32; 4] = [2, 4, 8, 16];

pub enum Outcome {
    /// It has done so by this step at the latest.
    Settled { by: u64 },
    /// With the way in which it grows, if it does.
    Unsettled(Option<String>),
}

pub struct Search<'series> {
    series: &'series Series,
    arena: Arena,
    clusters: Clusters,
    populations: Vec<i64>,
    words: Vec<Word>,
    pub codes: Codes,
    /// The objects that the last soup has left, by the numbers of their codes.
    pub found: Vec<u32>,
}

impl<'series> Search<'series> {
    pub fn new(series: &'series Series) -> Self {
        let (populations, words, codes, found) = Default::default();
        Self {
            series,
            arena: Arena::new(),
            clusters: Clusters::new(series.like.clone()),
            populations,
            words,
            codes,
            found,
        }
    }

    pub fn run(&mut self, seed: u64) -> Outcome {
        self.found.clear();
        let rule = self.series.like.rule();
        if !rule.is_plain() || rule.fills_the_void() {
            return by_fate::outcome(&self.series.soup(seed), &mut self.codes, &mut self.found);
        }
        if self.settles(seed) {
            return Outcome::Settled { by: (self.populations.len() * STRIDE) as u64 };
        }
        let populations: Vec<_> = self.populations.iter().map(|&it| it as u128).collect();
        Outcome::Unsettled(growing::kind(&self.series.soup(seed), &populations))
    }

    fn settles(&mut self, seed: u64) -> bool {
        self.arena.restart(&self.series.rows(seed));
        self.populations.clear();
        let (mut streaks, mut next_try, mut failures) = ([0; RHYTHMS.len()], 0, 0);
        let glider = escape::is_certain_under(self.series.like.rule())
            .then(|| self.codes.number(escape::GLIDER));
        let mut next_glider_look = GLIDER_LOOKS.0;
        for pass in 0..MOST_PASSES {
            if let Some(glider) = glider.filter(|_| pass == next_glider_look) {
                let taken = escape::take_gliders(&mut self.arena, &mut self.words);
                self.found.extend(std::iter::repeat_n(glider, taken));
                next_glider_look += GLIDER_LOOKS.1 + pass / 16;
            }
            let has_room = self.arena.pass(self.series.like.rule());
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
                    .find_map(|&reach| self.clusters.settled(&self.arena, reach, &mut self.codes));
                if ash.is_some() || is_last {
                    self.found.extend(ash.iter().flatten().flat_map(|known| &known.codes));
                    return ash.is_some();
                }
                failures = if streaks.iter().any(|&streak| pass - streak < next_try) {
                    failures + 1
                } else {
                    1
                };
                next_try = pass + (4 << failures.min(7));
            }
        }
        false
    }
}

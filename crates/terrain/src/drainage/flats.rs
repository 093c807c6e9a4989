//! Directions across flats and filled lakes, after Garbrecht and Martz, and Barnes, Lehman and Mulla.
//!
//! Heading for the nearest way down would give parallel lines. So each flat gets a made-up slope, which falls by
//! two for each cell nearer to a way down, and by one for each cell further from higher ground. The flow then
//! gathers along the middle. The first part outweighs the second, so every cell has a lower neighbour.

use super::STEP;
use crate::cells::{CellSet, Layout};
use crate::map::Heights;

/// What is noted of a cell in the upper half of its byte.
const FLAT: u8 = 0x10;
const REACHED_FROM_ABOVE: u8 = 0x20;
const REACHED_FROM_BELOW: u8 = 0x40;
const FOUND: u8 = 0x80;
/// The made-up height of a cell beside higher ground. No flat is so wide as to go below 0 from there.
const BANK: u32 = 1 << 30;
/// What a fall counts for, for each step: a corner is further away by the root of 2.
const WEIGHTS: [i64; 8] = [7, 10, 7, 10, 10, 7, 10, 7];

/// Gives each cell of the `flats` its step. Their `heights` are overwritten with the made-up ones.
pub fn resolve(
    layout: &Layout,
    surface: &Heights,
    flats: &CellSet,
    steps: &mut [u8],
    heights: &mut [u32],
) {
    flats.iter().for_each(|cell| (steps[cell], heights[cell]) = (FLAT, BANK));
    let open = layout.steps.iter().fold(0, |open, step| open | 1 << (8 * step));
    let mut cells = Cells { layout, open, steps, heights };
    let [mut pending, mut banks, mut mouths] = Default::default();
    // One flat at a time, so that its cells stay in the cache for all three passes.
    for first in flats.iter() {
        if cells.steps[first] & FOUND == 0 {
            cells.list_edges(first, surface, &mut pending, &mut banks, &mut mouths);
            in_waves(&mut banks, |cell, distance, wave| cells.lower(cell, distance, wave));
            in_waves(&mut mouths, |cell, distance, wave| cells.direct(cell, distance, wave));
        }
    }
    flats.iter().for_each(|cell| steps[cell] &= STEP);
}

/// A cell of a flat is no exit, so it has all its neighbours. Those that are on a flat are on its own.
struct Cells<'map> {
    layout: &'map Layout,
    /// A byte for each step, which is 1 if water can take it. Other sets of steps have this form too, so that
    /// all eight neighbours are tested at once.
    open: u64,
    steps: &'map mut [u8],
    heights: &'map mut [u32],
}

/// The values of a cell's eight neighbours, by step.
#[inline(always)]
fn ring<Value: Copy>(values: &[Value], cell: usize, columns: usize) -> [Value; 8] {
    let three = |middle: usize| &values[middle - 1..middle + 2];
    let (above, beside, below) = (three(cell - columns), three(cell), three(cell + columns));
    [above[0], above[1], above[2], beside[0], beside[2], below[0], below[1], below[2]]
}

fn each_step(mut steps: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let step = (steps != 0).then(|| steps.trailing_zeros() as usize / 8)?;
        steps &= steps - 1;
        Some(step)
    })
}

impl Cells<'_> {
    /// The steps from `cell` that stay on its flat, and those that lead to a cell with this `note`.
    #[inline(always)]
    fn flat_and_noted(&self, cell: usize, note: u8) -> [u64; 2] {
        let notes = u64::from_le_bytes(ring(self.steps, cell, self.layout.columns));
        [FLAT, note].map(|note| notes >> note.trailing_zeros() & self.open)
    }

    #[inline(always)]
    fn reach(&mut self, cell: usize, steps: u64, note: u8, wave: &mut Vec<u32>) {
        for next in each_step(steps).map(|step| self.layout.after(cell, step)) {
            self.steps[next] |= note;
            wave.push(next as u32);
        }
    }

    /// Goes over the flat of the `first` cell. Lists those beside higher ground, and those beside a way down.
    fn list_edges(
        &mut self,
        first: usize,
        surface: &Heights,
        pending: &mut Vec<u32>,
        banks: &mut Vec<u32>,
        mouths: &mut Vec<u32>,
    ) {
        let level = surface.at(first);
        self.steps[first] |= FOUND;
        pending.push(first as u32);
        while let Some(cell) = pending.pop().map(|it| it as usize) {
            let [flat, found] = self.flat_and_noted(cell, FOUND);
            self.reach(cell, flat & !found, FOUND, pending);
            let (mut is_bank, mut way_down) = (false, None);
            for step in each_step(self.open & !flat) {
                if surface.at(self.layout.after(cell, step)) != level {
                    is_bank = true;
                } else if way_down.is_none_or(|it| WEIGHTS[step] > WEIGHTS[it]) {
                    way_down = Some(step);
                }
            }
            if is_bank {
                self.steps[cell] |= REACHED_FROM_ABOVE;
                banks.push(cell as u32);
            }
            if let Some(step) = way_down {
                self.steps[cell] |= REACHED_FROM_BELOW | step as u8;
                mouths.push(cell as u32);
            }
        }
    }

    /// Takes in a cell's `distance` from higher ground.
    fn lower(&mut self, cell: usize, distance: u32, wave: &mut Vec<u32>) {
        self.heights[cell] -= distance;
        let [flat, reached] = self.flat_and_noted(cell, REACHED_FROM_ABOVE);
        self.reach(cell, flat & !reached, REACHED_FROM_ABOVE, wave);
    }

    /// Takes in the distance from a way down of the cells beyond this one, and points it down the made-up slope.
    fn direct(&mut self, cell: usize, distance: u32, wave: &mut Vec<u32>) {
        let [flat, reached] = self.flat_and_noted(cell, REACHED_FROM_BELOW);
        // The first wave has its steps already, which lead off the flat.
        if distance > 0 {
            let (own, around) = (self.heights[cell], ring(self.heights, cell, self.layout.columns));
            let slopes = (0..8).map(|step| {
                let is_reached = (reached >> (8 * step) & 1) as i64;
                let slope = (i64::from(own) - i64::from(around[step])) * WEIGHTS[step] * is_reached;
                // Of two equal slopes, that of the earlier step is the greater.
                slope << 3 | (7 - step as i64)
            });
            self.steps[cell] |= 7 - (slopes.fold(0, i64::max) & 7) as u8;
        }
        let known = wave.len();
        self.reach(cell, flat & !reached, REACHED_FROM_BELOW, wave);
        wave[known..].iter().for_each(|&next| self.heights[next as usize] += 2 * (distance + 1));
    }
}

/// Gives `visit` each cell that is `listed`, its distance from those that were at first, and the list to add the
/// next ones to. The list ends empty.
fn in_waves(listed: &mut Vec<u32>, mut visit: impl FnMut(usize, u32, &mut Vec<u32>)) {
    let mut distance = 0;
    while let count @ 1.. = listed.len() {
        (0..count).for_each(|index| visit(listed[index] as usize, distance, listed));
        listed.drain(..count);
        distance += 1;
    }
}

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
    // A cell of a flat is no exit, so it has all its neighbours. Those that are on a flat are on its own.
    let around = |cell: usize| layout.steps.iter().map(move |&it| (it, layout.after(cell, it)));
    let (mut banks, mut mouths) = (Vec::new(), Vec::new());
    for cell in flats.iter() {
        if around(cell).fold(FLAT, |all, (_, next)| all & steps[next]) != 0 {
            continue;
        }
        let (level, mut way_down) = (surface.at(cell), None);
        for (step, next) in around(cell) {
            if surface.at(next) != level {
                steps[cell] |= REACHED_FROM_ABOVE;
            } else if steps[next] & FLAT == 0
                && way_down.is_none_or(|it| WEIGHTS[step] > WEIGHTS[it])
            {
                way_down = Some(step);
            }
        }
        banks.extend((steps[cell] & REACHED_FROM_ABOVE != 0).then_some(cell as u32));
        if let Some(step) = way_down {
            steps[cell] |= REACHED_FROM_BELOW | step as u8;
            mouths.push(cell as u32);
        }
    }

    in_waves(banks, |cell, distance, wave| {
        heights[cell] -= distance;
        for (_, next) in around(cell) {
            if steps[next] & (FLAT | REACHED_FROM_ABOVE) == FLAT {
                steps[next] |= REACHED_FROM_ABOVE;
                wave.push(next as u32);
            }
        }
    });
    in_waves(mouths, |cell, distance, wave| {
        let (mut steepest, mut best) = (0, steps[cell] & STEP);
        for (step, next) in around(cell) {
            if steps[next] & REACHED_FROM_BELOW != 0 {
                let slope = (i64::from(heights[cell]) - i64::from(heights[next])) * WEIGHTS[step];
                (steepest, best) =
                    if slope > steepest { (slope, step as u8) } else { (steepest, best) };
            } else if steps[next] & FLAT != 0 {
                steps[next] |= REACHED_FROM_BELOW;
                heights[next] += 2 * (distance + 1);
                wave.push(next as u32);
            }
        }
        // The first wave has its steps already, which lead off the flat.
        if distance > 0 {
            steps[cell] |= best;
        }
    });
    flats.iter().for_each(|cell| steps[cell] &= STEP);
}

/// Gives `visit` each cell of the `first` wave, its distance from that, and the next wave to add to.
fn in_waves(first: Vec<u32>, mut visit: impl FnMut(usize, u32, &mut Vec<u32>)) {
    let (mut wave, mut next, mut distance) = (first, Vec::new(), 0);
    while !wave.is_empty() {
        wave.drain(..).for_each(|cell| visit(cell as usize, distance, &mut next));
        (wave, next, distance) = (next, wave, distance + 1);
    }
}

//! Oscillators that stand side by side, whose common period may be far too long to walk through.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;
use num_integer::Integer;

use super::ash::{Ash, Object};
use super::orbit::alone;
use crate::area::Coordinate;

/// The sets of `objects` that some one cell ever has around it. If each set runs together as its members do
/// alone, then so do they all, since no cell sees more than one set. The objects must be at rest.
pub fn neighbors<'ash>(objects: &[&'ash Object]) -> Vec<Vec<&'ash Object>> {
    let mut seen_from: HashMap<(Coordinate, Coordinate), Vec<usize>> = HashMap::default();
    for (index, object) in objects.iter().enumerate() {
        let runs = (0..object.orbit.period()).flat_map(|phase| object.at(phase.into()));
        let envelope: HashSet<_> =
            runs.flat_map(|run| run.columns().map(move |x| (x, run.y))).collect();
        for (x, y) in envelope {
            for place in (0..9).map(|it| (x + it % 3 - 1, y + it / 3 - 1)) {
                let seen = seen_from.entry(place).or_default();
                seen.extend((seen.last() != Some(&index)).then_some(index));
            }
        }
    }
    let sets: BTreeSet<_> = seen_from.into_values().filter(|seen| seen.len() > 1).collect();
    sets.into_iter().map(|set| set.into_iter().map(|index| objects[index]).collect()).collect()
}

/// The least period of ash that is all at rest. That is the least common multiple of its objects' periods,
/// unless some of them take each other's places.
pub fn period(ash: &Ash) -> BigUint {
    let periods: BTreeSet<u64> = ash.objects.iter().map(|object| object.orbit.period()).collect();
    let mut common =
        periods.iter().fold(BigUint::from(1_u8), |common, &period| common.lcm(&period.into()));
    let comes_back_after = |generations: &BigUint| {
        let phase =
            |object: &Object| u64::try_from(generations % object.orbit.period()).unwrap_or(0);
        alone(&ash.state, ash.objects.iter().flat_map(|object| object.at(phase(object).into())))
            .cells
            == ash.state.cells
    };
    let is_prime = |&number: &u64| (2..=number.isqrt()).all(|it| !number.is_multiple_of(it));
    let factors = (2..=periods.last().copied().unwrap_or(0))
        .filter(|&it| periods.iter().any(|&own| own.is_multiple_of(it)));
    // Under B0 the background has a period of two as well.
    let least_factor = if ash.state.rule().fills_the_void() { 3 } else { 2 };
    for prime in factors.filter(is_prime).filter(|&it| it >= least_factor) {
        while common.is_multiple_of(&prime.into()) && comes_back_after(&(&common / prime)) {
            common /= prime;
        }
    }
    common
}

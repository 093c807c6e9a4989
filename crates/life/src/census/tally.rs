//! The counting that one thread does.

use super::Census;
use super::records::Contest;
use super::search::{Outcome, Search};
use super::series::Series;

/// The census of the soups of these `seeds`, without saying which they were. Its records must beat those of the `earlier` census.
pub fn of(series: &Series, seeds: impl Iterator<Item = u64>, earlier: &Census) -> Census {
    let (mut census, mut search) = (earlier.emptied(), Search::new(series));
    let (mut longest, mut diehards) =
        (Contest::after(&earlier.longest), Contest::after(&earlier.diehards));
    // By the number of each code: how many there are, and the least seed that has one.
    let mut counts: Vec<(u64, u64)> = Vec::new();
    let soup = |seed| series.soup(seed);
    for seed in seeds {
        census.soups += 1;
        match search.run(seed) {
            Outcome::Settled { by } => {
                longest.enter(seed, by, &soup);
                if search.found.is_empty() {
                    diehards.enter(seed, by, &soup);
                }
                for &number in &search.found {
                    if counts.len() <= number as usize {
                        counts.resize(number as usize + 1, (0, u64::MAX));
                    }
                    let (count, sample) = &mut counts[number as usize];
                    (*count, *sample) = (*count + 1, seed.min(*sample));
                }
            }
            Outcome::Unsettled(kind) => {
                census.unsettled.insert(seed);
                if let Some(kind) = kind {
                    census.growing.entry(kind).or_default().insert(seed);
                }
            }
        }
    }
    for (code, number) in search.codes.iter() {
        if let Some(&(count @ 1.., sample)) = counts.get(number as usize) {
            census.count(code, count, sample);
        }
    }
    (census.longest, census.diehards) =
        (longest.winners(&soup).to_vec(), diehards.winners(&soup).to_vec());
    census
}

//! What to call a soup that has been given up because it grows.

use ghostline_core::{Budget, Fate, Verdict};

use super::arena::STRIDE;
use crate::Life;
use crate::fate::{self, growth::Trend};

/// How many times the sum of its populations must grow when a soup's age doubles, for it to be taken to grow and to
/// explode. That is twice for ash, four times for a gun, and eight times for what fills the plane.
const GROWTHS: [f64; 2] = [2.2, 5.7];

/// `populations` are those of `soup` after each [`STRIDE`]. `None` if it does not grow.
pub fn kind(soup: &Life, populations: &[u128]) -> Option<String> {
    let (early, late) = populations.split_at(populations.len() / 2);
    if Trend::of(late).is_some_and(|trend| trend.degree > 0) {
        let [middle, last] = [early.len(), populations.len()].map(|it| (it * STRIDE) as u64);
        let fate = fate::search_from(soup, middle, &Budget::steps(last));
        if fate.verdict == Verdict::Grows {
            return Some(of_fate(&fate));
        }
    }
    // Sums are far steadier than the populations themselves.
    let [early, late] = [early, late].map(|half| half.iter().sum::<u128>() as f64);
    let reaches = |growth: f64| early + late > early * growth;
    let mut most = 0;
    // Copies of a replicator wipe each other out, again and again.
    let collapses = populations[populations.len() / 4..].iter().any(|&population| {
        most = population.max(most);
        2 * population < most
    });
    let name = match GROWTHS.map(reaches) {
        [false, _] => return None,
        _ if collapses => "replicator",
        [_, true] => "explosion",
        _ => "irregular growth",
    };
    Some(name.to_owned())
}

/// Such as `puffer, period 288, c/12 diagonal`.
pub fn of_fate(fate: &Fate<Life>) -> String {
    let finding = |name| fate.findings.get(name).map(ToString::to_string);
    let kind = finding("kind").or_else(|| Some(finding("growth")? + " growth"));
    let words = [kind, fate.period.map(|period| format!("period {period}")), finding("speed")];
    Vec::from_iter(words.into_iter().flatten()).join(", ")
}

//! Looks for a fate for about as long as it is given, and puts what is found into words.

use std::time::Duration;

use ghostline_core::text::{capitalized, excerpt};
use ghostline_core::{Budget, Fate, Measures, Progress, Timeline, Value, World};
use web_time::Instant;

const MOST_FINDINGS: usize = 16;
const FIRST_BUDGET: u64 = 256;
/// Each round looks this many times as far, and so takes about this many times as long.
pub const GROWTH: u32 = 4;

/// Searches from `step` on, in rounds with ever larger budgets, and begins none after `patience` has passed.
pub fn search(
    mut timeline: Timeline<impl World>,
    step: u64,
    patience: Duration,
    progress: &Progress,
) -> Fate<()> {
    timeline.seek_watched(step, progress);
    let (began, mut budget) = (Instant::now(), Budget::steps(FIRST_BUDGET).watched(progress));
    loop {
        let fate = timeline.clone().seek_fate(&budget).map(drop);
        // A closed form has no step to mark, and a larger budget may find one.
        let is_final = fate.transient().is_some() || budget.steps == u64::MAX;
        if is_final || progress.is_cancelled() || began.elapsed() > patience {
            return fate;
        }
        budget.steps = budget.steps.saturating_mul(GROWTH.into());
    }
}

/// A line for each, and for each of the first entries of a list.
pub fn lines(findings: &Measures) -> Vec<String> {
    let entry = |entry: &Value| match entry {
        Value::Record(record) => {
            let words = record.iter().filter(|(_, value)| **value != Value::Null);
            words.map(|(_, value)| excerpt(&value.to_string())).collect::<Vec<_>>().join("  ")
        }
        _ => entry.to_string(),
    };
    let lines = findings.iter().flat_map(|(name, value)| match value {
        Value::List(entries) => entries.iter().take(MOST_FINDINGS).map(entry).collect(),
        _ => vec![format!("{}: {}", capitalized(name), excerpt(&value.to_string()))],
    });
    lines.collect()
}

//! Looks for a fate for about as long as it is given, and puts what is found into words.

use std::time::Duration;

use ghostline_core::text::{capitalized, excerpt};
use ghostline_core::{Budget, Fate, Measures, Progress, Timeline, Value, World};
use web_time::Instant;

/// The one finding of a fate that has come back from a worker.
pub const LINES: &str = "lines";
const MOST_ENTRIES: usize = 16;
/// It leaves room for the longest spelling of a rule.
const LONGEST_TEXT: usize = 120;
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
    let lines = findings.iter().flat_map(|(name, value)| {
        let heading = capitalized(&name.replace('_', " "));
        match value {
            // They have been put into words already.
            Value::List(lines) if name == LINES => lines.iter().map(Value::to_string).collect(),
            Value::List(entries) if entries.is_empty() => Vec::new(),
            Value::List(entries) => {
                let more = (entries.len() > MOST_ENTRIES)
                    .then(|| format!("and {} more", entries.len() - MOST_ENTRIES));
                let entries = entries
                    .iter()
                    .take(MOST_ENTRIES)
                    .map(words)
                    .chain(more)
                    .map(|entry| format!("    {entry}"));
                [format!("{heading}:")].into_iter().chain(entries).collect()
            }
            _ => vec![format!("{heading}: {}", words(value))],
        }
    });
    lines.collect()
}

/// A record reads as `2 glider, period 4`.
fn words(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("{}", (number * 100.0).round() / 100.0),
        Value::Record(record) => {
            let is_bare = |name: &str| ["count", "name"].contains(&name);
            let (bare, named): (Vec<_>, Vec<_>) =
                record.iter().filter(|it| *it.1 != Value::Null).partition(|it| is_bare(it.0));
            let bare = Vec::from_iter(bare.iter().map(|(_, value)| words(value))).join(" ");
            let named =
                named.iter().map(|(name, value)| format!("{name} {}", excerpt(&words(value))));
            Vec::from_iter([bare].into_iter().filter(|it| !it.is_empty()).chain(named)).join(", ")
        }
        _ if value.to_string().len() > LONGEST_TEXT => excerpt(&value.to_string()),
        _ => value.to_string(),
    }
}

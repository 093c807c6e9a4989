//! What becomes of a pattern on a grid with no end, where few states ever come back as they were.
//!
//! The search strides ahead, and at growing intervals watches a window of single generations. A state
//! that comes back within it, anywhere, is a proof. Failing that, the populations in the window tell
//! whether to look for ash or for growth. Bisection then finds the generation at which it began.

pub mod ash;
mod growth;
pub mod names;
pub mod orbit;
mod separate;
pub mod walker;

use ghostline_core::{Budget, Fate, Measures, Verdict};

use crate::{Life, grid::Grid};
use ash::Ash;
use growth::Trend;
use orbit::{Orbit, Shift, shift_between};
use walker::{Stopped, Walker};

const SHORTEST_WINDOW: u64 = 128;
/// A window is this many times shorter than the way to it. A single generation costs about as much as
/// a stride of sixteen, so this shares the time about evenly.
const WINDOW_SHARE: u64 = 12;
/// More populations than this are not kept.
const LONGEST_WINDOW: u64 = 1 << 20;
/// The cells around the ash that a recording shows.
const MARGIN: i128 = 24;

type Found = Result<Option<Fate<Life>>, Stopped>;

pub fn search(start: &Life, budget: &Budget) -> Fate<Life> {
    let mut walker = Walker::new(start, budget);
    let (mut state, mut step) = (walker.origin(), 0);
    let outcome = loop {
        let is_last = step == budget.steps;
        match probe(&mut walker, &state, step, if is_last { step } else { 0 }) {
            Ok(None) if !is_last => {}
            outcome => break outcome,
        }
        let next = step.saturating_add((step / 2).max(SHORTEST_WINDOW)).min(budget.steps);
        match walker.after(&state, next - step) {
            Ok(later) => (state, step) = (later, next),
            Err(stopped) => break Err(stopped),
        }
        budget.progress.report(step, budget.steps);
    };
    let remark = matches!(outcome, Err(Stopped::Exhausted))
        .then(|| "following it further would cost more than this budget allows".to_owned());
    let mut fate =
        outcome.ok().flatten().unwrap_or_else(|| Fate::at(step, Verdict::Unknown, state));
    fate.remark = fate.remark.or(remark);
    fate.state.settings = start.settings.clone();
    fate
}

/// Looks at `state`, which is that of `step`. It waits at least `patience` for it to come back.
fn probe(walker: &mut Walker<'_>, state: &Life, step: u64, patience: u64) -> Found {
    let window = (step / WINDOW_SHARE).clamp(SHORTEST_WINDOW, LONGEST_WINDOW);
    let (mut later, mut populations) = (state.clone(), vec![state.cells.saturating_count()]);
    for period in 1..=window.max(patience) {
        let population = walker.step(&mut later)?;
        if let Some(shift) =
            (population == populations[0]).then(|| shift_between(state, &later)).flatten()
        {
            return recurring(walker, step, period, shift).map(Some);
        }
        populations.extend((period <= window).then_some(population));
        if period == window {
            let found = match Trend::of(&populations) {
                Some(Trend { degree: 0, period }) => settled(walker, state, step, period, window)?,
                Some(trend) => trend.fate(walker, state, step, &populations)?,
                None => None,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

fn recurring(
    walker: &mut Walker<'_>,
    known: u64,
    period: u64,
    shift: Shift,
) -> Result<Fate<Life>, Stopped> {
    let (step, state) = walker.first(known, |walker, _, state| {
        Ok(shift_between(state, &walker.after(state, period)?) == Some(shift))
    })?;
    let verdict = match (shift, period) {
        ((0, 0), 1) if state.cells.is_empty() && !state.background => Verdict::Extinct,
        ((0, 0), 1) => Verdict::Steady,
        ((0, 0), _) => Verdict::Cycle,
        _ => Verdict::Moves,
    };
    let mut findings = Measures::new();
    if verdict == Verdict::Moves {
        findings = findings.with("speed", names::speed(period, shift));
    }
    if verdict != Verdict::Extinct {
        findings = findings.and(names::of_whole(&state, period, walker));
    }
    let mut fate = Fate::at(step, verdict, state);
    (fate.period, fate.shift) = (Some(period), Some(shift).filter(|_| verdict == Verdict::Moves));
    fate.findings = findings;
    Ok(fate)
}

/// The population has come round with this `period` all through the `window`.
fn settled(walker: &mut Walker<'_>, state: &Life, step: u64, period: u64, window: u64) -> Found {
    let Some(ash) = Ash::find(state, period, window, walker).filter(|ash| ash.flies_apart(walker))
    else {
        return Ok(None);
    };
    let seen_at = step + ash.delay;
    let (step, state) = walker.first(seen_at, |_, step, state| {
        Ok(ash.is_all_of(state, i128::from(step) - i128::from(seen_at)))
    })?;
    let mut fate = Fate::at(step, Verdict::Settles, state);
    (fate.period, fate.findings) = (ash.period(), names::of_ash(&ash));
    // Beside the way that its ships have come, the ash would be a speck.
    let home = ash.home().zip(walker.origin().cells.bounds()).map(|(ash, start)| ash.union(start));
    fate.focus = home.map(|home| home.grown(MARGIN).rect());
    Ok(Some(fate))
}

impl Life {
    /// Its apgcode, if it is a still life, an oscillator or a spaceship with a period of up to 10,000,
    /// in a two-state rule with no B0 on the unbounded plane.
    pub fn apgcode(&self) -> Option<String> {
        (self.settings.grid == Grid::PLANE).then_some(())?;
        names::apgcode(&Orbit::of(self, 10_000)?, self.rule())
    }
}

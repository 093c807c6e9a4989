//! What becomes of a pattern on a grid with no end, where few states ever come back as they were.
//!
//! The search strides ahead, and at growing intervals watches a window of single generations. A state
//! that comes back within it, anywhere, is a proof. Failing that, the populations in the window tell
//! whether to look for ash or for growth. Bisection then finds the generation at which it began.
//!
//! A ship or a stream of them may be on its way to something far off. The search then leaps over that
//! *lull* in one jump, and begins again with short windows where they meet.

pub mod ash;
mod clusters;
mod growth;
pub mod names;
pub mod orbit;
mod separate;
mod symmetry;
pub mod walker;

use ghostline_core::{Budget, Fate, Measures, Verdict, text::counted};

use crate::{Life, draw, engine::Outgrown, grid::Grid};
use ash::{Ash, Course};
use growth::Trend;
use orbit::{Orbit, Shift, shift_between};
use walker::{Stopped, Walker};

const SHORTEST_WINDOW: u64 = 128;
/// A window is this many times shorter than the way to it. A single generation costs about as much as
/// a stride of sixteen, so this shares the time about evenly.
const WINDOW_SHARE: u64 = 12;
/// More populations than this are not kept.
const LONGEST_WINDOW: u64 = 1 << 20;
/// A ship that shuttles to and fro has a lull on every trip. After this many leaps the windows are left
/// to grow, so that they come to hold its whole period.
const MOST_LEAPS: u32 = 64;
/// The cells around the ash that a recording shows.
const MARGIN: i128 = 24;

/// What a look at one state has shown.
enum Sight {
    Fate(Box<Fate<Life>>),
    /// For this many generations its parts only travel or grow as they do now. Then something changes.
    Lull(u64),
    Nothing,
}

impl From<Fate<Life>> for Sight {
    fn from(fate: Fate<Life>) -> Self {
        Self::Fate(fate.into())
    }
}

type Found = Result<Sight, Stopped>;

pub fn search(start: &Life, budget: &Budget) -> Fate<Life> {
    if start.outgrown.is_some() {
        return Fate::stopped(0, start.clone());
    }
    let mut walker = Walker::new(start, budget);
    let (mut state, mut step) = (walker.origin(), 0);
    // Windows and strides grow from the end of the last lull, since a new story begins there.
    let (mut calm_until, mut leaps) = (0, 0);
    let outcome = loop {
        let (age, is_last) = (step - calm_until.min(step), step == budget.steps);
        let window = (age / WINDOW_SHARE).clamp(SHORTEST_WINDOW, LONGEST_WINDOW);
        let mut stride = (age / 2).max(SHORTEST_WINDOW);
        match probe(&mut walker, &state, step, window) {
            Ok(Sight::Fate(fate)) => break Ok(*fate),
            Err(stopped) => break Err(stopped),
            Ok(sight) if is_last => {
                let lull = if let Sight::Lull(lull) = sight { lull } else { 0 };
                break last_look(&mut walker, &state, step, lull);
            }
            Ok(Sight::Lull(lull)) if lull > stride && leaps < MOST_LEAPS => {
                (stride, calm_until, leaps) = (lull, step.saturating_add(lull), leaps + 1);
            }
            Ok(_) => {}
        }
        let next = step.saturating_add(stride).min(budget.steps);
        match walker.after(&state, next - step) {
            Ok(later) => (state, step) = (later, next),
            Err(stopped) => break Err(stopped),
        }
        budget.progress.report(step, budget.steps);
    };
    let mut fate = outcome.unwrap_or_else(|stopped| {
        state.outgrown = matches!(stopped, Stopped::Outgrown).then_some(Outgrown::FOR_GOOD);
        let mut fate = Fate::stopped(step, state);
        if matches!(stopped, Stopped::Exhausted) {
            fate.remark =
                Some("following it further would cost more than this budget allows".into());
        }
        fate
    });
    fate.state.settings = start.settings.clone();
    fate
}

/// Watches `state`, which is that of `step`, for a `window` of single generations.
fn probe(walker: &mut Walker<'_>, state: &Life, step: u64, window: u64) -> Found {
    let (mut later, mut populations) = (state.clone(), vec![state.cells.saturating_count()]);
    for period in 1..=window {
        let population = walker.step(&mut later)?;
        if let Some(shift) =
            (population == populations[0]).then(|| shift_between(state, &later)).flatten()
        {
            return recurring(walker, step, period, shift).map(Sight::from);
        }
        populations.push(population);
    }
    match Trend::of(&populations) {
        Some(Trend { degree: 0, period }) => settled(walker, state, step, period, window),
        Some(trend) => trend.fate(walker, state, step, &populations),
        None => Ok(Sight::Nothing),
    }
}

/// At the end of the budget, which is `step`, waits as long again for `state` to come back. It cannot
/// do so within a `lull`.
fn last_look(
    walker: &mut Walker<'_>,
    state: &Life,
    step: u64,
    lull: u64,
) -> Result<Fate<Life>, Stopped> {
    if lull < step {
        let population = state.cells.saturating_count();
        let mut later = walker.after(state, lull)?;
        let mut landmark = (later.clone(), later.cells.saturating_count());
        for period in lull + 1..=step {
            let reached = walker.step(&mut later)?;
            let shift_from =
                |earlier, own| (own == reached).then(|| shift_between(earlier, &later));
            if let Some(shift) = shift_from(state, population).flatten() {
                return recurring(walker, step, period, shift);
            } else if shift_from(&landmark.0, landmark.1).flatten().is_some() {
                // It has entered a loop that `state` is no part of.
                break;
            } else if (period - lull).is_power_of_two() {
                landmark = (later.clone(), reached);
            }
        }
    }
    let mut fate = Fate::at(step, Verdict::Unknown, state.clone());
    fate.remark = (lull > 0).then(|| {
        format!(
            "it goes on in the same way for about {} more, and may then change",
            counted(lull, "step")
        )
    });
    Ok(fate)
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
        findings = findings.with("speed", names::speed(period, shift, state.rule()));
    }
    let mut remark = None;
    if verdict != Verdict::Extinct {
        findings = findings.and(names::of_whole(&state, period, shift, walker));
        remark = findings.get("census").is_none().then_some(match state.settings.grid {
            Grid::PLANE => "it is too large, for its period, to be taken apart for a census",
            _ => "a census is taken only on the unbounded plane",
        });
    }
    let mut fate = Fate::at(step, verdict, state);
    (fate.period, fate.shift) = (Some(period), Some(shift).filter(|_| verdict == Verdict::Moves));
    (fate.findings, fate.remark) = (findings, remark.map(str::to_owned));
    Ok(fate)
}

/// The population has come round with this `period` all through the `window`.
fn settled(walker: &mut Walker<'_>, state: &Life, step: u64, period: u64, window: u64) -> Found {
    let Some(ash) = Ash::find(state, period, window, (0, 0), walker) else {
        return Ok(Sight::Nothing);
    };
    match ash.course(walker) {
        Course::Apart => {}
        Course::Meeting(generations) => {
            return Ok(Sight::Lull(generations.saturating_add(ash.delay)));
        }
        Course::Unclear => return Ok(Sight::Nothing),
    }
    let seen_at = step + ash.delay;
    let (step, state) = walker.first(seen_at, |_, step, state| {
        Ok(ash.is_all_of(state, i128::from(step) - i128::from(seen_at)))
    })?;
    let mut fate = Fate::at(step, Verdict::Settles, state);
    (fate.period, fate.findings) = (ash.period(), names::of_ash(&ash));
    // Beside the way that its ships have come, the ash would be a speck.
    let home = ash.home().zip(walker.origin().cells.bounds()).map(|(ash, start)| ash.union(start));
    fate.focus = home.map(|home| draw::lattice(&fate.state).area_of(home.grown(MARGIN).rect()));
    Ok(fate.into())
}

impl Life {
    /// Its apgcode, if it is a still life, an oscillator or a spaceship with a period of up to 10,000,
    /// in a two-state rule with no B0 on the unbounded plane.
    pub fn apgcode(&self) -> Option<String> {
        (self.settings.grid == Grid::PLANE).then_some(())?;
        let life = if self.rule().marks().is_some() { &self.without_marks() } else { self };
        names::apgcode(&Orbit::of(life, 10_000)?, life.rule())
    }
}

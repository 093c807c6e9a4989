//! What becomes of a pattern on a grid with no end, where few states ever come back as they were.
//!
//! The search strides ahead, and at growing intervals watches a window of single generations. A state
//! that comes back within it, anywhere, is a proof. Failing that, the populations in the window tell
//! whether to look for ash or for growth. Bisection then finds the generation at which it began.
//!
//! A ship or a stream of them may be on its way to something far off. The search then leaps over that
//! *lull* in one jump, and begins again with short windows where they meet.

pub mod ash;
mod cell_list;
mod clusters;
mod collection;
mod endless;
pub mod growth;
pub mod identify;
mod machine;
pub mod names;
pub mod orbit;
mod separate;
mod streams;
mod symmetry;
pub mod walker;

use ghostline_core::{Budget, Fate, Measures, Value, Verdict, text::counted};
use num_bigint::BigUint;

use crate::{Life, draw, engine::Outgrown, grid::Grid};
use ash::{Ash, Course};
use growth::Trend;
use orbit::{Orbit, Shift, shift_between};
use walker::{Stopped, Walker};

const SHORTEST_WINDOW: u64 = 128;
const GLANCE: u64 = 48;
/// A window is this many times shorter than the way to it. A single generation costs about as much as
/// a stride of sixteen, so this shares the time about evenly.
const WINDOW_SHARE: u64 = 12;
/// More populations than this are not kept.
const LONGEST_WINDOW: u64 = 1 << 20;
/// A ship that shuttles to and fro has a lull on every trip. After this many leaps the windows are left
/// to grow, so that they come to hold its whole period.
const MOST_LEAPS: u32 = 64;
/// A pattern that has kept within this many cells of its first bounds, for as many generations, has sent no
/// ship away. It may be a collection of oscillators.
const CONFINED: (i128, u64) = (64, 512);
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
    search_from(start, 0, budget)
}

/// Takes its first look at step `first`, by which the fate is thought to have begun.
pub fn search_from(start: &Life, first: u64, budget: &Budget) -> Fate<Life> {
    if start.outgrown.is_some() {
        return Fate::stopped(0, start.clone());
    }
    let mut walker = Walker::new(start, budget);
    let origin = walker.origin();
    let (mut state, mut step) =
        walker.after(&origin, first).map_or((origin, 0), |state| (state, first));
    // Windows and strides grow from the end of the last lull, since a new story begins there.
    let (mut calm_until, mut leaps) = (0, 0);
    // Taking a pattern apart is costly, so that is tried again only when a window can hold far longer periods.
    let (mut window_taken_apart, mut is_glance) = (0, false);
    let outcome = loop {
        let (age, is_last) = (step - calm_until.min(step), step == budget.steps);
        let mut window = (age / WINDOW_SHARE).clamp(SHORTEST_WINDOW, LONGEST_WINDOW);
        // Nearly all ash shows in a glance, so only every other look is a long one.
        is_glance = !is_glance && window > SHORTEST_WINDOW && !is_last;
        if is_glance {
            window = GLANCE;
        }
        let mut stride = (age / 2).max(SHORTEST_WINDOW);
        let mut sight = probe(&mut walker, &state, step, window);
        if matches!(sight, Ok(Sight::Nothing))
            && window >= SHORTEST_WINDOW.max(4 * window_taken_apart)
            && is_confined(start, &state, step)
        {
            (sight, window_taken_apart) = (collected(&mut walker, &state, step, window), window);
        }
        match sight {
            Ok(Sight::Fate(fate)) => break Ok(*fate),
            Err(stopped) => break Err(stopped),
            Ok(sight) if is_last => {
                let lull = if let Sight::Lull(lull) = sight {
                    lull
                } else {
                    calm_until.saturating_sub(step)
                };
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

fn is_confined(start: &Life, state: &Life, step: u64) -> bool {
    let (margin, generations) = CONFINED;
    step >= generations
        && start
            .cells
            .bounds()
            .zip(state.cells.bounds())
            .is_some_and(|(first, now)| first.grown(margin).covers(&now))
}

/// Watches `state`, which is that of `step`, for a `window` of single generations.
fn probe(walker: &mut Walker<'_>, state: &Life, step: u64, window: u64) -> Found {
    let first = Walker::for_single_steps(state);
    let (mut later, mut populations) = (first.clone(), vec![state.cells.saturating_count()]);
    for period in 1..=window {
        let population = walker.step(&mut later)?;
        if let Some(shift) =
            (population == populations[0]).then(|| shift_between(&first, &later)).flatten()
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

/// Looks for objects with periods of up to `window` in a `state` that nothing shows to have settled.
fn collected(walker: &mut Walker<'_>, state: &Life, step: u64, window: u64) -> Found {
    // If it settles only while it is followed, objects that have a common descent pass for one. So it is taken apart again from there.
    match Ash::find(state, window, window, (0, 0), walker) {
        Some(ash) => settled(walker, &ash.state, step + ash.delay, window, window),
        None => Ok(Sight::Nothing),
    }
}

/// Takes `state` apart into objects whose periods are likely to be about `period`, and are no longer than `window`.
fn settled(walker: &mut Walker<'_>, state: &Life, step: u64, period: u64, window: u64) -> Found {
    let Some(ash) = Ash::find(state, period, window, (0, 0), walker) else {
        return Ok(Sight::Nothing);
    };
    let common_period = match ash.course(walker) {
        Course::Apart => None,
        Course::AtRest => Some(collection::period(&ash)),
        Course::Meeting(generations) => {
            return Ok(Sight::Lull(generations.saturating_add(ash.delay)));
        }
        Course::Unclear => return Ok(Sight::Nothing),
    };
    let (seen_at, size) = (step + ash.delay, state.cells.saturating_count());
    let whole_period = common_period.as_ref().and_then(|period| u64::try_from(period).ok());
    let is_walkable =
        |&period: &u64| period <= walker.reach() && size * u128::from(period) <= ash::MOST_EFFORT;
    if let Some(period) = whole_period.filter(is_walkable) {
        return recurring(walker, seen_at, period, (0, 0)).map(Sight::from);
    }
    let (step, state) = walker.first(seen_at, |_, step, state| {
        Ok(ash.is_all_of(state, i128::from(step) - i128::from(seen_at)))
    })?;
    if let Some(period) = common_period {
        let mut fate = Fate::at(step, Verdict::Cycle, state);
        let too_long =
            whole_period.is_none().then(|| Measures::new().with("period", exactly(&period)));
        (fate.period, fate.findings) =
            (whole_period, too_long.unwrap_or_default().and(names::of_collection(&ash)));
        return Ok(fate.into());
    }
    let mut fate = Fate::at(step, Verdict::Settles, state);
    (fate.period, fate.findings) = (ash.period(), names::of_ash(&ash));
    // Beside the way that its ships have come, the ash would be a speck.
    let home = ash.home().zip(walker.origin().cells.bounds()).map(|(ash, start)| ash.union(start));
    fate.focus = home.map(|home| draw::lattice(&fate.state).area_of(home.grown(MARGIN).rect()));
    Ok(fate.into())
}

pub fn exactly(number: &BigUint) -> Value {
    i128::try_from(number).map_or_else(|_| Value::Digits(number.to_string()), Value::Integer)
}

impl Life {
    /// Its apgcode, if it is a still life, an oscillator or a spaceship with a period of up to 10,000,
    /// in a life-like or a Generations rule on the unbounded plane.
    pub fn apgcode(&self) -> Option<String> {
        (self.settings.grid == Grid::PLANE).then_some(())?;
        let life = if self.rule().marks().is_some() { &self.without_marks() } else { self };
        names::apgcode(&Orbit::of(life, 10_000)?, life.rule())
    }
}

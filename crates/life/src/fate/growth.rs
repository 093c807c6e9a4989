//! Guns, puffers and breeders, known by their populations. None of this is a proof. But a trend is
//! followed until a slow ship would have crossed the whole pattern, so a stream that is aimed at
//! something far off does not pass for endless growth.

use foldhash::HashSet;
use ghostline_core::{Fate, Measures, Verdict, text::counted};

use super::ash::Orbits;
use super::separate::separate;
use super::walker::{Stopped, Walker};
use super::{Found, Sight};
use crate::area::{Coordinate, Run};
use crate::settings::Engine;
use crate::{Life, grid::Grid};

/// The engine of a larger pattern is not looked for.
const MOST_CELLS: u128 = 1 << 18;
/// What repeats within this many generations is output, and not engine.
const LONGEST_OUTPUT_PERIOD: u64 = 16;
/// Things that close in on each other are taken to need at most this many generations for a cell.
const SLOWEST_APPROACH: Coordinate = 256;
/// In generations, for linear and for quadratic growth, whose population must still fit an `i128`.
const FARTHEST_LOOK: [u64; 2] = [1 << 63, 1 << 48];
/// Each look ahead goes this many times as far as the one before.
const LOOK_GROWTH: u64 = 8;

/// Populations one `period` apart follow a polynomial of this `degree`.
#[derive(Clone, Copy)]
pub struct Trend {
    pub degree: usize,
    pub period: u64,
}

impl Trend {
    /// The lowest degree, and then the least period, that holds with two periods to spare.
    pub fn of(populations: &[u128]) -> Option<Self> {
        (0..3).find_map(|degree| {
            let periods = 1..=(populations.len() / (degree + 3)) as u64;
            periods.map(|period| Self { degree, period }).find(|trend| trend.holds(populations))
        })
    }

    /// Puts it to the test far ahead of the window of `populations` that began with `state` at `step`.
    pub fn fate(
        self,
        walker: &mut Walker<'_>,
        state: &Life,
        step: u64,
        populations: &[u128],
    ) -> Found {
        let mut scout = Scout { trend: self, populations, state: state.clone(), laps: 0 };
        scout.state.settings.engine = Engine::HashLife;
        let near = (step.saturating_mul(3).saturating_add(1 << 12) / self.period).clamp(1, 1 << 32);
        if self.difference(populations, self.degree, 0) <= 0 || !scout.confirms(walker, near)? {
            return Ok(Sight::Nothing);
        }
        let far = self.horizon(walker, state) / self.period;
        if walker.aside(|walker| scout.goes_as_far_as(walker, far))? == Some(false) {
            return Ok(Sight::Lull(scout.laps * self.period));
        }
        let (seen_at, checked) = (step, scout.laps * self.period);
        drop(scout);

        let (period, shift) = self.engine(walker, state)?;
        let (step, state) = walker.first(step, |walker, step, state| {
            // It may have grown just as fast before something happened to it, but on another curve.
            let expected = self.extended(populations, i128::from(step) - i128::from(seen_at));
            if state.cells.saturating_count() as i128 != expected {
                return Ok(false);
            }
            let (mut later, mut populations) =
                (state.clone(), vec![state.cells.saturating_count()]);
            for _ in 0..(self.degree as u64 + 2) * self.period + 32 {
                populations.push(walker.step(&mut later)?);
            }
            Ok(self.holds(&populations)
                && (self.degree == 2 || self.difference(&populations, 1, 0) > 0))
        })?;
        let mut fate = Fate::at(step, Verdict::Grows, state);
        (fate.period, fate.proved) = (Some(period), false);
        fate.findings = Measures::new().with("growth", ["linear", "quadratic"][self.degree - 1]);
        if let Some(shift) = shift.filter(|_| self.degree == 1) {
            fate.findings =
                fate.findings.with("kind", if shift == (0, 0) { "gun" } else { "puffer" });
        }
        if let Some(shift) = shift.filter(|&shift| shift != (0, 0)) {
            fate.findings =
                fate.findings.with("speed", super::names::speed(period, shift, fate.state.rule()));
        }
        fate.remark = Some(format!(
            "this is a heuristic, from the trend of its population, which still holds {} later",
            counted(checked.saturating_add(seen_at - step), "step")
        ));
        Ok(fate.into())
    }

    /// How many generations ahead it is worth looking for something that ends the trend.
    fn horizon(self, walker: &Walker<'_>, state: &Life) -> u64 {
        let bounds = walker.origin().cells.bounds().into_iter().chain(state.cells.bounds());
        let extent = bounds.map(|it| it.width().max(it.height())).max().unwrap_or(0);
        let crossing = u64::try_from(extent * SLOWEST_APPROACH).unwrap_or(u64::MAX);
        // Only HashLife makes a long way cheap, and it needs the unbounded plane.
        let reach = if state.settings.grid == Grid::PLANE { walker.reach() } else { 0 };
        crossing.max(reach).min(FARTHEST_LOOK[self.degree - 1])
    }

    /// The population that it gives for so many `generations` after the first of `populations`, or before.
    fn extended(self, populations: &[u128], generations: i128) -> i128 {
        let period = i128::from(self.period);
        let (laps, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
        let weights = [1, laps, laps.wrapping_mul(laps - 1) / 2];
        (0..=self.degree).fold(0, |sum: i128, order| {
            let difference = self.difference(populations, order, phase as usize);
            sum.wrapping_add(difference.wrapping_mul(weights[order]))
        })
    }

    fn holds(self, populations: &[u128]) -> bool {
        let starts = 0..populations.len() - (self.degree + 1) * self.period as usize;
        starts.rev().all(|start| self.difference(populations, self.degree + 1, start) == 0)
    }

    fn difference(self, populations: &[u128], order: usize, start: usize) -> i128 {
        match order.checked_sub(1) {
            None => populations[start] as i128,
            Some(lower) => (self.difference(populations, lower, start + self.period as usize))
                .wrapping_sub(self.difference(populations, lower, start)),
        }
    }

    /// The period and the shift of what does the growing. The population may repeat sooner, since it
    /// cannot tell a mirror image, or later, since the output has a period of its own.
    fn engine(
        self,
        walker: &mut Walker<'_>,
        state: &Life,
    ) -> Result<(u64, Option<(i64, i64)>), Stopped> {
        if state.settings.grid != Grid::PLANE || state.cells.saturating_count() > MOST_CELLS {
            return Ok((self.period, None));
        }
        let mut parts = separate(state, LONGEST_OUTPUT_PERIOD, || walker.is_cancelled());
        let state = walker.after(state, LONGEST_OUTPUT_PERIOD)?;
        let mut orbits = Orbits::new(&state, LONGEST_OUTPUT_PERIOD);
        parts.retain(|part| orbits.object(part).is_none());
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        let (mut later, mut reached) = (state.clone(), 0);
        for period in (1..=4 * self.period).filter(|&it| (4 * self.period).is_multiple_of(it)) {
            later = walker.after(&later, period - std::mem::replace(&mut reached, period))?;
            let cells = (later.cells.all_runs().into_iter())
                .flat_map(|run| run.columns().map(move |x| Run::cell(x, run.y, run.state)));
            let cells: HashSet<Run> = cells.collect();
            let shifts: Option<Vec<_>> = parts
                .iter()
                .map(|part| {
                    find(
                        part,
                        &cells,
                        Coordinate::from(period) * Coordinate::from(state.rule().range()),
                    )
                })
                .collect();
            if let Some(&shift) = shifts.as_ref().and_then(|shifts| shifts.first()) {
                return Ok((period, Some(shift)));
            }
        }
        Ok((self.period, None))
    }
}

/// Goes ahead of the search, to see how long a trend lasts.
struct Scout<'window> {
    trend: Trend,
    populations: &'window [u128],
    /// The farthest state that is known to be on the trend, and how many periods ahead that is.
    state: Life,
    laps: u64,
}

impl Scout<'_> {
    /// Moves on to so many `laps` ahead, if the population there is on the trend.
    fn confirms(&mut self, walker: &mut Walker<'_>, laps: u64) -> Result<bool, Stopped> {
        let later = walker.after(&self.state, (laps - self.laps) * self.trend.period)?;
        let expected = self.trend.extended(self.populations, (laps * self.trend.period).into());
        let holds = later.cells.saturating_count() as i128 == expected;
        if holds {
            (self.state, self.laps) = (later, laps);
        }
        Ok(holds)
    }

    /// Says whether the trend lasts for `far` laps. If not, it stops about where the trend ends.
    fn goes_as_far_as(&mut self, walker: &mut Walker<'_>, far: u64) -> Result<bool, Stopped> {
        while self.laps < far {
            let mut broken = self.laps.saturating_mul(LOOK_GROWTH).min(far);
            if self.confirms(walker, broken)? {
                continue;
            }
            // The trend is known to end, even if narrowing down where should prove too costly.
            walker.aside(|walker| {
                while broken - self.laps > 1 {
                    let middle = self.laps.midpoint(broken);
                    broken = if self.confirms(walker, middle)? { broken } else { middle };
                }
                Ok(())
            })?;
            return Ok(false);
        }
        Ok(true)
    }
}

/// The least shift within `reach` that puts all of `part` on `cells`.
fn find(part: &[Run], cells: &HashSet<Run>, reach: Coordinate) -> Option<(i64, i64)> {
    let shifts = cells.iter().map(|cell| (cell.x - part[0].x, cell.y - part[0].y));
    let near = shifts.filter(|(across, down)| across.abs().max(down.abs()) <= reach);
    let fitting = near
        .filter(|&(across, down)| part.iter().all(|it| cells.contains(&it.moved(across, down))));
    fitting
        .map(|(across, down)| (across as i64, down as i64))
        .min_by_key(|&(x, y)| (x.abs() + y.abs(), x, y))
}

//! Guns, puffers and breeders, known by their populations. A trend is followed until a slow ship would
//! have crossed the whole pattern, so a stream that is aimed at something far off does not pass for endless
//! growth. That is still no proof, which is looked for once the [machine](super::machine) is known.

use ghostline_core::{Fate, Measures, Verdict, text::counted};

use super::endless::Standing;
use super::machine::Machine;
use super::walker::{Stopped, Walker};
use super::{Found, MARGIN, Sight};
use crate::area::Coordinate;
use crate::settings::Engine;
use crate::{Life, draw, grid::Grid};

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
    pub(super) fn fate(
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

        let (step, state) = walker.first(step, |walker, step, state| {
            // It may have grown just as fast before something happened to it, but on another curve.
            let expected = self.extended(populations, i128::from(step) - i128::from(seen_at));
            if state.cells.saturating_count() as i128 != expected {
                return Ok(false);
            }
            let (mut later, mut populations) =
                (Walker::for_single_steps(state), vec![state.cells.saturating_count()]);
            for _ in 0..(self.degree as u64 + 2) * self.period + 32 {
                populations.push(walker.step(&mut later)?);
            }
            Ok(self.holds(&populations)
                && (self.degree == 2 || self.difference(&populations, 1, 0) > 0))
        })?;
        let machine = Machine::find(&state, self.period, self.degree == 1, walker)?;
        let mut fate = Fate::at(step, Verdict::Grows, state);
        fate.period = Some(machine.as_ref().map_or(self.period, |machine| machine.period));
        fate.findings = Measures::new().with("growth", ["linear", "quadratic"][self.degree - 1]);
        fate.proved = machine.as_ref().is_some_and(|machine| machine.standing == Standing::Proved);
        if let Some(machine) = machine {
            fate.findings = fate.findings.and(machine.findings(&fate.state));
            let whole = machine.area.union(walker.origin().cells.bounds().unwrap_or_default());
            let area = draw::lattice(&fate.state).area_of(whole.grown(MARGIN).rect());
            fate.focus = Some(area).filter(|_| machine.shift == (0, 0) && self.degree == 1);
        }
        fate.remark = (!fate.proved).then(|| {
            format!(
                "this is a heuristic, from the trend of its population, which still holds {} later",
                counted(checked.saturating_add(seen_at - step), "step")
            )
        });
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

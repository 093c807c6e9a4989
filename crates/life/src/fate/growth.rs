//! Guns, puffers and breeders, known by their populations. None of this is a proof: a stream of
//! gliders may yet hit something that lies further off than we looked.

use foldhash::HashSet;
use ghostline_core::{Fate, Measures, Verdict};

use super::Found;
use super::ash::Orbits;
use super::separate::separate;
use super::walker::{Stopped, Walker};
use crate::area::{Coordinate, Run};
use crate::settings::Engine;
use crate::{Life, grid::Grid};

/// The engine of a larger pattern is not looked for.
const MOST_CELLS: u128 = 1 << 18;
/// What repeats within this many generations is output, and not engine.
const LONGEST_OUTPUT_PERIOD: u64 = 16;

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
        let [first, slope, bend] = [0, 1, 2].map(|order| self.difference(populations, order, 0));
        let laps = (step.saturating_mul(3).saturating_add(1 << 12) / self.period).min(1 << 32);
        let expected = first
            .wrapping_add(slope.wrapping_mul(laps.into()))
            .wrapping_add(bend.wrapping_mul(i128::from(laps) * i128::from(laps - 1) / 2));
        let mut scout = state.clone();
        scout.settings.engine = Engine::HashLife;
        if [slope, bend][self.degree - 1] <= 0
            || walker.after(&scout, laps * self.period)?.cells.saturating_count() as i128
                != expected
        {
            return Ok(None);
        }

        let (period, shift) = self.engine(walker, state)?;
        let (step, state) = walker.first(step, |walker, _, state| {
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
            fate.findings = fate.findings.with("speed", super::names::speed(period, shift));
        }
        fate.remark = Some("this is a heuristic, from the trend of its population".to_owned());
        Ok(Some(fate))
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
            let shifts: Option<Vec<_>> =
                parts.iter().map(|part| find(part, &cells, period.into())).collect();
            if let Some(&shift) = shifts.as_ref().and_then(|shifts| shifts.first()) {
                return Ok((period, Some(shift)));
            }
        }
        Ok((self.period, None))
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

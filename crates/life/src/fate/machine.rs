//! What makes a pattern grow in a straight line: its engine, and what that puts out.

use std::collections::BTreeMap;

use foldhash::HashSet;
use ghostline_core::{Measures, Value};
use num_integer::Integer;

use super::ash::{Object, Orbits};
use super::cell_list::WIDEST;
use super::endless::{Guess, Standing};
use super::orbit::{Shift, alone, divisors};
use super::separate::{COST_OF_SEPARATING, separate};
use super::walker::{Stopped, Walker};
use super::{names, streams};
use crate::area::{Area, Coordinate, Run};
use crate::{Life, grid::Grid};

/// The engine of a larger pattern is not looked for.
const MOST_CELLS: u128 = 1 << 18;
/// What repeats by itself within this many generations is an object, and may be output.
const LONGEST_OUTPUT_PERIOD: u64 = 16;
/// The population cannot tell a pattern from its turned image, so an engine may take this many times as long to repeat.
const MOST_IMAGES: u64 = 4;
const LONGEST_LAP: u64 = 1 << 16;
/// A young pattern has too little output to show what repeats, so it is looked at this often, each time when it is older.
const LOOKS: u32 = 4;

pub struct Machine {
    pub period: u64,
    pub shift: Shift,
    /// Where the engine was when it was looked at.
    pub area: Area,
    kind: Option<&'static str>,
    streams: Vec<Measures>,
    pub standing: Standing,
}

/// A state as the objects that repeat by themselves, and the rest.
struct Parts {
    state: Life,
    objects: Vec<Object>,
    /// The largest first.
    active: Vec<Vec<Run>>,
}

impl Machine {
    /// The population of `state` grows with this `rhythm`. Unless that `is_linear`, only the engine is looked for.
    pub fn find(
        state: &Life,
        rhythm: u64,
        is_linear: bool,
        walker: &mut Walker<'_>,
    ) -> Result<Option<Self>, Stopped> {
        if !is_linear {
            let Some(parts) = Parts::of(state, walker)? else { return Ok(None) };
            let motion = parts.motion_of(&parts.active, likely_periods(rhythm), walker)?;
            return Ok(motion.map(|(period, shift)| parts.described(period, shift, None)));
        }
        let (mut state, mut best) = (state.clone(), None::<Self>);
        for look in 0..LOOKS {
            let found = walker.aside(|walker| {
                if look > 0 {
                    state = walker.after(&state, rhythm.max(64) << (2 * look))?;
                }
                Parts::of(&state, walker)?.map_or(Ok(None), |parts| parts.machine(rhythm, walker))
            })?;
            let Some(found) = found else { break };
            best = [found, best].into_iter().flatten().max_by_key(|it| it.standing);
            if best.as_ref().is_some_and(|it| it.standing == Standing::Proved) {
                break;
            }
        }
        Ok(best)
    }

    pub fn findings(&self, like: &Life) -> Measures {
        let mut findings =
            self.kind.map(|kind| Measures::new().with("kind", kind)).unwrap_or_default();
        if self.shift != (0, 0) {
            findings = findings.with("speed", names::speed(self.period, self.shift, like.rule()));
        }
        if self.standing == Standing::Wrong {
            findings
        } else {
            findings.with("emits", Value::from_iter(self.streams.clone()))
        }
    }
}

impl Parts {
    fn of(state: &Life, walker: &mut Walker<'_>) -> Result<Option<Self>, Stopped> {
        let (size, bounds) =
            (state.cells.saturating_count(), state.cells.bounds().unwrap_or_default());
        let is_small = size <= MOST_CELLS && bounds.width().max(bounds.height()) <= WIDEST;
        if state.settings.grid != Grid::PLANE
            || !is_small
            || !walker.affords(size * u128::from(LONGEST_OUTPUT_PERIOD) * COST_OF_SEPARATING)
        {
            return Ok(None);
        }
        let groups = separate(state, LONGEST_OUTPUT_PERIOD, || walker.is_cancelled());
        let state = walker.after(&alone(state, state.cells.all_runs()), LONGEST_OUTPUT_PERIOD)?;
        let (mut orbits, mut objects, mut active) =
            (Orbits::new(&state, LONGEST_OUTPUT_PERIOD), Vec::new(), Vec::new());
        for group in groups {
            match orbits.object(&group) {
                Some(object) => objects.push(object),
                None => active.push(group),
            }
        }
        active.sort_by_key(|part| std::cmp::Reverse(part.len()));
        Ok(Some(Self { state, objects, active }))
    }

    fn machine(&self, rhythm: u64, walker: &mut Walker<'_>) -> Result<Option<Machine>, Stopped> {
        let mut emitter = None;
        if let Some((period, shift)) =
            self.motion_of(&self.active, likely_periods(rhythm), walker)?
        {
            let guess = self
                .guess(period.lcm(&rhythm), period, shift, walker)?
                .filter(|it| !it.fronts.is_empty());
            let only_ships =
                |guess: &Guess| guess.fronts.values().flatten().all(|it| it.orbit.shift != (0, 0));
            let kind = match shift {
                (0, 0) => "gun",
                _ if guess.as_ref().is_some_and(only_ships) => "rake",
                _ => "puffer",
            };
            let machine = self.described(period, shift, Some(kind));
            emitter = Some(match guess {
                Some(guess) => self.tested(machine, &guess, walker)?,
                None => machine,
            });
        }
        if emitter.as_ref().is_some_and(|it| it.standing > Standing::Wrong) {
            return Ok(emitter);
        }
        let has_output = emitter.as_ref().is_some_and(|it| !it.streams.is_empty());
        Ok(self
            .stretcher(rhythm, walker)?
            .filter(|it| it.standing > Standing::Wrong || !has_output)
            .or(emitter))
    }

    /// A stretcher is all of one piece, whose two halves move apart.
    fn stretcher(&self, rhythm: u64, walker: &mut Walker<'_>) -> Result<Option<Machine>, Stopped> {
        let Some(mut cells) = self.active.first().filter(|it| it.len() > 1).cloned() else {
            return Ok(None);
        };
        let bounds = Area::around(cells.iter().copied());
        if bounds.width() > bounds.height() {
            cells.sort_by_key(|cell| cell.x);
        }
        let (one, other) = cells.split_at(cells.len() / 2);
        let one = self.motion_of(&[one.to_vec()], likely_periods(rhythm), walker)?;
        let Some((one, other)) =
            one.zip(self.motion_of(&[other.to_vec()], likely_periods(rhythm), walker)?)
        else {
            return Ok(None);
        };
        let speed = |&(period, (across, down)): &(u64, Shift)| {
            (across.abs() + down.abs()) as f64 / period as f64
        };
        let (head, tail) = if speed(&one) >= speed(&other) { (one, other) } else { (other, one) };
        // The wick may take longer to repeat than either of its ends.
        let period = head.0.lcm(&tail.0).lcm(&rhythm);
        let shift = [head.1.0, head.1.1].map(|it| it * (period / head.0) as i64).into();
        let Some(mut guess) = self.guess(period, period, shift, walker)? else {
            return Ok(None);
        };
        let (drift, middle) = (guess.drift_of(tail.0, tail.1), cells[cells.len() / 2]);
        if drift == (0, 0) {
            return Ok(None);
        }
        guess.wick = Some((drift, (middle.x, middle.y)));
        self.tested(self.described(period, shift, Some("stretcher")), &guess, walker).map(Some)
    }

    fn described(&self, period: u64, shift: Shift, kind: Option<&'static str>) -> Machine {
        let area = Area::around(self.active.iter().flatten().copied());
        Machine { period, shift, area, kind, streams: Vec::new(), standing: Standing::Wrong }
    }

    fn tested(
        &self,
        machine: Machine,
        guess: &Guess,
        walker: &mut Walker<'_>,
    ) -> Result<Machine, Stopped> {
        let standing = guess.standing(&self.state, walker)?;
        let streams = streams::of(guess, self.state.rule());
        let (mut period, mut shift) = (machine.period, machine.shift);
        if standing > Standing::Wrong && guess.wick.is_none() {
            // What is active at one moment may be only part of the engine, and repeat sooner than its output does.
            let of_streams =
                streams.iter().filter_map(|stream| stream.get("period")?.as_integer::<u64>());
            let least = of_streams.fold(1, |all, own| all.lcm(&own));
            let periods = divisors(guess.lap).filter(|&it| it.is_multiple_of(least));
            period = self
                .motion_of(&self.active, periods, walker)?
                .map_or(guess.lap, |(period, _)| period);
            shift = [guess.shift.0, guess.shift.1]
                .map(|it| it * period as i64 / guess.lap as i64)
                .into();
        }
        Ok(Machine { standing, streams, period, shift, ..machine })
    }

    /// The first of these `periods` after which all of `parts` are there again, and how far the first of them has then moved.
    fn motion_of(
        &self,
        parts: &[Vec<Run>],
        periods: impl Iterator<Item = u64>,
        walker: &mut Walker<'_>,
    ) -> Result<Option<(u64, Shift)>, Stopped> {
        let (mut later, mut reached) = (self.state.clone(), 0);
        for period in periods {
            later = walker.after(&later, period - std::mem::replace(&mut reached, period))?;
            let (cells, reach) = (
                cell_set(&later),
                Coordinate::from(period) * Coordinate::from(later.rule().range()),
            );
            let shifts: Option<Vec<_>> =
                parts.iter().map(|part| least_shift(part, &cells, reach)).collect();
            if let Some(&shift) = shifts.as_ref().and_then(|shifts| shifts.first()) {
                return Ok(Some((period, shift)));
            }
        }
        Ok(None)
    }

    /// For an engine that moves by `shift` in a `period`. A lap is a multiple of `least_lap`, and of every object's period.
    fn guess(
        &self,
        least_lap: u64,
        period: u64,
        shift: Shift,
        walker: &mut Walker<'_>,
    ) -> Result<Option<Guess>, Stopped> {
        let lap =
            self.objects.iter().fold(least_lap, |lap, object| lap.lcm(&object.orbit.period()));
        if lap > LONGEST_LAP {
            return Ok(None);
        }
        let shift = (shift.0 * (lap / period) as i64, shift.1 * (lap / period) as i64);
        let mut guess =
            Guess { lap, shift, fronts: BTreeMap::new(), ends: BTreeMap::new(), wick: None };
        let next = walker.after(&self.state, lap)?;
        let laps = [&self.state, &next, &walker.after(&next, lap)?].map(cell_set);
        // Whether `object` is there so many laps later, moved by this much as seen from the engine.
        let is_there = |object: &Object, lap: usize, (across, down): Shift| {
            let (across, down) = (across + lap as i64 * shift.0, down + lap as i64 * shift.1);
            object
                .at(0)
                .flat_map(Run::cells)
                .all(|cell| laps[lap].contains(&cell.moved(across.into(), down.into())))
        };
        for object in &self.objects {
            let drift = guess.drift_of(object.orbit.period(), object.orbit.shift);
            if drift == (0, 0) {
                continue;
            } else if !(is_there(object, 1, (0, 0)) && is_there(object, 2, (0, 0))) {
                guess.ends.entry(drift).or_default().push(object.clone());
            } else if is_there(object, 1, drift) && !is_there(object, 0, drift) {
                guess.fronts.entry(drift).or_default().push(object.clone());
            }
        }
        Ok(Some(guess))
    }
}

impl Guess {
    /// How far what moves by `shift` in a `period` gets from the engine in a lap.
    fn drift_of(&self, period: u64, shift: Shift) -> Shift {
        let periods = (self.lap / period) as i64;
        (shift.0 * periods - self.shift.0, shift.1 * periods - self.shift.1)
    }
}

fn likely_periods(rhythm: u64) -> impl Iterator<Item = u64> {
    divisors(MOST_IMAGES * rhythm)
}

fn cell_set(life: &Life) -> HashSet<Run> {
    life.cells.all_runs().into_iter().flat_map(Run::cells).collect()
}

/// The least shift within `reach` that puts all of `part` on `cells`.
fn least_shift(part: &[Run], cells: &HashSet<Run>, reach: Coordinate) -> Option<Shift> {
    let shifts = cells.iter().map(|cell| (cell.x - part[0].x, cell.y - part[0].y));
    let near = shifts.filter(|(across, down)| across.abs().max(down.abs()) <= reach);
    let fitting = near
        .filter(|&(across, down)| part.iter().all(|it| cells.contains(&it.moved(across, down))));
    fitting
        .map(|(across, down)| (across as i64, down as i64))
        .min_by_key(|&(x, y)| (x.abs() + y.abs(), x, y))
}

//! The proof that a gun, a puffer, a rake or a stretcher goes on as it does for ever.
//!
//! Seen from its engine, such a pattern has a *core* that is the same in every lap, and some *rays*. Each
//! ray drifts away by a fixed step a lap. It has a *unit* of which each lap adds a copy, such as two
//! gliders, and an *end* that is only carried along, such as the ash that the pattern began with. After `n`
//! laps the pattern should be
//!
//! ```text
//! core + for each ray: unit + (unit + drift) + … + (unit + (n - 1) drift) + (end + n drift)
//! ```
//!
//! That is a guess, and it does not matter how it was come by. It holds for ever if every cell of it, in
//! every generation, follows by the rule from the nine before. Geometry gives the last lap in which parts
//! with different drifts can come near each other. Beyond that, what a cell sees is what some cell saw a
//! lap earlier. So it is enough to run the pattern that far, and to compare each generation with the guess.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::ash::Object;
use super::cell_list::{Cell, cells_of};
use super::orbit::Shift;
use super::walker::{Stopped, Walker};
use crate::Life;
use crate::area::Coordinate;

/// The most cells in all the phases of a lap, which are held at once.
const MOST_CELLS: u128 = 1 << 24;
/// Cells that are further apart than this have no neighbour in common.
const NEAR: i64 = 2;
/// The geometry takes cells together in squares of this side.
const SQUARE: i64 = 16;
/// A guess that holds for this many laps has found the output, even if there can be no proof.
const CONVINCING_LAPS: u64 = 2;

/// What a pattern is thought to be made of. All that is not named here is its core.
pub struct Guess {
    pub lap: u64,
    /// How far the engine goes in a lap.
    pub shift: Shift,
    /// By drift: the foremost objects of its streams, each of which gets a successor in a lap.
    pub fronts: BTreeMap<Shift, Vec<Object>>,
    /// By drift: the objects that are not made again.
    pub ends: BTreeMap<Shift, Vec<Object>>,
    /// The drift of a wick, and a cell in the middle of it.
    pub wick: Option<(Shift, (Coordinate, Coordinate))>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Wrong,
    Likely,
    Proved,
}

/// The sorted cells of each generation of a lap, as seen from the engine.
type Phases = Vec<Vec<Cell>>;

#[derive(Default)]
struct Ray {
    unit: Phases,
    end: Phases,
}

/// A guess, spelled out cell by cell.
struct Model<'guess> {
    guess: &'guess Guess,
    origin: (Coordinate, Coordinate),
    core: Phases,
    rays: BTreeMap<Shift, Ray>,
}

impl Guess {
    /// Puts it to the test on the `start` that it was made for.
    pub fn standing(&self, start: &Life, walker: &mut Walker<'_>) -> Result<Standing, Stopped> {
        let cells_a_lap = start.cells.saturating_count() * u128::from(self.lap);
        if cells_a_lap > MOST_CELLS
            || !walker.affords(cells_a_lap * u128::from(CONVINCING_LAPS + 2))
        {
            return Ok(Standing::Wrong);
        }
        let model = Model::new(self, start, walker)?;
        let mut state = start.clone();
        for lap in 0..=CONVINCING_LAPS {
            if !model.holds_in(lap, &mut state, walker)? {
                return Ok(Standing::Wrong);
            }
        }
        // Only under these rules does a cell follow from nine, with nothing happening in empty space.
        let is_local = start.rule().range() == 1 && !start.rule().fills_the_void();
        let Some(last) = model.last_lap_to_check().filter(|_| is_local) else {
            return Ok(Standing::Likely);
        };
        let growth = state.cells.saturating_count().saturating_sub(start.cells.saturating_count())
            * u128::from(self.lap);
        let laps = u128::from(last.saturating_sub(CONVINCING_LAPS));
        if !walker.affords(
            laps.saturating_mul(cells_a_lap.saturating_add(laps.saturating_mul(growth) / 4)),
        ) {
            return Ok(Standing::Likely);
        }
        for lap in CONVINCING_LAPS + 1..=last {
            if !model.holds_in(lap, &mut state, walker)? {
                return Ok(Standing::Likely);
            }
        }
        let grows = model.rays.values().any(|ray| ray.unit.iter().any(|phase| !phase.is_empty()));
        Ok(if grows { Standing::Proved } else { Standing::Wrong })
    }
}

impl<'guess> Model<'guess> {
    fn new(guess: &'guess Guess, start: &Life, walker: &mut Walker<'_>) -> Result<Self, Stopped> {
        let bounds = start.cells.bounds().unwrap_or_default();
        // The cut through a wick then goes through the origin.
        let origin = guess.wick.map_or((bounds.x.start, bounds.y.start), |(_, middle)| middle);
        let drifts =
            guess.fronts.keys().chain(guess.ends.keys()).chain(guess.wick.iter().map(|it| &it.0));
        let rays = drifts.map(|&drift| (drift, Ray::default())).collect();
        let (mut model, mut state) =
            (Self { guess, origin, core: Vec::new(), rays }, start.clone());
        for phase in 0..guess.lap {
            model.add_phase(phase, &state);
            walker.step(&mut state)?;
        }
        Ok(model)
    }

    fn add_phase(&mut self, phase: u64, state: &Life) {
        let (guess, origin) = (self.guess, self.engine_at(phase));
        let of = |objects: Option<&Vec<Object>>| -> Vec<Cell> {
            cells_of(
                objects.into_iter().flatten().flat_map(|object| object.at(phase.into())),
                origin,
            )
            .collect()
        };
        let ends: HashSet<Cell> =
            guess.ends.values().flat_map(|objects| of(Some(objects))).collect();
        let mut core: Vec<_> =
            cells_of(state.cells.all_runs(), origin).filter(|cell| !ends.contains(cell)).collect();
        for (&drift, ray) in &mut self.rays {
            let (mut front, mut end) = (of(guess.fronts.get(&drift)), of(guess.ends.get(&drift)));
            if guess.wick.is_some_and(|(own, _)| own == drift) {
                end.extend(core.extract_if(.., |cell| dot(drift, cell.place()) >= 0));
                front.extend(
                    core.iter().filter(|cell| dot(drift, cell.place()) >= -dot(drift, drift)),
                );
            }
            ray.unit.push(front.into_iter().map(|cell| cell.moved(drift)).collect());
            ray.end.push(end);
        }
        self.core.push(core);
    }

    /// Where the origin has got to after so many `generations`, going along with the engine by whole cells.
    fn engine_at(&self, generations: u64) -> (Coordinate, Coordinate) {
        let along = |shift: i64| {
            (Coordinate::from(shift) * Coordinate::from(generations))
                .div_euclid(self.guess.lap.into())
        };
        (self.origin.0 + along(self.guess.shift.0), self.origin.1 + along(self.guess.shift.1))
    }

    /// Takes `state` through this `lap`, and says whether it is as guessed in each generation.
    fn holds_in(
        &self,
        lap: u64,
        state: &mut Life,
        walker: &mut Walker<'_>,
    ) -> Result<bool, Stopped> {
        for (phase, core) in self.core.iter().enumerate() {
            let mut expected = core.clone();
            for (&(across, down), ray) in &self.rays {
                for laps in 0..=lap as i64 {
                    let cells = if laps == lap as i64 { &ray.end[phase] } else { &ray.unit[phase] };
                    expected
                        .extend(cells.iter().map(|cell| cell.moved((laps * across, laps * down))));
                }
            }
            expected.sort();
            if !cells_of(
                state.cells.all_runs(),
                self.engine_at(lap * self.guess.lap + phase as u64),
            )
            .eq(expected)
            {
                return Ok(false);
            }
            walker.step(state)?;
        }
        Ok(true)
    }

    /// After this lap no cell sees anything new. `None` if two rays run through each other for ever.
    fn last_lap_to_check(&self) -> Option<u64> {
        let core = squares(self.core.iter().flatten());
        let rays: Vec<_> =
            self.rays.iter().map(|(&drift, ray)| (drift, ray, squares(ray.cells()))).collect();
        let mut last_meeting = 0;
        for (index, (drift, ray, own)) in rays.iter().enumerate() {
            last_meeting = last_meeting.max(last_near((*drift, own), ((0, 0), &core)));
            for (other_drift, other_ray, its) in &rays[..index] {
                if cross(*drift, *other_drift) != 0 || dot(*drift, *other_drift) < 0 {
                    last_meeting = last_meeting.max(last_near((*drift, own), (*other_drift, its)));
                } else if !ray.keeps_to_other_lanes(other_ray, *drift) {
                    let mut pair = [(*drift, *ray), (*other_drift, *other_ray)];
                    pair.sort_by_key(|&(drift, _)| dot(drift, drift));
                    last_meeting = last_meeting.max(laps_to_outrun(pair)?);
                }
            }
        }
        let span = rays.iter().map(|(drift, ray, _)| ray.span(*drift)).max()?;
        // One lap in which all that has met is there, and two for cells that look across the end of a lap.
        Some(last_meeting.saturating_add(span + 3))
    }
}

impl Ray {
    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.unit.iter().chain(&self.end).flatten()
    }

    /// How many laps apart two of its parts can be made, and still be near each other.
    fn span(&self, drift: Shift) -> u64 {
        let along = |cell: &Cell| dot(drift, cell.place());
        let ends = self.unit.iter().flatten().map(along).max().zip(self.cells().map(along).min());
        ends.map_or(0, |(foremost, hindmost)| {
            ((foremost - hindmost + margin(drift)) / dot(drift, drift)) as u64 + 1
        })
    }

    /// Whether it is never near an `other` that drifts the same way at another speed.
    fn keeps_to_other_lanes(&self, other: &Self, drift: Shift) -> bool {
        let lanes = |ray: &Self| -> BTreeSet<i64> {
            ray.cells().map(|cell| cross(drift, cell.place())).collect()
        };
        let (own, margin) = (lanes(self), margin(drift));
        lanes(other)
            .into_iter()
            .all(|lane| own.range(lane - margin..=lane + margin).next().is_none())
    }
}

/// The laps after which the faster of two rays in one direction has left the other behind. It never does if it has a unit.
fn laps_to_outrun([(drift, slower), (faster_drift, faster)]: [(Shift, &Ray); 2]) -> Option<u64> {
    faster.unit.iter().all(Vec::is_empty).then_some(())?;
    let along = |cell: &Cell| dot(drift, cell.place());
    let lead = slower.cells().map(along).max()? - faster.cells().map(along).min()? + margin(drift);
    Some((lead.max(0) / (dot(drift, faster_drift) - dot(drift, drift))) as u64 + 1)
}

/// The most by which the product with `drift`, of either kind, differs for cells that are near each other.
fn margin((across, down): Shift) -> i64 {
    NEAR * (across.abs() + down.abs())
}

pub fn dot(one: Shift, other: Shift) -> i64 {
    one.0 * other.0 + one.1 * other.1
}

fn cross(one: Shift, other: Shift) -> i64 {
    one.0 * other.1 - one.1 * other.0
}

/// The corners of the squares that hold `cells`.
fn squares<'cells>(cells: impl Iterator<Item = &'cells Cell>) -> Vec<Shift> {
    let corner = |(x, y): Shift| (x - x.rem_euclid(SQUARE), y - y.rem_euclid(SQUARE));
    cells.map(|cell| corner(cell.place())).collect::<HashSet<_>>().into_iter().collect()
}

/// At least the most laps that either of two things can have drifted when they are near each other. Each
/// comes as its drift and its squares, and they do not drift the same way.
fn last_near((drift, own): (Shift, &[Shift]), (other, its): (Shift, &[Shift])) -> u64 {
    const REACH: i64 = SQUARE + NEAR;
    // They are near where `i * drift - j * other` is within reach of the `gap` between two squares.
    let laps_across = |gap: Shift| {
        let area = cross(drift, other);
        if area == 0 {
            return laps_to_pass(drift, gap, REACH).max(laps_to_pass(
                (-other.0, -other.1),
                gap,
                REACH,
            ));
        }
        let most = |by: Shift| {
            (cross(gap, by) * area.signum() + REACH * (by.0.abs() + by.1.abs()))
                .div_euclid(area.abs())
        };
        let (i, j) = (most(other), most(drift));
        if i.min(j) < 0 { 0 } else { i.max(j) }
    };
    let gaps = own.iter().flat_map(|own| its.iter().map(move |its| (its.0 - own.0, its.1 - own.1)));
    gaps.map(laps_across).max().unwrap_or(0) as u64
}

/// The most laps after which a `drift` is within `reach` of a `gap`, or 0 if it never is.
fn laps_to_pass(drift: Shift, gap: Shift, reach: i64) -> i64 {
    let (mut first, mut last) = (0, if drift == (0, 0) { 0 } else { i64::MAX });
    for (step, gap) in [(drift.0, gap.0), (drift.1, gap.1)] {
        let ahead = gap * step.signum();
        match step.abs() {
            0 if gap.abs() > reach => return 0,
            0 => {}
            step => {
                (first, last) = (
                    first.max((ahead - reach).div_euclid(step)),
                    last.min((ahead + reach).div_euclid(step)),
                )
            }
        }
    }
    if first <= last { last } else { 0 }
}

//! A pattern as separate objects that each repeat, and the proof that they will never meet.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use ghostline_core::World;
use num_integer::Integer;

use super::collection;
use super::orbit::{Orbit, Shift, alone};
use super::separate::{COST_OF_SEPARATING, separate, separate_machines};
use super::walker::Walker;
use crate::area::{Area, Coordinate, Run};
use crate::{Life, grid::Grid};

/// Larger patterns are not taken apart.
pub const MOST_CELLS: u128 = 1 << 21;
/// The most cell generations that taking one apart, or checking it, may come to.
pub const MOST_EFFORT: u128 = 1 << 26;
/// The same for the second way to take one apart. A larger machine would have too large an orbit.
const MOST_LINKING_EFFORT: u128 = 1 << 21;
/// Objects at rest with a longer common period are run only beside their neighbours, and not all together.
const LONGEST_COMMON_PERIOD: u64 = 60;
/// About what a cell takes while its pattern is taken apart.
const CELL_BYTES: u128 = 512;
/// Far out, a float cannot tell a hit from a near miss. Times this close count as a hit.
const ROUNDING: f64 = 1e-12;
/// Things with this many empty cells between them have no neighbour in common.
const CLEARANCE: f64 = 2.0;

/// An orbit, moved by this much.
#[derive(Clone)]
pub struct Object {
    pub orbit: Rc<Orbit>,
    x: Coordinate,
    y: Coordinate,
}

pub struct Ash {
    pub objects: Vec<Object>,
    /// How many generations after the state that was given the objects are in their first phase.
    pub delay: u64,
    /// The state then.
    pub state: Life,
}

pub enum Course {
    /// There are several fleets, and each goes on for ever as it would alone.
    Apart,
    /// Nothing moves, and each object goes on for ever as it would alone.
    AtRest,
    /// No two of them come near each other until this many generations after their first phase.
    Meeting(u64),
    Unclear,
}

/// Finds the orbits of groups of cells, each shape only once.
pub struct Orbits<'life> {
    like: &'life Life,
    longest: u64,
    known: HashMap<Vec<Run>, Option<Rc<Orbit>>>,
}

impl<'life> Orbits<'life> {
    pub fn new(like: &'life Life, longest: u64) -> Self {
        Self { like, longest, known: HashMap::default() }
    }

    pub fn object(&mut self, group: &[Run]) -> Option<Object> {
        let &Run { x, y, .. } = group.first()?;
        let shape = group.iter().map(|run| run.moved(-x, -y)).collect();
        let orbit = self.known.entry(shape).or_insert_with_key(|shape| {
            Orbit::of(&alone(self.like, shape.iter().copied()), self.longest).map(Rc::new)
        });
        Some(Object { orbit: orbit.clone()?, x, y })
    }
}

impl Ash {
    /// Tries periods from about `likely` up to `longest`. `shift` is how far the whole moves in the
    /// likely one, if it is known to.
    pub fn find(
        life: &Life,
        likely: u64,
        longest: u64,
        shift: Shift,
        walker: &Walker<'_>,
    ) -> Option<Self> {
        let population = life.cells.saturating_count();
        let room =
            (life.settings.memory_limit() as u128 / CELL_BYTES).clamp(MOST_CELLS / 4, MOST_CELLS);
        (life.settings.grid == Grid::PLANE && population <= room).then_some(())?;
        let delays = |first: u64, effort: u128| {
            let delays = std::iter::successors(Some(first), |delay| Some(4 * delay));
            delays.take_while(move |&it| {
                let cells = population * u128::from(it);
                it <= longest.max(8)
                    && cells <= effort
                    && walker.affords(cells * COST_OF_SEPARATING)
            })
        };
        let from = |groups: Vec<Vec<Run>>, delay| {
            let mut state = life.clone();
            state.advance(delay);
            let mut orbits = Orbits::new(&state, delay);
            let objects = groups.iter().map(|group| orbits.object(group)).collect::<Option<_>>()?;
            let is_whole = !walker.is_cancelled() && state.outgrown.is_none();
            is_whole.then_some(Self { objects, delay, state })
        };
        let is_cancelled = || walker.is_cancelled();
        let mut tries = delays(likely.max(8), MOST_EFFORT);
        tries.find_map(|delay| from(separate(life, delay, is_cancelled), delay)).or_else(|| {
            delays(likely, MOST_LINKING_EFFORT).take(2).find_map(|delay| {
                let laps = (delay / likely) as i64;
                let shift = (shift.0 * laps, shift.1 * laps);
                from(separate_machines(life, delay, shift, is_cancelled), delay)
            })
        })
    }

    /// What becomes of its *fleets*, as the objects of one velocity are called.
    pub fn course(&self, walker: &Walker<'_>) -> Course {
        let mut fleets: BTreeMap<_, Vec<&Object>> = BTreeMap::new();
        for object in &self.objects {
            let (period, (across, down)) = (object.orbit.period() as i64, object.orbit.shift);
            let common = period.gcd(&across).gcd(&down);
            fleets.entry([period, across, down].map(|it| it / common)).or_default().push(object);
        }
        let further = Coordinate::from(self.state.rule().range() - 1);
        let hull = |object: &&Object| {
            let Hull { area, velocity } = object.hull();
            Hull { area: area.grown(further), velocity }
        };
        let hulls: Vec<Vec<Hull>> =
            fleets.values().map(|fleet| fleet.iter().map(hull).collect()).collect();
        let pairs = (1..hulls.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let meetings = pairs.flat_map(|(one, other)| {
            let others = &hulls[other];
            hulls[one].iter().flat_map(move |one| others.iter().filter_map(|it| one.meeting(it)))
        });
        let keep_formation = || fleets.values().all(|fleet| self.keeps_formation(fleet, walker));
        match meetings.min() {
            Some(generations) => Course::Meeting(generations),
            None if fleets.len() > 1 && keep_formation() => Course::Apart,
            None if fleets.keys().eq([&[1, 0, 0]]) && keep_formation() => Course::AtRest,
            None => Course::Unclear,
        }
    }

    /// Whether `state` is just these objects, that many `generations` after their first phase.
    pub fn is_all_of(&self, state: &Life, generations: Coordinate) -> bool {
        is_made_of(state, self.objects.iter(), generations)
    }

    /// The period of what stays in its place, if anything does.
    pub fn period(&self) -> Option<u64> {
        common_period(self.resting())
    }

    /// Where those objects lie.
    pub fn home(&self) -> Option<Area> {
        self.resting().map(|object| object.hull().area).reduce(Area::union)
    }

    fn resting(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.orbit.shift == (0, 0))
    }

    fn keeps_formation(&self, fleet: &[&Object], walker: &Walker<'_>) -> bool {
        let is_at_rest = fleet.iter().all(|object| object.orbit.shift == (0, 0));
        let is_slow =
            common_period(fleet.iter().copied()).is_none_or(|it| it > LONGEST_COMMON_PERIOD);
        if is_at_rest && is_slow && self.state.rule().range() == 1 {
            return collection::neighbors(fleet).iter().all(|set| self.run_together(set, walker));
        }
        self.run_together(fleet, walker)
    }

    /// Runs them through all their phases, after which they stand to each other as at first.
    fn run_together(&self, fleet: &[&Object], walker: &Walker<'_>) -> bool {
        let mut together = alone(&self.state, fleet.iter().flat_map(|object| object.at(0)));
        let population = together.cells.saturating_count();
        let period = common_period(fleet.iter().copied()).filter(|&it| {
            population * u128::from(it) <= MOST_EFFORT
                && walker.affords(population * u128::from(it))
        });
        period.is_some_and(|period| {
            (1..=period).all(|generation| {
                together.step();
                !walker.is_cancelled()
                    && together.outgrown.is_none()
                    && is_made_of(&together, fleet.iter().copied(), generation.into())
            })
        })
    }
}

fn is_made_of<'ash>(
    state: &Life,
    objects: impl Iterator<Item = &'ash Object> + Clone,
    generations: Coordinate,
) -> bool {
    let runs = || objects.clone().flat_map(|object| object.at(generations));
    // The count comes first, since it is quicker, and since objects might overlap.
    state.cells.saturating_count() == runs().map(|run| run.length as u128).sum()
        && state.cells == alone(state, runs()).cells
}

fn common_period<'ash>(objects: impl Iterator<Item = &'ash Object>) -> Option<u64> {
    let mut periods = objects.map(|object| object.orbit.period());
    let first = periods.next()?;
    periods.try_fold(first, |common, period| (common / common.gcd(&period)).checked_mul(period))
}

/// The processor can convert only the shorter integer by itself, and a census does this very often.
fn as_float(distance: Coordinate) -> f64 {
    i64::try_from(distance).map_or_else(|_| std::hint::black_box(distance) as f64, |it| it as f64)
}

/// A box that moves evenly, and always holds an object.
pub struct Hull {
    area: Area,
    velocity: [f64; 2],
}

impl Object {
    pub fn at(&self, generations: Coordinate) -> impl Iterator<Item = Run> {
        self.orbit.at(generations).map(|run| run.moved(self.x, self.y))
    }

    fn hull(&self) -> Hull {
        Hull::of(&self.orbit).moved(self.x, self.y)
    }
}

impl Hull {
    pub fn of(orbit: &Orbit) -> Self {
        let (period, (across, down)) = (orbit.period() as i64, orbit.shift);
        let comoving = (0..period).flat_map(|phase| {
            let [left, up] = [across, down].map(|shift| Coordinate::from(shift * phase / period));
            orbit.at(phase.into()).map(move |run| run.area().moved(-left, -up))
        });
        // The margin makes up for the rounding just above.
        let area = comoving.reduce(Area::union).unwrap_or_default().grown(1);
        Self { area, velocity: [across, down].map(|shift| shift as f64 / period as f64) }
    }

    pub fn moved(&self, across: Coordinate, down: Coordinate) -> Self {
        Self { area: self.area.moved(across, down), velocity: self.velocity }
    }

    /// Whether there is a time from now on at which they are near on both axes.
    pub fn will_meet(&self, other: &Self) -> bool {
        self.meeting(other).is_some()
    }

    /// The first such time, in generations.
    fn meeting(&self, other: &Self) -> Option<u64> {
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (axis, (own, its)) in
            [(&self.area.x, &other.area.x), (&self.area.y, &other.area.y)].into_iter().enumerate()
        {
            // They are near while this one has gained on the other by between these distances.
            let least = as_float(its.start - own.end) - CLEARANCE;
            let most = as_float(its.end - own.start) + CLEARANCE;
            let gain = self.velocity[axis] - other.velocity[axis];
            if gain != 0.0 {
                let (one, other) = (least / gain, most / gain);
                (from, until) = (one.min(other).max(from), one.max(other).min(until));
            } else if least > 0.0 || most < 0.0 {
                return None;
            }
        }
        let from = from * (1.0 - ROUNDING);
        (from <= until).then_some(from as u64)
    }
}

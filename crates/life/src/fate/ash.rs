//! A pattern as separate objects that each repeat, and the proof that they will never meet.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use ghostline_core::World;
use num_integer::Integer;

use super::orbit::{Orbit, alone};
use super::separate::separate;
use super::walker::Walker;
use crate::area::{Area, Coordinate, Run};
use crate::{Life, grid::Grid};

/// Larger patterns are not taken apart.
pub const MOST_CELLS: u128 = 1 << 21;
/// The most cell generations that taking one apart, or checking it, may come to.
const MOST_EFFORT: u128 = 1 << 26;
/// Things with this many empty cells between them have no neighbour in common.
const CLEARANCE: f64 = 2.0;

/// An orbit, moved by this much.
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
    /// Tries periods from about `likely` up to `longest`.
    pub fn find(life: &Life, likely: u64, longest: u64, walker: &Walker<'_>) -> Option<Self> {
        let population = life.cells.saturating_count();
        (life.settings.grid == Grid::PLANE && population <= MOST_CELLS).then_some(())?;
        let delays = std::iter::successors(Some(likely.max(8)), |delay| Some(4 * delay));
        let mut delays = delays
            .take_while(|&it| it <= longest.max(8) && population * u128::from(it) <= MOST_EFFORT);
        delays.find_map(|delay| {
            let groups = separate(life, delay, || walker.is_cancelled());
            let mut state = life.clone();
            state.advance(delay);
            let mut orbits = Orbits::new(&state, delay);
            let objects = groups.iter().map(|group| orbits.object(group)).collect::<Option<_>>()?;
            (!walker.is_cancelled()).then_some(Self { objects, delay, state })
        })
    }

    /// Whether it has more than one *fleet*, as the objects of one velocity are called, and each of
    /// them goes on for ever as it would alone.
    pub fn flies_apart(&self, walker: &Walker<'_>) -> bool {
        let mut fleets: BTreeMap<_, Vec<&Object>> = BTreeMap::new();
        for object in &self.objects {
            let (period, (across, down)) = (object.orbit.period() as i64, object.orbit.shift);
            let common = period.gcd(&across).gcd(&down);
            fleets.entry([period, across, down].map(|it| it / common)).or_default().push(object);
        }
        let hulls: Vec<Vec<Hull>> =
            fleets.values().map(|fleet| fleet.iter().map(|it| it.hull()).collect()).collect();
        let stay_apart = |one: &[Hull], other: &[Hull]| {
            one.iter().all(|one| other.iter().all(|it| !one.will_meet(it)))
        };
        fleets.len() > 1
            && (1..hulls.len())
                .all(|one| hulls[..one].iter().all(|other| stay_apart(&hulls[one], other)))
            && fleets.values().all(|fleet| self.keeps_formation(fleet, walker))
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

    /// Runs them together through all their phases, after which they stand to each other as at first.
    fn keeps_formation(&self, fleet: &[&Object], walker: &Walker<'_>) -> bool {
        let mut together = alone(&self.state, fleet.iter().flat_map(|object| object.at(0)));
        let population = together.cells.saturating_count();
        let period = common_period(fleet.iter().copied())
            .filter(|&it| population * u128::from(it) <= MOST_EFFORT);
        period.is_some_and(|period| {
            (1..=period).all(|generation| {
                together.step();
                !walker.is_cancelled()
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

/// A box that moves evenly, and always holds an object.
pub struct Hull {
    area: Area,
    velocity: [f64; 2],
}

impl Object {
    fn at(&self, generations: Coordinate) -> impl Iterator<Item = Run> {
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
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (axis, (own, its)) in
            [(&self.area.x, &other.area.x), (&self.area.y, &other.area.y)].into_iter().enumerate()
        {
            // They are near while this one has gained on the other by between these distances.
            let least = (its.start - own.end) as f64 - CLEARANCE;
            let most = (its.end - own.start) as f64 + CLEARANCE;
            let gain = self.velocity[axis] - other.velocity[axis];
            if gain != 0.0 {
                let (one, other) = (least / gain, most / gain);
                (from, until) = (one.min(other).max(from), one.max(other).min(until));
            } else if least > 0.0 || most < 0.0 {
                return false;
            }
        }
        from <= until
    }
}

//! Rolling physics: uniform discs of mass 1 among two-sided walls.
//!
//! A ball's frame is a chain of *legs* of constant acceleration, each of which ends at the true time
//! of an event: it meets a wall or a ball, leaves a wall's end, grips, or stops. Balls that lean on
//! each other would have no end of events, so a *pile* of them is solved as a whole instead.
//!
//! Saved levels depend on every bit of this. A change that moves one needs a new [`Version`], beside
//! the old. No result depends on the order of the walls or on the shape of an index.

mod contact;
mod crowd;
mod events;
mod grid;
mod impact;
mod leg;
mod motion;
mod pairs;
mod pile;
mod pivot;
mod runner;
mod segment;
mod surroundings;
mod tree;
mod trespass;

pub use crowd::step;
pub use motion::Motion;
pub use pile::Load;
pub use runner::Runner;
pub use segment::Segment;
pub use surroundings::Surroundings;
pub use tree::Tree;

use crate::extremes::Extremes;
use crate::vector::Vector;
use tree::Corridor;

/// The editions of this physics. They differ only in piles, so a lone ball has the same bits in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// A pile can be crushed, and can gain energy. Files that name no version have this one.
    First = 1,
    Second = 2,
}

impl Version {
    pub const NEWEST: Self = Self::Second;

    /// The version that a file or a parameter means by `number`, which is no later than the newest.
    pub fn numbered(number: u64) -> Self {
        if number < Self::Second as u64 { Self::First } else { Self::Second }
    }
}

/// A bounce that would rise by fewer pixels than this is none. Without such a rule a ball would bounce
/// endlessly often before it came to rest.
const LOWEST_BOUNCE: f64 = 0.004;
/// A speed below this, or below this share of another, is what rounding has left of none.
const STILL: f64 = 1e-13;
/// No bounce adds energy past this speed.
const TOP_SPEED: f64 = 10_000.0;

/// All that acts on a ball, except for other balls.
#[derive(Clone, Copy)]
pub struct Laws<'walls> {
    pub version: Version,
    pub gravity: Vector,
    pub radius: f64,
    pub restitution: f64,
    pub friction: f64,
    pub resistance: f64,
    pub walls: &'walls [&'walls Tree],
}

impl<'walls> Laws<'walls> {
    /// Makes `near` hold every wall that a ball may touch during `motion`.
    #[inline]
    fn find_walls(&self, motion: &Motion, duration: f64, near: &mut Vec<&'walls Segment>) {
        let corridor = Corridor::new(motion.chord(duration), self.radius + motion.sag(duration));
        near.clear();
        self.walls.iter().for_each(|tree| tree.root().find(&corridor, near));
    }

    /// The share of its speed that comes back in a bounce.
    fn rebound(&self, is_bouncy: bool, velocity: Vector) -> f64 {
        let restitution = if is_bouncy { self.restitution.at_least(1.0) } else { self.restitution };
        let is_too_fast = velocity.length_squared() > TOP_SPEED * TOP_SPEED;
        if is_too_fast { restitution.at_most(1.0) } else { restitution }
    }
}

/// Whether something that leaves at `speed` and is pressed back by `load` hardly leaves at all.
fn is_too_low(speed: f64, load: f64) -> bool {
    speed * speed <= 2.0 * LOWEST_BOUNCE * load
}

/// The direction along a surface. A ball rolls on it when its rim speed cancels its speed this way.
fn tangent(normal: Vector) -> Vector {
    -normal.perp()
}

use ghostline_core::Point;

use crate::settings::{Physics, Settings};
use crate::vector::{Vector, point};

/// The state of one ball.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ball {
    pub(crate) center: Vector,
    pub(crate) velocity: Vector,
    pub(crate) angle: f64,
    /// Its spin times its radius.
    pub(crate) rim: f64,
    /// For how many frames it has hardly moved in a pile.
    pub(crate) calm: u8,
}

impl Ball {
    pub(crate) fn spawned(center: Vector, settings: &Settings) -> Self {
        let exact = Self { center, velocity: settings.launch, ..Self::default() };
        match settings.physics {
            Physics::Classic => crate::classic::Ball::from(exact).into(),
            Physics::Rolling => exact,
        }
    }

    /// Where its middle is.
    pub fn center(&self) -> Point {
        point(self.center)
    }

    /// Pixels a frame.
    pub fn velocity(&self) -> Point {
        point(self.velocity)
    }

    /// How far it has turned, anticlockwise in radians. This is never wrapped.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// How fast its rim turns about its middle, anticlockwise in pixels a frame. Classic balls have none.
    pub fn rim_speed(&self) -> f64 {
        self.rim
    }

    /// That of a uniform disc of mass 1.
    pub(crate) fn kinetic_energy(&self) -> f64 {
        self.velocity.length_squared() / 2.0 + self.rim * self.rim / 4.0
    }

    pub(crate) fn numbers(&self) -> [f64; 7] {
        let Self { center, velocity, angle, rim, calm } = *self;
        [center.x, center.y, velocity.x, velocity.y, angle, rim, calm.into()]
    }
}

/// A very bouncy classic ball can overflow, and must still equal itself afterwards.
impl PartialEq for Ball {
    fn eq(&self, other: &Self) -> bool {
        let is_same =
            |(ours, theirs): (&f64, &f64)| ours == theirs || (ours.is_nan() && theirs.is_nan());
        self.numbers().iter().zip(&other.numbers()).all(is_same)
    }
}

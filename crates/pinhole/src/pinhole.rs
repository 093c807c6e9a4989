use std::io::{self, Write};
use std::sync::Arc;

use ghostline_core::{InputError, Point, Rect, text::Located};

use crate::walls::{Wall, Walls};
use crate::{level, settings::Settings, vector::Vector};

pub(crate) const WINDOW: Rect = Rect::new(-320.0, -240.0, 640.0, 480.0);
/// Keeps the squares of lengths far from overflowing.
const FARTHEST: f32 = 1e9;
pub(crate) const MOST_WALLS: usize = 1_000_000;
pub(crate) const MOST_BALLS: usize = 10_000;

/// A game of Pinhole. Lengths are pixels and time is frames. The origin is the middle of a 640 x 480
/// window, and y points up.
///
/// ```
/// # use ghostline_core::World;
/// # use ghostline_pinhole::Pinhole;
/// let mut game = Pinhole::default();
/// game.add_wall((-80.0, 120.0), (200.0, -20.0))?;
/// game.advance(200);
/// assert!(game.balls()[0].center().x > 50.0);
/// # Ok::<(), ghostline_pinhole::PinholeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pinhole {
    /// One for each spawn.
    pub(crate) balls: Vec<Ball>,
    /// Never empty.
    pub(crate) spawns: Arc<Vec<Vector>>,
    /// The classic physics never looks at it. It is kept for the files.
    pub(crate) goal: [Vector; 2],
    pub(crate) walls: Walls,
    pub(crate) settings: Settings,
}

/// The state of one ball. Balls pass through each other.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub(crate) center: Vector,
    pub(crate) velocity: Vector,
    pub(crate) angle: f32,
}

/// Why a [`Pinhole`] could not be made or changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PinholeError {
    /// The file is not JSON of a level's shape.
    #[error(transparent)]
    Format(#[from] Located<String>),
    /// The file gives a parameter a bad value.
    #[error(transparent)]
    Setting(#[from] InputError),
    /// A coordinate is too large, or is not a number.
    #[error("the coordinate {0:e} is past the limit of {FARTHEST:e} pixels from the origin")]
    TooFar(f64),
    /// There are too many walls or balls.
    #[error("the level is past the limit of {MOST_WALLS} walls and {MOST_BALLS} balls")]
    TooMany,
    /// The file has a state for some balls only.
    #[error("`balls` must have one entry for each spawn")]
    Unmatched,
    /// The file has a later format version than this release knows.
    #[error("the level has format version {0} and needs a newer Ghostline")]
    Newer(u64),
}

impl Ball {
    pub(crate) fn spawned(center: Vector, settings: &Settings) -> Self {
        Self { center, velocity: settings.launch, angle: 0.0 }
    }

    /// Where its middle is.
    pub fn center(&self) -> Point {
        self.center.into()
    }

    /// Pixels a frame.
    pub fn velocity(&self) -> Point {
        self.velocity.into()
    }

    /// How far it has turned, anticlockwise in radians. This is never wrapped.
    pub fn angle(&self) -> f64 {
        self.angle.into()
    }

    pub(crate) fn numbers(&self) -> [f32; 5] {
        [self.center.x, self.center.y, self.velocity.x, self.velocity.y, self.angle]
    }
}

/// A very bouncy ball can overflow, and must still equal itself afterwards.
impl PartialEq for Ball {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.numbers().into_iter().zip(other.numbers());
        pairs.all(|(ours, theirs)| ours == theirs || (ours.is_nan() && theirs.is_nan()))
    }
}

/// The original's level: two side walls, and a floor with a gap in it.
impl Default for Pinhole {
    fn default() -> Self {
        let walls = [
            [(-320.0, -239.0), (-213.333_33, -239.0)],
            [(-160.0, -239.0), (320.0, -239.0)],
            [(-319.0, -240.0), (-319.0, 240.0)],
            [(319.0, -240.0), (319.0, 240.0)],
        ];
        let walls = walls.map(|wall| wall.map(|(x, y)| Vector::new(x, y))).to_vec();
        let (spawn, settings) = (Vector::new(0.0, 240.0), Settings::default());
        Self {
            balls: vec![Ball::spawned(spawn, &settings)],
            spawns: Arc::new(vec![spawn]),
            goal: [Vector::new(0.0, -240.0), Vector::new(20.0, 0.0)],
            walls: Walls::new(walls, Vec::new(), None),
            settings,
        }
    }
}

impl Pinhole {
    /// Reads a `.pinhole` file.
    pub fn from_level(text: &str) -> Result<Self, PinholeError> {
        level::read(text).map(|(_, game)| game)
    }

    /// Writes a `.pinhole` file that says it is frame `step`, and has the same future as this game.
    pub fn write_level(&self, step: u64, out: impl Write) -> io::Result<()> {
        level::write(self, step, out)
    }

    /// The balls.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// Adds a ball, which starts and restarts at `spawn`.
    pub fn add_ball(&mut self, spawn: impl Into<Point>) -> Result<(), PinholeError> {
        let spawn = within_limits(spawn.into())?;
        if self.balls.len() >= MOST_BALLS {
            return Err(PinholeError::TooMany);
        }
        Arc::make_mut(&mut self.spawns).push(spawn);
        self.balls.push(Ball::spawned(spawn, &self.settings));
        Ok(())
    }

    /// Draws a wall, as a player would.
    pub fn add_wall(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<(), PinholeError> {
        let wall: Wall = [within_limits(from.into())?, within_limits(to.into())?];
        if self.walls.level().len() + self.walls.drawn().len() >= MOST_WALLS {
            return Err(PinholeError::TooMany);
        }
        self.walls.drawn_mut().push(wall);
        Ok(())
    }

    /// Puts the balls back at their spawns, and keeps the walls.
    pub fn restart(&mut self) {
        self.balls = self.spawned_balls();
    }

    pub(crate) fn spawned_balls(&self) -> Vec<Ball> {
        self.spawns.iter().map(|&spawn| Ball::spawned(spawn, &self.settings)).collect()
    }

    /// Whether every ball is clear of the window and the walls, and moving away for good.
    pub(crate) fn all_have_escaped(&self) -> bool {
        let window = WINDOW.grown(self.settings.radius.into());
        let area =
            self.walls.reach(self.settings.radius).map_or(window, |walls| walls.union(window));
        let gravity = self.settings.gravity;
        self.balls.iter().all(|ball| {
            let (at, velocity) = (ball.center(), ball.velocity);
            !ball.center.is_finite()
                || (at.x < area.min.x && velocity.x <= 0.0 && (velocity.x < 0.0 || gravity != 0.0))
                || (at.x > area.max.x && velocity.x >= 0.0 && (velocity.x > 0.0 || gravity != 0.0))
                || (at.y < area.min.y && velocity.y < 0.0 && gravity >= 0.0)
                || (at.y > area.max.y && velocity.y > 0.0 && gravity <= 0.0)
        })
    }
}

pub(crate) fn within_limits(point: Point) -> Result<Vector, PinholeError> {
    let limit = f64::from(FARTHEST);
    match [point.x, point.y].into_iter().find(|coordinate| !(-limit..=limit).contains(coordinate)) {
        Some(coordinate) => Err(PinholeError::TooFar(coordinate)),
        None => Ok(point.into()),
    }
}

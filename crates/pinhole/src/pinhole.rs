use std::io::{self, Write};

use ghostline_core::{Point, Rect};

use crate::classic::Neighborhoods;
use crate::course::{Course, Zone};
use crate::limits::{MOST_BALLS, MOST_MARKS, MOST_PIECES, within_limits};
use crate::vector::{Vector, vector};
use crate::walls::{Wall, Walls};
use crate::{
    Ball, PinholeError, edit::Gesture, level, rolling::Load, score::Score, settings::Settings,
    shared::Shared,
};

pub(crate) const WINDOW: Rect = Rect::new(-320.0, -240.0, 640.0, 480.0);

/// A game of Pinhole. Lengths are pixels and time is frames. The origin is the middle of a 640 x 480
/// window, and y points up.
///
/// ```
/// # use ghostline_core::{Input, World};
/// # use ghostline_pinhole::Pinhole;
/// let mut game = Pinhole::default();
/// game.apply(&Input::set("physics", "rolling"))?;
/// game.add_wall((-80.0, 120.0), (200.0, -20.0))?;
/// game.advance(200);
/// assert!(game.balls()[0].center().x > 50.0);
/// # Ok::<(), ghostline_pinhole::PinholeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pinhole {
    /// One for each spawn.
    pub(crate) balls: Vec<Ball>,
    pub(crate) loads: Vec<Load>,
    pub(crate) score: Score,
    pub(crate) course: Shared<Course>,
    pub(crate) level: Shared<Walls>,
    /// The player's walls. There are none in the editor.
    pub(crate) drawn: Shared<Walls>,
    pub(crate) settings: Settings,
    /// What the pointer is in the middle of.
    pub(crate) gesture: Option<Gesture>,
    pub(crate) neighborhoods: Neighborhoods,
}

/// The original's level: two side walls, and a floor with a gap in it. Like the original's files it
/// has version 1 of rolling physics, so set `physics-version` to 2 before making a pile in it.
impl Default for Pinhole {
    fn default() -> Self {
        let walls = [
            [(-320.0, -239.0), (-213.333_33, -239.0)],
            [(-160.0, -239.0), (320.0, -239.0)],
            [(-319.0, -240.0), (-319.0, 240.0)],
            [(319.0, -240.0), (319.0, 240.0)],
        ];
        let course = Course {
            spawns: vec![Vector::new(0.0, 240.0)],
            goal: Some(Zone { corner: Vector::new(0.0, -240.0), size: Vector::new(20.0, 0.0) }),
            ..Course::default()
        };
        Self::new(
            course,
            walls.map(|ends| Wall::straight(ends.map(Vector::from))).into(),
            Settings::default(),
        )
    }
}

impl Pinhole {
    pub(crate) fn new(course: Course, walls: Vec<Wall>, settings: Settings) -> Self {
        let mut game = Self {
            balls: Vec::new(),
            loads: Vec::new(),
            score: Score::default(),
            course: Shared::new(course),
            level: Shared::new(Walls::new(walls)),
            drawn: Shared::default(),
            settings,
            gesture: None,
            neighborhoods: Neighborhoods::default(),
        };
        game.restart();
        game
    }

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

    /// The points along each wall: first the level's walls, and then the player's.
    #[doc(hidden)]
    pub fn wall_points(&self) -> Vec<Vec<Point>> {
        let points = |wall: &Wall| wall.points.iter().map(|at| Point::new(at.x, at.y)).collect();
        self.level.iter().chain(self.drawn.iter()).map(points).collect()
    }

    /// Adds a ball, which starts and restarts at `spawn`.
    pub fn add_ball(&mut self, spawn: impl Into<Point>) -> Result<(), PinholeError> {
        let spawn = within_limits(vector(spawn.into()))?;
        if self.balls.len() >= MOST_BALLS {
            return Err(PinholeError::TooMany);
        }
        self.course.change().spawns.push(spawn);
        self.balls.push(Ball::spawned(spawn, &self.settings));
        Ok(())
    }

    /// Adds a wall to the player's, heedless of the ink and the zones.
    pub fn add_wall(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<(), PinholeError> {
        let ends = [within_limits(vector(from.into()))?, within_limits(vector(to.into()))?];
        if self.piece_count() >= MOST_PIECES {
            return Err(PinholeError::TooMany);
        }
        self.gesture = None;
        self.own_walls_mut().push(Wall::straight(ends));
        self.disturb();
        Ok(())
    }

    /// Puts the balls back at their spawns and the stars in their places, and keeps the walls.
    pub fn restart(&mut self) {
        (self.balls, self.loads, self.score) = (self.spawned_balls(), Vec::new(), Score::default());
    }

    pub(crate) fn spawned_balls(&self) -> Vec<Ball> {
        self.course.spawns.iter().map(|&spawn| Ball::spawned(spawn, &self.settings)).collect()
    }

    /// The walls that the tools act on.
    pub(crate) fn own_walls(&self) -> &Walls {
        if self.settings.is_editing { &self.level } else { &self.drawn }
    }

    pub(crate) fn own_walls_mut(&mut self) -> &mut Walls {
        if self.settings.is_editing { &mut self.level } else { &mut self.drawn }.change()
    }

    /// Must follow every change of the level or the settings. A puzzle starts again, or else its ink
    /// could be used over and over on the way.
    pub(crate) fn disturb(&mut self) {
        self.neighborhoods = Neighborhoods::default();
        self.balls.iter_mut().for_each(|ball| ball.calm = 0);
        if self.settings.is_editing || self.settings.is_puzzle() {
            self.restart();
        }
    }

    /// The straight pieces of all the walls, which is what the limit on walls counts.
    fn piece_count(&self) -> usize {
        self.level.piece_count() + self.drawn.piece_count()
    }

    pub(crate) fn check_size(&self) -> Result<(), PinholeError> {
        let Course { spawns, stars, hazards, no_draw, .. } = &*self.course;
        let fits = self.piece_count() <= MOST_PIECES
            && spawns.len() <= MOST_BALLS
            && stars.len() + hazards.len() + no_draw.len() <= MOST_MARKS;
        if fits { Ok(()) } else { Err(PinholeError::TooMany) }
    }
}

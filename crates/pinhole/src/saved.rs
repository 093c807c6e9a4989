//! A game as JSON. The original's level is the part that must be there; everything else is left out
//! where it has its default, and the original passes over it.

use std::sync::Arc;

use ghostline_core::{Input, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::pinhole::{MOST_BALLS, MOST_WALLS, within_limits};
use crate::walls::{Wall, Walls};
use crate::{Ball, Pinhole, PinholeError, settings::Settings, vector::Vector};

pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    physics: Option<String>,
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    parameters: serde_json::Map<String, serde_json::Value>,
    goal: [Place; 2],
    spawn: Place,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_spawns: Vec<Place>,
    walls: Vec<[Place; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    drawn: Vec<[Place; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dragged: Option<[Place; 2]>,
    /// x, y, vx, vy and theta, unless every ball is at its spawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    balls: Option<Vec<[Number; 5]>>,
}

/// A point that is checked as it is read, so that an error has its line.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "[f32; 2]")]
struct Place(f32, f32);

impl TryFrom<[f32; 2]> for Place {
    type Error = PinholeError;

    fn try_from([x, y]: [f32; 2]) -> Result<Self, PinholeError> {
        within_limits(Vector::new(x, y).into()).map(place)
    }
}

fn place(vector: Vector) -> Place {
    Place(vector.x, vector.y)
}

fn vector(Place(x, y): Place) -> Vector {
    Vector::new(x, y)
}

/// A ball's numbers may have overflowed, and JSON has no numbers for that.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
enum Number {
    /// Widened, which reads back exactly at either precision.
    Finite(f64),
    Overflowed(Overflow),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Overflow {
    Infinity,
    MinusInfinity,
    NotANumber,
}

impl From<f32> for Number {
    fn from(number: f32) -> Self {
        match number {
            f32::INFINITY => Self::Overflowed(Overflow::Infinity),
            f32::NEG_INFINITY => Self::Overflowed(Overflow::MinusInfinity),
            _ if number.is_nan() => Self::Overflowed(Overflow::NotANumber),
            _ => Self::Finite(number.into()),
        }
    }
}

impl From<Number> for f32 {
    fn from(number: Number) -> Self {
        match number {
            Number::Finite(number) => number as f32,
            Number::Overflowed(Overflow::Infinity) => f32::INFINITY,
            Number::Overflowed(Overflow::MinusInfinity) => f32::NEG_INFINITY,
            Number::Overflowed(Overflow::NotANumber) => f32::NAN,
        }
    }
}

impl Saved {
    pub fn of(game: &Pinhole) -> Self {
        let places = |walls: &[Wall]| walls.iter().map(|wall| wall.map(place)).collect();
        let defaults = Settings::default().values();
        let changed =
            game.settings.values().into_iter().filter(|setting| !defaults.contains(setting));
        let moved = game.balls != game.spawned_balls();
        Self {
            version: None,
            step: None,
            physics: None,
            parameters: changed
                .map(|(it, value)| (it.name.into(), value.as_number().into()))
                .collect(),
            goal: game.goal.map(place),
            spawn: place(game.spawns[0]),
            more_spawns: game.spawns[1..].iter().copied().map(place).collect(),
            walls: places(game.walls.level()),
            drawn: places(game.walls.drawn()),
            dragged: game.walls.dragged.map(|wall| wall.map(place)),
            balls: moved
                .then(|| game.balls.iter().map(|ball| ball.numbers().map(Number::from)).collect()),
        }
    }

    /// Whether it says more than the original's three keys can.
    pub fn is_extended(&self) -> bool {
        self.step.is_some()
            || self.balls.is_some()
            || !self.parameters.is_empty()
            || !self.more_spawns.is_empty()
    }

    pub fn into_game(self) -> Result<Pinhole, PinholeError> {
        if let Some(version) = self.version.filter(|&version| version > VERSION) {
            return Err(PinholeError::Newer(version));
        }
        if self.walls.len() + self.drawn.len() > MOST_WALLS || self.more_spawns.len() >= MOST_BALLS
        {
            return Err(PinholeError::TooMany);
        }
        let walls =
            |places: Vec<[Place; 2]>| places.into_iter().map(|wall| wall.map(vector)).collect();
        let mut game = Pinhole {
            balls: Vec::new(),
            spawns: Arc::new(
                [self.spawn].into_iter().chain(self.more_spawns).map(vector).collect(),
            ),
            goal: self.goal.map(vector),
            walls: Walls::new(
                walls(self.walls),
                walls(self.drawn),
                self.dragged.map(|wall| wall.map(vector)),
            ),
            settings: Settings::default(),
        };
        let physics = self.physics.map(|physics| Input::set("physics", physics));
        let parameters = self.parameters.into_iter().map(|(name, value)| Input::set(name, value));
        physics.into_iter().chain(parameters).try_for_each(|setting| game.apply(&setting))?;

        let ball = |numbers: [Number; 5]| {
            let [x, y, vx, vy, angle] = numbers.map(f32::from);
            Ball { center: Vector::new(x, y), velocity: Vector::new(vx, vy), angle }
        };
        game.balls = self
            .balls
            .map_or_else(|| game.spawned_balls(), |balls| balls.into_iter().map(ball).collect());
        if game.balls.len() == game.spawns.len() { Ok(game) } else { Err(PinholeError::Unmatched) }
    }
}

impl Serialize for Pinhole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pinhole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.into_game().map_err(Error::custom)
    }
}

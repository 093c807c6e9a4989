use ghostline_core::{Parameter, Value};

use crate::{rolling::Version, vector::Vector};

pub const PHYSICS: Parameter = Parameter::choice(
    "physics",
    &["classic", "rolling"],
    "Which laws the balls follow: the original game's, or exact ones with friction and a goal",
);
pub const PHYSICS_VERSION: Parameter = Parameter::integer(
    "physics-version",
    1,
    Version::NEWEST as i128,
    "2",
    "The edition of rolling physics. Older levels keep 1, in which a pile of balls can be crushed",
)
.advanced();
pub const TITLE: Parameter = Parameter::text("title", "any words", "", "The level's name");
pub const HINT: Parameter =
    Parameter::text("hint", "any words", "", "A line that helps the player on");
const MODE: Parameter =
    Parameter::choice("mode", &["play", "edit"], "Whether the tools play the level or change it");
const SNAP: Parameter = Parameter::number(
    "snap",
    0.0,
    1000.0,
    "10",
    "The spacing of the editor's grid. Unless it is 0, the ends of walls attract too",
)
.usually(0.0, 40.0);
const INK: Parameter = Parameter::number(
    "ink",
    0.0,
    1e9,
    "0",
    "The length of wall that a player may draw, or 0 for any",
)
.usually(0.0, 1000.0);
const GRAVITY: Parameter =
    Parameter::number("gravity", -100.0, 100.0, "0.03", "Downward speed gained in a frame")
        .usually(-0.05, 0.2);
const RADIUS: Parameter =
    Parameter::number("radius", 0.0, 10_000.0, "20", "The radius of a ball").usually(0.0, 60.0);
const NORMAL: Parameter = Parameter::number(
    "normal",
    0.0,
    100.0,
    "1.1",
    "Bounciness: a bounce keeps normal² - 1 of the speed, so past 1.41 it adds energy",
)
.usually(1.0, 1.5);
const RESTITUTION: Parameter = Parameter::number(
    "restitution",
    0.0,
    10.0,
    "0.3",
    "The share of its speed that a bounce gives back",
)
.usually(0.0, 1.0);
const FRICTION: Parameter = Parameter::number(
    "friction",
    0.0,
    100.0,
    "0.5",
    "How hard surfaces grip, as a share of their load",
)
.usually(0.0, 1.0);
const RESISTANCE: Parameter = Parameter::number(
    "rolling-resistance",
    0.0,
    10.0,
    "0.0005",
    "What brakes a spin: the steepest slope on which a ball stays at rest",
)
.usually(0.0, 0.1);
const VX: Parameter =
    Parameter::number("vx", -10_000.0, 10_000.0, "0", "Speed to the right at the spawn")
        .usually(-10.0, 10.0);
const VY: Parameter =
    Parameter::number("vy", -10_000.0, 10_000.0, "0", "Upward speed at the spawn")
        .usually(-10.0, 10.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Physics {
    Classic,
    Rolling,
}

/// The values of Pinhole's parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub physics: Physics,
    /// Of rolling physics. A classic game has one too, for when it is switched to rolling.
    pub version: Version,
    pub is_editing: bool,
    pub snap: f64,
    pub ink: f64,
    pub gravity: f64,
    pub radius: f64,
    pub normal: f64,
    pub restitution: f64,
    pub friction: f64,
    pub resistance: f64,
    pub launch: Vector,
}

/// What a file means by leaving a setting out, which can never change.
impl Default for Settings {
    fn default() -> Self {
        Self {
            physics: Physics::Classic,
            version: Version::First,
            is_editing: false,
            snap: 10.0,
            ink: 0.0,
            gravity: 0.03,
            radius: 20.0,
            normal: 1.1,
            restitution: 0.3,
            friction: 0.5,
            resistance: 0.0005,
            launch: Vector::ZERO,
        }
    }
}

impl Settings {
    pub fn is_rolling(&self) -> bool {
        self.physics == Physics::Rolling
    }

    /// Whether the player's ink is limited.
    pub fn is_puzzle(&self) -> bool {
        self.is_rolling() && self.ink > 0.0
    }

    pub fn all(&self) -> [(Parameter, Value); 13] {
        [
            (MODE, if self.is_editing { "edit" } else { "play" }.into()),
            (SNAP, self.snap.into()),
            (INK, self.ink.into()),
            (PHYSICS, if self.is_rolling() { "rolling" } else { "classic" }.into()),
            (PHYSICS_VERSION, Value::Integer(self.version as i128)),
            (GRAVITY, self.gravity.into()),
            (RADIUS, self.radius.into()),
            (NORMAL, self.normal.into()),
            (RESTITUTION, self.restitution.into()),
            (FRICTION, self.friction.into()),
            (RESISTANCE, self.resistance.into()),
            (VX, self.launch.x.into()),
            (VY, self.launch.y.into()),
        ]
    }

    /// Those that have any effect as things stand.
    pub fn in_use(&self) -> Vec<(Parameter, Value)> {
        let is_in_use = |(parameter, _): &(Parameter, Value)| match parameter.name {
            "snap" => self.is_editing,
            "normal" => !self.is_rolling(),
            "physics-version" | "ink" | "restitution" | "friction" | "rolling-resistance" => {
                self.is_rolling()
            }
            _ => true,
        };
        self.all().into_iter().filter(is_in_use).collect()
    }

    pub fn set(&mut self, name: &str, value: &Value) {
        match (name, value) {
            ("mode", Value::Text(mode)) => self.is_editing = mode == "edit",
            ("physics", Value::Text(name)) if name == "rolling" => self.physics = Physics::Rolling,
            ("physics", _) => self.physics = Physics::Classic,
            ("physics-version", &Value::Integer(number)) => {
                self.version = Version::numbered(number as u64)
            }
            ("snap", &Value::Number(number)) => self.snap = number,
            ("ink", &Value::Number(number)) => self.ink = number,
            ("gravity", &Value::Number(number)) => self.gravity = number,
            ("radius", &Value::Number(number)) => self.radius = number,
            ("normal", &Value::Number(number)) => self.normal = number,
            ("restitution", &Value::Number(number)) => self.restitution = number,
            ("friction", &Value::Number(number)) => self.friction = number,
            ("rolling-resistance", &Value::Number(number)) => self.resistance = number,
            ("vx", &Value::Number(number)) => self.launch.x = number,
            ("vy", &Value::Number(number)) => self.launch.y = number,
            _ => {}
        }
    }
}

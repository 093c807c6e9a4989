use ghostline_core::{Parameter, Value};

use crate::vector::Vector;

pub const PHYSICS: Parameter =
    Parameter::choice("physics", &["classic"], "Which laws the balls follow");
pub const GRAVITY: Parameter =
    Parameter::number("gravity", -100.0, 100.0, "0.03", "Downward speed gained in a frame")
        .usually(-0.05, 0.2);
pub const RADIUS: Parameter =
    Parameter::number("radius", 0.0, 10_000.0, "20", "The radius of a ball").usually(1.0, 60.0);
pub const NORMAL: Parameter = Parameter::number(
    "normal",
    0.0,
    100.0,
    "1.1",
    "Bounciness: a bounce keeps normal² - 1 of the speed, so past 1.41 it adds energy",
)
.usually(1.0, 1.5);
pub const VX: Parameter =
    Parameter::number("vx", -10_000.0, 10_000.0, "0", "Speed to the right at the spawn")
        .usually(-10.0, 10.0);
pub const VY: Parameter =
    Parameter::number("vy", -10_000.0, 10_000.0, "0", "Upward speed at the spawn")
        .usually(-10.0, 10.0);

/// The values of Pinhole's parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub gravity: f32,
    pub radius: f32,
    pub normal: f32,
    pub launch: Vector,
}

impl Default for Settings {
    fn default() -> Self {
        Self { gravity: 0.03, radius: 20.0, normal: 1.1, launch: Vector::ZERO }
    }
}

impl Settings {
    pub fn values(&self) -> Vec<(Parameter, Value)> {
        // Through the shortest decimal, so that 1.1 shows as it was typed.
        let typed = |number: f32| Value::from(number.to_string().parse::<f64>().ok());
        vec![
            (PHYSICS, PHYSICS.default.into()),
            (GRAVITY, typed(self.gravity)),
            (RADIUS, typed(self.radius)),
            (NORMAL, typed(self.normal)),
            (VX, typed(self.launch.x)),
            (VY, typed(self.launch.y)),
        ]
    }

    pub fn set(&mut self, name: &str, value: &Value) {
        let Some(number) = value.as_number() else { return };
        match name {
            "gravity" => self.gravity = number as f32,
            "radius" => self.radius = number as f32,
            "normal" => self.normal = number as f32,
            "vx" => self.launch.x = number as f32,
            "vy" => self.launch.y = number as f32,
            _ => {}
        }
    }
}

use ghostline_core::{InputError, Parameter, Value};

use crate::{Rule, Size, rule::parse_with_grid};

pub const RULE: Parameter = Parameter::text(
    "rule",
    "a rule such as B36/S23, or B3/S23:T50,40 with its torus",
    "B3/S23",
    "How many neighbours give birth (B) and survival (S)",
)
.presets(&[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("Anneal", "B4678/S35678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("Replicator", "B1357/S1357"),
]);
pub const TORUS: Parameter = Parameter::text(
    "torus",
    "a side such as 50, or a width and height such as 50x40",
    "none",
    "The size of the grid, whose edges wrap around",
);
pub const DENSITY: Parameter =
    Parameter::number("density", 0.0, 1.0, "0.5", "The share of live cells in a soup");
pub const SEED: Parameter = Parameter::integer("seed", 0, u64::MAX as i128, "0", "Picks the soup");

/// The values of Life's parameters. A start is placed according to them, so they exist before it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rule: Rule,
    pub torus: Option<Size>,
    pub density: f64,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rule: Rule::CONWAY, torus: None, density: 0.5, seed: 0 }
    }
}

impl Settings {
    pub fn values(&self) -> Vec<(Parameter, Value)> {
        vec![
            (RULE, self.rule.to_string().into()),
            (TORUS, self.torus.map(|size| size.to_string()).into()),
            (DENSITY, self.density.into()),
            (SEED, self.seed.into()),
        ]
    }

    pub fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        match (name, value) {
            ("rule", Value::Text(text)) => {
                let (rule, torus) =
                    parse_with_grid(text).map_err(|(_, error)| InputError::refused(error))?;
                (self.rule, self.torus) = (rule, torus.or(self.torus));
            }
            ("torus", Value::Text(text)) => {
                self.torus = Some(text.parse().map_err(InputError::refused)?)
            }
            ("density", &Value::Number(density)) => self.density = density,
            ("seed", seed) => self.seed = seed.as_integer().unwrap_or(self.seed),
            _ => {}
        }
        Ok(())
    }

    /// Checks and takes a name and a value as a user typed them.
    pub fn set_typed(&mut self, name: &str, typed: &str) -> Result<(), InputError> {
        let parameter = Parameter::find([RULE, TORUS, DENSITY, SEED], name)?;
        self.set(parameter.name, &parameter.parse(typed)?)
    }
}

use ghostline_core::{
    Action, Budget, Fate, Ghost, Ghosts, Input, InputError, Measures, Parameter, Picture, Stage,
    Tool, ToolKind, Value, Verdict, View, World,
};

use crate::puddle::Water;
use crate::settling::{Droplet, Settling};
use crate::{Puddle, draw};

const FLOW: Parameter = Parameter::choice(
    "flow",
    &["settling", "classic"],
    "How water moves: settling is always exact, and classic is the original rule",
);
const RAIN: Parameter =
    Parameter::choice("rain", &["on", "off"], "Whether it rains until the walls are full");
const SEED: Parameter = Parameter::integer(
    "seed",
    0,
    u64::MAX as i128,
    "0",
    "Picks the random drips and the order of classic rain",
);

const DRIP: Action =
    Action::new("drip", "Drip on a random column (a click drips on a chosen one)").key('d');
const WALLS: Tool =
    Tool::new("walls", ToolKind::Brush, "Drag a wall up or down, or click to drip").only_drags();

/// A fate is simulated too, for its transient, if that takes no more than about this many moves of drops.
const MOVES_WORTH_SIMULATING: u128 = 20_000_000;
/// The most columns and rows of a sketch.
const TERMINAL: (usize, u64) = (200, 100);

impl Puddle {
    fn settling_fate(&self, budget: &Budget) -> Fate<Self> {
        // A shower adds about a row of water, and lasts until a drop has crossed the grid.
        let shower_steps = u128::from(self.landscape.rows) + self.landscape.width() as u128;
        if self.landscape.cells().saturating_mul(shower_steps) <= MOVES_WORTH_SIMULATING {
            let fate = Fate::search(self, budget);
            if fate.verdict != Verdict::Unknown {
                return fate;
            }
        }
        Fate::steady(Self {
            water: Water::Settling(Settling::full(&self.landscape)),
            ..self.clone()
        })
    }

    fn classic_fate(&self, budget: &Budget) -> Fate<Self> {
        let mut fate = Fate::search(self, budget);
        let (water, exact) = (fate.state.water(), self.capacity());
        if fate.verdict != Verdict::Unknown && water != exact {
            fate.remark = Some(format!(
                "the classic flow is not exact here: it keeps {water}, and the exact answer is {exact}"
            ));
        }
        fate
    }
}

impl World for Puddle {
    fn name(&self) -> &'static str {
        "puddle"
    }

    fn step(&mut self) {
        match &mut self.water {
            Water::Settling(water) => water.step(&self.landscape, self.raining),
            Water::Classic(water) => water.step(&self.landscape, self.raining),
        }
    }

    fn fate(&self, budget: &Budget) -> Fate<Self> {
        match (self.raining, self.is_classic()) {
            (false, _) => Fate::search(self, budget),
            (true, false) => self.settling_fate(budget),
            (true, true) => self.classic_fate(budget),
        }
    }

    fn measures(&self) -> Measures {
        Measures::new().with("water", self.water() as i128)
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
            + match &self.water {
                Water::Settling(water) => {
                    size_of_val(&water.depths[..]) + size_of::<Droplet>() * water.drops.len()
                }
                Water::Classic(water) => water.bytes(),
            }
    }

    fn stage(&self) -> Stage {
        draw::stage(&self.landscape)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::present(self, view)
    }

    fn ghosts(&self) -> Ghosts {
        // In the rain, about one ghost for each shower.
        Ghosts::new(12, if self.raining { self.landscape.rows.min(100) as u32 } else { 1 })
    }

    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        draw::ghost(self, view, ghost)
    }

    fn outlook(&self, view: &View) -> Picture {
        draw::water_line(&self.landscape, view)
    }

    fn sketch(&self) -> Option<String> {
        if self.landscape.width() > TERMINAL.0 || self.landscape.rows > TERMINAL.1 {
            return None;
        }
        let mut picture = Vec::new();
        self.write_picture(&mut picture).ok()?;
        String::from_utf8(picture).ok()
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        vec![
            (FLOW, if self.is_classic() { "classic" } else { "settling" }.into()),
            (RAIN, if self.raining { "on" } else { "off" }.into()),
            (SEED, self.seed.into()),
        ]
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        let mut classic = self.is_classic();
        match (name, value) {
            ("flow", Value::Text(flow)) => classic = flow == "classic",
            ("rain", Value::Text(rain)) => self.raining = rain == "on",
            ("seed", seed) => (self.seed, self.random_drips) = (seed.as_integer().unwrap_or(0), 0),
            _ => {}
        }
        self.restart_rain(classic).map_err(InputError::refused)
    }

    fn actions(&self) -> Vec<Action> {
        vec![DRIP]
    }

    fn tools(&self) -> Vec<Tool> {
        vec![WALLS]
    }

    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        match input {
            Input::Press(at) => {
                let column = if at.x < 0.0 { usize::MAX } else { at.x as usize };
                self.drip(column).map_err(InputError::refused)?;
            }
            Input::Brush(_, from, to) => {
                let row_height = draw::row_height(&self.landscape);
                let [from, to] = [from, to].map(|at| (at.x, at.y / row_height));
                self.sculpt(from, to).map_err(InputError::refused)?;
            }
            Input::Action(name) if name == DRIP.name => self.drip_anywhere(),
            _ => {}
        }
        Ok(())
    }
}

use ghostline_core::{
    Action, Budget, Fate, Ghost, Ghosts, Input, InputError, Measures, Parameter, Picture, Stage,
    Value, Verdict, View, World,
};

use crate::{Life, draw, start, torus::Torus};

const CLEAR: Action = Action::new("clear", "Kill every cell");
const SOUP: Action =
    Action::new("soup", "Fill the torus with a soup of the present density and seed");

impl World for Life {
    fn name(&self) -> &'static str {
        "life"
    }

    fn step(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, steps: u64) {
        self.cells.advance(&self.settings.rule, steps);
    }

    fn fate(&self, budget: &Budget) -> Fate<Self> {
        let mut fate = Fate::search(self, budget);
        if fate.verdict == Verdict::Steady && fate.state.cells.is_empty() {
            fate.verdict = Verdict::Extinct;
        }
        fate
    }

    fn measures(&self) -> Measures {
        Measures::new().with("population", self.population())
    }

    fn summary(&self) -> Measures {
        let bounds = self.bounds().map(Value::from_iter);
        self.measures().with("rule", self.full_rule()).with("bounds", bounds)
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.cells.bytes()
    }

    fn stage(&self) -> Stage {
        draw::stage(self)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::present(self, view)
    }

    fn ghosts(&self) -> Ghosts {
        Ghosts::new(16, 1)
    }

    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        draw::ghost(self, view, ghost)
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        self.settings.values()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        let mut settings = self.settings.clone();
        settings.set(name, value)?;
        if settings.torus == self.settings.torus {
            self.settings = settings;
        } else {
            *self = start::moved(self, settings).map_err(InputError::refused)?;
        }
        Ok(())
    }

    fn actions(&self) -> Vec<Action> {
        vec![CLEAR, SOUP]
    }

    /// A press flips the cell under it.
    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        let size = self.cells.size();
        match input {
            Input::Press(at) => {
                let (left, top) = size.corner();
                let (row, column) = (at.y.floor() - top as f64, at.x.floor() - left as f64);
                self.set_cell(row as i64, column as i64, !self.cell(row as i64, column as i64));
            }
            Input::Action(name) if name == CLEAR.name => self.cells = Torus::new(size),
            Input::Action(name) if name == SOUP.name => self.sow(size),
            _ => {}
        }
        Ok(())
    }
}

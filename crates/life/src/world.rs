use ghostline_core::{
    Action, Budget, Fate, Ghost, Ghosts, Input, InputError, Measures, Parameter, Picture, Rect,
    Stage, Tool, Value, Verdict, View, World,
};

use crate::tools::{CLEAR, ERASER, PENCIL, SELECT, SOUP, STAMP};
use crate::{Life, draw, soup::Soup, start};

/// Holds every torus.
const EVERYWHERE: Rect = Rect::new(-1e9, -1e9, 2e9, 2e9);

impl Life {
    fn act(&mut self, action: &str, area: Rect) {
        let soup = (action == SOUP.name).then(|| {
            self.settings.seed = self.settings.seed.wrapping_add(1);
            Soup::new(self.settings.density, self.settings.seed)
        });
        self.refill(area, soup);
    }
}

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
        draw::ghosts(self, [(ghost, self.clone())].into_iter(), view)
    }

    fn draw_ghosts(&self, ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
        draw::ghosts(self, ghosts, view)
    }

    fn focus(&self) -> Option<Rect> {
        let [x, y, width, height] = self.bounds()?.map(|number| number as f64);
        Some(Rect::new(x, y, width, height))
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

    fn tools(&self) -> Vec<Tool> {
        vec![PENCIL, ERASER, SELECT, STAMP]
    }

    fn copy(&self, area: Rect) -> Option<String> {
        self.clip(area)
    }

    /// A press flips the cell under it.
    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        match input {
            Input::Press(at) => {
                let (left, top) = self.cells.size().corner();
                let (row, column) = (at.y.floor() - top as f64, at.x.floor() - left as f64);
                self.set_cell(row as i64, column as i64, !self.cell(row as i64, column as i64));
            }
            Input::Brush(brush, from, to) => self.draw_line(*from, *to, brush == PENCIL.name),
            Input::Action(action) => self.act(action, EVERYWHERE),
            Input::ActionIn(action, area) => self.act(action, *area),
            Input::Paste(text, placement) => {
                self.paste(text, *placement).map_err(InputError::refused)?
            }
            _ => {}
        }
        Ok(())
    }
}

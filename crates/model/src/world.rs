//! A model as a `World`.

use std::sync::Arc;

use ghostline_catalog::PYTHON_KIND;
use ghostline_core::abilities::{Abilities, Console};
use ghostline_core::{
    Action, Budget, Failure, Fate, Ghost, Ghosts, Input, InputError, Measures, Parameter, Picture,
    Point, Stage, Tool, ToolKind, Value, Verdict, View, World,
};

use crate::moment::{Mishap, Moment, internal};
use crate::python::{self, NO_DATA, Object};
use crate::{Model, drawing, fate, timeout};

impl World for Model {
    fn step(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, steps: u64) {
        self.advance_while(steps, &mut |_| true);
    }

    /// The package comes back every few milliseconds. Only the last state is measured and drawn.
    fn advance_while(&mut self, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64 {
        if steps == 0 || self.failure().is_some() || !go_on(0) {
            return 0;
        }
        let mut walk = Walk::from(self);
        walk.is_owned = Arc::get_mut(&mut self.moment).is_some();
        let mut done = walk.advance(steps, true);
        while done < steps && walk.failure.is_none() && go_on(done) {
            done += walk.advance(steps - done, true);
        }
        *self = walk.arrive(self);
        done
    }

    fn draw(&self, view: &View) -> Picture {
        self.moment.drawing().picture(view)
    }

    fn name(&self) -> &'static str {
        PYTHON_KIND
    }

    fn ending(&self) -> Option<Verdict> {
        self.moment.facts.ending
    }

    fn failure(&self) -> Option<Failure> {
        self.moment.failure()
    }

    fn fate(&self, budget: &Budget) -> Fate<Self> {
        fate::search(self, budget)
    }

    fn measures(&self) -> Measures {
        self.moment.facts.measures.clone()
    }

    fn footprint(&self) -> usize {
        self.moment.facts.bytes
    }

    fn stage(&self) -> Stage {
        let mut stage = self.program.stage;
        if stage.area.is_none() && stage.is_opaque {
            stage.area = self.moment.drawing().area_of_cells();
        }
        stage
    }

    fn ghosts(&self) -> Ghosts {
        self.program.ghosts
    }

    /// A chart has no ghosts, since they would only be the same chart further along.
    fn draw_ghosts(&self, ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
        let ghosts: Vec<_> = ghosts.take_while(|_| self.program.is_drawn).collect();
        let ghosts: Vec<_> =
            ghosts.iter().map(|(ghost, it)| (*ghost, it.moment.drawing())).collect();
        drawing::ghosts(self.moment.drawing(), &ghosts, view)
    }

    fn positions(&self) -> Vec<Point> {
        self.moment.facts.positions.clone()
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        self.program.parameters.iter().copied().zip(self.values.clone()).collect()
    }

    fn actions(&self) -> Vec<Action> {
        self.program.actions.clone()
    }

    fn tools(&self) -> Vec<Tool> {
        let pointer = |help| Tool::new("pointer", ToolKind::Pointer, help);
        match (self.program.takes_clicks, self.program.takes_drags) {
            (true, true) => vec![pointer("Click or drag in the world")],
            (true, false) => vec![pointer("Click in the world")],
            (false, true) => vec![pointer("Drag in the world").only_drags()],
            (false, false) => Vec::new(),
        }
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        let program = self.program.clone();
        for (index, parameter) in program.parameters.iter().enumerate() {
            if parameter.name == name && self.values[index] != *value {
                self.take("set_parameter", (index, value.to_string(), timeout()))?;
                self.values[index] = value.clone();
            }
        }
        Ok(())
    }

    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        let (function, arguments) = match input {
            Input::Press(at) | Input::PressWith(_, at) if self.program.takes_clicks => {
                ("click".to_owned(), vec![at.x, at.y])
            }
            Input::Drag(at) if self.program.takes_drags => ("drag".to_owned(), vec![at.x, at.y]),
            Input::Action(name) => (name.replace('-', "_"), Vec::new()),
            _ => return Ok(()),
        };
        self.take("handle", (function, arguments, timeout()))?;
        self.is_first = false;
        Ok(())
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { console: Some(self), ..Abilities::default() }
    }
}

impl Console for Model {
    fn printed(&self) -> String {
        self.moment.facts.printed.clone()
    }
}

impl Model {
    /// Moves on to the state that a `function` of the bridge makes of this one.
    fn take(&mut self, function: &str, arguments: impl serde::Serialize) -> Result<(), InputError> {
        let (after, ()) =
            python::make(function, &[self.state()], arguments).map_err(InputError::refused)?;
        self.moment = Moment::of(after).into();
        Ok(())
    }
}

/// A state that is being stepped, and that is neither measured nor drawn on the way.
#[derive(Clone)]
pub struct Walk {
    pub state: Object,
    pub failure: Option<Failure>,
    pub ending: Option<Verdict>,
    /// Whether nothing else has the state, so that it can be changed in place.
    pub is_owned: bool,
}

impl Walk {
    pub fn from(model: &Model) -> Self {
        Self {
            state: model.state().clone(),
            failure: model.failure(),
            ending: model.ending(),
            is_owned: false,
        }
    }

    /// Takes at least one of `steps`, and gives their number. Unless it `is_watched`, a model with no
    /// `draw` keeps no history for its chart.
    pub fn advance(&mut self, steps: u64, is_watched: bool) -> u64 {
        let arguments = (steps, self.is_owned, is_watched);
        match python::make::<(u64, Option<Mishap>, _)>("advance", &[&self.state], arguments) {
            Ok((state, (done, mishap, ending))) => {
                *self = Self { state, failure: mishap.map(Failure::from), ending, is_owned: true };
                done
            }
            Err(error) => {
                self.failure = Some(internal(error));
                1
            }
        }
    }

    /// The model that it has come to from `origin`.
    pub fn arrive(self, origin: &Model) -> Model {
        // Two moments must not have one state, or a step in place of either would change both.
        let copy =
            (!self.is_owned).then(|| python::make("share", &[&self.state], NO_DATA).ok()).flatten();
        let moment =
            Moment::of(copy.map_or(self.state, |(copy, ())| copy)).failing(self.failure).into();
        Model { moment, is_first: false, ..origin.clone() }
    }
}

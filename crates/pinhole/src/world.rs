use ghostline_core::{
    Action, Ghost, Ghosts, Input, InputError, Measures, Parameter, Picture, Point, Stage, Tool,
    ToolKind, Value, Verdict, View, World,
};

use crate::pinhole::within_limits;
use crate::{Ball, Pinhole, PinholeError, classic, draw};

const UNDO: Action =
    Action::new("undo", "Remove the newest wall that was drawn").label("remove wall").key('u');
const RESTART: Action =
    Action::new("restart", "Put the balls back at their spawns, and keep the walls").key('r');
const WALL: Tool = Tool::new("wall", ToolKind::Pointer, "Drag to draw a wall").only_drags();

impl Ball {
    fn measures(&self) -> Measures {
        let named = ["x", "y", "vx", "vy", "theta"].into_iter().zip(self.numbers());
        named.fold(Measures::new(), |measures, (name, number)| measures.with(name, number))
    }
}

impl Pinhole {
    /// A wall acts from the moment that it is dragged out.
    fn point(&mut self, input: &Input) -> Result<(), PinholeError> {
        match (input, self.walls.dragged) {
            (&Input::Press(at), _) => self.walls.dragged = Some([within_limits(at)?; 2]),
            (&Input::Drag(to), Some([from, _])) => {
                self.walls.dragged = Some([from, within_limits(to)?])
            }
            (&Input::Release(to), Some([from, _])) => {
                // A mere click would leave an invisible wall for the next undo to spend itself on.
                if within_limits(to)? != from {
                    self.add_wall(from, to)?;
                }
                self.walls.dragged = None;
            }
            _ => {}
        }
        Ok(())
    }
}

impl World for Pinhole {
    fn name(&self) -> &'static str {
        "pinhole"
    }

    fn step(&mut self) {
        for (number, ball) in self.balls.iter_mut().enumerate() {
            classic::fly(ball, &self.settings);
            self.walls.visit(number, ball, &self.settings);
        }
    }

    fn ending(&self) -> Option<Verdict> {
        self.all_have_escaped().then_some(Verdict::Escapes)
    }

    /// Those of the first ball.
    fn measures(&self) -> Measures {
        self.balls[0].measures()
    }

    fn summary(&self) -> Measures {
        Measures::new().with("balls", Value::from_iter(self.balls.iter().map(Ball::measures)))
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + 3 * size_of_val(&self.balls[..])
    }

    fn stage(&self) -> Stage {
        draw::stage()
    }

    fn draw(&self, view: &View) -> Picture {
        draw::present(self, view)
    }

    fn ghosts(&self) -> Ghosts {
        Ghosts::new(100, 15).with_present()
    }

    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        draw::ghost(self, view, ghost)
    }

    fn positions(&self) -> Vec<Point> {
        self.balls.iter().map(Ball::center).collect()
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        self.settings.values()
    }

    /// A new launch speed reaches the balls that have not yet left their spawns.
    fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        let before = self.settings;
        self.settings.set(name, value);
        for (ball, &spawn) in self.balls.iter_mut().zip(self.spawns.iter()) {
            if *ball == Ball::spawned(spawn, &before) {
                *ball = Ball::spawned(spawn, &self.settings);
            }
        }
        if self.settings.radius != before.radius {
            self.walls.forget_index();
        }
        Ok(())
    }

    fn actions(&self) -> Vec<Action> {
        vec![UNDO, RESTART]
    }

    fn tools(&self) -> Vec<Tool> {
        vec![WALL]
    }

    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        match input {
            Input::Action(name) if name == UNDO.name => drop(self.walls.drawn_mut().pop()),
            Input::Action(name) if name == RESTART.name => self.restart(),
            _ => self.point(input).map_err(InputError::refused)?,
        }
        Ok(())
    }
}

use ghostline_core::abilities::{Abilities, Playable};
use ghostline_core::{
    Action, Budget, Fate, Game, Ghost, Ghosts, Glide, Input, InputError, Measures, Parameter,
    Picture, Point, Stage, Tool, Value, Verdict, View, World,
};

use crate::settings::{HINT, Settings, TITLE};
use crate::vector::point;
use crate::{Ball, Pinhole, draw, saved::can_roll, saved::line};

const UNDO: Action =
    Action::new("undo", "Remove the newest wall that was drawn").label("remove wall").key('u');
const RESTART: Action =
    Action::new("restart", "Put the balls back at their spawns, and keep the walls")
        .key('r')
        .starting_over();

/// A wall that ends where the ink does may pass that by a rounding.
const INK_SLACK: f64 = 1e-6;

fn measures_of(ball: &Ball) -> Measures {
    let named = ["x", "y", "vx", "vy", "theta"].into_iter().zip(ball.numbers());
    named.fold(Measures::new(), |measures, (name, number)| measures.with(name, number))
}

impl Pinhole {
    /// Of all the balls, with height counted from y = 0.
    fn energy(&self) -> f64 {
        self.balls.iter().map(|it| it.kinetic_energy() + self.settings.gravity * it.center.y).sum()
    }

    fn with_energy(&self, measures: Measures) -> Measures {
        if self.settings.is_rolling() { measures.with("energy", self.energy()) } else { measures }
    }
}

impl World for Pinhole {
    fn name(&self) -> &'static str {
        "pinhole"
    }

    fn step(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, steps: u64) {
        self.play(steps, |_, _, _| {});
    }

    fn ending(&self) -> Option<Verdict> {
        self.outcome()
    }

    fn fate(&self, budget: &Budget) -> Fate<Self> {
        let mut fate = Fate::search(self, budget);
        if fate.verdict == Verdict::Extinct {
            fate.remark = Some("a ball has touched a hazard".to_owned());
        }
        fate
    }

    /// Those of the first ball.
    fn measures(&self) -> Measures {
        self.with_energy(measures_of(&self.balls[0]))
    }

    fn summary(&self) -> Measures {
        let balls = self.balls.iter().map(|ball| match self.settings.is_rolling() {
            true if self.settings.radius > 0.0 => {
                measures_of(ball).with("spin", ball.rim / self.settings.radius)
            }
            true => measures_of(ball).with("spin", 0.0),
            false => measures_of(ball),
        });
        self.with_energy(Measures::new().with("balls", Value::from_iter(balls)))
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + 2 * size_of_val(&self.balls[..]) + size_of_val(&self.loads[..])
    }

    fn stage(&self) -> Stage {
        draw::stage(self)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::present(self, view)
    }

    fn ghosts(&self) -> Ghosts {
        self.course.ghosts.unwrap_or(Ghosts::new(100, 15)).with_present()
    }

    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        draw::ghost(self, view, ghost)
    }

    fn positions(&self) -> Vec<Point> {
        self.balls.iter().map(Ball::center).collect()
    }

    fn glides(&self) -> Vec<Vec<Glide>> {
        let (mut next, mut glides) = (self.clone(), vec![Vec::new(); self.balls.len()]);
        next.play(1, |ball, motion, duration| {
            let [start, velocity, acceleration] =
                [motion.position, motion.velocity, motion.acceleration].map(point);
            glides[ball].push(Glide { start, velocity, acceleration, duration });
        });
        for (glides, (now, next)) in glides.iter_mut().zip(self.balls.iter().zip(&next.balls)) {
            if glides.is_empty() {
                glides.push(Glide::straight(now.center(), next.center()));
            }
        }
        glides
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        let words = [(TITLE, &self.course.title), (HINT, &self.course.hint)];
        let words = words.into_iter().filter(|_| self.settings.is_editing);
        let mut parameters = self.settings.in_use();
        parameters.splice(1..1, words.map(|(parameter, text)| (parameter, text.as_str().into())));
        parameters
    }

    /// A new launch speed reaches the balls that have not yet left their spawns.
    fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        if let Value::Text(text) = value
            && [TITLE.name, HINT.name].contains(&name)
        {
            let course = self.course.change();
            *if name == TITLE.name { &mut course.title } else { &mut course.hint } = line(text);
            return Ok(());
        }
        let before = self.settings;
        self.settings.set(name, value);
        if self.settings == before {
            return Ok(());
        }
        for (ball, &spawn) in self.balls.iter_mut().zip(&self.course.spawns) {
            let has_overflowed = self.settings.is_rolling() && !can_roll(ball);
            if *ball == Ball::spawned(spawn, &before) || has_overflowed {
                *ball = Ball::spawned(spawn, &self.settings);
            }
        }
        if self.settings.is_editing != before.is_editing {
            self.change_mode();
        }
        self.disturb();
        Ok(())
    }

    fn actions(&self) -> Vec<Action> {
        vec![UNDO, RESTART]
    }

    fn tools(&self) -> Vec<Tool> {
        self.kit().map(|implement| implement.tool()).collect()
    }

    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        match input {
            Input::Action(name) if name == UNDO.name => self.remove_newest_wall(),
            Input::Action(name) if name == RESTART.name => self.restart(),
            _ => *self = self.pointed(input).map_err(InputError::refused)?,
        }
        Ok(())
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { playable: Some(self), ..Abilities::default() }
    }
}

impl Playable for Pinhole {
    fn game(&self) -> Option<Game> {
        Some(draw::told(self))
    }

    /// There is none while it is being edited, or if the player's walls have taken more ink than it gives.
    fn level(&self) -> Option<String> {
        if self.settings.is_editing || self.ink_left() < -INK_SLACK {
            return None;
        }
        let settings = Settings { snap: Settings::default().snap, ..self.settings };
        let mut bare = Self { drawn: Default::default(), gesture: None, settings, ..self.clone() };
        bare.restart();
        let mut text = Vec::new();
        bare.write_level(0, &mut text).ok()?;
        String::from_utf8(text).ok()
    }
}

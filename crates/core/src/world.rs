use crate::abilities::Abilities;
use crate::{
    Action, Budget, Failure, Fate, Future, Ghost, Ghosts, Glide, Input, InputError, Measures,
    Parameter, Picture, Point, Rect, Stage, Tool, ToolKind, Value, Verdict, View, text, travel,
};

/// A value with a deterministic step. Only [`step`](World::step) and [`draw`](World::draw) are
/// required; ghosts, a timeline, a fate and recordings follow from them.
///
/// Equal worlds must have equal futures. So a step reads no clock and no global random source, and
/// caches and step counters take no part in equality. Worlds are cloned often, so share what is
/// static.
///
/// # Which methods to write
///
/// Begin with the first row, and go further only when you miss something. Every other method has a default.
///
/// | To get | Write |
/// | --- | --- |
/// | A world, with ghosts, a timeline, a fate and recordings | [`step`](World::step), [`draw`](World::draw) |
/// | A name, a plot and a steady camera | [`name`](World::name), [`measures`](World::measures), [`stage`](World::stage) |
/// | Sliders, fans and sweeps | [`parameters`](World::parameters), [`set`](World::set) |
/// | Clicks, buttons and keys | [`handle`](World::handle), [`actions`](World::actions), [`tools`](World::tools), [`copy`](World::copy) |
/// | A story that ends, or a step that can go wrong | [`ending`](World::ending), [`failure`](World::failure) |
/// | Curves of the future, and a camera that follows | [`positions`](World::positions), [`focus`](World::focus) |
/// | Ghosts that suit the world | [`ghosts`](World::ghosts), [`ghost`](World::ghost), [`draw_ghosts`](World::draw_ghosts), [`outlook`](World::outlook) |
/// | More to read about a state | [`summary`](World::summary), [`describe`](World::describe), [`notes`](World::notes) |
/// | Speed, for a large world or one with a closed form | [`advance`](World::advance), [`advance_while`](World::advance_while), [`fate`](World::fate), [`footprint`](World::footprint) |
///
/// [`apply`](World::apply) and [`future`](World::future) are there to be called, and not to be written.
pub trait World: Clone + PartialEq {
    /// Advances one step.
    fn step(&mut self);

    /// Describes the part of the world that `view` shows.
    fn draw(&self, view: &View) -> Picture;

    /// What this kind of world is called in documents and JSON.
    fn name(&self) -> &'static str {
        "custom"
    }

    /// Advances `steps` steps. Override it where there is a faster way to the same state.
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            self.step();
        }
    }

    /// Like [`advance`](World::advance), for as long as `go_on` agrees. That is told the steps taken
    /// so far from time to time, and their final number is returned.
    ///
    /// By default it goes in short strides, and skips the laps of a loop. Override it where one long
    /// jump is quicker than many short ones. A jump that is cut short may take no step at all.
    /// It also stops short at a [`failure`](World::failure).
    fn advance_while(&mut self, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64 {
        travel(self, steps, go_on)
    }

    /// How the story ends, once it has: a verdict that holds for this state and all later ones.
    fn ending(&self) -> Option<Verdict> {
        None
    }

    /// Why this state cannot go on, if it is in error. Its [`step`](World::step) must then change
    /// nothing. Timelines, ghosts, fates, sweeps and recordings stop there, and an input may mend it.
    fn failure(&self) -> Option<Failure> {
        None
    }

    /// What becomes of this world if it is left alone. Steps count from this state.
    ///
    /// Override it to add a closed form, and call [`Fate::search`] for the rest.
    fn fate(&self, budget: &Budget) -> Fate<Self> {
        Fate::search(self, budget)
    }

    /// Numbers to plot and trace. Every state of one run gives the same names.
    fn measures(&self) -> Measures {
        Measures::new()
    }

    /// What to report about one state. Unlike measures, it may hold text and lists. A `name` among
    /// them is the title of a recorded page.
    fn summary(&self) -> Measures {
        self.measures()
    }

    /// About how many bytes a clone comes to hold once it has stepped away from the original.
    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    /// Where, how fast and in which classic colours to show this world.
    fn stage(&self) -> Stage {
        Stage::default()
    }

    /// How many ghosts suit this world, and how far apart.
    fn ghosts(&self) -> Ghosts {
        Ghosts::new(8, 1)
    }

    /// Describes this state as a ghost under an earlier one. Override it to leave out what stands still.
    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        self.draw(view).faded(ghost.opacity())
    }

    /// Describes all the ghosts, which come nearest first. Override it where that is quicker than
    /// stacking one [`ghost`](World::ghost) on another.
    fn draw_ghosts(&self, ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
        let layers: Vec<Picture> = ghosts.map(|(ghost, state)| state.ghost(view, ghost)).collect();
        layers.into_iter().rev().collect()
    }

    /// Draws the final state on top of the ghosts, if it is known without stepping. The puddle draws
    /// its final water line here.
    fn outlook(&self, _view: &View) -> Picture {
        Picture::blank()
    }

    /// What a camera that follows the action should keep in its middle.
    fn focus(&self) -> Option<Rect> {
        Rect::around(self.positions())
    }

    /// Where the moving things are. Their coming places make the curves of the future.
    fn positions(&self) -> Vec<Point> {
        Vec::new()
    }

    /// The way that each of the [`positions`](World::positions) goes in the next step. By default that
    /// is straight. Override it where things curve or bounce within a step.
    #[doc(hidden)]
    fn glides(&self) -> Vec<Vec<Glide>> {
        let ends =
            self.positions().into_iter().zip(self.future().take(1).flat_map(|it| it.positions()));
        ends.map(|(start, end)| vec![Glide::straight(start, end)]).collect()
    }

    /// A few lines on what lies at a point, for a pointer that rests there.
    fn describe(&self, _at: Point) -> Option<String> {
        None
    }

    /// What the author of its file has written about it, line by line.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// This state in a few lines of text, if it fits a terminal.
    #[doc(hidden)]
    fn sketch(&self) -> Option<String> {
        None
    }

    /// The parameters, each with its present value. [`set`](World::set) takes new ones.
    ///
    /// ```
    /// # use ghostline_core::*;
    /// #[derive(Clone, PartialEq)]
    /// struct Savings { balance: f64, rate: f64 }
    ///
    /// const RATE: Parameter = Parameter::number("rate", 0.0, 1.0, "0.05", "The interest in a step");
    ///
    /// impl World for Savings {
    /// #   fn draw(&self, _: &View) -> Picture { Picture::blank() }
    ///     fn step(&mut self) {
    ///         self.balance *= 1.0 + self.rate;
    ///     }
    ///
    ///     fn parameters(&self) -> Vec<(Parameter, Value)> {
    ///         vec![(RATE, self.rate.into())]
    ///     }
    ///
    ///     fn set(&mut self, _name: &str, value: &Value) -> Result<(), InputError> {
    ///         self.rate = value.as_number().unwrap_or(self.rate);
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let mut savings = Savings { balance: 100.0, rate: 0.05 };
    /// assert!(savings.apply(&Input::set("rate", 7)).is_err());
    /// savings.apply(&Input::set("rate", 0.5))?;
    /// assert_eq!(savings.future().nth(1).unwrap().balance, 225.0);
    /// # Ok::<(), InputError>(())
    /// ```
    fn parameters(&self) -> Vec<(Parameter, Value)> {
        Vec::new()
    }

    /// The values of a parameter from `least` to `greatest`, for one that is ordered but no number.
    #[doc(hidden)]
    fn values_between(
        &self,
        _name: &str,
        _least: &str,
        _greatest: &str,
    ) -> Option<Result<Vec<String>, InputError>> {
        None
    }

    /// The commands that [`handle`](World::handle) knows.
    fn actions(&self) -> Vec<Action> {
        Vec::new()
    }

    /// What the pointer can do in the studio. The first is in hand at the start.
    fn tools(&self) -> Vec<Tool> {
        vec![Tool::new("pointer", ToolKind::Pointer, "Click or drag in the world")]
    }

    /// What lies within `area`, as text for the clipboard and for [`Input::Paste`].
    fn copy(&self, _area: Rect) -> Option<String> {
        None
    }

    /// Which of the small traits in [`abilities`](crate::abilities) this world implements. What only a
    /// few worlds need goes there, and not into another method here.
    #[doc(hidden)]
    fn abilities(&self) -> Abilities<'_> {
        Abilities::default()
    }

    /// Takes a value that [`apply`](World::apply) has checked against its declaration.
    /// On an error the world must be unchanged.
    fn set(&mut self, name: &str, _value: &Value) -> Result<(), InputError> {
        Err(InputError::refused(format!("this world declares `{name}`, but has no `World::set`")))
    }

    /// Takes any other input that [`apply`](World::apply) has checked.
    /// On an error the world must be unchanged.
    fn handle(&mut self, _input: &Input) -> Result<(), InputError> {
        Ok(())
    }

    /// Checks `input` against the declarations, and passes it to [`set`](World::set) or
    /// [`handle`](World::handle). Call this one, and override those.
    fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        if !input.is_finite() {
            return Err(InputError::NotFinite);
        }
        let action = |name: &String, only_local: bool| {
            let fitting = self.actions().into_iter().filter(|action| action.local || !only_local);
            let action = text::find_named(fitting, name, |action| action.name)
                .map_err(|known| InputError::UnknownAction { found: text::excerpt(name), known })?;
            Ok(action.name.to_owned())
        };
        let tool = |name: &String| {
            let is_dragged = |tool: &Tool| matches!(tool.kind, ToolKind::Brush | ToolKind::Pointer);
            text::find_named(self.tools().into_iter().filter(is_dragged), name, |tool| tool.name)
                .map(|tool| (tool.name.to_owned(), tool.kind))
                .map_err(|known| InputError::UnknownTool { found: text::excerpt(name), known })
        };
        match input {
            Input::Set(name, typed) => {
                let declared = self.parameters().into_iter().map(|(parameter, _)| parameter);
                let parameter = Parameter::find(declared, name)?;
                self.set(parameter.name, &parameter.parse(typed)?)
            }
            Input::Action(name) => self.handle(&Input::Action(action(name, false)?)),
            Input::ActionIn(name, area) => {
                self.handle(&Input::ActionIn(action(name, true)?, *area))
            }
            Input::Brush(name, from, to) => {
                let dipped = |tool: Tool| Some(tool.name_with_ink(tool.ink_in(name)?));
                let brushes = self.tools().into_iter().filter(|tool| tool.kind == ToolKind::Brush);
                if let Some(name) = { brushes }.find_map(dipped) {
                    return self.handle(&Input::Brush(name, *from, *to));
                }
                let (name, kind) = tool(name)?;
                if kind == ToolKind::Brush {
                    return self.handle(&Input::Brush(name, *from, *to));
                }
                let mut dragged = self.clone();
                let drag = [Input::PressWith(name, *from), Input::Drag(*to), Input::Release(*to)];
                drag.iter().try_for_each(|input| dragged.handle(input))?;
                *self = dragged;
                Ok(())
            }
            Input::PressWith(name, at) => self.handle(&Input::PressWith(tool(name)?.0, *at)),
            Input::Press(_) | Input::Drag(_) | Input::Release(_) | Input::Paste(..) => {
                self.handle(input)
            }
        }
    }

    /// The coming states, worked out as they are asked for. This world stays as it is.
    fn future(&self) -> Future<Self> {
        Future::of(self)
    }
}

/// What lies within `area` as text for the clipboard, or the reason that `world` gives none.
pub fn try_copy(world: &impl World, area: Rect) -> Result<String, InputError> {
    match world.abilities().clipboard {
        Some(clipboard) => clipboard.try_copy(area),
        None => {
            world.copy(area).ok_or_else(|| InputError::refused("this world gives no copy of it"))
        }
    }
}

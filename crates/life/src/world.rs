use ghostline_core::abilities::{Abilities, BeforePaste, Clipboard, Notation};
use ghostline_core::{
    Action, Budget, Failure, Fate, Ghost, Ghosts, Input, InputError, Measures, Parameter, Picture,
    Rect, Stage, SweepError, Tool, Value, Verdict, View, World, text, travel,
};

use crate::engine::Outgrown;
use crate::rule::{marks::Marks, space, spelling_in};
use crate::settings::{RULE, TORUS};
use crate::tools::{self, CLEAR, ERASER, ISOLATE, SELECT, SOUP, STAMP};
use crate::{Life, LifeError, area::Area, cells::Cells, draw, fate, grid::Grid};

/// Stands for the nodes that a tree keeps alive and shares with no other, which nobody has counted.
const TREE_FOOTPRINT: usize = 1 << 20;

impl Life {
    fn act(&mut self, action: &str, area: Option<Area>) -> Result<(), LifeError> {
        let mut acted = self.clone();
        if action == SOUP.name {
            acted.settings.seed = acted.settings.seed.wrapping_add(1);
        }
        match (action == SOUP.name, area) {
            (true, Some(area)) => acted.sow(&area)?,
            (true, None) => acted.sow_everywhere()?,
            (false, Some(area)) => acted.cells.clear(&area),
            (false, None) => acted.clear(),
        }
        *self = acted;
        Ok(())
    }

    fn exact_count(&self) -> Value {
        fate::exactly(&self.live().count())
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
        match self.settings.grid {
            Grid::PLANE => {
                // The caller is not told how far this got, so going on later would put its count out.
                if self.advance_freely(steps, &mut |_| true) < steps {
                    self.outgrown = Some(Outgrown::FOR_GOOD);
                }
            }
            _ => self.advance_bounded(steps),
        }
    }

    fn advance_while(&mut self, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64 {
        match self.settings.grid {
            Grid::PLANE => self.advance_freely(steps, go_on),
            _ => travel(self, steps, go_on),
        }
    }

    fn failure(&self) -> Option<Failure> {
        self.outgrown.map(|_| {
            let memory = self.settings.memory_in_units();
            Failure::new(format!(
                "going on from here, the pattern outgrows the limit of memory={memory}; set a larger one"
            ))
        })
    }

    fn fate(&self, budget: &Budget) -> Fate<Self> {
        if self.rule().marks().is_some_and(|marks| marks != Marks::Walls) {
            return self.fate_of_live_cells(budget);
        }
        if !self.settings.grid.is_finite() {
            return fate::search(self, budget);
        }
        let mut fate = Fate::search(self, budget);
        if fate.verdict == Verdict::Steady && fate.state.cells.is_empty() {
            fate.verdict = Verdict::Extinct;
        }
        fate
    }

    /// On a live background there is no end to the population.
    fn measures(&self) -> Measures {
        Measures::new().with("population", (!self.background).then(|| self.exact_count()))
    }

    fn summary(&self) -> Measures {
        let bounds = self.bounds().map(Value::from_iter);
        let mut summary =
            self.measures().with("rule", self.settings.full_rule()).with("bounds", bounds);
        if self.background {
            summary = summary.with("dead_cells", self.exact_count());
        }
        if let Some(name) = &self.notes.name {
            summary = summary.with("name", name.chars().map(text::printable).collect::<String>());
        }
        summary
    }

    fn notes(&self) -> Vec<String> {
        self.notes
            .author
            .iter()
            .cloned()
            .chain(self.notes.comments.lines().map(str::to_owned))
            .collect()
    }

    fn footprint(&self) -> usize {
        let cells = match &self.cells {
            Cells::Torus(torus) => torus.bytes(),
            Cells::Tiles(tiles) => tiles.bytes(),
            Cells::Tree(_) => TREE_FOOTPRINT,
        };
        size_of::<Self>() + cells
    }

    fn stage(&self) -> Stage {
        draw::stage(self)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::present(self, view)
    }

    fn ghosts(&self) -> Ghosts {
        // In a circuit nearly every cell changes within sixteen steps.
        Ghosts::new(if self.rule().table().is_some() { 6 } else { 16 }, 1)
    }

    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        draw::ghosts(self, [(ghost, self.clone())].into_iter(), view)
    }

    fn draw_ghosts(&self, ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
        draw::ghosts(self, ghosts, view)
    }

    fn focus(&self) -> Option<Rect> {
        self.live().bounds().map(|bounds| draw::lattice(self).area_of(bounds.rect()))
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        self.settings.values()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        let mut settings = self.settings.clone();
        settings.set(name, value, Default::default())?;
        let mut changed = self.with_settings(settings).map_err(InputError::refused)?;
        changed.reread(self.settings.b0).map_err(InputError::refused)?;
        *self = changed;
        Ok(())
    }

    fn values_between(
        &self,
        name: &str,
        least: &str,
        greatest: &str,
    ) -> Option<Result<Vec<String>, InputError>> {
        (name == RULE.name).then(|| space::between(least, greatest, None))
    }

    fn actions(&self) -> Vec<Action> {
        vec![CLEAR, SOUP, ISOLATE]
    }

    fn tools(&self) -> Vec<Tool> {
        vec![tools::pencil(self.rule()), ERASER, SELECT, STAMP]
    }

    fn copy(&self, area: Rect) -> Option<String> {
        self.clip(area)
    }

    /// A press flips the cell under it.
    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        if self.outgrown.is_some() {
            // An edit may make room, so the engine gets another try.
            let mut edited = Self { outgrown: None, ..self.clone() };
            return edited.handle(input).map(|()| *self = edited);
        }
        let mut outcome = Ok(());
        match input {
            Input::Action(action) if action == ISOLATE.name => {
                return self.set(TORUS.name, &"none".into());
            }
            Input::ActionIn(action, area) if action == ISOLATE.name => {
                *self = self.excerpt(&Area::of(*area)).map_err(InputError::refused)?;
            }
            Input::Press(at) => self.flip(*at),
            Input::Brush(brush, from, to) => {
                let state = tools::pencil(self.rule()).ink_in(brush).unwrap_or(0);
                self.draw_line(*from, *to, state as u8);
            }
            Input::Action(action) => outcome = self.act(action, None),
            Input::ActionIn(action, area) => outcome = self.act(action, Some(Area::of(*area))),
            Input::Paste(text, placement) => {
                return self.paste(text, *placement).map_err(InputError::refused);
            }
            _ => {}
        }
        outcome.map_err(InputError::refused)
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { clipboard: Some(self), notation: Some(self), ..Abilities::default() }
    }
}

impl Clipboard for Life {
    fn parts_of(&self, area: Rect) -> Vec<Rect> {
        self.parts_seen_in(area)
    }

    fn try_copy(&self, area: Rect) -> Result<String, InputError> {
        self.clip_across_edges(area).map_err(InputError::refused)
    }

    fn before_paste(&self, text: &str) -> Result<BeforePaste, InputError> {
        self.rule_for_paste(text).map_err(InputError::refused)
    }
}

impl Notation for Life {
    fn self_contained(&self, input: Input) -> Input {
        match input {
            Input::Set(name, typed) if name.trim().eq_ignore_ascii_case(RULE.name) => {
                let Some(table) = self.rule().table() else { return Input::Set(name, typed) };
                let grid = spelling_in(&typed).split_once(':').map(|(_, grid)| format!(":{grid}"));
                Input::Set(
                    name,
                    self.settings.with_table(&(table.name.clone() + &grid.unwrap_or_default())),
                )
            }
            other => other,
        }
    }

    fn values_in(
        &self,
        name: &str,
        pieces: &[&str],
        sample: Option<usize>,
    ) -> Option<Result<Vec<String>, SweepError>> {
        (name == RULE.name).then(|| space::listed(pieces, sample))
    }
}

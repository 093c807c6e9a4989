//! The live cells of a History or a Super world, apart from its marks.

use ghostline_core::{Budget, Fate, Verdict, World};

use crate::plane::tile::{self, Square};
use crate::rule::marks::{Marks, WALL};
use crate::settings::Settings;
use crate::{Life, Rule, cells::Cells};

impl Life {
    /// The cells that count towards the population.
    pub(crate) fn live(&self) -> Cells {
        match self.rule().marks() {
            Some(_) => {
                self.under(self.rule().unmarked(), &|old, new| new[0] = tile::odd(old)).cells
            }
            None => self.cells.clone(),
        }
    }

    /// The same live cells with the same future: under the plain rule, or else with nothing but their walls.
    pub(crate) fn without_marks(&self) -> Self {
        let plain = self.rule().unmarked();
        if self
            .under(plain.clone(), &|old, new| new[0] = tile::cells_in(old, WALL))
            .cells
            .is_empty()
        {
            let settings = Settings { rule: plain, ..self.settings.clone() };
            let live = Self { settings: settings.clone(), cells: self.live(), ..self.clone() };
            // A plain torus has an engine of its own.
            let on_torus = settings.grid.as_torus().and_then(|_| live.repainted(settings).ok());
            return on_torus.unwrap_or(live);
        }
        self.under(plain.marked(Marks::Walls), &|old: &[Square], new: &mut [Square]| {
            new[0] = tile::odd(old);
            (0..)
                .zip(tile::cells_in(old, WALL))
                .for_each(|(row, walls)| tile::paint(new, row, walls, WALL));
        })
    }

    /// An envelope grows for as long as anything moves, so it has no say in the fate.
    pub(crate) fn fate_of_live_cells(&self, budget: &Budget) -> Fate<Self> {
        let (mut bare, mut head_start) = (self.without_marks(), 0);
        // Some of Super's dead states cannot be born beside a wall. After one step none is left there.
        if self.rule().marks() == Some(Marks::Super)
            && bare.rule().marks().is_some()
            && budget.steps > 0
        {
            let next = self.future().next().map(|next| next.without_marks());
            if let Some(next) = next.filter(|next| bare.future().next().as_ref() != Some(next)) {
                (bare, head_start) = (next, 1);
            }
        }
        let mut fate = bare.fate(budget);
        let (step, mut state) = (fate.step.unwrap_or(0) + head_start, self.clone());
        // A search that was cancelled has got this far in no more time.
        let is_cancelled = fate.verdict == Verdict::Unknown && budget.progress.is_cancelled();
        let reached =
            state.advance_while(step, &mut |_| is_cancelled || !budget.progress.is_cancelled());
        if reached < step {
            return Fate::stopped(reached, state);
        }
        if fate.verdict == Verdict::Steady && state.live().is_empty() {
            (fate.verdict, fate.findings) = (Verdict::Extinct, Default::default());
        }
        (fate.step, state.outgrown) = (Some(step), fate.state.outgrown);
        fate.map(|_| state)
    }

    /// It keeps to tiles or a tree, even on a torus.
    fn under(&self, rule: Rule, change: tile::Change<'_>) -> Self {
        let settings = Settings { rule, ..self.settings.clone() };
        Self { cells: self.cells.mapped(&settings, change), settings, ..self.clone() }
    }
}

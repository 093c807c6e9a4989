//! The fate of a model, which is proved only once a second run has come to the same state.

use std::cell::Cell;

use ghostline_core::{Budget, Failure, Fate, Picture, Verdict, View, World};

use crate::moment::{are_same, internal};
use crate::python::{self, NO_DATA};
use crate::{Model, world::Walk};

/// A walk as a world, for the search. Its state is shared from the time that it is cloned.
struct Searcher {
    walk: Walk,
    is_shared: Cell<bool>,
}

impl Clone for Searcher {
    fn clone(&self) -> Self {
        self.is_shared.set(true);
        let walk = Walk { is_owned: false, ..self.walk.clone() };
        Self { walk, is_shared: Cell::new(true) }
    }
}

impl PartialEq for Searcher {
    fn eq(&self, other: &Self) -> bool {
        are_same(&self.walk.state, &other.walk.state)
    }
}

impl World for Searcher {
    fn step(&mut self) {
        if self.walk.failure.is_none() {
            self.walk.is_owned = !self.is_shared.replace(false);
            self.walk.advance(1, false);
        }
    }

    fn draw(&self, _: &View) -> Picture {
        Picture::blank()
    }

    fn ending(&self) -> Option<Verdict> {
        self.walk.ending
    }

    fn failure(&self) -> Option<Failure> {
        self.walk.failure.clone()
    }
}

pub fn search(model: &Model, budget: &Budget) -> Fate<Model> {
    let surroundings = python::make("watch_surroundings", &[model.program()], NO_DATA);
    let start = Searcher { walk: Walk::from(model), is_shared: Cell::new(true) };
    let mut fate = Fate::search(&start, budget)
        .map(|found| Walk { is_owned: !found.is_shared.get(), ..found.walk }.arrive(model));
    if fate.verdict == Verdict::Steady {
        fate.period = Some(1);
    }
    if fate.proved {
        fate = confirmed(model, fate, budget);
    } else if fate.verdict == Verdict::Unknown && fate.remark.is_some() {
        // The search has seen two runs differ, and does not know where.
        let failure = Failure::new("`step` is not pure: a second run differed from the first");
        fate = Fate::stopped(0, model.failing(failure));
    }
    let changed = surroundings.and_then(|(it, ())| {
        python::ask::<Option<String>>("changed_surroundings", &[&it], NO_DATA)
    });
    if let Ok(Some(name)) = changed {
        doubt(&mut fate, &format!("the model changes `{name}`, which is not in its state"));
    }
    let has_returned_nothing = python::ask("has_returned_nothing", &[model.program()], NO_DATA);
    if (fate.verdict, fate.step) == (Verdict::Steady, Some(0))
        && has_returned_nothing.unwrap_or(false)
    {
        fate.remark.get_or_insert(
            "`step` changed nothing and returned nothing; is its `return` missing?".into(),
        );
    }
    fate
}

/// Takes the proof away from `fate`, if it has one.
fn doubt(fate: &mut Fate<Model>, reason: &str) {
    if std::mem::take(&mut fate.proved) {
        fate.remark = Some(format!("this is not proved, since {reason}"));
    }
}

/// Runs to where the fate begins and once round its cycle, and expects the same state both times.
fn confirmed(model: &Model, mut fate: Fate<Model>, budget: &Budget) -> Fate<Model> {
    let (mut again, mut step) = (model.clone(), 0);
    for steps in [fate.step, fate.period].into_iter().flatten() {
        step += again.advance_while(steps, &mut |_| !budget.progress.is_cancelled());
        if budget.progress.is_cancelled() || again.failure().is_some() {
            return Fate::stopped(step, again);
        }
        let both = [fate.state.state(), again.state()];
        let impurity = python::ask::<Option<String>>("impurity", &both, NO_DATA);
        let impurity = impurity.map(|found| found.map(Failure::new));
        if let Some(failure) = impurity.unwrap_or_else(|error| Some(internal(error))) {
            return Fate::stopped(step, again.failing(failure));
        }
        if !python::ask("have_same_order", &both, NO_DATA).unwrap_or(false) {
            doubt(&mut fate, "a dictionary comes back with its keys in another order");
        }
        // Unlike the search's own, this state has the history for a chart.
        if Some(step) == fate.step {
            fate.state = again.clone();
        }
    }
    fate
}

impl Model {
    fn failing(&self, failure: Failure) -> Self {
        let mut walk = Walk::from(self);
        walk.failure = Some(failure);
        walk.arrive(self)
    }
}

//! A source that is opened many times, each with other settings.

use std::collections::BTreeSet;

use ghostline_core::{Axis, Input, Notice, Parameter, SweepError, Timeline, World, settings};

use crate::opening::{IDLE_SETTINGS, Opened, inputs, too_late};
use crate::{AnyWorld, Error, Source, registry};

/// What the rows of a sweep start from.
#[derive(Clone, Debug)]
pub struct Template {
    /// The world with no further settings.
    pub base: Opened,
    /// A world whose settings shape how it is read, as Life's do, is read anew each time. Any other
    /// is cloned, and so shares what has been worked out about it.
    pub source: Option<Source>,
}

impl Template {
    /// Opens `source`, and keeps what it needs of it in memory.
    pub fn new(source: Source) -> Result<Self, Error> {
        let source = source.rereadable()?;
        let base = source.open_with_remedies()?;
        let is_reread =
            registry::kind_of(base.timeline.present()).is_some_and(|kind| kind.applies_settings);
        Ok(Self { base, source: is_reread.then(|| source.in_memory()).transpose()? })
    }

    /// A template that applies its settings to the present of `timeline`.
    pub fn of(timeline: Timeline<AnyWorld>) -> Self {
        Self { base: Opened { timeline, notices: Vec::new() }, source: None }
    }

    /// How many of `threads` are worth using. More would only queue up for an interpreter.
    pub fn useful_threads(&self, threads: usize) -> usize {
        if registry::is_interpreted(self.base.timeline.present()) { 1 } else { threads }
    }

    /// Refuses a name that no row could take. A choice may bring parameters with it.
    pub fn check(&self, axes: &[Axis]) -> Result<(), SweepError> {
        let base = self.base.timeline.present();
        let mut declared = base.parameters();
        for axis in axes.iter().filter(|axis| settings::is_choice(axis.name(), base)) {
            for value in BTreeSet::from_iter(axis.values()) {
                let mut chosen = base.clone();
                if chosen.apply(&Input::set(axis.name(), value)).is_ok() {
                    let mut more = chosen.parameters();
                    more.retain(|(new, _)| declared.iter().all(|(old, _)| old.name != new.name));
                    declared.append(&mut more);
                }
            }
        }
        let find = |axis: &Axis| Parameter::find(declared.iter().map(|it| it.0), axis.name());
        let mut needed = axes.iter().filter(|axis| !IDLE_SETTINGS.contains(&axis.name()));
        Ok(needed.try_for_each(|axis| find(axis).map(drop))?)
    }

    /// What the user should know about the source, and about `settings` that can do nothing to it.
    pub fn notices(&self, settings: &[(String, String)]) -> Vec<Notice> {
        if let Some(Ok(opened)) =
            self.source_with(settings).map(|source| source.open_with_remedies())
        {
            return opened.notices;
        }
        let (mut notices, world) = (self.base.notices.clone(), self.base.timeline.present());
        inputs(settings, world, &mut notices);
        notices.extend(too_late(settings, world).filter(|_| self.source.is_none()));
        notices
    }

    fn source_with(&self, settings: &[(String, String)]) -> Option<Source> {
        let set = |source: Source, (name, value): &(String, String)| source.set(name, value);
        Some(settings.iter().fold(self.source.clone()?, set))
    }

    /// The world under further `settings`. An error does not name the source.
    pub fn open(&self, settings: &[(String, String)]) -> Result<Timeline<AnyWorld>, String> {
        if let Some(source) = self.source_with(settings) {
            return source.open().map(|it| it.timeline).map_err(|error| error.cause().to_string());
        }
        let mut timeline = self.base.timeline.fork(self.base.timeline.step());
        let mut inputs = inputs(settings, timeline.present(), &mut Vec::new()).into_iter();
        inputs.try_for_each(|input| timeline.apply(input)).map_err(|error| error.to_string())?;
        Ok(timeline)
    }
}

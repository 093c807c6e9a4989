use std::time::Duration;

use ghostline_core::{Failure, Input, InputError, Timeline, World, timeline, waiting};

use super::{Share, Stepper, history::History};
use crate::notices::Notices;

/// A timeline that is being edited.
pub struct Session<W> {
    timeline: Timeline<W>,
    /// The step that the present is on its way to.
    target: u64,
    history: History,
    preview: Option<Preview<W>>,
    /// The first step at which [`shown`](Self::shown) has changed since that was last asked.
    changed: Option<u64>,
    revision: u64,
    version: u64,
    /// Rises when the inputs change or the timeline is replaced, so that steps taken before that are dropped.
    edition: u64,
    /// Steps a copy of the timeline on another thread. It returns the edition that it began at, and that
    /// copy, or `None` if a step needs an answer that a worker has yet to give.
    stepper: Stepper<(u64, Option<Timeline<W>>)>,
    awaits_answer: bool,
    unconfirmed: Option<Unconfirmed<W>>,
}

/// The latest edit, if a worker has yet to say whether the world takes it.
struct Unconfirmed<W> {
    before: W,
    inputs: Vec<Input>,
    /// The revision that it has made, if one undo would take back that edit and nothing else.
    revision: Option<u64>,
}

/// What would be, if some inputs were given now.
struct Preview<W> {
    inputs: Vec<Input>,
    /// The session's version that it was made for.
    version: u64,
    /// The state before the last of the inputs.
    base: W,
    timeline: Timeline<W>,
}

impl<W: World + Send + 'static> Session<W> {
    pub fn new(timeline: Timeline<W>) -> Self {
        Self {
            target: timeline.step(),
            timeline,
            history: History::default(),
            preview: None,
            changed: None,
            revision: 0,
            version: 0,
            edition: 0,
            stepper: Stepper::new(),
            awaits_answer: false,
            unconfirmed: None,
        }
    }

    /// Moves the present towards the target, and gives that up if the world fails on the way.
    pub fn catch_up(&mut self, share: Share) -> Result<(), Failure> {
        let (before, target, edition) = (self.timeline.step(), self.target, self.edition);
        let late = self.stepper.collect();
        self.follow(late);
        if before == target {
            return Ok(());
        }
        self.timeline.prepare_for(target);
        if self.is_seeking() && !self.stepper.is_busy() {
            let mut scout = self.timeline.scout();
            let prompt = self.stepper.run(share, move |allowance| {
                let is_final = waiting::attempt(|| allowance.walk(&mut scout, target)).1;
                (edition, is_final.then_some(scout))
            });
            self.follow(prompt);
        }
        self.version += u64::from(self.timeline.step() != before);
        self.timeline.check().inspect_err(|_| self.target = self.timeline.step())
    }

    /// Whether the present is waiting for a slow step.
    pub fn is_waiting(&self) -> bool {
        self.is_seeking() && (self.stepper.is_busy() || self.awaits_answer)
    }

    /// Whether that step is being taken in a worker.
    pub fn awaits_answer(&self) -> bool {
        self.is_seeking() && self.awaits_answer
    }

    pub fn busy_for(&self) -> Duration {
        self.stepper.busy_for()
    }

    /// A scout is of no use after an edit, or once the user has gone somewhere else.
    fn follow(&mut self, result: Option<(u64, Option<Timeline<W>>)>) {
        let Some((edition, scout)) = result else { return };
        self.awaits_answer = scout.is_none();
        if let Some(scout) = scout
            && edition == self.edition
            && (self.timeline.step()..=self.target).contains(&scout.step())
            && self.is_seeking()
        {
            self.timeline.follow(scout);
        }
    }
}

impl<W: World> Session<W> {
    pub fn timeline(&self) -> &Timeline<W> {
        &self.timeline
    }

    pub fn present(&self) -> &W {
        self.timeline.present()
    }

    /// The timeline whose future is on show: the preview's, if there is one.
    pub fn shown(&self) -> &Timeline<W> {
        self.preview.as_ref().map_or(&self.timeline, |preview| &preview.timeline)
    }

    /// The state just before the last input of the preview, if there is one.
    pub fn preview_base(&self) -> Option<&W> {
        self.preview.as_ref().map(|preview| &preview.base)
    }

    /// The whole timeline without its keyframes, for another thread.
    pub fn snapshot(&self) -> Timeline<W> {
        let own = &self.timeline;
        let start = (own.first_step(), own.start().clone());
        timeline::restore(start, own.inputs().to_vec(), own.step(), Some(own.present().clone()))
            .unwrap_or_else(|| own.clone())
    }

    /// Rises with every edit, undo and redo.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Rises whenever there is something else to draw.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn take_change(&mut self) -> Option<u64> {
        self.changed.take()
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    pub fn is_seeking(&self) -> bool {
        self.timeline.step() != self.target
    }

    pub fn seek(&mut self, step: u64) {
        self.target = step.max(self.timeline.first_step());
    }

    /// Gives all of `inputs` to the present, or none, and says whether the world has changed. They
    /// join the edit that is going on, until [`end_edit`](Self::end_edit).
    pub fn edit(&mut self, inputs: Vec<Input>, notices: &mut Notices) -> bool {
        let (has_effect, is_final) = waiting::attempt(|| has_effect(self.present(), &inputs));
        if has_effect.map_err(|refusal| notices.warn(refusal)) != Ok(true) {
            return false;
        }
        let revision = (!self.history.is_open()).then_some(self.revision + 1);
        self.unconfirmed = (!is_final).then(|| Unconfirmed {
            before: self.present().clone(),
            inputs: inputs.clone(),
            revision,
        });
        if self.history.prepare(&mut self.timeline) {
            notices.tell("A new future begins here. Undo brings back the later edits.");
        }
        if let Err(refusal) = inputs.into_iter().try_for_each(|input| self.timeline.apply(input)) {
            notices.warn(refusal);
        }
        self.target = self.timeline.step();
        self.revise(Some(self.target));
        true
    }

    /// Once a worker has judged the latest edit: tells the user if it was refused, and takes it back.
    pub fn confirm(&mut self, notices: &mut Notices) {
        let Some(Unconfirmed { before, inputs, revision }) = &self.unconfirmed else { return };
        let Some(verdict) = waiting::if_final(|| has_effect(before, inputs)) else { return };
        if let Err(refusal) = verdict {
            notices.warn(refusal);
            if *revision == Some(self.revision) {
                self.undo();
                self.history.forget_undone();
            }
        }
        self.unconfirmed = None;
    }

    /// The present's footprint once it has taken `inputs`, or 0 if it would refuse them.
    pub fn footprint_after(&self, inputs: &[Input]) -> usize {
        after(self.present(), inputs).map_or(0, |edited| edited.footprint())
    }

    /// Takes a `timeline` with the same inputs and another start. That is no edit, so there is nothing
    /// to undo or to save, and the present stays at its step.
    pub fn replace(&mut self, timeline: Timeline<W>) {
        (self.timeline, self.preview) = (timeline, None);
        self.edition += 1;
        self.change(self.timeline.first_step());
    }

    /// Takes note of a change that a draft must have, and that leaves the timeline as it is.
    pub fn touch(&mut self) {
        self.revision += 1;
    }

    pub fn end_edit(&mut self) {
        self.history.close();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        let changed = self.history.undo(&mut self.timeline);
        self.revise(changed);
    }

    pub fn redo(&mut self) {
        let changed = self.history.redo(&mut self.timeline);
        self.revise(changed);
    }

    /// Shows what `inputs` would do. With none, or with ones that are refused, it shows what is.
    pub fn preview(&mut self, inputs: Vec<Input>) {
        if self.preview.as_ref().is_some_and(|it| it.version == self.version && it.inputs == inputs)
        {
            return;
        }
        let states = inputs.split_last().and_then(|(last, before)| {
            let base = after(self.present(), before).ok()?;
            Some((after(&base, std::slice::from_ref(last)).ok()?, base))
        });
        if let Some(former) = self.preview.take() {
            self.change(former.timeline.step());
        }
        if let Some((state, base)) = states {
            self.change(self.timeline.step());
            let timeline = Timeline::starting_at(self.timeline.step(), state).with_memory(0);
            self.preview = Some(Preview { inputs, version: self.version, base, timeline });
        }
    }

    fn revise(&mut self, from: Option<u64>) {
        if let Some(step) = from {
            self.revision += 1;
            self.edition += 1;
            self.change(step);
        }
    }

    fn change(&mut self, from: u64) {
        self.changed = Some(self.changed.map_or(from, |earlier| earlier.min(from)));
        self.version += 1;
    }
}

fn has_effect<W: World>(state: &W, inputs: &[Input]) -> Result<bool, InputError> {
    Ok(after(state, inputs)? != *state)
}

/// What `state` would be once it has taken all of `inputs`.
pub fn after<W: World>(state: &W, inputs: &[Input]) -> Result<W, InputError> {
    let mut state = state.clone();
    inputs.iter().try_for_each(|input| state.apply(input))?;
    Ok(state)
}

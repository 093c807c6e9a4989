//! A world's history: a start and a log of inputs, from which any step can be worked out again.

use crate::input_log::InputLog;
use crate::keyframes::Keyframes;
use crate::{Budget, Fate, Input, InputError, Measures, Progress, World};

/// For keyframes, unless [`Timeline::with_memory`] says otherwise.
pub const DEFAULT_MEMORY: usize = 256 << 20;

/// A start, a log of inputs, and a present that can move to any step.
///
/// The state at a step includes the inputs logged at that step. An input that an earlier edit has
/// made impossible stays in the log and does nothing.
///
/// ```
/// # use ghostline_core::*;
/// # #[derive(Clone, PartialEq)]
/// # struct Counter(u64);
/// # impl World for Counter {
/// #     fn step(&mut self) { self.0 += 1 }
/// #     fn draw(&self, _: &View) -> Picture { Picture::blank() }
/// #     fn actions(&self) -> Vec<Action> { vec![Action::new("reset", "Back to 0")] }
/// #     fn handle(&mut self, _: &Input) -> Result<(), InputError> { Ok(self.0 = 0) }
/// # }
/// let mut timeline = Timeline::new(Counter(0));
/// timeline.advance(10);
/// timeline.apply(Input::action("reset"))?;
/// timeline.seek(7);
/// assert_eq!(timeline.present().0, 7);
/// timeline.seek(12);
/// assert_eq!(timeline.present().0, 2);
/// # Ok::<(), InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline<W> {
    first_step: u64,
    /// The state at `first_step`, before any input.
    start: W,
    inputs: InputLog,
    keyframes: Keyframes<W>,
    step: u64,
    present: W,
}

impl<W: World> Timeline<W> {
    /// A timeline that starts with `start` at step 0.
    pub fn new(start: W) -> Self {
        Self::starting_at(0, start)
    }

    /// A timeline that starts with `start` at `first_step`.
    pub fn starting_at(first_step: u64, start: W) -> Self {
        let (keyframes, present) = (Keyframes::new(DEFAULT_MEMORY), start.clone());
        Self {
            first_step,
            start,
            inputs: InputLog::default(),
            keyframes,
            step: first_step,
            present,
        }
    }

    /// Keeps at most `bytes` of keyframes, by the worlds' [`footprint`](World::footprint)s, instead
    /// of 256 MiB. Less memory makes seeking back slower, and changes no result.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { keyframes: Keyframes::new(bytes), ..self }
    }

    /// The step at which the timeline starts.
    pub fn first_step(&self) -> u64 {
        self.first_step
    }

    /// The state that the timeline starts with, before any input.
    pub fn start(&self) -> &W {
        &self.start
    }

    /// The present step.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The present state.
    pub fn present(&self) -> &W {
        &self.present
    }

    /// What `ghostline run --json` prints: the world's name, the step, and its summary.
    pub fn report(&self) -> Measures {
        Measures::new()
            .with("world", self.present.name())
            .with("step", self.step)
            .and(self.present.summary())
    }

    /// Every input with its step, in the order in which they act.
    pub fn inputs(&self) -> &[(u64, Input)] {
        self.inputs.as_slice()
    }

    /// Moves the present `steps` on.
    pub fn advance(&mut self, steps: u64) {
        self.seek(self.step.saturating_add(steps));
    }

    /// Moves the present to `step`, or to the first step if that is later.
    pub fn seek(&mut self, step: u64) {
        self.seek_while(step, |_| true);
    }

    /// Like [`seek`](Self::seek), but reports to `progress`, and stops short if that is cancelled.
    pub fn seek_watched(&mut self, step: u64, progress: &Progress) {
        let first = if step < self.step { self.first_step } else { self.step };
        self.seek_while(step, |reached| {
            progress.report(reached - first, step - first);
            !progress.is_cancelled()
        });
    }

    /// Like [`seek`](Self::seek), but stops short once `go_on`, which is told the step reached from
    /// time to time, says no.
    pub fn seek_while(&mut self, target: u64, mut go_on: impl FnMut(u64) -> bool) {
        let target = target.max(self.first_step);
        self.prepare_for(target);
        while self.step < target {
            let next_input = self.inputs.after(self.step).next();
            let stop = next_input.map_or(target, |&(step, _)| step.min(target));
            let (from, stop) = (self.step, stop.min(self.keyframes.next_stop(self.step)));
            self.step += self.present.advance_while(stop - from, &mut |done| go_on(from + done));
            if self.step < stop {
                return;
            }
            self.replay_inputs();
            self.keyframes.offer(self.step, &self.present);
        }
    }

    /// Does the part of a seek that takes no steps: it moves to the nearest state at hand that is no later
    /// than `target`, and spaces the keyframes for the rest of the way.
    #[doc(hidden)]
    pub fn prepare_for(&mut self, target: u64) {
        let keyframe_is_nearer =
            self.keyframes.at_or_before(target).is_some_and(|(step, _)| step > self.step);
        if target < self.step || keyframe_is_nearer {
            self.rewind(target);
        }
        self.keyframes.plan_for(target.saturating_sub(self.first_step), &self.present);
    }

    /// A copy of the present that can go ahead on another thread, for this timeline to
    /// [`follow`](Self::follow). It must only move forwards.
    #[must_use]
    #[doc(hidden)]
    pub fn scout(&self) -> Self {
        let (inputs, keyframes) = (self.inputs.clone(), self.keyframes.emptied());
        Self { inputs, keyframes, ..Self::starting_at(self.step, self.present.clone()) }
    }

    /// Moves to where a [`scout`](Self::scout) has got, and keeps the keyframes from its way. No input
    /// may have changed since the scout was made.
    #[doc(hidden)]
    pub fn follow(&mut self, scout: Self) {
        (self.step, self.present) = (scout.step, scout.present);
        self.keyframes.take_from(scout.keyframes);
    }

    /// Applies `input` to the present and logs it. Later inputs stay, and what came before is not
    /// worked out again.
    pub fn apply(&mut self, input: Input) -> Result<(), InputError> {
        self.present.apply(&input)?;
        self.inputs.insert(self.step, self.present.abilities().self_contained(input));
        self.keyframes.forget_from(self.step);
        Ok(())
    }

    /// A timeline with the same future from `step` on, and no memory for keyframes. It starts from
    /// the latest state at hand that is no later, so it takes no steps.
    #[must_use]
    #[doc(hidden)]
    pub fn fork(&self, step: u64) -> Self {
        let present = (self.step <= step).then_some((self.step, &self.present));
        let at_hand = self.keyframes.at_or_before(step).into_iter().chain(present);
        let Some((from, state)) = at_hand.max_by_key(|&(step, _)| step) else {
            let mut fork = Self::starting_at(self.first_step, self.start.clone()).with_memory(0);
            fork.inputs.clone_from(&self.inputs);
            fork.replay_inputs();
            return fork;
        };
        let inputs = InputLog::new(self.inputs.after(from).cloned().collect());
        Self { inputs, ..Self::starting_at(from, state.clone()).with_memory(0) }
    }

    /// Moves the present past the last input and on to where the fate begins. The fate's steps are
    /// the timeline's.
    ///
    /// A fate from a closed form alone has no step to move to, so the timeline starts anew from it.
    pub fn seek_fate(&mut self, budget: &Budget) -> Fate<W> {
        self.seek_fate_by(budget, W::fate)
    }

    /// Like [`seek_fate`](Self::seek_fate), with another way to `find` it, such as [`Fate::search`].
    #[doc(hidden)]
    pub fn seek_fate_by(
        &mut self,
        budget: &Budget,
        find: impl FnOnce(&W, &Budget) -> Fate<W>,
    ) -> Fate<W> {
        let last_input = self.inputs.last_step().map_or(self.step, |step| step.max(self.step));
        self.seek_watched(last_input, &budget.progress);
        if self.step < last_input {
            return Fate::stopped(self.step, self.present.clone());
        }
        let mut budget = budget.clone();
        budget.steps = budget.steps.min(u64::MAX - self.step);
        let mut fate = find(&self.present, &budget);
        fate.step = fate.step.map(|ahead| self.step.saturating_add(ahead));
        self.present = fate.state.clone();
        match fate.step {
            Some(step) => self.step = step,
            None => {
                (self.first_step, self.start) = (self.step, fate.state.clone());
                self.inputs = InputLog::default();
                self.keyframes.forget_from(0);
            }
        }
        fate
    }

    /// Makes the latest stored state at or before `step` the present.
    fn rewind(&mut self, step: u64) {
        if let Some((step, state)) = self.keyframes.at_or_before(step) {
            (self.step, self.present) = (step, state.clone());
        } else {
            (self.step, self.present) = (self.first_step, self.start.clone());
            self.replay_inputs();
        }
    }

    fn replay_inputs(&mut self) {
        for input in self.inputs.at(self.step) {
            // A refusal leaves the world unchanged, which is what an impossible input should do.
            let _ = self.present.apply(input);
        }
    }
}

impl<W: World> From<W> for Timeline<W> {
    fn from(start: W) -> Self {
        Self::new(start)
    }
}

/// Puts a saved timeline together, or gives `None` if its steps are out of order. With no `present`
/// it stands at its start, and the caller seeks on to `step`.
pub fn restore<W: World>(
    (first_step, start): (u64, W),
    inputs: Vec<(u64, Input)>,
    step: u64,
    present: Option<W>,
) -> Option<Timeline<W>> {
    let input_steps = inputs.iter().map(|&(step, _)| step);
    if step < first_step || ![first_step].into_iter().chain(input_steps).is_sorted() {
        return None;
    }
    let inputs = InputLog::new(inputs);
    let mut timeline = Timeline { inputs, ..Timeline::starting_at(first_step, start) };
    if let Some(present) = present {
        (timeline.step, timeline.present) = (step, present);
    } else {
        timeline.replay_inputs();
    }
    Some(timeline)
}

/// Puts `others`, which must be in order, in place of all inputs but the first `kept`, and returns
/// those. So doing it again undoes it. Also returns the first step that may have changed, if any.
///
/// If the present is among the changed steps, it falls back to a state at hand, and the caller seeks on.
pub fn exchange_inputs<W: World>(
    timeline: &mut Timeline<W>,
    kept: usize,
    others: Vec<(u64, Input)>,
) -> (Vec<(u64, Input)>, Option<u64>) {
    let inputs = timeline.inputs.edit();
    let former = inputs.split_off(kept.min(inputs.len()));
    let changed = former.first().into_iter().chain(others.first()).map(|&(step, _)| step).min();
    inputs.extend(others);
    if let Some(changed) = changed {
        timeline.keyframes.forget_from(changed);
        if changed <= timeline.step {
            timeline.rewind(changed);
        }
    }
    (former, changed)
}

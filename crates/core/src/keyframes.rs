use std::collections::BTreeMap;

use crate::World;

/// Bounds the memory of worlds that understate their footprint.
const MOST_FRAMES: usize = 4096;
const FINEST_SPACING: u64 = 16;

/// States kept at even steps, within a memory budget. When they outgrow it the spacing doubles and
/// every other one goes, so they stay evenly spread and no seek is much slower than another.
#[derive(Clone, Debug)]
pub(crate) struct Keyframes<W> {
    frames: BTreeMap<u64, W>,
    spacing: u64,
    budget: usize,
    /// The footprints of `frames`, added up.
    bytes: usize,
}

impl<W: World> Keyframes<W> {
    pub fn new(budget: usize) -> Self {
        Self { frames: BTreeMap::new(), spacing: FINEST_SPACING, budget, bytes: 0 }
    }

    /// With the same spacing and budget, and no frames.
    pub fn emptied(&self) -> Self {
        Self { spacing: self.spacing, ..Self::new(self.budget) }
    }

    /// The latest keyframe at or before `step`.
    pub fn at_or_before(&self, step: u64) -> Option<(u64, &W)> {
        self.frames.range(..=step).next_back().map(|(&step, state)| (step, state))
    }

    /// Spreads the keyframes so that `span` steps of states like `sample` fit. Doing this before a
    /// journey saves stopping for frames that would be thrown away before it ends.
    pub fn plan_for(&mut self, span: u64, sample: &W) {
        let room = (self.budget / sample.footprint().max(1)).min(MOST_FRAMES) as u64;
        while span / self.spacing > room && self.spacing < u64::MAX {
            self.thin();
        }
    }

    /// The first step after `step` that is worth stopping at.
    pub fn next_stop(&self, step: u64) -> u64 {
        (step - step % self.spacing).saturating_add(self.spacing)
    }

    pub fn offer(&mut self, step: u64, state: &W) {
        if self.wants(step, state) {
            self.keep(step, state.clone());
        }
    }

    /// Takes those frames of `other` that it would have kept itself.
    pub fn take_from(&mut self, other: Self) {
        for (step, state) in other.frames {
            if self.wants(step, &state) {
                self.keep(step, state);
            }
        }
    }

    pub fn forget_from(&mut self, first_stale: u64) {
        let stale = self.frames.split_off(&first_stale);
        self.bytes -= stale.values().map(W::footprint).sum::<usize>();
    }

    fn wants(&self, step: u64, state: &W) -> bool {
        step.is_multiple_of(self.spacing)
            && !self.frames.contains_key(&step)
            && state.footprint() <= self.budget
    }

    fn keep(&mut self, step: u64, state: W) {
        self.bytes += state.footprint();
        self.frames.insert(step, state);
        while self.bytes > self.budget && self.spacing < u64::MAX {
            self.thin();
        }
    }

    fn thin(&mut self) {
        self.spacing = self.spacing.saturating_mul(2);
        self.frames.retain(|step, _| step.is_multiple_of(self.spacing));
        self.bytes = self.frames.values().map(W::footprint).sum();
    }
}

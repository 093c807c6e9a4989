//! A timeline's inputs, in a list that is cheap to clone and then add to.
//!
//! Python clones a timeline for every input, since its worlds never change. If each clone copied the
//! log, a long series of inputs would take quadratic time. So the log is a few *runs* that clones
//! share. While nobody else holds the newest run it grows in place, and so a timeline that is never
//! cloned has one plain list.

use std::sync::{Arc, OnceLock};

use crate::Input;

/// An input, after the step at which it acts.
type Entry = (u64, Input);

/// Inputs in order of step, and in order of arrival within a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputLog {
    /// The oldest first. There are only logarithmically many.
    runs: Vec<Arc<Vec<Entry>>>,
    /// All the runs as one, once someone has asked for that.
    joined: OnceLock<Arc<Vec<Entry>>>,
}

impl InputLog {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self { runs: vec![Arc::new(entries)], joined: OnceLock::new() }
    }

    pub fn as_slice(&self) -> &[Entry] {
        match &self.runs[..] {
            [only] => only,
            runs => self.joined.get_or_init(|| join(runs)),
        }
    }

    /// The entries whose steps are later than `step`.
    pub fn after(&self, step: u64) -> impl Iterator<Item = &Entry> {
        self.runs.iter().flat_map(move |run| &run[run.partition_point(|it| it.0 <= step)..])
    }

    /// The inputs at `step`.
    pub fn at(&self, step: u64) -> impl Iterator<Item = &Input> {
        let onward =
            self.runs.iter().flat_map(move |run| &run[run.partition_point(|it| it.0 < step)..]);
        onward.take_while(move |it| it.0 == step).map(|(_, input)| input)
    }

    pub fn last_step(&self) -> Option<u64> {
        self.runs.iter().rev().find_map(|run| run.last()).map(|&(step, _)| step)
    }

    /// Logs `input` after all the others at `step`.
    pub fn insert(&mut self, step: u64, input: Input) {
        if self.last_step().is_some_and(|last| step < last) {
            let entries = self.edit();
            return entries.insert(entries.partition_point(|it| it.0 <= step), (step, input));
        }
        self.adopt_joined();
        if let Some(newest) = self.runs.last_mut().and_then(Arc::get_mut) {
            return newest.push((step, input));
        }
        // Each run is left more than twice as long as the next, which keeps them few.
        let mut newest = vec![(step, input)];
        while let Some(older) = self.runs.pop_if(|older| older.len() <= 2 * newest.len()) {
            let mut merged = Arc::unwrap_or_clone(older);
            merged.append(&mut newest);
            newest = merged;
        }
        self.runs.push(Arc::new(newest));
    }

    /// All the entries as a list of this log's own, which the caller must leave in order.
    pub fn edit(&mut self) -> &mut Vec<Entry> {
        self.adopt_joined();
        if self.runs.len() != 1 {
            self.runs = vec![join(&self.runs)];
        }
        Arc::make_mut(&mut self.runs[0])
    }

    /// A change would outdate the joined copy, so it takes the place of the runs.
    fn adopt_joined(&mut self) {
        if let Some(joined) = self.joined.take() {
            self.runs = vec![joined];
        }
    }
}

fn join(runs: &[Arc<Vec<Entry>>]) -> Arc<Vec<Entry>> {
    Arc::new(runs.iter().flat_map(|run| run.iter().cloned()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_share_few_runs_and_never_see_each_others_inputs() {
        let (mut log, mut plain, mut kept) = (InputLog::default(), Vec::<Entry>::new(), Vec::new());
        for number in 0..1000 {
            if number % 5 != 0 {
                kept.push((log.clone(), plain.clone()));
            }
            let step = if number % 301 == 0 { number / 9 } else { number / 3 };
            let input = Input::action(number.to_string());
            plain.insert(plain.partition_point(|it| it.0 <= step), (step, input.clone()));
            log.insert(step, input);
            assert!(log.runs.len() <= 10);
            assert!(log.at(step).eq(plain.iter().filter(|it| it.0 == step).map(|it| &it.1)));
            assert!(log.after(step / 2).eq(plain.iter().filter(|it| it.0 > step / 2)));
            assert_eq!(log.last_step(), plain.last().map(|it| it.0));
            assert!(number % 170 != 0 || log.as_slice() == plain);
        }
        assert!(kept.iter().all(|(log, plain)| log.as_slice() == plain));
    }
}

//! Undo and redo. Every edit replaces the end of the log of inputs, so one exchange does and undoes it.

use ghostline_core::{Input, Timeline, World, timeline::exchange_inputs};

/// The inputs that once followed the first `kept`.
struct Tail {
    kept: usize,
    inputs: Vec<(u64, Input)>,
}

#[derive(Default)]
pub struct History {
    undone: Vec<Tail>,
    done: Vec<Tail>,
    /// Whether the latest edit is still going on, as a drag does.
    is_open: bool,
}

impl History {
    /// Must come before a new input. Removes the inputs after the present, keeps them for undo, and says
    /// whether there were any.
    pub fn prepare(&mut self, timeline: &mut Timeline<impl World>) -> bool {
        let kept = timeline.inputs().partition_point(|&(step, _)| step <= timeline.step());
        let (inputs, _) = exchange_inputs(timeline, kept, Vec::new());
        let dropped = !inputs.is_empty();
        if dropped || !self.is_open {
            self.done.push(Tail { kept, inputs });
        }
        self.undone.clear();
        self.is_open = true;
        dropped
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Gives the first step that has changed.
    pub fn undo(&mut self, timeline: &mut Timeline<impl World>) -> Option<u64> {
        self.close();
        exchange(&mut self.done, &mut self.undone, timeline)
    }

    /// Gives the first step that has changed.
    pub fn redo(&mut self, timeline: &mut Timeline<impl World>) -> Option<u64> {
        self.close();
        exchange(&mut self.undone, &mut self.done, timeline)
    }
}

fn exchange(
    from: &mut Vec<Tail>,
    to: &mut Vec<Tail>,
    timeline: &mut Timeline<impl World>,
) -> Option<u64> {
    let Tail { kept, inputs } = from.pop()?;
    let (inputs, changed) = exchange_inputs(timeline, kept, inputs);
    to.push(Tail { kept, inputs });
    changed
}

//! The wait for a worker to bring the present, of which the user is told once it gets long.

use ghostline_core::{Progress, World};

use super::Session;

const SECONDS_UNNOTICED: f64 = 0.4;

#[derive(Default)]
pub struct Delay {
    /// Whether the latest frame lacked some of the present's pictures or measures.
    lacks_present: bool,
    /// The session's revision and step when a frame last had them all.
    shown: Option<(u64, u64)>,
    /// When the wait began, on the window's clock.
    since: Option<f64>,
    /// There is one once the wait is long.
    progress: Option<Progress>,
}

impl Delay {
    /// Takes note of a frame, and of whether all that it has shown of the present `is_final`.
    pub fn update(
        &mut self,
        session: &Session<impl World + Send + 'static>,
        is_final: bool,
        context: &egui::Context,
    ) {
        self.lacks_present = !is_final;
        if is_final {
            self.shown = Some((session.revision(), session.timeline().step()));
        }
        let (now, is_dragging) = context.input(|input| (input.time, input.pointer.any_down()));
        if is_final && !session.awaits_answer() {
            (self.since, self.progress) = (None, None);
            return;
        }
        let left = *self.since.get_or_insert(now) + SECONDS_UNNOTICED - now;
        if left > 0.0 {
            context.request_repaint_after_secs(left as f32);
        } else if !is_dragging {
            self.progress.get_or_insert_default();
        }
    }

    pub fn is_shown(&self) -> bool {
        !self.lacks_present
    }

    pub fn is_for_an_edit(&self, session: &Session<impl World>) -> bool {
        self.shown.is_some_and(|(revision, _)| revision != session.revision()) && session.can_undo()
    }

    /// The step that was last shown in full.
    pub fn shown_step(&self) -> Option<u64> {
        self.shown.map(|(_, step)| step)
    }

    /// What to show of a long wait, of which the worker has `done` so much. Before the first picture there is
    /// nothing to cancel, unless that is the steps towards it.
    pub fn progress(&self, (done, total): (u64, u64)) -> Option<&Progress> {
        let progress = self.progress.as_ref().filter(|_| self.shown.is_some() || total > 0);
        progress.inspect(|progress| progress.report(done, total))
    }

    /// Whether the user has just asked for the wait to end.
    pub fn take_cancellation(&mut self) -> bool {
        let is_cancelled = self.progress.take_if(|progress| progress.is_cancelled()).is_some();
        self.since.take_if(|_| is_cancelled);
        is_cancelled
    }
}

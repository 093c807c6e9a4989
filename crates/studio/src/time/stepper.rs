//! Takes a world's steps off the window's thread, because one step of a user's world may take any time.
//!
//! A frame hands a piece of work to the stepper's thread, and waits a moment for it. A quick world
//! answers within that moment, so the frame shows the result just as if it had done the work itself. For
//! a slow world the frame goes on without the result, and a later frame collects it. The work is always
//! done on a copy, since the frames in between must still draw the world and take edits.
//!
//! A browser has no threads, so there the work is done within the frame.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use web_time::Instant;

use super::Allowance;

/// Work overruns its share by the step that it is in. A frame waits this much longer for that step.
pub const USUAL_GRACE: Duration = Duration::from_millis(10);

/// What one piece of work gets of a frame.
#[derive(Clone, Copy)]
pub struct Share {
    /// How long the work should go on.
    pub length: Duration,
    /// How much longer than that the frame waits for it.
    pub grace: Duration,
}

type Task<Done> = Box<dyn FnOnce() -> Done + Send>;

/// Runs one piece of work at a time, so that edits cannot pile up work behind a slow step.
pub struct Stepper<Done> {
    /// Started by the first piece of work. It ends once this is dropped and its step has returned.
    thread: Option<StepperThread<Done>>,
    /// When the work that has yet to be collected began.
    busy_since: Option<Instant>,
}

struct StepperThread<Done> {
    tasks: Sender<Task<Done>>,
    results: Receiver<Done>,
    handle: JoinHandle<()>,
}

impl<Done: Send + 'static> Stepper<Done> {
    pub fn new() -> Self {
        Self { thread: None, busy_since: None }
    }

    /// Whether work from an earlier frame has yet to be collected.
    pub fn is_busy(&self) -> bool {
        self.busy_since.is_some()
    }

    /// For how long that work has been going on.
    pub fn busy_for(&self) -> Duration {
        self.busy_since.map(|since| since.elapsed()).unwrap_or_default()
    }

    /// Gives the result of an earlier frame's work, if it has come by now. The world may have been
    /// edited since, so the caller must check that the result still holds.
    pub fn collect(&mut self) -> Option<Done> {
        self.is_busy().then(|| self.wait(Duration::ZERO)).flatten()
    }

    /// Starts `work`, and gives its result if that comes in time. It must not be [busy](Self::is_busy).
    pub fn run(
        &mut self,
        share: Share,
        work: impl FnOnce(Allowance) -> Done + Send + 'static,
    ) -> Option<Done> {
        self.begin(share, work).or_else(|| self.finish(share))
    }

    /// The first half of [`run`](Self::run), after which the frame can do something else. Only a browser
    /// has the result by then.
    pub fn begin(
        &mut self,
        share: Share,
        work: impl FnOnce(Allowance) -> Done + Send + 'static,
    ) -> Option<Done> {
        let task = move || work(Allowance::from_now(share.length));
        if cfg!(target_family = "wasm") {
            return Some(task());
        }
        // Sending fails only after a panic on the thread, which `wait` passes on.
        let _ = self.thread.get_or_insert_with(StepperThread::start).tasks.send(Box::new(task));
        self.busy_since = Some(Instant::now());
        None
    }

    /// Gives the result of the work that has begun, if that comes within what is left of its `share`.
    pub fn finish(&mut self, share: Share) -> Option<Done> {
        let spent = self.busy_since?.elapsed();
        self.wait(share.length.saturating_add(share.grace).saturating_sub(spent))
    }

    fn wait(&mut self, longest: Duration) -> Option<Done> {
        let result = self.thread.as_ref()?.results.recv_timeout(longest);
        self.busy_since.take_if(|_| !matches!(result, Err(RecvTimeoutError::Timeout)));
        // A panic in a user's world goes on here, so that it is not lost.
        if let Err(RecvTimeoutError::Disconnected) = result
            && let Err(panic) = self.thread.take()?.handle.join()
        {
            std::panic::resume_unwind(panic);
        }
        result.ok()
    }
}

impl<Done: Send + 'static> StepperThread<Done> {
    fn start() -> Self {
        let ((tasks, queue), (answer, results)) = (mpsc::channel::<Task<Done>>(), mpsc::channel());
        let handle = thread::spawn(move || {
            for task in queue {
                // If the world has been closed meanwhile, nobody wants the result.
                let _ = answer.send(task());
            }
        });
        Self { tasks, results, handle }
    }
}

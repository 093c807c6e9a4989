//! Work that is done off the window's thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

use ghostline_core::{Progress, World, waiting};

/// A browser writes out a world of up to this footprint in a frame or two.
const LIGHT_BYTES: usize = 1 << 16;

/// Whether to put off a job on `world` until the pointer is up. A browser has to write the world out
/// between two frames, which would make a drag stutter.
pub fn must_wait(context: &egui::Context, world: &impl World) -> bool {
    cfg!(target_family = "wasm")
        && context.input(|input| input.pointer.any_down())
        && world.footprint() > LIGHT_BYTES
}

/// It wakes the window when it ends, and is cancelled when it is dropped.
pub struct Job<Done> {
    pub progress: Progress,
    result: Receiver<Done>,
    thread: Option<JoinHandle<()>>,
    /// Does the work once more, and gives its result if that is final.
    retry: Option<Box<dyn Fn() -> Option<Done> + Send>>,
}

impl<Done: Send + 'static> Job<Done> {
    /// A browser has no threads, so there it is done at once, and must not need a worker's answer.
    pub fn start(
        context: &egui::Context,
        work: impl FnOnce(&Progress) -> Done + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Progress::new();
        let (context, watched) = (context.clone(), progress.clone());
        let work = move || {
            if sender.send(work(&watched)).is_ok() {
                context.request_repaint();
            }
        };
        if cfg!(target_family = "wasm") {
            work();
            return Self { progress, result, thread: None, retry: None };
        }
        Self { progress, result, thread: Some(thread::spawn(work)), retry: None }
    }

    /// For work that may need a worker's answer in a browser. There each poll does it anew, until that has come.
    pub fn retried(context: &egui::Context, work: impl Fn() -> Done + Send + 'static) -> Self {
        if !cfg!(target_family = "wasm") {
            return Self::start(context, move |_| work());
        }
        context.request_repaint();
        let retry = Box::new(move || waiting::if_final(&work));
        Self {
            progress: Progress::new(),
            result: mpsc::channel().1,
            thread: None,
            retry: Some(retry),
        }
    }

    /// Whether its work is done by polling, so that nothing goes on once it is dropped.
    pub fn is_retried(&self) -> bool {
        self.retry.is_some()
    }

    /// For work that somebody else does. `send` gives them its progress, and a function to reply with.
    pub fn elsewhere(
        context: &egui::Context,
        send: impl FnOnce(Progress, Box<dyn FnOnce(Done)>),
    ) -> Self {
        let ((sender, result), progress, context) =
            (mpsc::channel(), Progress::new(), context.clone());
        let reply = move |done| {
            if sender.send(done).is_ok() {
                context.request_repaint();
            }
        };
        send(progress.clone(), Box::new(reply));
        Self { progress, result, thread: None, retry: None }
    }

    /// Gives the result, once.
    pub fn poll(&mut self) -> Option<Done> {
        match self.result.try_recv() {
            Ok(done) => Some(done),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => self.wait(),
        }
    }

    /// Waits for the result, where there is a thread to wait for. A panic in a user's world goes on here, so
    /// that it is not lost.
    pub fn wait(&mut self) -> Option<Done> {
        if let Some(retry) = &self.retry {
            return retry().inspect(|_| self.retry = None);
        }
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        self.result.try_recv().ok()
    }
}

impl<Done> Drop for Job<Done> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

//! Work that is done off the window's thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

use ghostline_core::Progress;

/// It wakes the window when it ends, and is cancelled when it is dropped.
pub struct Job<Done> {
    pub progress: Progress,
    result: Receiver<Done>,
    thread: Option<JoinHandle<()>>,
}

impl<Done: Send + 'static> Job<Done> {
    pub fn start(
        context: &egui::Context,
        work: impl FnOnce(&Progress) -> Done + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Progress::new();
        let (context, watched) = (context.clone(), progress.clone());
        let thread = thread::spawn(move || {
            if sender.send(work(&watched)).is_ok() {
                context.request_repaint();
            }
        });
        Self { progress, result, thread: Some(thread) }
    }

    /// Gives the result, once.
    pub fn poll(&mut self) -> Option<Done> {
        match self.result.try_recv() {
            Ok(done) => Some(done),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => self.wait(),
        }
    }

    /// Waits for the result. A panic in a user's world goes on here, so that it is not lost.
    pub fn wait(&mut self) -> Option<Done> {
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

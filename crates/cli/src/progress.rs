//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ghostline_core::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// Does `work`, and shows what it reports. The bar is gone again when this returns.
pub fn shown<Done>(label: &'static str, work: impl FnOnce(&Progress) -> Done) -> Done {
    let progress = &Progress::new();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    thread::scope(|scope| {
        // Nothing is ever sent. The watcher stops when the sender is dropped.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let still_working =
                |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !still_working(PATIENCE) {
                return;
            }
            let style = ProgressStyle::with_template(
                "{msg} {wide_bar:.cyan/dim} {human_pos}/{human_len} {elapsed}",
            );
            let style =
                style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("━╸─");
            let bar = ProgressBar::no_length().with_style(style).with_message(label);
            while still_working(REFRESH) {
                let (done, total) = progress.position();
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}

//! A progress bar on standard error, for work that turns out to be long.

use std::convert::Infallible;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use ghostline_core::{Progress, threads};
use indicatif::{ProgressBar, ProgressStyle};

/// Work that is done sooner shows no bar, which would only flicker.
const BEFORE_THE_BAR: Duration = Duration::from_millis(400);

/// Does `work`, and shows what it reports. The bar is gone again when this returns.
pub fn shown<Done: Send>(label: &'static str, work: impl FnOnce(&Progress) -> Done + Send) -> Done {
    if !io::stderr().is_terminal() {
        return work(&Progress::new());
    }
    let (began, mut bar) = (Instant::now(), None);
    let Ok(done) = threads::watched(work, |progress| {
        if began.elapsed() >= BEFORE_THE_BAR {
            let (bar, (done, total)) =
                (bar.get_or_insert_with(|| new_bar(label)), progress.position());
            bar.set_length(total);
            bar.set_position(done);
        }
        Ok::<_, Infallible>(())
    });
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
    done
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{msg} {wide_bar:.cyan/dim} {human_pos}/{human_len} {elapsed}",
    );
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("━╸─");
    ProgressBar::no_length().with_style(style).with_message(label)
}

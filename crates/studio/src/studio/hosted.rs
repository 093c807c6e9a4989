//! What a page asks of the studio that it shows, beyond what a window does.

use std::sync::Arc;

use ghostline_core::{Theme, World, timeline};

use super::Studio;
use crate::controls::finger;
use crate::notices::Tone;
use crate::worker::{self, Host};

impl<W: World + Send + 'static> Studio<W> {
    /// Puts it in a page. One that `is_embedded` shows only the canvas and the timeline.
    #[must_use]
    pub fn hosted(
        self,
        host: Arc<dyn Host<W>>,
        context: &egui::Context,
        is_embedded: bool,
    ) -> Self {
        worker::install(context, host);
        Self { is_embedded, ..self }
    }

    /// Keeps its hints from naming any key, on a device that has none.
    pub fn forget_keyboard(context: &egui::Context) {
        finger::forget_keyboard(context);
    }

    /// Whether the latest frame had all of the present, with nothing still to come from a worker.
    pub fn is_shown(&self) -> bool {
        self.bench.as_ref().is_none_or(|bench| bench.delay.is_shown())
    }

    /// Whether a save is under way.
    pub fn is_saving(&self) -> bool {
        self.files.is_saving()
    }

    /// Says that the files that were just saved have come as one `archive`, in place of what was said of them.
    pub fn tell_of_archive(&mut self, archive: &str) {
        self.notices.0.pop_if(|notice| notice.tone == Tone::News);
        self.notices.tell(format_args!("Saved {archive}"));
    }

    /// Replays the open world's inputs from the `start` that its edited code gives, up to the present. That must be
    /// quick, as it is for a world that a worker holds. An edit that `is_continued` pins no former future.
    pub fn reload(&mut self, start: W, is_continued: bool) {
        let Some(bench) = &mut self.bench else { return };
        let (former, step) = (bench.session.timeline(), bench.session.target());
        if let Some(mut timeline) =
            timeline::restore((former.first_step(), start), former.inputs().to_vec(), step, None)
        {
            timeline.seek(step);
            bench.reload(timeline, is_continued);
            self.notices.0.retain(|notice| notice.tone == Tone::News);
        }
    }

    /// Shows a message for a while.
    pub fn tell(&mut self, text: impl std::fmt::Display) {
        self.notices.warn(text);
    }

    /// Says that the text of the open world's code has changed, so that its draft is written again.
    pub fn note_rewriting(&mut self) {
        if let Some(bench) = &mut self.bench {
            bench.session.touch();
        }
    }

    /// Fans the open world's parameter of this name.
    pub fn fan_out(&mut self, name: &str) {
        let Some(bench) = self.bench.as_mut().filter(|it| it.lookahead.fans.of(name).is_none())
        else {
            return;
        };
        if let Some((parameter, value)) =
            bench.session.present().parameters().iter().find(|it| it.0.name == name)
        {
            bench.lookahead.fans.toggle(parameter, value);
        }
    }

    /// The names of the parameters that are fanned.
    pub fn fanned(&self) -> impl Iterator<Item = &str> {
        self.bench.iter().flat_map(|bench| bench.lookahead.fans.all()).map(|fan| fan.axis.name())
    }

    /// The theme that is on show.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// Saves the open world under its own name with this `extension`, with no questions.
    pub fn save_as(&mut self, extension: &str, context: &egui::Context) {
        if let Some(bench) = &self.bench {
            self.files.save_to(Some(self.files.suggestion(extension)), &bench.session, context);
        }
    }

    /// Writes at once any edits that the draft lacks, as a page must before it goes away.
    pub fn keep_work(&mut self) {
        if let Some(bench) = &self.bench {
            self.files.keep(&bench.session, &mut self.notices);
        }
    }

    /// The draft that this tab has open, of which the page must tell the other tabs.
    #[cfg(target_family = "wasm")]
    pub fn claim(&self) -> Option<&std::path::Path> {
        self.files.drafts.claims.own.as_deref()
    }

    /// Takes note of the drafts that other tabs have open, which may have changed them too.
    #[cfg(target_family = "wasm")]
    pub fn hear_claims(&mut self, drafts: Vec<std::path::PathBuf>) {
        self.files.drafts.claims.elsewhere = drafts;
        if let Some(gallery) = &mut self.gallery {
            gallery.unsaved.outdate();
        }
    }
}

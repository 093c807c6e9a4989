//! Keeps the open model in step with the page's editor.
//!
//! A new text takes the place of the old at once, so that one request to the sandbox brings its verdict together
//! with its pictures. Until then the old pictures stand in. If it fails, the last text that worked comes back.

use ghostline_catalog::AnyWorld;
use ghostline_core::{Failure, World, waiting};
use ghostline_remote::{Code, first_failure};
use ghostline_studio::Studio;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = showCode)]
    fn show_code(file: Option<&str>, source: &str);
    #[wasm_bindgen(js_name = showOutcome)]
    fn show_outcome(json: &str);
}

#[derive(Default)]
pub struct Editing {
    /// The number of the model that the editor has.
    number: Option<u32>,
    last_good: Option<AnyWorld>,
    /// Whether the text that runs has yet to get as far as the step after the present.
    is_on_trial: bool,
    /// Why the latest text that was run is not the one that runs.
    rejection: Option<Failure>,
    next: Option<Run>,
    /// The parameter to fan once the text that declares it has been accepted.
    fan: Option<String>,
    /// How many texts have run and been found good.
    pub accepted: u32,
    /// How many of those have also been shown with all their ghosts.
    pub shown: u32,
    is_unseen: bool,
    /// What the page was last told.
    outcome: String,
}

/// A wish to run the latest text.
pub struct Run {
    /// Whether it goes on from the one before, as in a drag. The future from before the first stays on show.
    pub is_continued: bool,
    pub fan: Option<String>,
}

impl Editing {
    pub fn wish(&mut self, run: Run) {
        let is_continued = run.is_continued && self.next.as_ref().is_none_or(|it| it.is_continued);
        self.next =
            Some(Run { is_continued, fan: run.fan.or(self.next.take().and_then(|it| it.fan)) });
    }

    /// Whether some text has yet to be run or judged.
    pub fn is_busy(&self) -> bool {
        self.is_on_trial || self.next.is_some()
    }

    pub fn before_frame(&mut self, studio: &mut Studio<AnyWorld>) {
        let code = code_on_show(studio);
        if self.number != code.as_ref().map(Code::number) {
            let script = code.as_ref().map(Code::script);
            show_code(
                script.as_ref().map(|it| &*it.file),
                script.as_ref().map_or("", |it| &it.source),
            );
            *self = Self {
                number: code.as_ref().map(Code::number),
                is_on_trial: code.is_some(),
                ..Self::default()
            };
            // It may have been left for the gallery with a text that was not running.
            code.iter().for_each(|code| studio.reload(code.latest_start(), true));
        }
        let Some(code) = code else { return };
        self.judge(studio);
        self.shown += u32::from(code.has_caught_up() && std::mem::take(&mut self.is_unseen));
        if let Some(run) = self.next.take_if(|_| !self.is_on_trial && code.has_caught_up()) {
            studio.reload(code.latest_start(), run.is_continued || self.rejection.is_some());
            (self.is_on_trial, self.fan) = (true, run.fan);
            self.judge(studio);
        }
    }

    /// Tells the page what is wrong and what has been printed, once that is known.
    pub fn after_frame(&mut self, studio: &Studio<AnyWorld>) {
        let Some(timeline) = studio.timeline().filter(|_| self.number.is_some()) else { return };
        let (present, ghosts) = (timeline.present(), timeline.present().ghosts());
        let reach = u64::from(ghosts.count) * u64::from(ghosts.every);
        let known = waiting::with_urgency(waiting::Urgency::Future, || {
            waiting::if_final(|| (present.printed(), first_failure(timeline, reach)))
        });
        let Some((printed, coming)) = known else { return };
        let problem = self.rejection.clone().or(coming).map(|Failure { message, place, step, .. }| {
            serde_json::json!({ "message": message, "place": place, "step": step })
        });
        let outcome =
            serde_json::json!({ "problem": problem, "printed": printed, "theme": studio.theme() })
                .to_string();
        if self.outcome != outcome {
            show_outcome(&outcome);
            self.outcome = outcome;
        }
    }

    fn judge(&mut self, studio: &mut Studio<AnyWorld>) {
        let Some(timeline) = studio.timeline().filter(|_| self.is_on_trial) else { return };
        let verdict =
            waiting::if_final(|| (first_failure(timeline, 1), timeline.present().parameters()));
        let Some((failure, _)) = verdict else { return };
        (self.is_on_trial, self.rejection) = (false, None);
        match (failure, self.last_good.clone()) {
            (None, _) => {
                self.last_good = Some(timeline.start().clone());
                (self.accepted, self.is_unseen) = (self.accepted + 1, true);
                self.fan.take().iter().for_each(|name| studio.fan_out(name));
            }
            (Some(failure), Some(good)) => {
                self.rejection = Some(failure);
                studio.reload(good, true);
            }
            (Some(_), None) => {}
        }
    }
}

pub fn code_on_show(studio: &Studio<AnyWorld>) -> Option<Code> {
    studio.draft().and(studio.timeline()).and_then(Code::of)
}

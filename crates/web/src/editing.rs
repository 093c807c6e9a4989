//! Keeps the open model in step with the page's editor.
//!
//! A new text takes the place of the old at once, so that one request to the sandbox brings its verdict together
//! with its pictures. Until then the old pictures stand in. If it fails, the last text that worked comes back.

use ghostline_catalog::AnyWorld;
use ghostline_core::{Failure, Input, Parameter, World, waiting};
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

/// In a drag each text is shown before the next is run, unless that takes longer than this.
const SECONDS_FOR_A_TEXT: f64 = 0.5;

#[derive(Default)]
pub struct Editing {
    /// The number of the model that the editor has.
    number: Option<u32>,
    /// The start of the last text that worked, and its parameters.
    last_good: Option<(AnyWorld, Vec<Parameter>)>,
    /// When the latest text began to run, on the window's clock.
    began: f64,
    /// Whether the text that runs has yet to get as far as the step after the present.
    is_on_trial: bool,
    /// Why the latest text that was run is not the one that runs, and what it had printed.
    rejection: Option<(Failure, String)>,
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

    pub fn before_frame(&mut self, studio: &mut Studio<AnyWorld>, context: &egui::Context) {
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
            if let Some(code) = &code {
                studio.reload(code.latest_start(), true);
            }
        }
        let Some(code) = code else { return self.next = None };
        self.judge(studio);
        self.shown += u32::from(code.has_caught_up() && std::mem::take(&mut self.is_unseen));
        let now = context.input(|input| input.time);
        let patience = self.began + SECONDS_FOR_A_TEXT - now;
        let is_free = (!self.is_on_trial && code.has_caught_up()) || patience <= 0.0;
        if let Some(run) = self.next.take_if(|run| is_free || !run.is_continued) {
            let has_former_future = !self.is_on_trial && self.rejection.is_none();
            studio.reload(code.latest_start(), run.is_continued || !has_former_future);
            (self.is_on_trial, self.began, self.fan) = (true, now, run.fan);
            self.judge(studio);
        } else if self.next.is_some() {
            context.request_repaint_after_secs(patience as f32);
        }
    }

    /// Tells the page what is wrong and what has been printed, once that is known.
    pub fn after_frame(&mut self, studio: &Studio<AnyWorld>) {
        let Some(timeline) = studio.timeline().filter(|_| self.number.is_some()) else { return };
        let (present, ghosts) = (timeline.present(), timeline.present().ghosts());
        let reach = u64::from(ghosts.count) * u64::from(ghosts.every);
        let known = waiting::with_urgency(waiting::Urgency::Future, || {
            waiting::if_final(|| (present.abilities().printed(), first_failure(timeline, reach)))
        });
        let Some((printed, coming)) = known else { return };
        // What a text has printed on its way to failing is what its author wants to see.
        let is_at_once = |(failure, _): &&(Failure, _)| {
            failure.step.is_none_or(|it| it <= timeline.step().saturating_add(1))
        };
        let problem = self.rejection.as_ref().or(coming.as_ref());
        let printed = problem.filter(is_at_once).map_or(&printed, |(_, printed)| printed);
        let problem = problem.map(|(Failure { message, place, step, .. }, _)| {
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
        let Some((failure, parameters)) = verdict else { return };
        (self.is_on_trial, self.rejection) = (false, None);
        match (failure, self.last_good.clone()) {
            (None, former) => {
                let parameters =
                    Vec::from_iter(parameters.into_iter().map(|(parameter, _)| parameter));
                let overridden = overridden(
                    &parameters,
                    &former.map(|it| it.1).unwrap_or_default(),
                    timeline.inputs(),
                );
                self.last_good = Some((timeline.start().clone(), parameters));
                if let Some((step, name)) = overridden {
                    studio.tell(format_args!(
                        "From step {step} on, the slider of `{name}` overrides the code. Undo takes that back."
                    ));
                }
                (self.accepted, self.is_unseen) = (self.accepted + 1, true);
                if let Some(name) = self.fan.take() {
                    studio.fan_out(&name);
                }
            }
            (Some(failure), Some((good, _))) => {
                self.rejection = Some(failure);
                studio.reload(good, true);
            }
            (Some(_), None) => {}
        }
    }
}

/// The first input that sets a parameter whose default has just been changed, which would seem to do nothing.
fn overridden(
    now: &[Parameter],
    before: &[Parameter],
    inputs: &[(u64, Input)],
) -> Option<(u64, &'static str)> {
    let has_changed = |new: &&Parameter| {
        before.iter().any(|old| old.name == new.name && old.default != new.default)
    };
    inputs.iter().find_map(|(step, input)| {
        let Input::Set(name, _) = input else { return None };
        Some((
            *step,
            now.iter().filter(has_changed).find(|it| it.name.eq_ignore_ascii_case(name))?.name,
        ))
    })
}

pub fn code_on_show(studio: &Studio<AnyWorld>) -> Option<Code> {
    studio.draft().and(studio.timeline()).and_then(Code::of)
}

//! Models in Python, whose code the page holds as text and only a sandbox runs.
//!
//! Each text of a model is a start of its own in the same sandbox. So an edit needs no new Python, and the former
//! text's states are still at hand if the new one turns out to be wrong.

use std::sync::Arc;

use ghostline_catalog::{AnyWorld, PYTHON_EXTENSION, PYTHON_KIND};
use ghostline_core::{Failure, Input, Timeline, World};
use ghostline_model::{PRINTED, Script};

use crate::link::Link;
use crate::place::Place;
use crate::protocol::Outline;
use crate::stand_in::StandIn;

/// What a state is taken to need. Only the page's own plans depend on it.
const STATE_BYTES: usize = 32 << 10;

/// The model that a timeline is of.
pub struct Code(StandIn);

impl Code {
    /// `None` for any other kind of world.
    pub fn of(timeline: &Timeline<AnyWorld>) -> Option<Self> {
        timeline.start().get::<StandIn>().filter(|it| it.link.script().is_some()).cloned().map(Self)
    }

    /// It stays the same through every edit, and no other model has it.
    pub fn number(&self) -> u32 {
        self.0.link.number
    }

    /// Its latest text, which drafts, saves and links hold whether or not it runs.
    pub fn script(&self) -> Script {
        self.0.link.script().unwrap_or_default()
    }

    /// Changes that text, and runs nothing.
    pub fn rewrite(&self, source: String) {
        self.0.link.set_script(Script { source, ..self.script() });
    }

    /// The start that the latest text gives.
    pub fn latest_start(&self) -> AnyWorld {
        start_of(self.0.link.clone(), &self.script())
    }

    /// Whether the sandbox has answered all that the latest frame has asked about the present and the ghosts.
    pub fn has_caught_up(&self) -> bool {
        self.0.link.has_caught_up()
    }
}

/// The first failure from the start of `timeline` to so many steps `ahead` of its present, and what was
/// printed in the step that failed.
pub fn first_failure(timeline: &Timeline<AnyWorld>, ahead: u64) -> Option<(Failure, String)> {
    if let Some(reason) =
        timeline.start().get().and_then(|it: &StandIn| it.link.refusal(it.place.root))
    {
        let (reason, printed) = reason.split_once(PRINTED).unwrap_or((&reason, ""));
        return Some((Failure::new(reason), printed.to_owned()));
    }
    let mut scout = timeline.fork(timeline.first_step());
    scout.seek(timeline.step().saturating_add(ahead));
    scout.failure().map(|failure| (failure, scout.present().abilities().printed()))
}

pub fn start_of(link: Arc<Link>, script: &Script) -> AnyWorld {
    let loaded = Place::of_script(script.file.clone(), script.source.clone());
    let settings = script.settings.iter().map(|(name, value)| Input::set(name, value));
    let start = settings.fold(loaded, |place, setting| place.after(&setting));
    AnyWorld::new(StandIn { link, outline: outline_of(script).into(), place: start.clone(), start })
}

pub fn outline_of(script: &Script) -> Outline {
    Outline {
        kind: PYTHON_KIND,
        start: serde_json::to_string(script).unwrap_or_default(),
        is_set_aside: false,
        size: STATE_BYTES,
        writable: vec![".ghost", PYTHON_EXTENSION],
    }
}

//! Documents that the page writes by itself, with no wait for a worker.
//!
//! Of a stand-in it has only the start. So such a document goes back to that, and has no present.

use std::io::{self, Write};

use ghostline_catalog::{AnyWorld, document, link};
use ghostline_core::{Timeline, timeline};

use crate::scripts::{self, Code};
use crate::stand_in::StandIn;

/// Writes the timeline as it runs, for another worker to take up.
pub fn write_document(timeline: &Timeline<AnyWorld>, out: impl Write) -> io::Result<()> {
    match timeline.start().get::<StandIn>() {
        Some(stand_in) => {
            document::write_parts(&from_the_start(timeline, stand_in.clone())?, false, out)
        }
        None => document::write(timeline, out),
    }
}

/// Writes the timeline as its user has left it, to be kept.
pub fn write_as_written(timeline: &Timeline<AnyWorld>, out: impl Write) -> io::Result<()> {
    match Code::of(timeline) {
        Some(_) => write_document(&as_written(timeline)?, out),
        None => write_document(timeline, out),
    }
}

/// Like `link::encode`, for any timeline.
pub fn encode_link(timeline: &Timeline<AnyWorld>) -> Option<String> {
    let is_set_aside = timeline.start().get::<StandIn>().is_some_and(|it| it.outline.is_set_aside);
    link::encode(&as_written(timeline).ok().filter(|_| !is_set_aside)?)
}

/// The same timeline, but a model's has the latest text in place of the one that runs.
fn as_written(timeline: &Timeline<AnyWorld>) -> io::Result<Timeline<AnyWorld>> {
    let Some(mut stand_in) = timeline.start().get::<StandIn>().cloned() else {
        return Ok(timeline.clone());
    };
    if let Some(script) = stand_in.link.script() {
        stand_in.outline = scripts::outline_of(&script).into();
    }
    from_the_start(timeline, stand_in)
}

/// A fork begins with some later state, which is its `first`.
fn from_the_start(timeline: &Timeline<AnyWorld>, first: StandIn) -> io::Result<Timeline<AnyWorld>> {
    let (first_step, mut inputs) = first.place.history_since(&first.start, timeline.first_step());
    inputs.extend_from_slice(timeline.inputs());
    let (start, present) = (
        AnyWorld::new(StandIn { place: first.start.clone(), ..first }),
        timeline.present().clone(),
    );
    timeline::restore((first_step, start), inputs, timeline.step(), Some(present))
        .ok_or(io::ErrorKind::InvalidData.into())
}

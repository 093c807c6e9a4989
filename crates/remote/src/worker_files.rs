//! Opening and saving by a worker. Until that has answered, each is a miss and its error means nothing.

use std::path::Path;
use std::sync::Arc;

use ghostline_catalog::{AnyWorld, Source};
use ghostline_core::{Timeline, timeline};
use ghostline_files::{LibraryError, Opened};

use crate::link::{Link, Question};
use crate::place::Place;
use crate::protocol::{Complaint, Destination, History, Opening, Query};
use crate::stand_in::{StandIn, UNANSWERED};

pub fn open(
    link: Arc<Link>,
    source: &str,
    is_draft: bool,
) -> Result<Opened<AnyWorld>, LibraryError> {
    let (query, places) = (Query::Open(source.to_owned(), is_draft), &[&Place::START]);
    let opening = link.ask(Question { query, places, topic: None });
    match opening.unwrap_or_else(|| Err(silence(&link, source)))? {
        Opening::Light(document, notices) => {
            let timeline = Source::new(source).format("ghost").read(document.as_bytes())?.timeline;
            Ok(Opened { timeline, notices })
        }
        Opening::Heavy(outline, History { first_step, inputs, step }, notices) => {
            let start =
                StandIn { link, outline: outline.into(), start: Place::START, place: Place::START };
            let mut timeline =
                timeline::restore((first_step, AnyWorld::new(start)), inputs, step, None)
                    .ok_or_else(|| Complaint::about(source, "its steps are out of order"))?;
            timeline.seek(step);
            if let Some(stand_in) = timeline.present().get::<StandIn>() {
                stand_in.ask_for_declarations();
            }
            Ok(Opened { timeline, notices })
        }
    }
}

/// `None` if the world is the page's own.
pub fn save(
    timeline: &Timeline<AnyWorld>,
    destination: Destination,
    path: &Path,
) -> Option<Result<Vec<String>, LibraryError>> {
    let StandIn { link, place, .. } = timeline.present().get()?;
    let query = Query::Save(History::of(timeline), destination);
    let saved = link.ask_once(Question { query, places: &[place], topic: None });
    Some(saved.unwrap_or_else(|| Err(silence(link, &path.to_string_lossy()))).map_err(Into::into))
}

fn silence(link: &Link, name: &str) -> Complaint {
    Complaint::about(name, link.refusal(Place::START.root).as_deref().unwrap_or(UNANSWERED))
}

//! What runs with no studio.

use std::cell::RefCell;
use std::error::Error;

use ghostline_catalog::{AnyWorld, Source, document};
use ghostline_core::{Progress, Timeline};
use ghostline_remote::Server;
use ghostline_studio::{Outcome, WorkerRequest};
use wasm_bindgen::prelude::*;

use crate::{host, python};

thread_local! {
    static SERVER: RefCell<Server> =
        Server::new(reported_to_the_page(), |json| host::set_aside(json.as_bytes()).unwrap_or(json)).into();
}

fn reported_to_the_page() -> Progress {
    Progress::told_to(|done, total| host::report_progress(done as f64, total as f64))
}

/// Works for a short while on the page's questions about this worker's world, and gives the reply.
#[wasm_bindgen(js_name = serveWorld)]
pub fn serve_world(request: &[u8]) -> Result<Vec<u8>, JsError> {
    let reply = SERVER.with_borrow_mut(|server| server.serve(request))?;
    host::catch_up()?;
    Ok(reply)
}

/// Runs a request on the timeline in `document`, and gives its outcome.
#[wasm_bindgen(js_name = runRequest)]
pub fn run_request(request: &str, document: &[u8]) -> Result<String, JsError> {
    let (request, progress) =
        (serde_json::from_str::<WorkerRequest>(request)?, reported_to_the_page());
    let outcome = match replayed(document, &progress) {
        Ok(timeline) => request.run(timeline, &progress),
        Err(error) => Outcome::Failure(error.to_string()),
    };
    let outcome = match (host::catch_up()?, outcome) {
        (Some(archive), Outcome::News(_)) => {
            Outcome::News(format!("Exported the pictures in {archive}"))
        }
        (_, outcome) => outcome,
    };
    Ok(serde_json::to_string(&outcome)?)
}

/// The page's documents may have no present, however far they have come.
fn replayed(document: &[u8], progress: &Progress) -> Result<Timeline<AnyWorld>, Box<dyn Error>> {
    if python::is_sandbox() {
        return Ok(Source::new("the model")
            .format("ghost")
            .trusted()
            .read(document)?
            .timeline
            .with_memory(0));
    }
    let (timeline, step) = ghostline_catalog::restore(str::from_utf8(document)?)?;
    let mut timeline = timeline.with_memory(0);
    timeline.seek_watched(step, progress);
    Ok(timeline)
}

/// What `ghostline run SOURCE --steps N -o FILE.ghost` would write.
#[wasm_bindgen(js_name = documentAfter)]
pub fn document_after(source: &str, steps: u32) -> Result<Vec<u8>, JsError> {
    let (mut timeline, mut text) = (Source::new(source).open()?.timeline, Vec::new());
    timeline.advance(steps.into());
    document::write(&timeline, &mut text)?;
    Ok(text)
}

//! What runs with no studio.

use ghostline_catalog::{Source, document};
use ghostline_core::Progress;
use ghostline_studio::{Outcome, WorkerRequest};
use wasm_bindgen::prelude::*;

use crate::host;

/// Runs a request on the timeline in `document`, and gives its outcome.
#[wasm_bindgen(js_name = runRequest)]
pub fn run_request(request: &str, document: &[u8]) -> Result<String, JsError> {
    let timeline = Source::new("request.ghost").read(document)?.timeline.with_memory(0);
    let progress =
        Progress::told_to(|done, total| host::report_progress(done as f64, total as f64));
    let outcome = serde_json::from_str::<WorkerRequest>(request)?.run(timeline, &progress);
    let outcome = match (host::catch_up()?, outcome) {
        (Some(archive), Outcome::News(_)) => {
            Outcome::News(format!("Exported the pictures in {archive}"))
        }
        (_, outcome) => outcome,
    };
    Ok(serde_json::to_string(&outcome)?)
}

/// What `ghostline run SOURCE --steps N -o FILE.ghost` would write.
#[wasm_bindgen(js_name = documentAfter)]
pub fn document_after(source: &str, steps: u32) -> Result<Vec<u8>, JsError> {
    let (mut timeline, mut text) = (Source::new(source).open()?.timeline, Vec::new());
    timeline.advance(steps.into());
    document::write(&timeline, &mut text)?;
    Ok(text)
}

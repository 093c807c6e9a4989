//! What the studio asks of the page.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use ghostline_catalog::{AnyWorld, disk};
use ghostline_core::{Progress, Timeline};
use ghostline_remote::Code;
use ghostline_studio::{Host, Outcome, WorkerRequest};
use wasm_bindgen::prelude::*;
use zip::result::ZipResult;

use crate::downloads;

/// Files under it outlast the page. Any other that is saved becomes a download.
pub const KEPT: &str = "/kept";

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file();
    #[wasm_bindgen(js_name = offerLink)]
    fn offer_link(scene: Option<String>, name: &str);
    #[wasm_bindgen(js_name = startRequest)]
    fn start_request(
        number: u32,
        request: &str,
        document: Vec<u8>,
        model: Option<u32>,
        file: Option<&str>,
    );
    #[wasm_bindgen(js_name = cancelRequest)]
    fn cancel_request(number: u32);
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(done: f64, total: f64);
    #[wasm_bindgen(js_name = setAside)]
    pub fn set_aside(json: &[u8]) -> Option<String>;
    pub fn arrive(draft: Option<String>, example: Option<&str>, is_edited: bool);
    pub fn entitle(title: &str);
    pub fn claim(draft: Option<&str>);
    fn keep(path: &str, bytes: Option<Vec<u8>>);
    fn download(name: &str, bytes: Vec<u8>);
}

type Reply = Box<dyn FnOnce(Outcome)>;

thread_local! {
    static UNDER_WAY: RefCell<BTreeMap<u32, (Progress, Reply)>> = RefCell::default();
    static REQUESTS: Cell<u32> = const { Cell::new(0) };
}

pub struct Page;

impl Host<AnyWorld> for Page {
    fn choose_file(&self) {
        choose_file();
    }

    fn share(&self, timeline: &Timeline<AnyWorld>, name: &str) {
        offer_link(ghostline_remote::encode_link(timeline), name);
    }

    fn send(
        &self,
        request: &WorkerRequest,
        timeline: &Timeline<AnyWorld>,
        progress: Progress,
        reply: Reply,
    ) {
        let mut text = Vec::new();
        match ghostline_remote::write_document(timeline, &mut text)
            .and_then(|()| Ok(serde_json::to_string(request)?))
        {
            Err(error) => reply(Outcome::Failure(error.to_string())),
            Ok(json) => {
                let number = REQUESTS.replace(REQUESTS.get() + 1);
                UNDER_WAY.with_borrow_mut(|all| all.insert(number, (progress, reply)));
                let model = Code::of(timeline).map(|code| code.number());
                let file = request.destination().and_then(|path| path.file_name()?.to_str());
                start_request(number, &json, text, model, file);
            }
        }
    }
}

/// Tells the page of the requests that were cancelled, and of the files that have changed. Gives the name of
/// the archive, if several have been saved.
pub fn catch_up() -> ZipResult<Option<String>> {
    UNDER_WAY.with_borrow(|all| {
        all.iter().filter(|it| it.1.0.is_cancelled()).for_each(|it| cancel_request(*it.0))
    });
    let mut saved = Vec::new();
    for (path, bytes) in disk::changes() {
        let bytes = bytes.map(|bytes| bytes.to_vec());
        if path.starts_with(KEPT) {
            keep(&path.to_string_lossy(), bytes);
        } else if let Some((name, bytes)) = path.file_name().zip(bytes) {
            saved.push((name.display().to_string(), bytes));
            disk::forget(&path);
        }
    }
    let are_several = saved.len() > 1;
    let Some((name, bytes)) = downloads::bundled(saved)? else { return Ok(None) };
    download(&name, bytes);
    Ok(are_several.then_some(name))
}

/// A worker has got this far.
#[wasm_bindgen(js_name = requestAdvanced)]
pub fn request_advanced(number: u32, done: f64, total: f64) {
    UNDER_WAY.with_borrow(|all| {
        all.get(&number).inspect(|it| it.0.report(done as u64, total as u64)).map(drop)
    });
}

/// A worker has given an `outcome`, or has been stopped without one.
#[wasm_bindgen(js_name = requestEnded)]
pub fn request_ended(number: u32, outcome: Option<String>) {
    let outcome = outcome.and_then(|json| serde_json::from_str(&json).ok());
    let stopped = || Outcome::Failure("the work stopped, perhaps for lack of memory".to_owned());
    if let Some((_, reply)) = UNDER_WAY.with_borrow_mut(|all| all.remove(&number)) {
        reply(outcome.unwrap_or_else(stopped));
    }
}

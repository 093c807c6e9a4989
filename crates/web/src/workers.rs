//! The page's end of the workers that hold large worlds and models.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use ghostline_catalog::disk;
use ghostline_remote::{Remotely, Workers};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = startWorld)]
    fn start_world(number: u32);
    #[wasm_bindgen(js_name = startModel)]
    fn start_model(number: u32);
    #[wasm_bindgen(js_name = lendFile)]
    fn lend_file(number: u32, path: &str, bytes: Vec<u8>);
    #[wasm_bindgen(js_name = askWorld)]
    fn ask_world(number: u32, request: Vec<u8>);
    #[wasm_bindgen(js_name = stopWorld)]
    fn stop_world(number: u32);
}

pub static LIBRARY: LazyLock<Arc<Remotely>> =
    LazyLock::new(|| Remotely::new(Arc::new(WebWorkers)).into());

struct WebWorkers;

impl Workers for WebWorkers {
    /// The files that were picked together lie at the top. A draft lies in a folder, and needs no others.
    fn start(&self, number: u32, source: &str) {
        start_world(number);
        let picked = disk::list(Path::new("")).into_iter().map(|(path, _)| path);
        let is_picked =
            Path::new(source).parent() == Some(Path::new("")) && disk::exists(source.as_ref());
        for path in if is_picked { picked.collect() } else { vec![source.into()] } {
            if let Some(bytes) = disk::contents(&path) {
                lend_file(number, &path.to_string_lossy(), bytes.to_vec());
            }
        }
    }

    fn start_sandbox(&self, number: u32) {
        start_model(number);
    }

    fn send(&self, number: u32, request: Vec<u8>) {
        ask_world(number, request);
    }

    fn stop(&self, number: u32) {
        stop_world(number);
    }
}

//! Gives models the Pyodide of the sandbox that this module is running in.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use ghostline_core::kind::Interpreter;
use ghostline_model::{ModelError, Object, Runtime};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// As `call` in the package's `_model/browser.py`.
    #[wasm_bindgen(js_name = callPython)]
    fn call_python(function: &str, handles: &str, data: &str, released: &str) -> String;
}

thread_local! {
    /// The handles that Python has yet to hear are no longer needed.
    static RELEASED: RefCell<Vec<String>> = RefCell::default();
    static IS_SANDBOX: Cell<bool> = const { Cell::new(false) };
}

/// The number under which Python keeps an object.
struct Handle(String);

impl Drop for Handle {
    fn drop(&mut self) {
        RELEASED.with_borrow_mut(|released| released.push(std::mem::take(&mut self.0)));
    }
}

struct Pyodide;

impl Runtime for Pyodide {
    fn call(
        &self,
        function: &str,
        objects: &[&Object],
        data: &str,
    ) -> Result<(Option<Object>, String), ModelError> {
        let handles =
            objects.iter().filter_map(|object| Some(&*object.downcast_ref::<Handle>()?.0));
        let answer = call_python(
            function,
            &Vec::from_iter(handles).join(" "),
            data,
            &RELEASED.take().join(" "),
        );
        match answer.split_once(' ').unwrap_or(("!", &answer)) {
            ("!", reason) => Err(ModelError(reason.to_owned())),
            ("0", json) => Ok((None, json.to_owned())),
            (handle, json) => Ok((Some(Arc::new(Handle(handle.to_owned()))), json.to_owned())),
        }
    }
}

/// Makes models known by name and by extension, unless the program has a kind of that name. It runs none.
pub fn register() {
    let interpreter = Interpreter { expect_window: || {}, interrupt: || {} };
    let _ = ghostline_catalog::register_built_in(ghostline_model::with_starter(interpreter));
}

/// Says that this is a sandbox, which has Python. One that `is_live` is asked for pictures of most states.
#[wasm_bindgen(js_name = enterSandbox)]
pub fn enter_sandbox(is_live: bool) {
    register();
    IS_SANDBOX.set(true);
    ghostline_model::install(&Pyodide);
    if is_live {
        ghostline_model::go_live();
    }
}

pub fn is_sandbox() -> bool {
    IS_SANDBOX.get()
}

//! The way to Python, which is CPython in the wheel and Pyodide in a browser.
//!
//! Every call goes to a function of the package's `_model/bridge.py`. It takes some of Python's objects and some
//! data, and gives at most one object and some data. The data is JSON, which both Pythons can be handed alike.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, de::DeserializeOwned};

use crate::ModelError;

static RUNTIME: OnceLock<&dyn Runtime> = OnceLock::new();

/// One of Python's objects, which lives as long as this does. Only the runtime knows what is inside.
pub type Object = Arc<dyn Any + Send + Sync>;

/// A Python that has the package.
pub trait Runtime: Send + Sync {
    /// Calls `bridge.call`.
    fn call(
        &self,
        function: &str,
        objects: &[&Object],
        data: &str,
    ) -> Result<(Option<Object>, String), ModelError>;
}

/// Gives models their Python. Until then none can be opened.
pub fn install(runtime: &'static dyn Runtime) {
    RUNTIME.get_or_init(|| runtime);
}

/// For a function that gives data alone. Its `arguments` are a tuple, and [`NO_DATA`] if it has none.
pub fn ask<Answer: DeserializeOwned>(
    function: &str,
    objects: &[&Object],
    arguments: impl Serialize,
) -> Result<Answer, ModelError> {
    call(function, objects, arguments).map(|(_, answer)| answer)
}

/// For a function that gives an object too.
pub fn make<Answer: DeserializeOwned>(
    function: &str,
    objects: &[&Object],
    arguments: impl Serialize,
) -> Result<(Object, Answer), ModelError> {
    let (object, answer) = call(function, objects, arguments)?;
    Ok((object.ok_or_else(|| ModelError(format!("`{function}` has given no object")))?, answer))
}

pub const NO_DATA: [(); 0] = [];

fn call<Answer: DeserializeOwned>(
    function: &str,
    objects: &[&Object],
    arguments: impl Serialize,
) -> Result<(Option<Object>, Answer), ModelError> {
    let runtime = RUNTIME.get().ok_or_else(|| ModelError("there is no Python here".to_owned()))?;
    let garbled = |error| ModelError(format!("in `{function}`: {error}"));
    let (object, json) =
        runtime.call(function, objects, &serde_json::to_string(&arguments).map_err(garbled)?)?;
    Ok((object, serde_json::from_str(&json).map_err(garbled)?))
}

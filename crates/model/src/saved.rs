//! A model in a document: its source and its settings, and never a state.
//!
//! A state could be saved only as a pickle, which nobody can read before trusting it, and which a later
//! Python may not load. So only a timeline's start is written. Any later state is written as `null`, which
//! makes a document with no present, and opening that replays the inputs.

use std::collections::BTreeMap;
use std::path::Path;

use ghostline_core::{Input, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Model, ModelError};

pub const NO_SOURCE: &str = "only a model that is one file can be saved, since a document holds its source; put its functions in a .py file, and open that";

/// What a document holds of a model. Reading one runs nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Script {
    /// The name of its file, without the folder.
    pub file: String,
    /// The text of that file.
    pub source: String,
    /// As [`Model::settings`] gives them.
    pub settings: BTreeMap<String, String>,
}

impl Script {
    /// What is lost when a run is saved as its source alone.
    pub const LOSS: &str = "it holds only the model's source; .ghost keeps the run too";

    /// With every parameter at its default.
    pub fn new(file: String, source: String) -> Self {
        Self { file, source, settings: BTreeMap::new() }
    }
}

impl Model {
    /// The parameters whose values are not their defaults, as a user would type them.
    pub fn settings(&self) -> BTreeMap<String, String> {
        let all = self.parameters().into_iter().zip(self.program.defaults());
        all.filter(|((_, value), default)| value != default)
            .map(|((parameter, value), _)| (parameter.name.to_owned(), value.to_string()))
            .collect()
    }
}

impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (source, path) =
            self.program.origin.clone().ok_or(NO_SOURCE).map_err(ser::Error::custom)?;
        let file = Path::new(&path).file_name().unwrap_or_default().display().to_string();
        self.is_first
            .then(|| Script { file, source, settings: self.settings() })
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Script { file, source, settings } = Script::deserialize(deserializer)?;
        // A traceback has no place in a message about a document.
        let first_line = |error: ModelError| {
            let words = error.to_string();
            de::Error::custom(format!("in {file}, {}", words.lines().next().unwrap_or_default()))
        };
        let mut model = Self::load(&source, &file).map_err(first_line)?;
        for (name, value) in settings {
            model.apply(&Input::set(name, value)).map_err(de::Error::custom)?;
        }
        Ok(model)
    }
}

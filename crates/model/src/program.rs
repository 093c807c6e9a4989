//! What a model declares, read once from the package's `Program`.

use std::str::FromStr;

use ghostline_core::{Action, Ghosts, Parameter, Rect, Stage, Value, keep_name, keep_names};
use serde::Deserialize;

use crate::ModelError;
use crate::python::{self, NO_DATA, Object};

pub struct Program {
    pub own: Object,
    pub identity: String,
    /// The text of its file and that file's path, unless it was put together in memory.
    pub origin: Option<(String, String)>,
    pub parameters: Vec<Parameter>,
    pub actions: Vec<Action>,
    pub takes_clicks: bool,
    pub takes_drags: bool,
    pub is_drawn: bool,
    pub stage: Stage,
    pub ghosts: Ghosts,
}

/// What `declare` gives.
#[derive(Deserialize)]
struct Declared {
    identity: String,
    origin: Option<(String, String)>,
    functions: Vec<String>,
    parameters: Vec<Keyword>,
    keys: Vec<(char, String)>,
    /// Left, bottom, right and top.
    area: Option<[f64; 4]>,
    speed: Option<[f64; 1]>,
    ghosts: Option<[f64; 2]>,
}

#[derive(Deserialize)]
struct Keyword {
    name: String,
    kind: String,
    default: String,
    help: String,
    /// As text, since JSON has no infinity.
    bounds: [String; 2],
    slider: Option<(f64, f64)>,
    choices: Vec<String>,
}

impl Program {
    /// A model that `has_cells` in its first picture has y pointing down, as the rows of an array do.
    pub fn of(own: Object, has_cells: bool) -> Result<Self, ModelError> {
        let declared: Declared = python::ask("declare", &[&own], NO_DATA)?;
        let has = |function| declared.functions.iter().any(|name| name == function);
        let mut stage = Stage::default();
        stage.area = declared
            .area
            .map(|[left, bottom, right, top]| Rect::new(left, bottom, right - left, top - bottom));
        stage.speed = declared.speed.map_or(stage.speed, |[speed]| speed);
        (stage.y_up, stage.is_opaque, stage.has_slow_steps) = (!has_cells, has_cells, true);
        let usual_ghosts = if has_cells { Ghosts::new(8, 1) } else { Ghosts::new(12, 2) };
        let ghosts =
            declared.ghosts.map(|[count, apart]| Ghosts::new(count as u32, apart.ceil() as u32));
        Ok(Self {
            own,
            parameters: declared
                .parameters
                .iter()
                .map(Keyword::parameter)
                .collect::<Result<_, _>>()?,
            actions: declared.keys.iter().map(|(key, help)| action(*key, help)).collect(),
            takes_clicks: has("click"),
            takes_drags: has("drag"),
            is_drawn: has("draw"),
            identity: declared.identity,
            origin: declared.origin,
            stage,
            ghosts: ghosts.unwrap_or(usual_ghosts),
        })
    }

    pub fn defaults(&self) -> Vec<Value> {
        self.parameters.iter().map(|it| it.parse(it.default).unwrap_or(Value::Null)).collect()
    }
}

/// The function `key_r` is the action `key-r`.
fn action(key: char, help: &str) -> Action {
    let action = Action::new(keep_name(&format!("key-{key}")), keep_name(help));
    let is_short = (1..=24).contains(&help.len());
    let action = action.key(key.to_ascii_lowercase());
    if is_short { action.label(keep_name(help.trim_end_matches('.'))) } else { action }
}

impl Keyword {
    fn parameter(&self) -> Result<Parameter, ModelError> {
        let [name, default, help] = [&self.name, &self.default, &self.help].map(|it| keep_name(it));
        let mut parameter = match &*self.kind {
            "integer" => Parameter::integer(name, self.bound(0)?, self.bound(1)?, default, help),
            "number" => Parameter::number(name, self.bound(0)?, self.bound(1)?, default, help),
            "choice" if !self.choices.is_empty() => {
                Parameter::choice(name, keep_names(&self.choices), help)
            }
            _ => Parameter::text(name, "any text", default, help),
        };
        (parameter.default, parameter.usual) = (default, self.slider);
        Ok(parameter)
    }

    fn bound<Number: FromStr>(&self, end: usize) -> Result<Number, ModelError> {
        self.bounds[end]
            .parse()
            .map_err(|_| ModelError(format!("the range of `{}` is too wide", self.name)))
    }
}

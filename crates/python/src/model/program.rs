//! What a model declares, read once from the package's `Program`.

use ghostline_core::{Action, Ghosts, Parameter, Rect, Stage, Value, keep_name, keep_names};
use pyo3::prelude::*;

use super::package;
use crate::convert;

pub struct Program {
    pub own: Py<PyAny>,
    pub identity: String,
    /// The text of its file and that file's path, unless it was put together in memory.
    pub origin: Option<(String, String)>,
    pub parameters: Vec<Declared>,
    pub actions: Vec<Action>,
    pub takes_clicks: bool,
    pub takes_drags: bool,
    pub is_drawn: bool,
    pub stage: Stage,
    pub ghosts: Ghosts,
}

pub struct Declared {
    pub parameter: Parameter,
    /// The package's declaration of it.
    pub own: Py<PyAny>,
}

impl Program {
    /// A model that `has_cells` in its first picture has y pointing down, as the rows of an array do.
    pub fn of(own: &Bound<'_, PyAny>, has_cells: bool) -> PyResult<Self> {
        let numbers = |name| own.getattr(name)?.extract::<Option<Vec<f64>>>();
        let has = |function| own.getattr("functions")?.contains(function);
        let is_drawn = has("draw")?;
        let area = match is_drawn {
            true => numbers("area")?,
            false => package(own.py(), "measuring")?.getattr("CHART_AREA")?.extract()?,
        };
        let mut stage = Stage::default();
        stage.area = area.map(|it| Rect::new(it[0], it[1], it[2] - it[0], it[3] - it[1]));
        stage.speed = numbers("speed")?.map_or(stage.speed, |speed| speed[0]);
        (stage.y_up, stage.is_opaque, stage.has_slow_steps) = (!has_cells, has_cells, true);
        let usual_ghosts = if has_cells { Ghosts::new(8, 1) } else { Ghosts::new(12, 2) };
        let ghosts = numbers("ghosts")?.map(|it| Ghosts::new(it[0] as u32, it[1].ceil() as u32));

        let origin = own.getattr("origin")?;
        let text = |name| origin.getattr(name)?.extract::<String>();
        let keys: Vec<(char, String)> = own.getattr("keys")?.extract()?;
        let parameters = own.getattr("parameters")?.try_iter()?.map(|it| Declared::of(&it?));
        Ok(Self {
            own: own.clone().unbind(),
            identity: own.getattr("identity")?.extract()?,
            origin: if origin.is_none() { None } else { Some((text("source")?, text("file")?)) },
            parameters: parameters.collect::<PyResult<_>>()?,
            actions: keys.iter().map(|(key, help)| action(*key, help)).collect(),
            takes_clicks: has("click")?,
            takes_drags: has("drag")?,
            is_drawn,
            stage,
            ghosts: ghosts.unwrap_or(usual_ghosts),
        })
    }

    pub fn defaults(&self) -> Vec<Value> {
        let default =
            |it: &Declared| it.parameter.parse(it.parameter.default).unwrap_or(Value::Null);
        self.parameters.iter().map(default).collect()
    }
}

/// The function `key_r` is the action `key-r`.
fn action(key: char, help: &str) -> Action {
    let action = Action::new(keep_name(&format!("key-{key}")), keep_name(help));
    let is_short = (1..=24).contains(&help.len());
    let action = action.key(key.to_ascii_lowercase());
    if is_short { action.label(keep_name(help.trim_end_matches('.'))) } else { action }
}

impl Declared {
    fn of(own: &Bound<'_, PyAny>) -> PyResult<Self> {
        let words = |name| Ok::<_, PyErr>(keep_name(&own.getattr(name)?.extract::<String>()?));
        let (name, help) = (words("name")?, words("help")?);
        let default = keep_name(&own.call_method0("typed_default")?.extract::<String>()?);
        let bounds = own.getattr("bounds")?;
        let mut parameter = match words("kind")? {
            "integer" => {
                let (min, max) = bounds.extract()?;
                Parameter::integer(name, min, max, default, help)
            }
            "number" => {
                let (min, max) = bounds.extract()?;
                Parameter::number(name, min, max, default, help)
            }
            "choice" => {
                let choices = own.getattr("choices")?.try_iter()?.map(|word| word?.extract());
                let choices: Vec<String> = choices.collect::<PyResult<_>>()?;
                Parameter::choice(name, keep_names(&choices), help)
            }
            _ => Parameter::text(name, "any text", default, help),
        };
        (parameter.default, parameter.usual) = (default, own.getattr("slider")?.extract()?);
        Ok(Self { parameter, own: own.clone().unbind() })
    }

    /// The keyword, and what the model's functions are given for it when the user has set `value`.
    pub fn argument<'py>(&self, py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
        self.own.bind(py).call_method1("argument", (convert::value(py, value)?,))
    }
}

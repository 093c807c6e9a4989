//! The ways to come by a world. The doc comments are Python's docstrings.

use std::collections::HashMap;
use std::path::PathBuf;

use ghostline::{AnyWorld, Source, Timeline, World as _};
use ghostline_core::{kind::SidecarName, settings::as_inputs};
use pyo3::{prelude::*, types::PyDict};

use crate::convert::{failure, file_error, refusal, settings, warn};
use crate::{model, world::World};

pub fn source(name: PathBuf, parameters: Option<&Bound<'_, PyDict>>) -> PyResult<Source> {
    let settings = settings(parameters)?.into_iter();
    Ok(settings.fold(Source::new(name), |source, (name, value)| source.set(name, value)))
}

/// Open a file, an example's name, or anything else that the command line takes as a source.
///
/// Keywords set parameters, as in `open("soup:64x64", torus=64, seed=7)`. `format` stands in for
/// the extension. What had to be assumed about a file comes as a warning. A document that holds a
/// model's code opens only with `trust`, since that runs the code. `rules` is a folder of Life's rule tables.
#[pyfunction]
#[pyo3(signature = (source, *, format = None, trust = false, rules = None, **parameters))]
pub fn open(
    py: Python<'_>,
    source: PathBuf,
    format: Option<String>,
    trust: bool,
    rules: Option<PathBuf>,
    parameters: Option<&Bound<'_, PyDict>>,
) -> PyResult<World> {
    let mut source = self::source(source, parameters)?;
    if let Some(format) = format {
        source = source.format(format);
    }
    if let Some(rules) = rules {
        source = source.look_in(rules);
    }
    if trust {
        source = source.trusted();
    }
    let opened = py.detach(|| source.open_with_remedies()).map_err(file_error)?;
    warn(py, opened.notices)?;
    opened.timeline.check().map(|()| World::new(opened.timeline)).map_err(failure)
}

/// Open the `contents` of a file of this `format`, which errors call `name`. A map may have files `beside` it, by their extensions.
#[pyfunction]
pub fn read(
    name: PathBuf,
    format: String,
    contents: &[u8],
    beside: HashMap<String, Vec<u8>>,
    parameters: &Bound<'_, PyDict>,
) -> PyResult<World> {
    let (py, source) = (parameters.py(), source(name, Some(parameters))?.format(format));
    let beside = |names: &[SidecarName]| {
        names.iter().find_map(|name| match name {
            SidecarName::Replacing(extension) => beside.get(extension).cloned().map(Ok),
            SidecarName::Following(_) => None,
        })
    };
    let opened = py.detach(|| source.read_beside(contents, &beside)).map_err(file_error)?;
    warn(py, opened.notices).map(|()| World::new(opened.timeline))
}

/// The first state of one of the package's programs.
#[pyfunction]
pub fn begin_model(program: &Bound<'_, PyAny>, parameters: &Bound<'_, PyDict>) -> PyResult<World> {
    let mut model =
        ghostline_model::Model::begin(model::wrapped(program.clone().unbind())).map_err(refusal)?;
    for input in as_inputs(&settings(Some(parameters))?, &model) {
        model.apply(&input).map_err(refusal)?;
    }
    let timeline = Timeline::new(AnyWorld::new(model));
    timeline.check().map(|()| World::new(timeline)).map_err(failure)
}

/// What `ghostline examples --json` lists: each example's `name`, `world` and `description`.
#[pyfunction]
pub fn examples(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyDict>>> {
    let row = |(world, example): (&str, &ghostline_core::kind::Example)| {
        let entries =
            [("name", example.name), ("world", world), ("description", example.description)];
        pyo3::types::IntoPyDict::into_py_dict(entries, py)
    };
    ghostline_catalog::examples::with_worlds().map(row).collect()
}

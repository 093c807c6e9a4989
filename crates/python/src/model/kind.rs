//! Models' files, and the examples.

use std::{io, thread};

use ghostline_catalog::{PYTHON_EXTENSION, PYTHON_KIND};
use ghostline_core::kind::{
    Example, FormatOf, Interpreter, Kind, Loaded, ReadError, Recipe, Request,
};
use pyo3::prelude::*;

use super::{Model, WINDOW, interrupt, saved::NO_SOURCE};

/// Esc has other uses too, so it ends only a step that has been running for this long.
const SECONDS_BEFORE_INTERRUPTING: f64 = 1.0;
/// How long a thread keeps the GIL from the window's, in place of Python's 5 ms.
const SWITCH_SECONDS: f64 = 0.0005;

/// Models, for the catalog.
pub fn kind() -> Kind<Model> {
    let source = |model: &Model| {
        let origin = model.program.origin.as_ref();
        origin.map(|(source, _)| source.clone()).ok_or_else(|| io::Error::other(NO_SOURCE))
    };
    let file = FormatOf::text(&[PYTHON_EXTENSION], read)
        .written(move |model, _, out| out.write_all(source(model)?.as_bytes()))
        .loss(|model| {
            let is_as_written = model.is_first && model.settings().is_empty();
            (!is_as_written).then_some("it holds only the model's source; .ghost keeps the run too")
        });
    // Python's own failures here would be no news to the user, who would lose only some smoothness.
    let interpreter = Interpreter {
        expect_window: || {
            WINDOW.get_or_init(|| thread::current().id());
            let _ = Python::attach(|py| {
                py.import("sys")?.call_method1("setswitchinterval", (SWITCH_SECONDS,)).map(drop)
            });
        },
        interrupt: || drop(Python::attach(|py| interrupt(py, SECONDS_BEFORE_INTERRUPTING))),
    };
    Kind::new(PYTHON_KIND)
        .interpreted(interpreter)
        .with_format(file)
        .shelf("Models in Python", EXAMPLES)
}

fn read(source: &str, request: &Request<'_>) -> Result<Loaded<Model>, ReadError> {
    let name = Some(request.file_name).filter(|name| !name.is_empty()).unwrap_or("example.py");
    Ok(Loaded::new(Model::load(source, &request.folder.join(name).to_string_lossy())?))
}

const EXAMPLES: &[Recipe<Model>] = &[
    Example::new(
        "thrown-ball",
        "Thrown ball",
        "Gravity, drag and bounces. Click to throw it again",
    )
    .of(read, include_str!("../../examples/thrown_ball.py"))
    .shown_at(6),
    Example::new("pendulum", "Pendulum", "A swing that friction brings to rest")
        .of(read, include_str!("../../examples/pendulum.py")),
    Example::new(
        "forest-fire",
        "Forest fire",
        "Chance with one future: every seed is another fire",
    )
    .of(read, include_str!("../../examples/forest_fire.py"))
    .shown_at(20),
    Example::new(
        "predators",
        "Predators and prey",
        "Foxes and hares, with nothing drawn but numbers",
    )
    .of(read, include_str!("../../examples/predators.py"))
    .shown_at(200),
    Example::new("flock", "Flock", "Birds that follow three rules, in NumPy")
        .of(read, include_str!("../../examples/flock.py"))
        .shown_at(120),
    Example::new(
        "logistic-map",
        "Logistic map",
        "One number, on its way through doubling to chaos",
    )
    .of(read, include_str!("../../examples/logistic_map.py"))
    .shown_at(40),
];

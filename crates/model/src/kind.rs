//! Models' files, and the examples.

use std::io;

use ghostline_catalog::{PYTHON_EXTENSION, PYTHON_KIND};
use ghostline_core::kind::{
    Example, FormatOf, Interpreter, Kind, Loaded, ReadError, Recipe, Request,
};

use crate::saved::NO_SOURCE;
use crate::{Model, Script};

/// The heading of the examples in the gallery.
pub const SHELF: &str = "Models in Python";

/// Models, for the catalog.
pub fn kind(interpreter: Interpreter) -> Kind<Model> {
    without_examples(interpreter).shelf(SHELF, EXAMPLES)
}

/// Likewise, for a studio that has an editor. Its first example is there to be rewritten.
pub fn with_starter(interpreter: Interpreter) -> Kind<Model> {
    without_examples(interpreter).shelf(SHELF, STARTER).shelf(SHELF, EXAMPLES)
}

/// The text of the example called `name`, if that is a model.
pub fn example_script(name: &str) -> Option<Script> {
    let (example, source) = STARTER
        .iter()
        .chain(EXAMPLES)
        .map(Recipe::parts)
        .find(|(it, _)| it.name.eq_ignore_ascii_case(name))?;
    Some(Script::new(format!("{}{PYTHON_EXTENSION}", example.name), source.to_owned()))
}

fn without_examples(interpreter: Interpreter) -> Kind<Model> {
    let source = |model: &Model| {
        let origin = model.program.origin.as_ref();
        origin.map(|(source, _)| source.clone()).ok_or_else(|| io::Error::other(NO_SOURCE))
    };
    let file = FormatOf::text(&[PYTHON_EXTENSION], read)
        .written(move |model, _, out| out.write_all(source(model)?.as_bytes()))
        .loss(|model| {
            let is_as_written = model.is_first && model.settings().is_empty();
            (!is_as_written).then_some(Script::LOSS)
        });
    Kind::new(PYTHON_KIND).interpreted(interpreter).with_format(file)
}

fn read(source: &str, request: &Request<'_>) -> Result<Loaded<Model>, ReadError> {
    let name = Some(request.file_name).filter(|name| !name.is_empty()).unwrap_or("example.py");
    Ok(Loaded::new(Model::load(source, &request.folder.join(name).to_string_lossy())?))
}

/// It is kept to ten lines, and so does without the blank ones that a formatter would add.
const STARTER: &[Recipe<Model>] = &[Example::new(
    "my-world",
    "Write a world",
    "Ten lines of Python, whose future moves as you type",
)
.of(read, include_str!("starter.txt"))];

const EXAMPLES: &[Recipe<Model>] = &[
    Example::new(
        "thrown-ball",
        "Thrown ball",
        "Gravity, drag and bounces. Click to throw it again",
    )
    .of(read, include_str!("../examples/thrown_ball.py"))
    .shown_at(6),
    Example::new("pendulum", "Pendulum", "A swing that friction brings to rest")
        .of(read, include_str!("../examples/pendulum.py")),
    Example::new(
        "forest-fire",
        "Forest fire",
        "Chance with one future: every seed is another fire",
    )
    .of(read, include_str!("../examples/forest_fire.py"))
    .shown_at(20),
    Example::new(
        "predators",
        "Predators and prey",
        "Foxes and hares, with nothing drawn but numbers",
    )
    .of(read, include_str!("../examples/predators.py"))
    .shown_at(200),
    Example::new("flock", "Flock", "Birds that follow three rules")
        .of(read, include_str!("../examples/flock.py"))
        .shown_at(120),
    Example::new(
        "logistic-map",
        "Logistic map",
        "One number, on its way through doubling to chaos",
    )
    .of(read, include_str!("../examples/logistic_map.py"))
    .shown_at(40),
];

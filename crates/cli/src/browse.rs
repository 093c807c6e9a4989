//! `info` and `examples`.

use anyhow::Result;
use ghostline_catalog::{examples, layers, program_name};
use ghostline_core::text::counted;
use ghostline_core::{Measures, Parameter, ParameterKind, ToolKind, Value, World};

use crate::report::{Report, table, title};
use crate::{arguments, open::open};

pub fn info(source: &arguments::Source) -> Result<Report> {
    let timeline = open(source)?;
    let (world, step) = (timeline.present(), timeline.step());
    let history = match timeline.inputs().len() {
        0 => String::new(),
        inputs => format!(", with {} on its timeline", counted(inputs as u64, "input")),
    };
    let Report { mut text, json } =
        Report::of_state(&format!("{} at step {step}{history}:", title(world)), &timeline);

    let parameters = world.parameters();
    let rows =
        parameters.iter().flat_map(|(Parameter { name, kind, default, help, .. }, value)| {
            [
                [format!("{name}={value}"), (*help).to_owned()],
                [String::new(), format!("({kind}; default {default})")],
            ]
        });
    text += &format!("\nParameters, for --set:\n{}", table(rows.collect()));

    let actions = world.actions();
    let tools = world
        .tools()
        .into_iter()
        .filter(|tool| matches!(tool.kind, ToolKind::Brush | ToolKind::Pointer));
    let rows = (actions.iter().map(|action| [action.name, action.help].map(str::to_owned))).chain(
        tools.flat_map(|tool| {
            let row = move |number, help: &str| {
                [format!("{}:X,Y,X,Y", tool.name_with_ink(number)), help.to_owned()]
            };
            let inks = (1..).zip(tool.inks).map(move |(number, ink)| row(number, ink.name));
            inks.chain(tool.inks.is_empty().then(|| row(1, tool.help)))
        }),
    );
    text += &format!("\nActions, for --input:\n{}", table(rows.collect()));

    let layers = Vec::from_iter(layers::with_files(world));
    if !layers.is_empty() {
        let rows = layers.iter().flat_map(|layer| {
            let formats = format!("({})", layer.extensions().join(" "));
            [[layer.name, layer.help].map(str::to_owned), [String::new(), formats]]
        });
        text += &format!("\nLayers, for --also:\n{}", table(rows.collect()));
    }
    let json = json.with("layers", Value::from_iter(layers.iter().map(|layer| layer.name)));

    let actions = actions
        .iter()
        .map(|action| Measures::new().with("name", action.name).with("help", action.help));
    let json = json.with("parameters", Value::from_iter(parameters.into_iter().map(declaration)));
    Ok(Report { text, json: json.with("actions", Value::from_iter(actions)) })
}

fn declaration((parameter, value): (Parameter, Value)) -> Measures {
    let json = (Measures::new().with("name", parameter.name).with("value", value))
        .with("default", parameter.parse(parameter.default).ok())
        .with("help", parameter.help);
    match parameter.kind {
        ParameterKind::Number(min, max) => {
            json.with("kind", "number").with("min", min).with("max", max)
        }
        ParameterKind::Integer(min, max) => {
            json.with("kind", "integer").with("min", min).with("max", max)
        }
        ParameterKind::Choice(choices) => {
            json.with("kind", "choice").with("choices", Value::from_iter(choices.iter().copied()))
        }
        _ => json.with("kind", "text"),
    }
}

pub fn examples() -> Result<Report> {
    let rows = examples::with_worlds().map(|(world, it)| [it.name, world, it.description]);
    let rows = Vec::from_iter(rows);
    let entry = |&[name, world, description]: &[&str; 3]| {
        Measures::new().with("name", name).with("world", world).with("description", description)
    };
    let listing = table(rows.iter().map(|row| row.map(str::to_owned)).collect());
    Ok(Report {
        text: format!(
            "Give any of these as the source, as in `{} fate {}`:\n{listing}",
            program_name(),
            rows[0][0]
        ),
        json: Measures::new().with("examples", Value::from_iter(rows.iter().map(entry))),
    })
}

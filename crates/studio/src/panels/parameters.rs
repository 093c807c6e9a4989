//! A control for each parameter that a world declares.

use egui::{CollapsingHeader, ComboBox, Key, Label, RichText, TextEdit, Ui};
use ghostline_core::{Input, Parameter, ParameterKind, Value, World};

use super::fan::{fan_switch, swatches};
use crate::controls::{numbers::Number, style, widgets, widgets::spoken};
use crate::futures::Fans;

/// A slider over more whole numbers than this would be of no use.
const LONGEST_SLIDER: i128 = 100_000;
/// More letters than this do not fit side by side.
const LONGEST_CHOICES: usize = 18;

/// Gives the inputs that the user has asked for.
pub fn show<W: World>(ui: &mut Ui, world: &W, fans: &mut Fans<W>) -> Vec<Input> {
    let (more, first): (Vec<_>, Vec<_>) =
        world.parameters().into_iter().partition(|it| it.0.is_advanced);
    let mut inputs = Vec::new();
    let mut show_each = |ui: &mut Ui, parameters: &[(Parameter, Value)]| {
        for (parameter, value) in parameters {
            inputs
                .extend(rows(ui, parameter, value, fans).map(|it| Input::set(parameter.name, it)));
        }
    };
    if !first.is_empty() || !more.is_empty() {
        widgets::section(ui, "Parameters");
    }
    show_each(ui, &first);
    if !more.is_empty() {
        CollapsingHeader::new("More").show_unindented(ui, |ui| show_each(ui, &more));
    }
    inputs
}

/// All that one parameter has in the panel. Gives a new value.
fn rows<W: World>(
    ui: &mut Ui,
    parameter: &Parameter,
    value: &Value,
    fans: &mut Fans<W>,
) -> Option<String> {
    let (name, mut typed) = (spoken(parameter.name), None);
    let unit = parameter.unit.map(|unit| unit.symbol).filter(|symbol| !symbol.is_empty());
    let label = widgets::row(ui, &unit.map_or(name.clone(), |it| format!("{name} ({it})")), |ui| {
        fan_switch(ui, parameter, value, fans);
        typed = control(ui, parameter, value);
    });
    label.on_hover_text(format!("{}.\nIt takes {}.", parameter.help, parameter.kind));
    if let Some(fan) = fans.of(parameter.name) {
        typed = swatches(ui, fan, value).or(typed.take());
    }
    // Those of a choice are only other spellings.
    if !parameter.presets.is_empty() && !matches!(parameter.kind, ParameterKind::Choice(_)) {
        widgets::row(ui, "", |ui| {
            typed = list(ui, &format!("{name} presets"), parameter.presets, value).or(typed.take());
        });
    }
    if let Some(reason) = parameter.idle_because {
        ui.add(
            Label::new(RichText::new(format!("No effect now, as {reason}.")).small().weak()).wrap(),
        );
    }
    typed
}

/// Gives a new value, as a user would type it.
fn control(ui: &mut Ui, parameter: &Parameter, value: &Value) -> Option<String> {
    let name = &spoken(parameter.name);
    let usual = |min: f64, max: f64| parameter.usual.map_or(min..=max, |(from, to)| from..=to);
    match parameter.kind {
        ParameterKind::Number(min, max) => {
            let number =
                Number { name, usual: usual(min, max), allowed: min..=max, is_logarithmic: false };
            let with_unit = |typed: &str| parameter.parse(typed).ok()?.as_number();
            let changed = number.show_reading(ui, value.as_number().unwrap_or(min), &with_unit);
            changed.map(|number| number.to_string())
        }
        ParameterKind::Integer(min, max)
            if parameter.usual.is_some() || max.saturating_sub(min) <= LONGEST_SLIDER =>
        {
            let usual = usual(min as f64, max as f64);
            let number = Number { name, usual, allowed: min..=max, is_logarithmic: false };
            let rounded = value.as_number().map(|number| number as i128);
            let whole = value.as_integer().or(rounded).unwrap_or(min);
            number.show(ui, whole).map(|number| number.to_string())
        }
        ParameterKind::Choice(choices)
            if choices.len() > 3 || choices.concat().len() > LONGEST_CHOICES =>
        {
            list(
                ui,
                name,
                &choices.iter().map(|&choice| (choice, choice)).collect::<Vec<_>>(),
                value,
            )
        }
        ParameterKind::Choice(choices) => choices.iter().fold(None, |picked, &choice| {
            let is_clicked =
                widgets::choice(ui, value.to_string() == choice, spoken(choice)).clicked();
            picked.or(is_clicked.then(|| choice.to_owned()))
        }),
        _ => field(ui, name, value),
    }
}

fn list(ui: &mut Ui, name: &str, entries: &[(&str, &str)], value: &Value) -> Option<String> {
    let value = value.to_string();
    let chosen = entries.iter().find(|entry| entry.1 == value).map_or("Other", |entry| entry.0);
    let list =
        ComboBox::from_id_salt(name).selected_text(chosen).width(ui.available_width()).truncate();
    let list = list.show_ui(ui, |ui| {
        entries.iter().fold(None, |picked, &(words, own)| {
            picked.or(ui.selectable_label(own == value, words).clicked().then(|| own.to_owned()))
        })
    });
    list.response.accessible_name(name);
    list.inner.flatten()
}

/// What is being typed lives in egui's memory, and counts once the field is left.
fn field(ui: &mut Ui, name: &str, value: &Value) -> Option<String> {
    let id = ui.make_persistent_id(name);
    // The value may change while the field is in use, so what counts as no edit is remembered too.
    let remembered = ui.data_mut(|data| data.remove_temp::<[String; 2]>(id));
    let [mut typed, untouched] =
        remembered.unwrap_or_else(|| [value.to_string(), value.to_string()]);
    let field = TextEdit::singleline(&mut typed)
        .id(id)
        .margin(style::FIELD_MARGIN)
        .desired_width(f32::INFINITY);
    let response = ui.add(field).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, [typed, untouched]));
        return None;
    }
    let is_abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !is_abandoned && typed != untouched).then_some(typed)
}

//! A control for each parameter that a world declares.

use egui::{ComboBox, Key, TextEdit, Ui};
use ghostline_core::{Input, Parameter, ParameterKind, Value, World};

use super::fan::{fan_switch, swatches};
use super::numbers::Number;
use super::style;
use super::widgets::{self, spoken};
use crate::time::Fan;

/// A slider over more whole numbers than this would be of no use.
const LONGEST_SLIDER: i128 = 100_000;
/// More letters than this do not fit side by side.
const LONGEST_CHOICES: usize = 18;

/// Gives the inputs that the user has asked for.
pub fn show<W: World>(ui: &mut Ui, world: &W, fan: &mut Option<Fan<W>>) -> Vec<Input> {
    let (parameters, mut inputs) = (world.parameters(), Vec::new());
    if !parameters.is_empty() {
        widgets::section(ui, "Parameters");
    }
    for (parameter, value) in parameters {
        let mut set = |typed: Option<String>| {
            inputs.extend(typed.map(|typed| Input::set(parameter.name, typed)))
        };
        let help = format!("{}.\nIt takes {}.", parameter.help, parameter.kind);
        let label = widgets::row(ui, &spoken(parameter.name), |ui| {
            fan_switch(ui, &parameter, &value, fan);
            set(control(ui, &parameter, &value));
        });
        label.on_hover_text(help);
        if let Some(fan) = fan.as_ref().filter(|fan| fan.name() == parameter.name) {
            set(swatches(ui, fan));
        }
        if !parameter.presets.is_empty() {
            widgets::row(ui, "", |ui| {
                set(list(
                    ui,
                    &format!("{} presets", spoken(parameter.name)),
                    parameter.presets,
                    &value,
                ))
            });
        }
    }
    inputs
}

/// Gives a new value, as a user would type it.
fn control(ui: &mut Ui, parameter: &Parameter, value: &Value) -> Option<String> {
    let name = &spoken(parameter.name);
    let usual = |min: f64, max: f64| parameter.usual.map_or(min..=max, |(from, to)| from..=to);
    match parameter.kind {
        ParameterKind::Number(min, max) => {
            let number =
                Number { name, usual: usual(min, max), allowed: min..=max, is_logarithmic: false };
            number.show(ui, value.as_number().unwrap_or(min)).map(|number| number.to_string())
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

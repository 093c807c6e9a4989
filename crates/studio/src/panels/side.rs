//! The side panel, built from what the world declares.

use egui::{ComboBox, Margin, Panel, RichText, Ui};
use ghostline_core::{GhostStyle, ToolKind, World};

use super::{Shown, banner, inks, parameters, timeline};
use crate::canvas::{Hand, Overlays};
use crate::command::{Command, SelectionCommand};
use crate::controls::{finger, numbers::Number, style, widgets, widgets::spoken};
use crate::notices::Notices;
use crate::time::{Lookahead, SelectionFate};
use crate::worker::fate;

const WIDTH: f32 = 270.0;
const GAP: f32 = 5.0;

pub fn side<W: World + Send + 'static>(
    ui: &mut Ui,
    shown: &mut Shown<'_, W>,
    commands: &mut Vec<Command>,
    notices: &mut Notices,
) {
    let frame = style::panel_frame(ui.visuals(), Margin::ZERO);
    let panel = match style::is_narrow(ui) {
        true => Panel::bottom("under").exact_size((ui.available_height() * 0.3).round()),
        false => Panel::right("side").exact_size(WIDTH),
    };
    panel.resizable(false).frame(frame).show(ui, |ui| {
        widgets::scroller().content_margin(Margin::symmetric(14, 8)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(5.0, 4.0);
            let world = shown.session.present();
            if let Some(game) = world.abilities().game().filter(|_| style::is_low(ui)) {
                banner(ui, &game, world.ending());
            }
            tools(ui, &mut shown.canvas.hand, commands);
            actions(ui, world, commands);
            if let Some(fate) = &shown.lookahead.selection_fate {
                selection(ui, fate);
            }
            ui.add_space(GAP);
            future(ui, shown.lookahead, !world.positions().is_empty(), commands);
            ui.add_space(GAP);
            layers(ui, shown.overlays);
            shown.rules.switch(ui);
            if !shown.rules.are_hidden() {
                let settings = parameters::show(ui, world, &mut shown.lookahead.fans);
                if !settings.is_empty() {
                    shown.session.edit(settings, notices);
                }
            }
        });
    });
}

fn tools(ui: &mut Ui, hand: &mut Hand, commands: &mut Vec<Command>) {
    widgets::section(ui, "Tools");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 4.5;
        ui.spacing_mut().item_spacing.x = 2.0;
        for (index, tool) in hand.tools.iter().enumerate() {
            let button = widgets::choice(ui, index == hand.chosen, spoken(tool.name));
            if button.on_hover_text(format!("{} ({})", tool.help, index + 1)).clicked() {
                commands.push(Command::Tool(index));
            }
        }
    });
    if let ToolKind::Stamp(patterns) = hand.tool().kind
        && let Some(&(chosen, _)) = patterns.get(hand.pattern)
    {
        let list =
            ComboBox::from_id_salt("pattern").selected_text(chosen).width(ui.available_width());
        let list = list.show_ui(ui, |ui| {
            for (index, &(name, _)) in patterns.iter().enumerate() {
                ui.selectable_value(&mut hand.pattern, index, name);
            }
        });
        list.response.accessible_name("Pattern");
    }
    inks::show(ui, hand.tool().inks, &mut hand.ink);
    let (selects, stamps) = (hand.selection.is_some(), hand.stamp().is_some());
    if selects || stamps {
        ui.horizontal_wrapped(|ui| {
            for (shows, words, keys, handling) in [
                (true, "Turn", "< or >", SelectionCommand::Turn(1)),
                (true, "Flip across", "X", SelectionCommand::FlipAcross),
                (true, "Flip down", "Y", SelectionCommand::FlipDown),
                (selects, "Copy", "Ctrl+C", SelectionCommand::Copy),
                (selects, "Cut", "Ctrl+X", SelectionCommand::Cut),
            ] {
                if shows && widgets::choice(ui, false, words).on_hover_text(keys).clicked() {
                    commands.push(Command::Selection(handling));
                }
            }
        });
    }
}

fn actions(ui: &mut Ui, world: &impl World, commands: &mut Vec<Command>) {
    let actions = world.actions();
    if actions.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for action in actions {
            let key = action.key.map(|key| key.to_uppercase().to_string()).unwrap_or_default();
            let button =
                egui::Button::new(spoken(action.label)).wrap_mode(egui::TextWrapMode::Extend);
            let button = if key.is_empty() || !finger::has_keyboard(ui.ctx()) {
                button
            } else {
                button.right_text(RichText::new(key).small().weak())
            };
            if ui
                .add(button)
                .accessible_name(spoken(action.label))
                .on_hover_text(action.help)
                .clicked()
            {
                commands.push(Command::Act(action));
            }
        }
    });
}

fn layers<W>(ui: &mut Ui, overlays: &mut Overlays<W>) {
    if overlays.switches.is_empty() {
        return;
    }
    widgets::section(ui, "Layers");
    ui.horizontal_wrapped(|ui| {
        for switch in &mut overlays.switches {
            ui.checkbox(&mut switch.is_on, spoken(switch.layer.name))
                .on_hover_text(switch.layer.help);
        }
    });
    ui.add_space(GAP);
}

fn selection<W: World + Send + 'static>(ui: &mut Ui, selected: &SelectionFate<W>) {
    ui.add_space(GAP);
    widgets::section(ui, "The selection by itself");
    match selected.found() {
        None => _ = ui.weak("Looking for its fate…"),
        Some(Err(reason)) => _ = ui.weak(format!("Its fate cannot be told: {reason}")),
        Some(Ok(found)) => {
            let is_a_guess = !found.proved && found.transient().is_some();
            ui.label(
                timeline::sentence(found, &[]) + if is_a_guess { " (not proved)" } else { "" },
            );
            let findings = RichText::new(fate::lines(&found.findings).join("\n")).small();
            ui.add(egui::Label::new(findings).selectable(true));
        }
    }
}

fn future<W: World + Send + 'static>(
    ui: &mut Ui,
    lookahead: &mut Lookahead<W>,
    has_paths: bool,
    commands: &mut Vec<Command>,
) {
    widgets::section(ui, "Future");
    ui.horizontal(|ui| {
        ui.checkbox(&mut lookahead.shows_ghosts, "Show the future").on_hover_text("F");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let pin = widgets::choice(ui, lookahead.pinned.is_some(), "Pin");
            if pin
                .on_hover_text(
                    "Keep this future on show, to compare it with the one after an edit (K)",
                )
                .clicked()
            {
                commands.push(Command::Pin);
            }
        });
    });
    ui.add_enabled_ui(lookahead.shows_ghosts, |ui| {
        for (name, help, value, most) in [
            ("How far", "The steps to the farthest ghost", &mut lookahead.reach, 100_000),
            ("Ghosts", "How many ghosts share those steps", &mut lookahead.count, 500),
        ] {
            let number =
                Number { name, usual: 1.0..=most as f64, allowed: 1..=most, is_logarithmic: true };
            widgets::row(ui, name, |ui| {
                *value = number.show(ui, i128::from(*value)).map_or(*value, |it| it as u32)
            })
            .on_hover_text(help);
        }
        if has_paths {
            widgets::row(ui, "Draw", |ui| {
                ui.spacing_mut().button_padding.x = 6.0;
                for (style, words) in [
                    (GhostStyle::Ghosts, "Ghosts"),
                    (GhostStyle::Curve, "Curve"),
                    (GhostStyle::Both, "Both"),
                ] {
                    if widgets::choice(ui, lookahead.style == style, words).clicked() {
                        lookahead.style = style;
                    }
                }
            });
        }
    });
}

//! The foot of the window: the fate in words, the plot that is also the scrubber, and the transport.

use egui::scroll_area::{ScrollArea, ScrollBarVisibility, ScrollSource};
use egui::{Align, Label, Layout, Margin, Panel, Popup, RichText, Sense, Ui, vec2};
use ghostline_core::text::capitalized;
use ghostline_core::{Fate, Verdict, World};

use super::Shown;
use crate::canvas::Mode;
use crate::command::Command;
use crate::controls::{
    icons, numbers::Field, numbers::Number, style, style::Colors, style::Losses, widgets,
};
use crate::time::Lookahead;
use crate::worker::fate;

/// The room that a long step leaves to its right: for Fit alone in a narrow window, and otherwise
/// for the speed at its narrowest, and for Hyper with the camera's buttons.
const FIT_WIDTH: f32 = 44.0;
const SPEED_WIDTH: f32 = 150.0;
const CAMERA_WIDTH: f32 = 236.0;

pub fn timeline<W: World + Send + 'static>(
    ui: &mut Ui,
    shown: &mut Shown<'_, W>,
    commands: &mut Vec<Command>,
) {
    let least = if style::is_low(ui) { 32.0 } else { 46.0 };
    let plot_height = (ui.available_height() * 0.09).clamp(least, 96.0).round();
    let (is_narrow, has_plot) = (style::is_narrow(ui), !shown.rules.are_hidden());
    let height = match (has_plot, is_narrow) {
        (false, _) => 62.0,
        (true, true) => plot_height + 94.0,
        (true, false) => plot_height + 72.0,
    };
    let frame = style::panel_frame(ui.visuals(), Margin::symmetric(12, 6));
    Panel::bottom("timeline").exact_size(height).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let (world, from_the_right) =
            (shown.session.present(), Layout::right_to_left(Align::Center));
        let losses = style::losses(world);
        if has_plot {
            ui.horizontal(|ui| {
                let measures = shown.lookahead.measures();
                if is_narrow {
                    (ScrollArea::horizontal().scroll_source(ScrollSource::ALL))
                        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
                        .show(ui, |ui| shown.plot.measure_list(ui, measures, world));
                } else {
                    shown.plot.measure_list(ui, measures, world);
                    ui.with_layout(from_the_right, |ui| fate(ui, shown.lookahead, losses));
                }
            });
        }
        if is_narrow || !has_plot {
            let line = vec2(ui.available_width(), 18.0);
            ui.allocate_ui_with_layout(line, from_the_right, |ui| {
                fate(ui, shown.lookahead, losses)
            });
        }
        if has_plot {
            let step = shown.plot.show(ui, plot_height, shown.session, shown.lookahead);
            commands.extend(step.map(Command::Seek));
        }
        ui.horizontal(|ui| {
            transport(ui, shown, commands);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| camera(ui, shown, commands));
        });
    });
}

/// From the right.
fn fate<W: World + Send + 'static>(ui: &mut Ui, lookahead: &mut Lookahead<W>, losses: Losses) {
    let (colors, search) = (Colors::of(ui.visuals()), &mut lookahead.fate);
    let is_unknown = search.found.as_ref().is_none_or(|fate| fate.verdict == Verdict::Unknown);
    if is_unknown && !search.is_busy() && ui.button("Look further").clicked() {
        search.look_further();
    }
    let (words, color) = match &search.found {
        Some(fate) if !search.is_busy() => {
            (sentence(fate, losses), colors.of_verdict(fate.verdict, losses))
        }
        Some(fate) if !is_unknown => {
            (sentence(fate, losses), colors.of_verdict(fate.verdict, losses).gamma_multiply(0.7))
        }
        _ => ("Looking for the fate…".to_owned(), colors.faint),
    };
    if let Some(Fate { remark: Some(remark), proved, verdict, .. }) = &search.found
        && losses.iter().all(|(lost, _)| lost != verdict)
    {
        let caveat = if *proved || is_unknown { "(but note)" } else { "(not proved)" };
        let caveat = Label::new(RichText::new(caveat).color(ui.visuals().warn_fg_color));
        let caveat = ui.add(caveat.sense(Sense::click())).on_hover_text(capitalized(remark));
        // A finger cannot hover.
        Popup::from_toggle_button_response(&caveat).show(|ui| ui.label(capitalized(remark)));
    }
    let label = ui.add(Label::new(RichText::new(words).color(color)).truncate());
    if let Some(findings) = search
        .found
        .as_ref()
        .map(|it| fate::lines(&it.findings).join("\n"))
        .filter(|it| !it.is_empty())
    {
        label.on_hover_text(findings);
    }
    if let Some(pinned) = &lookahead.pinned
        && let Some(fate) = &pinned.fate
    {
        let when = if pinned.is_former { "Before the edit" } else { "Pinned" };
        ui.add_space(10.0);
        ui.add(
            Label::new(
                RichText::new(format!("{when}, it {}", phrase(fate, losses))).color(colors.pinned),
            )
            .truncate(),
        );
    }
}

fn phrase(fate: &Fate<()>, losses: Losses) -> String {
    match (fate.verdict, fate.step) {
        (verdict, Some(step))
            if let Some((_, words)) = losses.iter().find(|it| it.0 == verdict) =>
        {
            format!("{words} at step {step}")
        }
        (Verdict::Unknown, Some(step)) => format!("does not repeat by step {step}"),
        (Verdict::Fails, _) => format!("{fate}: {}", fate.remark.as_deref().unwrap_or_default()),
        _ => fate.to_string(),
    }
}

pub fn sentence(fate: &Fate<()>, losses: Losses) -> String {
    format!("It {}", phrase(fate, losses))
}

fn transport<W: World + Send + 'static>(
    ui: &mut Ui,
    shown: &mut Shown<'_, W>,
    commands: &mut Vec<Command>,
) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let (play_icon, play_name) =
        if shown.player.playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
    for (icon, name, keys, command) in [
        (icons::START, "Go to the start", "Home", Command::ToStart),
        (icons::BACK, "Step back", "Left", Command::Step(-1)),
        (play_icon, play_name, "Space", Command::PlayPause),
        (icons::FORWARD, "Step forward", "Right", Command::Step(1)),
        (icons::END, "Go to the fate", "End", Command::ToFate),
    ] {
        if widgets::icon_button(ui, icon, name, keys).clicked() {
            commands.push(command);
        }
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(10.0);
    ui.weak("Step");
    let is_narrow = style::is_narrow(ui);
    let for_the_rest = if is_narrow { FIT_WIDTH } else { SPEED_WIDTH + CAMERA_WIDTH };
    let field = Field::steps("Step").within(ui.available_width() - for_the_rest);
    let step = field.show(ui, shown.session.timeline().step().into());
    commands.extend(step.map(|step| Command::Seek(step as u64)));
    if is_narrow {
        return;
    }
    ui.add_space(10.0);
    ui.weak("Speed").on_hover_text("Steps a second ([ and ])");
    let width = (ui.available_width() - CAMERA_WIDTH).clamp(90.0, 170.0);
    ui.allocate_ui(vec2(width, 24.0), |ui| {
        let number = Number {
            name: "Speed",
            usual: shown.player.speeds(),
            allowed: shown.player.speeds(),
            is_logarithmic: true,
        };
        shown.player.speed = number.show(ui, shown.player.speed).unwrap_or(shown.player.speed);
    });
    if shown.player.is_hyper() || shown.session.present().stage().jumps() {
        let hyper = widgets::choice(ui, shown.player.is_hyper(), "Hyper");
        if hyper.on_hover_text("Double the speed again and again (H)").clicked() {
            commands.push(Command::Hyperspeed);
        }
    }
}

/// From the right.
fn camera<W: World + Send + 'static>(
    ui: &mut Ui,
    shown: &Shown<'_, W>,
    commands: &mut Vec<Command>,
) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mode = shown.canvas.camera.mode;
    let can_follow = mode == Mode::Follow || shown.session.present().focus().is_some();
    let is_narrow = style::is_narrow(ui);
    let mut offer =
        |button: egui::Response, command| commands.extend(button.clicked().then_some(command));
    if !is_narrow {
        let follow =
            ui.add_enabled_ui(can_follow, |ui| widgets::choice(ui, mode == Mode::Follow, "Follow"));
        offer(follow.inner.on_hover_text("Keep what moves in the middle (L)"), Command::Follow);
    }
    offer(
        widgets::choice(ui, mode == Mode::Fit, "Fit").on_hover_text("Show the whole world (0)"),
        Command::Fit,
    );
    if !is_narrow {
        offer(widgets::icon_button(ui, icons::PLUS, "Zoom in", "+"), Command::Zoom(1.5));
        offer(widgets::icon_button(ui, icons::MINUS, "Zoom out", "-"), Command::Zoom(1.0 / 1.5));
    }
    // There is no top bar to have it.
    if shown.is_bare && shown.session.can_undo() {
        offer(widgets::icon_button(ui, icons::UNDO, "Undo", "Ctrl+Z"), Command::Undo);
    }
}

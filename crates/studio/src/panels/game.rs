//! What a game has of its own: a banner, and the switch behind which a puzzle's rules lie.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};
use ghostline_core::{Game, Verdict};

use crate::controls::{style::Colors, widgets};

const GAUGE_WIDTH: f32 = 70.0;
/// A hint that may be longer than this many points gets two lines, so that the level stays put when it changes.
const ONE_LINE: f32 = 620.0;

/// Whether the parameters and the timeline's plot are on show.
#[derive(Clone, Copy, PartialEq)]
pub enum RulesVisibility {
    /// It is no puzzle, so they always are.
    Free,
    Hidden,
    /// The player has been warned, and has yet to answer.
    Asking,
    Shown,
}

impl RulesVisibility {
    pub fn of(game: Option<Game>) -> Self {
        if game.is_some_and(|game| game.is_puzzle) { Self::Hidden } else { Self::Free }
    }

    pub fn are_hidden(self) -> bool {
        matches!(self, Self::Hidden | Self::Asking)
    }

    pub fn switch(&mut self, ui: &mut Ui) {
        let mut is_on = *self != Self::Hidden;
        if *self != Self::Free && ui.checkbox(&mut is_on, "Change the rules").changed() {
            *self = if is_on { Self::Asking } else { Self::Hidden };
        }
        if *self == Self::Asking {
            let warning =
                "A win under other rules does not solve the puzzle. Undo brings ours back.";
            widgets::message(ui, warning, ui.visuals().warn_fg_color);
            let row = ui.horizontal(|ui| {
                if ui.button("Show them").clicked() {
                    *self = Self::Shown;
                } else if ui.button("Not now").clicked() {
                    *self = Self::Hidden;
                }
            });
            row.response.scroll_to_me(None);
        }
    }
}

/// The level's title, the player's ink, and the hint or the `ending`.
pub fn banner(ui: &mut Ui, game: &Game, ending: Option<Verdict>) {
    if game.title.is_empty() && game.line.is_empty() && game.gauge.is_none() {
        return;
    }
    let colors = Colors::of(ui.visuals());
    egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 4)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some((words, share)) = &game.gauge {
                    let bar = ProgressBar::new(*share as f32).fill(colors.strong);
                    ui.add(bar.desired_width(GAUGE_WIDTH).desired_height(7.0));
                    ui.label(words);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(&game.title).size(15.5).strong()).truncate());
                });
            });
        });
        let color = match ending {
            Some(Verdict::Goal) => colors.fate,
            Some(Verdict::Extinct) => ui.visuals().error_fg_color,
            _ => colors.text,
        };
        let lines = if ui.available_width() < ONE_LINE { 2.0 } else { 1.0 };
        ui.vertical(|ui| {
            ui.set_min_height(lines * ui.text_style_height(&egui::TextStyle::Body) + 2.0);
            ui.add(Label::new(RichText::new(&game.line).color(color)).wrap());
        });
    });
}

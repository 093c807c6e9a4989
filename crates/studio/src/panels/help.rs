//! The keys: a strip of the main ones on the canvas, and a table of all.

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Area, FontId, Frame, Grid, Label, Margin, Modal, RichText, ScrollArea, Ui, vec2,
};
use ghostline_core::{Action, World};

use super::Shown;
use crate::command::SHORTCUTS;
use crate::controls::{finger, icons, style, style::Colors, widgets};

pub fn key_strip<W: World + Send + 'static>(
    context: &egui::Context,
    shown: &Shown<'_, W>,
    can_save: bool,
) {
    let (hand, screen) = (&shown.canvas.hand, shown.canvas.camera.screen);
    let actions = shown.session.present().actions();
    let own: Vec<_> = actions
        .iter()
        .filter_map(|action| Some((action.key?.to_ascii_uppercase(), action.label)))
        .collect();
    let play = if shown.player.playing { "pause" } else { "play" };
    let usual = [('F', "future"), ('P', play)].into_iter().chain(can_save.then_some(('S', "save")));
    let keys = usual
        .filter(|(key, _)| own.iter().all(|(taken, _)| taken != key))
        .chain(own.iter().copied());
    let instruction = if shown.canvas.crosshair().is_some() {
        "Arrows move, Enter presses and lets go, Esc leaves"
    } else if !shown.lookahead.fans.all().is_empty()
        && !shown.session.present().positions().is_empty()
    {
        "Drag a ghost, and the fanned values follow"
    } else if hand.floating.is_some() {
        "Click to drop the pattern"
    } else {
        hand.tool().help
    };

    let colors = Colors::of(&context.global_style().visuals);
    let format = |color| TextFormat::simple(FontId::proportional(12.5), color);
    let mut job = LayoutJob::default();
    job.append(instruction, 0.0, format(colors.strong));
    let has_keys = finger::has_keyboard(context) && !shown.canvas.is_narrow();
    for (key, words) in keys.chain([('?', "keys")]).filter(|_| has_keys) {
        // Spaces that do not break keep a key beside its words.
        job.append(&format!("    {key}\u{a0}"), 0.0, format(colors.soon));
        job.append(&words.replace(' ', "\u{a0}"), 0.0, format(colors.faint));
    }
    job.wrap.max_width = screen.width() - 36.0;
    let galley = context.fonts_mut(|fonts| fonts.layout_job(job));
    let area = Area::new(egui::Id::unique("key strip")).interactable(false).fade_in(false);
    area.pivot(Align2::CENTER_BOTTOM).fixed_pos(screen.center_bottom() - vec2(0.0, 6.0)).show(
        context,
        |ui| {
            let frame =
                Frame::new().fill(colors.panel.gamma_multiply(0.92)).stroke((1.0, colors.line));
            frame
                .corner_radius(12)
                .inner_margin(Margin::symmetric(11, 4))
                .show(ui, |ui| ui.add(Label::new(galley)));
        },
    );
}

/// Says whether it stays open.
pub fn key_table(context: &egui::Context, actions: &[Action]) -> bool {
    let modal = Modal::new(egui::Id::unique("keys")).frame(style::dialog_frame(context)).show(
        context,
        |ui| {
            ui.set_width(620.0_f32.min(context.content_rect().width() - 60.0));
            let is_closed = ui.horizontal(|ui| {
                ui.heading("Keys");
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    widgets::icon_button(ui, icons::CLOSE, "Close", "Esc").clicked()
                })
            });
            let own = actions.iter().filter_map(|action| {
                Some((action.key?.to_uppercase().to_string(), widgets::spoken(action.label)))
            });
            let height = context.content_rect().height() - 110.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.columns_const(|columns: &mut [Ui; 2]| {
                    for (index, (title, shortcuts)) in SHORTCUTS.into_iter().enumerate() {
                        group(
                            &mut columns[index % 2],
                            title,
                            shortcuts.iter().map(|it| (it.0.to_owned(), it.1.to_owned())).collect(),
                        );
                    }
                    group(&mut columns[1], "This world", own.collect());
                });
            });
            is_closed.inner.inner
        },
    );
    !(modal.inner || modal.should_close())
}

fn group(ui: &mut Ui, title: &str, rows: Vec<(String, String)>) {
    if rows.is_empty() {
        return;
    }
    ui.add_space(6.0);
    widgets::section(ui, title);
    Grid::new(title).min_col_width(92.0).min_row_height(17.0).spacing([8.0, 3.0]).show(ui, |ui| {
        for (keys, words) in rows {
            ui.label(RichText::new(keys).color(Colors::of(ui.visuals()).soon));
            ui.label(words);
            ui.end_row();
        }
    });
}

//! Notices and progress, over the top of the canvas.

use egui::{Align2, Area, Frame, Order, ProgressBar, Ui, vec2};
use ghostline_core::Progress;
use ghostline_core::text::capitalized;

use crate::controls::{icons, widgets};
use crate::notices::{Notice, Notices, Tone};

const READING_SECONDS: f64 = 6.0;

/// `tasks` are what is under way, each after its title.
pub fn messages<'files>(
    context: &egui::Context,
    over: egui::Rect,
    notices: &mut Notices,
    tasks: impl Iterator<Item = (&'static str, &'files Progress)>,
) {
    let now = context.input(|input| input.time);
    notices.0.retain_mut(|notice| {
        let left = *notice.since.get_or_insert(now) + READING_SECONDS - now;
        if notice.tone != Tone::Failure && left > 0.0 {
            context.request_repaint_after_secs(left as f32);
        }
        notice.tone == Tone::Failure || left > 0.0
    });
    let tasks: Vec<_> = tasks.collect();
    if tasks.is_empty() && notices.0.is_empty() {
        return;
    }
    // What has no button lets the pointer through to the canvas.
    let has_buttons =
        !tasks.is_empty() || notices.0.iter().any(|notice| notice.tone == Tone::Failure);
    let area =
        Area::new(egui::Id::unique("messages")).order(Order::Foreground).interactable(has_buttons);
    area.pivot(Align2::LEFT_TOP).fixed_pos(over.left_top() + vec2(10.0, 10.0)).show(
        context,
        |ui| {
            ui.set_max_width((over.width() - 20.0).clamp(200.0, 600.0));
            let card = Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(12, 7));
            notices.0.retain(|notice| card.show(ui, |ui| stays(ui, notice)).inner);
            for (title, progress) in tasks {
                card.show(ui, |ui| ui.horizontal(|ui| task(ui, title, progress)));
            }
        },
    );
}

fn stays(ui: &mut Ui, notice: &Notice) -> bool {
    let visuals = ui.visuals();
    let color = match notice.tone {
        Tone::News => visuals.strong_text_color(),
        Tone::Refusal => visuals.warn_fg_color,
        Tone::Failure => visuals.error_fg_color,
    };
    if notice.tone != Tone::Failure {
        widgets::message(ui, &capitalized(&notice.text), color);
        return true;
    }
    let row = ui.horizontal_top(|ui| {
        ui.allocate_ui(ui.available_size() - vec2(36.0, 0.0), |ui| {
            widgets::message(ui, &notice.text, color)
        });
        !widgets::icon_button(ui, icons::CLOSE, "Dismiss", "Esc").clicked()
    });
    row.inner
}

fn task(ui: &mut Ui, title: &str, progress: &Progress) {
    let (done, total) = progress.position();
    ui.label(title);
    if total > 0 {
        ui.add(
            ProgressBar::new((done as f64 / total as f64) as f32)
                .desired_width(160.0)
                .desired_height(6.0),
        );
    } else {
        ui.spinner();
    }
    if ui.button("Cancel").clicked() {
        progress.cancel();
    }
    ui.ctx().request_repaint_after_secs(0.1);
}

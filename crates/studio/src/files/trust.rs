//! Asks whether to run the code in a document.

use std::path::Path;

use egui::{Align, Layout, Modal};
use ghostline_core::text::excerpt;

use crate::controls::{style, widgets};

const WIDTH: f32 = 420.0;

/// Gives the user's answer about the document at `path`, once there is one.
pub fn ask(context: &egui::Context, path: &Path) -> Option<bool> {
    let modal = Modal::new(egui::Id::unique("trust")).frame(style::dialog_frame(context));
    let shown = modal.show(context, |ui| {
        ui.set_width(WIDTH.min(context.content_rect().width() - 70.0));
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.heading("Run the code in this document?");
        let name = excerpt(&path.file_name().unwrap_or_default().to_string_lossy());
        ui.label(format!(
            "{name} holds a model's code. Opening it runs that code, which can do whatever you can do \
             on this computer. Go on only if you trust whoever made it."
        ));
        let row = ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                (widgets::primary(ui, "Cancel").clicked(), ui.button("Run it").clicked())
            })
            .inner
        });
        let (no, yes) = row.inner;
        (no || yes).then_some(yes)
    });
    if shown.should_close() { Some(false) } else { shown.inner }
}

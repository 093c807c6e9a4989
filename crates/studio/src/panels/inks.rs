//! The palette of a brush that has several inks.

use egui::{ComboBox, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};
use ghostline_core::Ink;

use crate::controls::color;

/// More swatches than this would crowd out the rest of the panel. The list has them all.
const MOST_SWATCHES: usize = 36;
const SWATCH: Vec2 = Vec2::splat(16.0);

/// The `chosen` one is counted from 1.
pub fn show(ui: &mut Ui, inks: &[Ink], chosen: &mut usize) {
    let Some(held) = inks.get(*chosen - 1) else { return };
    let list = ComboBox::from_id_salt("ink").selected_text(held.name).width(ui.available_width());
    let list = list.truncate().show_ui(ui, |ui| {
        for (number, ink) in (1..).zip(inks) {
            ui.horizontal(|ui| {
                let (place, _) = ui.allocate_exact_size(SWATCH, Sense::hover());
                ui.painter().rect_filled(place, 3.0, color(ink.color));
                ui.selectable_value(chosen, number, ink.name);
            });
        }
    });
    list.response.accessible_name("State");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = SWATCH.y;
        for (number, ink) in (1..).zip(inks).take(MOST_SWATCHES) {
            let (place, response) = ui.allocate_exact_size(SWATCH, Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, ink.name));
            let edge = if number == *chosen || response.has_focus() {
                Stroke::new(2.0, ui.visuals().strong_text_color())
            } else {
                ui.visuals().widgets.noninteractive.bg_stroke
            };
            ui.painter().rect(place, 3.0, color(ink.color), edge, StrokeKind::Outside);
            if response.on_hover_text(ink.name).clicked() {
                *chosen = number;
            }
        }
    });
}

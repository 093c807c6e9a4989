//! The controls of a fan.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use ghostline_core::{Color, Parameter, ParameterKind, Value, World};

use super::{style, widgets};
use crate::{canvas::color, time::Fan};

pub fn fan_switch<W: World>(
    ui: &mut Ui,
    parameter: &Parameter,
    value: &Value,
    fan: &mut Option<Fan<W>>,
) {
    if !matches!(parameter.kind, ParameterKind::Number(..) | ParameterKind::Integer(..)) {
        return;
    }
    let is_on = fan.as_ref().is_some_and(|fan| fan.name() == parameter.name);
    let (place, response) = ui.allocate_exact_size(vec2(18.0, 20.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(Role::CheckBox, true, is_on, format!("Fan of {}", parameter.name))
    });
    let look = ui.style().interact_selectable(&response, is_on);
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect(
            place,
            style::ROUNDING,
            look.weak_bg_fill,
            look.bg_stroke,
            StrokeKind::Inside,
        );
    }
    let hinge = place.center() + vec2(-5.0, 5.0);
    for (share, tip) in [(0.25, vec2(2.0, -11.0)), (0.6, vec2(8.5, -8.5)), (1.0, vec2(11.0, -2.0))]
    {
        let ink = if is_on { color(Color::ramp(share)) } else { ui.visuals().weak_text_color() };
        ui.painter().line_segment([hinge, hinge + tip], Stroke::new(1.5, ink));
    }
    if response.on_hover_text("Fan: show the futures for a range of values").clicked() {
        *fan = Fan::new(parameter, value, fan.as_ref()).filter(|_| !is_on);
    }
}

/// The key to a fan's colours, with a dot on each value that wins. Gives the value that is clicked.
pub fn swatches<W: World>(ui: &mut Ui, fan: &Fan<W>) -> Option<String> {
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::hover());
    let (width, mut picked) = (strip.width() / fan.variants.len() as f32, None);
    for (index, variant) in fan.variants.iter().enumerate() {
        let place = Rect::from_min_size(
            strip.min + vec2(index as f32 * width, 0.0),
            vec2(width - 2.0, 14.0),
        );
        let response =
            ui.interact(place, ui.make_persistent_id(("variant", index)), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Take {}", variant.value))
        });
        let edge = if response.hovered() || response.has_focus() {
            ui.visuals().widgets.active.fg_stroke
        } else {
            Stroke::NONE
        };
        ui.painter().rect(place, 3.0, color(variant.color), edge, StrokeKind::Outside);
        if variant.wins() {
            ui.painter().circle(
                place.center(),
                3.5,
                Color32::WHITE,
                Stroke::new(1.0, Color32::BLACK),
            );
        }
        if index % 2 == 0 {
            let words =
                variant.value.parse().map_or_else(|_| variant.value.clone(), widgets::brief);
            let font = FontId::proportional(10.5);
            ui.painter().text(
                place.center_bottom() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                words,
                font,
                ui.visuals().weak_text_color(),
            );
        }
        let outcome = if variant.wins() { ", which reaches the goal" } else { "" };
        if response.on_hover_text(format!("Take {}{outcome}", variant.value)).clicked() {
            picked = Some(variant.value.clone());
        }
    }
    picked
}

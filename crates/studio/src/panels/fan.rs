//! The controls of a fan.

use egui::{
    Align2, Color32, FontId, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, pos2,
    vec2,
};
use ghostline_core::{Color, Parameter, ParameterKind, Value, World};

use crate::controls::{color, style, widgets};
use crate::futures::{Fan, Fans, Variant};

pub fn fan_switch<W: World>(ui: &mut Ui, parameter: &Parameter, value: &Value, fans: &mut Fans<W>) {
    if !matches!(parameter.kind, ParameterKind::Number(..) | ParameterKind::Integer(..)) {
        return;
    }
    let is_on = fans.of(parameter.name).is_some();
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
    for (share, tip) in [(0.2, vec2(2.0, -11.0)), (0.5, vec2(8.5, -8.5)), (0.75, vec2(11.0, -2.0))]
    {
        let ink = if is_on { color(Color::ramp(share)) } else { ui.visuals().weak_text_color() };
        ui.painter().line_segment([hinge, hinge + tip], Stroke::new(1.5, ink));
    }
    if response.on_hover_text("Fan: show the futures for a range of values").clicked() {
        fans.toggle(parameter, value);
    }
}

/// The key to a fan's colours, with a dot on each value that wins and a pointer at the one `in_use`. Gives the
/// value that is clicked.
pub fn swatches<W: World>(ui: &mut Ui, fan: &Fan<W>, in_use: &Value) -> Option<String> {
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 37.0), Sense::hover());
    let strip = strip.with_min_y(strip.min.y + 7.0);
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
    let number = |variant: Option<&Variant<W>>| variant?.value.parse::<f64>().ok();
    let ends = number(fan.variants.first()).zip(number(fan.variants.last()));
    if let Some(((first, last), own)) =
        ends.zip(in_use.as_number()).filter(|((first, last), _)| first < last)
    {
        // A value beyond the fan is marked at its very end.
        let x = strip.min.x + width / 2.0 - 1.0
            + (strip.width() - width) * ((own - first) / (last - first)) as f32;
        let tip = pos2(strip.x_range().shrink(4.0).clamp(x), strip.min.y + 1.0);
        let corners = vec![tip, tip + vec2(-5.0, -8.0), tip + vec2(5.0, -8.0)];
        ui.painter().add(Shape::convex_polygon(
            corners,
            ui.visuals().strong_text_color(),
            Stroke::NONE,
        ));
    }
    picked
}

//! Small controls that the panels share.

use std::ops::RangeInclusive;

use egui::scroll_area::{ScrollArea, ScrollSource};
use egui::{
    Align, Button, Color32, DragValue, Label, Layout, Response, RichText, Role, Sense, Slider,
    SliderClamping, StrokeKind, Ui, WidgetInfo, vec2,
};
use ghostline_core::text::capitalized;

use super::icons::Icon;
use super::style::{Colors, ROUNDING};

const LABEL_WIDTH: f32 = 62.0;
const LONGEST_LABEL: usize = 9;
const VALUE_WIDTH: f32 = 58.0;

/// `name` is for screen readers and for the tooltip, in which `keys` follow it.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, keys: &str) -> Response {
    let (place, response) = ui.allocate_exact_size(vec2(28.0, 26.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let look = ui.style().interact(&response);
    if response.hovered() || response.has_focus() {
        ui.painter().rect(place, ROUNDING, look.bg_fill, look.bg_stroke, StrokeKind::Inside);
    }
    icon.paint(ui.painter(), place.center(), look.text_color());
    response.on_hover_text(format!("{name} ({keys})"))
}

/// The button that most users will want.
pub fn primary(ui: &mut Ui, words: &str) -> Response {
    let colors = Colors::of(ui.visuals());
    ui.add(
        Button::new(RichText::new(words).color(colors.page))
            .fill(colors.soon)
            .min_size(vec2(76.0, 0.0)),
    )
}

/// A button that shows no frame until it is pointed at.
pub fn quiet(ui: &mut Ui, words: &str) -> Response {
    ui.add(Button::new(words).frame_when_inactive(false))
}

pub fn choice(ui: &mut Ui, is_chosen: bool, words: impl Into<String>) -> Response {
    ui.add(Button::new(words.into()).selected(is_chosen).wrap_mode(egui::TextWrapMode::Extend))
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(1.0));
}

/// Gives the response of the label.
pub fn row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) -> Response {
    let row = ui.horizontal(|ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            // A long name is set smaller, on as many lines as it needs.
            let text = egui::RichText::new(label);
            ui.add(
                Label::new(if label.len() > LONGEST_LABEL { text.size(11.0) } else { text }).wrap(),
            )
        });
        controls(ui);
        label.inner
    });
    row.inner
}

/// A slider over `usual`, and a field that takes all of `allowed`. They fill the row.
pub struct Number<'name> {
    pub name: &'name str,
    pub usual: RangeInclusive<f64>,
    pub allowed: RangeInclusive<f64>,
    pub is_whole: bool,
    pub is_logarithmic: bool,
}

impl Number<'_> {
    /// Gives a new value.
    pub fn show(self, ui: &mut Ui, before: f64) -> Option<f64> {
        let mut value = before;
        let span = self.usual.end() - self.usual.start();
        ui.spacing_mut().slider_width =
            ui.available_width() - VALUE_WIDTH - ui.spacing().item_spacing.x;
        let slider = Slider::new(&mut value, self.usual).logarithmic(self.is_logarithmic);
        let slider = if self.is_whole { slider.integer() } else { slider };
        let slid = ui
            .add(slider.show_value(false).clamping(SliderClamping::Edits))
            .accessible_name(self.name);
        let field = DragValue::new(&mut value)
            .range(self.allowed)
            .clamp_existing_to_range(false)
            .speed(if self.is_logarithmic { before / 100.0 } else { span / 300.0 })
            .update_while_editing(false)
            .custom_formatter(|value, _| brief(value));
        let typed = ui
            .add_sized([VALUE_WIDTH, 22.0], field)
            .accessible_name(format!("{} value", self.name));
        let value = if self.is_whole { value.round() } else { value };
        ((slid.changed() || typed.changed()) && value != before).then_some(value)
    }
}

/// A sentence, and under it any lines that quote a file, which must keep their columns.
pub fn message(ui: &mut Ui, text: &str, color: Color32) {
    let (sentence, quoted) = text.split_once('\n').unwrap_or((text, ""));
    ui.vertical(|ui| {
        ui.add(Label::new(RichText::new(sentence).color(color)).wrap());
        for line in quoted.lines() {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(line).monospace().size(10.0).weak()).truncate());
        }
    });
}

/// What a name in lower case with hyphens is called on a button.
pub fn spoken(name: &str) -> String {
    capitalized(&name.replace('-', " "))
}

/// About four digits, and no zeros at the end.
pub fn brief(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-5..1e6 => {
            let digits = format!("{number:.*}", (3.0 - size.log10().floor()).max(0.0) as usize);
            if digits.contains('.') {
                digits.trim_end_matches('0').trim_end_matches('.').to_owned()
            } else {
                digits
            }
        }
        _ => format!("{number:.1e}"),
    }
}

/// egui would let a drag scroll only once it has seen a touch, and so lose the first swipe.
pub fn scroller() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false).scroll_source(ScrollSource::ALL)
}

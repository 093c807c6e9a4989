//! Small controls that the panels share.

use egui::scroll_area::{ScrollArea, ScrollSource};
use egui::{
    Align, Button, Color32, Label, Layout, Response, RichText, Role, Sense, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use ghostline_core::text::capitalized;

use super::icons::Icon;
use super::style::{Colors, ROUNDING};

const LABEL_WIDTH: f32 = 62.0;
const LONGEST_LABEL: usize = 9;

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

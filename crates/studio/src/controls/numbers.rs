//! Fields and sliders for numbers. A field shows its value exactly, and gives a new one only if the
//! user has typed or dragged it.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{Color32, DragValue, FontId, Slider, SliderClamping, Ui, vec2};
use ghostline_core::text;

use super::finger::Press;

const NARROWEST_FIELD: f32 = 58.0;
const NARROWEST_SLIDER: f32 = 24.0;
/// A long number is set smaller to fit its field, but never smaller than this.
const SMALLEST_TYPE: f32 = 8.0;
/// A float with more characters than this gets an exponent, if that makes it shorter.
const LONGEST_PLAIN: usize = 8;

/// A kind of number. egui's widgets work in floats, which round whole numbers past 2^53, so the
/// text of a field is written and read here instead.
pub trait Exact: Copy + PartialOrd + Send + Sync + 'static {
    const IS_WHOLE: bool;

    fn to_float(self) -> f64;
    fn from_float(float: f64) -> Self;
    /// Text that [`read`](Self::read) turns into the same number again.
    fn written(self) -> String;
    fn read(typed: &str) -> Option<Self>;
}

impl Exact for f64 {
    const IS_WHOLE: bool = false;

    fn to_float(self) -> f64 {
        self
    }

    fn from_float(float: f64) -> Self {
        float
    }

    fn written(self) -> String {
        let (plain, short) = (self.to_string(), format!("{self:e}"));
        if plain.len() > LONGEST_PLAIN.max(short.len()) { short } else { plain }
    }

    fn read(typed: &str) -> Option<Self> {
        typed.parse().ok().filter(|number: &f64| !number.is_nan())
    }
}

impl Exact for i128 {
    const IS_WHOLE: bool = true;

    fn to_float(self) -> f64 {
        self as f64
    }

    fn from_float(float: f64) -> Self {
        float.round() as Self
    }

    fn written(self) -> String {
        self.to_string()
    }

    fn read(typed: &str) -> Option<Self> {
        let is_grouped = typed.split(',').skip(1).all(|group| group.len() == 3);
        let typed = if is_grouped { &typed.replace(',', "") } else { typed };
        text::integer(typed).or_else(|| f64::read(typed).map(Self::from_float))
    }
}

/// A number that can be typed or dragged.
pub struct Field<'name, Kind> {
    name: &'name str,
    allowed: RangeInclusive<Kind>,
    /// What dragging by one point adds.
    speed: f64,
    widest: f32,
    reader: Reader<'name, Kind>,
}

/// Reads what is no plain number, such as one with a unit.
type Reader<'read, Kind> = &'read dyn Fn(&str) -> Option<Kind>;

impl<'name> Field<'name, i128> {
    /// A field for any step of a timeline.
    pub fn steps(name: &'name str) -> Self {
        Self::new(name, 0..=u64::MAX.into())
    }
}

impl<'name, Kind: Exact> Field<'name, Kind> {
    pub fn new(name: &'name str, allowed: RangeInclusive<Kind>) -> Self {
        Self { name, allowed, speed: 1.0, widest: f32::INFINITY, reader: &|_| None }
    }

    /// Sets a long number smaller, to keep within `width`.
    pub fn within(self, width: f32) -> Self {
        Self { widest: width.max(NARROWEST_FIELD), ..self }
    }

    /// Gives a new value.
    pub fn show(self, ui: &mut Ui, value: Kind) -> Option<Kind> {
        let (font, _) = self.fit(ui, value);
        let scope = ui.scope(|ui| {
            let style = ui.style_mut();
            style.text_styles.insert(style.drag_value_text_style.clone(), font);
            // While it is being typed in, it holds on to the value that it had. The step of a
            // world that plays would otherwise wipe out each key.
            let id = ui.next_auto_id();
            let is_left = ui.ctx().read_response(id).is_some_and(|it| it.lost_focus());
            let is_in_use = is_left || ui.memory(|memory| memory.has_focus(id));
            let key = id.with("held");
            let held = ui.data(|data| data.get_temp(key)).filter(|_| is_in_use).unwrap_or(value);
            let changed = self.edit(ui, held);
            ui.data_mut(|data| data.insert_temp(key, changed.unwrap_or(held)));
            changed
        });
        scope.inner
    }

    fn edit(&self, ui: &mut Ui, before: Kind) -> Option<Kind> {
        let (least, most) = (*self.allowed.start(), *self.allowed.end());
        let (mut float, typed) = (before.to_float(), Cell::new(None));
        let field = DragValue::new(&mut float)
            .range(least.to_float()..=most.to_float())
            .clamp_existing_to_range(false)
            .speed(self.speed)
            .update_while_editing(false)
            .min_size(vec2(NARROWEST_FIELD, 22.0))
            .custom_formatter(|_, _| before.written())
            // egui is told that nothing was read, so that what was typed never becomes a float.
            .custom_parser(|text| {
                let text = text.replace(char::is_whitespace, "").replace('−', "-");
                typed.set(Kind::read(&text).or_else(|| (self.reader)(&text)));
                None
            });
        let (press, response) = (Press::now(ui), ui.add(field).accessible_name(self.name));
        press.pass_on(ui, &response);
        let dragged =
            (float != before.to_float() && press == Press::Edits).then(|| Kind::from_float(float));
        let value = dragged.or(typed.get()).filter(|&value| value != before)?;
        let value = if value < least { least } else { value };
        Some(if value > most { most } else { value })
    }

    /// The font in which `value` fits, and how wide the field then is.
    fn fit(&self, ui: &Ui, value: Kind) -> (FontId, f32) {
        let mut font = ui.style().drag_value_text_style.resolve(ui.style());
        let text = ui.painter().layout_no_wrap(value.written(), font.clone(), Color32::WHITE);
        let margins = 2.0 * ui.spacing().button_padding.x + 2.0;
        let scale = ((self.widest - margins) / text.size().x).min(1.0);
        // In half points, since every size takes room of its own in the atlas of glyphs.
        let size = ((2.0 * font.size * scale).floor() / 2.0).max(SMALLEST_TYPE);
        let width = text.size().x * size / font.size + margins;
        font.size = size;
        (font, width.max(NARROWEST_FIELD))
    }
}

/// A slider over `usual`, and a field that takes all of `allowed`. They fill the row.
pub struct Number<'name, Kind> {
    pub name: &'name str,
    pub usual: RangeInclusive<f64>,
    pub allowed: RangeInclusive<Kind>,
    pub is_logarithmic: bool,
}

impl<Kind: Exact> Number<'_, Kind> {
    /// Gives a new value.
    pub fn show(self, ui: &mut Ui, before: Kind) -> Option<Kind> {
        self.show_reading(ui, before, &|_| None)
    }

    /// Likewise, and its field also takes what the `reader` knows.
    pub fn show_reading(self, ui: &mut Ui, before: Kind, reader: Reader<'_, Kind>) -> Option<Kind> {
        let (mut float, span) = (before.to_float(), self.usual.end() - self.usual.start());
        let (name, room) =
            (format!("{} value", self.name), ui.available_width() - ui.spacing().item_spacing.x);
        let speed = if self.is_logarithmic { float / 100.0 } else { span / 300.0 };

        // A slider that changed its length under a drag would change the value by that.
        let key = ui.next_auto_id().with("field width");
        let is_held = ui.input(|input| input.pointer.any_down());
        let field = Field { speed, reader, ..Field::new(&name, self.allowed) };
        let field = field.within(room - NARROWEST_SLIDER);
        let held_width = ui.data(|data| data.get_temp(key)).filter(|_| is_held);
        let width = held_width.unwrap_or_else(|| field.fit(ui, before).1);
        ui.data_mut(|data| data.insert_temp(key, width));

        ui.spacing_mut().slider_width = (room - width).max(NARROWEST_SLIDER);
        let press = Press::now(ui);
        let slider = Slider::from_get_set(self.usual, |new| {
            float = new.filter(|_| press == Press::Edits).unwrap_or(float);
            float
        });
        let slider = slider.logarithmic(self.is_logarithmic);
        let slider = if Kind::IS_WHOLE { slider.integer() } else { slider };
        let slider = slider.show_value(false).clamping(SliderClamping::Edits);
        let response = ui.add(slider).accessible_name(self.name);
        press.pass_on(ui, &response);
        let has_slid = response.changed();
        let slid = Some(Kind::from_float(float)).filter(|&slid| has_slid && slid != before);
        field.within(width + 0.5).show(ui, before).or(slid)
    }
}

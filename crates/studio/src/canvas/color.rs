use egui::Color32;
use ghostline_core::Color;

pub fn color(color: Color) -> Color32 {
    let [red, green, blue, opacity] = color.rgba();
    let dimmed = |channel: u8| ((u16::from(channel) * u16::from(opacity) + 255) >> 8) as u8;
    Color32::from_rgba_premultiplied(dimmed(red), dimmed(green), dimmed(blue), opacity)
}

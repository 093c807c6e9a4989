use egui::Color32;
use ghostline_core::Color;

#[inline(always)]
pub fn color(color: Color) -> Color32 {
    // Two channels at a time, which also lets a raster's colours go through in vectors.
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    let channels = u32::from_le_bytes(color.rgba());
    let opacity = channels >> 24;
    let dimmed = |two: u32| ((two & EVERY_OTHER) * opacity + EVERY_OTHER) >> 8 & EVERY_OTHER;
    let opaque = channels | 0xff << 24;
    let [red, green, blue, opacity] = (dimmed(opaque) | dimmed(opaque >> 8) << 8).to_le_bytes();
    Color32::from_rgba_premultiplied(red, green, blue, opacity)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_channel_is_dimmed_alone() {
        for (level, opacity) in
            (0..=255_u32).flat_map(|level| (0..=255_u32).map(move |it| (level, it)))
        {
            let own = Color::hex(level << 16 | (255 - level) << 8 | (level / 2))
                .faded(f64::from(opacity) / 255.0);
            let dimmed =
                [level, 255 - level, level / 2, 255].map(|it| (it * opacity).div_ceil(256) as u8);
            assert_eq!(color(own).to_array(), dimmed);
        }
    }
}

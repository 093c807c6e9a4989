//! Text as outlines, from a built-in font, so that an image is the same on every machine.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

/// `text` one unit high, with its baseline from the origin along x, and y pointing down.
pub fn outline(text: &str) -> Option<Path> {
    let font = FontRef::new(epaint_default_fonts::HACK_REGULAR).ok()?;
    let (size, location) = (Size::unscaled(), LocationRef::default());
    let unit = 1.0 / f32::from(font.metrics(size, location).units_per_em);
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for character in text.chars() {
        let glyph = font.charmap().map(character).unwrap_or_default();
        font.outline_glyphs()
            .get(glyph)?
            .draw(DrawSettings::unhinted(size, location), &mut pen)
            .ok()?;
        pen.left += font.glyph_metrics(size, location).advance_width(glyph)?;
    }
    pen.path.finish()?.transform(tiny_skia::Transform::from_scale(unit, -unit))
}

/// How far the next letter begins from this one, in a text that is one unit high.
pub fn advance(character: char) -> Option<f32> {
    let font = FontRef::new(epaint_default_fonts::HACK_REGULAR).ok()?;
    let glyph = font.charmap().map(character).unwrap_or_default();
    let (size, location) = (Size::unscaled(), LocationRef::default());
    let unit = f32::from(font.metrics(size, location).units_per_em);
    Some(font.glyph_metrics(size, location).advance_width(glyph)? / unit)
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + control_x, control_y, self.left + x, y);
    }

    fn curve_to(
        &mut self,
        first_x: f32,
        first_y: f32,
        second_x: f32,
        second_y: f32,
        x: f32,
        y: f32,
    ) {
        self.path.cubic_to(
            self.left + first_x,
            first_y,
            self.left + second_x,
            second_y,
            self.left + x,
            y,
        );
    }

    fn close(&mut self) {
        self.path.close();
    }
}

//! The data that worlds describe themselves with, as [`Wire`].

use super::{Wire, put_slice};
use crate::*;

wire_struct! {
    Action { name, help, label, key, local, starts_over, isolates }
    Failure { message, place, step }
    Game { title, line, gauge, area, is_puzzle, losses }
    Ghost { ahead, distance, wins }
    Ghosts { count, every, with_present, style }
    Glide { start, velocity, acceleration, duration }
    Ink { name, color }
    Mark { figure, transform, opacity }
    Notice { text, remedy }
    Palette { background, ink, scenery, accent, highlight, soon, late }
    Parameter { name, kind, default, help, usual, presets, unit, is_advanced, idle_because }
    Picture { marks }
    Placement { center, quarter_turns, mirrored, sixths }
    Point { x, y }
    Rect { min, max }
    Remedy { parameter, value, purpose }
    Stage { area, is_open, is_opaque, y_up, scale, speed, top_speed, classic, has_slow_steps, lattice, georeference }
    Tool { name, kind, help, only_drags, is_always_quick, inks }
    Unit { symbol, size, others }
    View { area, scale, theme, palette, has_banner }
}

wire_enum! {
    Figure { Fill(shape, color), Stroke(shape, color, width), Text(text, color), Raster(raster) }
    GhostStyle { Ghosts, Curve, Both }
    Input {
        Press(at), PressWith(tool, at), Drag(at), Release(at), Brush(tool, from, to),
        Action(name), ActionIn(name, area), Paste(text, placement), Set(name, value)
    }
    Lattice { Square, Hexagonal, Oblong(height) }
    ParameterKind { Number(min, max), Integer(min, max), Choice(choices), Text(form) }
    Shape { Circle(center, radius), Line(points), Polygon(points), Curve(points) }
    Theme { Dark, Light, Classic }
    ToolKind { Pointer, Brush, Select(eraser), Stamp(patterns) }
    Value { Null, Flag(flag), Integer(whole), Digits(digits), Number(number), Text(text), List(items), Record(record) }
    Verdict { Extinct, Steady, Cycle, Moves, Settles, Grows, Goal, Escapes, Fails, Unknown }
}

impl Wire for Color {
    fn put(&self, out: &mut Vec<u8>) {
        out.extend(self.0);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self(bytes.split_off(..4)?.try_into().ok()?))
    }

    fn put_all(all: &[Self], out: &mut Vec<u8>) {
        out.extend(all.iter().flat_map(|color| color.0));
    }

    fn take_all(count: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
        let (colors, _) = bytes.split_off(..count.checked_mul(4)?)?.as_chunks();
        Some(colors.iter().copied().map(Self).collect())
    }
}

impl Wire for Transform {
    fn put(&self, out: &mut Vec<u8>) {
        f64::put_all(&self.matrix(), out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        f64::take_all(6, bytes)?.try_into().ok().map(Self::of_matrix)
    }
}

impl Wire for Raster {
    fn put(&self, out: &mut Vec<u8>) {
        (self.area(), self.size().0, self.frame()).put(out);
        put_slice(self.colors(), out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let (area, columns, frame): (_, _, Option<Color>) = Wire::take(bytes)?;
        let raster = Self::new(area, columns, Vec::take(bytes)?);
        Some(if let Some(color) = frame { raster.framed(color) } else { raster })
    }
}

impl Wire for Measures {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Vec::take(bytes).map(Self)
    }
}

/// It arrives as its words.
impl Wire for InputError {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_string().put(out);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        String::take(bytes).map(Self::Refused)
    }
}

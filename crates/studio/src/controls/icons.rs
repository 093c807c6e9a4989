//! Icons are painted, since the fonts have none.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::style::Colors;

type Outline = &'static [(f32, f32)];

/// In points from its middle.
#[derive(Clone, Copy)]
pub struct Icon {
    solids: &'static [Outline],
    lines: &'static [Outline],
    is_mirrored: bool,
}

const fn icon(solids: &'static [Outline], lines: &'static [Outline]) -> Icon {
    Icon { solids, lines, is_mirrored: false }
}

const fn mirrored(icon: Icon) -> Icon {
    Icon { is_mirrored: true, ..icon }
}

pub const PLAY: Icon = icon(&[&[(-4.0, -6.0), (6.5, 0.0), (-4.0, 6.0)]], &[]);
pub const PAUSE: Icon = icon(
    &[
        &[(-5.0, -6.0), (-1.5, -6.0), (-1.5, 6.0), (-5.0, 6.0)],
        &[(1.5, -6.0), (5.0, -6.0), (5.0, 6.0), (1.5, 6.0)],
    ],
    &[],
);
pub const FORWARD: Icon = icon(&[], &[&[(-2.5, -5.0), (2.5, 0.0), (-2.5, 5.0)]]);
pub const BACK: Icon = mirrored(FORWARD);
pub const END: Icon =
    icon(&[&[(-5.0, -5.0), (3.0, 0.0), (-5.0, 5.0)]], &[&[(4.5, -5.0), (4.5, 5.0)]]);
pub const START: Icon = mirrored(END);
pub const UNDO: Icon = icon(
    &[],
    &[
        &[(-2.5, -6.0), (-6.0, -2.5), (-2.5, 1.0)],
        &[
            (-6.0, -2.5),
            (2.0, -2.5),
            (4.0, -2.0),
            (5.5, -0.5),
            (6.0, 1.5),
            (5.5, 3.5),
            (4.0, 5.0),
            (2.0, 5.5),
            (-1.0, 5.5),
        ],
    ],
);
pub const REDO: Icon = mirrored(UNDO);
pub const MINUS: Icon = icon(&[], &[&[(-5.0, 0.0), (5.0, 0.0)]]);
pub const PLUS: Icon = icon(&[], &[&[(-5.0, 0.0), (5.0, 0.0)], &[(0.0, -5.0), (0.0, 5.0)]]);
pub const CLOSE: Icon = icon(&[], &[&[(-4.0, -4.0), (4.0, 4.0)], &[(-4.0, 4.0), (4.0, -4.0)]]);

/// The mark is a ball and two of its ghosts. Each has its middle and its radius, in a square from -1 to 1.
const MARK: [(f32, f32, f32); 3] = [(0.66, 0.5, 0.3), (0.2, -0.05, 0.38), (-0.48, -0.38, 0.5)];

impl Icon {
    pub fn paint(self, painter: &Painter, middle: Pos2, color: Color32) {
        let across = if self.is_mirrored { -1.0 } else { 1.0 };
        let placed = |outline: &Outline| {
            outline.iter().map(|&(x, y)| middle + vec2(across * x, y)).collect()
        };
        painter.extend(
            self.solids.iter().map(|it| Shape::convex_polygon(placed(it), color, Stroke::NONE)),
        );
        painter
            .extend(self.lines.iter().map(|it| Shape::line(placed(it), Stroke::new(1.6, color))));
    }
}

pub fn mark(painter: &Painter, place: egui::Rect, colors: &Colors) {
    let half = place.height() / 2.0;
    for ((x, y, radius), color) in MARK.into_iter().zip([colors.late, colors.soon, colors.strong]) {
        painter.circle_filled(place.center() + half * vec2(x, y), half * radius, color);
    }
}

#[cfg(not(target_family = "wasm"))]
pub fn of_window() -> egui::IconData {
    const SIDE: u32 = 64;
    let ghostline_core::Palette { background, late, soon, ink, .. } = ghostline_core::Palette::DARK;
    let half = SIDE as f32 / 2.0;
    let pixel = |index: u32| {
        let at = vec2((index % SIDE) as f32 + 0.5 - half, (index / SIDE) as f32 + 0.5 - half);
        let painted = MARK.into_iter().zip([late, soon, ink]).fold(
            background,
            |below, ((x, y, radius), color)| {
                below.mix(
                    color,
                    (0.75 * half * radius + 0.5 - (at - 0.75 * half * vec2(x, y)).length()).into(),
                )
            },
        );
        painted.faded((half - at.length()).into()).rgba()
    };
    egui::IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}

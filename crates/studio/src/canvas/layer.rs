//! A picture on the screen, of which only what has changed is converted again.

use egui::{Align2, Color32, FontId, Painter, Pos2, TextureHandle, epaint::TextShape};
use ghostline_core::{Color, Figure, Mark, Picture, Transform, View, waiting};

use super::camera::{Lens, position};
use super::{cells, shapes};
use crate::controls::color;

/// Larger letters would crowd the font's atlas.
const LARGEST_LETTER: f32 = 240.0;

#[derive(Default)]
pub struct Layer {
    made_for: Option<(u64, Lens, f32)>,
    is_provisional: bool,
    /// The picture that is on show, unless it is final and has a raster.
    shown: Picture,
    pieces: Vec<Piece>,
    /// For each mark of the latest picture, how many pieces there are up to its last.
    ends: Vec<usize>,
    textures: Vec<TextureHandle>,
}

enum Piece {
    Shape(egui::Shape),
    /// Laid out anew on each frame, since a layout does not outlive the font's atlas.
    Text(String, Color32, Transform),
}

impl Layer {
    /// `draw` is called unless `version` and `lens` are those of the last time, and its picture then was final.
    pub fn paint(
        &mut self,
        painter: &Painter,
        lens: Lens,
        version: u64,
        draw: impl FnOnce(&View) -> Picture,
    ) {
        let key = Some((version, lens, painter.pixels_per_point()));
        if self.made_for != key || self.is_provisional {
            let (picture, is_final) = waiting::attempt(|| draw(&lens.view));
            let has_same_lens =
                self.made_for.is_some_and(|(_, own, ratio)| Some((version, own, ratio)) == key);
            let (marks, before) = (picture.marks(), self.shown.marks());
            if !has_same_lens || marks.is_empty() || marks != before {
                let stays = |(mark, before): &(&Mark, &Mark)| {
                    has_same_lens && !is_raster(mark) && mark == before
                };
                self.convert(
                    marks,
                    marks.iter().zip(before).take_while(stays).count(),
                    lens,
                    painter,
                );
            }
            let is_dropped = is_final && marks.iter().any(is_raster);
            self.shown = if is_dropped { Picture::blank() } else { picture };
            (self.made_for, self.is_provisional) = (key, !is_final);
        }
        let shapes: Vec<_> = (self.pieces.iter())
            .map(|piece| match piece {
                Piece::Shape(shape) => shape.clone(),
                Piece::Text(text, color, place) => lettering(painter, text, *color, *place),
            })
            .collect();
        painter.extend(shapes);
    }

    /// Makes the pieces of `marks`, of which the first are `kept` as they are. None of those is a raster.
    fn convert(&mut self, marks: &[Mark], kept: usize, lens: Lens, painter: &Painter) {
        self.ends.truncate(kept);
        self.pieces.truncate(self.ends.last().copied().unwrap_or(0));
        let mut spare = std::mem::take(&mut self.textures);
        for mark in &marks[kept..] {
            let place = mark.transform.then(lens.to_screen);
            let faded = |own: &Color| color(own.faded(mark.opacity));
            let mut add = |shape| self.pieces.push(Piece::Shape(shape));
            match &mark.figure {
                _ if !mark.bounds().is_some_and(|it| it.touches(lens.view.area)) => {}
                Figure::Fill(shape, own) => add(shapes::fill(shape, faded(own), place)),
                Figure::Stroke(shape, own, width) => {
                    shapes::stroke(shape, faded(own), *width, place, add)
                }
                Figure::Text(text, own) => {
                    self.pieces.push(Piece::Text(text.clone(), faded(own), place))
                }
                Figure::Raster(raster) => add(cells::framed(raster, mark.opacity, place, painter)
                    .unwrap_or_else(|| {
                        let (shape, texture) =
                            cells::textured(raster, mark.opacity, place, painter, spare.pop());
                        self.textures.push(texture);
                        shape
                    })),
                _ => {}
            }
            self.ends.push(self.pieces.len());
        }
    }
}

fn is_raster(mark: &Mark) -> bool {
    matches!(mark.figure, Figure::Raster(_))
}

fn lettering(painter: &Painter, text: &str, color: Color32, place: Transform) -> egui::Shape {
    let [across, down, ..] = place.matrix();
    let direction = egui::vec2(across as f32, down as f32);
    let size = direction.length().round().min(LARGEST_LETTER);
    if size < 2.0 || size.is_nan() {
        return egui::Shape::Noop;
    }
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::monospace(size), color);
    let baseline =
        galley.rows.first().and_then(|row| row.glyphs.first()).map_or(size, |glyph| glyph.pos.y);
    let corner: Pos2 =
        position(place.apply(Default::default())) + direction.normalized().rot90() * baseline;
    TextShape::new(corner, galley, color)
        .with_angle_and_anchor(direction.angle(), Align2::LEFT_TOP)
        .into()
}

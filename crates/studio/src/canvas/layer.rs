//! A picture on the screen, converted only when it or the camera changes.

use egui::{Align2, Color32, FontId, Painter, Pos2, TextureHandle, epaint::TextShape};
use ghostline_core::{Color, Figure, Picture, Transform, View, waiting};

use super::camera::{Lens, position};
use super::color;
use super::{cells, shapes};

/// Larger letters would crowd the font's atlas.
const LARGEST_LETTER: f32 = 240.0;

#[derive(Default)]
pub struct Layer {
    made_for: Option<(u64, Lens, f32)>,
    /// The picture that is on show, while it is not final.
    provisional: Option<Picture>,
    pieces: Vec<Piece>,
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
        if self.made_for != key || self.provisional.is_some() {
            let (picture, is_final) = waiting::attempt(|| draw(&lens.view));
            let has_same_lens =
                self.made_for.is_some_and(|(_, own, ratio)| Some((version, own, ratio)) == key);
            if !has_same_lens || self.provisional.as_ref() != Some(&picture) {
                self.convert(&picture, lens, painter);
            }
            (self.made_for, self.provisional) = (key, (!is_final).then_some(picture));
        }
        let shapes: Vec<_> = (self.pieces.iter())
            .map(|piece| match piece {
                Piece::Shape(shape) => shape.clone(),
                Piece::Text(text, color, place) => lettering(painter, text, *color, *place),
            })
            .collect();
        painter.extend(shapes);
    }

    fn convert(&mut self, picture: &Picture, lens: Lens, painter: &Painter) {
        self.pieces.clear();
        let mut spare = std::mem::take(&mut self.textures);
        let is_visible = |mark: &&ghostline_core::Mark| {
            mark.bounds().is_some_and(|it| it.touches(lens.view.area))
        };
        for mark in picture.marks().iter().filter(is_visible) {
            let place = mark.transform.then(lens.to_screen);
            let faded = |own: &Color| color(own.faded(mark.opacity));
            self.pieces.push(match &mark.figure {
                Figure::Fill(shape, own) => Piece::Shape(shapes::fill(shape, faded(own), place)),
                Figure::Stroke(shape, own, width) => {
                    Piece::Shape(shapes::stroke(shape, faded(own), *width, place))
                }
                Figure::Text(text, own) => Piece::Text(text.clone(), faded(own), place),
                Figure::Raster(raster) => {
                    Piece::Shape(match cells::framed(raster, mark.opacity, place, painter) {
                        Some(shape) => shape,
                        None => {
                            let (shape, texture) =
                                cells::textured(raster, mark.opacity, place, painter, spare.pop());
                            self.textures.push(texture);
                            shape
                        }
                    })
                }
                _ => continue,
            });
        }
    }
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

//! Paints a picture into an opaque image.

use std::ops::Range;

use ghostline_core::{Color, Figure, Picture, Raster, Rect, Shape, Transform};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke};

use crate::{RecordError, camera::Camera, clip::clipped, glyphs, round::Round};

/// The width of a cell's frame, as a share of the cell.
pub const FRAME_SHARE: f64 = 1.0 / 16.0;

/// Red, green, blue, and an opacity that is always full.
pub type Pixel = [u8; 4];

pub struct Canvas {
    pixmap: Pixmap,
    camera: Camera,
}

impl Canvas {
    pub fn new(camera: Camera) -> Result<Self, RecordError> {
        let too_large = RecordError::TooLarge(camera.width.into(), camera.height.into());
        Ok(Self { pixmap: Pixmap::new(camera.width, camera.height).ok_or(too_large)?, camera })
    }

    pub fn width(&self) -> usize {
        self.camera.width as usize
    }

    /// Row by row. They are all zero until it is first painted.
    pub fn pixels(&self) -> &[Pixel] {
        self.pixmap.data().as_chunks().0
    }

    /// Replaces the image with `picture`, and returns its pixels.
    pub fn paint(&mut self, picture: &Picture) -> &[Pixel] {
        let [red, green, blue, _] = self.camera.view.palette.background.rgba();
        self.pixmap.data_mut().as_chunks_mut().0.fill([red, green, blue, u8::MAX]);
        let camera = self.camera;
        for (mark, place) in camera.visible(picture) {
            match &mark.figure {
                figure if let Some((round, color)) = Round::of(figure, place) => {
                    let pixels = self.pixmap.data_mut().as_chunks_mut().0;
                    round.paint(color.faded(mark.opacity), pixels, camera.width as usize)
                }
                Figure::Fill(shape, color) => {
                    self.fill(path(&clipped(shape, place)), color.faded(mark.opacity), place)
                }
                Figure::Stroke(shape, color, width) => self.stroke(
                    path(&clipped(shape, place)),
                    color.faded(mark.opacity),
                    *width,
                    place,
                ),
                Figure::Text(text, color) => {
                    self.fill(glyphs::outline(text), color.faded(mark.opacity), place)
                }
                Figure::Raster(raster) => self.raster(raster, mark.opacity, place),
                _ => {}
            }
        }
        self.pixels()
    }

    fn fill(&mut self, path: Option<Path>, color: Color, place: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(color), FillRule::Winding, single(place), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, color: Color, width: f64, place: Transform) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = path {
            self.pixmap.stroke_path(&path, &paint(color), &stroke, single(place), None);
        }
    }

    fn raster(&mut self, raster: &Raster, opacity: f64, place: Transform) {
        for (cell, color) in raster.cells() {
            let Some(frame) = raster.frame() else {
                self.cell(cell, 0.0, color.faded(opacity), place);
                continue;
            };
            self.cell(cell, 0.0, frame.faded(opacity), place);
            self.cell(cell, FRAME_SHARE, color.faded(opacity), place);
        }
    }

    /// Upright cells snap to whole pixels, which is crisp, seamless and far quicker than a path.
    fn cell(&mut self, cell: Rect, inset_share: f64, color: Color, place: Transform) {
        let [_, shear_y, shear_x, ..] = place.matrix();
        if shear_x != 0.0 || shear_y != 0.0 {
            let shape = Shape::rectangle(cell.grown(-inset_share * cell.width()));
            return self.fill(path(&shape), color, place);
        }
        let (from, to) = (place.apply(cell.min), place.apply(cell.max));
        let inset = if inset_share > 0.0 {
            ((to.x - from.x).abs() * inset_share).round().max(1.0)
        } else {
            0.0
        };
        let span = |from: f64, to: f64, limit: u32| -> Range<usize> {
            let snap = |edge: f64| ((edge + 0.5) as usize).min(limit as usize);
            let start = snap(from.min(to) + inset);
            start..snap(from.max(to) - inset).max(start)
        };
        let (columns, rows) =
            (span(from.x, to.x, self.camera.width), span(from.y, to.y, self.camera.height));
        let pixels: &mut [Pixel] = self.pixmap.data_mut().as_chunks_mut().0;
        for row in rows {
            let line = &mut pixels[row * self.camera.width as usize..][columns.clone()];
            match color.rgba() {
                opaque @ [.., u8::MAX] => line.fill(opaque),
                translucent => line.iter_mut().for_each(|pixel| blend(pixel, translucent)),
            }
        }
    }
}

#[inline(always)]
pub fn blend(pixel: &mut Pixel, [red, green, blue, opacity]: Pixel) {
    let (share, rest) = (u32::from(opacity), u32::from(u8::MAX - opacity));
    for (below, above) in pixel.iter_mut().zip([red, green, blue]) {
        *below = ((u32::from(above) * share + u32::from(*below) * rest + 127) / 255) as u8;
    }
}

fn path(shape: &Shape) -> Option<Path> {
    let (points, closed) = match shape {
        Shape::Circle(center, radius) => {
            return PathBuilder::from_circle(center.x as f32, center.y as f32, *radius as f32);
        }
        Shape::Line(points) => (points, false),
        Shape::Polygon(points) => (points, true),
        _ => return None,
    };
    let mut path = PathBuilder::new();
    let (first, rest) = points.split_first()?;
    path.move_to(first.x as f32, first.y as f32);
    rest.iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
    if closed {
        path.close();
    }
    path.finish()
}

fn paint(color: Color) -> Paint<'static> {
    let [red, green, blue, opacity] = color.rgba();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn single(transform: Transform) -> tiny_skia::Transform {
    let [a, b, c, d, x, y] = transform.matrix().map(|number| number as f32);
    tiny_skia::Transform::from_row(a, b, c, d, x, y)
}

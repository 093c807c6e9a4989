//! From a world's rasters to egui's meshes and textures.

use egui::emath::GuiRounding;
use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Painter, TextureHandle, TextureOptions};
use ghostline_core::{Raster, Transform};

use super::camera::position;
use crate::controls::color;

/// Upright cells with frames, each on whole pixels. `None` for any other raster.
pub fn framed(
    raster: &Raster,
    opacity: f64,
    place: Transform,
    painter: &Painter,
) -> Option<egui::Shape> {
    let [_, shear_y, shear_x, ..] = place.matrix();
    let frame = raster.frame().filter(|_| shear_x == 0.0 && shear_y == 0.0)?;
    let (density, frame) = (painter.pixels_per_point(), color(frame.faded(opacity)));
    let side = (place.matrix()[0].abs() * raster.area().width() / raster.size().0 as f64) as f32;
    let inset = (side * ghostline_render::FRAME_SHARE as f32 * density).round().max(1.0) / density;
    let mut mesh = Mesh::default();
    for (cell, own) in raster.cells() {
        let [from, to] = [cell.min, cell.max].map(|corner| position(place.apply(corner)));
        let cell = egui::Rect::from_two_pos(from, to).round_to_pixels(density);
        if cell.intersects(painter.clip_rect()) {
            mesh.add_colored_rect(cell, frame);
            mesh.add_colored_rect(cell.shrink(inset), color(own.faded(opacity)));
        }
    }
    Some(mesh.into())
}

/// One texel for each cell, in `spare` if there is one.
pub fn textured(
    raster: &Raster,
    opacity: f64,
    place: Transform,
    painter: &Painter,
    spare: Option<TextureHandle>,
) -> (egui::Shape, TextureHandle) {
    let corners = raster.area().corners().map(|corner| position(place.apply(corner)));
    let image = image(raster, painter.ctx().input(|input| input.max_texture_side));
    // Texels of one or two pixels would beat against the screen's grid.
    let pixels =
        corners[0].distance(corners[1]) * painter.pixels_per_point() / image.width() as f32;
    let options = if pixels < 2.0 { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
    let texture = match spare {
        Some(mut texture) => {
            texture.set(image, options);
            texture
        }
        None => painter.ctx().load_texture("cells", image, options),
    };
    let tint = Color32::WHITE.gamma_multiply(opacity as f32);
    let places = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    let vertices =
        corners.into_iter().zip(places).map(|(pos, uv)| Vertex { pos, uv: uv.into(), color: tint });
    let mesh = Mesh {
        vertices: vertices.collect(),
        indices: vec![0, 1, 2, 0, 2, 3],
        texture_id: texture.id(),
    };
    (mesh.into(), texture)
}

/// A raster that is too large for the graphics card is sampled.
fn image(raster: &Raster, longest_side: usize) -> ColorImage {
    let (columns, rows) = raster.size();
    match columns.max(rows).div_ceil(longest_side) {
        _ if raster.colors().is_empty() => ColorImage::filled([1, 1], Color32::TRANSPARENT),
        1 => ColorImage::new([columns, rows], raster.colors().iter().copied().map(color).collect()),
        stride => {
            let sampled = raster
                .colors()
                .chunks(columns)
                .step_by(stride)
                .flat_map(|row| row.iter().step_by(stride));
            ColorImage::new(
                [columns, rows].map(|side| side.div_ceil(stride)),
                sampled.copied().map(color).collect(),
            )
        }
    }
}

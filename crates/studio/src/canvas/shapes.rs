//! From a world's shapes to egui's.

use std::f64::consts::TAU;

use egui::{Color32, Mesh, Pos2, Stroke};
use ghostline_core::{Point, Shape, Transform};
use ghostline_render::clipped;
use lyon_tessellation::geometry_builder::{BuffersBuilder, VertexBuffers};
use lyon_tessellation::{FillOptions, FillTessellator, FillVertex, math, path::Polygon};

use super::camera::position;

/// egui's own circles show their corners past this radius.
const LARGEST_CIRCLE: f64 = 400.0;
const CIRCLE_CORNERS: u32 = 360;
/// The ends of a thinner line look round as they are.
const ROUNDED_FROM: f32 = 3.0;

pub fn fill(shape: &Shape, color: Color32, place: Transform) -> egui::Shape {
    if let Some((center, radius)) = plain_circle(shape, place) {
        return egui::Shape::circle_filled(center, radius, color);
    }
    let points = outline(shape, place);
    if is_convex(&points) {
        egui::Shape::convex_polygon(points, color, Stroke::NONE)
    } else {
        triangles(&points, color)
    }
}

pub fn stroke(
    shape: &Shape,
    color: Color32,
    width: f64,
    place: Transform,
    mut add: impl FnMut(egui::Shape),
) {
    let [a, b, c, d, ..] = place.matrix();
    let stroke = Stroke::new((width * (a * d - b * c).abs().sqrt()) as f32, color);
    if let Some((center, radius)) = plain_circle(shape, place) {
        // egui strokes the outside of a circle.
        return add(egui::Shape::circle_stroke(
            center,
            (radius - stroke.width / 2.0).max(0.01),
            stroke,
        ));
    }
    let points = outline(shape, place);
    if !matches!(shape, Shape::Line(_) | Shape::Curve(_)) {
        return add(egui::Shape::closed_line(points, stroke));
    }
    let ends = points.first().copied().zip(points.last().copied());
    add(match points[..] {
        [from, to] => egui::Shape::line_segment([from, to], stroke),
        _ => egui::Shape::line(points, stroke),
    });
    // A translucent line would show where its round ends overlap it.
    if let Some((from, to)) = ends.filter(|_| stroke.width >= ROUNDED_FROM && color.is_opaque()) {
        add(egui::Shape::circle_filled(from, stroke.width / 2.0, color));
        add(egui::Shape::circle_filled(to, stroke.width / 2.0, color));
    }
}

fn plain_circle(shape: &Shape, place: Transform) -> Option<(Pos2, f32)> {
    let &Shape::Circle(center, radius) = shape else { return None };
    let radius = radius.abs() * place.even_scale()?;
    (radius <= LARGEST_CIRCLE).then(|| (position(place.apply(center)), radius as f32))
}

fn outline(shape: &Shape, place: Transform) -> Vec<Pos2> {
    let on_screen = |point: Point| position(place.apply(point));
    let mut points: Vec<Pos2> = match &*clipped(shape, place) {
        Shape::Line(points) | Shape::Polygon(points) => {
            points.iter().copied().map(on_screen).collect()
        }
        &Shape::Circle(center, radius) => (0..CIRCLE_CORNERS)
            .map(|corner| Transform::rotate(TAU * f64::from(corner) / f64::from(CIRCLE_CORNERS)))
            .map(|turn| {
                turn.then(Transform::translate(center.x, center.y)).apply(Point::new(radius, 0.0))
            })
            .map(on_screen)
            .collect(),
        _ => Vec::new(),
    };
    points.retain(|point| point.is_finite());
    // Steps far shorter than a line is wide would make it bristle.
    if points.len() > 2 {
        points.dedup_by(|next, kept| next.distance_sq(*kept) < 0.25);
    }
    points
}

/// Whether it always turns the same way, and goes round once.
fn is_convex(points: &[Pos2]) -> bool {
    let side = |index: usize| points[(index + 1) % points.len()] - points[index % points.len()];
    let turns = || (0..points.len()).map(|index| (side(index), side(index + 1)));
    let bends = || turns().map(|(this, next)| this.x * next.y - this.y * next.x);
    let reversals = turns().filter(|(this, next)| (this.x > 0.0) != (next.x > 0.0)).count();
    reversals <= 2 && (bends().all(|bend| bend >= 0.0) || bends().all(|bend| bend <= 0.0))
}

fn triangles(points: &[Pos2], color: Color32) -> egui::Shape {
    let points: Vec<_> = points.iter().map(|point| math::point(point.x, point.y)).collect();
    let mut buffers = VertexBuffers::<_, u32>::new();
    let mut builder = BuffersBuilder::new(&mut buffers, |vertex: FillVertex<'_>| {
        egui::epaint::Vertex::untextured(vertex.position().to_tuple().into(), color)
    });
    let polygon = Polygon { points: &points, closed: true };
    match FillTessellator::new().tessellate_polygon(polygon, &FillOptions::non_zero(), &mut builder)
    {
        Ok(()) => {
            Mesh { vertices: buffers.vertices, indices: buffers.indices, ..Mesh::default() }.into()
        }
        Err(_) => egui::Shape::Noop,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_concave_shape_is_filled_with_exactly_its_area() {
        let ell = Shape::polygon([
            (0.0, 0.0),
            (20.0, 0.0),
            (20.0, 10.0),
            (10.0, 10.0),
            (10.0, 20.0),
            (0.0, 20.0),
        ]);
        let egui::Shape::Mesh(mesh) = fill(&ell, Color32::WHITE, Transform::IDENTITY) else {
            panic!("no mesh")
        };
        let area = |corners: [u32; 3]| {
            let [a, b, c] = corners.map(|index| mesh.vertices[index as usize].pos);
            (b - a).rot90().dot(c - a).abs() / 2.0
        };
        assert_eq!(mesh.triangles().map(area).sum::<f32>(), 300.0);
    }

    #[test]
    fn a_star_is_not_convex_though_it_always_turns_one_way() {
        let corners =
            [(0.0, 10.0), (6.0, -8.0), (-9.5, 3.0), (9.5, 3.0), (-6.0, -8.0)].map(Pos2::from);
        assert!(!is_convex(&corners));
        assert!(is_convex(&[0, 3, 1, 4, 2].map(|index| corners[index])));
    }
}

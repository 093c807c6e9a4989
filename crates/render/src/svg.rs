//! Writes a picture as SVG.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write as _;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use ghostline_core::{Color, Figure, Picture, Point, Raster, Rect, Shape, text::printable};

use crate::{camera::Camera, pixels::FRAME_SHARE};

/// A raster with more colours than this is embedded as an image.
const MOST_PATHS: usize = 256;

pub fn write(picture: &Picture, camera: &Camera, mut out: impl Write) -> io::Result<()> {
    let Camera { width, height, .. } = camera;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(
        out,
        r#"<rect width="100%" height="100%" {}/>"#,
        paint("fill", camera.view.palette.background)
    )?;
    for (mark, place) in camera.visible(picture) {
        let matrix = place.matrix().map(|number| (number as f32).to_string()).join(" ");
        let place = format!(r#"transform="matrix({matrix})""#);
        let paint = |role, color: &Color| paint(role, color.faded(mark.opacity));
        match &mark.figure {
            Figure::Fill(shape, color) => {
                element(&mut out, shape, &format!("{place} {}", paint("fill", color)))?
            }
            Figure::Stroke(shape, color, width) => {
                let stroke = paint("stroke", color);
                element(
                    &mut out,
                    shape,
                    &format!(r#"{place} fill="none" {stroke} stroke-width="{}""#, *width as f32),
                )?;
            }
            Figure::Text(text, color) => {
                let text: String = text.chars().map(printable).collect();
                let font = r#"font-family="Hack, monospace" font-size="1" xml:space="preserve""#;
                writeln!(
                    out,
                    "<text {place} {font} {}>{}</text>",
                    paint("fill", color),
                    html_escape::encode_text(&text)
                )?;
            }
            Figure::Raster(raster) if is_shaded(raster) => {
                image(&mut out, raster, &format!(r#"{place} opacity="{:.3}""#, mark.opacity))?;
            }
            Figure::Raster(raster) => {
                for (color, path) in cell_paths(raster) {
                    writeln!(
                        out,
                        r#"<path {place} shape-rendering="crispEdges" {} d="{path}"/>"#,
                        paint("fill", &color)
                    )?;
                }
            }
            _ => {}
        }
    }
    writeln!(out, "</svg>")
}

fn element(out: &mut impl Write, shape: &Shape, attributes: &str) -> io::Result<()> {
    let (name, points) = match shape {
        Shape::Circle(center, radius) => {
            let (x, y, radius) = (center.x as f32, center.y as f32, *radius as f32);
            return writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" {attributes}/>"#);
        }
        Shape::Curve(points) => return curve(out, points, attributes),
        Shape::Line(points) => ("polyline", points),
        Shape::Polygon(points) => ("polygon", points),
        _ => return Ok(()),
    };
    let points = points.iter().map(|point| (point.x as f32, point.y as f32));
    let points: Vec<String> = points
        .filter(|(x, y)| x.is_finite() && y.is_finite())
        .map(|(x, y)| format!("{x},{y}"))
        .collect();
    writeln!(out, r#"<{name} points="{}" {attributes}/>"#, points.join(" "))
}

fn curve(out: &mut impl Write, points: &[Point], attributes: &str) -> io::Result<()> {
    let finite = points.iter().map(|point| (point.x as f32, point.y as f32));
    let finite: Vec<_> = finite.take_while(|(x, y)| x.is_finite() && y.is_finite()).collect();
    let Some(((x, y), arcs)) = finite.split_first() else { return Ok(()) };
    write!(out, r#"<path d="M{x},{y}"#)?;
    for [(control_x, control_y), (x, y)] in arcs.as_chunks().0 {
        write!(out, " Q{control_x},{control_y} {x},{y}")?;
    }
    writeln!(out, r#"" {attributes}/>"#)
}

/// Whether a raster has so many colours that it is a picture more than a pattern.
fn is_shaded(raster: &Raster) -> bool {
    let mut seen = HashSet::new();
    raster.frame().is_none()
        && raster.colors().iter().any(|&it| seen.insert(it) && seen.len() > MOST_PATHS)
}

fn image(out: &mut impl Write, raster: &Raster, attributes: &str) -> io::Result<()> {
    let ((columns, rows), area, mut file) = (raster.size(), raster.area(), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, columns as u32, rows as u32);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = raster.colors().iter().flat_map(|color| color.rgba()).collect();
    encoder.write_header()?.write_image_data(&pixels)?;
    let (Point { x, y }, width, height) = (area.min, area.width(), area.height());
    writeln!(
        out,
        r#"<image {attributes} x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
        BASE64_STANDARD.encode(file)
    )
}

/// One path for each colour, the frames first.
fn cell_paths(raster: &Raster) -> impl Iterator<Item = (Color, String)> {
    let mut paths = BTreeMap::new();
    let mut add = |layer: u8, color: Color, Rect { min, max }: Rect| {
        let (_, path) = paths.entry((layer, color.rgba())).or_insert((color, String::new()));
        // Writing to a string cannot fail.
        let _ = write!(
            path,
            "M{0} {1}H{2}V{3}H{0}z",
            min.x as f32, min.y as f32, max.x as f32, max.y as f32
        );
    };
    for (mut cell, color) in raster.cells() {
        if let Some(frame) = raster.frame() {
            add(0, frame, cell);
            cell = cell.grown(-FRAME_SHARE * cell.width());
        }
        add(1, color, cell);
    }
    paths.into_values()
}

fn paint(role: &str, color: Color) -> String {
    let [red, green, blue, opacity] = color.rgba();
    let paint = format!(r##"{role}="#{red:02x}{green:02x}{blue:02x}""##);
    match opacity {
        u8::MAX => paint,
        _ => format!(r#"{paint} {role}-opacity="{:.3}""#, f64::from(opacity) / 255.0),
    }
}

//! What a model has drawn, kept apart from any theme or camera.

use base64::prelude::{BASE64_STANDARD, Engine};
use ghostline_core::{Color, Ghost, Picture, Point, Raster, Rect, Shape, View};
use serde::Deserialize;

/// The width of a line that has none of its own.
const LINE_PIXELS: f64 = 2.0;
/// How strongly the cells that are about to change are tinted, beside a ghost's usual opacity.
const CELL_TINT: f64 = 1.5;

#[derive(Default)]
pub struct Drawing(Vec<Part>);

/// One of the package's shapes: its kind, its numbers, its colour, and its text or its cells in base64.
#[derive(Deserialize)]
pub struct Drawn(String, Vec<f64>, Option<u32>, String);

/// With no colour it has the theme's ink.
#[derive(PartialEq)]
struct Part(Form, Option<Color>);

#[derive(PartialEq)]
enum Form {
    Filled(Shape),
    /// With its width, or 0.
    Line(Shape, f64),
    /// With its start and its size.
    Text(String, Point, f64),
    Cells(Raster),
}

impl Drawing {
    pub fn of(shapes: Vec<Drawn>) -> Self {
        Self(shapes.into_iter().filter_map(part).collect())
    }

    pub fn has_cells(&self) -> bool {
        self.cells().is_some()
    }

    pub fn area_of_cells(&self) -> Option<Rect> {
        self.cells().map(Raster::area)
    }

    fn cells(&self) -> Option<&Raster> {
        self.0.iter().find_map(|part| if let Form::Cells(it) = &part.0 { Some(it) } else { None })
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.0[..]) + self.cells().map_or(0, |it| size_of_val(it.colors()))
    }

    pub fn picture(&self, view: &View) -> Picture {
        self.0
            .iter()
            .map(|Part(form, color)| form.painted(color.unwrap_or(view.palette.ink), view))
            .collect()
    }
}

impl Form {
    fn painted(&self, color: Color, view: &View) -> Picture {
        match self {
            Self::Filled(shape) => shape.clone().fill(color),
            Self::Line(shape, 0.0) => shape.clone().stroke(color, LINE_PIXELS / view.scale),
            Self::Line(shape, width) => shape.clone().stroke(color, *width),
            Self::Text(text, start, size) => Picture::text(text, *start, *size, color),
            Self::Cells(raster) => raster.clone().into(),
        }
    }
}

/// The shapes that have moved, tinted by how soon they come. What stands still would only be blurred by
/// its own ghosts, and text would be unreadable.
pub fn ghosts(present: &Drawing, coming: &[(Ghost, &Drawing)], view: &View) -> Picture {
    let moved = |&(ghost, drawing): &(Ghost, &Drawing)| {
        // Scenery is drawn either before what moves or after it, so its place counts from one of the ends.
        let shift = present.0.len().wrapping_sub(drawing.0.len());
        let stands_still = |index: usize, part: &Part| {
            [index, index.wrapping_add(shift)].iter().any(|&it| present.0.get(it) == Some(part))
        };
        let parts = drawing.0.iter().enumerate().filter(|&(index, part)| {
            matches!(part.0, Form::Filled(_) | Form::Line(..)) && !stands_still(index, part)
        });
        let tint = ghost.tint(&view.palette);
        parts
            .map(|(_, part)| part.0.painted(tint, view))
            .collect::<Picture>()
            .faded(ghost.opacity())
    };
    let cells = present.cells().map(|now| changing_cells(now, coming, view));
    cells.into_iter().chain(coming.iter().rev().map(moved)).collect()
}

/// Tints each cell by the first ghost in which it differs from the present.
fn changing_cells(now: &Raster, coming: &[(Ghost, &Drawing)], view: &View) -> Picture {
    let mut tints = vec![Color::CLEAR; now.colors().len()];
    for (ghost, drawing) in coming.iter().rev() {
        let Some(later) = drawing.cells().filter(|it| it.size() == now.size()) else { continue };
        let tint = ghost.tint(&view.palette).faded(CELL_TINT * ghost.opacity());
        for ((own, before), after) in tints.iter_mut().zip(now.colors()).zip(later.colors()) {
            if before != after {
                *own = tint;
            }
        }
    }
    Raster::new(now.area(), now.size().0, tints).dotted(view.scale).into()
}

fn part(Drawn(kind, numbers, rgba, content): Drawn) -> Option<Part> {
    let points =
        |numbers: &[f64]| numbers.as_chunks().0.iter().map(|&[x, y]| (x, y)).collect::<Vec<_>>();
    let form = match (&*kind, &numbers[..]) {
        ("circle", &[x, y, radius]) => Form::Filled(Shape::circle((x, y), radius)),
        ("polygon", corners) => Form::Filled(Shape::polygon(points(corners))),
        ("line", [width, rest @ ..]) => Form::Line(Shape::line(points(rest)), *width),
        ("text", &[x, y, size]) => Form::Text(content, Point::new(x, y), size),
        ("cells", &[columns, rows]) => {
            let bytes = BASE64_STANDARD.decode(content).ok()?;
            let colors = bytes.as_chunks().0.iter().map(|&rgba| color(u32::from_be_bytes(rgba)));
            let area = Rect::new(0.0, 0.0, columns, rows);
            Form::Cells(Raster::new(area, columns as usize, colors.collect()))
        }
        _ => return None,
    };
    Some(Part(form, rgba.map(color)))
}

/// The package's colours are opaque or clear.
fn color(rgba: u32) -> Color {
    if rgba & 0xff == 0 { Color::CLEAR } else { Color::hex(rgba >> 8) }
}

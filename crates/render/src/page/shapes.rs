//! A frame as shapes that the page paints, each of which it stores once.
//!
//! A ghost is much like one of the frame before: it has another's place, and a third one's colour. So a
//! *mark* is the numbers of three *parts*, and a frame is ranges of the numbers of marks.

use std::fmt::{self, Display, Write};
use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use ghostline_core::{Color, Figure, Mark, Picture, Shape, Transform};
use tiny_skia::PathSegment;

use crate::{camera::Camera, clip::clipped, glyphs};

/// A frame of more points and letters than this is likely to be smaller as an image.
const MOST_POINTS: usize = 10_000;
/// Past so many entries, a list forgets them. What comes again is then stored again.
const MOST_REMEMBERED: usize = 1 << 13;

#[derive(Default)]
pub struct Shapes {
    parts: List<Part>,
    marks: List<Numbers>,
    shown: Vec<Range<usize>>,
}

/// The bits of an `f32`, which can be hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Single(u32);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Part {
    /// Around the origin, with this radius.
    Circle(Single),
    Outline {
        points: Vec<[Single; 2]>,
        is_closed: bool,
    },
    Letter(char),
    Matrix([Single; 6]),
    /// With the width of the stroke, unless it fills.
    Paint(Color, Option<Single>),
}

/// Those of a mark's outline, matrix and paint.
#[derive(PartialEq, Eq, Hash)]
struct Numbers([usize; 3]);

/// Numbers what it is given, from 0 on.
struct List<Entry> {
    numbers: HashMap<Entry, usize>,
    count: usize,
    /// How many entries the latest frame has added.
    latest: usize,
    /// The entries that are not in the page yet, each with a `;` after it.
    news: String,
}

impl<Entry> Default for List<Entry> {
    fn default() -> Self {
        Self { numbers: HashMap::default(), count: 0, latest: 0, news: String::new() }
    }
}

impl<Entry: Eq + Hash + Display> List<Entry> {
    fn number(&mut self, entry: Entry) -> usize {
        *self.numbers.entry(entry).or_insert_with_key(|entry| {
            // Writing to a string cannot fail.
            let _ = write!(self.news, "{entry};");
            self.count += 1;
            self.count - 1
        })
    }

    fn take_news(&mut self) -> String {
        if self.numbers.len() > MOST_REMEMBERED {
            self.numbers.clear();
        }
        self.latest = self.news.matches(';').count();
        std::mem::take(&mut self.news)
    }

    fn take_back(&mut self) {
        self.count -= self.latest;
        self.numbers.clear();
    }
}

impl Shapes {
    /// The attributes of a frame that shows `picture`, unless an image suits that better. They have
    /// only numbers and the letters of paths, even for a text.
    pub fn frame(&mut self, picture: &Picture, camera: &Camera) -> Option<String> {
        let visible: Vec<_> = camera.visible(picture).take(MOST_POINTS + 1).collect();
        let points = visible.iter().map(|(mark, _)| points_of(mark));
        points.sum::<Option<usize>>().filter(|&points| points <= MOST_POINTS)?;
        for (mark, place) in visible {
            let paint = |color: &Color, width| Part::Paint(color.faded(mark.opacity), width);
            match &mark.figure {
                Figure::Fill(shape, color) => self.shape(shape, place, paint(color, None)),
                Figure::Stroke(shape, color, width) if *width > 0.0 => {
                    self.shape(shape, place, paint(color, Some(single(*width))))
                }
                Figure::Text(text, color) => self.text(text, place, &paint(color, None)),
                _ => {}
            }
        }
        let shown = self.shown.drain(..).map(|range| format!("{} {}", range.start, range.len()));
        Some(format!(
            r#" data-parts="{}" data-marks="{}" data-shown="{}""#,
            self.parts.take_news(),
            self.marks.take_news(),
            shown.map(|range| range + ";").collect::<String>()
        ))
    }

    /// Says that the latest frame is left out of the page.
    pub fn take_back(&mut self) {
        self.parts.take_back();
        self.marks.take_back();
    }

    fn shape(&mut self, shape: &Shape, place: Transform, paint: Part) {
        match *clipped(shape, place) {
            Shape::Circle(center, radius) if radius > 0.0 => {
                let place = Transform::translate(center.x, center.y).then(place);
                self.mark(Part::Circle(single(radius)), place, paint)
            }
            ref shape @ (Shape::Line(ref points) | Shape::Polygon(ref points)) => {
                let points = points.iter().map(|point| [point.x, point.y].map(single)).collect();
                self.mark(
                    Part::Outline { points, is_closed: matches!(shape, Shape::Polygon(_)) },
                    place,
                    paint,
                )
            }
            _ => {}
        }
    }

    /// Letter by letter, since a caption is new in each frame and its letters are not.
    fn text(&mut self, text: &str, place: Transform, paint: &Part) {
        let mut left = 0.0;
        for letter in text.chars() {
            self.mark(
                Part::Letter(letter),
                Transform::translate(left, 0.0).then(place),
                paint.clone(),
            );
            left += glyphs::advance(letter).map_or(0.0, f64::from);
        }
    }

    fn mark(&mut self, outline: Part, place: Transform, paint: Part) {
        let parts = [outline, Part::Matrix(place.matrix().map(single)), paint];
        let number = self.marks.number(Numbers(parts.map(|part| self.parts.number(part))));
        match self.shown.last_mut() {
            Some(range) if range.end == number => range.end += 1,
            _ => self.shown.push(number..number + 1),
        }
    }
}

/// `None` for a raster.
fn points_of(mark: &Mark) -> Option<usize> {
    match &mark.figure {
        Figure::Fill(shape, _) | Figure::Stroke(shape, ..) => Some(match shape {
            Shape::Line(points) | Shape::Polygon(points) | Shape::Curve(points) => points.len(),
            _ => 1,
        }),
        Figure::Text(text, _) => Some(text.len().max(1)),
        _ => None,
    }
}

fn single(number: f64) -> Single {
    Single((number as f32).to_bits())
}

impl Display for Single {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        f32::from_bits(self.0).fmt(out)
    }
}

impl Display for Numbers {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [outline, matrix, paint] = self.0;
        write!(out, "{outline} {matrix} {paint}")
    }
}

/// Shapes are SVG's path data.
impl Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Circle(radius) => {
                let half = format_args!("A{radius} {radius} 0 1 0");
                write!(out, "M{radius} 0{half} -{radius} 0{half} {radius} 0Z")
            }
            Self::Outline { points, is_closed } => {
                let commands = std::iter::once('M').chain(std::iter::repeat('L'));
                commands.zip(points).try_for_each(|(it, [x, y])| write!(out, "{it}{x} {y}"))?;
                out.write_str(if *is_closed { "Z" } else { "" })
            }
            Self::Letter(letter) => {
                let path = glyphs::outline(&letter.to_string());
                path.iter().flat_map(|it| it.segments()).try_for_each(|it| write_segment(it, out))
            }
            Self::Matrix([a, b, c, d, x, y]) => write!(out, "{a} {b} {c} {d} {x} {y}"),
            Self::Paint(color, None) => out.write_str(&css(*color)),
            Self::Paint(color, Some(width)) => write!(out, "{} {width}", css(*color)),
        }
    }
}

fn write_segment(segment: PathSegment, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (command, points): (_, &[_]) = match segment {
        PathSegment::MoveTo(to) => ('M', &[to]),
        PathSegment::LineTo(to) => ('L', &[to]),
        PathSegment::QuadTo(control, to) => ('Q', &[control, to]),
        PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
        PathSegment::Close => ('Z', &[]),
    };
    out.write_char(command)?;
    points.iter().try_for_each(|point| write!(out, " {} {}", point.x, point.y))
}

pub fn css(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.rgba()))
}

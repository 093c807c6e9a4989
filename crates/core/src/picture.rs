use crate::{Color, Point, Raster, Rect, Transform};

/// What a world looks like, as plain data: marks, painted in order.
///
/// ```
/// # use ghostline_core::{Color, Shape, Transform};
/// let ball = Shape::circle((0.0, 0.0), 1.0).fill(Color::WHITE);
/// let shadow = ball.clone().faded(0.3).transformed(Transform::translate(0.5, 0.5));
/// assert_eq!(shadow.under(ball).marks().len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Picture {
    pub(crate) marks: Vec<Mark>,
}

/// One figure of a picture, with its place and opacity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What is painted.
    pub figure: Figure,
    /// From the figure's coordinates to the picture's.
    pub transform: Transform,
    /// Multiplies the opacity of the figure's colours.
    pub opacity: f64,
}

/// Something that can be painted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// The inside of a shape.
    Fill(Shape, Color),
    /// The outline of a shape, with round ends and the given width.
    Stroke(Shape, Color, f64),
    /// One line of monospaced text, one unit high, whose baseline starts at the origin.
    /// It reads upright whichever way the stage's y axis points.
    Text(String, Color),
    /// A grid of cells.
    Raster(Raster),
}

/// An outline, to [`fill`](Shape::fill) or [`stroke`](Shape::stroke).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A centre and a radius.
    Circle(Point, f64),
    /// Straight pieces through the points.
    Line(Vec<Point>),
    /// Straight pieces through the points and back to the first.
    Polygon(Vec<Point>),
    /// Quadratic Bézier arcs: a start, and then a control point and an end for each.
    Curve(Vec<Point>),
}

impl Shape {
    /// A circle.
    pub fn circle(center: impl Into<Point>, radius: f64) -> Self {
        Self::Circle(center.into(), radius)
    }

    /// A rectangle.
    pub fn rectangle(area: Rect) -> Self {
        Self::polygon(area.corners())
    }

    /// An open line through `points`.
    pub fn line(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::Line(points.into_iter().map(Into::into).collect())
    }

    /// A closed line through `points`.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::Polygon(points.into_iter().map(Into::into).collect())
    }

    /// Paints the inside.
    #[inline]
    pub fn fill(self, color: Color) -> Picture {
        Picture::of(Figure::Fill(self, color))
    }

    /// Paints the outline.
    #[inline]
    pub fn stroke(self, color: Color, width: f64) -> Picture {
        Picture::of(Figure::Stroke(self, color, width))
    }

    fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Circle(center, radius) => Some(Rect::around([*center])?.grown(radius.abs())),
            Self::Line(points) | Self::Polygon(points) | Self::Curve(points) => {
                Rect::around(points.iter().copied())
            }
        }
    }
}

impl Picture {
    /// Nothing at all.
    pub fn blank() -> Self {
        Self::default()
    }

    /// One line of text, `size` units high, whose baseline starts at `start`.
    pub fn text(text: impl Into<String>, start: impl Into<Point>, size: f64, color: Color) -> Self {
        let start = start.into();
        let place = Transform::scale(size, size).then(Transform::translate(start.x, start.y));
        Self::of(Figure::Text(text.into(), color)).transformed(place)
    }

    #[inline]
    fn of(figure: Figure) -> Self {
        Self { marks: vec![Mark { figure, transform: Transform::IDENTITY, opacity: 1.0 }] }
    }

    /// This picture, with `above` painted over it.
    #[inline]
    pub fn under(mut self, mut above: Self) -> Self {
        self.marks.append(&mut above.marks);
        self
    }

    /// This picture moved, turned or stretched.
    pub fn transformed(mut self, transform: Transform) -> Self {
        for mark in &mut self.marks {
            mark.transform = mark.transform.then(transform);
        }
        self
    }

    /// This picture with the opacity of each mark multiplied by `opacity`, from 0 to 1.
    pub fn faded(mut self, opacity: f64) -> Self {
        for mark in &mut self.marks {
            mark.opacity *= opacity.clamp(0.0, 1.0);
        }
        self
    }

    /// The marks, lowest first.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// A rectangle that holds everything painted, if anything is.
    pub fn bounds(&self) -> Option<Rect> {
        self.marks.iter().filter_map(Mark::bounds).reduce(Rect::union)
    }
}

impl Mark {
    /// A rectangle in the picture's coordinates that holds this mark, if it lies anywhere.
    pub fn bounds(&self) -> Option<Rect> {
        const LETTER_WIDTH: f64 = 0.61;
        let own = match &self.figure {
            Figure::Fill(shape, _) => shape.bounds()?,
            Figure::Stroke(shape, _, width) => shape.bounds()?.grown(width / 2.0),
            Figure::Text(text, _) => {
                Rect::new(0.0, -1.0, LETTER_WIDTH * text.chars().count() as f64, 2.0)
            }
            Figure::Raster(raster) => raster.area(),
        };
        Rect::around(own.corners().map(|corner| self.transform.apply(corner)))
    }
}

impl From<Raster> for Picture {
    fn from(raster: Raster) -> Self {
        Self::of(Figure::Raster(raster))
    }
}

/// Stacks pictures, the first one lowest.
impl FromIterator<Picture> for Picture {
    fn from_iter<Pictures: IntoIterator<Item = Picture>>(pictures: Pictures) -> Self {
        pictures.into_iter().fold(Self::blank(), Self::under)
    }
}

use crate::{Color, Point, Rect};

/// A grid of coloured cells. Column 0 and row 0 lie at the least x and y of its area.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    area: Rect,
    columns: usize,
    rows: usize,
    colors: Vec<Color>,
    frame: Option<Color>,
}

impl Raster {
    /// Divides `area` evenly, and asks `color` about each column and row.
    pub fn from_fn(
        area: Rect,
        columns: usize,
        rows: usize,
        mut color: impl FnMut(usize, usize) -> Color,
    ) -> Self {
        let mut colors = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            colors.extend((0..columns).map(|column| color(column, row)));
        }
        Self::new(area, columns, colors)
    }

    /// Divides `area` evenly among `colors`, which come row by row. An unfinished row is left out.
    pub fn new(area: Rect, columns: usize, mut colors: Vec<Color>) -> Self {
        let rows = colors.len().checked_div(columns).unwrap_or(0);
        colors.truncate(columns * rows);
        Self { area, columns, rows, colors, frame: None }
    }

    /// Draws a thin frame just inside every cell that is not clear.
    #[must_use]
    pub fn framed(self, frame: Color) -> Self {
        Self { frame: Some(frame), ..self }
    }

    /// Each cell as a dot in its middle, so that what lies under it still shows. Where the cells would be too
    /// small for that at `scale` pixels to a unit, or too many, they are only made fainter.
    #[doc(hidden)]
    #[must_use]
    pub fn dotted(mut self, scale: f64) -> Self {
        const PARTS: usize = 4;
        const MOST_CELLS: usize = 1 << 17;
        if self.colors.len() > MOST_CELLS
            || scale * self.area.width() < (PARTS * self.columns) as f64
        {
            self.colors.iter_mut().for_each(|color| *color = color.faded(0.5));
            return self;
        }
        let is_inside = |part: usize| (1..PARTS - 1).contains(&(part % PARTS));
        Self::from_fn(self.area, self.columns * PARTS, self.rows * PARTS, |x, y| {
            let is_dot = is_inside(x) && is_inside(y);
            if is_dot { self.colors[y / PARTS * self.columns + x / PARTS] } else { Color::CLEAR }
        })
    }

    /// What the cells cover together.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// How many columns and rows there are.
    pub fn size(&self) -> (usize, usize) {
        (self.columns, self.rows)
    }

    /// The colour of every cell, row by row.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The colour of the cells' frames, if they have any.
    pub fn frame(&self) -> Option<Color> {
        self.frame
    }

    /// The place and colour of each cell that is not clear, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Rect, Color)> {
        let width = self.area.width() / self.columns as f64;
        let height = self.area.height() / self.rows as f64;
        // Neighbours compute their shared edge alike, so that rounding opens no seam between them.
        let corner = move |column: usize, row: usize| {
            Point::new(
                self.area.min.x + column as f64 * width,
                self.area.min.y + row as f64 * height,
            )
        };
        let visible = self.colors.iter().enumerate().filter(|(_, color)| color.rgba()[3] > 0);
        visible.map(move |(index, &color)| {
            let (column, row) = (index % self.columns, index / self.columns);
            (Rect { min: corner(column, row), max: corner(column + 1, row + 1) }, color)
        })
    }
}

//! A height map as a file has it.

use std::ops::Range;

use ghostline_core::{Notice, Point, Rect};

use crate::grid::zeroed;
use crate::number::{Kind, NumberType};
use crate::place::Place;
use crate::scaling::Scaling;
use crate::{Grid, Height, TerrainError};

/// What stands for no data by custom, in files that have no way to say so or do not bother.
const CUSTOMARY_NODATA: [f64; 4] = [-9999.0, -32768.0, -99999.0, i32::MIN as f64];

/// Heights, with their number type and their place on the Earth.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// The true heights, with any scaling applied.
    pub(crate) heights: Heights,
    /// That of the numbers in the file.
    pub(crate) number_type: NumberType,
    pub(crate) scaling: Option<Scaling>,
    /// The number that stands for no data in the file, if that is not NaN.
    pub(crate) nodata: Option<f64>,
    /// Whether all the empty cells had that value, so that it can be given back to them.
    pub(crate) is_restorable: bool,
    pub(crate) place: Place,
}

/// Row by row, in the narrower float that holds them exactly.
#[derive(Clone, Debug)]
pub enum Heights {
    Single(Vec<f32>),
    Double(Vec<f64>),
}

/// Runs `$body` with `$cells` as the vector inside, whichever its type.
macro_rules! with_cells {
    ($heights:expr, $cells:ident => $body:expr) => {
        match $heights {
            $crate::map::Heights::Single($cells) => $body,
            $crate::map::Heights::Double($cells) => $body,
        }
    };
}
pub(crate) use with_cells;

impl From<Vec<f32>> for Heights {
    fn from(cells: Vec<f32>) -> Self {
        Self::Single(cells)
    }
}

impl From<Vec<f64>> for Heights {
    fn from(cells: Vec<f64>) -> Self {
        Self::Double(cells)
    }
}

/// By their bits, so that no data equals no data.
impl PartialEq for Heights {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Heights {
    pub fn zeroed(number_type: NumberType, count: usize) -> Result<Self, TerrainError> {
        Ok(if number_type.fits_single() {
            Self::Single(zeroed(count)?)
        } else {
            Self::Double(zeroed(count)?)
        })
    }

    pub fn bytes(&self) -> &[u8] {
        with_cells!(self, cells => bytemuck::cast_slice(cells))
    }

    pub fn bytes_of(&self, span: Range<usize>) -> &[u8] {
        with_cells!(self, cells => bytemuck::cast_slice(&cells[span]))
    }

    pub fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    #[inline]
    pub fn at(&self, cell: usize) -> f64 {
        with_cells!(self, cells => widened(cells[cell]))
    }

    /// Makes `numbers` the heights of a `span` of cells.
    pub fn copy_to(&self, span: Range<usize>, numbers: &mut Vec<f64>) {
        numbers.clear();
        self.append_to(span, numbers);
    }

    pub fn append_to(&self, span: Range<usize>, numbers: &mut Vec<f64>) {
        with_cells!(self, cells => numbers.extend(cells[span].iter().copied().map(widened)));
    }

    pub fn change(&mut self, span: Range<usize>, change: impl Fn(f64) -> f64) {
        with_cells!(self, cells => {
            cells[span].iter_mut().for_each(|cell| *cell = Height::rounded(change(widened(*cell))));
        });
    }
}

fn widened(height: impl Height) -> f64 {
    height.into()
}

impl Map {
    /// Heights that may be NaN or infinite where there is no data.
    pub(crate) fn new(
        columns: usize,
        heights: Heights,
        number_type: NumberType,
    ) -> Result<Self, TerrainError> {
        let rows = with_cells!(&heights, cells => Grid::new(columns, cells)?.rows);
        let mut map = Self {
            columns,
            rows,
            heights,
            number_type,
            scaling: None,
            nodata: None,
            is_restorable: false,
            place: Place::default(),
        };
        map.heights.change(0..columns * rows, |it| if it.is_finite() { it } else { f64::NAN });
        Ok(map)
    }

    pub(crate) fn cells(&self) -> usize {
        self.columns * self.rows
    }

    pub(crate) fn row_span(&self, row: usize) -> Range<usize> {
        row * self.columns..(row + 1) * self.columns
    }

    pub(crate) fn missing_cells(&self) -> usize {
        with_cells!(&self.heights, cells => cells.iter().filter(|it| it.is_nan()).count())
    }

    /// The type that holds the true heights.
    pub(crate) fn height_type(&self) -> NumberType {
        if self.scaling.is_some() { NumberType::F64 } else { self.number_type }
    }

    /// Takes a number type that has room for any height between the present ones, and gives up the scaling.
    pub(crate) fn allow_fractions(&mut self) {
        self.nodata = self.nodata.map(|stored| self.height_of(stored));
        (self.number_type, self.scaling) = (self.height_type().fractional(), None);
    }

    /// Whether the map's own file could store this `height`, or the nearest float to it.
    pub(crate) fn can_store(&self, height: f64) -> bool {
        let stored = self.scaling.map_or(height, |scaling| scaling.stored(height));
        self.number_type.kind() == Kind::Float
            || self.height_of(self.number_type.cast(stored.round())) == height
    }

    /// What it covers, in columns and rows.
    pub(crate) fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.columns as f64, self.rows as f64)
    }

    /// Whether its cells are those of an `other`. A map with no place lies wherever one of its size does.
    pub(crate) fn has_the_grid_of(&self, other: &Self) -> bool {
        let is_shared = |Point { x, y }: Point| {
            let (east, north) = self.place.locate(x, y);
            let (column, row) = other.place.find(east, north);
            libm::hypot(column - x, row - y) < 0.01
        };
        (self.columns, self.rows) == (other.columns, other.rows)
            && (self.place.transform.and(other.place.transform).is_none()
                || self.area().corners().into_iter().all(is_shared))
    }

    /// The cell that a point in columns and rows lies in.
    pub(crate) fn cell_at(&self, at: Point) -> Option<usize> {
        let inside =
            |at: f64, limit: usize| (0.0..limit as f64).contains(&at).then_some(at as usize);
        Some(inside(at.y, self.rows)? * self.columns + inside(at.x, self.columns)?)
    }

    /// The middle of a cell, in columns and rows.
    pub(crate) fn middle(&self, cell: usize) -> Point {
        Point::new((cell % self.columns) as f64 + 0.5, (cell / self.columns) as f64 + 0.5)
    }

    /// The middle of a cell, in the map's coordinates.
    pub(crate) fn locate(&self, cell: usize) -> (f64, f64) {
        let Point { x, y } = self.middle(cell);
        self.place.locate(x, y)
    }

    /// Turns the numbers as they were stored into true heights.
    pub(crate) fn scale(&mut self, scaling: Scaling) -> Result<(), TerrainError> {
        if !scaling.is_sound() {
            let Scaling { scale, offset } = scaling;
            let found = format!("a scale of {scale} with an offset of {offset}");
            return Err(TerrainError::Unsupported(
                found,
                "numbers of an ordinary size, and a scale other than 0",
            ));
        }
        let mut heights: Vec<f64> = zeroed(self.cells())?;
        for (cell, height) in heights.iter_mut().enumerate() {
            let scaled = scaling.height(self.heights.at(cell));
            *height = if scaled.is_finite() { Height::rounded(scaled) } else { f64::NAN };
        }
        (self.heights, self.scaling) = (heights.into(), Some(scaling));
        Ok(())
    }

    pub(crate) fn height_of(&self, stored: f64) -> f64 {
        self.scaling.map_or(stored, |scaling| scaling.height(stored))
    }

    /// Takes away the cells at which `mask` is 0.
    pub(crate) fn hide(&mut self, mask: &Heights) {
        with_cells!(&mut self.heights, cells => {
            let hidden = cells.iter_mut().enumerate().filter(|&(cell, _)| mask.at(cell) == 0.0);
            hidden.for_each(|(_, height)| *height = Height::MISSING);
        });
        self.is_restorable = false;
    }

    /// Whole numbers are exact in an `f64` only up to 2^53.
    pub(crate) fn check_exact(&self) -> Result<(), TerrainError> {
        let is_wide = matches!(self.number_type, NumberType::I64 | NumberType::U64);
        let is_inexact = |cell| self.heights.at(cell).abs() >= (1_u64 << 53) as f64;
        if is_wide && (0..self.cells()).any(is_inexact) {
            Err(TerrainError::Inexact)
        } else {
            Ok(())
        }
    }

    /// Makes `value` stand for no data. A value that the number type lacks stands for no cell.
    pub(crate) fn set_nodata(&mut self, value: Option<f64>) {
        let own = |value: f64| Some(self.number_type.cast(value));
        let is_float = self.number_type.kind() == Kind::Float;
        let value = value.and_then(|value| own(value).filter(|&own| is_float || own == value));
        self.nodata = value.filter(|value| value.is_finite());
        if let Some(value) = self.nodata {
            self.is_restorable = self.missing_cells() == 0;
            let value = self.height_of(value);
            // The least float is often written with too few digits to read back as itself.
            let is_extreme = |it: f64| it.abs() >= 1e38 && value.abs() >= 1e38;
            let is_missing = |it: f64| it == value || is_extreme(it);
            self.heights.change(0..self.cells(), |it| if is_missing(it) { f64::NAN } else { it });
        }
    }

    /// Puts `value` in place of the present no-data value, whose cells become ground again if
    /// they can be told from others.
    pub(crate) fn replace_nodata(&mut self, value: Option<f64>) {
        if let Some(former) = self.nodata.filter(|_| self.is_restorable) {
            let former = self.height_of(former);
            self.heights.change(0..self.cells(), |it| if it.is_nan() { former } else { it });
        }
        self.set_nodata(value);
    }

    /// Takes the customary values for no data, where a file has left that unsaid, and tells which.
    pub(crate) fn assume_nodata(&mut self, declares_nodata: bool) -> Vec<Notice> {
        let (mut notices, is_short) = (Vec::new(), self.number_type == NumberType::I16);
        let is_customary = |it: &f64| {
            it.abs() >= 9999.0
                && (CUSTOMARY_NODATA.contains(it)
                    || it.abs() >= 1e38
                    || (is_short && *it == 32767.0))
        };
        let customary = |map: &Self| with_cells!(&map.heights, cells => cells.iter().copied().map(widened).find(is_customary));
        while let Some(value) = customary(self) {
            let (spelled, first) = (self.number_type.spell(value), self.nodata);
            if declares_nodata && value.abs() < 1e38 {
                let guess =
                    format!("took {spelled} for a height, as the file has another no-data value");
                notices.push(Notice::from(guess).or_set("nodata-value", spelled, "if it is not"));
                break;
            }
            self.set_nodata(Some(value));
            self.nodata = first.or(self.nodata);
            let is_sole = first.is_none() && self.is_restorable;
            self.is_restorable = is_sole;
            let guess = Notice::from(format!("took {spelled} for no data"));
            notices.push(if is_sole {
                guess.or_set("nodata-value", "none", "keeps it as a height")
            } else {
                guess
            });
        }
        notices
    }
}

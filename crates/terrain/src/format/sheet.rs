//! What the writers write.

use std::io::{self, Write};

use crate::Map;
use crate::number::{Kind, NumberType};
use crate::scaling::Scaling;

/// What the numbers of a sheet are.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Heights,
    /// Heights as the map's own file stored them.
    Scaled(Scaling),
    Depths,
    Labels,
}

/// Numbers for the cells of a map. They are asked for a row at a time, so none need be kept.
pub struct Sheet<'layer> {
    pub map: &'layer Map,
    pub number_type: NumberType,
    /// What to write for no data. Only a float can go without, and it keeps NaN.
    pub nodata: Option<f64>,
    pub meaning: Meaning,
    pub reverses_rows: bool,
    pub reverses_columns: bool,
    pub row: &'layer dyn Fn(usize, &mut Vec<f64>),
}

impl<'layer> Sheet<'layer> {
    pub fn new(
        map: &'layer Map,
        mut number_type: NumberType,
        nodata: Option<f64>,
        meaning: Meaning,
        row: &'layer dyn Fn(usize, &mut Vec<f64>),
    ) -> Self {
        // A mask leaves cells empty with no value to stand for them.
        if nodata.is_none() && number_type.kind() != Kind::Float && map.missing_cells() > 0 {
            number_type = number_type.fractional();
        }
        Self {
            map,
            number_type,
            nodata,
            meaning,
            reverses_rows: false,
            reverses_columns: false,
            row,
        }
    }

    /// Gives each row to `visit`, with `nodata` in the empty cells.
    fn rows(
        &self,
        nodata: Option<f64>,
        mut visit: impl FnMut(&[f64]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut numbers, nodata) = (Vec::new(), nodata.unwrap_or(f64::NAN));
        (0..self.map.rows).try_for_each(|row| {
            (self.row)(
                if self.reverses_rows { self.map.rows - 1 - row } else { row },
                &mut numbers,
            );
            if self.reverses_columns {
                numbers.reverse();
            }
            for number in &mut numbers {
                // A lake can happen to stand at the no-data value, and must not vanish for that.
                if self.number_type == NumberType::F32 && *number as f32 == nodata as f32 {
                    *number = (nodata as f32).next_up().into();
                } else if *number == nodata {
                    *number = nodata.next_up();
                } else if number.is_nan() {
                    *number = nodata;
                }
            }
            visit(&numbers)
        })
    }

    /// Little-endian, row by row.
    pub fn write_bytes(&self, nodata: Option<f64>, mut out: impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.rows(nodata, |numbers| {
            bytes.clear();
            self.number_type.encode(numbers, &mut bytes);
            out.write_all(&bytes)
        })
    }

    /// A line for each row.
    pub fn write_text(
        &self,
        nodata: Option<f64>,
        separator: &str,
        mut out: impl Write,
    ) -> io::Result<()> {
        self.rows(nodata, |numbers| {
            let words: Vec<_> = numbers.iter().map(|&it| self.number_type.spell(it)).collect();
            writeln!(out, "{}", words.join(separator))
        })
    }
}

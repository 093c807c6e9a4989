//! What the writers write.

use std::io::{self, Write};

use super::Compression;
use crate::Map;
use crate::number::{Kind, NumberType};
use crate::scaling::Scaling;

/// No depth, area or number of a lake is this, whereas a map's own no-data value may well be 0.
const NO_MEASURE: f64 = -9999.0;

/// What the numbers of a sheet are.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Heights,
    /// Heights as the map's own file stored them.
    Scaled(Scaling),
    Depths,
    /// Anything that is not in the heights' unit.
    Other,
}

/// How the numbers of a layer go into a file.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub number_type: NumberType,
    /// What to write for no data. Only a float can go without, and it keeps NaN.
    pub nodata: Option<f64>,
    pub meaning: Meaning,
}

impl Encoding {
    /// For the heights of `map`, or for levels that `lie_between` those.
    pub fn of_heights(map: &Map, lie_between: bool, keeps_scaling: bool) -> Self {
        // Only narrow numbers can be recovered exactly from their heights.
        let is_recoverable = keeps_scaling && !lie_between && map.number_type != NumberType::F64;
        match map.scaling.filter(|_| is_recoverable) {
            Some(scaling) => Self {
                number_type: map.number_type,
                nodata: map.nodata,
                meaning: Meaning::Scaled(scaling),
            },
            None => Self {
                number_type: if lie_between {
                    map.height_type().fractional()
                } else {
                    map.height_type()
                },
                // Among true heights, the number that the file stored for no data might be a real one.
                nodata: map.nodata.map(|stored| map.height_of(stored)),
                meaning: Meaning::Heights,
            },
        }
    }

    pub fn of_depths(map: &Map, has_missing: bool) -> Self {
        Self {
            meaning: Meaning::Depths,
            ..Self::of_others(map.number_type.fractional(), map, has_missing)
        }
    }

    /// For numbers that are never negative, and of a type that is a byte only if they are under 255.
    pub fn of_others(number_type: NumberType, map: &Map, has_missing: bool) -> Self {
        let nodata = if number_type == NumberType::U8 { u8::MAX.into() } else { NO_MEASURE };
        let nodata = (map.nodata.is_some() || has_missing).then_some(nodata);
        Self { number_type, nodata, meaning: Meaning::Other }
    }
}

/// Numbers for the cells of a map. They are asked for a row at a time, so none need be kept.
pub struct Sheet<'layer> {
    /// It may be only some rows of the whole.
    pub map: &'layer Map,
    pub number_type: NumberType,
    pub nodata: Option<f64>,
    pub meaning: Meaning,
    /// Whether any cell of the whole map has no data.
    pub has_missing: bool,
    pub compression: Compression,
    pub reverses_rows: bool,
    pub reverses_columns: bool,
    /// It gives true heights, and NaN for no data.
    pub row: &'layer (dyn Fn(usize, &mut Vec<f64>) + Sync),
}

impl<'layer> Sheet<'layer> {
    pub fn new(
        map: &'layer Map,
        Encoding { mut number_type, nodata, meaning }: Encoding,
        has_missing: bool,
        compression: Compression,
        row: &'layer (dyn Fn(usize, &mut Vec<f64>) + Sync),
    ) -> Self {
        // A mask leaves cells empty with no value to stand for them.
        if nodata.is_none() && number_type.kind() != Kind::Float && has_missing {
            number_type = number_type.fractional();
        }
        let (reverses_rows, reverses_columns) = (false, false);
        Self {
            map,
            number_type,
            nodata,
            meaning,
            has_missing,
            compression,
            reverses_rows,
            reverses_columns,
            row,
        }
    }

    /// Makes `numbers` those to store for a `row`, with `nodata` in the empty cells.
    fn numbers(&self, row: usize, nodata: Option<f64>, numbers: &mut Vec<f64>) {
        (self.row)(if self.reverses_rows { self.map.rows - 1 - row } else { row }, numbers);
        if self.reverses_columns {
            numbers.reverse();
        }
        if let Meaning::Scaled(scaling) = self.meaning {
            let is_whole = self.map.number_type.kind() != Kind::Float;
            for number in numbers.iter_mut() {
                *number = if is_whole {
                    scaling.stored(*number).round()
                } else {
                    scaling.stored(*number)
                };
            }
        }
        let nodata = nodata.unwrap_or(f64::NAN);
        for number in numbers {
            // A lake can happen to stand at the no-data value, and must not vanish for that.
            if self.number_type == NumberType::F32 && *number as f32 == nodata as f32 {
                *number = (nodata as f32).next_up().into();
            } else if *number == nodata {
                *number = nodata.next_up();
            } else if number.is_nan() {
                *number = nodata;
            }
        }
    }

    /// Writes one `row` into `bytes`, with the little end first. `numbers` is room to work in.
    pub fn encode(
        &self,
        row: usize,
        nodata: Option<f64>,
        numbers: &mut Vec<f64>,
        bytes: &mut [u8],
    ) {
        self.numbers(row, nodata, numbers);
        self.number_type.encode(numbers, bytes);
    }

    /// Little-endian, row by row.
    pub fn write_bytes(&self, nodata: Option<f64>, mut out: impl Write) -> io::Result<()> {
        let (mut numbers, mut bytes) =
            (Vec::new(), vec![0; self.map.columns * self.number_type.bytes()]);
        (0..self.map.rows).try_for_each(|row| {
            self.encode(row, nodata, &mut numbers, &mut bytes);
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
        let mut numbers = Vec::new();
        (0..self.map.rows).try_for_each(|row| {
            self.numbers(row, nodata, &mut numbers);
            let words: Vec<_> = numbers.iter().map(|&it| self.number_type.spell(it)).collect();
            writeln!(out, "{}", words.join(separator))
        })
    }
}

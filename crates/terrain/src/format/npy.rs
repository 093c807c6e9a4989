//! NumPy arrays.
//!
//! The header is a Python dictionary with three keys. Crates that read it bring a parser for all of
//! Python's literals, which needs a C compiler and can be made to take exponential time.

use std::io::{self, Read, SeekFrom, Write};
use std::ops::Range;

use ghostline_core::kind::Source;
use ghostline_core::text::excerpt;

use super::{Cells, Header, Sheet, Stored};
use crate::grid::{checked_sides, zeroed};
use crate::map::{Heights, with_cells};
use crate::number::{ByteOrder, Kind, NumberType};
use crate::{Map, TerrainError};

pub const MAGIC: &[u8] = b"\x93NUMPY";
const KINDS: [(&str, Kind); 3] = [("u", Kind::Unsigned), ("i", Kind::Signed), ("f", Kind::Float)];

fn damaged(reason: &str) -> TerrainError {
    TerrainError::Damaged("NumPy", reason.to_owned())
}

/// The header, which leaves `file` at the first number.
fn header_of(file: &mut impl Read) -> Option<String> {
    let (mut start, mut length, mut header) = ([0; 8], [0; 4], String::new());
    file.read_exact(&mut start).ok()?;
    match start.strip_prefix(MAGIC)? {
        [1, _] => file.read_exact(&mut length[..2]).ok()?,
        [2 | 3, _] => file.read_exact(&mut length).ok()?,
        _ => return None,
    }
    let length = u32::from_le_bytes(length);
    (file.take(length.into()).read_to_string(&mut header).ok()? == length as usize)
        .then_some(header)
}

/// What follows `key`, up to `end`.
fn value<'header>(
    header: &'header str,
    key: &str,
    end: char,
) -> Result<&'header str, TerrainError> {
    let rest = header.split_once(key).and_then(|(_, rest)| rest.split_once(':'));
    let value = rest.and_then(|(_, rest)| rest.split([end, '}']).next());
    value
        .map(|it| it.trim_matches([' ', '\'', '"', '(']))
        .ok_or_else(|| damaged(&format!("the header has no {key}")))
}

fn number_type(description: &str) -> Option<(NumberType, ByteOrder)> {
    let (order, rest) = description.split_at_checked(1)?;
    let (kind, bytes) = rest.split_at_checked(1)?;
    let number_type = NumberType::of(KINDS.iter().find(|it| it.0 == kind)?.1, bytes.parse().ok()?)?;
    Some((number_type, if order == ">" { ByteOrder::Big } else { ByteOrder::Little }))
}

struct Array<'file> {
    file: Box<dyn Source + 'file>,
    start: u64,
    size: (usize, usize),
    number_type: NumberType,
    order: ByteOrder,
    is_by_column: bool,
}

pub fn open<'file>(mut file: Box<dyn Source + 'file>) -> Result<Stored<'file>, TerrainError> {
    let header = &header_of(&mut file).ok_or_else(|| damaged("it does not begin with a header"))?;
    let description = value(header, "descr", ',')?;
    let (number_type, order) = number_type(description).ok_or_else(|| {
        let found = format!("the number type `{}`", excerpt(description));
        TerrainError::Unsupported(found, "whole numbers, float32 or float64")
    })?;
    let shape = value(header, "shape", ')')?;
    let sides =
        shape.split(',').map(|side| side.trim_matches([' ', 'L'])).filter(|side| !side.is_empty());
    let sides: Vec<u64> = sides
        .map(str::parse)
        .collect::<Result<_, _>>()
        .map_err(|_| damaged("its shape is no list of sizes"))?;
    // A raster library gives one band an axis of its own.
    let ([rows, columns] | [1, rows, columns] | [rows, columns, 1]) = sides[..] else {
        let found = format!("an array of shape ({})", excerpt(shape));
        return Err(TerrainError::Unsupported(found, "rows and columns"));
    };
    let size @ (columns, rows) = checked_sides(columns, rows)?;
    let (start, end) = (file.stream_position()?, file.seek(SeekFrom::End(0))?);
    if (end - start) / (number_type.bytes() as u64) < columns as u64 * rows as u64 {
        return Err(TerrainError::CutShort(columns, rows));
    }
    let is_by_column = value(header, "fortran_order", ',')? == "True";
    let array = Array { file, start, size, number_type, order, is_by_column };
    Ok(Stored { header: Header::new(size, number_type), cells: Box::new(array) })
}

impl Cells for Array<'_> {
    fn read(&mut self, wanted: Range<usize>) -> Result<Map, TerrainError> {
        let Self { size: (columns, rows), number_type, order, .. } = *self;
        let mut heights = Heights::zeroed(number_type, columns * wanted.len())?;
        let length = if self.is_by_column { wanted.len() } else { columns };
        let mut bytes = zeroed(length * number_type.bytes())?;
        let mut line_at = |first: usize, bytes: &mut [u8]| {
            self.file
                .seek(SeekFrom::Start(self.start + first as u64 * number_type.bytes() as u64))?;
            self.file.read_exact(bytes)
        };
        with_cells!(&mut heights, cells => if self.is_by_column {
            let mut line = cells[..length].to_vec();
            for column in 0..columns {
                line_at(column * rows + wanted.start, &mut bytes)?;
                number_type.decode(&bytes, order, &mut line);
                cells[column..].iter_mut().step_by(columns).zip(&line).for_each(|(cell, it)| *cell = *it);
            }
        } else {
            for (row, line) in wanted.zip(cells.chunks_mut(columns)) {
                line_at(row * columns, &mut bytes)?;
                number_type.decode(&bytes, order, line);
            }
        });
        let map = Map::new(columns, heights, number_type)?;
        map.check_exact().map(|()| map)
    }
}

pub fn write(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    write_head(sheet, sheet.map.rows, &mut out)?;
    write_rows(sheet, out)
}

/// What comes before so many `rows` that are like those of `sheet`.
pub fn write_head(sheet: &Sheet<'_>, rows: usize, mut out: impl Write) -> io::Result<()> {
    let (kind, bytes) = (sheet.number_type.kind(), sheet.number_type.bytes());
    let letter = KINDS.iter().find(|it| it.1 == kind).map_or("", |it| it.0);
    let shape = (rows, sheet.map.columns);
    let header =
        format!("{{'descr': '<{letter}{bytes}', 'fortran_order': False, 'shape': {shape:?}, }}");
    // The numbers begin at byte 128.
    out.write_all(&[MAGIC, &[1, 0, 118, 0]].concat())?;
    writeln!(out, "{header:117}")
}

/// The format cannot declare a no-data value, so floats have NaN there.
pub fn write_rows(sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
    sheet.write_bytes(sheet.nodata.filter(|_| sheet.number_type.kind() != Kind::Float), out)
}

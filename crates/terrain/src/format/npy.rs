//! NumPy arrays.
//!
//! The header is a Python dictionary with three keys. Crates that read it bring a parser for all of
//! Python's literals, which needs a C compiler and can be made to take exponential time.

use std::io::{self, Write};

use ghostline_core::text::excerpt;

use super::{Found, Sheet};
use crate::grid::checked_size;
use crate::map::{Heights, with_cells};
use crate::number::{ByteOrder, Kind, NumberType};
use crate::{Map, TerrainError};

pub const MAGIC: &[u8] = b"\x93NUMPY";
const KINDS: [(&str, Kind); 3] = [("u", Kind::Unsigned), ("i", Kind::Signed), ("f", Kind::Float)];

fn damaged(reason: &str) -> TerrainError {
    TerrainError::Damaged("NumPy", reason.to_owned())
}

/// The header, and the numbers after it.
fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, numbers) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, numbers))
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

pub fn read(bytes: &[u8]) -> Result<Found, TerrainError> {
    let (header, numbers) =
        split(bytes).ok_or_else(|| damaged("it does not begin with a header"))?;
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
    let (columns, rows) = checked_size(columns, rows)?;
    if numbers.len() / number_type.bytes() < columns * rows {
        return Err(TerrainError::CutShort(columns, rows));
    }

    let mut heights = Heights::zeroed(number_type, columns * rows)?;
    let is_by_column = value(header, "fortran_order", ',')? == "True";
    with_cells!(&mut heights, cells => {
        if is_by_column {
            let mut line = cells[..rows].to_vec();
            for (column, numbers) in numbers.chunks(rows * number_type.bytes()).take(columns).enumerate() {
                number_type.decode(numbers, order, &mut line);
                cells[column..].iter_mut().step_by(columns).zip(&line).for_each(|(cell, it)| *cell = *it);
            }
        } else {
            number_type.decode(numbers, order, cells);
        }
    });
    let map = Map::new(columns, heights, number_type)?;
    map.check_exact()?;
    Ok(Found::bare(map))
}

/// The format cannot declare a no-data value, so floats have NaN there.
pub fn write(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    let (kind, bytes) = (sheet.number_type.kind(), sheet.number_type.bytes());
    let letter = KINDS.iter().find(|it| it.1 == kind).map_or("", |it| it.0);
    let shape = (sheet.map.rows, sheet.map.columns);
    let header =
        format!("{{'descr': '<{letter}{bytes}', 'fortran_order': False, 'shape': {shape:?}, }}");
    // The numbers begin at byte 128.
    out.write_all(&[MAGIC, &[1, 0, 118, 0]].concat())?;
    writeln!(out, "{header:117}")?;
    sheet.write_bytes(sheet.nodata.filter(|_| kind != Kind::Float), out)
}

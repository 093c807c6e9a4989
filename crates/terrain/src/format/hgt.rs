//! SRTM tiles: big-endian `i16` over a square of one degree, whose name gives its corner.

use super::{Found, Header};
use crate::crs::CellUnit;
use crate::grid::checked_size;
use crate::map::{Heights, with_cells};
use crate::number::{ByteOrder, NumberType};
use crate::place::Place;
use crate::{Map, TerrainError};

const VOID: f64 = -32768.0;
/// The columns and rows of a tile of one arc second from beyond 50 degrees, which has every second column.
const NARROW: (usize, usize) = (1801, 3601);

pub fn read(bytes: &[u8], name: &str) -> Result<Found, TerrainError> {
    let side = (bytes.len() / 2).isqrt();
    let (columns, rows) =
        if bytes.len() == 2 * NARROW.0 * NARROW.1 { NARROW } else { (side, side) };
    if 2 * columns * rows != bytes.len() || side < 2 {
        let reason = format!("its {} bytes are not a square of 16-bit heights", bytes.len());
        return Err(TerrainError::Damaged("SRTM", reason));
    }
    checked_size(columns as u64, rows as u64)?;
    let mut heights = Heights::zeroed(NumberType::I16, columns * rows)?;
    with_cells!(&mut heights, cells => NumberType::I16.decode(bytes, ByteOrder::Big, cells));
    let mut map = Map::new(columns, heights, NumberType::I16)?;
    map.set_nodata(Some(VOID));
    let mut header = Header { declares_nodata: true, ..Header::of(&map) };

    // The middles of the outer cells lie on the whole degrees.
    let [width, height] = [columns, rows].map(|count| 1.0 / (count - 1) as f64);
    match name.to_ascii_uppercase().as_bytes().windows(7).rev().find_map(corner) {
        Some((west, south)) => {
            let transform = [west - width / 2.0, width, 0.0, south + 1.0 + height / 2.0, 0.0, -height];
            header.place = Place::new(transform, CellUnit::DEGREES);
            header.description.cell_unit = CellUnit::DEGREES;
        }
        None => header.notices.push(
            "the name does not say where the tile lies, as N45E006.hgt would, so a cell counts as 1 x 1".into(),
        ),
    }
    Ok((header, map))
}

/// The longitude and latitude in a name such as `N45E006`.
fn corner(name: &[u8]) -> Option<(f64, f64)> {
    let degrees = |part: &[u8], [up, down]: [u8; 2], most: u16| {
        let size = str::from_utf8(&part[1..]).ok()?.parse().ok().filter(|&it: &u16| it <= most)?;
        let sign = if part[0] == up { 1.0 } else { (part[0] == down).then_some(-1.0)? };
        Some(sign * f64::from(size))
    };
    Some((degrees(&name[3..], *b"EW", 180)?, degrees(&name[..3], *b"NS", 90)?))
}

//! The unit that both engines of the plane are made of: 32 by 32 cells.
//!
//! A tile is one [`Square`] of bits for each *layer*. Layer 0 holds the cells in state 1. A rule with
//! more states adds the binary digits of any higher state less one, which is a dying cell's *age*.

use std::ops::{ControlFlow, Range};

use crate::area::{Area, Coordinate, Run};

pub const SIDE: usize = 32;
/// A tile is 2 to this power wide.
pub const LEVEL: u8 = 5;
pub const MOST_LAYERS: usize = 9;

/// Rows from the top, with column x in bit x.
pub type Square = [u32; SIDE];
/// Room for any tile.
pub type Scratch = [Square; MOST_LAYERS];

pub const BLANK: Square = [0; SIDE];
pub static EMPTY: Scratch = [BLANK; MOST_LAYERS];

/// The tile in which the origin's quadrants meet starts here, as in a macrocell file.
pub const ORIGIN: (Coordinate, Coordinate) = (0, 1);

/// A tile's place, counted in tiles. Keys sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub row: i64,
    pub column: i64,
}

/// Takes runs in reading order, for as long as it likes.
pub type Visit<'visit> = &'visit mut dyn FnMut(Run) -> ControlFlow<()>;

/// Fills a blank tile, perhaps of other layers, from a given one.
pub type Change<'change> = &'change dyn Fn(&[Square], &mut [Square]);

impl Key {
    pub fn of(x: Coordinate, y: Coordinate) -> Self {
        Self { row: ((y - ORIGIN.1) >> LEVEL) as i64, column: ((x - ORIGIN.0) >> LEVEL) as i64 }
    }

    pub fn beside(self, across: i64, down: i64) -> Self {
        Self { row: self.row.wrapping_add(down), column: self.column.wrapping_add(across) }
    }

    pub fn area(self) -> Area {
        let [x, y] = [self.column, self.row].map(|tiles| Coordinate::from(tiles) << LEVEL);
        Area::new(x + ORIGIN.0, y + ORIGIN.1, SIDE as Coordinate, SIDE as Coordinate)
    }

    /// The rows of this tile that lie in `area`, and a mask of its columns that do.
    pub fn part_in(self, area: &Area) -> (Range<usize>, u32) {
        let own = self.area();
        let part = own.overlap(area).moved(-own.x.start, -own.y.start);
        if part.is_empty() {
            return (0..0, 0);
        }
        let columns = (u32::MAX >> (SIDE - part.width() as usize)) << part.x.start;
        (part.y.start as usize..part.y.end as usize, columns)
    }
}

pub fn layers_for(states: u16) -> usize {
    1 + (u16::BITS - (states - 2).leading_zeros()) as usize
}

/// A state as one bit for each layer.
pub fn encode(state: u8) -> u16 {
    if state < 2 { state.into() } else { u16::from(state - 1) << 1 }
}

pub fn state_at(tile: &[Square], row: usize, column: usize) -> u8 {
    let bits = tile.iter().rfold(0, |bits, square| bits << 1 | square[row] >> column & 1);
    (if bits < 2 { bits } else { (bits >> 1) + 1 }) as u8
}

/// Gives `state` to the `columns` of one row.
pub fn paint(tile: &mut [Square], row: usize, columns: u32, state: u8) {
    for (layer, square) in tile.iter_mut().enumerate() {
        let is_set = encode(state) >> layer & 1 == 1;
        square[row] = square[row] & !columns | if is_set { columns } else { 0 };
    }
}

/// The cells that are not dead.
#[inline(always)]
pub fn occupied(tile: &[Square]) -> Square {
    let mut cells = tile[0];
    for square in &tile[1..] {
        cells.iter_mut().zip(square).for_each(|(cells, more)| *cells |= more);
    }
    cells
}

#[inline(always)]
pub fn is_empty(tile: &[Square]) -> bool {
    tile.as_flattened().iter().fold(0, |any, row| any | row) == 0
}

/// Whether the square of this `level` that begins at a row and a column has no cells.
pub fn is_empty_within(tile: &[Square], level: u8, (row, column): (usize, usize)) -> bool {
    let side = 1 << level;
    let columns = (u32::MAX >> (SIDE - side)) << column;
    tile.iter().all(|square| square[row..row + side].iter().all(|cells| cells & columns == 0))
}

/// The cells whose state is odd, which are the live ones of a History or a Super rule.
pub fn odd(tile: &[Square]) -> Square {
    let (cells, even) = (occupied(tile), tile.get(1).unwrap_or(&BLANK));
    std::array::from_fn(|row| cells[row] & !even[row])
}

/// The cells in `state`.
pub fn cells_in(tile: &[Square], state: u8) -> Square {
    let mut cells = [u32::MAX; SIDE];
    for (layer, square) in tile.iter().enumerate() {
        let unwanted = u32::from(encode(state) >> layer & 1).wrapping_sub(1);
        cells.iter_mut().zip(square).for_each(|(cells, bits)| *cells &= bits ^ unwanted);
    }
    cells
}

#[inline(always)]
pub fn population(tile: &[Square]) -> u32 {
    occupied(tile).iter().map(|row| row.count_ones()).sum()
}

/// What holds the cells of a tile that is not empty, from its own corner.
pub fn extent(tile: &[Square]) -> Area {
    let cells = occupied(tile);
    let columns = cells.iter().fold(0, |any, row| any | row);
    let rows = cells.iter().rfold(0, |rows, &row| rows << 1 | u32::from(row != 0));
    let span = |bits: u32| bits.trailing_zeros().into()..(u32::BITS - bits.leading_zeros()).into();
    Area { x: span(columns), y: span(rows) }
}

/// Visits the runs within `area` of a row of tiles, which come from the left.
pub fn band_runs(band: &[(Key, &[Square])], area: &Area, visit: Visit<'_>) -> ControlFlow<()> {
    let parts: Vec<_> = band.iter().map(|(key, _)| (key.area(), key.part_in(area))).collect();
    for row in 0..SIDE {
        let mut open: Option<Run> = None;
        for ((_, tile), (place, (rows, columns))) in band.iter().zip(&parts) {
            let mut left = tile.iter().fold(0, |any, square| any | square[row]) & columns;
            while left != 0 && rows.contains(&row) {
                let column = left.trailing_zeros();
                // Each layer is turned so that it has ones where it agrees with the first cell.
                let same = tile.iter().fold(left, |same, square| {
                    same & (square[row] ^ (square[row] >> column & 1).wrapping_sub(1))
                });
                let length = (same >> column).trailing_ones();
                left &= u32::MAX.unbounded_shl(column + length);
                let run = Run {
                    x: place.x.start + Coordinate::from(column),
                    y: place.y.start + row as Coordinate,
                    length: length.into(),
                    state: state_at(tile, row, column as usize),
                };
                match &mut open {
                    Some(open) if (open.columns().end, open.state) == (run.x, run.state) => {
                        open.length += run.length;
                    }
                    _ => open.replace(run).map_or(ControlFlow::Continue(()), &mut *visit)?,
                }
            }
        }
        open.map_or(ControlFlow::Continue(()), &mut *visit)?;
    }
    ControlFlow::Continue(())
}

//! The soups of Catagolue, the public census, so that a find can be posted and checked by others.
//!
//! The SHA-256 hash of a seed gives the 16 rows of a square, two bytes each. A symmetry lays one, two or
//! four images of that square around the origin.

use std::fmt;
use std::str::FromStr;

use ghostline_core::text::{excerpt, find_named, listed};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const SIDE: usize = 16;

/// The rows of a soup of up to 32 x 32 cells, each with its leftmost cell in the lowest bit.
pub type Rows = [u32; 2 * SIDE];

/// One of the sixteen symmetries of Catagolue's soups, from `C1` to `D8_4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Symmetry(&'static Layout);

/// The name is none of the sixteen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no symmetry; expected {names}", names = listed(&LAYOUTS.each_ref().map(|it| it.name), "or"))]
pub struct SymmetryError(String);

#[derive(Debug, PartialEq, Eq)]
struct Layout {
    name: &'static str,
    /// What lies in each quarter: the square itself, then the quarter above it, the one beside it, and the one opposite.
    quarters: [Option<Square>; 4],
    /// Whether the axis between left and right runs between cells and not through them, and the same for the other.
    is_even: [bool; 2],
}

/// A square that is made of the hash, before it is mirrored into its quarter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Square {
    Plain,
    Transposed,
    /// The triangle above the diagonal, with its mirror image below.
    Upper,
    Lower,
}

use Square::{Lower, Plain, Transposed, Upper};

const fn layout(name: &'static str, quarters: [Option<Square>; 4], is_even: [bool; 2]) -> Layout {
    Layout { name, quarters, is_even }
}

const fn four(own: Square, others: Square) -> [Option<Square>; 4] {
    [Some(own), Some(others), Some(others), Some(own)]
}

const ODD: [bool; 2] = [false; 2];
const MIXED: [bool; 2] = [true, false];
const EVEN: [bool; 2] = [true; 2];

static LAYOUTS: [Layout; 16] = [
    layout("C1", [Some(Plain), None, None, None], EVEN),
    layout("C2_1", [Some(Plain), None, None, Some(Plain)], ODD),
    layout("C2_2", [Some(Transposed), None, None, Some(Transposed)], MIXED),
    layout("C2_4", [Some(Plain), None, None, Some(Plain)], EVEN),
    layout("C4_1", four(Plain, Transposed), ODD),
    layout("C4_4", four(Plain, Transposed), EVEN),
    layout("D2_+1", [Some(Plain), Some(Plain), None, None], ODD),
    layout("D2_+2", [Some(Plain), Some(Plain), None, None], EVEN),
    layout("D2_x", [Some(Upper), None, None, None], EVEN),
    layout("D4_+1", four(Plain, Plain), ODD),
    layout("D4_+2", four(Plain, Plain), MIXED),
    layout("D4_+4", four(Plain, Plain), EVEN),
    layout("D4_x1", four(Upper, Lower), ODD),
    layout("D4_x4", four(Upper, Lower), EVEN),
    layout("D8_1", four(Upper, Upper), ODD),
    layout("D8_4", four(Upper, Upper), EVEN),
];

impl Symmetry {
    /// How many times an object is there, unless it lies on an axis.
    pub(crate) fn images(self) -> u64 {
        let quarters = self.0.quarters.iter().flatten().count() as u64;
        if self.0.quarters == four(Upper, Upper)
            || self.0.quarters == [Some(Upper), None, None, None]
        {
            2 * quarters
        } else {
            quarters
        }
    }

    pub(crate) fn soup(self, seed: &str) -> Rows {
        let hash = Sha256::digest(seed);
        let plain: [u16; SIDE] =
            std::array::from_fn(|row| u16::from_be_bytes([hash[2 * row], hash[2 * row + 1]]));
        // The first column is in the highest bit.
        let transposed = |row: usize| {
            plain.iter().fold(0, |cells, other| cells << 1 | other >> (SIDE - 1 - row) & 1)
        };
        // The searcher that gave its seeds this prefix did not transpose the square.
        let is_exception = self.0.name == "C2_2" && seed.starts_with("l_");
        let row_of = |square: Square, row: usize| {
            let upper = u16::MAX >> row;
            match square {
                Transposed if !is_exception => transposed(row),
                Plain | Transposed => plain[row],
                Upper => plain[row] & upper | transposed(row) & !upper,
                Lower => plain[row] & !upper | transposed(row) & upper,
            }
        };
        let ([beside, above], mut rows) = (self.0.is_even.map(usize::from), Rows::default());
        for (quarter, square) in self.0.quarters.iter().enumerate() {
            let Some(square) = *square else { continue };
            for row in 0..SIDE {
                let cells = row_of(square, row);
                let y = if quarter % 2 == 0 { SIDE + row } else { SIDE - row - above };
                rows[y] |= if quarter < 2 {
                    cells.into()
                } else {
                    u32::from(cells.reverse_bits()) << (SIDE - 1 + beside)
                };
            }
        }
        rows
    }
}

/// In any letter case.
impl FromStr for Symmetry {
    type Err = SymmetryError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        find_named(&LAYOUTS, name, |it| it.name).map(Self).map_err(|_| SymmetryError(excerpt(name)))
    }
}

impl TryFrom<String> for Symmetry {
    type Error = SymmetryError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Symmetry> for String {
    fn from(symmetry: Symmetry) -> Self {
        symmetry.to_string()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0.name)
    }
}

/// The x and y of the live cells of `rows`, whose middle is the origin.
pub fn cells(rows: &Rows) -> impl Iterator<Item = (i64, i64)> + use<> {
    let half = SIDE as i64;
    (-half..).zip(*rows).flat_map(move |(y, row)| {
        (0..2 * half).filter(move |x| row >> x & 1 == 1).map(move |x| (x - half, y))
    })
}

//! Height maps as files.

mod ascii;
mod band;
mod csv;
pub(crate) mod geojson;
mod geotiff;
mod header;
mod hgt;
pub(crate) mod mosaic;
mod npy;
mod png;
mod sheet;
mod sidecar;
mod stored;
pub(crate) mod vrt;

use std::io::{self, Cursor, Write};

use ghostline_core::Notice;
use ghostline_core::text::{excerpt, integer, locate};

use crate::{Map, Terrain, TerrainError};
pub(crate) use band::Band;
pub use geotiff::Compression;
use header::Header;
pub(crate) use sheet::{Encoding, Meaning, Sheet};
pub use sidecar::{Beside, Sidecar};
use stored::Cells;
pub(crate) use stored::{PartWriter, Stored};

/// What a reader gives that takes a file whole. The map still has the numbers as they are stored.
type Found = (Header, Map);

/// A kind of file that holds a height map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    /// TIFF or BigTIFF, with or without georeferencing.
    GeoTiff,
    /// An Esri ASCII grid.
    Ascii,
    /// An SRTM tile.
    Hgt,
    /// A NumPy array.
    Npy,
    /// A grey PNG.
    Png,
    /// Rows and columns of numbers.
    Csv,
}

/// What is wrong in a height map that is text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The first stands where the second should.
    #[error("found `{0}`; expected {1}")]
    Unexpected(String, &'static str),
    /// The header lacks this key.
    #[error("the header has no `{0}`")]
    MissingKey(&'static str),
    /// A row's length is the first, where the first row's is the second.
    #[error("this row has {0} heights, and the first has {1}")]
    Ragged(usize, usize),
    /// There are the first many heights, where the header promises the second.
    #[error("the heights end after {0}, and the header promises {1}")]
    TooFew(usize, usize),
    /// The header promises only this many heights.
    #[error("the heights go on past the {0} that the header promises")]
    TooMany(usize),
    /// A comma might be a decimal mark or might group thousands.
    #[error(
        "`{0}` is ambiguous: it may have a group of thousands; write each height in plain digits"
    )]
    Ambiguous(String),
    /// The table lists points.
    #[error("this is a list of x, y and z; expected a grid with one height in each cell")]
    Points,
}

/// A map that has been read.
pub struct Read {
    /// The map, dry.
    pub terrain: Terrain,
    /// What had to be assumed about it.
    pub notices: Vec<Notice>,
}

pub(crate) const TABLES: &[&str] = &[".txt", ".csv"];

impl MapFormat {
    /// Each after its extensions.
    pub(crate) const ALL: [(&[&str], Self); 6] = [
        (&[".tif", ".tiff"], Self::GeoTiff),
        (&[".asc"], Self::Ascii),
        (&[".npy"], Self::Npy),
        (&[".hgt"], Self::Hgt),
        (&[".png"], Self::Png),
        (TABLES, Self::Csv),
    ];

    /// The format of an `extension` in lower case, with its dot.
    pub(crate) fn named(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(extensions, _)| extensions.contains(&extension)).map(|it| it.1)
    }

    pub(crate) fn writable_extensions() -> impl Iterator<Item = &'static str> {
        let writable = Self::ALL.into_iter().filter(|(_, format)| format.is_writable());
        writable.flat_map(|(extensions, _)| extensions).copied()
    }

    /// The format that a file shows by how it begins, whatever it is called.
    pub fn detect(start: &[u8]) -> Option<Self> {
        match start {
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::GeoTiff),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            _ if start.starts_with(npy::MAGIC) => Some(Self::Npy),
            _ => ascii::begins(start).then_some(Self::Ascii),
        }
    }

    /// Whether it can be written too.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Hgt | Self::Png)
    }

    /// Says beforehand whether a file of this format can hold `map`.
    pub(crate) fn check(self, map: &Map) -> io::Result<()> {
        if self == Self::Ascii { ascii::transform_of(map).map(drop) } else { Ok(()) }
    }

    pub(crate) fn write(self, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
        match self {
            Self::GeoTiff => geotiff::write(sheet, out),
            Self::Ascii => ascii::write(sheet, out),
            Self::Npy => npy::write(sheet, out),
            Self::Csv => csv::write(sheet, out),
            Self::Hgt | Self::Png => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}

/// Whether `text` is an Esri ASCII grid, or has several rows and several columns of numbers.
pub fn is_grid(text: &str) -> bool {
    ascii::has_header(text) || csv::is_grid(text)
}

/// Reads an Esri ASCII grid or a table, whichever `text` is.
pub fn read_text(text: &str, beside: Beside<'_>) -> Result<Read, TerrainError> {
    opened(if ascii::has_header(text) { ascii::read(text)? } else { csv::read(text)? }, beside)
}

fn opened((mut header, mut map): Found, beside: Beside<'_>) -> Result<Read, TerrainError> {
    header.take_sidecars(beside)?;
    header.settle();
    header.hide(&mut map, 0)?;
    header.interpret(&mut map)?;
    Ok(Read { terrain: map.into(), notices: header.notices })
}

/// Generates the landscape whose size `typed` gives, as in `480x300`.
pub fn read_landscape(typed: &str) -> Result<Read, TerrainError> {
    let (columns, rows) = typed.split_once(['x', 'X']).unwrap_or((typed, typed));
    let [columns, rows] = [columns, rows].map(|side| {
        let refusal = || {
            locate(typed, side, FormatError::Unexpected(excerpt(side), "a size such as 480x300"))
        };
        integer(side).and_then(|side| side.try_into().ok()).ok_or_else(refusal)
    });
    Ok(Read { terrain: Terrain::landscape(columns?, rows?, 0)?, notices: Vec::new() })
}

/// Reads a file that is not text. An SRTM tile has its place in its `name`.
pub fn read_bytes(
    format: MapFormat,
    bytes: &[u8],
    name: &str,
    beside: Beside<'_>,
) -> Result<Read, TerrainError> {
    match format {
        MapFormat::Hgt => opened(hgt::read(bytes, name)?, beside),
        MapFormat::Png => opened(png::read(bytes)?, beside),
        _ => Stored::open(format, Box::new(Cursor::new(bytes)), beside)?.settled().whole(),
    }
}

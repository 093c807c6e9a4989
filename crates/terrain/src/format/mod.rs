//! Height maps as files.

mod ascii;
mod csv;
mod geotiff;
mod hgt;
mod npy;
mod png;
mod sheet;

use std::io::{self, Write};

use ghostline_core::table;
use ghostline_core::text::{excerpt, integer, locate};

use crate::place::{Place, Units};
use crate::{Map, Terrain, TerrainError};
pub(crate) use sheet::Sheet;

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
    pub notices: Vec<String>,
}

/// Gives the text of the file with another extension that lies beside a map's, if there is one.
pub type Beside<'files> = &'files dyn Fn(&str) -> Option<String>;

/// What a reader finds.
struct Found {
    map: Map,
    declares_nodata: bool,
    notices: Vec<String>,
}

impl Found {
    fn bare(map: Map) -> Self {
        Self { map, declares_nodata: false, notices: Vec::new() }
    }

    fn opened(mut self, beside: Beside<'_>) -> Read {
        let place = &mut self.map.place;
        let world_file = || ["tfw", "pgw", "wld"].into_iter().find_map(beside);
        place.transform = place.transform.or_else(|| transform_of(&world_file()?));
        let needs_projection = place.transform.is_some() && place.units == Units::Unknown;
        if let Some(projection) = needs_projection.then(|| beside("prj")).flatten() {
            place.units = Units::of_projection(&projection);
            let doubt = "the .prj names no known unit, so volumes are in that of the cell size; --set units=degrees if it is in degrees";
            self.notices.extend((place.units == Units::Unknown).then(|| doubt.to_owned()));
            place.projection = Some(projection.trim().to_owned());
        }
        self.notices.extend(self.map.assume(self.declares_nodata));
        Read { terrain: self.map.into(), notices: self.notices }
    }
}

impl MapFormat {
    /// Whether it can be written too.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Hgt | Self::Png)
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
    Ok(if ascii::has_header(text) { ascii::read(text)? } else { csv::read(text)? }.opened(beside))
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
    let found = match format {
        MapFormat::GeoTiff => geotiff::read(bytes)?,
        MapFormat::Hgt => hgt::read(bytes, name)?,
        MapFormat::Npy => npy::read(bytes)?,
        MapFormat::Png => png::read(bytes)?,
        MapFormat::Ascii | MapFormat::Csv => {
            return Err(TerrainError::Unsupported("text as bytes".to_owned(), "`read_text`"));
        }
    };
    let mut read = found.opened(beside);
    if format == MapFormat::GeoTiff && read.terrain.ground.map.place.transform.is_none() {
        read.notices.push("the file gives no cell size, so a cell counts as 1 x 1".to_owned());
    }
    Ok(read)
}

/// A world file has six numbers, and places the middle of the first cell.
fn transform_of(world_file: &str) -> Option<[f64; 6]> {
    let numbers: Vec<f64> =
        world_file.split_whitespace().map(table::number).collect::<Option<_>>()?;
    let [a, c, b, d, x, y] = numbers[..] else { return None };
    Some([x - (a + b) / 2.0, a, b, y - (c + d) / 2.0, c, d]).filter(|&it| Place::new(it).is_sound())
}

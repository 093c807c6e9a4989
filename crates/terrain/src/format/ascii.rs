//! Esri ASCII grids: a few lines of keys, and then the heights, which may be wrapped anyhow.

use std::io::{self, Write};

use ghostline_core::table::number;
use ghostline_core::text::{self, excerpt, lines, locate};

use super::csv::Numbers;
use super::{FormatError, Found, Sheet};
use crate::crs::CellUnit;
use crate::grid::checked_size;
use crate::number::Kind;
use crate::{Map, TerrainError, place::Place};

const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];
/// What the format takes for no data when a file does not say.
const USUAL_NODATA: f64 = -9999.0;
/// The header must begin within this many lines.
const LONGEST_TITLE: usize = 20;

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ';' | '"' | '\u{1a}')
}

/// A line's key, and the rest of it.
fn entry(line: &str) -> Option<(&'static str, &str)> {
    let is_separator = |it| is_gap(it) || matches!(it, ',' | ':' | '=');
    let (key, value) = line.trim_start_matches(is_gap).split_once(is_separator)?;
    let key = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key))?;
    Some((key, value.trim_matches(is_separator)))
}

pub fn has_header(text: &str) -> bool {
    let mut start = lines(text).filter(|line| !line.trim().is_empty()).take(LONGEST_TITLE);
    start.any(|line| entry(line).is_some())
}

/// Whether a file that is not known to be text begins with a header, which says both of its sizes.
pub fn begins(bytes: &[u8]) -> bool {
    let text = ghostline_core::text::decode(&bytes[..bytes.len().min(4096)]);
    let has = |key| {
        lines(&text).filter_map(entry).any(|(own, value)| own == key && number(value).is_some())
    };
    has_header(&text) && has("ncols") && has("nrows")
}

struct Header<'text> {
    text: &'text str,
    entries: Vec<(&'static str, &'text str)>,
    body: &'text str,
}

impl<'text> Header<'text> {
    fn new(text: &'text str) -> Self {
        let mut header = Self { text, entries: Vec::new(), body: &text[text.len()..] };
        for line in lines(text).skip_while(|line| entry(line).is_none()) {
            match entry(line) {
                Some(entry) => header.entries.push(entry),
                None if line.trim_matches(is_gap).is_empty()
                    || line.trim_start().starts_with('#') => {}
                None => return Self { body: &text[text::offset(text, line)..], ..header },
            }
        }
        header
    }

    fn error(&self, part: &str, cause: FormatError) -> TerrainError {
        locate(self.text, part, cause).into()
    }

    /// The value of a key, if `accept` takes it.
    fn find(
        &self,
        key: &str,
        expected: &'static str,
        accept: fn(f64) -> bool,
    ) -> Result<Option<f64>, TerrainError> {
        let Some(&(_, value)) = self.entries.iter().find(|it| it.0 == key) else { return Ok(None) };
        let refusal = || self.error(value, FormatError::Unexpected(excerpt(value), expected));
        number(value).filter(|&number| accept(number)).map(Some).ok_or_else(refusal)
    }

    fn count(&self, key: &'static str) -> Result<u64, TerrainError> {
        let count =
            self.find(key, "a whole number from 1 up", |it| it >= 1.0 && it.fract() == 0.0)?;
        Ok(count.ok_or_else(|| self.error(self.body, FormatError::MissingKey(key)))? as u64)
    }

    fn place(&self, rows: usize) -> Result<Place, TerrainError> {
        let size = |key| self.find(key, "a cell size above 0", |it| (1e-15..1e12).contains(&it));
        let missing = || self.error(self.body, FormatError::MissingKey("cellsize"));
        let width = size("dx")?.or(size("cellsize")?).ok_or_else(missing)?;
        let height = size("dy")?.unwrap_or(width);
        let edge = |corner, center, side: f64| {
            let coordinate = |key| self.find(key, "a coordinate", |it| it.abs() < 1e14);
            let from_center = coordinate(center)?.map(|center| center - side / 2.0);
            Ok::<_, TerrainError>(coordinate(corner)?.or(from_center).unwrap_or(0.0))
        };
        let (left, bottom) =
            (edge("xllcorner", "xllcenter", width)?, edge("yllcorner", "yllcenter", height)?);
        Ok(Place::new(
            [left, width, 0.0, bottom + rows as f64 * height, 0.0, -height],
            CellUnit::Unknown,
        ))
    }
}

pub fn read(text: &str) -> Result<Found, TerrainError> {
    let header = Header::new(text);
    let (columns, rows) = checked_size(header.count("ncols")?, header.count("nrows")?)?;
    let (cells, place) = (columns * rows, header.place(rows)?);
    let declared = |key| header.find(key, "a number", |_| true);
    let nodata = declared("nodata_value")?.or(declared("nodata")?);
    if header.body.len() < 2 * cells - 1 {
        return Err(TerrainError::CutShort(columns, rows));
    }

    // A comma is a decimal mark unless the heights are too few without it as a separator.
    let is_listed = header.body.contains(',')
        && header.body.split(is_gap).filter(|it| !it.is_empty()).count() < cells;
    let words = header.body.split(|it| is_gap(it) || (is_listed && it == ','));
    let mut numbers = Numbers::default();
    for word in words.map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty()) {
        if numbers.len() == cells {
            return Err(header.error(word, FormatError::TooMany(cells)));
        }
        numbers.push(word).map_err(|cause| header.error(word, cause))?;
    }
    if numbers.len() < cells {
        let end = &text[text.trim_end().len()..];
        return Err(header.error(end, FormatError::TooFew(numbers.len(), cells)));
    }
    let mut map = numbers.into_map(columns)?;
    map.place = place;
    map.set_nodata(nodata);
    Ok((super::Header { declares_nodata: nodata.is_some(), ..super::Header::of(&map) }, map))
}

/// The transform of `map`, unless its rows run askew, which this format cannot say.
pub fn transform_of(map: &Map) -> io::Result<[f64; 6]> {
    match map.place.transform.unwrap_or([0.0, 1.0, 0.0, map.rows as f64, 0.0, -1.0]) {
        transform @ [_, _, 0.0, _, 0.0, _] => Ok(transform),
        _ => Err(io::Error::other(
            "Esri ASCII needs rows that run from west to east, and this map is turned; .tif can hold it",
        )),
    }
}

/// The format has north at the top and west on the left, so a map that is stored otherwise is flipped.
pub fn write(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    let map = sheet.map;
    let [x, across, _, y, _, down] = transform_of(map)?;
    let (width, height) = (across.abs(), down.abs());
    let left = x.min(x + map.columns as f64 * across);
    writeln!(out, "ncols {}\nnrows {}", map.columns, map.rows)?;
    writeln!(out, "xllcorner {left}\nyllcorner {}", y.min(y + map.rows as f64 * down))?;
    // Most programs know only `cellsize`, and sizes in degrees often differ by rounding alone.
    if (width - height).abs() <= 1e-12 * width {
        writeln!(out, "cellsize {height}")?;
    } else {
        writeln!(out, "dx {width}\ndy {height}")?;
    }
    let is_float = sheet.number_type.kind() == Kind::Float;
    let nodata = sheet.nodata.or((is_float && sheet.has_missing).then_some(USUAL_NODATA));
    if let Some(nodata) = nodata {
        writeln!(out, "NODATA_value {}", sheet.number_type.spell(nodata))?;
    }
    Sheet { reverses_rows: down > 0.0, reverses_columns: across < 0.0, ..*sheet }
        .write_text(nodata, " ", out)
}

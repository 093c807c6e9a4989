//! Maps that are read or written some rows at a time.

use std::io;
use std::ops::Range;
use std::path::Path;

use ghostline_core::kind::{Folders, Sink, Source};

use super::{Beside, Header, MapFormat, Read, Sheet, Sidecar, geotiff, npy};
use crate::grid::checked_size;
use crate::{Map, TerrainError};

/// Where the cells of a map lie.
pub trait Cells {
    /// The numbers of some rows as they are stored, without those that their own file says are no data.
    fn read(&mut self, rows: Range<usize>) -> Result<Map, TerrainError>;

    /// Reading fewer rows than this does some work in vain.
    fn rows_at_once(&self) -> usize {
        1
    }

    /// What the user should know about the cells that have been read.
    fn remark(&self) -> Option<String> {
        None
    }
}

/// A map whose cells are still in its files.
pub struct Stored<'file> {
    pub header: Header,
    pub(super) cells: Box<dyn Cells + 'file>,
}

impl<'file> Stored<'file> {
    /// It has yet to be [settled](Self::settled).
    pub fn open(
        format: MapFormat,
        file: Box<dyn Source + 'file>,
        beside: Beside<'_>,
    ) -> Result<Self, TerrainError> {
        let mut stored = match format {
            MapFormat::GeoTiff => geotiff::open(file)?,
            MapFormat::Npy => npy::open(file)?,
            _ => return Err(TerrainError::Unsupported("this format".to_owned(), "a GeoTIFF")),
        };
        stored.header.take_sidecars(beside)?;
        if format == MapFormat::GeoTiff && stored.header.place.transform.is_none() {
            stored.header.note("the file gives no cell size, so a cell counts as 1 x 1".into());
        }
        Ok(stored)
    }

    /// Opens the file at `path`, with its sidecars.
    pub fn at(path: &Path, format: MapFormat, folders: &Folders) -> Result<Self, TerrainError> {
        let beside = |sidecar: Sidecar| (folders.beside)(path, &sidecar.names_beside(path));
        Self::open(format, (folders.open)(path)?, &beside)
    }

    pub fn settled(mut self) -> Self {
        self.header.settle();
        self
    }

    pub fn rows_at_once(&self) -> usize {
        self.cells.rows_at_once()
    }

    /// The numbers of some rows as they are stored, without any that are said to be no data.
    pub(super) fn numbers(&mut self, rows: Range<usize>) -> Result<Map, TerrainError> {
        checked_size(self.header.columns as u64, rows.len() as u64)?;
        let mut part = self.cells.read(rows.clone())?;
        if let Some(remark) = self.cells.remark() {
            self.header.note(remark.into());
        }
        self.header.hide(&mut part, rows.start).map(|()| part)
    }

    /// The heights of some rows. They have the place of the whole map.
    pub fn part(&mut self, rows: Range<usize>) -> Result<Map, TerrainError> {
        let mut part = self.numbers(rows)?;
        self.header.interpret(&mut part).map(|()| part)
    }

    pub fn whole(mut self) -> Result<Read, TerrainError> {
        let map = self.part(0..self.header.rows)?;
        Ok(Read { terrain: map.into(), notices: self.header.notices })
    }
}

/// Writes one sheet under another, and gives the same bytes as one sheet of them all would.
pub struct PartWriter {
    pub format: MapFormat,
    /// Those of the whole map, and those that have been written.
    rows: usize,
    written: usize,
    tiff: Option<geotiff::Writer>,
}

impl PartWriter {
    /// All but the last of the sheets must have a multiple of this many rows.
    pub const ROWS: usize = geotiff::Writer::TILE;

    /// For a map of so many `rows`, unless the format can only be written whole.
    pub fn new(format: MapFormat, rows: usize) -> Option<Self> {
        let can = matches!(format, MapFormat::GeoTiff | MapFormat::Npy);
        can.then_some(Self { format, rows, written: 0, tiff: None })
    }

    pub fn add(&mut self, sheet: &Sheet<'_>, mut out: &mut dyn Sink) -> io::Result<()> {
        match (self.written, self.format) {
            (0, MapFormat::GeoTiff) => {
                self.tiff = Some(geotiff::Writer::begin(sheet, self.rows, out)?)
            }
            (0, _) => npy::write_head(sheet, self.rows, &mut out)?,
            _ => {}
        }
        match &mut self.tiff {
            Some(tiff) => tiff.add(sheet, out)?,
            None => npy::write_rows(sheet, &mut out)?,
        }
        self.written += sheet.map.rows;
        self.tiff
            .take_if(|_| self.written == self.rows)
            .map_or(Ok(()), |tiff| tiff.finish(sheet, out))
    }
}

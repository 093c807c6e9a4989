//! Writes a GeoTIFF, whole or some rows at a time.

use std::io::{self, Cursor, Seek, Write};
use std::ops::Range;

use flate2::write::ZlibEncoder;
use ghostline_core::threads::in_pool;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tiff::encoder::{TiffKindBig, TiffKindStandard};

use super::head::{Chunking, head};
use super::predictor::Predictor;
use crate::format::Sheet;

const STRIP_BYTES: usize = 64 << 10;
/// A plain TIFF counts its bytes in 32 bits.
const BIG_FROM: u64 = 4_000_000_000;
const DEFLATE_LEVEL: u32 = 1;

/// How a GeoTIFF is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compression {
    /// In tiles, with Deflate and a predictor.
    #[default]
    Deflate,
    /// In plain strips, which every program reads.
    None,
}

/// The directory comes first, so that a reader on a network need not look for it. It says where the tiles lie,
/// and so is written last, in room that has been left for it.
pub struct Writer {
    rows: usize,
    chunking: Chunking,
    is_big: bool,
    /// Those of all the chunks, of which the tiles that have yet to be written are empty.
    places: Vec<Range<u64>>,
    written: usize,
    end: u64,
}

pub fn write(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    if sheet.compression == Compression::None {
        return Writer::begin(sheet, sheet.map.rows, &mut out)?.add(sheet, &mut out);
    }
    // What is written to may be a pipe, in which there is no going back.
    let mut file = Cursor::new(Vec::new());
    let mut writer = Writer::begin(sheet, sheet.map.rows, &mut file)?;
    writer.add(sheet, &mut file)?;
    writer.finish(sheet, &mut file)?;
    out.write_all(file.get_ref())
}

impl Writer {
    /// All but the last of the sheets that are added must have a multiple of this many rows.
    pub const TILE: usize = 256;

    /// Begins an image of so many `rows` that are like those of `sheet`.
    pub fn begin(sheet: &Sheet<'_>, rows: usize, out: &mut dyn Write) -> io::Result<Self> {
        let (columns, width) = (sheet.map.columns, sheet.number_type.bytes());
        let (chunking, count, chunk_bytes) = if sheet.compression == Compression::None {
            let height = (STRIP_BYTES / (columns * width)).clamp(1, rows);
            (Chunking::Strips(height), rows.div_ceil(height), height * columns * width)
        } else {
            let [across, down] = [columns, rows].map(|it| Self::TILE.min(it.next_multiple_of(16)));
            let count = columns.div_ceil(across) * rows.div_ceil(down);
            (Chunking::Tiles(across, down), count, across * down * width)
        };
        let is_big = count as u64 * chunk_bytes as u64 >= BIG_FROM;
        let mut own =
            Self { rows, chunking, is_big, places: vec![0..0; count], written: 0, end: 0 };
        own.end = own.head(sheet)?.len().next_multiple_of(16) as u64;
        if sheet.compression == Compression::None {
            let last = own.end + rows as u64 * (columns * width) as u64;
            for (start, place) in (own.end..).step_by(chunk_bytes).zip(&mut own.places) {
                *place = start..last.min(start + chunk_bytes as u64);
            }
        }
        let mut head = own.head(sheet)?;
        head.resize(own.end as usize, 0);
        out.write_all(&head).map(|()| own)
    }

    fn head(&self, sheet: &Sheet<'_>) -> io::Result<Vec<u8>> {
        let head = if self.is_big { head::<TiffKindBig> } else { head::<TiffKindStandard> };
        head(sheet, self.rows, self.chunking, &self.places).map_err(io::Error::other)
    }

    /// Writes the rows of `sheet` under those before.
    pub fn add(&mut self, sheet: &Sheet<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Chunking::Tiles(across, down) = self.chunking else {
            return sheet.write_bytes(sheet.nodata, out);
        };
        let (width, predictor) =
            (sheet.number_type.bytes(), Predictor::for_numbers(sheet.number_type));
        // Tiles are whole even where they reach past the map.
        let line_bytes = sheet.map.columns.next_multiple_of(across) * width;
        let mut band = vec![0; line_bytes * down];
        for top in (0..sheet.map.rows).step_by(down) {
            let pack = |band: &[u8], tile: usize| {
                let mut stored = vec![0; across * down * width];
                for (line, stored) in band.chunks(line_bytes).zip(stored.chunks_mut(across * width))
                {
                    predictor.apply(&line[tile * stored.len()..][..stored.len()], width, stored);
                }
                let mut packed =
                    ZlibEncoder::new(Vec::new(), flate2::Compression::new(DEFLATE_LEVEL));
                packed.write_all(&stored).and_then(|()| packed.finish())
            };
            let tiles: Vec<io::Result<Vec<u8>>> = in_pool(|| {
                let lines = band.par_chunks_mut(line_bytes).enumerate();
                lines.for_each_init(Vec::new, |numbers, (line, bytes)| match top + line {
                    row if row < sheet.map.rows => sheet.encode(row, sheet.nodata, numbers, bytes),
                    _ => bytes.fill(0),
                });
                (0..sheet.map.columns.div_ceil(across))
                    .into_par_iter()
                    .map(|it| pack(&band, it))
                    .collect()
            });
            for tile in tiles {
                let tile = tile?;
                out.write_all(&tile)?;
                self.places[self.written] = self.end..self.end + tile.len() as u64;
                (self.written, self.end) = (self.written + 1, self.end + tile.len() as u64);
            }
        }
        Ok(())
    }

    /// The `sheet` may be any of those that have been added.
    pub fn finish(
        self,
        sheet: &Sheet<'_>,
        out: &mut (impl Write + Seek + ?Sized),
    ) -> io::Result<()> {
        out.rewind()?;
        out.write_all(&self.head(sheet)?)
    }
}

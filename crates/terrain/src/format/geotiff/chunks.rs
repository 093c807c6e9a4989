//! The strips or tiles of an image.

use ghostline_core::threads::in_pool;
use rayon::prelude::*;
use tiff::tags::Tag;

use super::codec::{Codec, Predictor};
use super::{Directory, damaged};
use crate::grid::{checked_size, zeroed};
use crate::map::{Heights, with_cells};
use crate::number::{ByteOrder, Kind, NumberType};
use crate::{Height, TerrainError};

pub struct Chunks<'file> {
    pub columns: usize,
    pub rows: usize,
    pub number_type: NumberType,
    /// Fewer than the number type has if the samples are packed.
    bits: usize,
    order: ByteOrder,
    codec: Codec,
    predictor: Predictor,
    /// The columns and rows of a chunk.
    size: (usize, usize),
    /// Row by row. One that was left out is empty.
    data: Vec<&'file [u8]>,
}

impl<'file> Chunks<'file> {
    /// Checks that the file can hold what the directory promises.
    pub fn new(directory: &mut Directory<'_>, bytes: &'file [u8]) -> Result<Self, TerrainError> {
        let (columns, rows) = directory.dimensions()?;
        let (columns, rows) = checked_size(columns.into(), rows.into())?;
        let mut number = |tag, default: u64| {
            let numbers = directory.find_tag_unsigned_vec::<u64>(tag)?;
            Ok::<_, TerrainError>(numbers.and_then(|it| it.first().copied()).unwrap_or(default))
        };
        let bands = number(Tag::SamplesPerPixel, 1)?;
        if bands != 1 {
            let expected = "one band of heights, which `gdal_translate -b 1` gives";
            return Err(TerrainError::Unsupported(
                format!("an image with {bands} bands"),
                expected,
            ));
        }
        if number(Tag::FillOrder, 1)? != 1 {
            return Err(TerrainError::Unsupported(
                "a reversed order of bits".to_owned(),
                "FillOrder 1",
            ));
        }
        let bits = number(Tag::BitsPerSample, 1)? as usize;
        let number_type = number_type(number(Tag::SampleFormat, 1)?, bits)?;
        let codec = Codec::numbered(number(Tag::Compression, 1)?)?;
        let predictor = Predictor::numbered(number(Tag::Predictor, 1)?, codec);
        let (size, tags) = match number(Tag::TileWidth, 0)? {
            0 => {
                let height = number(Tag::RowsPerStrip, u64::MAX)?.min(rows as u64);
                ((columns as u64, height), [Tag::StripOffsets, Tag::StripByteCounts])
            }
            width => {
                ((width, number(Tag::TileLength, 0)?), [Tag::TileOffsets, Tag::TileByteCounts])
            }
        };
        let size = checked_size(size.0, size.1)?;
        let [starts, lengths] = tags.map(|tag| directory.get_tag_u64_vec(tag));
        let data = starts?.into_iter().zip(lengths?).map(|(start, length)| {
            bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
        });
        let cut_short = TerrainError::CutShort(columns, rows);
        let data = data.collect::<Option<Vec<_>>>().ok_or(cut_short.clone())?;
        let order = if bytes.starts_with(b"MM") { ByteOrder::Big } else { ByteOrder::Little };

        let chunks = Self { columns, rows, number_type, bits, order, codec, predictor, size, data };
        let is_long_enough = |(index, data): (usize, &&[u8])| {
            let lines = size.1.min(rows.saturating_sub(index / chunks.across() * size.1));
            data.is_empty()
                || (lines * chunks.line_bytes()).div_ceil(codec.most_compression()) <= data.len()
        };
        let is_whole = chunks.data.len() >= chunks.across() * rows.div_ceil(size.1)
            && chunks.data.iter().enumerate().all(is_long_enough);
        if is_whole { Ok(chunks) } else { Err(cut_short) }
    }

    fn across(&self) -> usize {
        self.columns.div_ceil(self.size.0)
    }

    fn line_bytes(&self) -> usize {
        (self.size.0 * self.bits).div_ceil(8)
    }

    /// The heights, with `absent` in the chunks that were left out.
    pub fn decode(&self, absent: f64) -> Result<Heights, TerrainError> {
        let mut heights = Heights::zeroed(self.number_type, self.columns * self.rows)?;
        in_pool(|| {
            with_cells!(&mut heights, cells => {
                let bands = cells.par_chunks_mut(self.columns * self.size.1.min(self.rows));
                bands.zip(self.data.par_chunks(self.across())).try_for_each(|(band, chunks)| {
                    chunks.iter().enumerate().try_for_each(|(index, data)| self.place(data, index, band, absent))
                })
            })
        })?;
        Ok(heights)
    }

    /// Decodes the chunk at `index` along a `band` of whole rows.
    fn place<H: Height>(
        &self,
        data: &[u8],
        index: usize,
        band: &mut [H],
        absent: f64,
    ) -> Result<(), TerrainError> {
        let span = index * self.size.0..self.columns.min((index + 1) * self.size.0);
        let lines = band.chunks_mut(self.columns).map(|line| &mut line[span.clone()]);
        if data.is_empty() {
            lines.for_each(|line| line.fill(H::rounded(absent)));
            return Ok(());
        }
        let mut bytes = zeroed(lines.len() * self.line_bytes())?;
        (self.codec.unpack(data, &mut bytes)).map_err(|error| {
            damaged(format_args!("its {:?} data cannot be unpacked: {error}", self.codec))
        })?;
        for (line, bytes) in lines.zip(bytes.chunks_mut(self.line_bytes())) {
            if self.bits == 8 * self.number_type.bytes() {
                let order = self.predictor.undo(bytes, self.number_type.bytes(), self.order);
                self.number_type.decode(bytes, order, line);
            } else {
                unpack_bits(bytes, self.bits, line);
            }
        }
        Ok(())
    }
}

fn number_type(sample_format: u64, bits: usize) -> Result<NumberType, TerrainError> {
    let whole = |kind| NumberType::of(kind, bits / 8).filter(|_| bits.is_multiple_of(8));
    let (found, name) = match sample_format {
        1 if bits < 16 => (NumberType::of(Kind::Unsigned, bits.div_ceil(8)), "unsigned"),
        1 => (whole(Kind::Unsigned), "unsigned"),
        2 => (whole(Kind::Signed), "signed"),
        3 => (whole(Kind::Float), "floating-point"),
        _ => (None, "complex or untyped"),
    };
    let expected = "whole numbers of up to 16, 32 or 64 bits, or floats of 32 or 64";
    found.ok_or_else(|| TerrainError::Unsupported(format!("a {bits}-bit {name} sample"), expected))
}

/// Samples that are not whole bytes come with their highest bit first, in any byte order.
fn unpack_bits<H: Height>(bytes: &[u8], bits: usize, heights: &mut [H]) {
    for (index, height) in heights.iter_mut().enumerate() {
        let digits =
            (index * bits..(index + 1) * bits).map(|bit| bytes[bit / 8] >> (7 - bit % 8) & 1);
        *height = H::rounded(digits.fold(0.0, |number, digit| 2.0 * number + f64::from(digit)));
    }
}

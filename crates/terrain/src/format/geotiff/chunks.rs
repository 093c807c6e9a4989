//! The strips or tiles of an image.

use std::io::SeekFrom;
use std::ops::Range;

use ghostline_core::kind::Source;
use ghostline_core::threads::in_pool;
use rayon::prelude::*;
use tiff::tags::Tag;

use super::codec::Codec;
use super::predictor::Predictor;
use super::{Directory, lerc};
use crate::grid::{checked_sides, checked_size, side_by_side, zeroed};
use crate::map::{Heights, with_cells};
use crate::number::{ByteOrder, Kind, NumberType};
use crate::{Height, TerrainError};

/// About this much is read from the file, and then unpacked on all cores.
const BATCH_BYTES: usize = 16 << 20;
/// Of a chunk that is not compressed, this many lines are read at a time. It may be the whole image.
const PLAIN_LINES: usize = 64;

pub struct Chunks {
    /// The columns and rows of the image.
    pub size: (usize, usize),
    pub number_type: NumberType,
    /// Fewer than the number type has if the samples are packed.
    bits: usize,
    order: ByteOrder,
    codec: Codec,
    /// Whether what the codec gives is a blob of LERC, and not yet the samples.
    is_lerc: bool,
    predictor: Predictor,
    /// The columns and rows of a chunk.
    chunk: (usize, usize),
    /// Where each lies in the file, row by row. One that was left out is empty.
    places: Vec<Range<u64>>,
}

/// Some lines of one chunk.
struct Piece<'cells, H> {
    data: Vec<u8>,
    /// How many lines of the data come before those that are wanted.
    skipped: usize,
    lines: Vec<&'cells mut [H]>,
}

impl Chunks {
    /// Checks that a file of this `length` can hold what the directory promises.
    pub fn new(directory: &mut Directory<'_>, length: u64) -> Result<Self, TerrainError> {
        let (columns, rows) = directory.dimensions()?;
        let size @ (columns, rows) = checked_sides(columns.into(), rows.into())?;
        let (codec, is_lerc) = Codec::of(directory)?;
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
        let predictor = Predictor::numbered(number(Tag::Predictor, 1)?, codec);
        let (chunk, tags) = match number(Tag::TileWidth, 0)? {
            0 => {
                let height = number(Tag::RowsPerStrip, u64::MAX)?.min(rows as u64);
                ((columns as u64, height), [Tag::StripOffsets, Tag::StripByteCounts])
            }
            width => {
                ((width, number(Tag::TileLength, 0)?), [Tag::TileOffsets, Tag::TileByteCounts])
            }
        };
        let chunk = checked_size(chunk.0, chunk.1)?;
        let [starts, lengths] = tags.map(|tag| directory.get_tag_u64_vec(tag));
        let places = starts?.into_iter().zip(lengths?);
        let places = places.map(|(start, length)| start..start.saturating_add(length)).collect();
        let is_big_endian = directory.byte_order() == tiff::tags::ByteOrder::BigEndian;
        let order = if is_big_endian { ByteOrder::Big } else { ByteOrder::Little };

        let own = Self { size, number_type, bits, order, codec, is_lerc, predictor, chunk, places };
        let is_long_enough = |(index, place): (usize, &Range<u64>)| {
            let lines = chunk.1.min(rows.saturating_sub(index / own.across() * chunk.1));
            let least = (lines * own.line_bytes()).div_ceil(codec.most_compression()) as u64;
            place.end <= length && (place.is_empty() || is_lerc || least <= place.end - place.start)
        };
        let is_whole = own.places.len() >= own.across() * rows.div_ceil(chunk.1)
            && own.places.iter().enumerate().all(is_long_enough);
        if is_whole { Ok(own) } else { Err(TerrainError::CutShort(columns, rows)) }
    }

    fn across(&self) -> usize {
        self.size.0.div_ceil(self.chunk.0)
    }

    fn line_bytes(&self) -> usize {
        (self.chunk.0 * self.bits).div_ceil(8)
    }

    fn is_plain(&self) -> bool {
        self.codec == Codec::Plain && !self.is_lerc
    }

    /// Reading fewer rows than this unpacks some in vain.
    pub fn rows_at_once(&self) -> usize {
        if self.is_plain() { 1 } else { self.chunk.1 }
    }

    /// The heights of some `rows`, with `absent` in the chunks that were left out.
    pub fn read(
        &self,
        file: &mut dyn Source,
        rows: Range<usize>,
        absent: f64,
    ) -> Result<Heights, TerrainError> {
        let mut heights = Heights::zeroed(self.number_type, self.size.0 * rows.len())?;
        with_cells!(&mut heights, cells => self.read_into(file, rows, absent, cells))?;
        Ok(heights)
    }

    fn read_into<H: Height>(
        &self,
        file: &mut dyn Source,
        mut rows: Range<usize>,
        absent: f64,
        mut cells: &mut [H],
    ) -> Result<(), TerrainError> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        let unpack = |batch: &mut Vec<Piece<'_, H>>| {
            in_pool(|| batch.par_iter_mut().try_for_each(|piece| self.unpack(piece, absent)))
                .map(|()| batch.clear())
        };
        while !rows.is_empty() {
            let (first, skipped) =
                (rows.start / self.chunk.1 * self.across(), rows.start % self.chunk.1);
            let most = if self.is_plain() { PLAIN_LINES } else { usize::MAX };
            let count = (self.chunk.1 - skipped).min(rows.len()).min(most);
            let band = cells.split_off_mut(..count * self.size.0).unwrap_or_default();
            for (place, lines) in
                self.places[first..].iter().zip(side_by_side(band, self.size.0, self.chunk.0))
            {
                let (mut place, mut skipped) = (place.clone(), skipped);
                if self.is_plain() && !place.is_empty() {
                    place.start += (std::mem::take(&mut skipped) * self.line_bytes()) as u64;
                    place.end = place.start + (count * self.line_bytes()) as u64;
                }
                let mut data = zeroed((place.end - place.start) as usize)?;
                file.seek(SeekFrom::Start(place.start))?;
                file.read_exact(&mut data)?;
                bytes += data.len() + size_of_val(&lines[..]);
                batch.push(Piece { data, skipped, lines });
                if bytes > BATCH_BYTES {
                    bytes = unpack(&mut batch).map(|()| 0)?;
                }
            }
            rows.start += count;
        }
        unpack(&mut batch)
    }

    fn unpack<H: Height>(&self, piece: &mut Piece<'_, H>, absent: f64) -> Result<(), TerrainError> {
        let Piece { data, skipped, lines } = piece;
        if data.is_empty() {
            lines.iter_mut().for_each(|line| line.fill(H::rounded(absent)));
            return Ok(());
        }
        let needed = *skipped + lines.len();
        if self.is_lerc {
            let numbers = lerc::unpack(self.codec, data, self.chunk, needed)?;
            for (line, numbers) in lines.iter_mut().zip(numbers.chunks(self.chunk.0).skip(*skipped))
            {
                line.iter_mut().zip(numbers).for_each(|(cell, &number)| *cell = H::rounded(number));
            }
            return Ok(());
        }
        if self.codec != Codec::Plain {
            let mut bytes = zeroed(needed * self.line_bytes())?;
            self.codec.unpack(data, &mut bytes).map_err(|error| self.codec.fault(error))?;
            *data = bytes;
        }
        let mut scratch = Vec::new();
        for (line, bytes) in lines.iter_mut().zip(data.chunks_mut(self.line_bytes()).skip(*skipped))
        {
            if self.bits == 8 * self.number_type.bytes() {
                let order =
                    self.predictor.undo(bytes, self.number_type.bytes(), self.order, &mut scratch);
                self.number_type.decode(bytes, order, line);
            } else {
                unpack_bits(bytes, self.bits, line);
            }
        }
        *data = Vec::new();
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

//! Undoes a chunk's compression and its predictor.

use std::io::{self, Read};

use weezl::{BitOrder, LzwStatus, decode::Configuration};

use crate::{TerrainError, number::ByteOrder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    Plain,
    Lzw,
    Deflate,
    PackBits,
    Zstandard,
}

impl Codec {
    pub fn numbered(number: u64) -> Result<Self, TerrainError> {
        let name = match number {
            1 => return Ok(Self::Plain),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstandard),
            2..=4 => "CCITT",
            6 | 7 => "JPEG",
            34887 => "LERC",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            _ => &format!("type {number}"),
        };
        let expected = "none, LZW, Deflate, PackBits or Zstandard; `gdal_translate` can convert it";
        Err(TerrainError::Unsupported(format!("{name} compression"), expected))
    }

    /// The most bytes that one byte of a file can stand for.
    pub fn most_compression(self) -> usize {
        match self {
            Self::Plain => 1,
            Self::PackBits => 64,
            Self::Deflate => 1032,
            Self::Lzw => 2731,
            Self::Zstandard => 32768,
        }
    }

    /// Fills `bytes` and reads no further, so padding and a missing end code do no harm.
    pub fn unpack(self, mut data: &[u8], bytes: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Plain => data.read_exact(bytes),
            Self::Deflate => flate2::bufread::ZlibDecoder::new(data).read_exact(bytes),
            Self::Zstandard => ruzstd::decoding::StreamingDecoder::new(data)
                .map_err(io::Error::other)?
                .read_exact(bytes),
            Self::Lzw => lzw(data, bytes),
            Self::PackBits => pack_bits(data, bytes).ok_or(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}

fn lzw(mut data: &[u8], mut bytes: &mut [u8]) -> io::Result<()> {
    let mut decoder = Configuration::with_tiff_size_switch(BitOrder::Msb, 8).build();
    while !bytes.is_empty() {
        let done = decoder.decode_bytes(data, bytes);
        (data, bytes) = (&data[done.consumed_in..], &mut bytes[done.consumed_out..]);
        if !bytes.is_empty() && !matches!(done.status.map_err(io::Error::other)?, LzwStatus::Ok) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}

fn pack_bits(mut data: &[u8], mut bytes: &mut [u8]) -> Option<()> {
    while !bytes.is_empty() {
        let code = usize::from(*data.split_off_first()?);
        let length = bytes.len().min(if code < 128 { code + 1 } else { 257 - code });
        match code {
            ..128 => bytes.split_off_mut(..length)?.copy_from_slice(data.split_off(..length)?),
            128 => {}
            _ => bytes.split_off_mut(..length)?.fill(*data.split_off_first()?),
        }
    }
    Some(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predictor {
    None,
    /// Each sample is stored less the one before.
    Samples,
    /// The samples' highest bytes come first, then their next, and each is stored less the one before.
    Bytes,
}

impl Predictor {
    pub fn numbered(number: u64, codec: Codec) -> Self {
        match (number, codec) {
            (_, Codec::Plain | Codec::PackBits) => Self::None,
            (2, _) => Self::Samples,
            (3, _) => Self::Bytes,
            _ => Self::None,
        }
    }

    /// Restores a `line` of samples of `width` bytes, and gives the byte order that they then have.
    pub fn undo(self, line: &mut [u8], width: usize, order: ByteOrder) -> ByteOrder {
        match self {
            Self::None => return order,
            Self::Samples => {
                line.chunks_mut(width).fold(0, |before: u64, sample| {
                    if order == ByteOrder::Little {
                        sample.reverse();
                    }
                    let own = before
                        .wrapping_add(sample.iter().fold(0, |own, &it| own << 8 | u64::from(it)));
                    sample.copy_from_slice(&own.to_be_bytes()[8 - width..]);
                    own
                });
            }
            Self::Bytes => {
                let sums = line.iter().scan(0, |sum: &mut u8, &byte| {
                    *sum = sum.wrapping_add(byte);
                    Some(*sum)
                });
                for (plane, bytes) in
                    sums.collect::<Vec<_>>().chunks(line.len() / width).enumerate()
                {
                    line[plane..]
                        .iter_mut()
                        .step_by(width)
                        .zip(bytes)
                        .for_each(|(to, from)| *to = *from);
                }
            }
        }
        ByteOrder::Big
    }
}

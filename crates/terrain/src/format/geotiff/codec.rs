//! Undoes a chunk's compression.

use std::io::{self, Read};

use tiff::tags::Tag;
use weezl::{BitOrder, LzwStatus, decode::Configuration};

use super::{Directory, damaged};
use crate::TerrainError;

const LERC: u64 = 34887;
/// Its version, and what is compressed around it.
const LERC_PARAMETERS: Tag = Tag::Unknown(50674);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    Plain,
    Lzw,
    Deflate,
    PackBits,
    Zstandard,
}

impl Codec {
    /// Also says whether there is LERC inside it.
    pub fn of(directory: &mut Directory<'_>) -> Result<(Self, bool), TerrainError> {
        let mut numbers =
            |tag| directory.find_tag_unsigned_vec::<u64>(tag).map(Option::unwrap_or_default);
        match numbers(Tag::Compression)?.first().copied().unwrap_or(1) {
            LERC => match numbers(LERC_PARAMETERS)?.get(1) {
                None | Some(0) => Ok((Self::Plain, true)),
                Some(1) => Ok((Self::Deflate, true)),
                Some(2) => Ok((Self::Zstandard, true)),
                Some(other) => Err(damaged(format_args!("its LERC is packed by method {other}"))),
            },
            number => Ok((Self::numbered(number)?, false)),
        }
    }

    fn numbered(number: u64) -> Result<Self, TerrainError> {
        let name = match number {
            1 => return Ok(Self::Plain),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstandard),
            2..=4 => "CCITT",
            6 | 7 => "JPEG",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            _ => &format!("type {number}"),
        };
        let expected =
            "none, LZW, Deflate, PackBits, Zstandard or LERC; `gdal_translate` can convert it";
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

    pub fn fault(self, error: io::Error) -> TerrainError {
        damaged(format_args!("its {self:?} data cannot be unpacked: {error}"))
    }

    /// Fills `bytes` and reads no further, so padding and a missing end code do no harm.
    pub fn unpack(self, data: &[u8], bytes: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Lzw => lzw(data, bytes),
            Self::PackBits => pack_bits(data, bytes).ok_or(io::ErrorKind::UnexpectedEof.into()),
            _ => self.stream(data)?.read_exact(bytes),
        }
    }

    /// For those that can stand around LERC.
    pub fn stream(self, data: &[u8]) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(data)),
            Self::Zstandard => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(data).map_err(io::Error::other)?)
            }
            _ => Box::new(data),
        })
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

//! From a reader to bytes and text, within the limits.

use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
pub use ghostline_core::kind::LARGEST_FILE;

use crate::{Cause, Error, disk};

/// Holds for a height map that is not in gzip.
pub const LARGEST_MAP: u64 = 9 << 30;
/// A file shows its format within this many bytes.
pub const START_BYTES: u64 = 4096;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The text of a file, under the same rules and limits as a source's.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let name = path.to_string_lossy();
    let file = disk::open(path).map_err(|error| Error::new(&name, error))?;
    with_text(&name, file, |text| Ok(text.to_owned()))
}

/// Gives the text of `reader` to `parse`. An error has `name`, and quotes its line.
pub fn with_text<Parsed>(
    name: &str,
    reader: impl Read,
    parse: impl FnOnce(&str) -> Result<Parsed, Cause>,
) -> Result<Parsed, Error> {
    parse_text(
        name,
        &unpacked(reader, LARGEST_FILE).map_err(|cause| Error::new(name, cause))?,
        parse,
    )
}

pub fn parse_text<Parsed>(
    name: &str,
    bytes: &[u8],
    parse: impl FnOnce(&str) -> Result<Parsed, Cause>,
) -> Result<Parsed, Error> {
    let text = ghostline_core::text::decode(bytes);
    // DOS ended its files with Ctrl-Z.
    parse(text.trim_end_matches('\u{1a}')).map_err(|cause| match text.contains('\0') {
        true => Error::new(name, Cause::NotText),
        false => Error::new(name, cause).quoting(&text),
    })
}

pub fn unpacked(reader: impl Read, limit: u64) -> Result<Vec<u8>, Cause> {
    let bytes = all_of(reader, limit)?;
    // Names are no guide: some files that end in .gz are plain text.
    let is_gzip = bytes.starts_with(&GZIP_MAGIC);
    if !is_gzip {
        return Ok(bytes);
    }
    all_of(MultiGzDecoder::new(&bytes[..]), LARGEST_FILE).map_err(|cause| match cause {
        Cause::Io(error) if error.kind() != io::ErrorKind::OutOfMemory => Cause::DamagedGzip,
        other => other,
    })
}

/// The first bytes of a file as they would be unpacked, from its first bytes as they are.
pub fn unpacked_start(start: &[u8]) -> Vec<u8> {
    if !start.starts_with(&GZIP_MAGIC) {
        return start.to_vec();
    }
    let mut bytes = Vec::new();
    // The gzip is cut off here, and what comes before the cut is all that is wanted.
    let _ = MultiGzDecoder::new(start).take(START_BYTES).read_to_end(&mut bytes);
    bytes
}

pub fn all_of(reader: impl Read, limit: u64) -> Result<Vec<u8>, Cause> {
    let (mut reader, mut bytes) = (reader.take(limit), Vec::new());
    reader.read_to_end(&mut bytes)?;
    if reader.into_inner().read(&mut [0])? == 0 { Ok(bytes) } else { Err(Cause::TooLarge(limit)) }
}

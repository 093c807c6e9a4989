//! GeoTIFF.
//!
//! The `tiff` crate reads and writes the directories. The samples are decoded here, because it
//! misreads sparse tiles and `MinIsWhite`, and rejects some sound LZW tiles and odd sample widths.

mod chunks;
mod codec;
mod tags;
mod writer;

use std::io::Cursor;

use tiff::decoder::{Decoder, Limits};
use tiff::{TiffError, tags::Tag};

use super::Found;
use crate::{Map, TerrainError};
use chunks::Chunks;
pub use writer::write;

type Directory<'file> = Decoder<Cursor<&'file [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The kind of subfile that says which cells of the whole image have data.
const FULL_SIZE_MASK: u32 = 4;
const MOST_SUBFILES: usize = 64;

#[doc(hidden)]
impl From<TiffError> for TerrainError {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(_) => damaged("it is cut short"),
            TiffError::UnsupportedError(feature) => {
                Self::Unsupported(feature.to_string(), "a plain grid of heights")
            }
            _ => damaged(error),
        }
    }
}

fn damaged(reason: impl ToString) -> TerrainError {
    TerrainError::Damaged("TIFF", reason.to_string())
}

fn directory_of(bytes: &[u8]) -> Result<Directory<'_>, TerrainError> {
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(Limits::default()))
}

pub fn read(bytes: &[u8]) -> Result<Found, TerrainError> {
    let mut directory = directory_of(bytes)?;
    let nodata = text(&mut directory, Tag::GdalNodata)?.map(|typed| {
        let refusal = || {
            damaged(format_args!(
                "its no-data value is `{}`",
                ghostline_core::text::excerpt(&typed)
            ))
        };
        ghostline_core::table::number(typed.trim()).ok_or_else(refusal)
    });
    let nodata = nodata.transpose()?;
    let chunks = Chunks::new(&mut directory, bytes)?;
    // As in GDAL, a chunk that was left out holds no data, or zeros if there is no such thing.
    let heights = chunks.decode(if nodata.is_some() { f64::NAN } else { 0.0 })?;
    let map = Map::new(chunks.columns, heights, chunks.number_type)?;
    let mut found = Found { declares_nodata: nodata.is_some(), ..Found::bare(map) };
    tags::read(&mut directory, nodata.is_some_and(f64::is_nan), &mut found)?;
    apply_inner_mask(&mut directory, bytes, &mut found.map)?;
    found.map.set_nodata(nodata);
    found.map.check_exact()?;
    Ok(found)
}

fn apply_inner_mask(
    directory: &mut Directory<'_>,
    bytes: &[u8],
    map: &mut Map,
) -> Result<(), TerrainError> {
    for _ in 0..MOST_SUBFILES {
        // An overview that cannot be read does no harm to the image.
        if !directory.more_images() || directory.next_image().is_err() {
            break;
        }
        if directory.find_tag_unsigned(Tag::NewSubfileType)? == Some(FULL_SIZE_MASK) {
            return apply_mask(directory, bytes, map);
        }
    }
    Ok(())
}

/// Takes away the cells of `map` at which the TIFF in `bytes` has 0.
pub fn apply_mask_file(bytes: &[u8], map: &mut Map) -> Result<(), TerrainError> {
    apply_mask(&mut directory_of(bytes)?, bytes, map)
}

fn apply_mask(
    directory: &mut Directory<'_>,
    bytes: &[u8],
    map: &mut Map,
) -> Result<(), TerrainError> {
    let chunks = Chunks::new(directory, bytes)?;
    if (chunks.columns, chunks.rows) != (map.columns, map.rows) {
        return Err(damaged("the mask is not the size of the map"));
    }
    map.hide(&chunks.decode(0.0)?);
    Ok(())
}

/// Writers put any encoding into tags that should be ASCII.
fn text(directory: &mut Directory<'_>, tag: Tag) -> Result<Option<String>, TerrainError> {
    let mut tags = directory.image_ifd();
    let Some(entry) = tags.find_entry(tag) else { return Ok(None) };
    let mut bytes = vec![0; entry.count().min(1 << 20) as usize];
    tags.find_tag_bytes(tag, &mut bytes, 0)?;
    bytes.truncate(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
    // Byte for byte, since geokeys point into the text.
    Ok(Some(bytes.into_iter().map(|it| if it.is_ascii() { char::from(it) } else { '?' }).collect()))
}

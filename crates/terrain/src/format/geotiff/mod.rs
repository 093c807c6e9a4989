//! GeoTIFF.
//!
//! The `tiff` crate reads and writes the directories. The samples are decoded here, because it
//! misreads sparse tiles and `MinIsWhite`, and rejects some sound LZW tiles and odd sample widths.

mod chunks;
mod codec;
mod keys;
mod writer;

use std::io::Cursor;

use tiff::decoder::{Decoder, Limits};
use tiff::{TiffError, tags::Tag};

use super::Found;
use crate::map::with_cells;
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

pub fn read(bytes: &[u8]) -> Result<Found, TerrainError> {
    let mut directory = Decoder::new(Cursor::new(bytes))?.with_limits(Limits::default());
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
    let mut map = Map::new(chunks.columns, heights, chunks.number_type)?;
    map.place = keys::read(&mut directory, nodata.is_some_and(f64::is_nan))?;
    apply_mask(&mut directory, bytes, &mut map)?;
    map.set_nodata(nodata);
    map.check_exact()?;

    let mut found = Found { declares_nodata: nodata.is_some(), ..Found::bare(map) };
    if found.map.place.keys.as_ref().is_some_and(keys::is_scaled) {
        let notice = "the heights have a scale factor; rain, depths and volumes are in the numbers as stored";
        found.notices.push(notice.to_owned());
    }
    Ok(found)
}

fn apply_mask(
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
            let chunks = Chunks::new(directory, bytes)?;
            if (chunks.columns, chunks.rows) != (map.columns, map.rows) {
                return Err(damaged("its mask is not the size of its image"));
            }
            let mask = chunks.decode(0.0)?;
            with_cells!(&mut map.heights, cells => {
                let hidden = cells.iter_mut().enumerate().filter(|&(cell, _)| mask.at(cell) == 0.0);
                hidden.for_each(|(_, height)| *height = crate::Height::MISSING);
            });
            break;
        }
    }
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

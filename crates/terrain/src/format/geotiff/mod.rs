//! GeoTIFF.
//!
//! The `tiff` crate reads and writes the directories. The samples are decoded here, because it
//! misreads sparse tiles and `MinIsWhite`, and rejects some sound LZW tiles and odd sample widths.

mod chunks;
mod codec;
mod head;
mod lerc;
mod predictor;
mod tags;
mod writer;

use std::io::{BufReader, SeekFrom};
use std::ops::Range;

use ghostline_core::kind::Source;
use tiff::decoder::{Decoder, Limits};
use tiff::{TiffError, tags::Tag};

use super::{Cells, Header, Stored};
use crate::{Map, TerrainError};
use chunks::Chunks;
pub use writer::{Compression, Writer, write};

type Directory<'file> = Decoder<BufReader<&'file mut dyn Source>>;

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

/// The first directory of a `file`, and that file's length.
fn directory_of(file: &mut dyn Source) -> Result<(Directory<'_>, u64), TerrainError> {
    let length = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    Ok((Decoder::new(BufReader::new(file))?.with_limits(Limits::default()), length))
}

struct Image<'file> {
    file: Box<dyn Source + 'file>,
    chunks: Chunks,
    inner_mask: Option<Chunks>,
    nodata: Option<f64>,
}

pub fn open<'file>(mut file: Box<dyn Source + 'file>) -> Result<Stored<'file>, TerrainError> {
    let (mut directory, length) = directory_of(&mut *file)?;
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
    let chunks = Chunks::new(&mut directory, length)?;
    let mut header = Header::new(chunks.size, chunks.number_type);
    header.declares_nodata = nodata.is_some();
    tags::read(&mut directory, nodata.is_some_and(f64::is_nan), &mut header)?;
    let inner_mask = inner_mask(&mut directory, length, chunks.size)?;
    Ok(Stored { header, cells: Box::new(Image { file, chunks, inner_mask, nodata }) })
}

impl Cells for Image<'_> {
    fn read(&mut self, rows: Range<usize>) -> Result<Map, TerrainError> {
        // As in GDAL, a chunk that was left out holds no data, or zeros if there is no such thing.
        let absent = if self.nodata.is_some() { f64::NAN } else { 0.0 };
        let heights = self.chunks.read(&mut *self.file, rows.clone(), absent)?;
        let mut map = Map::new(self.chunks.size.0, heights, self.chunks.number_type)?;
        if let Some(mask) = &self.inner_mask {
            map.hide(&mask.read(&mut *self.file, rows, 0.0)?);
        }
        map.set_nodata(self.nodata);
        map.check_exact().map(|()| map)
    }

    fn rows_at_once(&self) -> usize {
        self.chunks.rows_at_once()
    }
}

fn inner_mask(
    directory: &mut Directory<'_>,
    length: u64,
    size: (usize, usize),
) -> Result<Option<Chunks>, TerrainError> {
    for _ in 0..MOST_SUBFILES {
        // An overview that cannot be read does no harm to the image.
        if !directory.more_images() || directory.next_image().is_err() {
            break;
        }
        if directory.find_tag_unsigned(Tag::NewSubfileType)? == Some(FULL_SIZE_MASK) {
            return chunks_of_mask(directory, length, size).map(Some);
        }
    }
    Ok(None)
}

fn chunks_of_mask(
    directory: &mut Directory<'_>,
    length: u64,
    size: (usize, usize),
) -> Result<Chunks, TerrainError> {
    let chunks = Chunks::new(directory, length)?;
    if chunks.size == size {
        Ok(chunks)
    } else {
        Err(damaged("the mask is not the size of the map"))
    }
}

/// A TIFF of its own, which has 0 where a map has no data.
pub struct Mask(Box<dyn Source>, Chunks);

impl Mask {
    pub fn of_file(mut file: Box<dyn Source>, size: (usize, usize)) -> Result<Self, TerrainError> {
        let (mut directory, length) = directory_of(&mut *file)?;
        let chunks = chunks_of_mask(&mut directory, length, size)?;
        Ok(Self(file, chunks))
    }

    /// Takes away cells from the rows of the map that begin with the `first`.
    pub fn apply(&mut self, part: &mut Map, first: usize) -> Result<(), TerrainError> {
        self.1.read(&mut *self.0, first..first + part.rows, 0.0).map(|mask| part.hide(&mask))
    }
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

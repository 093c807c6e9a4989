//! Grey PNGs, whose shades are heights.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Limits, Transformations};

use super::{Found, Header};
use crate::grid::{checked_size, zeroed};
use crate::number::{ByteOrder, NumberType};
use crate::{Map, TerrainError};

/// Deflate shrinks nothing by more than this.
const MOST_COMPRESSION: usize = 1032;

fn damaged(error: DecodingError) -> TerrainError {
    TerrainError::Damaged("PNG", error.to_string())
}

/// Paint programs save grey as colours or with a palette, so those do too. Clear means no data.
pub fn read(bytes: &[u8]) -> Result<Found, TerrainError> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 256 << 20 });
    decoder.set_transformations(Transformations::EXPAND);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (columns, rows) = checked_size(header.width.into(), header.height.into())?;
    if header.raw_row_length().saturating_mul(rows) / MOST_COMPRESSION > bytes.len() {
        return Err(TerrainError::CutShort(columns, rows));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels =
        zeroed(reader.output_buffer_size().ok_or(TerrainError::OutOfMemory(columns * rows))?)?;
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let number_type =
        if frame.bit_depth == BitDepth::Sixteen { NumberType::U16 } else { NumberType::U8 };
    let has_opacity = matches!(frame.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
    let channels = frame.color_type.samples();

    let (mut heights, mut samples) =
        (zeroed::<f32>(columns * rows)?, vec![0.0; columns * channels]);
    for (heights, line) in heights.chunks_mut(columns).zip(pixels.chunks(frame.line_size)) {
        number_type.decode(line, ByteOrder::Big, &mut samples);
        for (height, pixel) in heights.iter_mut().zip(samples.chunks(channels)) {
            let (shades, opacity) = pixel.split_at(channels - usize::from(has_opacity));
            *height = if opacity == [0.0] { f32::NAN } else { shades[0] };
            if !height.is_nan() && shades.iter().any(|shade| shade != height) {
                return Err(TerrainError::Unsupported(
                    "a PNG in colour".to_owned(),
                    "shades of grey",
                ));
            }
        }
    }
    let map = Map::new(columns, heights.into(), number_type)?;
    Ok((Header::of(&map), map))
}

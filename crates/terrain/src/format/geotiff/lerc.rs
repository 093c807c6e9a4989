//! Esri's Limited Error Raster Compression, in which a chunk is one blob with its own mask.

use std::io::Read;

use super::{codec::Codec, damaged};
use crate::TerrainError;

/// A few bytes can stand for a chunk of any size.
const MOST_CELLS: usize = 1 << 26;

/// The numbers of a chunk of this `size`, with NaN for no data. The last strip of an image may have fewer
/// rows than the others, but no fewer than are `needed`.
pub fn unpack(
    around: Codec,
    data: &[u8],
    size: (usize, usize),
    needed: usize,
) -> Result<Vec<f64>, TerrainError> {
    // Every visitor of the site would download the decoder, for files that are seldom small enough for a browser.
    if cfg!(target_family = "wasm") {
        let expected = "another compression in a browser; the command line and Python read LERC";
        return Err(TerrainError::Unsupported("LERC".to_owned(), expected));
    } else if size.0 * size.1 > MOST_CELLS {
        let found = format!("a chunk of LERC of {} x {} cells", size.0, size.1);
        return Err(TerrainError::Unsupported(
            found,
            "tiles, which `gdal_translate -co TILED=YES` gives",
        ));
    }
    // No blob is much longer than its samples would be as they are.
    let (longest, mut blob) = (9 * (size.0 * size.1) as u64 + 1024, Vec::new());
    let unpacked =
        around.stream(data).and_then(|stream| stream.take(longest).read_to_end(&mut blob));
    unpacked.map_err(|error| around.fault(error))?;

    let fault = |error| damaged(format_args!("its LERC data cannot be unpacked: {error}"));
    let info = blob.starts_with(b"Lerc2 ").then(|| lerc_reader::inspect_first(&blob));
    let fits = info.transpose().map_err(fault)?.is_some_and(|info| {
        (info.width as usize, info.depth) == (size.0, 1)
            && (needed..=size.1).contains(&(info.height as usize))
    });
    if !fits {
        return Err(damaged("its LERC data is not that of one of its chunks"));
    }
    let mut decoded = lerc_reader::decode_first_to_f64(&blob).map_err(fault)?;
    let masked = decoded.pixels.iter_mut().zip(decoded.mask.unwrap_or_default());
    masked.filter(|&(_, is_valid)| is_valid == 0).for_each(|(number, _)| *number = f64::NAN);
    Ok(decoded.pixels)
}

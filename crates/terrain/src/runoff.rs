//! How much of the rain runs off, and does not soak in.

use std::io;

use serde::{Deserialize, Serialize};

use crate::format::{self, Compression, Encoding, MapFormat, Sheet};
use crate::map::{Heights, with_cells};
use crate::{Height, Map, TerrainError, coordinates, place::Place};

/// A cell of the map takes the mean of a finer raster at up to this many points a side.
const MOST_SAMPLES: f64 = 8.0;

/// The same for the whole map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Runoff {
    /// The first depth of the rain, none of which runs off.
    pub loss: f64,
    /// The share of the rest that does.
    pub share: f64,
}

impl Default for Runoff {
    fn default() -> Self {
        Self { loss: 0.0, share: 1.0 }
    }
}

impl Runoff {
    /// The depth that runs off, of one that has `fallen` and may be infinite.
    pub fn of(self, fallen: f64) -> f64 {
        if self.share == 0.0 { 0.0 } else { (fallen - self.loss).max(0.0) * self.share }
    }

    /// The depth that must fall for this one to run off, if any does.
    pub fn rain_for(self, depth: f64) -> Option<f64> {
        Some(self.loss + depth / self.share).filter(|rain| rain.is_finite())
    }
}

/// A share for each cell of a map.
#[derive(Debug, PartialEq)]
pub struct Shares {
    pub name: String,
    /// It has the size of the map and no place, and is 0 where the map has no data.
    pub cells: Map,
}

#[derive(Debug, thiserror::Error)]
pub enum SharesError {
    #[error(transparent)]
    Unreadable(#[from] TerrainError),
    #[error("its coordinate system is {0} as the map's is; `gdalwarp` can convert it")]
    OtherSystem(String),
    #[error("it has {} x {} cells and the map {} x {}, and without a place for both it cannot be resampled", .0.0, .0.1, .1.0, .1.1)]
    OtherSize((usize, usize), (usize, usize)),
    #[error("it has no share for the ground at {0}; it must cover the whole map")]
    Gap(String),
    #[error("it has {0} at {1}; expected shares from 0 to 1")]
    NoShare(f64, String),
}

impl Shares {
    /// Takes a `raster` to the grid of `map`. Also says whether it had another.
    pub fn new(name: String, raster: &Map, map: &Map) -> Result<(Self, bool), SharesError> {
        let is_resampled = !raster.has_the_grid_of(map);
        if let Some(conflict) = map.place.conflict_with(&raster.place) {
            return Err(SharesError::OtherSystem(conflict));
        } else if is_resampled && raster.place.transform.and(map.place.transform).is_none() {
            return Err(SharesError::OtherSize(
                (raster.columns, raster.rows),
                (map.columns, map.rows),
            ));
        }
        let sampler = is_resampled.then(|| sampler(raster, map));
        let share_at = |cell: usize| {
            let share =
                sampler.as_ref().map_or_else(|| raster.heights.at(cell), |sample| sample(cell));
            let place = || coordinates::spelled(map, map.middle(cell));
            match share {
                _ if map.heights.at(cell).is_nan() => Ok(0.0),
                0.0..=1.0 => Ok(share),
                _ if share.is_nan() => Err(SharesError::Gap(place())),
                _ => Err(SharesError::NoShare(share, place())),
            }
        };
        let number_type = raster.height_type().fractional();
        let mut shares = Heights::zeroed(number_type, map.cells())?;
        with_cells!(&mut shares, cells => for (cell, share) in cells.iter_mut().enumerate() {
            *share = Height::rounded(share_at(cell)?);
        });
        Ok((Self { name, cells: Map::new(map.columns, shares, number_type)? }, is_resampled))
    }

    /// A file that [`new`](Self::new) makes the same shares of.
    pub fn to_file(&self) -> io::Result<Vec<u8>> {
        let (cells, mut bytes) = (&self.cells, Vec::new());
        let row = |row, shares: &mut Vec<f64>| cells.heights.copy_to(cells.row_span(row), shares);
        let sheet = Sheet::new(
            cells,
            Encoding::of_heights(cells, false, false),
            false,
            Compression::Deflate,
            &row,
        );
        MapFormat::GeoTiff.write(&sheet, &mut bytes).map(|()| bytes)
    }
}

/// The mean of `raster` over a cell of `map`, or NaN if it has no data there.
fn sampler(raster: &Map, map: &Map) -> impl Fn(usize) -> f64 {
    let side = |place: &Place| {
        let [_, a, b, _, c, d] = place.transform_or_cells();
        (a * d - b * c).abs().sqrt()
    };
    let count = (side(&map.place) / side(&raster.place) - 1e-6).ceil().clamp(1.0, MOST_SAMPLES);
    let offsets = (0..count as u32).map(move |index| (f64::from(index) + 0.5) / count - 0.5);
    move |cell| {
        let (middle, mut sum, mut found) = (map.middle(cell), 0.0, 0.0);
        for (across, down) in offsets.clone().flat_map(|x| offsets.clone().map(move |y| (x, y))) {
            let (x, y) = map.place.locate(middle.x + across, middle.y + down);
            let (column, row) = raster.place.find(x, y);
            // A coarser grid of the same extent is rounded to whole cells, and may end half of one short.
            let inside = |at: f64, cells: usize| {
                let own = at.clamp(0.0, cells as f64 - 0.5);
                if (-0.5..cells as f64 + 0.5).contains(&at) { own } else { at }
            };
            let cell =
                raster.cell_at((inside(column, raster.columns), inside(row, raster.rows)).into());
            let share = cell.map(|it| raster.heights.at(it));
            if let Some(share) = share.filter(|share| !share.is_nan()) {
                (sum, found) = (sum + share, found + 1.0);
            }
        }
        sum / found
    }
}

/// Reads a raster of any format that shows itself, or else a table.
pub fn read_raster(bytes: &[u8], beside: format::Beside<'_>) -> Result<Map, TerrainError> {
    let read = match MapFormat::detect(bytes) {
        Some(MapFormat::Ascii) | None => {
            format::read_text(&ghostline_core::text::decode(bytes), beside)?
        }
        Some(format) => format::read_bytes(format, bytes, "", beside)?,
    };
    Ok(read.terrain.into_map())
}

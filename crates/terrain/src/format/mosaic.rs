//! Many GeoTIFFs as one map. They are laid out by a VRT, or by their own places if they are a folder.

use std::ops::Range;
use std::path::{Path, PathBuf};

use ghostline_core::kind::Folders;

use super::{Cells, Header, MapFormat, Stored};
use crate::grid::checked_sides;
use crate::map::{Heights, with_cells};
use crate::number::NumberType;
use crate::{Height, Map, TerrainError};

/// A tile that is off the map's grid by more than this share of a cell would have to be resampled.
const MOST_MISFIT: f64 = 0.01;
pub(super) const REMEDY: &str = "`gdalwarp` can make one map of such tiles";

/// A rectangle of one file, and where it goes in the map. Each pair is columns and rows.
pub(super) struct Tile {
    pub path: PathBuf,
    pub from: (usize, usize),
    pub to: (usize, usize),
    pub size: (usize, usize),
    /// A number that stands for no data in it, beside its own.
    pub nodata: Option<f64>,
}

pub(super) struct Mosaic {
    /// Where they overlap, the later has its way.
    pub tiles: Vec<Tile>,
    pub folders: Folders,
    pub columns: usize,
    pub number_type: NumberType,
    /// The number to write for no data. With none, it is that of the first tile that has one.
    pub nodata: Option<f64>,
    /// The first tile that has been seen to lie over other heights.
    pub overruler: Option<PathBuf>,
}

pub(super) fn fault(path: &Path, reason: impl ToString) -> TerrainError {
    TerrainError::Tile(path.display().to_string(), reason.to_string())
}

/// The nearest whole number, if that is near enough.
pub(super) fn whole(number: f64) -> Option<i64> {
    ((number - number.round()).abs() <= MOST_MISFIT && number.abs() < 1e12)
        .then(|| number.round() as i64)
}

pub(super) fn open_tile(path: &Path, folders: &Folders) -> Result<Stored<'static>, TerrainError> {
    Stored::at(path, MapFormat::GeoTiff, folders).map_err(|error| fault(path, error))
}

impl Cells for Mosaic {
    fn read(&mut self, rows: Range<usize>) -> Result<Map, TerrainError> {
        let mut heights = Heights::zeroed(self.number_type, self.columns * rows.len())?;
        heights.change(0..heights.len(), |_| f64::NAN);
        for tile in &self.tiles {
            let shared = rows.start.max(tile.to.1)..rows.end.min(tile.to.1 + tile.size.1);
            if shared.is_empty() {
                continue;
            }
            // A file is opened again for each part, since there may be more of them than can be open at once.
            let mut stored = open_tile(&tile.path, &self.folders)?;
            if tile.from.0 + tile.size.0 > stored.header.columns
                || tile.from.1 + tile.size.1 > stored.header.rows
            {
                return Err(fault(&tile.path, "it is smaller than its place in the map"));
            } else if self.number_type.holding(stored.header.number_type) != self.number_type {
                let (own, of_map) = (stored.header.number_type, self.number_type);
                return Err(fault(
                    &tile.path,
                    format_args!("its numbers are {own}, which the map's {of_map} cannot hold"),
                ));
            }
            let first = tile.from.1 + shared.start - tile.to.1;
            let mut part =
                stored.numbers(first..first + shared.len()).map_err(|it| fault(&tile.path, it))?;
            self.nodata = self.nodata.or(part.nodata);
            part.set_nodata(tile.nodata);
            let corner = (shared.start - rows.start) * self.columns + tile.to.0;
            let overrules = with_cells!(&mut heights, cells => paste(&part, tile, &mut cells[corner..], self.columns));
            if overrules {
                self.overruler.get_or_insert_with(|| tile.path.clone());
            }
        }
        let mut map = Map::new(self.columns, heights, self.number_type)?;
        map.set_nodata(self.nodata);
        Ok(map)
    }

    fn remark(&self) -> Option<String> {
        let name = self.overruler.as_ref()?.display();
        Some(format!(
            "tiles such as {name} lie over others that have other heights; took those of the later tile"
        ))
    }
}

/// Lays the ground of a `part` of a `tile` over some `cells`, and says whether it has replaced other ground.
fn paste<H: Height>(part: &Map, tile: &Tile, cells: &mut [H], stride: usize) -> bool {
    let (mut numbers, mut overrules) = (Vec::new(), false);
    for (row, cells) in cells.chunks_mut(stride).enumerate().take(part.rows) {
        let first = row * part.columns + tile.from.0;
        part.heights.copy_to(first..first + tile.size.0, &mut numbers);
        for (cell, &number) in cells.iter_mut().zip(&numbers).filter(|it| !it.1.is_nan()) {
            let former = std::mem::replace(cell, H::rounded(number));
            overrules |= former.is_ground() && former != *cell;
        }
    }
    overrules
}

/// The GeoTIFFs in a folder. A hidden file is none of them, whatever it is called.
pub fn tiles_in(folder: &Path, folders: &Folders) -> Vec<PathBuf> {
    let is_tile = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && (name.ends_with(".tif") || name.ends_with(".tiff"))
    };
    (folders.list)(folder).into_iter().filter(is_tile).collect()
}

/// The tiles must have one coordinate system and one grid. They may overlap, and leave gaps.
pub fn open_folder(folder: &Path, folders: &Folders) -> Result<Stored<'static>, TerrainError> {
    let paths = tiles_in(folder, folders);
    let no_tiles = || {
        TerrainError::Unsupported(
            "a folder with no .tif in it".to_owned(),
            "a file, or the tiles of a map",
        )
    };
    let mut header = open_tile(paths.first().ok_or_else(no_tiles)?, folders)?.header;
    let mut corners = Vec::new();
    for path in &paths {
        let own = open_tile(path, folders)?.header;
        let corner = corner_in(&header, &own).map_err(|reason| {
            fault(path, format_args!("{reason}, beside {}; {REMEDY}", paths[0].display()))
        })?;
        header.number_type = header.number_type.holding(own.number_type);
        header.declares_nodata &= own.declares_nodata;
        corners.push((corner, (own.columns, own.rows)));
    }
    let (left, top) =
        corners.iter().fold((0, 0), |(left, top), &((x, y), _)| (x.min(left), y.min(top)));
    let tile = |(path, ((x, y), size)): (PathBuf, ((i64, i64), _))| Tile {
        path,
        from: (0, 0),
        to: ((x - left) as usize, (y - top) as usize),
        size,
        nodata: None,
    };
    let tiles: Vec<Tile> = paths.into_iter().zip(corners).map(tile).collect();
    let far = |end: fn(&Tile) -> usize| tiles.iter().map(end).max().unwrap_or(0) as u64;
    let (columns, rows) =
        checked_sides(far(|it| it.to.0 + it.size.0), far(|it| it.to.1 + it.size.1))?;
    // That is what becomes of a result that is saved among the tiles.
    if let Some(whole) = tiles.iter().find(|it| it.size == (columns, rows) && tiles.len() > 1) {
        return Err(fault(
            &whole.path,
            "it covers all the others, so it is no tile; move it out of the folder",
        ));
    }

    let (x, y) = header.place.locate(left as f64, top as f64);
    header.place.transform = header.place.transform.map(|[_, a, b, _, c, d]| [x, a, b, y, c, d]);
    (header.columns, header.rows, header.mask, header.band.nodata) = (columns, rows, None, None);
    let (folders, number_type) = (folders.clone(), header.number_type);
    let mosaic = Mosaic { tiles, folders, columns, number_type, nodata: None, overruler: None };
    Ok(Stored { header, cells: Box::new(mosaic) })
}

/// The column and row of the `first` tile's grid at which `tile` begins, or why it does not fit that.
fn corner_in(first: &Header, tile: &Header) -> Result<(i64, i64), String> {
    tile.place.transform.ok_or("it does not say where it lies")?;
    if let Some(conflict) = first.place.conflict_with(&tile.place) {
        return Err(format!("its coordinate system is {conflict}"));
    } else if first.description != tile.description {
        return Err("it has another coordinate system".to_owned());
    } else if (first.band.scaling(), &first.band.unit) != (tile.band.scaling(), &tile.band.unit) {
        return Err("its heights have another scale or unit".to_owned());
    }
    let in_the_grid = |column: usize, row: usize| {
        let (x, y) = tile.place.locate(column as f64, row as f64);
        let (across, down) = first.place.find(x, y);
        (across - column as f64, down - row as f64)
    };
    let (near, far) = (in_the_grid(0, 0), in_the_grid(tile.columns, tile.rows));
    if (whole(far.0 - near.0), whole(far.1 - near.1)) != (Some(0), Some(0)) {
        return Err("its cells have another size".to_owned());
    }
    whole(near.0).zip(whole(near.1)).ok_or("it is shifted by a part of a cell".to_owned())
}

//! What a world can write beside its state.

use std::path::{Path, PathBuf};

use ghostline_core::text::{excerpt, find_named};
use ghostline_terrain::format::MapFormat;
use ghostline_terrain::layers::{self, Layer as Cells};

use crate::format::{EXTENSIONS, Format};
use crate::{
    AnyWorld, Cause, Error,
    save::{Saved, check_file, write_file},
};

/// Something that follows from a state, and can go into a file of its own.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// In lower case.
    pub name: &'static str,
    /// One line on what it holds.
    pub help: &'static str,
    /// The table of lakes has none.
    cells: Option<Cells>,
}

const OF_TERRAIN: &[Layer] = &[
    Layer { name: "depth", help: "The depth of the water in each cell", cells: Some(Cells::Depth) },
    Layer {
        name: "labels",
        help: "Each cell's lake, from 1, or 0 if it is dry",
        cells: Some(Cells::Labels),
    },
    Layer {
        name: "lakes",
        help: "A .csv of each lake's area, volume, depth and spill point",
        cells: None,
    },
    Layer {
        name: "drained",
        help: "The filled surface, with the least gradient that lets its flats drain",
        cells: Some(Cells::Drained),
    },
];

/// The layers that `world` has.
pub fn of(world: &AnyWorld) -> &'static [Layer] {
    if matches!(world, AnyWorld::Terrain(_)) { OF_TERRAIN } else { &[] }
}

fn find(world: &AnyWorld, name: &str, path: &Path) -> Result<(Layer, MapFormat), Cause> {
    let layer = *find_named(of(world), name, |layer| layer.name)
        .map_err(|known| Cause::UnknownLayer(excerpt(name), known))?;
    let suitable = |format: Format| {
        format.of_map().filter(|&it| layer.cells.is_some() || it == MapFormat::Csv)
    };
    let extensions =
        EXTENSIONS.into_iter().filter_map(|(name, format)| suitable(format).map(|_| name));
    let format = Format::of(path).ok().and_then(suitable);
    Ok((layer, format.ok_or_else(|| Cause::Unsuitable(extensions.collect()))?))
}

/// Says beforehand whether [`save_layer`] knows the layer, and a format for it at `path`. Gives the other
/// file that it would write, if there is one.
pub fn check_destination(
    world: &AnyWorld,
    name: &str,
    path: &Path,
) -> Result<Option<PathBuf>, Error> {
    let checked = find(world, name, path).and_then(|_| check_file(world, path));
    checked.map_err(|cause| Error::new(path.display(), cause))
}

/// Saves the layer of `world` that is called `name`, such as a terrain's `depth`, atomically and in
/// the format that the extension of `path` names.
pub fn save_layer(world: &AnyWorld, name: &str, path: impl AsRef<Path>) -> Result<Saved, Error> {
    let path = path.as_ref();
    let written = find(world, name, path).and_then(|(layer, format)| {
        write_file(world, path, |out| match (world, layer.cells) {
            (AnyWorld::Terrain(terrain), Some(cells)) => {
                Ok(layers::write(terrain, cells, format, out)?)
            }
            (AnyWorld::Terrain(terrain), None) => Ok(layers::write_lakes(terrain, out)?),
            _ => Ok(()),
        })
    });
    written.map_err(|cause| Error::new(path.display(), cause))
}

//! The files that lie beside a map's own: what they are called, and which go when the map is replaced.

use std::io;
use std::path::{Path, PathBuf};

use ghostline_terrain::format::Sidecar;

use crate::contents::{LARGEST_FILE, all_of};
use crate::{Cause, disk};

const ALL: [Sidecar; 4] =
    [Sidecar::Projection, Sidecar::WorldFile, Sidecar::Auxiliary, Sidecar::Mask];
/// What GDAL and QGIS have worked out from a raster's cells: overviews, statistics and a mask.
const DERIVED: [&str; 6] = ["ovr", "aux.xml", "msk", "ovr.aux.xml", "msk.ovr", "msk.aux.xml"];

/// The file of this kind that lies beside `map`, if there is one.
fn find(map: &Path, sidecar: Sidecar) -> Option<PathBuf> {
    let unpacked = disk::without_gzip(map);
    let own = unpacked.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (extensions, is_added): (Vec<String>, _) = match sidecar {
        Sidecar::Projection => (vec!["prj".into()], false),
        Sidecar::Auxiliary => (vec!["aux.xml".into()], true),
        Sidecar::Mask => (vec!["msk".into()], true),
        // NumPy has no custom, so its arrays go with the world file of the raster that they came from.
        Sidecar::WorldFile if own == "npy" => {
            (["npyw", "tfw", "pgw", "wld"].map(String::from).into(), false)
        }
        Sidecar::WorldFile => {
            let short = own.chars().take(1).chain(own.chars().last()).chain(['w']).collect();
            (vec![short, own + "w", "wld".into()], false)
        }
    };
    let spellings = extensions.into_iter().flat_map(|it| [it.to_uppercase(), it].into_iter().rev());
    let paths = spellings.flat_map(|extension| {
        [map, &unpacked].map(|it| {
            if is_added {
                it.with_added_extension(&extension)
            } else {
                it.with_extension(&extension)
            }
        })
    });
    paths.into_iter().find(|path| path != map && disk::exists(path))
}

/// All the files that would be read with `map`.
pub fn of(map: &Path) -> impl Iterator<Item = PathBuf> {
    ALL.into_iter().filter_map(|sidecar| find(map, sidecar))
}

/// The contents of the file of this kind that lies beside `map`, if there is one.
pub fn read(map: &Path, sidecar: Sidecar) -> Option<io::Result<Vec<u8>>> {
    let file = disk::open(&find(map, sidecar)?).map_err(Cause::from);
    Some(file.and_then(|file| all_of(file, LARGEST_FILE)).map_err(io::Error::other))
}

/// Makes the `.prj` at `path` say `projection`, for the grid that has just been written to `map`. Returns
/// a notice if the file must stay as it is, and so will mislead whoever reads the grid.
pub fn update_projection(
    path: &Path,
    projection: Option<&str>,
    map: &Path,
    has_replaced: bool,
) -> io::Result<Option<String>> {
    let former = disk::exists(path).then(|| disk::text(path)).transpose()?;
    if former.as_deref().map(str::trim) == projection {
        return Ok(None);
    }
    let shares_it = |other: &Path| {
        other.file_stem() == path.file_stem()
            && ![path, map].map(Path::file_name).contains(&other.file_name())
    };
    let is_shared = former.is_some()
        && disk::list(&path.with_file_name(".")).iter().any(|(other, _)| shares_it(other));
    match projection {
        Some(projection) if !is_shared => {
            disk::save(path, |out| out.write_all(projection.as_bytes()))?
        }
        None if !is_shared && has_replaced => disk::remove(path)?,
        _ => {
            return Ok(Some(format!(
                "{} is not this grid's, but will be taken for it; it was left, as another file may need it",
                path.display()
            )));
        }
    }
    Ok(None)
}

/// Removes what was derived from the raster that `path` held before, as GDAL does. It would otherwise
/// be shown, and read, in place of the new cells.
pub fn remove_derived(path: &Path) -> io::Result<()> {
    let maps = [path.to_owned(), disk::resolved(path)];
    let extensions = DERIVED.into_iter().flat_map(|it| [it.to_owned(), it.to_uppercase()]);
    let derived = extensions
        .flat_map(|extension| maps.each_ref().map(|map| map.with_added_extension(&extension)));
    derived.filter(|path| disk::exists(path)).try_for_each(|path| disk::remove(&path))
}

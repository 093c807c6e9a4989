//! The files that lie beside a world's own: finding them, and keeping them true when that is replaced.

use std::io;
use std::path::{Path, PathBuf};

use ghostline_core::kind::{Folders, SidecarName};

use crate::contents::{LARGEST_FILE, all_of};
use crate::{Cause, disk};

/// The first file beside `main` that has one of these `names`, in lower or in upper case.
pub fn find(main: &Path, names: &[SidecarName]) -> Option<PathBuf> {
    let unpacked = disk::without_gzip(main);
    let paths = |name: &SidecarName| {
        let (extension, beside): (&str, fn(&Path, String) -> PathBuf) = match name {
            SidecarName::Replacing(extension) => (extension, Path::with_extension),
            SidecarName::Following(extension) => (extension, Path::with_added_extension),
        };
        [extension.to_owned(), extension.to_uppercase()]
            .map(|spelling| [main, &unpacked].map(|it| beside(it, spelling.clone())))
    };
    names.iter().flat_map(paths).flatten().find(|path| path != main && disk::exists(path))
}

/// The contents of the file that [`find`] gives.
pub fn read(main: &Path, names: &[SidecarName]) -> Option<io::Result<Vec<u8>>> {
    let file = disk::open(&find(main, names)?).map_err(Cause::from);
    Some(file.and_then(|file| all_of(file, LARGEST_FILE)).map_err(io::Error::other))
}

/// Lets a world read the files that it names in these folders, or in any others that it knows of.
pub fn folders(paths: Vec<PathBuf>) -> Folders {
    let read = |folder: &Path, name: &str| {
        let exact = folder.join(name);
        // Names that come from Windows or a Mac are often in another letter case than their files.
        let is_alike =
            |path: &PathBuf| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let listed = || disk::list(folder).into_iter().map(|(path, _)| path).filter(is_alike).min();
        let file =
            disk::open(&if disk::exists(&exact) { exact } else { listed()? }).map_err(Cause::from);
        let bytes = file.and_then(|file| all_of(file, LARGEST_FILE)).map_err(io::Error::other);
        Some(bytes.map(|bytes| ghostline_core::text::decode(&bytes).into_owned()))
    };
    let list = |folder: &Path| {
        let mut paths = Vec::from_iter(disk::list(folder).into_iter().map(|(path, _)| path));
        paths.sort_unstable();
        paths
    };
    Folders {
        paths,
        read,
        open: |path| Ok(Box::new(disk::open_ordinary(path)?)),
        list,
        beside: self::read,
    }
}

/// Makes the file at `path`, such as a `.prj`, say `text`, for the world that has just been saved to `main`. Returns
/// a notice if the file must stay as it is, and so will mislead whoever reads that.
pub fn update_companion(
    path: &Path,
    text: Option<&str>,
    main: &Path,
    has_replaced: bool,
) -> io::Result<Option<String>> {
    let former = disk::exists(path).then(|| disk::text(path)).transpose()?;
    if former.as_deref().map(str::trim) == text {
        return Ok(None);
    }
    let shares_it = |other: &Path| {
        other.file_stem() == path.file_stem()
            && ![path, main].map(Path::file_name).contains(&other.file_name())
    };
    let is_shared = former.is_some()
        && disk::list(&path.with_file_name(".")).iter().any(|(other, _)| shares_it(other));
    match text {
        Some(text) if !is_shared => disk::save(path, |out| out.write_all(text.as_bytes()))?,
        None if !is_shared && has_replaced => disk::remove(path)?,
        _ => {
            return Ok(Some(format!(
                "{} is not this file's, but will be taken for it; it was left, as another file may need it",
                path.display()
            )));
        }
    }
    Ok(None)
}

/// Removes what other programs have derived from the file that `path` held before, as GDAL does. It would
/// otherwise be shown, and read, in place of the new contents.
pub fn remove_derived(path: &Path, extensions: &[&str]) -> io::Result<()> {
    let names = [path.to_owned(), disk::resolved(path)];
    let extensions = extensions.iter().flat_map(|&it| [it.to_owned(), it.to_uppercase()]);
    let derived = extensions
        .flat_map(|extension| names.each_ref().map(|main| main.with_added_extension(&extension)));
    derived.filter(|path| disk::exists(path)).try_for_each(|path| disk::remove(&path))
}

//! Files: the system's, or in a browser some that are kept in memory. A save happens whole or not at all.

#[cfg_attr(target_family = "wasm", path = "memory.rs")]
mod native;

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::{Compression, write::GzEncoder};
use web_time::{SystemTime, UNIX_EPOCH};

pub use native::*;

const LARGEST_SMALL_FILE: u64 = 1 << 20;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Lets `write` fill a draft, which takes the place of `path` only if all goes well. If the name ends
/// in `.gz`, what is written is compressed.
pub fn save<Done, Error: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<Done, Error>,
) -> Result<Done, Error> {
    native::save(path, |out| {
        let mut packed = None;
        let done = write(match is_gzip(path) {
            true => packed.insert(BufWriter::new(GzEncoder::new(out, Compression::default()))),
            false => out,
        })?;
        if let Some(packed) = packed {
            packed.into_inner().map_err(io::Error::from)?.try_finish()?;
        }
        Ok(done)
    })
}

/// Whether the name of `path` ends in `.gz`.
pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// What `path` would be called once it is unpacked, so that its extension names its format.
pub fn without_gzip(path: &Path) -> PathBuf {
    if is_gzip(path) { path.with_extension("") } else { path.to_owned() }
}

/// The one name of the file that a save to `path` would write, with every link followed, whether or
/// not that file is there yet.
pub fn resolved(path: &Path) -> PathBuf {
    let targets = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.with_file_name("").join(link.read_link().ok()?))
    });
    let target = targets.take(MOST_LINKS).last().unwrap_or_default();
    let in_its_folder =
        || Some(target.with_file_name(".").canonicalize().ok()?.join(target.file_name()?));
    target.canonicalize().ok().or_else(in_its_folder).unwrap_or(target)
}

/// The text of a small file, such as one that holds a preference.
pub fn text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    open(path)?.take(LARGEST_SMALL_FILE).read_to_end(&mut bytes)?;
    Ok(ghostline_core::text::decode(&bytes).into_owned())
}

/// The time since 1970, as [`list`] gives it for a file that is saved now.
pub fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

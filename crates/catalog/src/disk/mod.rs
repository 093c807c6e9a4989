//! Files: the system's, or in a browser some that are kept in memory. A save happens whole or not at all.

#[cfg_attr(target_family = "wasm", path = "memory.rs")]
mod native;

use std::io::{self, Read};
use std::path::Path;

pub use native::*;

const LARGEST_SMALL_FILE: u64 = 1 << 20;

/// The text of a small file, such as one that stands beside a map.
pub fn text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    open(path)?.take(LARGEST_SMALL_FILE).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Fails if there is no folder for a file at `path`, so that no long work is done in vain.
pub fn check_folder(path: &Path) -> io::Result<()> {
    path.with_file_name(".").metadata().map(drop)
}

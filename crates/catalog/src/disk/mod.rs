//! Files: the system's, or in a browser some that are kept in memory. A save happens whole or not at all.

#[cfg_attr(target_family = "wasm", path = "memory.rs")]
mod native;

use std::io;
use std::path::Path;

pub use native::*;

/// The text of a small file, which must be UTF-8.
pub fn text(path: &Path) -> io::Result<String> {
    io::read_to_string(open(path)?)
}

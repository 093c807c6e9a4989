//! Files that leave the page.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::{ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// A name, and what the file holds.
pub type Download = (String, Vec<u8>);

/// Browsers drop most of a burst of downloads, so several go as one archive.
pub fn bundled(mut files: Vec<Download>) -> ZipResult<Option<Download>> {
    let [(first, _), _, ..] = &files[..] else { return Ok(files.pop()) };
    let name = Path::new(first).with_extension("zip").display().to_string();
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(&bytes)?;
    }
    Ok(Some((name, archive.finish()?.into_inner())))
}

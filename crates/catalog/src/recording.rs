//! Recordings as files.

use std::path::Path;

use ghostline_core::{Timeline, World};
use ghostline_render::{ImageFormat, RecordError, Recorded, Recording};

use crate::disk;

/// Records in the format that the extension of `path` names. A picture of a real place gets a world file too.
pub fn save<W: World>(
    world: impl Into<Timeline<W>>,
    path: &Path,
    options: &Recording,
) -> Result<Recorded, RecordError> {
    let format = ImageFormat::of(path).ok_or(RecordError::UnknownFormat)?;
    let recorded = disk::save(path, |out| options.write(world, format, out))?;
    if let Some((path, text)) = ImageFormat::world_file_of(path).zip(recorded.world_file()) {
        disk::save(&path, |out| out.write_all(text.as_bytes()))?;
    }
    Ok(recorded)
}

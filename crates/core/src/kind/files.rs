//! How a world reaches files other than the one that it is handed, though it knows no file system.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::{ReadError, Request, SidecarName};
use crate::{Measures, Notice, Progress};

/// A file that can be read in any order.
pub trait Source: Read + Seek {}
impl<File: Read + Seek> Source for File {}

/// A file that can be written in any order.
pub trait Sink: Write + Seek {}
impl<File: Write + Seek> Sink for File {}

type ReadBeside = fn(&Path, &[SidecarName]) -> Option<io::Result<Vec<u8>>>;

/// Where a world may look for what it knows only by name, such as a rule's table or a map's tiles.
#[derive(Clone, Debug)]
pub struct Folders {
    /// That of its own file, and then those that the user has named.
    pub paths: Vec<PathBuf>,
    /// The text of the file of some name in a folder, if there is such a file.
    pub read: fn(&Path, &str) -> Option<io::Result<String>>,
    /// An ordinary file. A pipe or a device is refused, since it might never end.
    pub open: fn(&Path) -> io::Result<Box<dyn Source>>,
    /// What is in a folder, in the order of the names.
    pub list: fn(&Path) -> Vec<PathBuf>,
    /// The contents of the first of some files that lies beside another.
    pub beside: ReadBeside,
}

/// A file that a user has asked for.
#[derive(Clone, Copy)]
pub struct Wanted<'names> {
    /// With none, it is for the state itself.
    pub layer: Option<&'names str>,
    /// In lower case, with its dot.
    pub extension: &'names str,
}

/// Looks at the file or folder at a path. If that is better not held in memory, and the settings and
/// the wanted files allow it, gives the work that finds its fate by reading it a part at a time.
pub type Streamer =
    fn(&Path, &Request<'_>, &[Wanted<'_>]) -> Result<Option<StreamedFate>, ReadError>;

/// Fills a sink for each of the wanted files. Gives the summary of a steady state, and notices.
pub type StreamedFate =
    Box<dyn FnOnce(&mut [&mut dyn Sink], &Progress) -> Result<(Measures, Vec<Notice>), ReadError>>;

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use ghostline_core::{Timeline, text::excerpt};
use ghostline_life::{PatternFormat, is_apgcode};
use ghostline_terrain::format::{self as maps, Beside, MapFormat};
use serde::{Deserialize, Serialize};

use crate::contents::{LARGEST_FILE, LARGEST_MAP, all_of, parse_text, unpacked, with_text};
use crate::format::{Format, PREFIXES, survey};
use crate::{AnyWorld, Cause, Error, disk, examples};

/// Where a world comes from, as on the command line: a file, an example's name, or something typed in
/// place such as `heights:2,5,1`.
///
/// ```
/// # use ghostline_catalog::Source;
/// let mut timeline = Source::new("soup:64x64").set("torus", 64).set("seed", 7).open()?.timeline;
/// timeline.advance(100);
/// # Ok::<(), ghostline_catalog::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Source {
    name: PathBuf,
    format: Option<String>,
    settings: Vec<(String, String)>,
    contents: Option<Arc<Vec<u8>>>,
}

/// A world that has been opened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened<W = AnyWorld> {
    /// The world, at the source's own step.
    pub timeline: Timeline<W>,
    /// What the user should know about how the source was understood.
    pub notices: Vec<String>,
}

impl Source {
    /// The source called `name`.
    pub fn new(name: impl AsRef<OsStr>) -> Self {
        Self { name: name.as_ref().into(), format: None, settings: Vec::new(), contents: None }
    }

    /// Reads a file as if it had this extension.
    pub fn format(self, extension: impl Into<String>) -> Self {
        Self { format: Some(extension.into()), ..self }
    }

    /// Takes all of `reader` for the source's contents. Its name then only stands in errors,
    /// and gives the format unless [that](Self::format) has been set.
    pub fn contents(self, reader: impl Read) -> Result<Self, Error> {
        let bytes = self
            .own_format()
            .and_then(|format| all_of(reader, largest(format)))
            .map_err(|cause| Error::new(self.name.to_string_lossy(), cause))?;
        Ok(Self { contents: Some(bytes.into()), ..self })
    }

    /// The same source, which no longer needs its file.
    pub(crate) fn in_memory(self) -> Result<Self, Error> {
        let is_example = examples::find(&self.name.to_string_lossy()).is_some();
        match disk::open(&self.name) {
            Ok(file) if self.contents.is_none() && !is_example => self.contents(file),
            _ => Ok(self),
        }
    }

    /// Whether it can be read only once.
    pub(crate) fn is_pipe(&self) -> bool {
        self.name.exists() && !self.name.is_file() && !self.name.is_dir()
    }

    /// Sets a parameter, whatever the source says about it.
    pub fn set(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.settings.push((name.into(), value.to_string()));
        self
    }

    /// Opens the world. An example's name wins over a file's; write `./name` for the file.
    pub fn open(&self) -> Result<Opened, Error> {
        if let Some(contents) = &self.contents {
            return self.read(&contents[..]);
        }
        let name = self.name.to_string_lossy();
        for (prefix, format) in PREFIXES {
            if let Some((start, typed)) = name.split_at_checked(prefix.len())
                && start.eq_ignore_ascii_case(prefix)
            {
                return read(&excerpt(&name), format, typed, &self.settings);
            }
        }
        if let Some(example) = examples::find(&name) {
            let own =
                example.settings.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
            let settings: Vec<_> = own.chain(self.settings.clone()).collect();
            return read(&name, example.format, example.text, &settings);
        }
        if is_apgcode(&name) && !name.contains('.') && !self.name.exists() {
            return read(
                &excerpt(&name),
                Format::Pattern(PatternFormat::Apgcode),
                &name,
                &self.settings,
            );
        }
        let file = disk::open(&self.name).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::new(&name, Cause::NotFound),
            _ => Error::new(&name, error),
        })?;
        self.read_beside(file, &|extension| {
            let read = |extension: &str| disk::text(&self.name.with_extension(extension));
            read(extension).or_else(|_| read(&extension.to_uppercase())).ok()
        })
    }

    /// Opens the world in `reader`. The source's name only gives the format, and stands in errors.
    pub fn read(&self, reader: impl Read) -> Result<Opened, Error> {
        self.read_beside(reader, &|_| None)
    }

    fn own_format(&self) -> Result<Format, Cause> {
        self.format.as_deref().map_or_else(|| Format::of(&self.name), Format::named)
    }

    /// A map may have its georeferencing in files `beside` it.
    fn read_beside(&self, reader: impl Read, beside: Beside<'_>) -> Result<Opened, Error> {
        let name = self.name.to_string_lossy();
        let format = self.own_format().map_err(|cause| Error::new(&name, cause))?;
        let Format::Map(format) = format else {
            return with_text(&name, reader, |text| format.read(text, &self.settings));
        };
        let bytes = unpacked(reader, LARGEST_MAP).map_err(|cause| Error::new(&name, cause))?;
        if format == MapFormat::Ascii {
            let read = |text: &str| survey(maps::read_text(text, beside)?, &self.settings);
            return parse_text(&name, &bytes, read);
        }
        let file_name = self.name.file_name().unwrap_or_default().to_string_lossy();
        let read = maps::read_bytes(format, &bytes, &file_name, beside).map_err(Cause::from);
        read.and_then(|read| survey(read, &self.settings)).map_err(|cause| Error::new(&name, cause))
    }
}

fn largest(format: Format) -> u64 {
    if matches!(format, Format::Map(_)) { LARGEST_MAP } else { LARGEST_FILE }
}

fn read(
    name: &str,
    format: Format,
    text: &str,
    settings: &[(String, String)],
) -> Result<Opened, Error> {
    format.read(text, settings).map_err(|cause| Error::new(name, cause).quoting(text))
}

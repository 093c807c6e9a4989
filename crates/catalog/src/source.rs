use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ghostline_core::{Timeline, text::excerpt};
use ghostline_life::{PatternFormat, is_apgcode};
use ghostline_terrain::format::{self as maps, Beside, MapFormat};
use serde::{Deserialize, Serialize};

use crate::contents::{LARGEST_FILE, LARGEST_MAP, START_BYTES};
use crate::contents::{all_of, parse_text, unpacked, unpacked_start, with_text};
use crate::format::{self, Format, PREFIXES, open_map};
use crate::{AnyWorld, Cause, Error, disk, examples, sidecars};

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

/// A source that needs no file: an example, or something typed in place.
struct Typed {
    format: Format,
    text: String,
    settings: &'static [(&'static str, &'static str)],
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

    /// The same source, which can be opened more than once even if it is a pipe.
    #[doc(hidden)]
    pub fn rereadable(self) -> Result<Self, Error> {
        let is_pipe = self.name.exists() && !self.name.is_file() && !self.name.is_dir();
        if is_pipe { self.in_memory() } else { Ok(self) }
    }

    /// The files that opening it reads: its own, and then those that lie beside a map's.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<PathBuf> {
        let is_file = self.contents.is_none() && self.typed().is_none() && self.name.is_file();
        let is_map = is_file && matches!(self.found_format(), Some(Format::Map(_)));
        let beside = is_map.then(|| sidecars::of(&self.name)).into_iter().flatten();
        is_file.then(|| self.name.clone()).into_iter().chain(beside).collect()
    }

    /// Whether a save to `path` would have the format that this source is read in.
    #[doc(hidden)]
    pub fn has_format_of(&self, path: &Path) -> bool {
        self.found_format().is_some_and(|own| Format::of(path).is_ok_and(|other| own == other))
    }

    /// Writes all that decides which world it opens, for a fingerprint to be made of that.
    #[doc(hidden)]
    pub fn write_identity(&self, out: &mut impl Write) -> io::Result<()> {
        let files = self.files();
        // The folder that a file is named from makes no difference.
        let name =
            if files.is_empty() { Some(self.name.as_os_str()) } else { self.name.file_name() };
        let example = self.typed().map(|typed| (typed.text, typed.settings));
        writeln!(out, "{:?}", (name, &self.format, &self.settings, example))?;
        out.write_all(self.contents.as_ref().map_or(&[], |contents| &contents[..]))?;
        for path in files {
            let length = io::copy(&mut disk::open(&path)?, out)?;
            writeln!(out, "{length} {:?}", path.extension())?;
        }
        Ok(())
    }

    /// Sets a parameter, whatever the source says about it.
    pub fn set(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.settings.push((name.into(), value.to_string()));
        self
    }

    /// Opens the world. An example's name wins over a file's; write `./name` for the file.
    pub fn open(&self) -> Result<Opened, Error> {
        self.open_with_remedies().map(in_words)
    }

    /// Like [`open`](Self::open), with notices whose settings can be spelled in other ways than the command line's.
    #[doc(hidden)]
    pub fn open_with_remedies(&self) -> Result<format::Opened, Error> {
        if let Some(contents) = &self.contents {
            return self.read_beside(&contents[..], &|_| None);
        }
        let name = self.name.to_string_lossy();
        if let Some(Typed { format, text, settings }) = self.typed() {
            let own = settings.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
            let settings: Vec<_> = own.chain(self.settings.clone()).collect();
            let refusal = |cause| Error::new(excerpt(&name), cause).quoting(&text);
            return format.read(&text, &settings).map_err(refusal);
        }
        let file = disk::open(&self.name).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::new(&name, Cause::NotFound),
            _ => Error::new(&name, error),
        })?;
        self.read_beside(file, &|sidecar| sidecars::read(&self.name, sidecar))
    }

    /// What the name stands for, unless that is a file.
    fn typed(&self) -> Option<Typed> {
        let name = self.name.to_string_lossy();
        let plain = |format, text: &str| Typed { format, text: text.to_owned(), settings: &[] };
        for (prefix, format) in PREFIXES {
            if let Some((start, text)) = name.split_at_checked(prefix.len())
                && start.eq_ignore_ascii_case(prefix)
            {
                return Some(plain(format, text));
            }
        }
        if let Some(example) = examples::find(&name) {
            return Some(Typed {
                settings: example.settings,
                ..plain(example.format, example.text)
            });
        }
        let is_apgcode = is_apgcode(&name) && !name.contains('.') && !self.name.exists();
        is_apgcode.then(|| plain(Format::Pattern(PatternFormat::Apgcode), &name))
    }

    /// Opens the world in `reader`. The source's name only gives the format, and stands in errors.
    pub fn read(&self, reader: impl Read) -> Result<Opened, Error> {
        self.read_beside(reader, &|_| None).map(in_words)
    }

    fn own_format(&self) -> Result<Format, Cause> {
        self.format.as_deref().map_or_else(|| Format::of(&self.name), Format::named)
    }

    /// The format of a file that begins with `start`. Maps go by many extensions, such as `.dem`, `.grd`
    /// and `.txt`, so the kind that a map shows itself to be wins over that of its name.
    fn format_of(&self, start: &[u8]) -> Result<Format, Cause> {
        let named = self.own_format();
        let may_be_map = match &named {
            Ok(format) => matches!(format, Format::Map(_) | Format::Numbers),
            Err(cause) => matches!(cause, Cause::UnknownFormat(_)) && self.format.is_none(),
        };
        let shown = may_be_map.then(|| MapFormat::shown_by(&unpacked_start(start))).flatten();
        shown.map_or(named, |format| Ok(Format::Map(format)))
    }

    /// The format that it is read in, if it has contents or is a file.
    fn found_format(&self) -> Option<Format> {
        let start = match &self.contents {
            Some(contents) => start_of(&mut &contents[..]),
            None => start_of(&mut self.name.is_file().then(|| disk::open(&self.name))?.ok()?),
        };
        self.format_of(&start.ok()?).ok()
    }

    /// A map may have its georeferencing in files `beside` it.
    fn read_beside(
        &self,
        mut reader: impl Read,
        beside: Beside<'_>,
    ) -> Result<format::Opened, Error> {
        let name = self.name.to_string_lossy();
        let start = start_of(&mut reader).map_err(|error| Error::new(&name, error))?;
        let format = self.format_of(&start).map_err(|cause| Error::new(&name, cause))?;
        let reader = start.chain(reader);
        let Format::Map(format) = format else {
            return with_text(&name, reader, |text| format.read(text, &self.settings));
        };
        let bytes = unpacked(reader, LARGEST_MAP).map_err(|cause| Error::new(&name, cause))?;
        if format == MapFormat::Ascii {
            let read = |text: &str| open_map(maps::read_text(text, beside)?, &self.settings);
            return parse_text(&name, &bytes, read);
        }
        let file_name = self.name.file_name().unwrap_or_default().to_string_lossy();
        let read = maps::read_bytes(format, &bytes, &file_name, beside).map_err(Cause::from);
        read.and_then(|read| open_map(read, &self.settings))
            .map_err(|cause| Error::new(&name, cause))
    }
}

fn in_words(format::Opened { timeline, notices }: format::Opened) -> Opened {
    Opened { timeline, notices: notices.iter().map(ToString::to_string).collect() }
}

fn largest(format: Format) -> u64 {
    if matches!(format, Format::Map(_)) { LARGEST_MAP } else { LARGEST_FILE }
}

fn start_of(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(START_BYTES).read_to_end(&mut start).map(|_| start)
}

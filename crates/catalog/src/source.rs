use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ghostline_core::kind::{Beside, Folders, Request, TextReader};
use ghostline_core::{Timeline, text::excerpt};
use serde::{Deserialize, Serialize};

use crate::contents::{START_BYTES, all_of, parse_text, unpacked, unpacked_start};
use crate::formats::{self, Reading};
use crate::registry::{self, Entry};
use crate::{AnyWorld, Cause, Error, disk, examples, opening, sidecars};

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
    #[serde(default)]
    is_trusted: bool,
    #[serde(default)]
    folders: Vec<PathBuf>,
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
    entry: &'static Entry,
    read: &'static TextReader,
    text: String,
    settings: &'static [(&'static str, &'static str)],
}

impl Source {
    /// The source called `name`.
    pub fn new(name: impl AsRef<OsStr>) -> Self {
        Self {
            name: name.as_ref().into(),
            format: None,
            settings: Vec::new(),
            contents: None,
            is_trusted: false,
            folders: Vec::new(),
        }
    }

    /// Reads a file as if it had this extension.
    pub fn format(self, extension: impl Into<String>) -> Self {
        Self { format: Some(extension.into()), ..self }
    }

    /// Lets it be a document that holds code, which opening it will run. Only the Python package has those.
    pub fn trusted(self) -> Self {
        Self { is_trusted: true, ..self }
    }

    /// Adds a folder in which to look for what the source only names, such as the table of a Life rule.
    /// That of the source's own file comes first.
    pub fn look_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// For what is no file, the current folder stands in for the file's own.
    fn folders(&self) -> Folders {
        let own = self.name.parent().filter(|it| *it != Path::new("") && self.typed().is_none());
        sidecars::folders([&[own.unwrap_or(Path::new(".")).to_owned()], &self.folders[..]].concat())
    }

    /// Takes all of `reader` for the source's contents. Its name then only stands in errors,
    /// and gives the format unless [that](Self::format) has been set.
    pub fn contents(self, reader: impl Read) -> Result<Self, Error> {
        let bytes = Reading::of(&self.extension())
            .and_then(|reading| all_of(reader, reading.limit()))
            .map_err(|cause| Error::new(self.name.to_string_lossy(), cause))?;
        Ok(Self { contents: Some(bytes.into()), ..self })
    }

    /// Like [`contents`](Self::contents), for what has no name. Unless a format has been set, they must show theirs.
    #[doc(hidden)]
    pub fn nameless_contents(mut self, mut reader: impl Read) -> Result<Self, Error> {
        let start = start_of(&mut reader)
            .map_err(|error| Error::new(self.name.to_string_lossy(), error))?;
        if self.format.is_none() && start.trim_ascii().is_empty() {
            return Err(Error::new(self.name.to_string_lossy(), io::Error::other("it is empty")));
        }
        self.format
            .get_or_insert_with(|| formats::detect_extension(&unpacked_start(&start)).to_owned());
        self.contents(start.chain(reader))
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

    /// The files that opening it reads: its own, and then those that lie beside a map's or are its tiles.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<PathBuf> {
        if self.contents.is_some() || self.typed().is_some() {
            return Vec::new();
        }
        let folders = self.folders();
        let parts = registry::entries().flat_map(|entry| (entry.kind.parts)(&self.name, &folders));
        let (reading, extension) = (self.found_reading(), formats::extension_of(&self.name));
        let formats = reading.iter().flat_map(Reading::formats);
        let beside = formats.flat_map(|format| (format.sidecars)(&extension[1..]));
        ([self.name.clone()].into_iter())
            .chain(beside.filter_map(|names| sidecars::find(&self.name, &names)))
            .chain(parts)
            .filter(|path| path.is_file())
            .collect()
    }

    /// Its file or folder, if that is read as its name and its contents say.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn own_path(&self) -> Option<&Path> {
        let is_plain = self.contents.is_none() && self.format.is_none() && self.typed().is_none();
        Some(&*self.name).filter(|path| is_plain && (path.is_file() || path.is_dir()))
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn settings(&self) -> &[(String, String)] {
        &self.settings
    }

    /// Lends `read` what a reader of its file is told.
    pub(crate) fn with_request<Done>(
        &self,
        beside: Beside<'_>,
        read: impl FnOnce(&Request<'_>) -> Done,
    ) -> Done {
        let file_name = &self.name.file_name().unwrap_or_default().to_string_lossy();
        let (folder, folders) = (self.name.parent().unwrap_or(Path::new("")), &self.folders());
        read(&Request { settings: &self.settings, file_name, folder, beside, folders })
    }

    /// Whether a save to `path` would have the format that this source is read in.
    #[doc(hidden)]
    pub fn has_format_of(&self, path: &Path) -> bool {
        self.found_reading().is_some_and(|reading| reading.has(&formats::extension_of(path)))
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
    pub fn open_with_remedies(&self) -> Result<opening::Opened, Error> {
        if let Some(contents) = &self.contents {
            return self.read_beside(&contents[..], &|_| None);
        }
        let name = self.name.to_string_lossy();
        if let Some(Typed { entry, read, text, settings }) = self.typed() {
            let own = settings.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
            let settings: Vec<_> = own.chain(self.settings.clone()).collect();
            let loaded = read(
                &text,
                &Request {
                    settings: &settings,
                    file_name: "",
                    folder: Path::new(""),
                    beside: &|_| None,
                    folders: &self.folders(),
                },
            );
            let opened = loaded
                .map_err(Cause::of_reader)
                .and_then(|it| opening::begin(entry, it, &settings));
            return opened.map_err(|cause| Error::new(excerpt(&name), cause).quoting(&text));
        }
        let of_folders = |entry: &'static Entry| Some((entry, entry.kind.read_folder.as_ref()?));
        if let Some((entry, read)) =
            registry::entries().find_map(of_folders).filter(|_| self.name.is_dir())
        {
            let loaded = self.with_request(&|_| None, |request| read(&self.name, request));
            let opened = loaded
                .map_err(Cause::of_reader)
                .and_then(|it| opening::begin(entry, it, &self.settings));
            return opened.map_err(|cause| Error::new(&name, cause));
        }
        let file = disk::open(&self.name).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::new(&name, Cause::NotFound),
            _ => Error::new(&name, error),
        })?;
        self.read_beside(file, &|names| sidecars::read(&self.name, names))
    }

    /// What the name stands for, unless that is a file.
    fn typed(&self) -> Option<Typed> {
        let name = self.name.to_string_lossy();
        let plain =
            |entry, read, text: &str| Typed { entry, read, text: text.to_owned(), settings: &[] };
        for entry in registry::entries() {
            for (prefix, read) in &entry.kind.prefixes {
                if let Some((start, text)) = name.split_at_checked(prefix.len())
                    && start.eq_ignore_ascii_case(prefix)
                {
                    return Some(plain(entry, read, text));
                }
            }
        }
        if let Some((entry, example)) = examples::find(&name) {
            return Some(Typed {
                settings: example.settings,
                ..plain(entry, &example.read, example.text)
            });
        }
        let mut codes = registry::entries()
            .flat_map(|entry| entry.kind.codes.iter().map(move |code| (entry, code)));
        codes
            .find_map(|(entry, (recognise, read))| Some(plain(entry, read, recognise(&name)?)))
            .filter(|_| !self.name.exists())
    }

    /// Opens the world in `reader`. The source's name only gives the format, and stands in errors.
    pub fn read(&self, reader: impl Read) -> Result<Opened, Error> {
        self.read_beside(reader, &|_| None).map(in_words)
    }

    fn extension(&self) -> String {
        self.format.as_deref().map_or_else(|| formats::extension_of(&self.name), formats::tidied)
    }

    /// How to read it, given that it begins with `start`.
    fn reading(&self, start: &[u8]) -> Result<Reading, Cause> {
        Reading::of_file(&self.extension(), &unpacked_start(start), self.format.is_some())
    }

    /// How it is read, if it has contents or is a file.
    fn found_reading(&self) -> Option<Reading> {
        let start = match &self.contents {
            Some(contents) => start_of(&mut &contents[..]),
            None => start_of(&mut self.name.is_file().then(|| disk::open(&self.name))?.ok()?),
        };
        self.reading(&start.ok()?).ok()
    }

    /// Like [`read`](Self::read), with the files that would lie `beside` this one.
    #[doc(hidden)]
    pub fn read_beside(
        &self,
        mut reader: impl Read,
        beside: Beside<'_>,
    ) -> Result<opening::Opened, Error> {
        let name = self.name.to_string_lossy();
        let refusal = |cause: Cause| Error::new(&name, cause);
        let start = start_of(&mut reader).map_err(|error| refusal(error.into()))?;
        let reading = self.reading(&start).map_err(refusal)?;
        let bytes = unpacked(start.chain(reader), reading.limit()).map_err(refusal)?;
        let Reading::World(candidates) = reading else {
            return parse_text(&name, &bytes, |text| {
                opening::resume(text, &self.settings, &self.folders(), self.is_trusted)
            });
        };
        let (entry, format) = candidates[0];
        self.with_request(beside, |request| {
            let Some(read) = &format.read_bytes else {
                return parse_text(&name, &bytes, |text| {
                    opening::read_text(&candidates, text, request)
                });
            };
            let loaded = read(&bytes, request).map_err(Cause::of_reader);
            loaded.and_then(|loaded| opening::begin(entry, loaded, &self.settings)).map_err(refusal)
        })
    }
}

fn in_words(opening::Opened { timeline, notices }: opening::Opened) -> Opened {
    Opened { timeline, notices: notices.iter().map(ToString::to_string).collect() }
}

fn start_of(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(START_BYTES).read_to_end(&mut start).map(|_| start)
}

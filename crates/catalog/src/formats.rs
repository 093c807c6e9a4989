//! Which formats a file may have, by its name and by how it begins.

use std::path::Path;

use ghostline_core::kind::Format;

use crate::contents::{LARGEST_FILE, LARGEST_MAP};
use crate::registry::{self, Entry};
use crate::{Cause, disk};

pub const DOCUMENT: &str = ".ghost";
/// Each kind of world that has a format of text tries a file of this extension.
const ANY_TEXT: &str = ".txt";

/// What users are likely to try, and what to tell them it is.
const FOREIGN: [(&str, &str); 3] =
    [(".lua", "a script"), (".nc", "NetCDF"), (".xyz", "a list of points")];

/// A format, with the kind that it belongs to.
pub type Candidate = (&'static Entry, &'static Format);

/// How a file is to be read.
pub enum Reading {
    Document,
    /// By the first of these that suits it. There is at least one.
    World(Vec<Candidate>),
}

fn all() -> impl Iterator<Item = Candidate> + Clone {
    registry::entries()
        .flat_map(|entry| entry.kind.formats.iter().map(move |format| (entry, format)))
}

/// Every extension that can be read, each once.
pub fn extensions() -> Vec<&'static str> {
    let mut known = vec![DOCUMENT];
    for extension in all().flat_map(|(_, format)| &format.extensions) {
        if !known.contains(extension) {
            known.push(extension);
        }
    }
    known
}

/// An extension as it may be typed, in lower case with its dot and without any `.gz`.
pub fn tidied(extension: &str) -> String {
    format!(".{}", extension.to_lowercase().trim_start_matches('.').trim_end_matches(".gz"))
}

pub fn extension_of(path: &Path) -> String {
    tidied(&disk::without_gzip(path).extension().unwrap_or_default().to_string_lossy())
}

/// The extension under which to read a file that has no name, and begins with `start`.
pub fn detect_extension(start: &[u8]) -> &'static str {
    let text: String = String::from_utf8_lossy(start).split_whitespace().collect();
    let shown = all()
        .find(|(_, format)| (format.has_signature)(start))
        .map(|(_, format)| format.extensions[0]);
    if text.contains(r#""format":"ghostline""#) { DOCUMENT } else { shown.unwrap_or(ANY_TEXT) }
}

impl Reading {
    /// For a tidy `extension`.
    pub fn of(extension: &str) -> Result<Self, Cause> {
        let candidates: Vec<_> =
            all().filter(|(_, format)| format.extensions.contains(&extension)).collect();
        match FOREIGN.iter().find(|(foreign, _)| *foreign == extension) {
            _ if extension == DOCUMENT => Ok(Self::Document),
            _ if !candidates.is_empty() => Ok(Self::World(candidates)),
            _ if extension == registry::PYTHON_EXTENSION => Err(Cause::NeedsPython),
            Some((_, what)) => Err(Cause::Foreign(what)),
            None => Err(Cause::UnknownFormat(extensions())),
        }
    }

    /// For a file that begins with `start`. Maps go by many extensions, such as `.dem`, `.grd` and
    /// `.txt`. So the format that a file shows itself to have wins over any other of the same kind of
    /// world, and over an extension that is unknown unless the user has `insisted` on that.
    pub fn of_file(extension: &str, start: &[u8], insisted: bool) -> Result<Self, Cause> {
        let named = Self::of(extension);
        let may_be = |entry: &Entry| match &named {
            Ok(Self::World(candidates)) => {
                candidates.iter().any(|(own, _)| std::ptr::eq(*own, entry))
            }
            Err(Cause::UnknownFormat(_)) => !insisted,
            _ => false,
        };
        let shown = all().find(|(entry, format)| may_be(entry) && (format.has_signature)(start));
        shown.map_or(named, |candidate| Ok(Self::World(vec![candidate])))
    }

    pub fn formats(&self) -> impl Iterator<Item = &'static Format> {
        let candidates = if let Self::World(candidates) = self { &candidates[..] } else { &[] };
        candidates.iter().map(|&(_, format)| format)
    }

    /// The most bytes that such a file may have.
    pub fn limit(&self) -> u64 {
        if self.formats().any(|format| format.is_large) { LARGEST_MAP } else { LARGEST_FILE }
    }

    /// Whether a file of a tidy `extension` is read this way.
    pub fn has(&self, extension: &str) -> bool {
        match self {
            Self::Document => extension == DOCUMENT,
            Self::World(_) => self.formats().any(|format| format.extensions.contains(&extension)),
        }
    }
}

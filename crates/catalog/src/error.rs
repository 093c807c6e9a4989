use std::{fmt, io};

use ghostline_core::text::{self, Located};
use ghostline_core::{InputError, kind::ReadError};
use ghostline_files::{LibraryError, Reason};
use ghostline_life::LifeError;
use ghostline_pinhole::PinholeError;
use ghostline_puddle::PuddleError;
use ghostline_terrain::TerrainError;

use crate::document::DocumentError;

/// Why a source could not be opened or a file saved. It displays the file's name, the cause, and
/// the offending line where there is one.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    name: String,
    cause: Box<Cause>,
    excerpt: Option<String>,
}

/// What went wrong, apart from where.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The source is no file, no example and nothing typed in place.
    #[error(
        "there is no such file or example; `{} examples` lists the examples",
        crate::program_name()
    )]
    NotFound,
    /// The extension, or the format that was named, is not one of these.
    #[error("the format is unknown; expected {}", text::listed(.0, "or"))]
    UnknownFormat(Vec<&'static str>),
    /// The file is of this well-known kind, which cannot be read.
    #[error("{0} is not supported")]
    Foreign(&'static str),
    /// The file is a model in Python or a document of one, and this program has no Python.
    #[error(
        "this program has no Python in it; for a model, `pip install` the wheel of Ghostline, and run the `ghostline` that comes with that"
    )]
    NeedsPython,
    /// The document holds code, and its source is not [trusted](crate::Source::trusted).
    #[error(
        "this document holds a model's code, which would run with all your rights; if you trust it, give --trust, or trust=True in Python"
    )]
    Untrusted,
    /// The world cannot be saved in the format that was asked for, only in these.
    #[error("this can be saved as {}", text::listed(.0, "or"))]
    Unsuitable(Vec<&'static str>),
    /// The world has no layer of the first name, only the others.
    #[error("there is no layer `{}`; this world has {}", .0, text::listed(.1, "and"))]
    UnknownLayer(String, Vec<&'static str>),
    /// The file has more than this many bytes.
    #[error("the file is past the limit of {} MiB, once any gzip is undone", .0 >> 20)]
    TooLarge(u64),
    /// The file should be text, and has zero bytes in it.
    #[error("this is not text; expected UTF-8, or UTF-16 with a byte-order mark")]
    NotText,
    /// The file begins as gzip does, and cannot be unpacked.
    #[error("the file's gzip is damaged or cut off")]
    DamagedGzip,
    /// A setting does not suit the world.
    #[error(transparent)]
    Setting(#[from] InputError),
    /// A `.ghost` document is wrong.
    #[error(transparent)]
    Document(#[from] DocumentError),
    /// A Life pattern is wrong.
    #[error(transparent)]
    Life(#[from] LifeError),
    /// A landscape is wrong.
    #[error(transparent)]
    Puddle(#[from] PuddleError),
    /// A level is wrong.
    #[error(transparent)]
    Pinhole(#[from] PinholeError),
    /// A height map is wrong.
    #[error(transparent)]
    Terrain(#[from] TerrainError),
    /// The reader of a registered kind has refused the file, with an error of its own.
    #[error(transparent)]
    Other(ReadError),
    /// The kind of this name has made a world whose `World::name` is another.
    #[error("the kind `{0}` has made a world of another name; its `World::name` must give \"{0}\"")]
    Misnamed(&'static str),
}

impl Cause {
    /// The errors of the first four worlds have variants of their own, which are promised to users.
    pub(crate) fn of_reader(error: ReadError) -> Self {
        fn variant<Own: std::error::Error + Into<Cause> + 'static>(
            error: ReadError,
        ) -> Result<Cause, ReadError> {
            error.downcast::<Own>().map(|own| (*own).into())
        }
        (variant::<LifeError>(error).or_else(variant::<PuddleError>))
            .or_else(variant::<PinholeError>)
            .or_else(variant::<TerrainError>)
            .unwrap_or_else(Self::Other)
    }
}

impl Error {
    pub(crate) fn new(name: impl ToString, cause: impl Into<Cause>) -> Self {
        Self { name: name.to_string(), cause: Box::new(cause.into()), excerpt: None }
    }

    /// Quotes the line of `text` that the cause points at.
    pub(crate) fn quoting(self, text: &str) -> Self {
        const BEFORE: usize = 50;
        const AFTER: usize = 25;
        let excerpt = self.place().and_then(|(line, column)| {
            let skipped = column.checked_sub(1)?.saturating_sub(BEFORE);
            let characters = text::lines(text).nth(line.checked_sub(1)?)?.chars().skip(skipped);
            let shown: String = characters.take(BEFORE + AFTER).map(text::printable).collect();
            Some(format!("\n  | {shown}\n  | {:>indent$}", '^', indent = column - skipped))
        });
        Self { excerpt, ..self }
    }

    /// What went wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The line and the column, both counted from 1, if the cause lies at one.
    pub fn place(&self) -> Option<(usize, usize)> {
        fn of<Detail>(located: &Located<Detail>) -> Option<(usize, usize)> {
            Some((located.line, located.column))
        }
        match self.cause() {
            Cause::Life(LifeError::Format(located)) => of(located),
            Cause::Puddle(PuddleError::Format(located)) => of(located),
            Cause::Terrain(TerrainError::Format(located)) => of(located),
            Cause::Pinhole(PinholeError::Format(located))
            | Cause::Document(DocumentError::Format(located)) => of(located),
            Cause::Other(error) => of(error.downcast_ref::<Located<String>>()?),
            _ => None,
        }
    }
}

impl From<Error> for LibraryError {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let reason = match *error.cause {
            Cause::NotFound => Reason::NotFound,
            Cause::Untrusted => Reason::Untrusted,
            Cause::Io(error) => Reason::Io(error),
            other => Reason::Contents(other.to_string()),
        };
        Self { message, reason }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}{}", self.name, self.cause, self.excerpt.as_deref().unwrap_or_default())
    }
}

//! One kind of file that holds a world.

use std::io::{self, Write};
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Loaded, Query, ReadError, Request, Untyped, Writer, typed};

/// Makes a world of a text.
pub type Reader<W> = fn(&str, &Request<'_>) -> Result<Loaded<W>, ReadError>;
type Read<Contents> =
    dyn Fn(&Contents, &Request<'_>) -> Result<Loaded<Box<Untyped>>, ReadError> + Send + Sync;
/// Is given the first bytes of a file.
type Signature = Arc<dyn Fn(&[u8]) -> bool + Send + Sync>;
/// A [`Reader`] with its type taken out.
pub type TextReader = Arc<Read<str>>;

/// How well a text suits a format, where several formats share its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It is not of this format.
    No,
    /// It is worth a try, and if that fails the next format gets one.
    Maybe,
    /// It is of this format, so a fault in it is reported as such.
    Surely,
}

/// How a file that lies beside another is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SidecarName {
    /// With this extension in the place of the other's, as `dem.prj` is.
    Replacing(String),
    /// With this extension after the other's, as `dem.tif.msk` is.
    Following(&'static str),
}

/// A format with the type of its world taken out.
pub struct Format {
    /// With their dots.
    pub extensions: Vec<&'static str>,
    /// Reads the file as text, unless it is [`read_bytes`](Self::read_bytes) that is there.
    pub read_text: Option<TextReader>,
    /// Reads a file that is not text.
    pub read_bytes: Option<Arc<Read<[u8]>>>,
    /// Whether a file that begins so has this format, whatever it is called.
    pub has_signature: Signature,
    /// Asked only where another format has the same extension.
    pub fit: fn(&str) -> Fit,
    /// Whether its files may be gigabytes long.
    pub is_large: bool,
    /// For a file of some extension: each file that may be read with it, by all its possible names.
    pub sidecars: fn(&str) -> Vec<Vec<SidecarName>>,
    /// Is given the step. With none, the format can only be read.
    pub write: Option<Writer<u64>>,
    /// Says beforehand whether it can hold a world.
    pub check: Query<io::Result<()>>,
    /// What a user might expect of the file that it cannot keep.
    pub loss: Query<Option<&'static str>>,
    /// The extension of a file that is written with it, and that file's text if the world has any.
    pub companion: Option<(&'static str, Query<Option<String>>)>,
    /// What other programs derive from such a file, by the extensions that they add to its name.
    /// Saving it removes those, since they would go on showing the old contents.
    pub derived: &'static [&'static str],
}

/// Builds a [`Format`] for worlds of one type. Each method gives the field of its name.
#[must_use]
pub struct FormatOf<W>(Format, PhantomData<fn() -> W>);

pub(super) fn text_reader<W: 'static>(
    read: impl Fn(&str, &Request<'_>) -> Result<Loaded<W>, ReadError> + Send + Sync + 'static,
) -> TextReader {
    Arc::new(move |text, request| read(text, request).map(Loaded::untyped))
}

#[expect(missing_docs, reason = "the fields that they give are documented")]
impl<W: 'static> FormatOf<W> {
    fn new(extensions: &[&'static str]) -> Self {
        let format = Format {
            extensions: extensions.to_vec(),
            read_text: None,
            read_bytes: None,
            has_signature: Arc::new(|_| false),
            fit: |_| Fit::Maybe,
            is_large: false,
            sidecars: |_| Vec::new(),
            write: None,
            check: Arc::new(|_| Ok(())),
            loss: Arc::new(|_| None),
            companion: None,
            derived: &[],
        };
        Self(format, PhantomData)
    }

    pub fn text(
        extensions: &[&'static str],
        read: impl Fn(&str, &Request<'_>) -> Result<Loaded<W>, ReadError> + Send + Sync + 'static,
    ) -> Self {
        let mut format = Self::new(extensions);
        format.0.read_text = Some(text_reader(read));
        format
    }

    pub fn bytes(
        extensions: &[&'static str],
        read: impl Fn(&[u8], &Request<'_>) -> Result<Loaded<W>, ReadError> + Send + Sync + 'static,
    ) -> Self {
        let mut format = Self::new(extensions);
        format.0.read_bytes =
            Some(Arc::new(move |bytes, request| read(bytes, request).map(Loaded::untyped)));
        format
    }

    pub fn signature(
        mut self,
        has_signature: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.0.has_signature = Arc::new(has_signature);
        self
    }

    pub fn fit(mut self, fit: fn(&str) -> Fit) -> Self {
        self.0.fit = fit;
        self
    }

    pub fn large(mut self) -> Self {
        self.0.is_large = true;
        self
    }

    pub fn sidecars(mut self, sidecars: fn(&str) -> Vec<Vec<SidecarName>>) -> Self {
        self.0.sidecars = sidecars;
        self
    }

    pub fn written(
        mut self,
        write: impl Fn(&W, u64, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.0.write = Some(Arc::new(move |world, step, out| write(typed(world), step, out)));
        self
    }

    pub fn check(mut self, check: impl Fn(&W) -> io::Result<()> + Send + Sync + 'static) -> Self {
        self.0.check = Arc::new(move |world| check(typed(world)));
        self
    }

    pub fn loss(
        mut self,
        loss: impl Fn(&W) -> Option<&'static str> + Send + Sync + 'static,
    ) -> Self {
        self.0.loss = Arc::new(move |world| loss(typed(world)));
        self
    }

    pub fn companion(mut self, extension: &'static str, text: fn(&W) -> Option<String>) -> Self {
        self.0.companion = Some((extension, Arc::new(move |world| text(typed(world)))));
        self
    }

    pub fn derived(mut self, extensions: &'static [&'static str]) -> Self {
        self.0.derived = extensions;
        self
    }

    pub(super) fn untyped(self) -> Format {
        self.0
    }
}

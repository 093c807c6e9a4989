//! What a program must know of a type of world to open and save it by name.
//!
//! Each world's crate builds a [`Kind`], which is checked against the world's type. What comes out of it
//! is a [`Declaration`], which is plain data with the type taken out, so that one list can hold them all.

mod example;
mod files;
mod format;
mod layer;

use std::any::Any;
use std::error::Error;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Input, Notice};
pub use example::{Example, Recipe};
pub use files::{Folders, Sink, Source, StreamedFate, Streamer, Wanted};
pub use format::{Fit, Format, FormatOf, Reader, SidecarName, TextReader};
pub use layer::{Array, Layer, LayerOf};

/// A world of whichever type its kind has.
pub type Untyped = dyn Any;
/// Names and values of parameters, as a user has typed them.
pub type Settings = [(String, String)];
/// Why a world could not be read, in the world's own error type.
pub type ReadError = Box<dyn Error + Send + Sync>;
/// Writes something of a world, given the step that it is at or the extension of the file.
pub type Writer<With> = Arc<dyn Fn(&Untyped, With, &mut dyn Write) -> io::Result<()> + Send + Sync>;
/// Works something out about a world.
pub type Query<Answer> = Arc<dyn Fn(&Untyped) -> Answer + Send + Sync>;
type TakeFolders = Box<dyn Fn(&mut Untyped, &Folders) + Send + Sync>;
type FolderReader =
    Box<dyn Fn(&Path, &Request<'_>) -> Result<Loaded<Box<Untyped>>, ReadError> + Send + Sync>;
type Compare = Box<dyn Fn(&Untyped, &Untyped) -> Result<Box<Untyped>, ReadError> + Send + Sync>;
/// Gives the contents of the first of some files that lies beside the one that is being read.
pub type Beside<'files> = &'files dyn Fn(&[SidecarName]) -> Option<io::Result<Vec<u8>>>;

/// The most bytes of a file, or of all that an archive holds. A browser has little memory, and holds a file several times over.
pub const LARGEST_FILE: u64 = if cfg!(target_family = "wasm") { 64 << 20 } else { 512 << 20 };

/// What a reader is told, beside the contents of its file.
#[derive(Clone, Copy)]
pub struct Request<'request> {
    /// The user's settings. They are the reader's to apply only if its kind [says so](Kind::applies_settings).
    pub settings: &'request Settings,
    /// The file's name, without its folder. Some formats keep part of their data in the name.
    pub file_name: &'request str,
    /// The file's folder. It is needed only by a file that names others, such as code with its imports, or a list of tiles.
    pub folder: &'request Path,
    /// Reads the files that lie beside this one, such as the `.prj` of a map.
    pub beside: Beside<'request>,
    /// Where to look for files that this one refers to, such as a table of rules.
    pub folders: &'request Folders,
}

/// What a reader gives.
pub struct Loaded<W> {
    /// The world.
    pub world: W,
    /// The step that its file says it is at.
    pub step: u64,
    /// What the user should know about how the file was understood.
    pub notices: Vec<Notice>,
}

impl<W: 'static> Loaded<W> {
    /// At step 0, with nothing to remark.
    pub fn new(world: W) -> Self {
        Self { world, step: 0, notices: Vec::new() }
    }

    fn untyped(self) -> Loaded<Box<Untyped>> {
        Loaded { world: Box::new(self.world), step: self.step, notices: self.notices }
    }
}

/// Finds the text to read in a name that a user has given as a source, if the name is such a one.
pub type Recogniser = fn(&str) -> Option<&str>;

/// Where the studio's quick save puts a world that has a custom of its own for that.
pub struct QuickSave {
    /// Under the user's documents.
    pub folder: &'static str,
    /// The files' name, before their number.
    pub stem: &'static str,
    /// Without its dot.
    pub extension: &'static str,
    /// An example that is replaced by the file of that very name in that folder, if there is one.
    pub replaces: &'static str,
    /// Writes the file.
    pub write: Writer<()>,
}

/// What runs the worlds of a kind whose files are code.
#[derive(Clone, Copy)]
pub struct Interpreter {
    /// Says that a window is about to open on the calling thread, which must never wait for the code.
    pub expect_window: fn(),
    /// Ends any step that has been running for a while, with a failure.
    pub interrupt: fn(),
}

/// An example, and how to make it.
pub struct Shelved {
    /// The heading that it stands under in the gallery.
    pub shelf: &'static str,
    /// What the gallery shows of it.
    pub example: Example,
    /// What its reader is given.
    pub text: &'static str,
    /// They come before the user's own.
    pub settings: &'static [(&'static str, &'static str)],
    /// Makes it.
    pub read: TextReader,
}

/// All that a [`Kind`] has said. Every world that is given to its functions must be of that kind's type.
pub struct Declaration {
    /// As [`World::name`](crate::World::name) gives it.
    pub name: &'static str,
    /// Where several share an extension, they are tried in order.
    pub formats: Vec<Format>,
    /// Sources that are typed in place after a prefix, such as `soup:`.
    pub prefixes: Vec<(&'static str, TextReader)>,
    /// Sources that are typed in place with no prefix. A file of the same name wins over them.
    pub codes: Vec<(Recogniser, TextReader)>,
    /// In the order of the gallery.
    pub examples: Vec<Shelved>,
    /// Of those that have an array, the first is the usual one.
    pub layers: Vec<Layer>,
    /// See [`Kind::in_parts`].
    pub read_folder: Option<FolderReader>,
    /// See [`Kind::in_parts`].
    pub parts: fn(&Path, &Folders) -> Vec<PathBuf>,
    /// See [`Kind::streamed`].
    pub stream: Option<Streamer>,
    /// See [`Kind::compared`].
    pub compare: Option<Compare>,
    /// See [`Kind::remarks`].
    pub remarks: Query<Vec<Notice>>,
    /// With none, a quick save is a document.
    pub quick_save: Option<QuickSave>,
    /// See [`Kind::interpreted`].
    pub interpreter: Option<Interpreter>,
    /// See [`Kind::applies_settings`].
    pub applies_settings: bool,
    /// What to say of settings that come too late for a world that has been made already.
    pub too_late: fn(&Settings) -> Option<Notice>,
    /// See [`Kind::restored`].
    pub take_folders: TakeFolders,
    /// See [`Kind::restored`].
    pub upgrade: fn(u64, &mut Input),
}

/// A type of world, with its examples, its files and its layers. Give it to `register`.
#[must_use]
pub struct Kind<W> {
    declaration: Declaration,
    world: PhantomData<fn() -> W>,
}

/// The catalog gives a kind's functions no worlds but those that bear its name.
fn typed<W: 'static>(world: &Untyped) -> &W {
    world.downcast_ref().expect("two types of world have one name")
}

impl<W: 'static> Kind<W> {
    /// The kind whose worlds give `name` as their [`name`](crate::World::name).
    pub fn new(name: &'static str) -> Self {
        let declaration = Declaration {
            name,
            formats: Vec::new(),
            prefixes: Vec::new(),
            codes: Vec::new(),
            examples: Vec::new(),
            layers: Vec::new(),
            read_folder: None,
            parts: |_, _| Vec::new(),
            stream: None,
            compare: None,
            remarks: Arc::new(|_| Vec::new()),
            quick_save: None,
            interpreter: None,
            applies_settings: false,
            too_late: |_| None,
            take_folders: Box::new(|_, _| {}),
            upgrade: |_, _| {},
        };
        Self { declaration, world: PhantomData }
    }

    /// Adds a world that every command takes by `name`, and that has a card in the studio's gallery
    /// with this `title` and one line of `description`.
    pub fn example(
        mut self,
        name: &'static str,
        title: &'static str,
        description: &'static str,
        make: impl Fn() -> W + Send + Sync + 'static,
    ) -> Self {
        self.declaration.examples.push(Shelved {
            shelf: Example::FIRST_SHELF,
            example: Example::new(name, title, description),
            text: "",
            settings: &[],
            read: format::text_reader(move |_, _| Ok(Loaded::new(make()))),
        });
        self
    }

    /// Adds a kind of text file, by its `extension` with the dot. `read` gets the text of one, unpacked
    /// and decoded, and `write` fills one for `-o`. A `.ghost` document needs neither.
    ///
    /// If `read` refuses a text with a [`Located<String>`](crate::text::Located), the message quotes that line.
    pub fn format<Refusal: Into<ReadError>>(
        self,
        extension: &'static str,
        read: impl Fn(&str) -> Result<W, Refusal> + Send + Sync + 'static,
        write: impl Fn(&W, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let format = FormatOf::text(&[extension], move |text, _| {
            Ok(Loaded::new(read(text).map_err(Into::into)?))
        });
        self.with_format(format.written(move |world, _, out| write(world, out)))
    }

    /// Adds something that `--also NAME=FILE` saves of a state, in a file of this `extension`. `help`
    /// says in one line what it holds.
    pub fn layer(
        self,
        name: &'static str,
        help: &'static str,
        extension: &'static str,
        write: impl Fn(&W, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let layer = LayerOf::new(name, help);
        self.with_layer(layer.data(vec![extension], move |world, _, out| write(world, out)))
    }
}

/// What the built-in worlds need beyond that. It is not promised to stay as it is.
#[doc(hidden)]
impl<W: 'static> Kind<W> {
    pub fn declaration(self) -> Declaration {
        self.declaration
    }

    pub fn with_format(mut self, format: FormatOf<W>) -> Self {
        self.declaration.formats.push(format.untyped());
        self
    }

    pub fn with_layer(mut self, layer: LayerOf<W>) -> Self {
        self.declaration.layers.push(layer.untyped());
        self
    }

    /// Says that a world may be stored as many files. `read` opens a folder of them. `parts` lists those that
    /// the folder or the file at a path stands for, so that no output takes the place of one.
    pub fn in_parts(
        mut self,
        read: fn(&Path, &Request<'_>) -> Result<Loaded<W>, ReadError>,
        parts: fn(&Path, &Folders) -> Vec<PathBuf>,
    ) -> Self {
        self.declaration.read_folder =
            Some(Box::new(move |path, request| read(path, request).map(Loaded::untyped)));
        self.declaration.parts = parts;
        self
    }

    /// Lets `fate` work on a world that is larger than memory.
    pub fn streamed(mut self, stream: Streamer) -> Self {
        self.declaration.stream = Some(stream);
        self
    }

    /// For `--compare`. The function gives its first world, with a summary and layers that tell how that
    /// differs from the second.
    pub fn compared(mut self, compare: fn(&W, &W) -> Result<W, ReadError>) -> Self {
        self.declaration.compare =
            Some(Box::new(move |world, other| Ok(Box::new(compare(typed(world), typed(other))?))));
        self
    }

    /// What the user should know about a world once its settings have been applied.
    pub fn remarks(mut self, remarks: fn(&W) -> Vec<Notice>) -> Self {
        self.declaration.remarks = Arc::new(move |world| remarks(typed(world)));
        self
    }

    pub fn prefix(mut self, prefix: &'static str, read: Reader<W>) -> Self {
        self.declaration.prefixes.push((prefix, format::text_reader(read)));
        self
    }

    pub fn code(mut self, recognise: Recogniser, read: Reader<W>) -> Self {
        self.declaration.codes.push((recognise, format::text_reader(read)));
        self
    }

    pub fn shelf(mut self, shelf: &'static str, recipes: &[Recipe<W>]) -> Self {
        for &Recipe { example, text, settings, read } in recipes {
            let read = format::text_reader(read);
            self.declaration.examples.push(Shelved { shelf, example, text, settings, read });
        }
        self
    }

    /// The `names` are the first four fields of [`QuickSave`].
    pub fn quick_save(
        mut self,
        names: [&'static str; 4],
        write: fn(&W, &mut dyn Write) -> io::Result<()>,
    ) -> Self {
        let [folder, stem, extension, replaces] = names;
        let write: Writer<()> = Arc::new(move |world, (), out| write(typed(world), out));
        self.declaration.quick_save = Some(QuickSave { folder, stem, extension, replaces, write });
        self
    }

    /// Says that its files are code. So a document of it opens only if the user trusts it, and is replayed
    /// from its start however long that takes. The studio opens its file anew whenever that is saved.
    pub fn interpreted(mut self, interpreter: Interpreter) -> Self {
        self.declaration.interpreter = Some(interpreter);
        self
    }

    /// Sets two hooks for opening a document. `take_folders` tells the world where to look for files, as a
    /// reader would have. `upgrade` makes an input mean what it did in the document's format version.
    pub fn restored(
        mut self,
        take_folders: fn(&mut W, &Folders),
        upgrade: fn(u64, &mut Input),
    ) -> Self {
        self.declaration.take_folders = Box::new(move |world, folders| {
            if let Some(world) = world.downcast_mut() {
                take_folders(world, folders);
            }
        });
        self.declaration.upgrade = upgrade;
        self
    }

    /// Says that the settings shape how a source is read, so its readers apply them. Each row of a sweep
    /// is then read anew. `too_late` says what some settings cannot do to a world that has been made.
    pub fn applies_settings(mut self, too_late: fn(&Settings) -> Option<Notice>) -> Self {
        (self.declaration.applies_settings, self.declaration.too_late) = (true, too_late);
        self
    }
}

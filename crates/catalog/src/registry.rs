//! The kinds of world that this program knows.

use std::sync::{LazyLock, PoisonError, RwLock};

use ghostline_core::kind::{Declaration, Example, Folders, Kind, Untyped};
use ghostline_core::{Timeline, World};
use ghostline_files::Shelves;
use serde::{Serialize, de::DeserializeOwned};

use crate::AnyWorld;
use crate::document::{self, DocumentError};

/// A registry is never dropped, so that what it holds can be lent for good. Registering makes a new one.
static REGISTRY: LazyLock<RwLock<&Registry>> = LazyLock::new(|| {
    // Where kinds share an extension, this is also the order in which they try a file.
    let built_in = vec![
        Entry::new(ghostline_pinhole::kind()),
        Entry::new(ghostline_life::kind()),
        Entry::new(ghostline_puddle::kind()),
        Entry::new(ghostline_terrain::kind()),
    ];
    RwLock::new(Registry::new(built_in, 0))
});

/// The one kind of ours that is not in that list, since only the Python package can run it. Other programs
/// know just enough of it to say so.
pub const PYTHON_KIND: &str = "model";
/// The extension of a Python model's file.
pub const PYTHON_EXTENSION: &str = ".py";

struct Registry {
    /// Those of the program's own come first, so that their names and extensions win.
    entries: Vec<&'static Entry>,
    own_kinds: usize,
    shelves: Vec<(&'static str, Vec<Example>)>,
}

/// A timeline from a document, and the step that it has yet to be moved to.
pub type Restored = Result<(Timeline<AnyWorld>, u64), DocumentError>;

/// A kind, with the functions that need to know its type.
pub struct Entry {
    pub kind: Declaration,
    /// Gives `None` for a world of another type.
    pub wrap: fn(Box<Untyped>) -> Option<AnyWorld>,
    /// Whether a world has its type.
    holds: fn(&Untyped) -> bool,
    pub restore: fn(&Declaration, &str, &Folders) -> Restored,
}

impl Entry {
    fn new<W>(kind: Kind<W>) -> &'static Self
    where
        W: World + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        Box::leak(Box::new(Self {
            kind: kind.declaration(),
            wrap: |world| Some(AnyWorld::new(*world.downcast::<W>().ok()?)),
            holds: |world| world.is::<W>(),
            restore: |kind, text, folders| {
                document::read_as(text, &|mut world: W| {
                    (kind.take_folders)(&mut world, folders);
                    AnyWorld::new(world)
                })
            },
        }))
    }
}

impl Registry {
    fn new(entries: Vec<&'static Entry>, own_kinds: usize) -> &'static Self {
        let mut shelves: Vec<(_, Vec<_>)> = Vec::new();
        for shelved in entries.iter().flat_map(|entry| &entry.kind.examples) {
            match shelves.iter_mut().find(|(heading, _)| *heading == shelved.shelf) {
                Some((_, examples)) => examples.push(shelved.example),
                None => shelves.push((shelved.shelf, vec![shelved.example])),
            }
        }
        Box::leak(Box::new(Self { entries, own_kinds, shelves }))
    }

    fn current() -> &'static Self {
        *REGISTRY.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// There is a kind of world of this name already.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is a kind of world called `{0}` already")]
#[non_exhaustive]
pub struct NameTaken(pub &'static str);

/// Makes `kind` known to this whole program, for as long as it runs: to every [`Source`](crate::Source),
/// to saving, to documents, to the command line and to the studio's gallery. Its examples and extensions
/// win over those of the built-in worlds.
pub fn register<W>(kind: Kind<W>) -> Result<(), NameTaken>
where
    W: World + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    add(Entry::new(kind), true)
}

/// Like [`register`], but the kind comes after the others, and the program remains Ghostline's own.
pub fn register_built_in<W>(kind: Kind<W>) -> Result<(), NameTaken>
where
    W: World + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    add(Entry::new(kind), false)
}

fn add(entry: &'static Entry, is_own: bool) -> Result<(), NameTaken> {
    let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
    if registry.entries.iter().any(|other| other.kind.name == entry.kind.name) {
        return Err(NameTaken(entry.kind.name));
    }
    let mut entries = registry.entries.clone();
    entries.insert(if is_own { registry.own_kinds } else { entries.len() }, entry);
    *registry = Registry::new(entries, registry.own_kinds + usize::from(is_own));
    Ok(())
}

pub fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    Registry::current().entries.iter().copied()
}

pub fn named(name: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.kind.name == name)
}

/// The kind of `world`, unless it has never been registered.
pub fn kind_of(world: &AnyWorld) -> Option<&'static Declaration> {
    named(world.name()).filter(|entry| (entry.holds)(world.untyped())).map(|entry| &entry.kind)
}

/// Whether `world` is made by a user's code, which runs on one thread at a time.
pub fn is_interpreted(world: &AnyWorld) -> bool {
    kind_of(world).is_some_and(|kind| kind.interpreter.is_some())
}

/// The name of the first kind that this program has added to the built-in ones, if it has added any.
pub fn own_kind() -> Option<&'static str> {
    let registry = Registry::current();
    registry.entries[..registry.own_kinds].first().map(|entry| entry.kind.name)
}

/// What a user types to run this program: `ghostline`, unless it is somebody's own with worlds of its own.
pub fn program_name() -> String {
    let own = own_kind().and_then(|_| std::env::current_exe().ok());
    let stem = own.as_ref().and_then(|path| path.file_stem());
    stem.map_or("ghostline".to_owned(), |stem| stem.display().to_string())
}

pub fn shelves() -> Shelves {
    &Registry::current().shelves
}

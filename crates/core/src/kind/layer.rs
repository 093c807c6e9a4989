//! What follows from a state, beside the state itself.

use std::io::{self, Write};
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Query, ReadError, Untyped, Writer, typed};
use crate::{Picture, View};

const PICTURES: [&str; 2] = [".png", ".svg"];

type Overlay = Arc<dyn Fn(&Untyped, &View) -> Picture + Send + Sync>;
type Remark = Arc<dyn Fn(&Untyped, &str) -> Option<String> + Send + Sync>;

/// A world's cells row by row, after the number of columns.
#[derive(Clone, Debug, PartialEq)]
pub enum Array {
    /// The states of an automaton, or other small codes.
    States(usize, Vec<u8>),
    /// Heights, depths or areas, with NaN for no data.
    Heights(usize, Vec<f64>),
    /// Counts, or the number of the region that each cell is in, with 0 for none.
    Labels(usize, Vec<u32>),
}

/// One declaration of a layer gives `--also`, `info`, Python's `grid`, and the studio's switches and
/// downloads. It has whichever of the forms suit it.
pub struct Layer {
    /// In lower case.
    pub name: &'static str,
    /// One line on what it holds.
    pub help: &'static str,
    /// The extensions that it can be written under, with their dots, and a writer that is given one of them.
    pub data: Option<(Vec<&'static str>, Writer<&'static str>)>,
    /// A picture that stands by itself, on the light theme's background.
    pub picture: Option<Query<Result<Picture, ReadError>>>,
    /// A picture to lay over the world's own.
    pub overlay: Option<Overlay>,
    /// A number for each cell.
    pub array: Option<Query<Result<Array, ReadError>>>,
    /// Says beforehand why a world lacks this layer, if it does.
    pub check: Query<Result<(), ReadError>>,
    /// What the user should know about its file of some extension.
    pub remark: Remark,
}

impl Layer {
    /// All that it can be saved under.
    pub fn extensions(&self) -> Vec<&'static str> {
        let is_drawn = self.picture.is_some() || self.overlay.is_some();
        let of_data = self.data.iter().flat_map(|(extensions, _)| extensions.iter().copied());
        of_data.chain(PICTURES.into_iter().filter(|_| is_drawn)).collect()
    }
}

/// Builds a [`Layer`] for worlds of one type. Each method gives the field of its name.
#[must_use]
pub struct LayerOf<W>(Layer, PhantomData<fn() -> W>);

#[expect(missing_docs, reason = "the fields that they give are documented")]
impl<W: 'static> LayerOf<W> {
    pub fn new(name: &'static str, help: &'static str) -> Self {
        let layer = Layer {
            name,
            help,
            data: None,
            picture: None,
            overlay: None,
            array: None,
            check: Arc::new(|_| Ok(())),
            remark: Arc::new(|_, _| None),
        };
        Self(layer, PhantomData)
    }

    pub fn data(
        mut self,
        extensions: Vec<&'static str>,
        write: impl Fn(&W, &'static str, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let write: Writer<_> =
            Arc::new(move |world, extension, out| write(typed(world), extension, out));
        self.0.data = Some((extensions, write));
        self
    }

    pub fn picture(mut self, draw: fn(&W) -> Result<Picture, ReadError>) -> Self {
        self.0.picture = Some(Arc::new(move |world| draw(typed(world))));
        self
    }

    pub fn overlay(mut self, draw: fn(&W, &View) -> Picture) -> Self {
        self.0.overlay = Some(Arc::new(move |world, view| draw(typed(world), view)));
        self
    }

    pub fn array(
        mut self,
        make: impl Fn(&W) -> Result<Array, ReadError> + Send + Sync + 'static,
    ) -> Self {
        self.0.array = Some(Arc::new(move |world| make(typed(world))));
        self
    }

    pub fn check(mut self, check: fn(&W) -> Result<(), ReadError>) -> Self {
        self.0.check = Arc::new(move |world| check(typed(world)));
        self
    }

    pub fn remark(
        mut self,
        remark: impl Fn(&W, &str) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.0.remark = Arc::new(move |world, extension| remark(typed(world), extension));
        self
    }

    pub(super) fn untyped(self) -> Layer {
        self.0
    }
}

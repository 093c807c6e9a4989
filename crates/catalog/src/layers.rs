//! What a world can write beside its state.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ghostline_core::kind::{Content, Layer};
use ghostline_core::text::{excerpt, find_named};
use ghostline_core::{Picture, Rect, Stage, Theme, View, World};
use ghostline_render::{ImageFormat, Recording};

use crate::save::{Saved, check_file, write_file};
use crate::{AnyWorld, Cause, Error, formats, registry};

/// The layers that `world` has.
pub fn of(world: &AnyWorld) -> &'static [Layer] {
    registry::kind_of(world).map_or(&[], |kind| &kind.layers)
}

/// The layer that is called `name`, and which of its extensions `path` has.
fn find(
    world: &AnyWorld,
    name: &str,
    path: &Path,
) -> Result<(&'static Layer, &'static str), Cause> {
    let layer = find_named(of(world), name, |layer| layer.name)
        .map_err(|known| Cause::UnknownLayer(excerpt(name), known))?;
    let wanted = formats::extension_of(path);
    let extension = layer.extensions.iter().find(|&&own| own == wanted);
    Ok((layer, extension.ok_or_else(|| Cause::Unsuitable(layer.extensions.clone()))?))
}

/// Says beforehand whether [`save_layer`] knows the layer, and a format for it at `path`. Gives the other
/// file that it would write, if there is one.
pub fn check_destination(
    world: &AnyWorld,
    name: &str,
    path: &Path,
) -> Result<Option<PathBuf>, Error> {
    let checked = find(world, name, path).and_then(|_| check_file(world, path));
    checked.map_err(|cause| Error::new(path.display(), cause))
}

/// Saves the layer of `world` that is called `name`, such as a terrain's `depth`, atomically and in
/// the format that the extension of `path` names.
pub fn save_layer(world: &AnyWorld, name: &str, path: impl AsRef<Path>) -> Result<Saved, Error> {
    let path = path.as_ref();
    let written = find(world, name, path).and_then(|(layer, extension)| {
        write_file(world, path, |out| match &layer.content {
            Content::Data(write) => write(world.untyped(), extension, out),
            Content::Picture(draw) => {
                Still(draw(world.untyped()).map_err(io::Error::other)?).write(extension, out)
            }
        })
    });
    written.map_err(|cause| Error::new(path.display(), cause))
}

/// A picture as a world, which is what can be recorded.
#[derive(Clone, PartialEq)]
struct Still(Picture);

impl Still {
    fn write(self, extension: &str, out: &mut dyn Write) -> io::Result<()> {
        let format = if extension == ".svg" { ImageFormat::Svg } else { ImageFormat::Png };
        let recorded = Recording::new().steps(0).theme(Theme::Light).write(self, format, out);
        recorded.map(drop).map_err(io::Error::other)
    }
}

impl World for Still {
    fn step(&mut self) {}

    fn draw(&self, _: &View) -> Picture {
        self.0.clone()
    }

    fn stage(&self) -> Stage {
        let with_margin = |drawn: Rect| drawn.grown(drawn.width().max(drawn.height()) / 32.0);
        self.0.bounds().map(with_margin).map_or_else(Stage::default, Stage::new)
    }
}

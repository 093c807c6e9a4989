//! What a world can give beside its state: files, arrays, and pictures over its own.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use ghostline_core::kind::Array;
use ghostline_core::kind::Layer;
use ghostline_core::text::{excerpt, find_named};
use ghostline_core::{Figure, Picture, Rect, Stage, Theme, View, World};
use ghostline_render::{ImageFormat, Recording};

use crate::save::{Saved, check_file, write_file};
use crate::{AnyWorld, Cause, Error, formats, registry};

/// The layers that `world` has, in whichever forms.
pub fn of(world: &AnyWorld) -> &'static [Layer] {
    registry::kind_of(world).map_or(&[], |kind| &kind.layers)
}

/// The layers of the kind of world that is called `name`.
pub fn of_kind(name: &str) -> &'static [Layer] {
    registry::named(name).map_or(&[], |entry| &entry.kind.layers)
}

/// Those that can be saved.
pub fn with_files(world: &AnyWorld) -> impl Iterator<Item = &'static Layer> {
    of(world).iter().filter(|layer| !layer.extensions().is_empty())
}

/// The array of `world` that is called `name`, or else its first.
pub fn array(world: &AnyWorld, name: Option<&str>) -> Result<Array, Cause> {
    let arrays = of(world).iter().filter_map(|layer| Some((layer.name, layer.array.as_ref()?)));
    let name = name.or(arrays.clone().next().map(|(first, _)| first)).unwrap_or("cells");
    let (_, make) = find_named(arrays, name, |(name, _)| name)
        .map_err(|known| Cause::UnknownLayer(excerpt(name), known))?;
    make(world.untyped()).map_err(Cause::of_reader)
}

/// The same `world`, whose summary and layers also tell how it differs from an `other`.
pub fn compared(world: &AnyWorld, other: &AnyWorld) -> Result<AnyWorld, Cause> {
    let refusal = |reason: String| Cause::Other(reason.into());
    let entry = registry::named(world.name()).filter(|_| registry::kind_of(world).is_some());
    let (entry, compare) = (entry.and_then(|entry| Some((entry, entry.kind.compare.as_ref()?))))
        .ok_or_else(|| {
            refusal(format!("worlds of the kind `{}` cannot be compared", world.name()))
        })?;
    if registry::kind_of(other).is_none() || other.name() != world.name() {
        return Err(refusal(format!(
            "the other scenario is `{}`, and not `{}`",
            other.name(),
            world.name()
        )));
    }
    let compared = compare(world.untyped(), other.untyped()).map_err(Cause::of_reader)?;
    (entry.wrap)(compared).ok_or(Cause::Misnamed(entry.kind.name))
}

/// The layer that is called `name`, and which of its extensions `path` has.
fn find(
    world: &AnyWorld,
    name: &str,
    path: &Path,
) -> Result<(&'static Layer, &'static str), Cause> {
    let layer = find_named(with_files(world), name, |layer| layer.name)
        .map_err(|known| Cause::UnknownLayer(excerpt(name), known))?;
    let (wanted, extensions) = (formats::extension_of(path), layer.extensions());
    let extension = extensions.iter().copied().find(|&own| own == wanted);
    Ok((layer, extension.ok_or(Cause::Unsuitable(extensions))?))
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

/// Says beforehand whether this very state has the layer, which may depend on its settings.
pub fn check_state(world: &AnyWorld, name: &str, path: &Path) -> Result<(), Error> {
    let check = |(layer, _): (&Layer, _)| (layer.check)(world.untyped()).map_err(Cause::of_reader);
    find(world, name, path).and_then(check).map_err(|cause| Error::new(path.display(), cause))
}

/// Saves the layer of `world` that is called `name`, such as a terrain's `depth`, atomically and in
/// the format that the extension of `path` names.
pub fn save_layer(world: &AnyWorld, name: &str, path: impl AsRef<Path>) -> Result<Saved, Error> {
    let path = path.as_ref();
    check_state(world, name, path)?;
    let written = find(world, name, path).and_then(|(layer, extension)| {
        let mut saved = write_file(world, path, |out| match &layer.data {
            Some((extensions, write)) if extensions.contains(&extension) => {
                write(world.untyped(), extension, out)
            }
            _ => Still::of(layer, world)?.write(extension, out),
        })?;
        saved.notices.extend((layer.remark)(world.untyped(), extension));
        Ok(saved)
    });
    written.map_err(|cause| Error::new(path.display(), cause))
}

/// A picture as a world, which is what can be recorded.
#[derive(Clone, PartialEq)]
struct Still(Picture, Stage);

impl Still {
    /// The layer's own picture, or else that of `world` with the layer over it.
    fn of(layer: &Layer, world: &AnyWorld) -> io::Result<Self> {
        if let Some(draw) = &layer.picture {
            let picture = draw(world.untyped()).map_err(io::Error::other)?;
            let with_margin = |drawn: Rect| drawn.grown(drawn.width().max(drawn.height()) / 32.0);
            let stage = picture.bounds().map(with_margin).map_or_else(Stage::default, Stage::new);
            // A picture with lettering is laid out in pixels.
            let has_text = picture.marks().iter().any(|it| matches!(it.figure, Figure::Text(..)));
            let is_large = stage.area.is_some_and(|area| (640.0..2000.0).contains(&area.width()));
            return Ok(Self(picture, if has_text && is_large { stage.scale(1.0) } else { stage }));
        }
        let stage = world.stage();
        let (draw, (area, scale)) = layer
            .overlay
            .as_ref()
            .zip(stage.area.zip(stage.scale))
            .ok_or(io::ErrorKind::Unsupported)?;
        let view = stage.view(area, scale, Theme::Light);
        Ok(Self(world.draw(&view).under(draw(world.untyped(), &view)), stage))
    }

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
        self.1
    }
}

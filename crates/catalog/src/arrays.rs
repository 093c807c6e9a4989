//! A world's cells as plain arrays.

pub use ghostline_core::kind::Array;
use ghostline_core::text::{excerpt, find_named};

use crate::{AnyWorld, Cause, registry};

/// The array of `world` that is called `name`, or else its first.
pub fn array(world: &AnyWorld, name: Option<&str>) -> Result<Array, Cause> {
    let arrays = registry::kind_of(world).map_or(&[][..], |kind| &kind.arrays);
    let name = name.or(arrays.first().map(|(first, _)| *first)).unwrap_or("cells");
    let (_, make) = find_named(arrays, name, |(name, _)| name)
        .map_err(|known| Cause::UnknownLayer(excerpt(name), known))?;
    make(world.untyped()).map_err(Cause::of_reader)
}

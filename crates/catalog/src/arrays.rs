//! A world's cells as plain arrays.

use ghostline_core::text::{excerpt, find_named};

use crate::{AnyWorld, Cause};

/// Numbers row by row, after the number of columns.
#[derive(Clone, Debug, PartialEq)]
pub enum Array {
    /// The states of an automaton.
    States(usize, Vec<u8>),
    /// Heights or depths, with NaN for no data.
    Heights(usize, Vec<f64>),
}

/// The array of `world` that is called `name`, or else its first.
pub fn array(world: &AnyWorld, name: Option<&str>) -> Result<Array, Cause> {
    let names: &[&str] = match world {
        AnyWorld::Life(_) => &["cells"],
        AnyWorld::Puddle(_) | AnyWorld::Terrain(_) => &["surface", "depth"],
        AnyWorld::Pinhole(_) => &[],
    };
    let name = name.or(names.first().copied()).unwrap_or("cells");
    let unknown = |known| Cause::UnknownLayer(excerpt(name), known);
    let is_depth = *find_named(names, name, |name| name).map_err(unknown)? == "depth";
    Ok(match world {
        AnyWorld::Life(life) => {
            life.grid().map(|(columns, states)| Array::States(columns, states))?
        }
        AnyWorld::Puddle(puddle) => {
            let column =
                |(column, &height)| puddle.depth(column) + if is_depth { 0 } else { height };
            let numbers = puddle.heights().iter().enumerate().map(column).map(|it: u64| it as f64);
            Array::Heights(puddle.heights().len(), numbers.collect())
        }
        AnyWorld::Terrain(terrain) if is_depth => {
            Array::Heights(terrain.size().0, terrain.depths())
        }
        AnyWorld::Terrain(terrain) => Array::Heights(terrain.size().0, terrain.surface()),
        AnyWorld::Pinhole(_) => return Err(unknown(Vec::new())),
    })
}

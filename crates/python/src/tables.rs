//! Lakes and walls as plain data.

use ghostline::{
    AnyWorld, Measures, Value, World, pinhole::Pinhole, puddle::Puddle, terrain::Terrain,
};
use pyo3::{IntoPyObjectExt, exceptions::PyAttributeError, prelude::*};

use crate::convert::refusal;

/// The error for asking `world` for an attribute that only the `owners` have.
pub fn lacks(world: &AnyWorld, attribute: &str, owners: &str) -> PyErr {
    let name = world.name();
    PyAttributeError::new_err(format!(
        "only {owners} has `{attribute}`, and this world is `{name}`"
    ))
}

pub fn lakes(world: &AnyWorld) -> PyResult<Vec<Measures>> {
    if let Some(terrain) = world.get::<Terrain>() {
        return Ok(ghostline_terrain::layers::lakes(terrain));
    }
    let puddle: &Puddle =
        world.get().ok_or_else(|| lacks(world, "lakes", "a terrain or a puddle"))?;
    let columns = Vec::from_iter(0..puddle.heights().len());
    let lakes = columns.split(|&column| puddle.depth(column) == 0).filter(|it| !it.is_empty());
    let row = |(number, columns): (u64, &[usize])| {
        let depths = || columns.iter().map(|&column| puddle.depth(column));
        (Measures::new().with("lake", number).with("first_column", columns[0]))
            .with("last_column", columns[columns.len() - 1])
            .with("volume", Value::Integer(depths().map(i128::from).sum()))
            .with("max_depth", depths().max())
    };
    Ok((1..).zip(lakes).map(row).collect())
}

pub fn curve(world: &AnyWorld) -> PyResult<Vec<Measures>> {
    let terrain = world.get().ok_or_else(|| lacks(world, "curve", "a terrain"))?;
    ghostline_terrain::layers::curve(terrain).map_err(refusal)
}

pub fn walls<'py>(py: Python<'py>, world: &AnyWorld) -> PyResult<Bound<'py, PyAny>> {
    if let Some(puddle) = world.get::<Puddle>() {
        return puddle.heights().into_bound_py_any(py);
    }
    let game: &Pinhole = world.get().ok_or_else(|| lacks(world, "walls", "a puddle or Pinhole"))?;
    let walls = game.wall_points().into_iter();
    let walls = walls.map(|points| Vec::from_iter(points.iter().map(|at| (at.x, at.y))));
    Vec::from_iter(walls).into_bound_py_any(py)
}

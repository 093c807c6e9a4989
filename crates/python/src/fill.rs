//! The fill of an array, whole or a tile at a time.

use ghostline_terrain::fill::{self as tiles, Rim, Tiles};
use ghostline_terrain::{Connectivity, Grid, Height, NoData, Rules};
use numpy::{
    Element, IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::convert::refusal;

/// Rows that lie one after another in memory, with NaN for no data.
#[derive(FromPyObject)]
pub enum Heights<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
}

fn rules(connectivity: i64, nodata: &str) -> PyResult<Rules> {
    let connectivity = match connectivity {
        8 => Connectivity::Eight,
        4 => Connectivity::Four,
        _ => return Err(refusal("`connectivity` must be 8 or 4")),
    };
    let nodata = match nodata {
        "drain" => NoData::Drain,
        "wall" => NoData::Wall,
        "collar" => NoData::Collar,
        _ => return Err(refusal("`nodata` must be drain, wall or collar")),
    };
    Ok(Rules { connectivity, nodata })
}

fn grid<'array, H: Height + Element>(
    heights: &'array PyReadonlyArray2<'_, H>,
) -> PyResult<Grid<'array, H>> {
    Grid::new(heights.shape()[1], heights.as_slice()?).map_err(refusal)
}

/// The surface when every depression is full.
#[pyfunction]
pub fn fill<'py>(
    heights: Heights<'py>,
    connectivity: i64,
    nodata: &str,
) -> PyResult<Bound<'py, PyAny>> {
    fn of<'py, H: Height + Element>(
        heights: PyReadonlyArray2<'py, H>,
        rules: Rules,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, grid) = (heights.py(), grid(&heights)?);
        Ok(py
            .detach(|| tiles::fill(grid, rules))
            .into_pyarray(py)
            .reshape(heights.dims())?
            .into_any())
    }
    match heights {
        Heights::Single(heights) => of(heights, rules(connectivity, nodata)?),
        Heights::Double(heights) => of(heights, rules(connectivity, nodata)?),
    }
}

/// The rim of a tile.
#[pyfunction]
pub fn fill_tile<'py>(
    tile: PyReadonlyArray2<'py, f64>,
    connectivity: i64,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (py, grid, rules) = (tile.py(), grid(&tile)?, rules(connectivity, "drain")?);
    Ok(py.detach(|| tiles::fill_tile(grid, rules, &[], &mut []).1.to_numbers()).into_pyarray(py))
}

/// The chunks of an array that Python has, with its two functions that work on all of them.
struct Chunks<'py> {
    across: usize,
    rims: Bound<'py, PyAny>,
    finish: Bound<'py, PyAny>,
}

impl<'py> Tiles<f64> for Chunks<'py> {
    type Filled = Bound<'py, PyAny>;
    type Error = PyErr;

    fn across(&self) -> usize {
        self.across
    }

    fn rims(&mut self) -> PyResult<Vec<Rim<f64>>> {
        let rim = |numbers: PyReadonlyArray1<'_, f64>| {
            Rim::from_numbers(numbers.as_slice()?).ok_or_else(|| refusal("this is no rim"))
        };
        self.rims.call0()?.extract::<Vec<_>>()?.into_iter().map(rim).collect()
    }

    fn finish(self, levels: Vec<Vec<f64>>) -> PyResult<Bound<'py, PyAny>> {
        let arrays = levels.into_iter().map(|levels| levels.into_pyarray(self.finish.py()));
        self.finish.call1((Vec::from_iter(arrays),))
    }
}

/// Fills an array whose chunks stand so many `across`. `rims()` must give what `fill_tile` does for each, in
/// reading order. `finish(levels)` must have `finish_tile` raise each to its own, and gives the result.
#[pyfunction]
pub fn fill_in_passes<'py>(
    across: usize,
    connectivity: i64,
    rims: Bound<'py, PyAny>,
    finish: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    tiles::in_passes(Chunks { across: across.max(1), rims, finish }, rules(connectivity, "drain")?)
}

/// The surface of a tile. Filling it once more is quicker than keeping its basins would be.
#[pyfunction]
pub fn finish_tile<'py>(
    tile: PyReadonlyArray2<'py, f64>,
    connectivity: i64,
    levels: Vec<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, grid, rules) = (tile.py(), grid(&tile)?, rules(connectivity, "drain")?);
    let mut surface = vec![0.0; tile.len()];
    let mut cells: Vec<_> = surface.chunks_mut(tile.shape()[1]).collect();
    let fits = py.detach(|| {
        let (pools, rim) = tiles::fill_tile(grid, rules, &[], &mut cells);
        (rim.ports() == levels.len()).then(|| tiles::finish_tile(grid, &pools, &levels, &mut cells))
    });
    fits.ok_or_else(|| refusal("the heights have changed since they were first read"))?;
    Ok(surface.into_pyarray(py).reshape(tile.dims())?.into_any())
}

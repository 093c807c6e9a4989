//! Life's cells as rows and columns, and its cycles.
//!
//! On a finite grid both count from the top left corner, as in `grid()`. On the plane they count from the
//! origin. A `cells:` source has the same custom.

use ghostline::life::{CombineError, Life, Rule};
use ghostline::{AnyWorld, Input, Point, Timeline};
use ghostline_life::Size;
use numpy::PyReadonlyArray2;
use pyo3::{prelude::*, types::PyDict};

use crate::convert::{file_error, refusal, warn};
use crate::{interrupt::interruptibly, opening::source, tables::lacks, world::World};

/// They take 16 bytes each.
const MOST_LISTED: u128 = 1 << 26;

pub fn life_in<'world>(world: &'world AnyWorld, wanted: &str) -> PyResult<&'world Life> {
    world.get().ok_or_else(|| lacks(world, wanted, "Life"))
}

/// Life in which each cell has the state that the array has in that row and column.
#[pyfunction]
pub fn life_of_cells(
    states: PyReadonlyArray2<'_, u8>,
    parameters: &Bound<'_, PyDict>,
) -> PyResult<World> {
    let empty = source("the array".into(), Some(parameters))?.format("rle");
    let opened = empty.read_beside(&b"!"[..], &|_| None).map_err(file_error)?;
    let mut life = life_in(opened.timeline.present(), "cells")?.clone();
    for ((row, column), &state) in states.as_array().indexed_iter().filter(|(_, it)| **it > 0) {
        life.set_state(row as i64, column as i64, state).map_err(refusal)?;
    }
    warn(parameters.py(), opened.notices)?;
    Ok(World::new(Timeline::new(AnyWorld::new(life))))
}

/// What `change` makes of the Life in `world`, with a timeline that begins at the same step.
pub fn changed(
    world: &World,
    change: impl FnOnce(&Life) -> Result<Life, CombineError>,
) -> PyResult<World> {
    let life = change(life_in(world.present(), "pattern")?).map_err(refusal)?;
    Ok(World::new(Timeline::starting_at(world.0.step(), AnyWorld::new(life))))
}

/// The row and then the column of each cell that is not dead.
pub fn cells(world: &AnyWorld) -> PyResult<Vec<i64>> {
    let life = life_in(world, "cells")?;
    if life.population() > MOST_LISTED {
        return Err(refusal(format!(
            "the live cells are past the limit of {MOST_LISTED} in a list"
        )));
    }
    Ok(life.live_cells().flat_map(<[i64; 2]>::from).collect())
}

/// The inputs that give `cells` a `state`. Any that are off the grid give a warning.
pub fn strokes(world: &AnyWorld, cells: &Bound<'_, PyAny>, state: u8) -> PyResult<Vec<Input>> {
    let life = life_in(world, "cells")?;
    if u16::from(state) >= life.rule().states() {
        return Err(refusal(format!("the rule {} has no state {state}", life.rule())));
    }
    let tool = if state == 0 { "eraser".to_owned() } else { format!("pencil-{state}") };
    let (mut strokes, mut outside) = (Vec::new(), None);
    for cell in cells.try_iter()? {
        let [row, column]: [i64; 2] = cell?.extract()?;
        let at = life.point_of(row, column);
        if life.holds(at) {
            strokes.push(Input::Brush(tool.clone(), at, at));
        } else {
            outside.get_or_insert((row, column));
        }
    }
    let notice = |(row, column)| {
        format!("left out cells that are off the grid, such as row {row}, column {column}")
    };
    warn(cells.py(), outside.map(notice)).map(|()| strokes)
}

/// What to say if a stroke between these `ends` leaves Life's grid.
pub fn notice_of_stroke(world: &AnyWorld, ends: [Point; 2]) -> Option<String> {
    let life = world.get::<Life>()?;
    let Point { x, y } = ends.into_iter().find(|&end| !life.holds(end))?;
    Some(format!(
        "({x}, {y}) is off the grid, where a stroke does nothing; x and y count from the grid's middle, and `with_cells` takes rows and columns"
    ))
}

/// Every cycle of a small torus, as `ghostline cycles --json` lists them, the largest basin first.
///
/// The `torus` is a side, or a text such as `"6x4"`. Each row has the `period`, the `basin`, and the
/// `population` and `cells` of the phase with the fewest. A cell is a row and a column.
#[pyfunction]
#[pyo3(signature = (torus, *, rule = "B3/S23"))]
pub fn cycles<'py>(torus: &Bound<'py, PyAny>, rule: &str) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let (py, size) = (torus.py(), torus.to_string().parse::<Size>().map_err(refusal)?);
    let (rule, (width, height)): (Rule, _) = (rule.parse().map_err(refusal)?, size.sides());
    let cycles = interruptibly(py, |it| ghostline::life::cycles(&rule, width, height, it))?;
    let row = |cycle: ghostline::life::Cycle| {
        let (row, cells) = (PyDict::new(py), Vec::from_iter(cycle.sparsest_cells(width)));
        row.set_item("period", cycle.period)?;
        row.set_item("basin", cycle.basin)?;
        row.set_item("population", cells.len())?;
        row.set_item("cells", cells).map(|()| row)
    };
    cycles.map_err(refusal)?.into_iter().map(row).collect()
}

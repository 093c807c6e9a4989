//! The lakes of a flooded map: wet cells that touch.

mod budget;
mod curve;

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::cells::Runs;
use crate::surface::Surface;
pub use budget::Budget;
pub use curve::Curve;

/// Numbered from 0, in reading order of their first cells.
pub struct Lakes {
    pub lakes: Vec<Lake>,
    pub runs: Runs,
    /// The lake that each run is in.
    pub of_run: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Lake {
    pub cells: usize,
    pub area: f64,
    pub depth_sum: f64,
    pub volume: f64,
    pub max_depth: f64,
    pub level: f64,
    /// The first of its lowest cells.
    pub deepest_cell: usize,
}

/// How large a lake must be to be shown. The water of the others is still there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Least {
    pub depth: f64,
    pub area: f64,
    pub volume: f64,
}

impl Least {
    pub fn hides_nothing(self) -> bool {
        self == Self::default()
    }

    pub fn shows(self, lake: &Lake) -> bool {
        lake.max_depth >= self.depth && lake.area >= self.area && lake.volume >= self.volume
    }
}

impl Lake {
    /// It is the number of its deepest cell, counted from 1. So a pond keeps it in every storm, and through
    /// any edit that leaves its bottom alone. Where two merge, the deeper keeps its own.
    pub fn id(&self) -> u32 {
        self.deepest_cell as u32 + 1
    }
}

impl Lakes {
    pub fn new(surface: &Surface<'_>) -> Self {
        let (map, mut runs, mut numbers) = (surface.map, Runs::default(), Vec::new());
        for row in 0..map.rows {
            surface.depths(row, &mut numbers);
            runs.push_row(&numbers, |depth| depth > 0.0);
        }
        let of_run = runs.regions(surface.ground.rules.connectivity);

        let (mut lakes, mut bottoms) = (Vec::new(), Vec::new());
        for (row, &area) in surface.ground.areas().iter().enumerate() {
            for (index, run) in runs.row(row) {
                let (number, first_cell) =
                    (of_run[index] as usize, row * map.columns + run.start as usize);
                if number == lakes.len() {
                    lakes.push(Lake { level: surface.at(first_cell), ..Lake::default() });
                    bottoms.push(f64::INFINITY);
                }
                let lake = &mut lakes[number];
                map.heights.copy_to(first_cell..first_cell + run.columns().len(), &mut numbers);
                let (mut depth_sum, mut lowest) = (0.0, (bottoms[number], lake.deepest_cell));
                for (cell, &height) in (first_cell..).zip(&numbers) {
                    depth_sum += lake.level - height;
                    lowest = select_unpredictable(height < lowest.0, (height, cell), lowest);
                }
                (bottoms[number], lake.deepest_cell) = lowest;
                lake.max_depth = lake.level - lowest.0;
                lake.cells += numbers.len();
                lake.area += area * numbers.len() as f64;
                lake.depth_sum += depth_sum;
                lake.volume += area * depth_sum;
            }
        }
        Self { lakes, runs, of_run }
    }

    /// The number of the lake over a cell.
    pub fn at(&self, column: usize, row: usize) -> Option<usize> {
        Some(self.of_run[self.runs.at(column, row)?] as usize)
    }

    /// All the lakes as one. Its level and its deepest cell mean nothing.
    pub fn total(&self) -> Lake {
        self.lakes.iter().fold(Lake::default(), |total, lake| Lake {
            cells: total.cells + lake.cells,
            area: total.area + lake.area,
            depth_sum: total.depth_sum + lake.depth_sum,
            volume: total.volume + lake.volume,
            max_depth: total.max_depth.max(lake.max_depth),
            ..total
        })
    }
}

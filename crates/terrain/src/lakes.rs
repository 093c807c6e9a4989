//! The lakes of a flooded map: wet cells that touch.

use std::hint::select_unpredictable;

use ghostline_core::Sets;

use crate::{Connectivity, ground::Surface};

/// Numbered from 0, in reading order of their first cells.
#[derive(Default)]
pub struct Lakes {
    pub lakes: Vec<Lake>,
    runs: Vec<Run>,
    /// Where each row's runs start, and then where the last ones end.
    row_starts: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Lake {
    pub cells: usize,
    pub area: f64,
    pub depth_sum: f64,
    pub volume: f64,
    pub max_depth: f64,
    pub level: f64,
    pub deepest_cell: usize,
}

/// Wet cells side by side.
pub struct Run {
    pub start: u32,
    pub end: u32,
    pub lake: u32,
}

impl Lakes {
    pub fn new(surface: &Surface<'_>) -> Self {
        let mut lakes = Self { row_starts: vec![0], ..Self::default() };
        let touching = lakes.find_runs(surface);
        lakes.add_up(surface, touching);
        lakes
    }

    fn find_runs(&mut self, surface: &Surface<'_>) -> Sets {
        let ground = surface.ground;
        let reach = u32::from(ground.rules.connectivity == Connectivity::Eight);
        let (mut touching, mut depths, mut edges) = (Sets::default(), Vec::new(), Vec::new());
        edges.resize(ground.map.columns + 2, 0);
        for row in 0..ground.map.rows {
            surface.depths(row, &mut depths);
            // With no branch, as shores come at random.
            let (mut found, mut was_wet) = (0, false);
            depths.push(0.0);
            for (column, &depth) in (0..).zip(&depths) {
                edges[found] = column;
                found += usize::from(std::mem::replace(&mut was_wet, depth > 0.0) != was_wet);
            }
            let mut above = self.row_starts[row.saturating_sub(1)]..self.runs.len();
            for &[start, end] in edges[..found].as_chunks().0 {
                let lake = touching.add();
                above.start += self.runs[above.clone()]
                    .iter()
                    .take_while(|it| it.end + reach <= start)
                    .count();
                for run in self.runs[above.clone()].iter().take_while(|it| it.start < end + reach) {
                    touching.join(run.lake, lake);
                }
                self.runs.push(Run { start, end, lake });
            }
            self.row_starts.push(self.runs.len());
        }
        touching
    }

    fn add_up(&mut self, surface: &Surface<'_>, mut touching: Sets) {
        let (map, mut heights) = (&surface.ground.map, Vec::new());
        for (row, area) in surface.ground.areas().into_iter().enumerate() {
            map.heights.copy_to(map.row_span(row), &mut heights);
            for index in self.row_starts[row]..self.row_starts[row + 1] {
                let (start, end) = (self.runs[index].start as usize, self.runs[index].end as usize);
                let (first, first_cell) = (touching.first(index as u32), row * map.columns + start);
                if first == index {
                    self.runs[index].lake = self.lakes.len() as u32;
                    self.lakes.push(Lake { level: surface.at(first_cell), ..Lake::default() });
                }
                self.runs[index].lake = self.runs[first].lake;
                let lake = &mut self.lakes[self.runs[index].lake as usize];
                let (mut depth_sum, mut deepest) = (0.0, (lake.max_depth, lake.deepest_cell));
                for (cell, height) in (first_cell..).zip(&heights[start..end]) {
                    let depth = lake.level - height;
                    depth_sum += depth;
                    deepest = select_unpredictable(depth > deepest.0, (depth, cell), deepest);
                }
                (lake.max_depth, lake.deepest_cell) = deepest;
                lake.cells += end - start;
                lake.area += area * (end - start) as f64;
                lake.depth_sum += depth_sum;
                lake.volume += area * depth_sum;
            }
        }
    }

    pub fn row(&self, row: usize) -> &[Run] {
        &self.runs[self.row_starts[row]..self.row_starts[row + 1]]
    }

    /// The number of the lake over a cell.
    pub fn at(&self, column: usize, row: usize) -> Option<usize> {
        let run = self.row(row).iter().find(|run| (run.start..run.end).contains(&(column as u32)));
        run.map(|run| run.lake as usize)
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

//! Bounded grids on the plane's tiles. Before each generation, the cells along the edges are copied
//! to the outside of the edges that they are joined to. After it, the outside is swept clean.
//! Around a plain torus a deeper rim can be copied, which lasts for a whole pass of the kernel.

use std::ops::ControlFlow;

use super::kernel::{Kernel, REACH};
use super::tile::{self, EMPTY, Key, SIDE};
use super::tiles::Tiles;
use crate::area::{Area, Coordinate, Run};
use crate::grid::Grid;

type Cell = (Coordinate, Coordinate);

impl Tiles {
    /// Returns how many tiles it worked out. A finite grid holds its true cells, so its `background`
    /// stays dead.
    pub fn advance_within(
        &mut self,
        grid: &Grid,
        kernel: &Kernel,
        background: &mut bool,
        mut generations: u64,
    ) -> u64 {
        if let Some(rule) = kernel.rule.range_rule() {
            return self.advance_in_range(
                kernel.vectors.level,
                (rule, kernel.rule.states),
                grid,
                generations,
            );
        }
        let (area, mut work) = (grid.area(), 0);
        let interior = area.grown(-Coordinate::from(REACH) - 1);
        let laps = grid.laps();
        let has_deep_rim = laps.len() > 1
            && grid.has_room_for(REACH.into())
            && !kernel.rule.fills_the_void()
            && !*background;
        while generations > 0 {
            let is_clear = || {
                generations >= REACH.into()
                    && !kernel.rule.fills_the_void()
                    && self.iter().all(|(key, _)| interior.covers(&key.area()))
            };
            let stride = if has_deep_rim || is_clear() { generations.min(REACH.into()) } else { 1 };
            let depth = if has_deep_rim { stride.into() } else { 1 };
            if has_deep_rim {
                laps[1..].iter().for_each(|&(x, y)| {
                    self.copy(&area.grown(depth).moved(-x, -y).overlap(&area), (x, y))
                });
            } else {
                self.copy_edges(grid, &area);
            }
            work += self.advance(kernel, *background, stride);
            strips(&area.grown(2 * depth), 2 * depth).iter().for_each(|strip| self.clear(strip));
            *background = kernel.rule.background_after(*background, stride);
            if *background && grid.is_finite() {
                self.invert(&area);
                *background = false;
            }
            generations -= stride;
        }
        work
    }

    /// Copies the cells of `area` to an empty place that lies so far `across` and `down`.
    fn copy(&mut self, area: &Area, (across, down): Cell) {
        let mut copies = Vec::new();
        for (key, tile) in self.within(area) {
            let (place, (rows, columns)) = (key.area().moved(across, down), key.part_in(area));
            let first = Key::of(place.x.start, place.y.start);
            let (right, lower) =
                (place.x.start - first.area().x.start, place.y.start - first.area().y.start);
            let mut four = [EMPTY; 4];
            for (layer, row) in
                (0..tile.len()).flat_map(|layer| rows.clone().map(move |row| (layer, row)))
            {
                let (cells, to) =
                    (u64::from(tile[layer][row] & columns) << right, row + lower as usize);
                four[to / SIDE * 2][layer][to % SIDE] = cells as u32;
                four[to / SIDE * 2 + 1][layer][to % SIDE] = (cells >> SIDE) as u32;
            }
            let keys = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| first.beside(x, y));
            copies.extend(
                keys.into_iter()
                    .zip(four)
                    .filter(|(_, cells)| !tile::is_empty(&cells[..tile.len()])),
            );
        }
        for (key, cells) in copies {
            self.change(key, |tile| {
                tile.as_flattened_mut()
                    .iter_mut()
                    .zip(cells.as_flattened())
                    .for_each(|(own, more)| *own |= more);
            });
        }
    }

    fn copy_edges(&mut self, grid: &Grid, area: &Area) {
        let outside = |(x, y): Cell| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                .into_iter()
                .filter(|&(x, y)| !area.holds(x, y))
        };
        let mut copies = Vec::new();
        for edge in strips(area, 1) {
            let _ = self.runs(&edge, &mut |run| {
                for cell in run.columns().map(|x| (x, run.y)) {
                    // A seam is crossed both ways, so a cell shows beside those that show beside it.
                    let partners = outside(cell).filter_map(|beyond| grid.source(beyond));
                    let images =
                        partners.flat_map(outside).filter(|&it| grid.source(it) == Some(cell));
                    copies.extend(images.map(|(x, y)| Run::cell(x, y, run.state)));
                }
                ControlFlow::Continue(())
            });
        }
        if grid.is_finite() {
            let (left, top) = (area.x.start - 1, area.y.start - 1);
            for (x, y) in
                [(left, top), (area.x.end, top), (left, area.y.end), (area.x.end, area.y.end)]
            {
                let state = grid.source((x, y)).map_or(0, |(x, y)| self.state(x, y));
                copies.extend((state != 0).then_some(Run::cell(x, y, state)));
            }
        }
        copies.into_iter().for_each(|copy| self.paint(copy));
    }
}

/// The four sides of `area`, `depth` cells deep.
fn strips(Area { x, y }: &Area, depth: Coordinate) -> [Area; 4] {
    [
        Area { x: x.clone(), y: y.start..y.start + depth },
        Area { x: x.clone(), y: y.end - depth..y.end },
        Area { x: x.start..x.start + depth, y: y.clone() },
        Area { x: x.end - depth..x.end, y: y.clone() },
    ]
}

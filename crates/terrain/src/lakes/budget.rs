//! Which ground feeds each lake that is shown, and which lake that feeds in turn.
//!
//! A pond that is hidden or has no depth hands its catchment on to the lake that its overflow reaches. If it
//! does not overflow, that is the first lake on its way out of the map.

use std::sync::OnceLock;

use super::Lake;
use crate::network::OUTSIDE;
use crate::rain::{Hierarchy, Pond, Ponds};
use crate::surface::Surface;

pub struct Budget<'ground> {
    hierarchy: &'ground Hierarchy,
    pub ponds: &'ground Ponds,
    /// For each pond, the id of its lake if that is shown, and otherwise 0.
    ids: Vec<u32>,
    /// For each pond, the one that is shown that its catchment belongs to, or the outside.
    owners: Vec<u32>,
    /// For each pond that is shown, the area that it owns.
    areas: Vec<f64>,
    times: OnceLock<Vec<f64>>,
}

impl<'ground> Budget<'ground> {
    pub fn new(water: &'ground Surface<'_>) -> Self {
        let (hierarchy, ponds) = (water.ground.hierarchy(), water.ponds());
        let (count, labels) = (ponds.ponds.len(), &hierarchy.basins.labels);
        let mut ids = vec![0; count];
        for (_, lake) in water.shown_lakes() {
            ids[ponds.of_basin[labels[lake.deepest_cell] as usize] as usize] = lake.id();
        }

        let mut first_shown = vec![OUTSIDE; hierarchy.len()];
        for &[basin, next] in &hierarchy.ways_out {
            let (pond, below) = (ponds.of_basin[basin as usize], first_shown[next as usize]);
            first_shown[basin as usize] = if ids[pond as usize] > 0 { pond } else { below };
        }
        let mut owners: Vec<_> =
            (0..count).map(|it| (it == 0 || ids[it] > 0).then_some(it as u32)).collect();
        let mut way = Vec::new();
        for mut pond in 0..count {
            // Each gets the answer for a pond that keeps its water at once, so no walk could go round for ever.
            while owners[pond].is_none() {
                owners[pond] = Some(first_shown[ponds.ponds[pond].basin as usize]);
                if ponds.ponds[pond].is_full {
                    way.push(pond);
                    pond = ponds.below(pond as u32) as usize;
                }
            }
            way.drain(..).for_each(|passed| owners[passed] = owners[pond]);
        }
        let owners = Vec::from_iter(owners.into_iter().map(|it| it.unwrap_or(OUTSIDE)));

        let mut areas = vec![0.0; count];
        for (basin, &pond) in hierarchy.basins.basins.iter().zip(&ponds.of_basin) {
            areas[owners[pond as usize] as usize] += basin.area;
        }
        Self { hierarchy, ponds, ids, owners, areas, times: OnceLock::new() }
    }

    /// The number of the pond whose basins a cell lies in.
    pub fn pond_at(&self, cell: usize) -> usize {
        self.ponds.of_basin[self.hierarchy.basins.labels[cell] as usize] as usize
    }

    pub fn pond(&self, lake: &Lake) -> &Pond {
        &self.ponds.ponds[self.pond_at(lake.deepest_cell)]
    }

    /// The id of the lake that a cell feeds, or 0 if its water leaves the map.
    pub fn fed_by(&self, cell: usize) -> u32 {
        self.ids[self.owners[self.pond_at(cell)] as usize]
    }

    pub fn catchment_area(&self, lake: &Lake) -> f64 {
        self.areas[self.pond_at(lake.deepest_cell)]
    }

    fn times(&self) -> &[f64] {
        self.times.get_or_init(|| self.hierarchy.filling_times())
    }

    /// The depth that must run off for `lake` to reach its spill height.
    pub fn runoff_to_spill(&self, lake: &Lake) -> f64 {
        self.hierarchy.rain_to_spill(self.pond(lake), self.times())
    }

    /// The id of the lake that `lake` overflows to, now or with more rain, or 0 if that water leaves the map.
    pub fn downstream_id(&self, lake: &Lake) -> u32 {
        let below = |&pond: &usize| {
            let basin = self.hierarchy.overflows_into(&self.ponds.ponds[pond], self.times());
            (basin != OUTSIDE).then(|| self.ponds.of_basin[basin as usize] as usize)
        };
        let way = std::iter::successors(Some(self.pond_at(lake.deepest_cell)), below);
        way.skip(1).take(self.ids.len()).map(|pond| self.ids[pond]).find(|&id| id > 0).unwrap_or(0)
    }

    /// The cells that the overflow of `lake` runs over, from its shore through any hidden ponds to where it ends.
    pub fn overflow(&self, lake: &Lake, water: &Surface<'_>) -> Vec<usize> {
        let (mut pond, mut cells) = (self.pond(lake), Vec::new());
        for _ in 0..self.ponds.ponds.len() {
            cells.extend(water.spillway(pond));
            let next = self.ponds.of_basin[pond.beyond as usize] as usize;
            pond = &self.ponds.ponds[next];
            if self.ids[next] > 0 || !pond.is_full {
                break;
            }
        }
        cells.dedup();
        // A pond that overflows for its neighbour too may do so far from its own shore.
        if cells.len() < 2 {
            cells.insert(0, lake.deepest_cell);
        }
        cells
    }
}

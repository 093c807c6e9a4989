//! The depressions of a map, each inside the one that it merges into.

use std::ops::Range;

use rayon::prelude::*;

use ghostline_core::Sets;

use super::{Basins, Rainfall};
use crate::network::{Flood, OUTSIDE, flood};
use crate::{Grid, Height};

/// A forest of depressions. Its leaves are the basins, under their own numbers, and each root is a
/// lake of the full map.
pub struct Hierarchy {
    /// The basin of each cell.
    pub(super) labels: Vec<u32>,
    pub(super) basins: usize,
    /// Each comes after its children.
    pub(super) depressions: Vec<Depression>,
    /// Each comes after the one that it spills into.
    pub(super) roots: Vec<Root>,
    /// The cells that can get wet, by depression and then by height.
    shelves: Vec<Shelf>,
    /// The area of a cell of each row.
    areas: Vec<f64>,
    /// The least depth of rain that fills everything.
    pub saturation: f64,
}

#[derive(Clone, Default)]
pub(super) struct Depression {
    pub children: Option<[u32; 2]>,
    pub parent: Option<u32>,
    /// The height at which it overflows, the cell that it overflows at, and the basin beyond.
    pub spill_level: f64,
    pub saddle: u32,
    pub beyond: u32,
    /// The area whose rain runs into it.
    pub catchment: f64,
    /// What it holds at its spill level, its children's water included, and that water's area.
    pub capacity: f64,
    pub area: f64,
    /// The places of its basins, in an order that keeps those of every depression together.
    pub places: Range<u32>,
    /// The cells that get wet after its children have merged.
    shelves: Range<u32>,
}

/// All that the flow between the lakes of the full map needs, so that it reads memory in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Root {
    pub depression: u32,
    pub catchment: f64,
    pub capacity: f64,
    /// The root that it spills into, unless that water leaves the map, and the place that it arrives at.
    pub downstream: Option<u32>,
    pub arrival: u32,
}

/// Where water leaves a lake for good.
#[derive(Clone, Copy)]
pub struct Spill {
    pub height: f64,
    pub cell: u32,
}

struct Shelf {
    height: f64,
    row: u32,
    depression: u32,
}

impl Hierarchy {
    /// `areas` has that of a cell of each row.
    pub fn new<H: Height>(grid: Grid<'_, H>, mut basins: Basins<H>, areas: Vec<f64>) -> Self {
        let flood = flood(basins.catchments.len(), &basins.passes);
        let leaf = |&catchment: &f64| Depression { catchment, ..Depression::default() };
        let mut hierarchy = Self {
            labels: std::mem::take(&mut basins.labels),
            basins: basins.catchments.len(),
            depressions: basins.catchments.iter().map(leaf).collect(),
            roots: Vec::new(),
            shelves: Vec::new(),
            areas,
            saturation: 0.0,
        };
        hierarchy.find_shelves(grid, &flood.levels);
        hierarchy.nest(&basins, &flood);
        hierarchy.measure();
        hierarchy.order_basins();
        hierarchy.link_roots();
        hierarchy.saturation = hierarchy.least_filling_rain();
        hierarchy
    }

    /// `full` has the level of each basin when all is full.
    fn find_shelves<H: Height>(&mut self, grid: Grid<'_, H>, full: &[H]) {
        for (row, basins) in self.labels.chunks(grid.columns).enumerate() {
            for (&height, &basin) in grid.row(row).iter().zip(basins) {
                if height.is_ground() && height < full[basin as usize] {
                    self.shelves.push(Shelf {
                        height: height.into(),
                        row: row as u32,
                        depression: basin,
                    });
                }
            }
        }
    }

    /// Lets the water rise everywhere at once, and notes what merges and what each cell is in by then.
    fn nest<H: Height>(&mut self, basins: &Basins<H>, flood: &Flood<H>) {
        let pass = |way: u32| basins.passes[way as usize];
        // A pass lies inside a lake if water takes it before the last pass on its way out of the map.
        // Any other is a lake's way out.
        let mut last_ways = vec![None; self.basins];
        let (mut inner, exits): (Vec<_>, Vec<_>) =
            flood.arrivals.iter().copied().partition(|&(way, basin)| {
                let beyond = pass(way).beyond(basin) as usize;
                last_ways[basin as usize] = last_ways[beyond].max(Some(way));
                if basins.are_ranked {
                    Some(way) < last_ways[beyond]
                } else {
                    pass(way).height < flood.levels[beyond]
                }
            });
        inner.sort_unstable_by_key(|&(way, _)| (pass(way).height.rank(), way));
        self.shelves.par_sort_unstable_by_key(|shelf| shelf.height.rank());

        let spill = |depression: &mut Depression, way: u32, from: u32| {
            depression.spill_level = pass(way).height.into();
            depression.saddle = basins.saddles[way as usize];
            depression.beyond = pass(way).beyond(from);
        };
        let mut merged = Sets::new(self.basins);
        let mut outermost: Vec<u32> = (0..self.basins as u32).collect();
        let mut shelves = self.shelves.iter_mut().peekable();
        for way in inner.into_iter().map(|(way, _)| Some(way)).chain([None]) {
            let level = way.map_or(f64::INFINITY, |way| pass(way).height.into());
            while let Some(shelf) = shelves.next_if(|shelf| shelf.height < level) {
                shelf.depression = outermost[merged.first(shelf.depression)];
            }
            let Some(way) = way else { break };
            let (parent, [one, other]) = (self.depressions.len() as u32, pass(way).basins);
            let children = [one, other].map(|basin| {
                let child = outermost[merged.first(basin)];
                spill(&mut self.depressions[child as usize], way, basin);
                self.depressions[child as usize].parent = Some(parent);
                child
            });
            self.depressions.push(Depression { children: Some(children), ..Depression::default() });
            merged.join(one, other);
            outermost[merged.first(one)] = parent;
        }
        for (way, basin) in exits {
            let root = outermost[merged.first(basin)];
            spill(&mut self.depressions[root as usize], way, basin);
            self.roots.push(Root { depression: root, ..Root::default() });
        }
        // The row breaks ties, so that sums come out the same whatever the sort does.
        self.shelves.par_sort_unstable_by_key(|it| (it.depression, it.height.rank(), it.row));
    }

    fn measure(&mut self) {
        let mut end = 0;
        for index in 1..self.depressions.len() {
            let start = end;
            end +=
                self.shelves[start..].iter().take_while(|it| it.depression == index as u32).count();
            let mut own = self.depressions[index].clone();
            own.shelves = start as u32..end as u32;
            let (level, area, volume) = self.rise(&own, f64::INFINITY);
            (own.area, own.capacity) = (area, volume + area * (own.spill_level - level));
            own.places = 0..1;
            if let Some([one, other]) = self.children(&own) {
                own.catchment = one.catchment + other.catchment;
                own.places = 0..one.places.end + other.places.end;
            }
            self.depressions[index] = own;
        }
    }

    /// Each depression's places count from 0 until here.
    fn order_basins(&mut self) {
        let mut next = 1;
        self.depressions[OUTSIDE as usize].places = 0..1;
        let put = |depression: &mut Depression, start: u32| {
            depression.places = start..start + depression.places.end;
            depression.places.end
        };
        let roots = self.depressions[1..].iter_mut().filter(|it| it.parent.is_none());
        roots.for_each(|root| next = put(root, next));
        for parent in (self.basins..self.depressions.len()).rev() {
            let Depression { children, ref places, .. } = self.depressions[parent];
            (children.into_iter().flatten()).fold(places.start, |start, child| {
                put(&mut self.depressions[child as usize], start)
            });
        }
    }

    fn link_roots(&mut self) {
        let mut root_at = vec![None; self.basins];
        for index in 0..self.roots.len() {
            let depression = self.roots[index].depression;
            let Depression { catchment, capacity, beyond, ref places, .. } =
                self.depressions[depression as usize];
            root_at[places.start as usize..places.end as usize].fill(Some(index as u32));
            let arrival = self.place(beyond);
            let downstream = root_at[arrival as usize];
            self.roots[index] = Root { depression, catchment, capacity, downstream, arrival };
        }
    }

    /// When all is full, each lake has had the rain of all the land above it, less what that holds.
    fn least_filling_rain(&self) -> f64 {
        let mut totals = self.roots.clone();
        (0..totals.len()).rev().fold(0.0, |least: f64, index| {
            let Root { capacity, catchment, downstream, .. } = totals[index];
            if let Some(below) = downstream.map(|below| &mut totals[below as usize]) {
                (below.capacity, below.catchment) =
                    (below.capacity + capacity, below.catchment + catchment);
            }
            least.max(capacity / catchment)
        })
    }

    pub(super) fn children(&self, depression: &Depression) -> Option<[&Depression; 2]> {
        depression.children.map(|both| both.map(|child| &self.depressions[child as usize]))
    }

    pub(super) fn place(&self, basin: u32) -> u32 {
        self.depressions[basin as usize].places.start
    }

    /// The level, area and volume of the water when it reaches the last cell that `water` covers.
    pub(super) fn rise(&self, depression: &Depression, water: f64) -> (f64, f64, f64) {
        let shelves =
            &self.shelves[depression.shelves.start as usize..depression.shelves.end as usize];
        let (mut level, mut area, mut volume) = match self.children(depression) {
            Some([one, other]) => {
                (one.spill_level, one.area + other.area, one.capacity + other.capacity)
            }
            None => (shelves.first().map_or(depression.spill_level, |pit| pit.height), 0.0, 0.0),
        };
        for shelf in shelves {
            let needed = volume + area * (shelf.height - level);
            if needed > water {
                break;
            }
            (level, area, volume) = (shelf.height, area + self.areas[shelf.row as usize], needed);
        }
        (level, area, volume)
    }

    /// Where the water of each basin would spill after a `rainfall`, or when all is full if there is
    /// none. A sill with a full depression behind it is no spill, since the two only merge there.
    pub fn spills(&self, rainfall: Option<&Rainfall>) -> Vec<Spill> {
        let own = |it: &Depression| Spill { height: it.spill_level, cell: it.saddle };
        let mut spills: Vec<Spill> = self.depressions.iter().map(own).collect();
        // The lowest that the water stands in any basin of each depression.
        let mut levels = rainfall.map_or(vec![f64::INFINITY; self.basins], |it| it.levels.clone());
        let families = || {
            (0..self.depressions.len())
                .filter_map(|it| Some((it, self.depressions[it].children?.map(|it| it as usize))))
        };
        for (_, [one, other]) in families() {
            levels.push(levels[one].min(levels[other]));
        }
        for (parent, [one, other]) in families().rev() {
            for (child, sibling) in [(one, other), (other, one)] {
                if levels[sibling] >= self.depressions[sibling].spill_level {
                    spills[child] = spills[parent];
                }
            }
        }
        spills.truncate(self.basins);
        spills
    }

    /// The basin of each cell, in reading order.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }
}

//! The depressions of a map, each inside the one that it merges into.

use std::ops::Range;

use ghostline_core::Sets;

use super::shelves::{self, Shelves};
use super::{Basins, Rainfall};
use crate::Height;
use crate::network::{Flood, OUTSIDE, flood};

/// A forest of depressions. Its leaves are the basins, under their own numbers, and each root is a
/// lake of the full map.
pub struct Hierarchy {
    pub basins: Basins,
    /// Each comes after its children, and those that have any come in the order in which they merge.
    pub(super) depressions: Vec<Depression>,
    /// The cells that get wet in each depression, once its children have merged.
    pub(super) shelves: Vec<Shelves>,
    /// Each comes after the one that it spills into.
    pub(super) roots: Vec<Root>,
    /// Each basin, before the next one on its lowest way out of the map. That one comes earlier in this list.
    pub ways_out: Vec<[u32; 2]>,
    /// The level of each basin when all is full.
    pub full_levels: Vec<f64>,
    /// The least depth of rain after which more changes nothing.
    pub saturation: f64,
    /// Whether some lake never gets any water, since none of the ground above it sheds its rain.
    pub has_dry_lakes: bool,
}

#[derive(Clone, Default)]
pub(super) struct Depression {
    pub children: Option<[u32; 2]>,
    pub parent: Option<u32>,
    /// The height at which it overflows, the cell that it overflows at, and the basins on its own side of
    /// that and beyond it.
    pub spill_level: f64,
    pub saddle: u32,
    pub near: u32,
    pub beyond: u32,
    /// The volume that a unit of rain brings it.
    pub catchment: f64,
    /// What it holds at its spill level, its children's water included, and that water's area.
    pub capacity: f64,
    pub area: f64,
    /// The places of its basins, in an order that keeps those of every depression together.
    pub places: Range<u32>,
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

impl Hierarchy {
    /// `former` is the one whose basins these `basins` have started from.
    pub fn new(basins: Basins, former: Option<&Self>) -> Self {
        let flood = flood(basins.basins.len(), &basins.passes);
        let leaves = basins.basins.iter().map(|basin| basin.catchment);
        let way_out =
            |&(way, basin): &(u32, u32)| [basin, basins.passes[way as usize].beyond(basin)];
        let mut hierarchy = Self {
            depressions: leaves
                .map(|it| Depression { catchment: it, ..Default::default() })
                .collect(),
            shelves: Vec::new(),
            roots: Vec::new(),
            ways_out: flood.arrivals.iter().map(way_out).collect(),
            full_levels: Vec::new(),
            saturation: 0.0,
            has_dry_lakes: false,
            basins,
        };
        hierarchy.nest(&flood);
        hierarchy.full_levels = flood.levels;
        let twins = shelves::twins(&hierarchy, former);
        hierarchy.shelves = shelves::of(&hierarchy, &twins, former);
        hierarchy.measure(|index| Some(former?.at(twins[index]?)));
        hierarchy.order_basins();
        hierarchy.link_roots();
        hierarchy.find_saturation();
        hierarchy
    }

    /// How many basins there are.
    pub fn len(&self) -> usize {
        self.basins.basins.len()
    }

    /// Lets the water rise everywhere at once, and notes what merges.
    fn nest(&mut self, flood: &Flood<f64>) {
        let (count, basins) = (self.len(), &self.basins);
        let pass = |way: u32| basins.passes[way as usize];
        // A pass lies inside a lake if water takes it before the last pass on its way out of the map.
        // Any other is a lake's way out.
        let mut last_ways = vec![None; count];
        let (mut inner, exits): (Vec<_>, Vec<_>) =
            flood.arrivals.iter().copied().partition(|&(way, basin)| {
                let beyond = pass(way).beyond(basin) as usize;
                last_ways[basin as usize] = last_ways[beyond].max(Some(way));
                if basins.descent.is_some() {
                    Some(way) < last_ways[beyond]
                } else {
                    pass(way).height < flood.levels[beyond]
                }
            });
        inner.sort_unstable_by_key(|&(way, _)| (pass(way).height.rank(), way));

        let spill = |depression: &mut Depression, way: u32, from: u32| {
            depression.spill_level = pass(way).height;
            depression.saddle = basins.saddles[way as usize];
            (depression.near, depression.beyond) = (from, pass(way).beyond(from));
        };
        let mut merged = Sets::new(count);
        let mut outermost: Vec<u32> = (0..count as u32).collect();
        for (way, _) in inner {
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
    }

    fn measure<'former>(&mut self, twin_of: impl Fn(usize) -> Option<&'former Depression>) {
        for index in 1..self.depressions.len() {
            let mut own = self.depressions[index].clone();
            (own.area, own.capacity) = match twin_of(index) {
                Some(twin) => (twin.area, twin.capacity),
                None => {
                    let (level, area, volume) = self.rise(index as u32, f64::INFINITY);
                    (area, volume + area * (own.spill_level - level))
                }
            };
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
        for parent in (self.len()..self.depressions.len()).rev() {
            let Depression { children, ref places, .. } = self.depressions[parent];
            (children.into_iter().flatten()).fold(places.start, |start, child| {
                put(&mut self.depressions[child as usize], start)
            });
        }
    }

    fn link_roots(&mut self) {
        let mut root_at = vec![None; self.len()];
        for index in 0..self.roots.len() {
            let depression = self.roots[index].depression;
            let Depression { catchment, capacity, beyond, ref places, .. } = *self.at(depression);
            root_at[places.start as usize..places.end as usize].fill(Some(index as u32));
            let arrival = self.place(beyond);
            let downstream = root_at[arrival as usize];
            self.roots[index] = Root { depression, catchment, capacity, downstream, arrival };
        }
    }

    /// When all is full, each lake has had the rain of all the land above it, less what that holds.
    fn find_saturation(&mut self) {
        let mut totals = self.roots.clone();
        for index in (0..totals.len()).rev() {
            let Root { capacity, catchment, downstream, .. } = totals[index];
            if catchment == 0.0 {
                self.has_dry_lakes = true;
                continue;
            }
            if let Some(below) = downstream.map(|below| &mut totals[below as usize]) {
                (below.capacity, below.catchment) =
                    (below.capacity + capacity, below.catchment + catchment);
            }
            self.saturation = self.saturation.max(capacity / catchment);
        }
    }

    pub(super) fn at(&self, depression: u32) -> &Depression {
        &self.depressions[depression as usize]
    }

    pub(super) fn children(&self, depression: &Depression) -> Option<[&Depression; 2]> {
        depression.children.map(|both| both.map(|child| self.at(child)))
    }

    pub(super) fn place(&self, basin: u32) -> u32 {
        self.at(basin).places.start
    }

    /// The level, area and volume of the water when it reaches the last cell that `water` covers.
    pub(super) fn rise(&self, depression: u32, water: f64) -> (f64, f64, f64) {
        let (shelves, depression) = (&self.shelves[depression as usize], self.at(depression));
        let (mut level, mut area, mut volume) = match self.children(depression) {
            Some([one, other]) => {
                (one.spill_level, one.area + other.area, one.capacity + other.capacity)
            }
            None => (shelves.first().map_or(depression.spill_level, |pit| pit.height), 0.0, 0.0),
        };
        let areas = &self.basins.layout.areas;
        for shelf in shelves.iter() {
            let needed = volume + area * (shelf.height - level);
            if needed > water {
                break;
            }
            (level, area, volume) = (shelf.height, area + areas[shelf.row as usize], needed);
        }
        (level, area, volume)
    }

    /// Where the water of each basin would spill after a `rainfall`, or when all is full if there is
    /// none. A sill with a full depression behind it is no spill, since the two only merge there.
    pub fn spills(&self, rainfall: Option<&Rainfall>) -> Vec<Spill> {
        let own = |it: &Depression| Spill { height: it.spill_level, cell: it.saddle };
        let mut spills: Vec<Spill> = self.depressions.iter().map(own).collect();
        // The lowest that the water stands in any basin of each depression.
        let mut levels = rainfall.map_or(vec![f64::INFINITY; self.len()], |it| it.levels.clone());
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
        spills.truncate(self.len());
        spills
    }
}

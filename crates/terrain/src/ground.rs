//! A map under its rules, with what has been worked out about it. Clones of a world share this.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ghostline_core::threads::in_pool;

use crate::draw::Relief;
use crate::lakes::{Lake, Lakes};
use crate::map::{Heights, with_cells};
use crate::rain::{Basins, Cells, Hierarchy, Rainfall, Routing, Spill};
use crate::{Grid, Height, Map, Rules, fill::fill};

/// The rainfalls that are remembered hold about this many cells' worth together.
const REMEMBERED_CELLS: usize = 1 << 28;

pub struct Ground {
    pub map: Map,
    pub rules: Rules,
    pub routing: Routing,
    known: Known,
}

/// Each part is worked out when it is first needed, so a plain fill never builds the hierarchy.
#[derive(Default)]
struct Known {
    filled: Once<Heights>,
    hierarchy: Once<Hierarchy>,
    full: Arc<Water>,
    relief: OnceLock<Relief>,
    /// The latest rainfalls, each after its depth.
    recent: Mutex<VecDeque<(f64, Arc<Water>)>>,
}

/// Like a `OnceLock`, for work that runs on rayon's threads. While one of those waits it takes up
/// other tasks, and if one of them waited here for it, that would never end. So nobody waits.
struct Once<Found>(OnceLock<Found>);

impl<Found> Default for Once<Found> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<Found> Once<Found> {
    fn get(&self, find: impl FnOnce() -> Found) -> &Found {
        self.0.get().unwrap_or_else(|| {
            let found = find();
            self.0.get_or_init(|| found)
        })
    }
}

#[derive(Default)]
struct Water {
    rainfall: Option<Rainfall>,
    lakes: OnceLock<Lakes>,
    /// By basin.
    spills: OnceLock<Vec<Spill>>,
}

/// The top of the water, or of the ground where that is dry.
pub struct Surface<'ground> {
    pub ground: &'ground Ground,
    /// Where no rainfall gives the levels, these are the surface.
    heights: &'ground Heights,
    labels: &'ground [u32],
    water: Arc<Water>,
}

impl Ground {
    pub fn new(map: Map, rules: Rules, routing: Routing) -> Self {
        Self { map, rules, routing, known: Known::default() }
    }

    /// Gives the map and the rules to be changed, and forgets what followed from them.
    pub fn edit(shared: &mut Arc<Self>) -> &mut Self {
        let own = Arc::make_mut(shared);
        own.known = Known::default();
        own
    }

    pub fn areas(&self) -> Vec<f64> {
        self.map.place.areas(self.map.columns, self.map.rows)
    }

    pub fn hierarchy(&self) -> &Hierarchy {
        self.known.hierarchy.get(|| {
            let Map { columns, rows, place, .. } = &self.map;
            let sides = (0..*rows).map(|row| place.cell_size(*columns, row as f64 + 0.5)).collect();
            let sizes = Cells { areas: self.areas(), sides };
            in_pool(|| with_cells!(&self.map.heights, cells => {
                let grid = Grid::of(*columns, cells);
                Hierarchy::new(grid, Basins::new(grid, self.rules, self.routing, &sizes), sizes.areas)
            }))
        })
    }

    pub fn relief(&self) -> &Relief {
        self.known.relief.get_or_init(|| Relief::of(&self.map))
    }

    /// Whether a depth of `rain` fills every depression.
    pub fn is_filled_by(&self, rain: f64) -> bool {
        rain == f64::INFINITY || (rain > 0.0 && rain >= self.hierarchy().saturation)
    }

    pub fn full(&self) -> Surface<'_> {
        let heights = self.known.filled.get(|| {
            with_cells!(&self.map.heights, cells => fill(Grid::of(self.map.columns, cells), self.rules).into())
        });
        Surface { ground: self, heights, labels: &[], water: self.known.full.clone() }
    }

    /// The surface after a depth of `rain`, which may be infinite.
    pub fn after(&self, rain: f64) -> Surface<'_> {
        if self.is_filled_by(rain) {
            return self.full();
        }
        let hierarchy = (rain > 0.0).then(|| self.hierarchy());
        let mut recent = self.known.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            recent.iter().position(|&(depth, _)| depth == rain).and_then(|at| recent.remove(at));
        let (_, water) = known.unwrap_or_else(|| {
            let rainfall = hierarchy.map(|hierarchy| hierarchy.pour(rain));
            (rain, Arc::new(Water { rainfall, ..Water::default() }))
        });
        recent.push_front((rain, water.clone()));
        recent.truncate((REMEMBERED_CELLS / self.map.cells()).clamp(1, 32));
        let labels = hierarchy.map_or(&[][..], Hierarchy::labels);
        Surface { ground: self, heights: &self.map.heights, labels, water }
    }
}

impl Surface<'_> {
    pub fn at(&self, cell: usize) -> f64 {
        let level = self.water.rainfall.as_ref().map(|it| it.levels[self.labels[cell] as usize]);
        let height = self.heights.at(cell);
        level.filter(|&level| level > height).unwrap_or(height)
    }

    pub fn depth_at(&self, cell: usize) -> f64 {
        self.at(cell) - self.ground.map.heights.at(cell)
    }

    /// Makes `levels` the surface along a row.
    pub fn levels(&self, row: usize, levels: &mut Vec<f64>) {
        let span = self.ground.map.row_span(row);
        self.heights.copy_to(span.clone(), levels);
        if let Some(rainfall) = &self.water.rainfall {
            for (level, &basin) in levels.iter_mut().zip(&self.labels[span]) {
                *level = level.raised_to(rainfall.levels[basin as usize]);
            }
        }
    }

    /// Makes `depths` the depths along a row.
    pub fn depths(&self, row: usize, depths: &mut Vec<f64>) {
        self.levels(row, depths);
        let span = self.ground.map.row_span(row);
        with_cells!(&self.ground.map.heights, cells => subtract(depths, &cells[span]));
    }

    pub fn lakes(&self) -> &Lakes {
        self.water.lakes.get_or_init(|| Lakes::new(self))
    }

    /// Where water leaves one of the [`lakes`](Self::lakes) for good, now or once it has risen.
    pub fn spill(&self, lake: &Lake) -> Spill {
        let hierarchy = self.ground.hierarchy();
        let spills =
            self.water.spills.get_or_init(|| hierarchy.spills(self.water.rainfall.as_ref()));
        spills[hierarchy.labels()[lake.deepest_cell] as usize]
    }

    /// The volume that has left the map, unless all is dry or all is full.
    pub fn lost(&self) -> Option<f64> {
        self.water.rainfall.as_ref().map(|rainfall| rainfall.lost)
    }
}

fn subtract(levels: &mut [f64], heights: &[impl Height]) {
    levels.iter_mut().zip(heights).for_each(|(level, &height)| *level -= height.into());
}

impl Clone for Ground {
    fn clone(&self) -> Self {
        Self::new(self.map.clone(), self.rules, self.routing)
    }
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || ((self.rules, self.routing) == (other.rules, other.routing) && self.map == other.map)
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} x {} cells, {:?}", self.map.columns, self.map.rows, self.rules)
    }
}

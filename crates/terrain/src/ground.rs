//! A map under its rules, with what has been worked out about it. Clones of a world share this.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use ghostline_core::threads::in_pool;

use crate::cells::Layout;
use crate::conditioning::Conditioning;
use crate::drainage::{Drainage, Streams};
use crate::draw::Relief;
use crate::map::{Heights, with_cells};
use crate::rain::{Basins, Hierarchy, Routing};
use crate::runoff::Shares;
use crate::surface::{Surface, Water};
use crate::{Grid, Height, Map, Rules, fill::fill, remarks};

/// The rainfalls that are remembered hold about this many cells' worth together.
const REMEMBERED_CELLS: usize = 1 << 28;

pub struct Ground {
    /// As it was read, with any dams and channels.
    pub map: Arc<Map>,
    pub conditioning: Conditioning,
    pub rules: Rules,
    pub routing: Routing,
    /// The share of each cell's rain that runs off, if that differs from cell to cell.
    pub shares: Option<Arc<Shares>>,
    known: Known,
}

/// Each part is worked out when it is first needed, so a plain fill never builds the hierarchy.
#[derive(Default)]
struct Known {
    layout: OnceLock<Arc<Layout>>,
    relief: OnceLock<Relief>,
    conditioned: OnceLock<Arc<Map>>,
    filled: Once<Heights>,
    hierarchy: Once<Hierarchy>,
    drainage: Once<Drainage>,
    leak: Once<Option<usize>>,
    full: Arc<Water>,
    /// The latest rainfalls, each after its depth.
    recent: Mutex<VecDeque<(f64, Arc<Water>)>>,
    /// The latest streams, after the least area that they drain.
    streams: Mutex<Option<(f64, Arc<Streams>)>>,
}

/// Like a `OnceLock`, for work that runs on rayon's threads. While one of those waits it takes up
/// other tasks, and if one of them waited here for it, that would never end. So nobody waits.
struct Once<Found> {
    found: OnceLock<Arc<Found>>,
    /// What was found for the ground before the last edits, until it has served as a start.
    former: Mutex<Option<Arc<Found>>>,
}

impl<Found> Default for Once<Found> {
    fn default() -> Self {
        Self { found: OnceLock::new(), former: Mutex::new(None) }
    }
}

fn locked<Inner>(mutex: &Mutex<Inner>) -> MutexGuard<'_, Inner> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<Found> Once<Found> {
    fn get(&self, find: impl FnOnce(Option<&Found>) -> Found) -> &Arc<Found> {
        if let Some(found) = self.found.get() {
            return found;
        }
        // This is read first, since another thread lets go of it only once it has found its own.
        let former = locked(&self.former).clone();
        self.found.get().unwrap_or_else(|| {
            let found = find(former.as_deref());
            let found = self.found.get_or_init(|| Arc::new(found));
            *locked(&self.former) = None;
            found
        })
    }

    fn latest(&self) -> Option<Arc<Found>> {
        let former = locked(&self.former).clone();
        self.found.get().cloned().or(former)
    }

    fn after_an_edit(&self) -> Self {
        Self { found: OnceLock::new(), former: Mutex::new(self.latest()) }
    }
}

impl Ground {
    pub fn new(map: Map) -> Self {
        let (conditioning, rules, routing, known) = Default::default();
        Self { map: Arc::new(map), conditioning, rules, routing, shares: None, known }
    }

    /// Gives all of it to be changed, and forgets what followed from it.
    pub fn edit(shared: &mut Arc<Self>) -> &mut Self {
        let own = Arc::make_mut(shared);
        own.known = Known::default();
        own
    }

    /// Gives it to have heights changed, directly or by conditioning, and nothing else. What has been worked
    /// out then serves as a start, and the ground keeps its colours.
    pub fn reshape(shared: &mut Arc<Self>) -> &mut Self {
        let Known { layout, relief, hierarchy, drainage, .. } = &shared.known;
        let known = Known {
            layout: layout.clone(),
            relief: relief.clone(),
            hierarchy: hierarchy.after_an_edit(),
            drainage: drainage.after_an_edit(),
            ..Known::default()
        };
        let own = Arc::make_mut(shared);
        own.known = known;
        own
    }

    pub fn map_mut(&mut self) -> &mut Map {
        Arc::make_mut(&mut self.map)
    }

    /// The map that the water is on.
    pub fn conditioned(&self) -> &Arc<Map> {
        if self.conditioning.changes_nothing() {
            return &self.map;
        }
        let find = || Arc::new(self.conditioning.applied_to(&self.map, self.layout()));
        self.known.conditioned.get_or_init(find)
    }

    pub fn layout(&self) -> &Arc<Layout> {
        self.known.layout.get_or_init(|| Arc::new(Layout::new(&self.map, self.rules)))
    }

    pub fn areas(&self) -> Vec<f64> {
        self.map.place.areas(self.map.columns, self.map.rows)
    }

    pub fn relief(&self) -> &Relief {
        self.known.relief.get_or_init(|| Relief::of(&self.map))
    }

    /// A cell at which a hole with no data empties a depression.
    pub fn leak(&self) -> Option<usize> {
        **self.known.leak.get(|_| remarks::find_leak(&self.map, self.rules))
    }

    pub fn share_of_each_cell(&self) -> Option<&Heights> {
        self.shares.as_ref().map(|shares| &shares.cells.heights)
    }

    pub fn hierarchy(&self) -> &Hierarchy {
        self.known.hierarchy.get(|former| {
            let (layout, map) = (self.layout().clone(), self.conditioned().clone());
            let (shares, before) = (self.share_of_each_cell(), former.map(|it| &it.basins));
            in_pool(|| {
                Hierarchy::new(Basins::new(layout, map, self.routing, shares, before), former)
            })
        })
    }

    /// Whether the hierarchy is there or quickly had, in which case it gives the fill sooner than tiles do.
    fn prefers_hierarchy(&self) -> bool {
        self.known.hierarchy.found.get().is_some()
            || (self.routing == Routing::Steepest && self.known.hierarchy.latest().is_some())
    }

    /// The surface when every depression is full, whether or not any rain could fill it.
    pub fn filled(&self) -> &Arc<Heights> {
        self.known.filled.get(|_| {
            let map = self.conditioned();
            with_cells!(&map.heights, cells => match self.prefers_hierarchy() {
                true => raised(cells, self.hierarchy()).into(),
                false => fill(Grid::of(map.columns, cells), self.rules).into(),
            })
        })
    }

    pub fn drainage(&self) -> &Drainage {
        let find = |former: Option<&_>| {
            Drainage::new(self.layout().clone(), self.filled().clone(), former)
        };
        self.known.drainage.get(find)
    }

    pub fn streams(&self, least_area: f64) -> Arc<Streams> {
        let known = locked(&self.known.streams).clone().filter(|known| known.0 == least_area);
        let found = known
            .unwrap_or_else(|| (least_area, Arc::new(Streams::new(self.drainage(), least_area))));
        locked(&self.known.streams).insert(found).1.clone()
    }

    /// Whether more than this depth of `rain` changes nothing.
    pub fn is_filled_by(&self, rain: f64) -> bool {
        rain == f64::INFINITY || (rain > 0.0 && rain >= self.hierarchy().saturation)
    }

    /// The surface after a depth of `rain`, which may be infinite.
    pub fn after(&self, rain: f64) -> Surface<'_> {
        let has_dry_lakes = || self.shares.is_some() && self.hierarchy().has_dry_lakes;
        if self.is_filled_by(rain) && !has_dry_lakes() {
            let hierarchy = self.prefers_hierarchy().then(|| self.hierarchy());
            return Surface::full(self, rain, hierarchy, self.known.full.clone());
        }
        let hierarchy = (rain > 0.0).then(|| self.hierarchy());
        let mut recent = locked(&self.known.recent);
        let known =
            recent.iter().position(|&(depth, _)| depth == rain).and_then(|at| recent.remove(at));
        let (_, water) =
            known.unwrap_or_else(|| (rain, Arc::new(Water::of(hierarchy.map(|it| it.pour(rain))))));
        recent.push_front((rain, water.clone()));
        recent.truncate((REMEMBERED_CELLS / self.map.cells()).clamp(1, 32));
        Surface::partly_full(self, rain, hierarchy, water)
    }
}

/// The `heights` under the full lakes of their `hierarchy`.
fn raised<H: Height>(heights: &[H], hierarchy: &Hierarchy) -> Vec<H> {
    let levels: Vec<H> = hierarchy.full_levels.iter().map(|&level| H::rounded(level)).collect();
    let cells = heights.iter().zip(&hierarchy.basins.labels);
    cells.map(|(height, &basin)| height.raised_to(levels[basin as usize])).collect()
}

impl Clone for Ground {
    fn clone(&self) -> Self {
        Self {
            map: self.map.clone(),
            conditioning: self.conditioning.clone(),
            shares: self.shares.clone(),
            known: Known::default(),
            ..*self
        }
    }
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || ((self.rules, self.routing, &self.conditioning, &self.shares)
                == (other.rules, other.routing, &other.conditioning, &other.shares)
                && (Arc::ptr_eq(&self.map, &other.map) || self.map == other.map))
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} x {} cells, {:?}", self.map.columns, self.map.rows, self.rules)
    }
}

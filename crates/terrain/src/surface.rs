//! The water on a ground after one rainfall.

use std::sync::{Arc, OnceLock};

use crate::ground::Ground;
use crate::lakes::{Lake, Lakes, Least};
use crate::map::{Heights, with_cells};
use crate::rain::{Hierarchy, Pond, Ponds, Rainfall, Spill};
use crate::{Height, Map};

/// What has been worked out about one surface, which the ground keeps.
#[derive(Default)]
pub struct Water {
    /// There is none if all is dry or all is full.
    rainfall: Option<Rainfall>,
    lakes: OnceLock<Lakes>,
    /// By basin.
    spills: OnceLock<Vec<Spill>>,
}

impl Water {
    pub fn of(rainfall: Option<Rainfall>) -> Self {
        Self { rainfall, ..Self::default() }
    }
}

/// The top of the water, or of the ground where that is dry.
pub struct Surface<'ground> {
    pub ground: &'ground Ground,
    /// The conditioned one.
    pub map: &'ground Map,
    /// The depth that has run off, which may be infinite.
    pub rain: f64,
    pub least: Least,
    /// These are the surface, but for the levels of the hierarchy's basins if there is one.
    heights: &'ground Heights,
    hierarchy: Option<&'ground Hierarchy>,
    water: Arc<Water>,
    /// Full lakes look the same after any rain, but their overflows do not. So these are not kept with the water.
    ponds: OnceLock<Ponds>,
}

impl<'ground> Surface<'ground> {
    /// With no `hierarchy` it is dry.
    pub fn partly_full(
        ground: &'ground Ground,
        rain: f64,
        hierarchy: Option<&'ground Hierarchy>,
        water: Arc<Water>,
    ) -> Self {
        let (map, least, ponds) = (&**ground.conditioned(), Least::default(), OnceLock::new());
        Self { ground, map, rain, least, heights: &map.heights, hierarchy, water, ponds }
    }

    pub fn full(
        ground: &'ground Ground,
        rain: f64,
        hierarchy: Option<&'ground Hierarchy>,
        water: Arc<Water>,
    ) -> Self {
        let own = Self::partly_full(ground, rain, hierarchy, water);
        if hierarchy.is_some() { own } else { Self { heights: ground.filled(), ..own } }
    }

    /// Hides the lakes that are smaller than the `least`.
    pub fn showing(self, least: Least) -> Self {
        Self { least, ..self }
    }

    /// The basin of each cell and the level in each basin, unless the heights alone are the surface.
    fn basins(&self) -> Option<(&[u32], &[f64])> {
        let hierarchy = self.hierarchy?;
        let levels = self.water.rainfall.as_ref().map_or(&hierarchy.full_levels, |it| &it.levels);
        Some((&hierarchy.basins.labels, levels))
    }

    #[inline]
    pub fn at(&self, cell: usize) -> f64 {
        let height = self.heights.at(cell);
        self.basins()
            .map_or(height, |(labels, levels)| height.raised_to(levels[labels[cell] as usize]))
    }

    #[inline]
    pub fn depth_at(&self, cell: usize) -> f64 {
        self.at(cell) - self.map.heights.at(cell)
    }

    /// Like [`depth_at`](Self::depth_at), but 0 in a lake that is hidden.
    #[inline]
    pub fn shown_depth_at(&self, cell: usize) -> f64 {
        let depth = self.depth_at(cell);
        if !self.least.hides_nothing() && depth > 0.0 && self.shown_lake_at(cell).is_none() {
            0.0
        } else {
            depth
        }
    }

    /// Makes `levels` the surface along a row.
    pub fn levels(&self, row: usize, levels: &mut Vec<f64>) {
        let span = self.map.row_span(row);
        self.heights.copy_to(span.clone(), levels);
        if let Some((labels, of_basins)) = self.basins() {
            for (level, &basin) in levels.iter_mut().zip(&labels[span]) {
                *level = level.raised_to(of_basins[basin as usize]);
            }
        }
    }

    /// Makes `depths` the depths along a row.
    pub fn depths(&self, row: usize, depths: &mut Vec<f64>) {
        self.levels(row, depths);
        subtract(depths, self.map, row);
    }

    /// Like [`depths`](Self::depths), but 0 in the lakes that are hidden.
    pub fn shown_depths(&self, row: usize, depths: &mut Vec<f64>) {
        self.depths(row, depths);
        if !self.least.hides_nothing() {
            let Lakes { lakes, runs, of_run } = self.lakes();
            let hidden =
                runs.row(row).filter(|it| !self.least.shows(&lakes[of_run[it.0] as usize]));
            hidden.for_each(|(_, run)| depths[run.columns()].fill(0.0));
        }
    }

    /// The greatest depth that is shown.
    pub fn deepest(&self) -> f64 {
        match self.hierarchy.zip(self.basins()).filter(|_| self.least.hides_nothing()) {
            Some((hierarchy, (_, levels))) => {
                let basins = hierarchy.basins.basins.iter().zip(levels).skip(1);
                basins
                    .map(|(it, level)| level - self.map.heights.at(it.pit as usize))
                    .fold(0.0, f64::max)
            }
            None if self.rain == 0.0 => 0.0,
            None => self.shown_lakes().map(|(_, lake)| lake.max_depth).fold(0.0, f64::max),
        }
    }

    pub fn lakes(&self) -> &Lakes {
        self.water.lakes.get_or_init(|| Lakes::new(self))
    }

    /// Each after its number among all the lakes.
    pub fn shown_lakes(&self) -> impl Iterator<Item = (usize, &Lake)> {
        self.lakes().lakes.iter().enumerate().filter(|(_, lake)| self.least.shows(lake))
    }

    pub fn shown_lake_at(&self, cell: usize) -> Option<(usize, &Lake)> {
        let number = self.lakes().at(cell % self.map.columns, cell / self.map.columns)?;
        Some((number, &self.lakes().lakes[number])).filter(|(_, lake)| self.least.shows(lake))
    }

    /// Where water leaves one of the [`lakes`](Self::lakes) for good, now or once it has risen.
    pub fn spill(&self, lake: &Lake) -> Spill {
        let hierarchy = self.ground.hierarchy();
        let spills =
            self.water.spills.get_or_init(|| hierarchy.spills(self.water.rainfall.as_ref()));
        spills[hierarchy.basins.labels[lake.deepest_cell] as usize]
    }

    pub fn ponds(&self) -> &Ponds {
        let hierarchy = self.ground.hierarchy();
        self.ponds.get_or_init(|| match &self.water.rainfall {
            Some(rainfall) => hierarchy.ponds(self.rain, &rainfall.levels),
            None if self.rain == 0.0 => {
                hierarchy.ponds(0.0, &vec![f64::NEG_INFINITY; hierarchy.len()])
            }
            None => hierarchy.ponds(self.rain, &hierarchy.full_levels),
        })
    }

    /// The cells that a drop runs over from `start`, up to the first that is wet, a pit or an exit.
    pub fn descent(&self, start: usize) -> impl Iterator<Item = usize> {
        let basins = &self.ground.hierarchy().basins;
        let next =
            move |&cell: &usize| basins.receiver(cell).filter(|_| self.depth_at(cell) == 0.0);
        std::iter::successors(Some(start), next)
    }

    /// The cells that the overflow of a `pond` runs over, from its shore to the next pond or off the map.
    pub fn spillway(&self, pond: &Pond) -> impl Iterator<Item = usize> {
        let hierarchy = self.ground.hierarchy();
        let ([saddle, beyond], of_basin) = (hierarchy.outfall(pond), &self.ponds().of_basin);
        let pond_of = |basin: u32| of_basin[basin as usize];
        let shore = self.ground.layout().neighbors(saddle).find(|&cell| {
            self.depth_at(cell) > 0.0
                && pond_of(hierarchy.basins.labels[cell]) == pond_of(pond.basin)
        });
        shore.into_iter().chain((saddle != beyond).then_some(saddle)).chain(self.descent(beyond))
    }

    /// The volume that has left the map, unless all is dry or all is full.
    pub fn lost(&self) -> Option<f64> {
        let rainfall = self.water.rainfall.as_ref().filter(|_| self.rain.is_finite())?;
        Some(self.ground.hierarchy().lost(rainfall, self.ground.share_of_each_cell()))
    }
}

/// Takes the heights along a `row` of `map` from some `levels`.
pub fn subtract(levels: &mut [f64], map: &Map, row: usize) {
    fn of(levels: &mut [f64], heights: &[impl Height]) {
        levels.iter_mut().zip(heights).for_each(|(level, &height)| *level -= height.into());
    }
    with_cells!(&map.heights, cells => of(levels, &cells[map.row_span(row)]));
}

use std::sync::Arc;

use ghostline_core::kind::Folders;

use crate::ground::Ground;
use crate::number::NumberType;
use crate::rain::{Earlier, Rain};
use crate::runoff::Runoff;
use crate::sculpt::Brush;
use crate::study::Study;
use crate::surface::Surface;
use crate::{Map, TerrainError, landscape};

/// Rain on a height map. A step is more rain, and the fate is every depression full.
///
/// The water is always where all the rain so far would lie on the ground as it is now. Column `c`
/// and row `r` cover the square from `(c, r)` to `(c + 1, r + 1)`, with y pointing down. The picture of a
/// map whose cells are not square on the ground is stretched along y, to its true proportions.
///
/// ```
/// # use ghostline_core::{Budget, World};
/// # use ghostline_terrain::Terrain;
/// let hollow = Terrain::new(3, vec![9.0, 9.0, 9.0, 9.0, 1.0, 5.0, 9.0, 9.0, 9.0])?;
/// assert_eq!(hollow.fate(&Budget::default()).state.surface()[4], 5.0);
/// # Ok::<(), ghostline_terrain::TerrainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(crate) ground: Arc<Ground>,
    pub(crate) rain: Rain,
    pub(crate) runoff: Runoff,
    pub(crate) brush: Brush,
    pub(crate) study: Study,
    /// The seed of a generated landscape.
    pub(crate) seed: Option<u64>,
    /// Whether a dam or a channel has been made, so that no seed gives these heights.
    pub(crate) is_sculpted: bool,
    /// Whether the ground is this run's own, and no longer the source's.
    pub(crate) is_edited: bool,
    pub(crate) has_resampled_shares: bool,
    /// The scenario that it is being compared with. It is no part of the state, and is not saved.
    pub(crate) baseline: Option<Arc<Self>>,
    /// Where the files are that its parameters may name.
    pub(crate) folders: Option<Arc<Folders>>,
}

impl Terrain {
    /// Dry ground with these `heights`, row by row, in cells of one unit. NaN stands for no data.
    pub fn new(columns: usize, heights: Vec<f64>) -> Result<Self, TerrainError> {
        Ok(Map::new(columns, heights.into(), NumberType::F64)?.into())
    }

    /// Generated hills and hollows. A seed gives the same ones on every machine.
    pub fn landscape(columns: usize, rows: usize, seed: u64) -> Result<Self, TerrainError> {
        Ok(Self { seed: Some(seed), ..landscape::generate(columns, rows, seed)?.into() })
    }

    /// How many columns and rows there are.
    pub fn size(&self) -> (usize, usize) {
        (self.ground.map.columns, self.ground.map.rows)
    }

    /// The height of the ground, row by row.
    pub fn heights(&self) -> Vec<f64> {
        let (map, mut heights) = (self.ground.conditioned(), Vec::new());
        map.heights.copy_to(0..map.cells(), &mut heights);
        heights
    }

    /// The height of the water, or of the ground where that is dry, row by row.
    pub fn surface(&self) -> Vec<f64> {
        let water = self.water();
        (0..self.ground.map.cells()).map(|cell| water.at(cell)).collect()
    }

    /// The depth of the water, row by row.
    pub fn depths(&self) -> Vec<f64> {
        let water = self.water();
        (0..self.ground.map.cells()).map(|cell| water.depth_at(cell)).collect()
    }

    /// The depth of the rain so far that has run off, before any raster of shares has had its say.
    pub(crate) fn runoff_depth(&self) -> f64 {
        self.runoff.of(self.rain.fallen())
    }

    pub(crate) fn water(&self) -> Surface<'_> {
        self.ground.after(self.runoff_depth()).showing(self.study.least)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.ground.is_filled_by(self.runoff_depth())
    }

    /// See [`Ground::edit`].
    pub(crate) fn edit(&mut self) -> &mut Ground {
        self.is_edited = true;
        Ground::edit(&mut self.ground)
    }

    /// See [`Ground::reshape`].
    pub(crate) fn reshape(&mut self) -> &mut Ground {
        self.is_edited = true;
        Ground::reshape(&mut self.ground)
    }

    pub(crate) fn into_map(self) -> Map {
        Arc::unwrap_or_clone(Arc::unwrap_or_clone(self.ground).map)
    }
}

#[doc(hidden)]
impl From<Map> for Terrain {
    fn from(map: Map) -> Self {
        Self {
            ground: Arc::new(Ground::new(map)),
            rain: Rain { per_step: 0.01, earlier: Earlier::Depth(0.0), steps: 0 },
            runoff: Runoff::default(),
            brush: Brush::default(),
            study: Study::default(),
            seed: None,
            is_sculpted: false,
            is_edited: false,
            has_resampled_shares: false,
            baseline: None,
            folders: None,
        }
    }
}

/// Rain that falls on a full map changes nothing, and nor does rain that all soaks in.
impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (self.rain.per_step, self.runoff, &self.brush, &self.study, self.seed)
            == (other.rain.per_step, other.runoff, &other.brush, &other.study, other.seed)
            && self.ground == other.ground
            && (self.rain.fallen() == other.rain.fallen()
                || self.runoff.share == 0.0
                || (self.is_full() && other.is_full()))
    }
}

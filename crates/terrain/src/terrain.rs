use std::sync::Arc;

use crate::ground::{Ground, Surface};
use crate::number::NumberType;
use crate::rain::{Earlier, Rain, Routing};
use crate::sculpt::Brush;
use crate::{Map, Rules, TerrainError, landscape};

/// Rain on a height map. A step is more rain, and the fate is every depression full.
///
/// The water is always where all the rain so far would lie on the ground as it is now. Column `c`
/// and row `r` cover the square from `(c, r)` to `(c + 1, r + 1)`, with y pointing down.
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
    pub(crate) brush: Brush,
    /// The seed of a generated landscape.
    pub(crate) seed: Option<u64>,
    /// Whether a dam or a channel has been made, so that no seed gives these heights.
    pub(crate) is_sculpted: bool,
    /// Whether the ground is this run's own, and no longer the source's.
    pub(crate) is_edited: bool,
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
        let (map, mut heights) = (&self.ground.map, Vec::new());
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

    pub(crate) fn water(&self) -> Surface<'_> {
        self.ground.after(self.rain.fallen())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.ground.is_filled_by(self.rain.fallen())
    }

    pub(crate) fn edit(&mut self) -> &mut Ground {
        self.is_edited = true;
        Ground::edit(&mut self.ground)
    }
}

#[doc(hidden)]
impl From<Map> for Terrain {
    fn from(map: Map) -> Self {
        Self {
            ground: Arc::new(Ground::new(map, Rules::default(), Routing::default())),
            rain: Rain { per_step: 0.01, earlier: Earlier::Depth(0.0), steps: 0 },
            brush: Brush::default(),
            seed: None,
            is_sculpted: false,
            is_edited: false,
        }
    }
}

/// Rain that falls on a full map changes nothing.
impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (self.rain.per_step, &self.brush, self.seed)
            == (other.rain.per_step, &other.brush, other.seed)
            && self.ground == other.ground
            && (self.rain.fallen() == other.rain.fallen() || (self.is_full() && other.is_full()))
    }
}

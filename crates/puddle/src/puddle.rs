use std::io::{self, Write};
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::classic::{self, Classic};
use crate::landscape::{Cell, Landscape};
use crate::settling::Settling;
use crate::{PuddleError, format::picture};

/// Rain on a row of walls.
///
/// ```
/// # use ghostline_core::{Budget, World};
/// # use ghostline_puddle::Puddle;
/// let puddle = Puddle::new([2, 5, 1, 2, 3, 4, 7, 7, 6])?;
/// assert_eq!(puddle.fate(&Budget::default()).state.water(), 10);
/// # Ok::<(), ghostline_puddle::PuddleError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Puddle {
    pub(crate) water: Water,
    pub(crate) landscape: Arc<Landscape>,
    pub(crate) raining: bool,
    pub(crate) seed: u64,
    /// How many random columns the seed has given.
    pub(crate) random_drips: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Water {
    Settling(Settling),
    Classic(Classic),
}

impl Puddle {
    /// Dry walls of these heights, with the `settling` flow and the rain on.
    pub fn new(heights: impl Into<Vec<u64>>) -> Result<Self, PuddleError> {
        Ok(Self::with_water(Landscape::new(heights.into(), None)?, &[]))
    }

    /// Reads a `.puddle` picture: the top row first, in `#` for wall, `~` for water and `.` for air.
    pub fn from_picture(text: &str) -> Result<Self, PuddleError> {
        picture::read(text)
    }

    pub(crate) fn with_water(landscape: Landscape, cells: &[Cell]) -> Self {
        let water = Water::Settling(Settling::with_water(&landscape, cells));
        Self { water, landscape: Arc::new(landscape), raining: true, seed: 0, random_drips: 0 }
    }

    /// Writes a `.puddle` picture. It does not say which way the moving drops are heading.
    pub fn write_picture(&self, out: impl Write) -> io::Result<()> {
        picture::write(self, out)
    }

    /// The walls, from the left.
    pub fn heights(&self) -> &[u64] {
        &self.landscape.heights
    }

    /// How many cells hold water, moving or not.
    pub fn water(&self) -> u128 {
        let settled = self.depths().iter().map(|&depth| u128::from(depth)).sum::<u128>();
        settled + self.drops().len() as u128
    }

    /// How much water the walls can hold, from the closed form.
    pub fn capacity(&self) -> u128 {
        self.landscape.capacity()
    }

    /// Puts a drop on the top cell of `column`, if that is air.
    pub fn drip(&mut self, column: usize) -> Result<(), PuddleError> {
        if column >= self.landscape.width() {
            return Err(PuddleError::NoSuchColumn(self.landscape.width() - 1));
        }
        self.drip_within(column);
        Ok(())
    }

    /// Drips on the next of the random columns that the `seed` parameter gives.
    pub fn drip_anywhere(&mut self) {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_word_pos(2 * u128::from(self.random_drips));
        self.random_drips = self.random_drips.wrapping_add(1);
        self.drip_within((random.next_u64() % self.landscape.width() as u64) as usize);
    }

    fn drip_within(&mut self, column: usize) {
        match &mut self.water {
            Water::Settling(water) => water.drip(&self.landscape, column),
            Water::Classic(water) => water.drip(&self.landscape, column),
        }
    }

    /// The settled water of `column`.
    pub fn depth(&self, column: usize) -> u64 {
        self.depths().get(column).copied().unwrap_or(0)
    }

    /// Empty under the classic rule, in which nothing settles.
    fn depths(&self) -> &[u64] {
        match &self.water {
            Water::Settling(water) => &water.depths,
            Water::Classic(_) => &[],
        }
    }

    /// The water that has not settled, sorted.
    pub(crate) fn drops(&self) -> Vec<Cell> {
        match &self.water {
            Water::Settling(water) => water.drops.iter().map(|drop| drop.cell()).collect(),
            Water::Classic(water) => water.drops.clone(),
        }
    }

    /// All the water, sorted.
    pub(crate) fn wet_cells(&self) -> Vec<Cell> {
        let mut wet = self.drops();
        for (column, (&height, &depth)) in self.heights().iter().zip(self.depths()).enumerate() {
            wet.extend((height..height + depth).map(|row| (row, column)));
        }
        wet.sort();
        wet
    }

    pub(crate) fn is_classic(&self) -> bool {
        matches!(self.water, Water::Classic(_))
    }

    /// Leaves the water where it is, and starts the rain of the given rule from its beginning.
    pub(crate) fn restart_rain(&mut self, classic: bool) -> Result<(), PuddleError> {
        let cells = self.landscape.cells();
        match (&mut self.water, classic) {
            (Water::Settling(water), false) => water.wants_shower = true,
            (Water::Classic(water), false) => {
                self.water = Water::Settling(Settling::with_water(&self.landscape, &water.drops));
            }
            (_, true) if cells > classic::MOST_CELLS => {
                return Err(PuddleError::TooLargeForClassic(cells));
            }
            (_, true) => {
                let water = Classic::with_water(&self.landscape, self.wet_cells(), self.seed);
                self.water = Water::Classic(water);
            }
        }
        Ok(())
    }
}

//! Changing the walls under the water.

use std::sync::Arc;

use crate::landscape::Landscape;
use crate::puddle::Water;
use crate::{Puddle, PuddleError, settling::Settling};

/// More water than this is let out at once, instead of running off drop by drop.
const MOST_WATER_KEPT: u128 = 1_000_000;

impl Puddle {
    /// Brings the tops of the walls to the line between two places, each a column and a height.
    /// The grid grows to stay above them. Water that has lost its hold begins to move again.
    pub(crate) fn sculpt(&mut self, from: (f64, f64), to: (f64, f64)) -> Result<(), PuddleError> {
        let mut heights = self.heights().to_vec();
        let (first, last) = (from.0.floor(), to.0.floor());
        let end = ((first.max(last) + 1.0) as usize).min(heights.len());
        for (column, height) in heights[..end].iter_mut().enumerate().skip(first.min(last) as usize)
        {
            let share = if first == last { 1.0 } else { (column as f64 - first) / (last - first) };
            *height = (from.1 + share * (to.1 - from.1)).round() as u64;
        }
        if heights == self.heights() {
            return Ok(());
        }
        let rows = heights
            .iter()
            .fold(self.landscape.rows, |rows, height| rows.max(height.saturating_add(1)));
        let landscape = Landscape::new(heights, Some(rows))?;

        let mut wet = if self.water() <= MOST_WATER_KEPT { self.wet_cells() } else { Vec::new() };
        wet.retain(|&cell| landscape.is_open(cell));
        let water = Water::Settling(Settling::with_water(&landscape, &wet));
        let mut sculpted = Self { water, landscape: Arc::new(landscape), ..self.clone() };
        sculpted.restart_rain(self.is_classic())?;
        *self = sculpted;
        Ok(())
    }
}

//! Which pit each cell drains to, under either rule of routing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::steepest::{self, SteepestDescent};
use crate::cells::{Layout, Voids};
use crate::map::{Heights, with_cells};
use crate::network::Pass;
use crate::{Grid, Height, Map, NoData, Rules, watershed::Watershed};

/// Which way rain runs from a cell. It makes no difference once every depression is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Routing {
    /// Down the steepest slope, and across a flat towards the nearest way down.
    #[default]
    Steepest,
    /// To the lowest neighbour, where the earlier of two cells of one height counts as lower. So it
    /// depends on which way up the map is stored. Saved worlds rely on every bit of it.
    Lowest,
}

/// What the hierarchy of depressions is built from. Basin 0 is [`OUTSIDE`](crate::network::OUTSIDE).
pub struct Basins {
    pub layout: Arc<Layout>,
    pub map: Arc<Map>,
    /// The basin of each cell, in reading order.
    pub labels: Vec<u32>,
    pub basins: Vec<Basin>,
    pub passes: Vec<Pass<f64>>,
    /// The cell that each pass goes over.
    pub saddles: Vec<u32>,
    /// It is there under [`Routing::Steepest`]. The passes then come in the order in which water takes them,
    /// even at one height.
    pub(super) descent: Option<SteepestDescent>,
}

#[derive(Clone, Copy, Default)]
pub struct Basin {
    /// The first of its lowest cells.
    pub pit: u32,
    /// The area whose rain runs into it.
    pub area: f64,
    /// The same, with that of each cell multiplied by the share of its rain that runs off.
    pub catchment: f64,
    /// Its number before the last edit, if that has left it as it was.
    pub former: Option<u32>,
}

impl Basins {
    /// `shares` has the share of each cell's rain that runs off. A `former` result must be for the same layout,
    /// routing and shares.
    pub fn new(
        layout: Arc<Layout>,
        map: Arc<Map>,
        routing: Routing,
        shares: Option<&Heights>,
        former: Option<&Self>,
    ) -> Self {
        match routing {
            Routing::Steepest => steepest::basins(layout, map, shares, former),
            Routing::Lowest => Self::by_lowest(layout, map, shares),
        }
    }

    fn by_lowest(layout: Arc<Layout>, map: Arc<Map>, shares: Option<&Heights>) -> Self {
        let (labels, count, passes, saddles) = with_cells!(&map.heights, cells => watershed(Grid::of(map.columns, cells), layout.rules));
        let (mut basins, mut bottoms) = (vec![Basin::default(); count], vec![f64::INFINITY; count]);
        for (row, &area) in layout.areas.iter().enumerate() {
            for cell in map.row_span(row).filter(|&cell| !map.heights.at(cell).is_nan()) {
                let (label, height) = (labels[cell] as usize, map.heights.at(cell));
                basins[label].area += area;
                basins[label].catchment += shares.map_or(area, |shares| area * shares.at(cell));
                if height < bottoms[label] {
                    (bottoms[label], basins[label].pit) = (height, cell as u32);
                }
            }
        }
        Self { layout, map, labels, basins, passes, saddles, descent: None }
    }

    /// The cell that a drop runs to next, unless it has come to a pit or leaves the map.
    pub fn receiver(&self, cell: usize) -> Option<usize> {
        if let Some(descent) = &self.descent {
            return descent.flow.receiver(cell);
        } else if self.layout.exits.contains(cell) {
            return None;
        }
        let place = |cell: usize| (self.map.heights.at(cell), cell);
        let around = self.layout.around(cell).map(|(_, next)| next);
        let lowest = around.fold(cell, |best, it| if place(it) < place(best) { it } else { best });
        (lowest != cell).then_some(lowest)
    }

    /// The cells that send any of their water to `cell`.
    pub fn donors(&self, cell: usize) -> impl Iterator<Item = usize> {
        let steepest = self.descent.as_ref().map(|descent| descent.flow.donors(cell));
        let around = self.descent.is_none().then(|| self.layout.around(cell).map(|(_, next)| next));
        let lowest =
            around.into_iter().flatten().filter(move |&it| self.receiver(it) == Some(cell));
        steepest.into_iter().flatten().chain(lowest)
    }

    /// The catchment of the basin that lies outside.
    pub(super) fn catchment_of_the_edge(&self, shares: Option<&Heights>) -> f64 {
        match &self.descent {
            Some(descent) => descent.catchment_of_the_edge(&self.labels, self.basins.len(), shares),
            None => self.basins[0].catchment,
        }
    }
}

/// The basin of each cell, how many basins there are, the passes between them, and their saddles.
fn watershed<H: Height>(
    grid: Grid<'_, H>,
    rules: Rules,
) -> (Vec<u32>, usize, Vec<Pass<f64>>, Vec<u32>) {
    let outlets = (rules.nodata != NoData::Drain).then(|| Voids::of(grid).outlets(rules));
    let outlets = Vec::from_iter(outlets.into_iter().flatten().map(|cell| cell as u32));
    let watershed = Watershed::new(grid, rules, NoData::Drain, &outlets);
    let labels = (0..grid.rows).flat_map(|row| watershed.row(row)).copied().collect();
    let widened = |&Pass { height, basins }: &Pass<H>| Pass { height: height.into(), basins };
    (labels, watershed.basins, watershed.passes.iter().map(widened).collect(), watershed.saddles)
}

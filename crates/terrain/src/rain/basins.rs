//! Which pit each cell drains to, under either rule of routing.

use serde::{Deserialize, Serialize};

use super::{flow::Flow, passes};
use crate::network::Pass;
use crate::{Grid, Height, NoData, Rules, fill::outlets, watershed::Watershed};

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

/// The sizes on the ground of one cell of each row.
pub struct Cells {
    pub areas: Vec<f64>,
    /// Widths and heights.
    pub sides: Vec<(f64, f64)>,
}

/// What the hierarchy of depressions is built from. Basin 0 is [`OUTSIDE`](crate::network::OUTSIDE).
pub struct Basins<H> {
    /// The basin of each cell, in reading order.
    pub labels: Vec<u32>,
    /// The area whose rain runs into each basin.
    pub catchments: Vec<f64>,
    pub passes: Vec<Pass<H>>,
    /// The cell that each pass goes over.
    pub saddles: Vec<u32>,
    /// Whether the passes come in the order in which water takes them, even at one height.
    pub are_ranked: bool,
}

impl<H: Height> Basins<H> {
    pub fn new(grid: Grid<'_, H>, rules: Rules, routing: Routing, cells: &Cells) -> Self {
        let outlets = outlets(grid, rules);
        match routing {
            Routing::Steepest => {
                Self::by_steepest(Flow::new(grid, rules, &outlets, &cells.sides), &cells.areas)
            }
            Routing::Lowest => Self::by_lowest(
                grid,
                Watershed::new(grid, rules, NoData::Drain, &outlets),
                &cells.areas,
            ),
        }
    }

    fn by_steepest(flow: Flow<H>, areas: &[f64]) -> Self {
        let (labels, count) = flow.basins();
        let (catchments, (passes, saddles)) = rayon::join(
            || flow.catchments(&labels, count, areas),
            || passes::ranked(&flow, &labels),
        );
        let labels = flow.rows().flat_map(|row| &labels[row]).copied().collect();
        Self { labels, catchments, passes, saddles, are_ranked: true }
    }

    fn by_lowest(grid: Grid<'_, H>, watershed: Watershed<H>, areas: &[f64]) -> Self {
        let mut labels = Vec::with_capacity(grid.columns * grid.rows);
        let mut catchments = vec![0.0; watershed.basins];
        for (row, area) in areas.iter().enumerate() {
            labels.extend_from_slice(watershed.row(row));
            for (_, &basin) in
                grid.row(row).iter().zip(watershed.row(row)).filter(|it| it.0.is_ground())
            {
                catchments[basin as usize] += area;
            }
        }
        let Watershed { passes, saddles, .. } = watershed;
        Self { labels, catchments, passes, saddles, are_ranked: false }
    }
}

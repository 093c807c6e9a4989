//! The cells with no data, and where they let water leave.

use super::{Run, Runs};
use crate::{Connectivity, Grid, Height, NoData, Rules};

/// It takes a map a few rows at a time, so that need not be in memory.
#[derive(Default)]
pub struct Voids {
    columns: usize,
    runs: Runs,
}

impl Voids {
    pub fn of<H: Height>(grid: Grid<'_, H>) -> Self {
        let mut voids = Self::default();
        voids.add(grid);
        voids
    }

    /// Takes the next rows of the map.
    pub fn add<H: Height>(&mut self, grid: Grid<'_, H>) {
        self.columns = grid.columns;
        (0..grid.rows).for_each(|row| self.runs.push_row(grid.row(row), |it| !it.is_ground()));
    }

    pub fn count(&self) -> usize {
        self.runs.iter().map(|(.., run)| run.columns().len()).sum()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        let cells = |(row, _, run): (usize, _, Run)| run.columns().map(move |it| (row, it));
        self.runs.iter().flat_map(cells).map(|(row, column)| row * self.columns + column)
    }

    /// Whether any no data lies inside the map, apart from its edge.
    pub fn has_holes(&self, connectivity: Connectivity) -> bool {
        self.in_the_collar(connectivity).contains(&false)
    }

    /// The ground from which no data lets water leave, in order.
    ///
    /// Ground that walls close in on all sides would fill without end, so its outer border acts as the
    /// map's edge. Walls inside it still hold.
    pub fn outlets(&self, rules: Rules) -> Vec<usize> {
        if self.runs.len() == 0 {
            return Vec::new();
        }
        let drains = match rules.nodata {
            NoData::Collar => self.in_the_collar(rules.connectivity),
            role => vec![role == NoData::Drain; self.runs.len()],
        };
        let ground = self.runs.others(self.columns);
        let lands = ground.regions(rules.connectivity);
        let mut is_open = self.at_the_edge(&ground, &lands);
        self.borders(&ground, rules.connectivity, &mut |land, void, _| {
            is_open[lands[land] as usize] |= drains[void];
        });

        // Walls seal against corners only if they meet at their sides, and the other way round.
        let walls = self.runs.regions(match rules.connectivity {
            Connectivity::Eight => Connectivity::Four,
            Connectivity::Four => Connectivity::Eight,
        });
        // The wall around a land is the one above its first cell.
        let mut outer_walls = Vec::new();
        for (row, index, run) in ground.iter() {
            if lands[index] as usize == outer_walls.len() {
                let above = self.runs.at(run.start as usize, row.wrapping_sub(1));
                outer_walls.push(above.filter(|_| !is_open[outer_walls.len()]).map(|it| walls[it]));
            }
        }
        let mut outlets = Vec::new();
        self.borders(&ground, rules.connectivity, &mut |land, void, cells| {
            if drains[void] || outer_walls[lands[land] as usize] == Some(walls[void]) {
                outlets.extend(cells);
            }
        });
        outlets.sort_unstable();
        outlets.dedup();
        outlets
    }

    /// For each run, whether no data leads from it to the map's edge.
    fn in_the_collar(&self, connectivity: Connectivity) -> Vec<bool> {
        let regions = self.runs.regions(connectivity);
        let is_at_the_edge = self.at_the_edge(&self.runs, &regions);
        regions.into_iter().map(|region| is_at_the_edge[region as usize]).collect()
    }

    /// For each of the `regions` of some `runs`, whether it touches the map's edge.
    fn at_the_edge(&self, runs: &Runs, regions: &[u32]) -> Vec<bool> {
        let mut touches = vec![false; runs.len()];
        for (row, index, run) in runs.iter() {
            touches[regions[index] as usize] |= [0, runs.rows() - 1].contains(&row)
                || run.start == 0
                || run.end as usize == self.columns;
        }
        touches
    }

    /// Tells `meet` of each run of `ground` and each of no data that touch, and which cells of the first do.
    fn borders(
        &self,
        ground: &Runs,
        connectivity: Connectivity,
        meet: &mut dyn FnMut(usize, usize, std::ops::Range<usize>),
    ) {
        for row in 0..ground.rows() {
            for other_row in row.saturating_sub(1)..ground.rows().min(row + 2) {
                let reach = if other_row == row { 1 } else { connectivity.reach() };
                ground.pairs(row, (&self.runs, other_row), reach, |(land, own), (void, other)| {
                    let cell = |column: u32| row * self.columns + column as usize;
                    let start = own.start.max(other.start.saturating_sub(reach));
                    meet(land, void, cell(start)..cell(own.end.min(other.end + reach)));
                });
            }
        }
    }
}

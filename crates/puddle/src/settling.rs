//! The `settling` rule: a drop runs to and fro, and settles once it has bumped into both sides.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::landscape::{Cell, Landscape};

/// Water only ever settles on something solid, so a depth for each column says where all of it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settling {
    pub depths: Arc<Vec<u64>>,
    /// The moving drops, sorted by cell.
    pub drops: Vec<Droplet>,
    /// Whether anything has happened since the last shower began that another could add to.
    pub wants_shower: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Droplet {
    row: u64,
    column: u32,
    heads_right: bool,
    bumped: bool,
    #[serde(skip)]
    turn: Turn,
}

/// What a drop has done in this step. Between steps it is always `Stayed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Turn {
    #[default]
    Stayed,
    Moved,
    Gone,
}

impl Droplet {
    fn at((row, column): Cell) -> Self {
        Self { row, column: column as u32, heads_right: false, bumped: false, turn: Turn::Stayed }
    }

    pub fn cell(&self) -> Cell {
        (self.row, self.column as usize)
    }
}

impl Settling {
    pub fn dry(landscape: &Landscape) -> Self {
        Self { depths: Arc::new(vec![0; landscape.width()]), drops: Vec::new(), wants_shower: true }
    }

    pub fn full(landscape: &Landscape) -> Self {
        Self { depths: Arc::new(landscape.full_depths()), drops: Vec::new(), wants_shower: false }
    }

    /// Water in these sorted cells. What lies on solid ground between two walls is settled already.
    pub fn with_water(landscape: &Landscape, cells: &[Cell]) -> Self {
        let mut water = Self::dry(landscape);
        for stretch in cells.chunk_by(|left, right| *right == (left.0, left.1 + 1)) {
            let ((row, first), (_, last)) = (stretch[0], stretch[stretch.len() - 1]);
            let is_wall =
                |column| landscape.heights.get(column).is_some_and(|&height| height > row);
            let supported = (first..=last).all(|column| water.ground(landscape, column) == row);
            if supported && is_wall(first.wrapping_sub(1)) && is_wall(last + 1) {
                Arc::make_mut(&mut water.depths)[first..=last]
                    .iter_mut()
                    .for_each(|depth| *depth += 1);
            } else {
                water.drops.extend(stretch.iter().copied().map(Droplet::at));
            }
        }
        water
    }

    /// Whether this could have come about on `landscape`. Everything here relies on it.
    pub fn suits(&self, landscape: &Landscape) -> bool {
        let in_the_air = |(row, column): Cell| {
            landscape.is_open((row, column)) && row >= self.ground(landscape, column)
        };
        self.depths.len() == landscape.width()
            && self.depths.iter().zip(landscape.full_depths()).all(|(&depth, full)| depth <= full)
            && self.drops.is_sorted_by(|earlier, later| earlier.cell() < later.cell())
            && self.drops.iter().all(|drop| in_the_air(drop.cell()))
    }

    /// The lowest row of `column` that is not solid.
    pub fn ground(&self, landscape: &Landscape, column: usize) -> u64 {
        landscape.heights[column] + self.depths[column]
    }

    /// Puts a drop on the top cell of `column`, if that is air.
    pub fn drip(&mut self, landscape: &Landscape, column: usize) {
        let top = (landscape.rows - 1, column);
        if let Err(index) = self.drops.binary_search_by_key(&top, Droplet::cell)
            && self.ground(landscape, column) <= top.0
        {
            self.drops.insert(index, Droplet::at(top));
            self.wants_shower = true;
        }
    }

    pub fn step(&mut self, landscape: &Landscape, raining: bool) {
        if self.drops.is_empty() && raining && self.wants_shower {
            let top = landscape.rows - 1;
            let open =
                (0..landscape.width()).filter(|&column| self.ground(landscape, column) <= top);
            self.drops = open.map(|column| Droplet::at((top, column))).collect();
            self.wants_shower = false;
        }
        let mut drops = std::mem::take(&mut self.drops);
        let mut beneath = Vec::new();
        for neighbors in drops.chunk_by_mut(|left, right| left.row == right.row) {
            let row = neighbors[0].row;
            for index in 0..neighbors.len() {
                if neighbors[index].turn == Turn::Stayed {
                    self.take_turn(landscape, neighbors, index, &beneath);
                }
            }
            let remaining =
                neighbors.iter().filter(|drop| drop.row == row && drop.turn != Turn::Gone);
            beneath.clear();
            beneath.extend(remaining.map(Droplet::cell));
        }
        drops.retain_mut(|drop| std::mem::take(&mut drop.turn) != Turn::Gone);
        drops.sort_by_key(Droplet::cell);
        self.drops = drops;
    }

    /// `neighbors` began this step in one row, and `beneath` holds the drops of the last row done.
    fn take_turn(
        &mut self,
        landscape: &Landscape,
        neighbors: &mut [Droplet],
        index: usize,
        beneath: &[Cell],
    ) {
        let drop = neighbors[index];
        let (row, column) = drop.cell();
        if row > self.ground(landscape, column) {
            if beneath.binary_search(&(row - 1, column)).is_err() {
                neighbors[index] =
                    Droplet { row: row - 1, bumped: false, turn: Turn::Moved, ..drop };
            }
            return;
        }

        let heading = if drop.heads_right { 1 } else { -1 };
        let (ahead, next) =
            (column.wrapping_add_signed(heading), index.wrapping_add_signed(heading));
        let moved = Droplet { column: ahead as u32, turn: Turn::Moved, ..drop };
        let in_the_way =
            neighbors.get(next).filter(|it| it.cell() == (row, ahead) && it.turn != Turn::Gone);
        if let Some(&other) = in_the_way {
            if other.heads_right != drop.heads_right && other.turn == Turn::Stayed {
                neighbors[index] = Droplet { column: drop.column, turn: Turn::Moved, ..other };
                neighbors[next] = moved;
            }
        } else if ahead >= landscape.width() {
            neighbors[index].turn = Turn::Gone;
        } else if row >= self.ground(landscape, ahead) {
            neighbors[index] = moved;
        } else if drop.bumped {
            neighbors[index].turn = Turn::Gone;
            Arc::make_mut(&mut self.depths)[column] += 1;
            self.wants_shower = true;
        } else {
            neighbors[index] = Droplet { heads_right: !drop.heads_right, bumped: true, ..drop };
        }
    }
}

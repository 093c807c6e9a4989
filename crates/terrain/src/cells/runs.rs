//! Cells of one sort as stretches along the rows, and the regions that those make up.

use std::ops::Range;

use ghostline_core::Sets;

use super::set::bits_of;
use crate::Connectivity;

/// The columns of cells that stand side by side.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn columns(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// They are numbered in reading order.
pub struct Runs {
    runs: Vec<Run>,
    /// Where each row's runs start, and then where the last ones end.
    row_starts: Vec<usize>,
}

impl Default for Runs {
    fn default() -> Self {
        Self { runs: Vec::new(), row_starts: vec![0] }
    }
}

impl Runs {
    /// Adds a row below the others, with a run wherever its cells are `of_the_sort`.
    pub fn push_row<Cell: Copy>(&mut self, cells: &[Cell], of_the_sort: impl Fn(Cell) -> bool) {
        // A word at a time, as a branch for each cell would be mispredicted at every shore.
        let mut open = None;
        for (first, cells) in (0..).step_by(64).zip(cells.chunks(64)) {
            let bits = bits_of(cells, &of_the_sort);
            let mut edges = bits ^ (bits << 1 | u64::from(open.is_some()));
            while edges != 0 {
                let column = first + edges.trailing_zeros();
                match open.take() {
                    Some(start) => self.runs.push(Run { start, end: column }),
                    None => open = Some(column),
                }
                edges &= edges - 1;
            }
        }
        self.runs.extend(open.map(|start| Run { start, end: cells.len() as u32 }));
        self.row_starts.push(self.runs.len());
    }

    /// Adds a row with these `runs`, which must be in order and apart.
    pub fn push_runs(&mut self, runs: impl IntoIterator<Item = Run>) {
        self.runs.extend(runs);
        self.row_starts.push(self.runs.len());
    }

    /// All the other cells of a map of so many `columns`.
    pub fn others(&self, columns: usize) -> Self {
        let mut others = Self::default();
        for row in 0..self.rows() {
            let starts = [0].into_iter().chain(self.row(row).map(|(_, run)| run.end));
            let ends = self.row(row).map(|(_, run)| run.start).chain([columns as u32]);
            let gaps = starts.zip(ends).filter(|(start, end)| start < end);
            others.push_runs(gaps.map(|(start, end)| Run { start, end }));
        }
        others
    }

    pub fn len(&self) -> usize {
        self.runs.len()
    }

    pub fn rows(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// Each run of a row, after its number.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, Run)> + Clone {
        (self.row_starts[row]..self.row_starts[row + 1]).map(|index| (index, self.runs[index]))
    }

    /// Each run, after its row and its number.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize, Run)> {
        (0..self.rows()).flat_map(|row| self.row(row).map(move |(index, run)| (row, index, run)))
    }

    /// The number of the run that a cell is in. Any cell off the map is in none.
    pub fn at(&self, column: usize, row: usize) -> Option<usize> {
        let &[first, end] = self.row_starts.get(row..)?.first_chunk()?;
        let index = first + self.runs[first..end].partition_point(|it| it.end as usize <= column);
        (index < end && self.runs[index].start as usize <= column).then_some(index)
    }

    /// Tells `meet` the numbers of each run of a row, and of each of some row of the `others` that would
    /// overlap it if it were longer by `reach` at both ends.
    pub fn pairs(
        &self,
        row: usize,
        (others, other_row): (&Self, usize),
        reach: u32,
        mut meet: impl FnMut((usize, Run), (usize, Run)),
    ) {
        let mut candidates = others.row(other_row).peekable();
        for (index, run) in self.row(row) {
            while candidates.next_if(|(_, other)| other.end + reach <= run.start).is_some() {}
            let near = candidates.clone().take_while(|(_, other)| other.start < run.end + reach);
            near.for_each(|other| meet((index, run), other));
        }
    }

    /// The region of each run. Regions are numbered from 0, in reading order of their first cells.
    pub fn regions(&self, connectivity: Connectivity) -> Vec<u32> {
        let mut touching = Sets::new(self.len());
        for row in 1..self.rows() {
            self.pairs(row, (self, row - 1), connectivity.reach(), |(own, _), (above, _)| {
                touching.join(own as u32, above as u32);
            });
        }
        let (mut regions, mut count) = (Vec::with_capacity(self.len()), 0);
        for index in 0..self.len() {
            let known = regions.get(touching.first(index as u32)).copied();
            regions.push(known.unwrap_or(count));
            count += u32::from(known.is_none());
        }
        regions
    }
}

/// Counts regions, and keeps only the last row that it has seen.
#[derive(Default)]
pub struct RegionCounter {
    pub count: usize,
    above: Runs,
    /// Which runs of that row are joined through the rows before it.
    joined: Vec<u32>,
}

impl RegionCounter {
    /// Takes a further row, which is all that `runs` has.
    pub fn push_row(&mut self, runs: Runs, connectivity: Connectivity) {
        // The new runs are numbered first, so that each set that has one is named after one.
        let new = runs.len() as u32;
        let mut touching = Sets::new(runs.len() + self.joined.len());
        self.count += runs.len();
        if !self.joined.is_empty() {
            runs.pairs(0, (&self.above, 0), connectivity.reach(), |(own, _), (above, _)| {
                self.count -= usize::from(touching.join(own as u32, new + self.joined[above]));
            });
        }
        self.joined = (0..new).map(|run| touching.first(run) as u32).collect();
        self.above = runs;
    }
}

//! Where water runs once every depression is full: one direction for each cell, and what follows from those.
//!
//! Each cell points down its steepest slope, and [`flats`] gives a direction to those that have none. As in
//! other tools, a cell on the map's edge flows inwards if it can, so a map that has been clipped to a
//! watershed keeps all of that. Water leaves at the exits that have no lower neighbour.

mod drained;
mod flats;
mod streams;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::cells::{CellSet, Layout, Slopes, opposite};
use crate::map::Heights;
pub use drained::drained;
pub use streams::Streams;

/// In place of a step: the water leaves the map, or there is no data.
const LEAVES: u8 = 8;
/// The lower half of a cell's byte holds its step. While work goes on, the upper half holds that work's notes.
const STEP: u8 = 0x0f;
/// One of the cells that a cell is still waiting for, in that upper half.
const AWAITED: u8 = 0x10;
/// So many cells are added up together, which keeps them in the cache.
const BATCH: usize = 1 << 15;

/// The step to take for each set of equally steep ones. A side comes before a corner.
static CHOSEN_STEP: [u8; 256] = {
    let (preferred, mut table, mut ways) = ([4, 6, 3, 1, 7, 5, 0, 2], [LEAVES; 256], 1);
    while ways < 256 {
        let mut choice = 0;
        while ways >> preferred[choice] & 1 == 0 {
            choice += 1;
        }
        table[ways] = preferred[choice];
        ways += 1;
    }
    table
};

pub struct Drainage {
    pub layout: Arc<Layout>,
    /// The filled ground.
    pub surface: Arc<Heights>,
    steps: Vec<u8>,
    /// How many cells drain through each, itself included. It means nothing where there is no data.
    pub counts: Vec<u32>,
    /// Their area on the ground, for a map whose cells differ in size.
    areas: OnceLock<Vec<f64>>,
}

impl Drainage {
    /// With a `former` one for the same layout, only what the change of the `surface` can affect is worked out.
    pub fn new(layout: Arc<Layout>, surface: Arc<Heights>, former: Option<&Self>) -> Self {
        let cells = layout.cells();
        let (unsettled, steps, counts) = match former {
            None => (CellSet::full(cells), vec![0; cells], vec![0; cells]),
            Some(former) => {
                let unsettled =
                    layout.unsettled(&former.surface, &surface, |cell| former.is_on_flat(cell));
                (unsettled, former.steps.clone(), former.counts.clone())
            }
        };
        let mut own = Self { layout, surface, steps, counts, areas: OnceLock::new() };
        let flats = descend(&own.layout, &own.surface, &unsettled, &mut own.steps);
        // The counts of the flats are about to be made anew, so their memory serves meanwhile.
        flats::resolve(&own.layout, &own.surface, &flats, &mut own.steps, &mut own.counts);

        let Some(former) = former else {
            own.counts.fill(1);
            own.add_up_counts(&unsettled);
            return own;
        };
        let mut below = CellSet::empty(cells);
        let sources = unsettled.iter().flat_map(|it| former.receiver(it).into_iter().chain([it]));
        below.spread(sources, |cell| own.receiver(cell));
        for cell in below.iter() {
            let settled = own.donors(cell).filter(|&donor| !below.contains(donor));
            own.counts[cell] = 1 + settled.map(|donor| own.counts[donor]).sum::<u32>();
        }
        own.add_up_counts(&below);
        own
    }

    fn add_up_counts(&mut self, cells: &CellSet) {
        add_up(&self.layout, &mut self.steps, cells, &mut self.counts);
    }

    /// The place in [`RING`](crate::grid::RING) of the step from `cell`, unless water leaves there.
    pub fn step(&self, cell: usize) -> Option<usize> {
        (self.steps[cell] != LEAVES).then_some(self.steps[cell].into())
    }

    pub fn receiver(&self, cell: usize) -> Option<usize> {
        Some(self.layout.after(cell, self.step(cell)?))
    }

    /// The cells that flow straight into `cell`.
    pub fn donors(&self, cell: usize) -> impl Iterator<Item = usize> {
        let feeds =
            |&(step, next): &(usize, usize)| usize::from(self.steps[next]) == opposite(step);
        self.layout.around(cell).filter(feeds).map(|(_, next)| next)
    }

    /// All the cells that drain through `cell`, itself included.
    pub fn upstream(&self, cell: usize) -> CellSet {
        let mut upstream = CellSet::empty(self.steps.len());
        upstream.spread([cell], |cell| self.donors(cell));
        upstream
    }

    fn is_on_flat(&self, cell: usize) -> bool {
        self.receiver(cell).is_some_and(|next| self.surface.at(next) == self.surface.at(cell))
    }

    /// The area of every cell, unless they differ.
    fn common_area(&self) -> Option<f64> {
        let areas = &self.layout.areas;
        Some(areas[0])
            .filter(|first| [areas[areas.len() / 2], areas[areas.len() - 1]] == [*first; 2])
    }

    /// The area on the ground that drains through `cell`.
    pub fn area(&self, cell: usize) -> f64 {
        match self.common_area() {
            Some(area) => area * f64::from(self.counts[cell]),
            None => self.areas.get_or_init(|| self.add_up_areas())[cell],
        }
    }

    fn add_up_areas(&self) -> Vec<f64> {
        let layout = &*self.layout;
        let rows = layout.areas.iter().flat_map(|&it| std::iter::repeat_n(it, layout.columns));
        let mut areas: Vec<f64> = rows.collect();
        add_up(layout, &mut self.steps.clone(), &CellSet::full(layout.cells()), &mut areas);
        areas
    }
}

/// The cells of a `surface` that have no lower neighbour, and are no exits.
pub fn flats_of(layout: &Layout, surface: &Heights) -> CellSet {
    descend(layout, surface, &CellSet::full(layout.cells()), &mut vec![0; layout.cells()])
}

/// Points each of the `cells` down its steepest slope, and gives those that lie on flats.
fn descend(layout: &Layout, surface: &Heights, cells: &CellSet, steps: &mut [u8]) -> CellSet {
    let (mut slopes, mut flats) = (Slopes::new(layout, surface), CellSet::empty(steps.len()));
    for (row, span) in cells.spans(layout.columns) {
        let ways = slopes.steepest(row, span.clone());
        let own = steps[span.clone()].iter_mut().zip(ways);
        own.for_each(|(step, &ways)| *step = CHOSEN_STEP[usize::from(ways)]);
        flats.insert_where(span.start, ways, |ways| ways == 0);
    }
    flats.remove_all(&layout.exits);
    flats
}

/// Adds the amount of each of the `cells` to all those below it, which must be among the `cells` too.
fn add_up<Amount: Copy + std::ops::AddAssign>(
    layout: &Layout,
    steps: &mut [u8],
    cells: &CellSet,
    amounts: &mut [Amount],
) {
    for stretch in cells.stretches() {
        for cell in stretch {
            if steps[cell] & STEP != LEAVES {
                steps[layout.after(cell, (steps[cell] & STEP).into())] += AWAITED;
            }
        }
    }
    // A cell passes its amount on when its batch comes, or later if it then still lacks some. It is ready if it
    // awaits nothing and does not leave. Each cell is listed, and only a ready one is counted, since a branch on
    // that could not be predicted.
    let (is_ready, mut ready) = (|step: u8| step < LEAVES, vec![0; BATCH]);
    for Range { start, end } in cells.stretches() {
        for batch in (start..end).step_by(BATCH).map(|first| first..end.min(first + BATCH)) {
            let mut count = 0;
            for cell in batch.clone() {
                ready[count] = cell;
                count += usize::from(is_ready(steps[cell]));
            }
            while count > 0 {
                for index in 0..std::mem::take(&mut count) {
                    let cell = ready[index];
                    let (next, amount) = (layout.after(cell, steps[cell].into()), amounts[cell]);
                    amounts[next] += amount;
                    steps[next] -= AWAITED;
                    ready[count] = next;
                    count += usize::from(is_ready(steps[next]) & (next < batch.end));
                }
            }
        }
    }
}

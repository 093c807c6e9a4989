//! Which pit each cell drains to, and the saddles between the pits.
//!
//! Of two cells of one height the earlier in reading order counts as lower, so no ground is flat.
//!
//! Two basins meet along a whole ridge, but only its saddles matter: the cells whose lower
//! neighbours fall into groups that do not touch. At any other cell those neighbours are joined
//! already by lower ground. About one cell in twenty is a saddle, so what is left to sort is small.

use fearless_simd::{Level, dispatch};

use crate::grid::RING;
use crate::network::{OUTSIDE, Pass};
use crate::{Connectivity, Grid, Height, NoData, Rules};

/// The basins of a grid. Basin 0 is [`OUTSIDE`].
pub struct Watershed<H> {
    /// With a border of one cell.
    labels: Vec<u32>,
    stride: usize,
    pub basins: usize,
    pub passes: Vec<Pass<H>>,
    /// The cell that each pass goes over, in reading order of the grid.
    pub saddles: Vec<u32>,
}

/// For each set of lower neighbours, a bit each in the order of [`RING`], its groups.
type Groups = [[u8; 4]; 256];

static GROUPS_OF_EIGHT: Groups = groups(Connectivity::Eight);
static GROUPS_OF_FOUR: Groups = groups(Connectivity::Four);

impl<H: Height> Watershed<H> {
    /// `edge` says what lies round the grid. Water also leaves at the `outlets`.
    pub fn new(grid: Grid<'_, H>, rules: Rules, edge: NoData, outlets: &[u32]) -> Self {
        let stride = grid.columns + 2;
        let heights = bordered(grid, rules.nodata, edge);
        let groups = match rules.connectivity {
            Connectivity::Eight => &GROUPS_OF_EIGHT,
            Connectivity::Four => &GROUPS_OF_FOUR,
        };
        // A cell points to its lowest neighbour, and a pit to its basin's slot past the last cell.
        let first_slot = heights.len() as u32;
        let mut downhill = vec![first_slot + OUTSIDE; heights.len()];
        let mut turning = find_slopes(&heights, stride, rules.connectivity, groups, &mut downhill);
        for &outlet in outlets {
            let cell =
                (outlet as usize / grid.columns + 1) * stride + outlet as usize % grid.columns + 1;
            let lower = slope::<H, true>(
                RING.map(|it| heights[beside(cell, it, stride)]),
                heights[cell],
                0,
            )
            .0;
            downhill[cell] = first_slot + OUTSIDE;
            turning.push((cell as u32, lower as u8));
        }
        downhill.push(first_slot + OUTSIDE);
        turning.retain(|&(cell, _)| {
            let is_pit = downhill[cell as usize] == cell;
            if is_pit && heights[cell as usize].is_ground() {
                let slot = downhill.len() as u32;
                downhill[cell as usize] = slot;
                downhill.push(slot);
            } else if is_pit {
                downhill[cell as usize] = first_slot + OUTSIDE;
            }
            !is_pit
        });
        let basins = downhill.len() - heights.len();
        let labels = follow(downhill, first_slot);

        let (mut passes, mut saddles) = (Vec::new(), Vec::new());
        for (cell, lower) in turning {
            let (cell, own) = (cell as usize, labels[cell as usize]);
            for &group in groups[lower as usize].iter().take_while(|&&group| group != 0) {
                let other = labels[lowest_of(group, cell, &heights, stride)];
                if other != own {
                    passes.push(Pass { height: heights[cell], basins: [own, other] });
                    saddles.push(((cell / stride - 1) * grid.columns + cell % stride - 1) as u32);
                }
            }
        }
        Self { labels, stride, basins, passes, saddles }
    }

    /// The basin of each cell of a row.
    pub fn row(&self, row: usize) -> &[u32] {
        &self.labels[(row + 1) * self.stride + 1..][..self.stride - 2]
    }
}

/// A drain is lower than every cell. A wall is NaN, which is lower than none.
pub fn bordered<H: Height>(grid: Grid<'_, H>, nodata: NoData, edge: NoData) -> Vec<H> {
    let [nodata, edge] =
        [nodata, edge].map(|it| if it == NoData::Drain { H::ABYSS } else { H::MISSING });
    let mut heights = Vec::with_capacity((grid.columns + 2) * (grid.rows + 2));
    heights.resize(grid.columns + 3, edge);
    for row in 0..grid.rows {
        heights.extend(grid.row(row).iter().map(|&it| if it.is_ground() { it } else { nodata }));
        heights.extend([edge; 2]);
    }
    heights.resize((grid.columns + 2) * (grid.rows + 2), edge);
    heights
}

/// Points each cell to its lowest neighbour, and lists the pits and saddles with their lower neighbours.
fn find_slopes<H: Height>(
    heights: &[H],
    stride: usize,
    connectivity: Connectivity,
    groups: &Groups,
    downhill: &mut [u32],
) -> Vec<(u32, u8)> {
    let turns = groups.map(|[first, second, ..]| first == 0 || second != 0);
    let (level, mut lower) = (Level::new(), vec![0; stride - 2]);
    let (mut turning, mut candidates) = (Vec::new(), vec![(0, 0); stride]);
    for first in (stride + 1..heights.len() - stride).step_by(stride) {
        let (lower, downhill) = (&mut lower[..], &mut downhill[first..]);
        match connectivity {
            Connectivity::Eight => {
                dispatch!(level, _ => slopes_of_row::<H, true>(heights, stride, first, lower, downhill));
            }
            Connectivity::Four => {
                dispatch!(level, _ => slopes_of_row::<H, false>(heights, stride, first, lower, downhill));
            }
        }
        // Every cell is written and only some are counted, since a branch here could not be foreseen.
        let mut found = 0;
        for (cell, &lower) in (first as u32..).zip(&*lower) {
            candidates[found] = (cell, lower as u8);
            found += usize::from(turns[lower as u8 as usize]);
        }
        turning.extend_from_slice(&candidates[..found]);
    }
    turning
}

/// The compiler turns this into vector code, as long as it is inlined into its dispatch.
#[inline(always)]
fn slopes_of_row<H: Height, const CORNERS: bool>(
    heights: &[H],
    stride: usize,
    first: usize,
    lower: &mut [u32],
    downhill: &mut [u32],
) {
    let count = lower.len();
    let above = &heights[first - stride - 1..][..count + 2];
    let middle = &heights[first - 1..][..count + 2];
    let below = &heights[first + stride - 1..][..count + 2];
    let downhill = &mut downhill[..count];
    for x in 0..count {
        #[rustfmt::skip]
        let ring = [
            above[x], above[x + 1], above[x + 2],
            middle[x], middle[x + 2],
            below[x], below[x + 1], below[x + 2],
        ];
        let (bits, step) = slope::<H, CORNERS>(ring, middle[x + 1], stride as i32);
        (lower[x], downhill[x]) = (bits, (first as u32 + x as u32).wrapping_add_signed(step));
    }
}

/// Which of a `ring` of neighbours are lower than `here`, and the step to the lowest.
#[inline(always)]
fn slope<H: Height, const CORNERS: bool>(ring: [H; 8], here: H, stride: i32) -> (u32, i32) {
    let (mut lower, mut lowest, mut step) = (0, here, 0);
    // Outwards from the cell, so that a tie goes to the earliest.
    for index in [3, 2, 1, 0, 4, 5, 6, 7] {
        let ((across, down), height) = (RING[index], ring[index]);
        let is_lower = if index < 4 { height <= here } else { height < here };
        let is_lowest = if index < 4 { height <= lowest } else { height < lowest };
        lower |= u32::from(is_lower) << index;
        if CORNERS || across == 0 || down == 0 {
            step = if is_lowest { down as i32 * stride + across as i32 } else { step };
            lowest = if is_lowest { height } else { lowest };
        }
    }
    (lower, step)
}

/// Turns pointers into labels. Each sweep at least halves every way that is left, and has no branches.
pub fn follow(mut downhill: Vec<u32>, first_slot: u32) -> Vec<u32> {
    fn sweep(downhill: &mut [u32], cells: impl Iterator<Item = usize>) -> u32 {
        cells.fold(u32::MAX, |least, cell| {
            downhill[cell] = downhill[downhill[cell] as usize];
            least.min(downhill[cell])
        })
    }
    let cells = 0..first_slot as usize;
    while sweep(&mut downhill, cells.clone()) < first_slot
        && sweep(&mut downhill, cells.clone().rev()) < first_slot
    {}
    downhill.truncate(cells.end);
    downhill.iter_mut().for_each(|slot| *slot -= first_slot);
    downhill
}

fn beside(cell: usize, (across, down): (isize, isize), stride: usize) -> usize {
    cell.wrapping_add_signed(down * stride as isize + across)
}

/// The lowest of a `group` of the neighbours of `cell`.
fn lowest_of<H: Height>(group: u8, cell: usize, heights: &[H], stride: usize) -> usize {
    let members = (0..8).filter(|index| group >> index & 1 == 1);
    let cells = members.map(|index| beside(cell, RING[index], stride));
    cells.reduce(|best, it| if heights[it] < heights[best] { it } else { best }).unwrap_or(cell)
}

/// A lower corner can join two sides into a group even where water cannot flow to it directly.
const fn groups(connectivity: Connectivity) -> Groups {
    let mut table = [[0; 4]; 256];
    let mut lower = 0;
    while lower < 256 {
        let (mut left, mut count) = (lower as u8, 0);
        while left != 0 {
            let (mut group, mut reachable, mut pair) = (left & left.wrapping_neg(), 0, 0);
            // Five rounds over all pairs carry a group all the way round the ring.
            while pair < 5 * 64 {
                let (from, to) = (pair / 8 % 8, pair % 8);
                let step = (RING[to].0 - RING[from].0, RING[to].1 - RING[from].1);
                if group >> from & left >> to & 1 == 1 && connectivity.reaches(step) {
                    group |= 1 << to;
                    reachable |= (connectivity.reaches(RING[to]) as u8) << to;
                }
                pair += 1;
            }
            if reachable != 0 {
                table[lower][count] = reachable;
                count += 1;
            }
            left &= !group;
        }
        lower += 1;
    }
    table
}

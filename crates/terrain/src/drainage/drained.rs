//! A surface with no flats.
//!
//! It is the filled surface, but for the flats and the shores that they rise over. Think of the map as
//! draining from its lowest height upwards, by the least steps that the number type has. Each flat waits
//! until a drained cell touches it, and then drains in a wave, one step higher for each cell. A slope
//! drains in its turn unless all below it is still waiting, so only the shores of waiting cells need a look.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Height;
use crate::cells::{CellSet, Layout};

/// Raises a `filled` surface to the lowest on which every cell but an exit has a lower neighbour. Its `flats`
/// are the cells that have none.
pub fn drained<H: Height>(layout: &Layout, mut filled: Vec<H>, flats: &CellSet) -> Vec<H> {
    let (surface, waiting) = (&mut filled[..], H::rounded(f64::INFINITY));
    let beside = |cell: usize| layout.around(cell).map(|(_, next)| next);
    flats.iter().for_each(|cell| surface[cell] = waiting);
    let mut is_shore = CellSet::empty(layout.cells());
    for next in flats.iter().flat_map(beside).filter(|&next| surface[next].is_ground()) {
        is_shore.insert(next);
    }
    let turn_of = |surface: &[H], cell: usize| (surface[cell].rank(), cell as u32);
    let mut shores = Turns::new(is_shore.iter().map(|cell| turn_of(surface, cell)).collect());

    // The cells of the wave are all at one height, which is the next that there is.
    let (mut wave, mut next_wave): (Vec<u32>, _) = (Vec::new(), Vec::new());
    while let Some(first) = wave.first().copied().or(shores.peek().map(|(_, cell)| cell)) {
        let level = surface[first as usize];
        while let Some(cell) = shores.take_at(level.rank()) {
            let at = cell as usize;
            if layout.exits.contains(at) || beside(at).any(|next| surface[next] < level) {
                wave.push(cell);
                continue;
            }
            surface[at] = waiting;
            // A neighbour that has had its turn at this very height is in the wave already.
            for next in beside(at).filter(|&next| surface[next].is_ground()) {
                if is_shore.insert(next) {
                    shores.add(turn_of(surface, next));
                }
            }
        }
        for cell in wave.drain(..) {
            for next in beside(cell as usize) {
                if surface[next] == waiting {
                    surface[next] = level.next_up();
                    is_shore.insert(next);
                    next_wave.push(next as u32);
                }
            }
        }
        std::mem::swap(&mut wave, &mut next_wave);
    }
    filled
}

/// Cells in the order of their ranks. Nearly all are known from the start, and sorting is quicker than a heap.
struct Turns {
    known: Vec<(u64, u32)>,
    added: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Turns {
    fn new(mut known: Vec<(u64, u32)>) -> Self {
        known.sort_unstable_by_key(|&(rank, _)| Reverse(rank));
        Self { known, added: BinaryHeap::new() }
    }

    fn add(&mut self, turn: (u64, u32)) {
        self.added.push(Reverse(turn));
    }

    fn peek(&self) -> Option<(u64, u32)> {
        self.known.last().copied().into_iter().chain(self.added.peek().map(|it| it.0)).min()
    }

    fn take_at(&mut self, rank: u64) -> Option<u32> {
        let turn = self.peek().filter(|turn| turn.0 == rank)?;
        if self.known.pop_if(|it| *it == turn).is_none() {
            self.added.pop();
        }
        Some(turn.1)
    }
}

//! A tree with several levels merged into one, so that a cell takes one or two lookups and not five or nine.
//!
//! The states of several cells are the digits of one number, which vectors work out for many cells at once.

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::tree::DecisionTree;

/// The most entries of a stage, unless a single level has more. Patterns use few of them, so a stage that
/// is far larger than the cache is still quicker than two small ones.
const MOST_ENTRIES: usize = 1 << 20;
/// How many cells are looked up together.
pub const BATCH: usize = 64;

pub struct Lookup {
    states: u16,
    /// Each gives where the next one's entries begin, for the cells that have been seen so far.
    early: Vec<Stage<u32>>,
    last: Stage<u8>,
    pub sees_corners: bool,
}

struct Stage<Entry> {
    /// The cells that are the digits of its number, as places among the nine in reading order.
    places: Vec<usize>,
    entries: Vec<Entry>,
}

impl Lookup {
    pub fn new(tree: &DecisionTree) -> Self {
        let widths: Vec<_> =
            tree.levels.iter().map(|it| if tree.heeds(it) { tree.states } else { 1 }).collect();
        // The fewest stages, and among those the smallest.
        let plans = (8..=MOST_ENTRIES.ilog2()).map(|power| first_levels(tree, &widths, 1 << power));
        let firsts = plans.min_by_key(Vec::len).unwrap_or_default();
        let mut stages: Vec<Stage<u32>> = Vec::new();
        for (index, level) in tree.levels.iter().enumerate() {
            if firsts.contains(&index) {
                let nodes = tree.nodes(index) as u32;
                let entries = (if index == 0 { nodes - 1 } else { 0 }..nodes).collect();
                stages.push(Stage { places: Vec::new(), entries });
            }
            let [before @ .., stage] = &mut stages[..] else { continue };
            let mut children = Vec::with_capacity(stage.entries.len() * widths[index]);
            for &node in &stage.entries {
                children.extend_from_slice(
                    &level.branches[node as usize * tree.states..][..widths[index]],
                );
            }
            stage.entries = children;
            stage.places.extend((widths[index] > 1).then_some(level.place));
            if let Some(before) = before.last_mut() {
                before.entries.iter_mut().for_each(|start| *start *= widths[index] as u32);
            }
        }
        let sees_corners =
            stages.iter().flat_map(|it| &it.places).any(|place| [0, 2, 6, 8].contains(place));
        let Stage { places, entries } = stages.pop().expect("the first level begins a stage");
        let last =
            Stage { places, entries: entries.into_iter().map(|state| state as u8).collect() };
        Self { states: tree.states as u16, early: stages, last, sees_corners }
    }

    /// Writes the `next` states of those of a batch of cells that are `wanted`, as bits. `cells` has rows of
    /// `WIDTH`, and begins with the north-west neighbour of the first.
    #[inline(always)]
    pub fn next<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        cells: &[u8],
        wanted: u64,
        next: &mut [u8; BATCH],
    ) {
        let last = self.numbers::<S, WIDTH>(simd, &self.last.places, cells);
        let answers = &self.last.entries[..];
        let Some((previous, earlier)) = self.early.split_last() else {
            return for_each_bit(wanted, |cell| next[cell] = answers[usize::from(last[cell])]);
        };
        let mut starts = [0; BATCH];
        for stage in earlier {
            let numbers = self.numbers::<S, WIDTH>(simd, &stage.places, cells);
            for_each_bit(wanted, |cell| {
                starts[cell] = stage.entries[(starts[cell] + u32::from(numbers[cell])) as usize]
            });
        }
        let (numbers, entries) =
            (self.numbers::<S, WIDTH>(simd, &previous.places, cells), &previous.entries[..]);
        for_each_bit(wanted, |cell| {
            let start = entries[starts[cell] as usize + usize::from(numbers[cell])];
            next[cell] = answers[start as usize + usize::from(last[cell])];
        });
    }

    #[inline(always)]
    fn numbers<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        places: &[usize],
        cells: &[u8],
    ) -> [u16; BATCH] {
        let offsets = const {
            [0, 1, 2, WIDTH, WIDTH + 1, WIDTH + 2, 2 * WIDTH, 2 * WIDTH + 1, 2 * WIDTH + 2]
        };
        let (mut left, mut right) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
        for &place in places {
            let digits = u8x64::from_slice(simd, &cells[offsets[place]..][..BATCH]).widen();
            (left, right) = (left * self.states + digits.0, right * self.states + digits.1);
        }
        let mut numbers = [0; BATCH];
        left.store_slice(&mut numbers[..BATCH / 2]);
        right.store_slice(&mut numbers[BATCH / 2..]);
        numbers
    }
}

/// The level with which each stage begins, if each takes as many as fit in `room` entries and in 16 bits.
fn first_levels(tree: &DecisionTree, widths: &[usize], room: usize) -> Vec<usize> {
    let (mut firsts, mut nodes, mut numbers) = (vec![0], 1, 1);
    for (index, &width) in widths.iter().enumerate() {
        if numbers > 1 && width > 1 && (numbers * width > 1 << 16 || nodes * numbers * width > room)
        {
            firsts.push(index);
            (nodes, numbers) = (tree.nodes(index), 1);
        }
        numbers *= width;
    }
    firsts
}

#[inline(always)]
fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize % BATCH);
        bits &= bits - 1;
    }
}

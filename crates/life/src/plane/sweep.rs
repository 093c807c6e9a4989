//! Steps a map of tiles, and leaves out those that have settled.
//!
//! A pass is a function of a tile's surroundings. Where the last pass left those as they were, the
//! same pass would do so again. With passes of 16 generations that skips blinkers too.

use foldhash::HashSet;
use ghostline_core::threads;
use rayon::prelude::*;

use super::kernel::{Around, Kernel, REACH, TALLEST};
use super::tile::{self, BLANK, EMPTY, Key, SIDE, Square};
use super::tiles::Tiles;
use crate::{Rule, grid::Grid};

/// Fewer busy tiles than this are quick with either engine.
const CROWD: usize = 256;
/// Tiles with fewer cells on average hold little but gliders.
const DENSE: usize = 16;
/// A tile's share of the map that finds it.
const SLOT_BYTES: usize = 48;
/// The most that a pass keeps for a busy tile beside its new cells: its key, in several lists that may
/// have room to spare.
const PASS_BYTES: usize = 12 * size_of::<Key>();
/// A thread takes this many tiles at a time.
const SHARE: usize = 64;
/// Less work than this in a pass, in generations of a tile of two states, is done before another thread
/// has woken.
const WORTH_THREADS: u64 = 4096;

/// A bit for each of the nine tiles around a change that it may reach, in reading order.
type Reached = u16;

/// What a pass has found for some of the tiles.
struct Changes {
    keys: Vec<(Key, Reached)>,
    /// The new cells of each of those.
    squares: Vec<Square>,
}

/// Which tiles the next pass must work out, if it is like the last.
#[derive(Clone, Debug, Default)]
pub struct Wakes {
    /// The rule, generations and background of the last pass.
    rhythm: Option<(Rule, u32, bool)>,
    awake: HashSet<Key>,
    /// Tiles that have been edited since.
    stirred: HashSet<Key>,
}

impl Wakes {
    pub fn stir(&mut self, key: Key) {
        if self.rhythm.is_some() {
            self.stirred.insert(key);
        }
    }

    fn spread_all(&mut self, changes: &Changes) {
        changes.keys.iter().for_each(|&(key, reached)| self.spread(key, reached));
    }

    #[inline(always)]
    fn spread(&mut self, key: Key, mut reached: Reached) {
        while reached != 0 {
            self.awake.insert(around(key, reached.trailing_zeros() as usize));
            reached &= reached - 1;
        }
    }
}

/// The tiles that have one of the `changed` cells within `reach`.
#[inline(always)]
fn reached_by(changed: &Square, reach: u32) -> Reached {
    let rows = [&changed[..reach as usize], changed, &changed[SIDE - reach as usize..]];
    let near = u32::MAX >> (SIDE as u32 - reach);
    rows.into_iter().rfold(0, |reached, rows| {
        let columns = rows.iter().fold(0, |any, row| any | row);
        let masks = [near, u32::MAX, near.reverse_bits()].into_iter();
        masks.rfold(reached, |reached, mask| reached << 1 | Reached::from(columns & mask != 0))
    })
}

/// A key in the three columns around `key`, in reading order from the row above it.
#[inline(always)]
fn around(key: Key, place: usize) -> Key {
    key.beside(place as i64 % 3 - 1, place as i64 / 3 - 1)
}

impl Tiles {
    /// Returns how many tiles it worked out.
    pub fn advance(&mut self, kernel: &Kernel, background: bool, generations: u64) -> u64 {
        if let Some(rule) = kernel.rule.range_rule() {
            return self.advance_in_range(
                kernel.vectors.level,
                (rule, kernel.rule.states),
                &Grid::PLANE,
                generations,
            );
        }
        let work = self.busy() as u64 * kernel.cost() * generations.min(REACH.into());
        if self.busy() < 2 * SHARE || work < WORTH_THREADS || threads::count() == 1 {
            return self.passes(kernel, background, generations, false);
        }
        // The scope moves all the passes into the pool, so that its threads stay awake between them.
        threads::in_pool(|| rayon::scope(|_| self.passes(kernel, background, generations, true)))
    }

    fn passes(
        &mut self,
        kernel: &Kernel,
        mut background: bool,
        mut generations: u64,
        is_shared: bool,
    ) -> u64 {
        let mut work = 0;
        while generations > 0 {
            let stride = generations.min(REACH.into());
            let worked = self.pass(kernel, stride as u32, background, is_shared);
            let before = background;
            background = kernel.rule.background_after(background, stride);
            generations -= stride;
            work += worked as u64 * kernel.cost();
            if worked == 0 && background == before {
                generations %= stride;
            }
        }
        work
    }

    /// About how many tiles the next full pass will work out.
    pub fn busy(&self) -> usize {
        match self.wakes.rhythm {
            Some((_, REACH, _)) => self.wakes.awake.len() + self.wakes.stirred.len(),
            _ => self.len(),
        }
    }

    /// About how much memory they take during the next pass.
    pub fn working_bytes(&self) -> usize {
        let tile = self.layers * size_of::<Square>();
        self.len() * (tile + SLOT_BYTES) + self.busy() * (tile + PASS_BYTES)
    }

    /// How many tiles of so many `layers` fit in `bytes`, even if all of them are busy.
    pub fn most_within(bytes: usize, layers: usize) -> usize {
        bytes / (2 * layers * size_of::<Square>() + SLOT_BYTES + PASS_BYTES)
    }

    /// Whether much is going on, and hardly any of it twice. HashLife would gain nothing on that.
    pub fn is_chaotic(&self) -> bool {
        let busy: Vec<&[Square]> = match self.wakes.rhythm {
            Some((_, REACH, _)) => {
                self.wakes.awake.iter().filter_map(|&key| self.find(key)).collect()
            }
            _ => self.iter().map(|(_, tile)| tile).collect(),
        };
        let cells: usize = busy.iter().map(|tile| tile::population(tile) as usize).sum();
        busy.len() >= CROWD
            && cells >= DENSE * busy.len()
            && 4 * busy.iter().collect::<HashSet<_>>().len() >= 3 * busy.len()
    }

    fn pass(
        &mut self,
        kernel: &Kernel,
        generations: u32,
        background: bool,
        is_shared: bool,
    ) -> usize {
        let mut keys = self.awake_for((kernel.rule.clone(), generations, background));
        let by_columns = |key: &Key| (i128::from(key.column) << 64) + i128::from(key.row);
        let changes = |keys: &[Key]| self.changes(keys, kernel, generations, background);
        if is_shared {
            keys.par_sort_unstable_by_key(by_columns);
            let all: Vec<_> = keys.par_chunks(SHARE).map(changes).collect();
            let mut wakes = std::mem::take(&mut self.wakes);
            rayon::join(
                || all.iter().for_each(|changes| wakes.spread_all(changes)),
                || all.iter().for_each(|changes| self.apply(changes)),
            );
            self.wakes = wakes;
        } else {
            keys.sort_unstable_by_key(by_columns);
            let changes = changes(&keys);
            self.wakes.spread_all(&changes);
            self.apply(&changes);
        }
        keys.len()
    }

    fn apply(&mut self, Changes { keys, squares }: &Changes) {
        for (&(key, _), result) in keys.iter().zip(squares.chunks(self.layers)) {
            self.change_quietly(key, |tile| tile.copy_from_slice(result));
        }
    }

    /// The `keys` go column by column, so that tiles one above the other can be stepped as a strip.
    fn changes(
        &self,
        keys: &[Key],
        kernel: &Kernel,
        generations: u32,
        background: bool,
    ) -> Changes {
        let layers = self.layers;
        let mut changes = Changes {
            keys: Vec::with_capacity(keys.len()),
            squares: Vec::with_capacity(keys.len() * layers),
        };
        // A tile of many layers, or a strip of many tiles.
        const { assert!(TALLEST <= tile::MOST_LAYERS) };
        let mut next = EMPTY;
        let mut tiles = [&EMPTY[..layers]; 3 * (TALLEST + 2)];
        let columns = keys.chunk_by(|upper, lower| upper.beside(0, 1) == *lower);
        for strip in columns.flat_map(|column| column.chunks(kernel.tallest_strip())) {
            let (tiles, next) =
                (&mut tiles[..3 * (strip.len() + 2)], &mut next[..strip.len() * layers]);
            for (place, tile) in tiles.iter_mut().enumerate() {
                *tile = self.tile(around(strip[0], place));
            }
            kernel.step(Around::Threes(tiles), generations, background, next);
            // One thread wakes all the tiles, so those that the strip has woken already are left out.
            let mut woken: Reached = 0;
            for ((&key, next), three) in
                strip.iter().zip(next.chunks(layers)).zip(tiles[3..].chunks(3))
            {
                let mut difference = BLANK;
                woken >>= 3;
                for (old, new) in three[1].iter().zip(next) {
                    for ((difference, old), new) in difference.iter_mut().zip(old).zip(new) {
                        *difference |= old ^ new;
                    }
                }
                if !tile::is_empty(&[difference]) {
                    let reached = reached_by(&difference, generations);
                    changes.keys.push((key, reached & !woken));
                    woken |= reached;
                    changes.squares.extend_from_slice(next);
                }
            }
        }
        changes
    }

    /// The tiles to work out, in no particular order.
    fn awake_for(&mut self, rhythm: (Rule, u32, bool)) -> Vec<Key> {
        let (wakes, reach) = (&mut self.wakes, rhythm.1);
        let stirred = std::mem::take(&mut wakes.stirred);
        if wakes.rhythm.as_ref() == Some(&rhythm) {
            stirred
                .into_iter()
                .for_each(|key| wakes.spread(key, reached_by(&[u32::MAX; SIDE], reach)));
        } else {
            wakes.rhythm = Some(rhythm);
            wakes.awake.clear();
            for (&key, &slot) in &self.slots {
                let cells = tile::occupied(&self.squares[slot..slot + self.layers]);
                wakes.spread(key, reached_by(&cells, reach));
            }
        }
        wakes.awake.drain().collect()
    }
}

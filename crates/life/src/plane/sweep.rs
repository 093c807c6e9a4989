//! Steps a map of tiles, and leaves out those that have settled.
//!
//! A pass is a function of a tile's surroundings. Where the last pass left those as they were, the
//! same pass would do so again. With passes of 16 generations that skips blinkers too.

use foldhash::HashSet;

use super::kernel::{Around, Kernel, REACH};
use super::tile::{self, BLANK, EMPTY, Key, SIDE, Square};
use super::tiles::Tiles;
use crate::{Rule, grid::Grid};

/// Fewer busy tiles than this are quick with either engine.
const CROWD: usize = 256;
/// Tiles with fewer cells on average hold little but gliders.
const DENSE: usize = 16;
/// A tile's share of the map that finds it.
const SLOT_BYTES: usize = 48;
/// What a pass keeps for a busy tile beside its new cells: which of them changed, and its key in
/// several lists.
const PASS_BYTES: usize = size_of::<Square>() + 4 * size_of::<Key>();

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

    /// Wakes every tile that has one of the `changed` cells within `reach`.
    #[inline(always)]
    fn spread(&mut self, key: Key, changed: &Square, reach: u32) {
        let rows = [&changed[..reach as usize], changed, &changed[SIDE - reach as usize..]];
        let near = u32::MAX >> (SIDE as u32 - reach);
        for (down, rows) in (-1..).zip(rows) {
            let columns = rows.iter().fold(0, |any, row| any | row);
            for (across, mask) in (-1..).zip([near, u32::MAX, near.reverse_bits()]) {
                if columns & mask != 0 {
                    self.awake.insert(key.beside(across, down));
                }
            }
        }
    }
}

impl Tiles {
    /// Returns how many tiles it worked out.
    pub fn advance(&mut self, kernel: &Kernel, mut background: bool, mut generations: u64) -> u64 {
        if let Some(rule) = kernel.rule.range_rule() {
            return self.advance_in_range(
                kernel.level,
                (rule, kernel.rule.states),
                &Grid::PLANE,
                generations,
            );
        }
        let mut work = 0;
        while generations > 0 {
            let stride = generations.min(REACH.into());
            let worked = self.pass(kernel, stride as u32, background);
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

    fn pass(&mut self, kernel: &Kernel, generations: u32, background: bool) -> usize {
        let keys = self.awake_for((kernel.rule.clone(), generations, background));
        let layers = self.layers;
        let (mut changed, mut results) =
            (Vec::with_capacity(keys.len()), Vec::with_capacity(keys.len() * layers));
        let mut next = [BLANK; tile::MOST_LAYERS];
        let next = &mut next[..layers];
        for &key in &keys {
            let around: [&[Square]; 9] = std::array::from_fn(|index| {
                let key = key.beside(index as i64 % 3 - 1, index as i64 / 3 - 1);
                self.find(key).unwrap_or(&EMPTY[..layers])
            });
            kernel.step(Around::Nine(&around), generations, background, next);
            let mut difference = BLANK;
            for (old, new) in around[4].iter().zip(&*next) {
                for ((difference, old), new) in difference.iter_mut().zip(old).zip(new) {
                    *difference |= old ^ new;
                }
            }
            if !tile::is_empty(&[difference]) {
                changed.push((key, difference));
                results.extend_from_slice(next);
            }
        }
        for ((key, difference), result) in changed.iter().zip(results.chunks(layers)) {
            self.wakes.spread(*key, difference, generations);
            self.change_quietly(*key, |tile| tile.copy_from_slice(result));
        }
        keys.len()
    }

    fn awake_for(&mut self, rhythm: (Rule, u32, bool)) -> Vec<Key> {
        let (wakes, reach) = (&mut self.wakes, rhythm.1);
        let stirred = std::mem::take(&mut wakes.stirred);
        if wakes.rhythm.as_ref() == Some(&rhythm) {
            stirred.into_iter().for_each(|key| wakes.spread(key, &[u32::MAX; SIDE], reach));
        } else {
            wakes.rhythm = Some(rhythm);
            wakes.awake.clear();
            for (&key, &slot) in &self.slots {
                wakes.spread(key, &tile::occupied(&self.squares[slot..slot + self.layers]), reach);
            }
        }
        wakes.awake.drain().collect()
    }
}

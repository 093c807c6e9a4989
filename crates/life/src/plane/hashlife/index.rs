//! Finds a node's number by its hash.

use super::prefetch::prefetch;

/// How many entries a guess looks at.
const GUESSES: usize = 4;

/// An open-addressed table of four bytes an entry, so that it stays in the cache for as long as it can.
///
/// A node's number is below the table's length, and fills the low bits of its entry. The rest hold
/// more of its hash, so a search hardly ever reads a node other than the one that it finds.
#[derive(Debug)]
pub struct Index {
    /// 0 is a vacant entry, and no node's number. Those past `mask` stay so, and are there for a guess.
    entries: Vec<u32>,
    mask: u32,
}

impl Index {
    /// An empty index that has room for the numbers below `count`.
    pub fn for_numbers(count: usize) -> Self {
        let length = (2 * count).next_power_of_two().max(256);
        Self { entries: vec![0; length + GUESSES - 1], mask: (length - 1) as u32 }
    }

    /// Whether searches would grow long with `count` nodes.
    #[inline(always)]
    pub fn is_too_small_for(&self, count: usize) -> bool {
        8 * count > 5 * (self.mask as usize + 1)
    }

    /// A copy of what a guess reads, which a loop can keep in registers.
    #[inline(always)]
    pub fn guesser(&self) -> Guesser<'_> {
        Guesser { entries: &self.entries[..self.mask as usize + GUESSES], mask: self.mask }
    }

    /// The number that `is_it` accepts, or else the place for it.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let (mut place, tag) = (home(hash, self.mask), tag(hash, self.mask));
        loop {
            match self.entries[place] {
                0 => return Err(place),
                entry if entry ^ tag <= self.mask && is_it(entry ^ tag) => return Ok(entry ^ tag),
                _ => place = (place + 1) & self.mask as usize,
            }
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, place: usize, hash: u64, number: u32) {
        self.entries[place] = tag(hash, self.mask) | number;
    }

    /// Enters a node that is not there yet.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, number: u32) {
        if let Err(place) = self.find(hash, |_| false) {
            self.fill(place, hash, number);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Guesser<'index> {
    entries: &'index [u32],
    mask: u32,
}

impl Guesser<'_> {
    /// Asks for the memory in which a search for `hash` begins.
    #[inline(always)]
    pub fn prepare(self, hash: u64) {
        prefetch(&self.entries[home(hash, self.mask)]);
    }

    /// The number at which a search for `hash` is likely to end, or 0. It has no branch to mispredict.
    #[inline(always)]
    pub fn guess(self, hash: u64) -> u32 {
        let (entries, tag) =
            (&self.entries[home(hash, self.mask)..][..GUESSES], tag(hash, self.mask));
        let least = entries.iter().fold(u32::MAX, |least, entry| least.min(entry ^ tag));
        std::hint::select_unpredictable(least <= self.mask, least, 0)
    }
}

#[inline(always)]
fn home(hash: u64, mask: u32) -> usize {
    ((hash >> 32) as u32 & mask) as usize
}

#[inline(always)]
fn tag(hash: u64, mask: u32) -> u32 {
    hash as u32 & !mask
}

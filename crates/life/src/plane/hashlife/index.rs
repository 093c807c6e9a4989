//! Finds a node's number by its hash.

/// An open-addressed table of four bytes an entry, so that it stays in the cache for as long as it can.
///
/// A node's number is below the table's length, and fills the low bits of its entry. The rest hold
/// more of its hash, so a search hardly ever reads a node other than the one that it finds.
#[derive(Debug)]
pub struct Index {
    /// 0 is a vacant entry, and no node's number.
    entries: Vec<u32>,
    mask: u32,
}

impl Index {
    /// An empty index that has room for the numbers below `count`.
    pub fn for_numbers(count: usize) -> Self {
        let length = (2 * count).next_power_of_two().max(256);
        Self { entries: vec![0; length], mask: (length - 1) as u32 }
    }

    /// Whether searches would grow long with `count` nodes.
    #[inline(always)]
    pub fn is_too_small_for(&self, count: usize) -> bool {
        8 * count > 5 * self.entries.len()
    }

    /// Where a search for `hash` begins.
    #[inline(always)]
    pub fn home_entry(&self, hash: u64) -> &u32 {
        &self.entries[self.home(hash)]
    }

    /// The number at which a search for `hash` is likely to end, or 0. It has no branch to mispredict.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let number = |further: usize| {
            self.entries[(self.home(hash) + further) & self.mask as usize] ^ self.tag(hash)
        };
        let least = number(0).min(number(1)).min(number(2).min(number(3)));
        std::hint::select_unpredictable(least <= self.mask, least, 0)
    }

    /// The number that `is_it` accepts, or else the place for it.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let (mut place, tag) = (self.home(hash), self.tag(hash));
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
        self.entries[place] = self.tag(hash) | number;
    }

    /// Enters a node that is not there yet.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, number: u32) {
        if let Err(place) = self.find(hash, |_| false) {
            self.fill(place, hash, number);
        }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((hash >> 32) as u32 & self.mask) as usize
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.mask
    }
}

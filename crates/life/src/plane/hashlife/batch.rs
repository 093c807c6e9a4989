//! Finds or makes many nodes at once. Each stage asks for all that the next one will read.

use super::prefetch::prefetch;
use super::store::{Id, Store, branch_hash, leaf_hash};

/// The words in a line of the cache.
const LINE: usize = 16;

/// Each method adds one node to the store's `in_hand` for each of the `families`, in order, and empties those.
#[derive(Default)]
pub struct Batch {
    pub families: Vec<[Id; 4]>,
    hashes: Vec<u64>,
    searches: Vec<Search>,
    words: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Search {
    hash: u64,
    /// Among the families.
    place: u32,
    guess: Id,
}

impl Batch {
    /// The branches of this `level` that have the families for children.
    pub fn join(&mut self, store: &mut Store, level: u8) {
        let (families, first) = (&self.families[..], store.in_hand.len());
        store.in_hand.resize(first + families.len(), 0);
        self.searches.resize(self.searches.len().max(families.len()), Search::default());
        let (index, branches) = (store.branch_register.index.guesser(), &store.branches[..]);
        let (searches, found) = (&mut self.searches[..families.len()], &mut store.in_hand[first..]);

        // A search that is over is written over by the next, since a branch would be mispredicted.
        let mut count = 0;
        for (&family, place) in families.iter().zip(0..) {
            let hash = branch_hash(family);
            index.prepare(hash);
            (searches[count].hash, searches[count].place) = (hash, place);
            count += usize::from(family != [0; 4]);
        }
        for search in &mut searches[..count] {
            search.guess = index.guess(search.hash);
            prefetch(&branches[search.guess as usize].children);
            prefetch(&branches[search.guess as usize].result);
        }
        let mut missed = 0;
        for next in 0..count {
            let search @ Search { place, guess, .. } = searches[next];
            (found[place as usize], searches[missed]) = (guess, search);
            missed += usize::from(branches[guess as usize].children != families[place as usize]);
        }
        for &Search { hash, place, .. } in &searches[..missed] {
            store.in_hand[first + place as usize] =
                store.join_hashed(families[place as usize], hash, level);
        }
        self.families.clear();
    }

    /// The leaves in the middles of families of leaves, after `generations`.
    pub fn step_leaves(&mut self, store: &mut Store, generations: u32, background: bool) {
        self.families.as_flattened().iter().for_each(|&leaf| prefetch_leaf(store, leaf));
        let (index, length) = (store.leaf_register.index.guesser(), store.leaf_length);
        self.words.resize(self.words.len().max(self.families.len() * length), 0);
        self.hashes.clear();
        for (family, middle) in self.families.drain(..).zip(self.words.chunks_exact_mut(length)) {
            if family == [0; 4] {
                middle.fill(0);
            } else {
                store.step_leaves(family, generations, background, middle);
            }
            let hash = leaf_hash(middle);
            index.prepare(hash);
            self.hashes.push(hash);
        }
        self.hashes.iter().for_each(|&hash| prefetch_leaf(store, index.guess(hash)));
        for (&hash, middle) in self.hashes.iter().zip(self.words.chunks_exact(length)) {
            let leaf = store.leaf_hashed(middle, hash);
            store.in_hand.push(leaf);
        }
    }
}

#[inline(always)]
fn prefetch_leaf(store: &Store, leaf: Id) {
    let words = store.leaf_words(leaf);
    words.iter().step_by(LINE).chain(words.last()).for_each(prefetch);
}

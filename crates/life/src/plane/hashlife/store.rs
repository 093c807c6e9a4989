//! Every node of a family of trees, each held once.

use std::hash::BuildHasher;
use std::sync::{OnceLock, Weak};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::index::Index;
use super::leaves::Leaves;
use crate::area::Area;
use crate::plane::kernel::Kernel;
use crate::plane::tile;

/// A node's number, with [`LEAF`] set for a leaf. 0 is the empty node of every level.
pub type Id = u32;

pub const LEAF: Id = 1 << 31;
pub const UNKNOWN: Id = Id::MAX;

/// The level of a node of four tiles, which is the lowest of any root.
pub const TWIG: u8 = tile::LEVEL + 1;

/// The level of a node that is not in use.
pub const FREE: u8 = 0;
/// Set in the level of a node that was made since the last collection.
pub const YOUNG: u8 = 1 << 7;

/// What one of each comes to, with its share of the tables around it.
pub const BRANCH_BYTES: usize = 38;
const ENTRY_BYTES: usize = 64;

/// The store keeps the nodes of every root that is still held. A root is no larger than it must be,
/// so within a store equal patterns have equal roots.
#[derive(Debug)]
pub struct Root {
    pub node: Id,
    pub level: u8,
    pub bounds: OnceLock<Option<Area>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// In reading order.
    pub children: [Id; 4],
    /// Its middle, as many generations on as a quarter of its width.
    pub result: Id,
}

/// Which numbers of one kind of node are in use, and how to find them.
#[derive(Debug)]
pub struct Register {
    pub levels: Vec<u8>,
    pub free: Vec<u32>,
    pub index: Index,
}

#[derive(Debug)]
pub struct Store {
    pub kernel: Kernel,
    pub layers: usize,
    pub leaves: Leaves,
    /// The level of a node of four leaves.
    pub lowest_branch: u8,
    /// The background that the branches' own results are for.
    pub background: bool,
    pub branches: Vec<Branch>,
    pub branch_register: Register,
    /// The leaves' cells, with `leaf_length` words for each.
    words: Vec<u32>,
    pub leaf_length: usize,
    pub leaf_register: Register,
    /// Results for any other generations and background.
    pub other_results: HashMap<(Id, u64, bool), Id>,
    pub populations: HashMap<Id, u128>,
    /// How often each branch's result was asked for again, halved at each collection. It is empty until
    /// the first, so a run that fits its budget does not pay for counting.
    pub reuses: Vec<u8>,
    pub roots: Vec<Weak<Root>>,
    /// The nodes that the jump under way is working with, the highest levels first.
    pub in_hand: Vec<Id>,
    /// The bytes of the nodes and results at which to collect next.
    pub ceiling: usize,
    pub budget: usize,
    /// Whether what cannot be collected has taken much of the budget. Jumps then keep as little in hand as they can.
    pub is_cramped: bool,
    pub bytes: usize,
    /// How many results have been worked out.
    pub work: u64,
}

impl Register {
    fn new() -> Self {
        Self { levels: vec![FREE], free: Vec::new(), index: Index::for_numbers(0) }
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, hash: u64, level: u8) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.levels.push(FREE);
            self.levels.len() as u32 - 1
        });
        self.levels[number as usize] = level | YOUNG;
        self.index.fill(place, hash, number);
        number
    }

    /// Makes the index anew. The old one goes first, so that the two never take memory together.
    #[inline(never)]
    pub fn reindex(&mut self, hash: impl Fn(usize) -> u64) {
        self.index = Index::for_numbers(0);
        self.index = Index::for_numbers(self.levels.len());
        let mut numbers = (0..self.levels.len()).filter(|&number| self.levels[number] != FREE);
        let mut some = Vec::new();
        loop {
            // Each entry is a miss of the cache, so those of a few dozen nodes are asked for together.
            some.extend(numbers.by_ref().take(32).map(|number| (hash(number), number as u32)));
            if some.is_empty() {
                return;
            }
            some.iter().for_each(|&(hash, _)| self.index.guesser().prepare(hash));
            some.drain(..).for_each(|(hash, number)| self.index.insert(hash, number));
        }
    }
}

impl Store {
    pub fn new(kernel: Kernel, background: bool, budget: usize) -> Self {
        let (layers, leaves) = (tile::layers_for(kernel.rule.states), Leaves::of(&kernel.rule));
        Self {
            // A dead background may come alive for good, and a strobing one is back after two steps.
            background: kernel.rule.background_after(background, 2),
            kernel,
            layers,
            leaves,
            lowest_branch: leaves.level() + 1,
            branches: vec![Branch { children: [0; 4], result: 0 }],
            branch_register: Register::new(),
            words: vec![0; leaves.words(layers)],
            leaf_length: leaves.words(layers),
            leaf_register: Register::new(),
            other_results: HashMap::default(),
            populations: HashMap::default(),
            reuses: Vec::new(),
            roots: Vec::new(),
            in_hand: Vec::new(),
            ceiling: budget,
            budget,
            is_cramped: false,
            bytes: 0,
            work: 0,
        }
    }

    pub fn leaf_bytes(&self) -> usize {
        self.leaf_length * size_of::<u32>() + BRANCH_BYTES - size_of::<Branch>()
    }

    pub fn bytes_in_use(&self) -> usize {
        self.bytes + (self.other_results.len() + self.populations.len()) * ENTRY_BYTES
    }

    #[inline(always)]
    pub fn children(&self, branch: Id) -> [Id; 4] {
        self.branches[branch as usize].children
    }

    #[inline(always)]
    pub fn leaf_words(&self, leaf: Id) -> &[u32] {
        &self.words[(leaf & !LEAF) as usize * self.leaf_length..][..self.leaf_length]
    }

    /// The branch of this `level` that has these `children`.
    #[inline(always)]
    pub fn join(&mut self, children: [Id; 4], level: u8) -> Id {
        self.join_hashed(children, branch_hash(children), level)
    }

    #[inline(always)]
    pub fn join_hashed(&mut self, children: [Id; 4], hash: u64, level: u8) -> Id {
        if children == [0; 4] {
            return 0;
        }
        match self.branch_register.index.find(hash, |number| self.children(number) == children) {
            Ok(known) => known,
            Err(place) => self.add_branch(children, level, place, hash),
        }
    }

    #[inline(always)]
    fn add_branch(&mut self, children: [Id; 4], level: u8, place: usize, hash: u64) -> Id {
        let number = self.branch_register.enter(place, hash, level);
        let branch = Branch { children, result: UNKNOWN };
        match self.branches.get_mut(number as usize) {
            Some(unused) => *unused = branch,
            None => self.branches.push(branch),
        }
        self.bytes += BRANCH_BYTES;
        if self.branch_register.index.is_too_small_for(self.branches.len()) {
            self.reindex_branches();
        }
        number
    }

    pub fn leaf(&mut self, words: &[u32]) -> Id {
        self.leaf_hashed(words, leaf_hash(words))
    }

    pub fn leaf_hashed(&mut self, words: &[u32], hash: u64) -> Id {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return 0;
        }
        let place =
            match self.leaf_register.index.find(hash, |number| self.leaf_words(number) == words) {
                Ok(known) => return known | LEAF,
                Err(place) => place,
            };
        let number = self.leaf_register.enter(place, hash, self.leaves.level());
        match self.words.chunks_mut(self.leaf_length).nth(number as usize) {
            Some(unused) => unused.copy_from_slice(words),
            None => self.words.extend_from_slice(words),
        }
        self.bytes += self.leaf_bytes();
        if self.leaf_register.index.is_too_small_for(self.leaf_register.levels.len()) {
            self.reindex_leaves();
        }
        number | LEAF
    }

    pub fn reindex_branches(&mut self) {
        self.branch_register.reindex(|number| branch_hash(self.branches[number].children));
    }

    pub fn reindex_leaves(&mut self) {
        let (words, length) = (&self.words, self.leaf_length);
        self.leaf_register.reindex(|number| leaf_hash(&words[number * length..][..length]));
    }
}

#[inline(always)]
pub fn branch_hash([a, b, c, d]: [Id; 4]) -> u64 {
    let pair = |low: Id, high: Id| u128::from(low) | u128::from(high) << 32;
    FixedState::default().hash_one(pair(a, b) | pair(c, d) << 64)
}

pub fn leaf_hash(words: &[u32]) -> u64 {
    FixedState::default().hash_one(words)
}

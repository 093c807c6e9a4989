//! The recursion that moves a node on in time.

use super::prefetch::prefetch;
use super::store::{Id, Store, UNKNOWN, branch_hash};
use crate::plane::tile::{EMPTY, Scratch};

/// How many results are worked out between two questions whether to go on.
pub const PATIENCE: u64 = 2048;

/// The memory that a jump may take.
#[derive(Clone, Copy)]
pub struct Room {
    /// The most bytes that the nodes which cannot be collected may take.
    pub limit: usize,
    /// Whether to give up rather than go on after collecting garbage.
    pub must_fit: bool,
}

/// Why a jump was cut short.
#[derive(Clone, Copy)]
pub enum Halt {
    /// The caller wanted no more.
    Asked,
    /// Its results had to fit in the store, and did not.
    Crowded,
    /// What cannot be collected is past the limit.
    Outgrown,
}

/// One jump. Whatever it has worked out stays in the store if it is cut short, so trying again goes on
/// from there.
pub struct Jump<'jump> {
    pub store: &'jump mut Store,
    pub go_on: &'jump mut dyn FnMut() -> bool,
    room: Room,
    /// Why it gave no result, if it gave none.
    pub halt: Halt,
    scratch: Scratch,
}

impl<'jump> Jump<'jump> {
    pub fn new(store: &'jump mut Store, room: Room, go_on: &'jump mut dyn FnMut() -> bool) -> Self {
        Self { store, go_on, room, halt: Halt::Asked, scratch: EMPTY }
    }

    /// The middle of `node`, after any number of `generations` up to a quarter of its width.
    #[inline(always)]
    pub fn evolve(
        &mut self,
        node: Id,
        level: u8,
        generations: u64,
        background: bool,
    ) -> Option<Id> {
        if u128::from(generations) != 1 << (level - 2) || background != self.store.background {
            return self.evolve_otherwise(node, level, generations, background);
        }
        let mut result = self.store.branches[node as usize].result;
        if result == UNKNOWN {
            result = self.work_out(node, level, generations, background)?;
            self.store.branches[node as usize].result = result;
        } else if let Some(reuses) = self.store.reuses.get_mut(node as usize) {
            *reuses = reuses.saturating_add(1);
        }
        Some(result)
    }

    fn evolve_otherwise(
        &mut self,
        node: Id,
        level: u8,
        generations: u64,
        background: bool,
    ) -> Option<Id> {
        if node == 0 {
            return Some(0);
        }
        let key = (node, generations, background);
        if let Some(&known) = self.store.other_results.get(&key) {
            return Some(known);
        }
        let result = self.work_out(node, level, generations, background)?;
        self.store.other_results.insert(key, result);
        Some(result)
    }

    /// Nine overlapping quarters go the first half of the way, and four made of their results the rest.
    ///
    /// Garbage is collected only here, when every node that is still needed stands in a frame.
    #[inline(never)]
    fn work_out(&mut self, node: Id, level: u8, generations: u64, background: bool) -> Option<Id> {
        let (frame, below) = (usize::from(level), level - 1);
        self.store.frames[frame][13] = node;
        self.store.work += 1;
        if self.store.work.is_multiple_of(PATIENCE) && !(self.go_on)() {
            return None;
        }
        if self.store.bytes_in_use() > self.store.ceiling {
            self.make_room()?;
        }
        let children = self.store.children(node);
        if level == self.store.lowest_branch {
            return Some(self.step_leaves(children, generations as u32, background));
        }

        let grandchildren = self.store.grandchildren(children);
        let between = between(grandchildren);
        let [north, west, middle, east, south] =
            self.join_all(between, grandchildren.as_flattened(), below);
        let [north_west, north_east, south_west, south_east] = children;
        self.store.frames[frame][..9].copy_from_slice(&[
            north_west, north, north_east, west, middle, east, south_west, south, south_east,
        ]);
        let first = u128::from(generations).min(1 << (level - 3)) as u64;
        for place in 0..9 {
            let quarter = self.store.frames[frame][place];
            self.store.frames[frame][place] = self.evolve(quarter, below, first, background)?;
        }

        let nine = self.store.frames[frame];
        let four = [0, 1, 3, 4].map(|at| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]);
        if first == generations {
            let middles = four.map(|quarters| self.middle(quarters, below));
            return Some(self.store.join(middles, below));
        }
        let four = self.join_all(four, &nine[..9], below);
        self.store.frames[frame][9..13].copy_from_slice(&four);
        let background = self.store.kernel.rule.background_after(background, first);
        for (place, quarter) in (9..).zip(four) {
            self.store.frames[frame][place] =
                self.evolve(quarter, below, generations - first, background)?;
        }
        let [.., a, b, c, d, _] = self.store.frames[frame];
        Some(self.store.join([a, b, c, d], below))
    }

    /// Collects garbage, and gives `None` if the jump should end here.
    #[cold]
    fn make_room(&mut self) -> Option<()> {
        if self.store.collect() > self.room.limit {
            // A later jump must not begin with the room to work in that this one was refused.
            (self.halt, self.store.ceiling) = (Halt::Outgrown, self.room.limit);
            return None;
        } else if self.room.must_fit {
            self.halt = Halt::Crowded;
            return None;
        }
        Some(())
    }

    /// Nearly all the time goes in waiting for memory. So this asks for all that the searches will read
    /// before any of them begins, and for the `members` of the families, which working one out reads.
    #[inline(always)]
    fn join_all<const COUNT: usize>(
        &mut self,
        families: [[Id; 4]; COUNT],
        members: &[Id],
        level: u8,
    ) -> [Id; COUNT] {
        let store = &mut *self.store;
        let (index, hashes) = (&store.branch_register.index, families.map(branch_hash));
        for hash in hashes {
            prefetch(store.kernel.level, index.home_entry(hash));
        }
        if level > store.lowest_branch {
            for &member in members {
                prefetch(store.kernel.level, &store.branches[member as usize]);
            }
        }
        for hash in hashes {
            let guess = &store.branches[index.guess(hash) as usize];
            prefetch(store.kernel.level, &guess.children);
            prefetch(store.kernel.level, &guess.result);
        }
        let mut joined = [0; COUNT];
        for (place, joined) in joined.iter_mut().enumerate() {
            *joined = store.join_hashed(families[place], hashes[place], level);
        }
        joined
    }

    /// The middle of the node of this `level` that has these `children`.
    fn middle(&mut self, children: [Id; 4], level: u8) -> Id {
        match children {
            [0, 0, 0, 0] => 0,
            _ if level == self.store.lowest_branch => self.step_leaves(children, 0, false),
            _ => self.store.join(self.store.inner(children), level - 1),
        }
    }

    fn step_leaves(&mut self, leaves: [Id; 4], generations: u32, background: bool) -> Id {
        self.store.step_leaves(leaves, generations, background, &mut self.scratch)
    }
}

/// The five quarters that overlap a node's own four, in reading order.
#[inline(always)]
fn between(grandchildren: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    let [[_, a1, a2, a3], [b0, _, b2, b3], [c0, c1, _, c3], [d0, d1, d2, _]] = grandchildren;
    [[a1, b0, a3, b2], [a2, a3, c0, c1], [a3, b2, c1, d0], [b2, b3, d0, d1], [c1, d0, c3, d2]]
}

impl Store {
    #[inline(always)]
    fn grandchildren(&self, [a, b, c, d]: [Id; 4]) -> [[Id; 4]; 4] {
        [self.children(a), self.children(b), self.children(c), self.children(d)]
    }

    /// The four grandchildren that meet in the middle.
    pub fn inner(&self, children: [Id; 4]) -> [Id; 4] {
        std::array::from_fn(|corner| self.children(children[corner])[3 - corner])
    }
}

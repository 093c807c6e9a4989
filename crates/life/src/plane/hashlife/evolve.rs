//! The recursion that moves a node on in time.
//!
//! Finding a node misses the cache twice, and working one out finds ten. Taken one at a time, nearly all
//! of that is waiting. So the recursion takes a whole batch of nodes of one level through each stage
//! together, and their misses overlap. It works out the very same nodes as the plain recursion would.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::batch::Batch;
use super::store::{Id, Store, UNKNOWN};

/// The most nodes that are worked out side by side.
const LARGEST_BATCH: usize = 64;
/// What a batch has in hand cannot be collected, so each of its nodes needs this much of the budget.
const BUDGET_A_NODE: usize = 256 << 10;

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

/// How far to take some nodes of one level.
#[derive(Clone, Copy)]
pub struct Trip {
    pub level: u8,
    /// Any number up to a quarter of their width.
    pub generations: u64,
    pub background: bool,
}

/// One jump. Whatever it has worked out stays in the store if it is cut short, so trying again goes on
/// from there.
pub struct Jump<'jump> {
    store: &'jump mut Store,
    go_on: &'jump mut dyn FnMut() -> bool,
    room: Room,
    /// Why it gave no result, if it gave none.
    pub halt: Halt,
    /// The store's work at which to ask whether to go on.
    next_question: u64,
    batch_size: usize,
    batch: Batch,
    /// The nodes in hand whose results were not known, the highest levels first.
    waiting: Vec<Waiting>,
}

/// Two places among the nodes in hand.
#[derive(Clone, Copy, Default)]
struct Waiting {
    place: u32,
    /// Where the same node is being worked out.
    twin: u32,
}

impl<'jump> Jump<'jump> {
    pub fn new(store: &'jump mut Store, room: Room, go_on: &'jump mut dyn FnMut() -> bool) -> Self {
        let next_question = (store.work + 1).next_multiple_of(PATIENCE);
        let largest = if store.is_cramped { 1 } else { LARGEST_BATCH };
        let batch_size = (store.budget / BUDGET_A_NODE).clamp(1, largest);
        let (batch, waiting) = Default::default();
        Self { store, go_on, room, halt: Halt::Asked, next_question, batch_size, batch, waiting }
    }

    /// The middle of `node` after the `trip`, which is its *result*.
    pub fn evolve(&mut self, node: Id, trip: Trip) -> Option<Id> {
        self.store.in_hand = vec![node];
        let outcome = self.evolve_all(0, trip);
        let in_hand = std::mem::take(&mut self.store.in_hand);
        if self.store.is_cramped && self.batch_size > 1 && !self.room.must_fit {
            (self.batch_size, self.halt) = (1, Halt::Asked);
            self.waiting.clear();
            return self.evolve(node, trip);
        }
        outcome.map(|()| in_hand[0])
    }

    /// Replaces the nodes in hand from the `first` on by their results.
    fn evolve_all(&mut self, first: usize, trip: Trip) -> Option<()> {
        let (end, waited) = (self.store.in_hand.len(), self.waiting.len());
        if self.store.keeps_in_branches(trip) {
            self.store.count_reuses(first, 1);
            let Store { branches, in_hand, .. } = &mut *self.store;
            recall(in_hand, first, &mut self.waiting, &mut branches[..], |branches, node| {
                &mut branches[node as usize].result
            });
            self.store.count_reuses(end, -1);
        } else {
            let Store { other_results, in_hand, .. } = &mut *self.store;
            let memory = &mut (other_results, 0);
            recall(in_hand, first, &mut self.waiting, memory, |(results, of_nothing), node| {
                match node {
                    0 => of_nothing,
                    _ => {
                        results.entry((node, trip.generations, trip.background)).or_insert(UNKNOWN)
                    }
                }
            });
        }
        let (mut done, all) = (end, self.store.in_hand.len());
        while done < all {
            let next = all.min(done + self.batch_size);
            self.work_out(std::mem::replace(&mut done, next)..next, trip)?;
        }
        for Waiting { place, twin } in self.waiting.drain(waited..) {
            self.store.in_hand[place as usize] = self.store.in_hand[twin as usize];
        }
        self.store.in_hand.truncate(end);
        Some(())
    }

    /// Replaces the nodes in hand at these `places` by their results, and remembers those.
    ///
    /// Garbage is collected only here, when every node that is still needed is in hand.
    fn work_out(&mut self, places: Range<usize>, trip: Trip) -> Option<()> {
        if self.store.work >= self.next_question {
            self.next_question += PATIENCE;
            (self.go_on)().then_some(())?;
        }
        if self.store.bytes_in_use() > self.store.ceiling {
            self.make_room()?;
        }
        let end = self.store.in_hand.len();
        let store = &mut *self.store;
        self.batch
            .families
            .extend(store.in_hand[places.clone()].iter().map(|&it| store.children(it)));
        if trip.level == store.lowest_branch {
            self.batch.step_leaves(store, trip.generations as u32, trip.background);
        } else {
            self.work_out_quarters(trip)?;
        }

        let store = &mut *self.store;
        let keeps_in_branches = store.keeps_in_branches(trip);
        store.work += places.len() as u64;
        for (place, from) in places.zip(end..) {
            let result = store.in_hand[from];
            let node = std::mem::replace(&mut store.in_hand[place], result);
            if keeps_in_branches {
                store.branches[node as usize].result = result;
            } else {
                store.other_results.insert((node, trip.generations, trip.background), result);
            }
        }
        store.in_hand.truncate(end);
        Some(())
    }

    /// Takes in hand the result of each of the batch's families. Nine overlapping quarters of one go the
    /// first half of the way, and four that are made of their results go the rest.
    fn work_out_quarters(&mut self, trip: Trip) -> Option<()> {
        let (store, families) = (&mut *self.store, &mut self.batch.families);
        let (start, count, level) = (store.in_hand.len(), families.len(), trip.level - 1);
        store.in_hand.extend(families.drain(..).flatten());
        for &children in store.in_hand[start..].as_chunks().0 {
            families.extend(between(store.grandchildren(children)));
        }
        self.batch.join(store, level);
        let half_way = u128::from(trip.generations).min(1 << (level - 2)) as u64;
        self.evolve_all(start, Trip { level, generations: half_way, ..trip })?;

        let (store, families) = (&mut *self.store, &mut self.batch.families);
        let (corners, others) = store.in_hand[start..].split_at(4 * count);
        for (&corners, &others) in corners.as_chunks().0.iter().zip(others.as_chunks().0) {
            families.extend(overlapping_fours(corners, others));
        }
        store.in_hand.truncate(start);
        if half_way < trip.generations {
            self.batch.join(store, level);
            let background = store.kernel.rule.background_after(trip.background, half_way);
            self.evolve_all(
                start,
                Trip { level, generations: trip.generations - half_way, background },
            )?;
        } else if level == store.lowest_branch {
            self.batch.step_leaves(store, 0, false);
        } else {
            families.iter_mut().for_each(|family| *family = store.inner(*family));
            self.batch.join(store, level - 1);
        }

        self.batch.families.extend_from_slice(self.store.in_hand[start..].as_chunks().0);
        self.store.in_hand.truncate(start);
        self.batch.join(self.store, level);
        Some(())
    }

    /// Collects garbage, and gives `None` if the jump should end here.
    #[cold]
    fn make_room(&mut self) -> Option<()> {
        let needed = self.store.collect();
        if self.batch_size > 1 && needed > self.store.budget / 2 {
            // Much of that may be the results of whole batches. The jump begins again without them.
            (self.halt, self.store.is_cramped, self.store.ceiling) =
                (Halt::Crowded, true, self.store.budget);
            return None;
        } else if needed > self.room.limit {
            // A later jump must not begin with the room to work in that this one was refused.
            (self.halt, self.store.ceiling) = (Halt::Outgrown, self.room.limit);
            return None;
        } else if self.room.must_fit {
            self.halt = Halt::Crowded;
            return None;
        }
        Some(())
    }
}

/// Replaces the nodes in hand from the `first` on by their results, where `result_of` has one in `memory`. The
/// others are added to `waiting`, and each distinct one of them is taken in hand once more.
///
/// Whether a result is known cannot be foreseen, so neither loop branches on it.
#[inline(always)]
fn recall<Memory: ?Sized>(
    in_hand: &mut Vec<Id>,
    first: usize,
    waiting: &mut Vec<Waiting>,
    memory: &mut Memory,
    result_of: impl Fn(&mut Memory, Id) -> &mut Id,
) {
    let (end, waited) = (in_hand.len(), waiting.len());
    waiting.resize(waited + end - first, Waiting::default());
    let (own, mut count) = (&mut waiting[waited..], 0);
    for (node, place) in in_hand[first..].iter_mut().zip(first as u32..) {
        let result = *result_of(memory, *node);
        *node = select_unpredictable(result == UNKNOWN, *node, result);
        own[count].place = place;
        count += usize::from(result == UNKNOWN);
    }

    // For the length of this loop, a node's result stands for where it has been taken in hand.
    in_hand.resize(end + count, 0);
    let mut next = end;
    for Waiting { place, twin } in &mut own[..count] {
        let node = in_hand[*place as usize];
        let result = result_of(memory, node);
        let is_new = *result == UNKNOWN;
        *result = select_unpredictable(is_new, next as u32, *result);
        (*twin, in_hand[next]) = (*result, node);
        next += usize::from(is_new);
    }
    in_hand.truncate(next);
    in_hand[end..].iter().for_each(|&node| *result_of(memory, node) = UNKNOWN);
    waiting.truncate(waited + count);
}

/// The four squares of two by two within a square of three by three.
#[inline(always)]
fn overlapping_fours(corners: [Id; 4], others: [Id; 5]) -> [[Id; 4]; 4] {
    let [north_west, north_east, south_west, south_east] = corners;
    let [north, west, middle, east, south] = others;
    [
        [north_west, north, west, middle],
        [north, north_east, middle, east],
        [west, middle, south_west, south],
        [middle, east, south, south_east],
    ]
}

/// The five quarters that overlap a node's own four, in reading order.
#[inline(always)]
fn between(grandchildren: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    let [[_, a1, a2, a3], [b0, _, b2, b3], [c0, c1, _, c3], [d0, d1, d2, _]] = grandchildren;
    [[a1, b0, a3, b2], [a2, a3, c0, c1], [a3, b2, c1, d0], [b2, b3, d0, d1], [c1, d0, c3, d2]]
}

impl Store {
    /// Whether a branch has room of its own for the result of this `trip`.
    fn keeps_in_branches(&self, trip: Trip) -> bool {
        u128::from(trip.generations) == 1 << (trip.level - 2) && trip.background == self.background
    }

    /// Adds `change` to the reuses of the nodes in hand from the `first` on.
    fn count_reuses(&mut self, first: usize, change: i8) {
        if !self.reuses.is_empty() {
            for &node in &self.in_hand[first..] {
                if let Some(reuses) = self.reuses.get_mut(node as usize) {
                    *reuses = reuses.saturating_add_signed(change);
                }
            }
        }
    }

    #[inline(always)]
    fn grandchildren(&self, [a, b, c, d]: [Id; 4]) -> [[Id; 4]; 4] {
        [self.children(a), self.children(b), self.children(c), self.children(d)]
    }

    /// The four grandchildren that meet in the middle.
    pub fn inner(&self, children: [Id; 4]) -> [Id; 4] {
        std::array::from_fn(|corner| self.children(children[corner])[3 - corner])
    }
}

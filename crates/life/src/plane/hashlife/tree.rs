//! One pattern in a shared store.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use num_bigint::BigUint;

use super::evolve::{Halt, Jump, Room, Trip};
use super::outline::Outline;
use super::query::Placed;
use super::store::{Id, Root, Store, TWIG};
use crate::Rule;
use crate::area::Area;
use crate::plane::tile::{self, Key, Square, Visit};
use crate::plane::{Kernel, Tiles};

/// A clone shares its nodes, and all that has been worked out about them.
#[derive(Clone)]
pub struct Tree {
    store: Arc<Mutex<Store>>,
    root: Arc<Root>,
}

impl Tree {
    /// A tree in a store of its own, which keeps to `budget` bytes.
    pub fn new(outline: &Outline, kernel: Kernel, background: bool, budget: u64) -> Self {
        let mut store = Store::new(kernel, background, addressable(budget));
        let (node, level) = store.adopt(outline);
        Self { root: store.plant(node, level), store: Arc::new(Mutex::new(store)) }
    }

    pub fn is_for(&self, rule: &Rule, budget: u64) -> bool {
        let store = self.store();
        store.kernel.rule == *rule && store.budget == addressable(budget)
    }

    pub fn layers(&self) -> usize {
        self.store().layers
    }

    pub fn outline(&self) -> Outline {
        self.store().outline(self.root.node, self.root.level)
    }

    /// How many results its store has worked out.
    pub fn work(&self) -> u64 {
        self.store().work
    }

    /// Goes the whole way, or stays where it is once `go_on` says no or it runs out of `room`.
    pub fn jump(
        &mut self,
        generations: u64,
        background: bool,
        room: Room,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), Halt> {
        let mut store = self.store();
        // A result is the middle half of its node, and the pattern may spread by a cell a generation.
        let level = (self.root.level + 2)
            .max(3 + u128::from(generations).next_power_of_two().ilog2() as u8);
        let node = store.widened(self.root.node, self.root.level, level);
        let mut jump = Jump::new(&mut store, room, go_on);
        let result = jump.evolve(node, Trip { level, generations, background });
        let halt = jump.halt;
        let root = result.map(|result| store.plant(result, level - 1));
        drop(store);
        root.map(|root| self.root = root).ok_or(halt)
    }

    pub fn is_empty(&self) -> bool {
        self.root.node == 0
    }

    pub fn population(&self) -> BigUint {
        self.store().exact_population(self.root.node, self.root.level)
    }

    /// How many of its tiles are not empty, or `most` if there are more.
    pub fn count_tiles(&self, most: usize) -> usize {
        self.store().count_tiles(self.root.node, self.root.level, most)
    }

    pub fn bounds(&self) -> Option<Area> {
        self.root.bounds.get_or_init(|| self.store().bounds(self.placed())).clone()
    }

    /// The store is locked meanwhile, here and in the other visits.
    pub fn runs(&self, area: &Area, visit: Visit<'_>) -> ControlFlow<()> {
        self.store().runs(&[self.placed()], area, visit)
    }

    pub fn for_each_tile(&self, area: &Area, visit: &mut dyn FnMut(Key, &[Square])) {
        self.store().descend(self.placed(), tile::LEVEL, area, &mut |store, leaf| {
            visit(leaf.key(), &store.tile(leaf.node));
        });
    }

    /// Visits the nodes of `level` in `area`, each as its place and its population.
    pub fn for_each_count(&self, level: u8, area: &Area, visit: &mut dyn FnMut(Area, u128)) {
        let mut store = self.store();
        // The root itself straddles the origin, and so lies in no one square of a larger size.
        for quarter in store.quarters(self.placed()) {
            store.descend(quarter, level, area, &mut |store, place| {
                visit(place.area(), store.population(place.node, place.level));
            });
        }
    }

    pub fn clear(&mut self, area: &Area) {
        let mut store = self.store();
        let node = store.without(self.placed(), area);
        let root = store.plant(node, self.root.level);
        drop(store);
        self.root = root;
    }

    /// Puts the cells of `tiles` over its own.
    pub fn add(&mut self, tiles: &Tiles) {
        let Some(bounds) = tiles.bounds() else { return };
        let mut store = self.store();
        let mut level = self.root.level;
        while !Placed::root(0, level).area().covers(&bounds) {
            level += 1;
        }
        let node = store.widened(self.root.node, self.root.level, level);
        let node = store.with(Placed::root(node, level), &tiles.iter().collect::<Vec<_>>());
        let root = store.plant(node, level);
        drop(store);
        self.root = root;
    }

    fn placed(&self) -> Placed {
        Placed::root(self.root.node, self.root.level)
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        // Only a visitor can panic while it is held, and those change nothing.
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn addressable(bytes: u64) -> usize {
    bytes.try_into().unwrap_or(usize::MAX)
}

impl Store {
    /// Takes off the empty margins of `node`, and keeps it for as long as the root is held.
    fn plant(&mut self, mut node: Id, mut level: u8) -> Arc<Root> {
        while level > TWIG {
            let children = self.children(node);
            let is_inward = |(corner, child): (usize, Id)| {
                (0..4).all(|part| part == 3 - corner || self.children(child)[part] == 0)
            };
            if !children.into_iter().enumerate().all(is_inward) {
                break;
            }
            level -= 1;
            node = self.join(self.inner(children), level);
        }
        if self.roots.len() == self.roots.capacity() {
            self.roots.retain(|root| root.strong_count() > 0);
            self.roots.reserve(self.roots.len());
        }
        let root = Arc::new(Root { node, level, bounds: OnceLock::new() });
        self.roots.push(Arc::downgrade(&root));
        root
    }

    /// `node` in the middle of an otherwise empty node of the `wanted` level.
    fn widened(&mut self, node: Id, level: u8, wanted: u8) -> Id {
        (level..wanted).fold(node, |node, level| {
            let [a, b, c, d] = self.children(node);
            let quarters = [[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]];
            let children = quarters.map(|quarter| self.join(quarter, level));
            self.join(children, level + 1)
        })
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.store, &other.store) {
            self.root.node == other.root.node
        } else {
            self.bounds() == other.bounds() && self.outline() == other.outline()
        }
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.fmt(out)
    }
}

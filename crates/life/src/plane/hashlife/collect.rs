//! Keeps a store within its budget, by marking and sweeping. No node ever moves, so this can be done
//! in the middle of a jump.

use std::sync::Weak;

use super::store::{BRANCH_BYTES, FREE, Id, LEAF, Register, Store, UNKNOWN, YOUNG};

struct Marks {
    branches: Vec<bool>,
    leaves: Vec<bool>,
    bytes: usize,
}

impl Marks {
    fn of(&mut self, node: Id) -> &mut bool {
        let marks = if node & LEAF == 0 { &mut self.branches } else { &mut self.leaves };
        &mut marks[(node & !LEAF) as usize]
    }

    fn has(&mut self, node: Id) -> bool {
        node == 0 || (node != UNKNOWN && *self.of(node))
    }

    fn keep(&mut self, store: &Store, node: Id) {
        if node == UNKNOWN || self.has(node) {
            return;
        }
        *self.of(node) = true;
        if node & LEAF == 0 {
            self.bytes += BRANCH_BYTES;
            store.children(node).into_iter().for_each(|child| self.keep(store, child));
        } else {
            self.bytes += store.leaf_bytes();
        }
    }
}

impl Store {
    /// The trees and the jump under way must stay. Most of the budget goes to what is worth keeping.
    /// Returns the bytes of what must stay.
    pub fn collect(&mut self) -> usize {
        let [branches, leaves] =
            [&self.branch_register, &self.leaf_register].map(|it| vec![false; it.levels.len()]);
        let mut marks = Marks { branches, leaves, bytes: 0 };
        self.roots.retain(|root| root.strong_count() > 0);
        let roots = self.roots.iter().filter_map(Weak::upgrade).map(|root| root.node);
        roots.chain(self.in_hand.iter().copied()).for_each(|node| marks.keep(self, node));
        let needed = marks.bytes;
        self.keep_results(&mut marks);

        self.populations = Default::default();
        self.other_results.retain(|&(node, ..), &mut result| marks.has(node) && marks.has(result));
        self.other_results.shrink_to_fit();
        for branch in &mut self.branches {
            if !marks.has(branch.result) {
                branch.result = UNKNOWN;
            }
        }
        self.branch_register.sweep(&marks.branches);
        self.leaf_register.sweep(&marks.leaves);
        self.reindex_branches();
        self.reindex_leaves();
        self.reuses.resize(self.branches.len(), 0);
        for (reuses, &kept) in self.reuses.iter_mut().zip(&marks.branches) {
            *reuses = if kept { *reuses / 2 } else { 0 };
        }
        self.bytes = marks.bytes;
        // Trees that do not fit the budget are still stepped, with a little room to work in.
        self.ceiling = self.budget.max(self.bytes_in_use() / 2 * 3);
        needed
    }

    /// Results that were asked for again come first, then those too young to have had the chance. Among
    /// each, the larger a node is, the more work its result stands for.
    fn keep_results(&self, marks: &mut Marks) {
        let room = marks.bytes + self.budget.saturating_sub(marks.bytes) / 4 * 3;
        let levels = &self.branch_register.levels;
        let top = levels.iter().map(|level| level & !YOUNG).max().unwrap_or(FREE);
        let reused = (self.lowest_branch..=top).rev().flat_map(|wanted| {
            let nodes = (0..).zip(levels.iter().zip(&self.reuses));
            nodes.filter_map(move |(node, (level, &reuses))| {
                (level & !YOUNG == wanted && reuses > 0).then_some(node)
            })
        });
        let young = (self.lowest_branch..=top).rev().flat_map(|wanted| {
            (0..).zip(levels).filter_map(move |(node, &it)| (it == wanted | YOUNG).then_some(node))
        });
        for node in reused.chain(young) {
            if marks.bytes >= room {
                return;
            }
            let result = self.branches[node as usize].result;
            if result != UNKNOWN {
                marks.keep(self, node);
                marks.keep(self, result);
            }
        }
    }
}

impl Register {
    fn sweep(&mut self, marks: &[bool]) {
        self.free.clear();
        for number in (1..marks.len()).rev() {
            self.levels[number] = if marks[number] { self.levels[number] & !YOUNG } else { FREE };
            self.free.extend((!marks[number]).then_some(number as u32));
        }
    }
}

//! The soups that last longest.

use std::cmp::Reverse;

use ghostline_core::Budget;
use serde::{Deserialize, Serialize};

use crate::{Life, fate};

/// How many soups are listed.
const PLACES: usize = 5;
/// No more candidates than this wait to be measured.
const MOST_WAITING: usize = 1 << 18;

/// How long a soup lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lifespan {
    /// The soup's seed.
    pub seed: u64,
    /// The step at which its fate begins.
    pub steps: u64,
}

/// Makes `list` the longest of its own and of `more`, the longest first.
pub fn merge(list: &mut Vec<Lifespan>, more: impl IntoIterator<Item = Lifespan>) {
    list.extend(more);
    list.sort_unstable_by_key(|it| (Reverse(it.steps), it.seed));
    list.dedup();
    list.truncate(PLACES);
}

/// A search knows only a step by which a soup has settled. The exact step costs far more than the soup did,
/// so that is worked out as late as can be, and only where it may earn a place.
pub struct Contest {
    winners: Vec<Lifespan>,
    /// Each with the most steps that it can have lasted.
    waiting: Vec<Lifespan>,
}

impl Contest {
    pub fn after(winners: &[Lifespan]) -> Self {
        Self { winners: winners.to_vec(), waiting: Vec::new() }
    }

    /// `soup` gives that of a seed.
    pub fn enter(&mut self, seed: u64, settled_by: u64, soup: &dyn Fn(u64) -> Life) {
        self.waiting.push(Lifespan { seed, steps: settled_by });
        if self.waiting.len() == MOST_WAITING {
            self.winners(soup);
        }
    }

    pub fn winners(&mut self, soup: &dyn Fn(u64) -> Life) -> &[Lifespan] {
        self.waiting.sort_unstable_by_key(|it| Reverse(it.steps));
        for Lifespan { seed, steps } in self.waiting.drain(..) {
            if self.winners.get(PLACES - 1).is_some_and(|last| last.steps > steps) {
                break;
            }
            let fate = fate::search_from(&soup(seed), steps, &Budget::steps(2 * steps));
            merge(&mut self.winners, fate.transient().map(|steps| Lifespan { seed, steps }));
        }
        &self.winners
    }
}

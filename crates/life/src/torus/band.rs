//! Several generations of a band of tiers, in place and in one sweep through memory.

use std::cell::RefCell;

use aligned_vec::AVec;

use super::{Words, layout::Layout, tier::step_tiers};
use crate::rule::circuit::{Circuit, Conway, Counting, Deciding};
use crate::rule::{Counts, Form, Rule};
use crate::vectors::{Unit, Vectors, with_unit};

/// Two pairs.
pub const RING_TIERS: usize = 4;

/// Consecutive tiers that one thread brings `depth` generations on.
///
/// The generations move down the band together, each one tier behind the one before, so the tiers in
/// between never leave the cache. Each generation keeps only its latest four, in a ring.
pub struct Band<'grid> {
    pub layout: &'grid Layout,
    pub tiers: &'grid mut [u64],
    /// Copies of the `depth` tiers above the band, and then of the `depth` below.
    pub margins: &'grid [u64],
    pub depth: usize,
}

thread_local! {
    static RINGS: RefCell<Words> = RefCell::new(AVec::new(0));
}

impl Band<'_> {
    pub fn advance(self, rule: &Rule, vectors: Vectors) {
        RINGS.with_borrow_mut(|rings| {
            let needed = RING_TIERS * self.depth * self.layout.tier_words();
            rings.resize(needed.max(rings.len()), 0);
            match &rule.form {
                Form::Counts(Counts::CONWAY) => {
                    with_unit!(vectors, unit => self.sweep(unit, Conway, rings))
                }
                Form::Counts(counts) => {
                    with_unit!(vectors, unit => self.sweep(unit, Counting::new(*counts, unit), rings))
                }
                Form::Decisions(table) => {
                    with_unit!(vectors, unit => self.sweep(unit, Deciding::new(table, unit), rings))
                }
            }
        });
    }

    /// Tiers are numbered from the top of the upper margin. Pair p of generation g is tier 2p + g and the
    /// next, and is made from pairs p and p + 1 of the generation before.
    #[inline(always)]
    fn sweep<U: Unit>(self, unit: U, mut circuit: impl Circuit<U>, rings: &mut [u64]) {
        let Self { layout, tiers, margins, depth } = self;
        let width = layout.tier_words();
        let height = tiers.len() / width;
        let (pairs, pair_words) = (height.div_ceil(2), 2 * width);
        let tier = |index: usize| index * width..(index + 1) * width;
        let pair = |index: usize| index * pair_words..(index + 1) * pair_words;
        // The last generation goes straight into the band. But a single one still reads the tiers that it
        // would replace, and a band of an odd height has room for only half of its last pair.
        let straight = if depth == 1 { 0 } else { height / 2 };
        let keep = |index: usize, rings: &[u64], tiers: &mut [u64]| {
            let (place, kept) =
                (&mut tiers[index * pair_words..], pair(2 * (depth - 1) + index % 2));
            let words = place.len().min(pair_words);
            place[..words].copy_from_slice(&rings[kept][..words]);
        };
        for front in 1..pairs + depth {
            let original = |index: usize| match index.checked_sub(depth) {
                None => &margins[tier(index)],
                Some(own) if own < height => &tiers[tier(own)],
                Some(_) => &margins[tier((index - height).min(2 * depth - 1))],
            };
            let top = 2 * (front - 1);
            let sources = [original(top), original(top + 1), original(top + 2), original(top + 3)];
            step_tiers(unit, &mut circuit, layout, sources, &mut rings[pair((front - 1) % 2)]);
            for generation in 2..depth.min(front) + 1 {
                let index = front - generation;
                let (earlier, ring) =
                    rings[(generation - 2) * 2 * pair_words..].split_at_mut(2 * pair_words);
                let (a, b) = earlier[pair(index % 2)].split_at(width);
                let (c, d) = earlier[pair(1 - index % 2)].split_at(width);
                let next = if generation == depth && index < straight {
                    &mut tiers[pair(index)]
                } else {
                    &mut ring[pair(index % 2)]
                };
                step_tiers(unit, &mut circuit, layout, [a, b, c, d], next);
            }
            if depth == 1 && front > 1 {
                keep(front - 2, rings, tiers);
            }
        }
        if straight < pairs {
            keep(pairs - 1, rings, tiers);
        }
    }
}

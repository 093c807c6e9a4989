//! Several generations of a band of tiers, in place and in one sweep through memory.

use std::cell::RefCell;

use aligned_vec::AVec;
use fearless_simd::{Level, dispatch, prelude::*};

use super::{Words, layout::Layout, tier::step_tier};
use crate::rule::circuit::{Circuit, Conway, Counting, Deciding};
use crate::rule::{Counts, Form, Rule};

/// Consecutive tiers that one thread brings `depth` generations on.
///
/// The generations move down the band together, each one tier behind the one before, so the tiers in
/// between never leave the cache. Each generation keeps only its latest three, in a ring.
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
    pub fn advance(self, rule: &Rule, level: Level) {
        RINGS.with_borrow_mut(|rings| {
            let needed = 3 * self.depth * self.layout.tier_words();
            rings.resize(needed.max(rings.len()), 0);
            match &rule.form {
                Form::Counts(Counts::CONWAY) => {
                    dispatch!(level, simd => self.sweep(simd, Conway, rings))
                }
                Form::Counts(counts) => {
                    dispatch!(level, simd => self.sweep(simd, Counting::new(*counts, simd), rings))
                }
                Form::Decisions(table) => {
                    dispatch!(level, simd => self.sweep(simd, Deciding::new(table, simd), rings))
                }
            }
        });
    }

    /// Tiers are numbered from the top of the upper margin. Generation g has them from g on.
    #[inline(always)]
    fn sweep<S: Simd>(self, simd: S, mut circuit: impl Circuit<S>, rings: &mut [u64]) {
        let Self { layout, tiers, margins, depth } = self;
        let width = layout.tier_words();
        let height = tiers.len() / width;
        let slot = |index: usize| index * width..(index + 1) * width;
        for front in 2..height + 2 * depth {
            for generation in 1..=depth.min(front / 2) {
                let index = front - generation;
                let (earlier, ring) = rings.split_at_mut(3 * (generation - 1) * width);
                let (sources, next) = if generation == 1 {
                    let original = |index: usize| match index.checked_sub(depth) {
                        None => &margins[slot(index)],
                        Some(own) if own < height => &tiers[slot(own)],
                        Some(_) => &margins[slot(index - height)],
                    };
                    let sources = [original(index - 1), original(index), original(index + 1)];
                    (sources, &mut ring[slot(index % 3)])
                } else {
                    let previous = |index: usize| &earlier[slot(3 * (generation - 2) + index % 3)];
                    let next = if generation == depth {
                        &mut tiers[slot(index - depth)]
                    } else {
                        &mut ring[slot(index % 3)]
                    };
                    ([previous(index - 1), previous(index), previous(index + 1)], next)
                };
                step_tier(simd, &mut circuit, layout, sources, next);
            }
            // A single generation still reads the tier that it replaces, so it writes one behind.
            if depth == 1 && front > 2 {
                tiers[slot(front - 3)].copy_from_slice(&rings[slot((front - 2) % 3)]);
            }
        }
        if depth == 1 {
            tiers[slot(height - 1)].copy_from_slice(&rings[slot(height % 3)]);
        }
    }
}

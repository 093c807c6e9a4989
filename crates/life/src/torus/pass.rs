//! Divides a pass over the torus into bands: one for each thread, and none where nothing lives.

use std::cell::Cell;
use std::ops::Range;

use aligned_vec::AVec;
use ghostline_core::threads;
use rayon::prelude::*;

use super::{
    Words,
    band::{Band, RING_TIERS},
    layout::Layout,
};
use crate::{rule::Rule, vectors::Vectors};

/// How work is divided. No choice here changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The most generations in one pass.
    pub depth: usize,
    /// The fewest tiers that are worth a thread of their own.
    pub tiers_per_thread: usize,
    /// The fewest empty tiers that are worth skipping, beside the reach of their neighbours.
    pub least_gap: usize,
}

impl Tuning {
    pub fn of(layout: &Layout) -> Self {
        /// The rings of one band should fit in any core's second-level cache.
        const RING_WORDS: usize = 48 << 10;
        /// Less than this is stepped before another thread has woken.
        const THREAD_WORDS: usize = 64 << 10;
        let width = layout.tier_words();
        // A pass computes about `depth` extra tiers a generation, so shallow grids take shallow passes.
        let depth = (RING_WORDS / (RING_TIERS * width)).min(layout.tiers / 32).clamp(2, 8);
        Self { depth, tiers_per_thread: (THREAD_WORDS / width).max(8 * depth), least_gap: 16 }
    }
}

/// Brings a whole torus `depth` generations on.
pub struct Pass<'torus> {
    pub layout: &'torus Layout,
    pub rule: &'torus Rule,
    pub vectors: Vectors,
    pub tuning: Tuning,
    pub depth: usize,
}

thread_local! {
    static MARGINS: Cell<Option<Words>> = const { Cell::new(None) };
}

impl Pass<'_> {
    pub fn run(&self, words: &mut [u64]) {
        // Taken rather than borrowed: while this thread waits for its bands it may start another pass.
        let mut margins = MARGINS.take().unwrap_or_else(|| AVec::new(0));
        let tiers = self.layout.tiers;
        if tiers <= self.tuning.least_gap {
            self.copy_margins(words, &[Range { start: 0, end: tiers }], &mut margins);
            self.advance(words, &margins);
        } else {
            self.run_in_bands(words, &mut margins);
        }
        MARGINS.set(Some(margins));
    }

    fn run_in_bands(&self, mut words: &mut [u64], margins: &mut Words) {
        let width = self.layout.tier_words();
        let spans = self.changing_spans(words);
        let work: usize = spans.iter().map(Range::len).sum();
        let threads = match work / self.tuning.tiers_per_thread {
            0 | 1 => 1,
            worthwhile => worthwhile.min(threads::count()),
        };
        let share = work.div_ceil(threads);
        let split = |span: Range<usize>| {
            span.clone().step_by(share).map(move |start| start..span.end.min(start + share))
        };
        let spans: Vec<_> = spans.into_iter().flat_map(split).collect();
        self.copy_margins(words, &spans, margins);

        let mut bands = Vec::with_capacity(spans.len());
        let mut passed = 0;
        for (span, margins) in spans.iter().zip(margins.chunks(2 * self.depth * width)) {
            let (tiers, rest) =
                words[(span.start - passed) * width..].split_at_mut(span.len() * width);
            bands.push((tiers, margins));
            (words, passed) = (rest, span.end);
        }
        let advance = |(tiers, margins)| self.advance(tiers, margins);
        if threads == 1 {
            bands.into_iter().for_each(advance)
        } else {
            threads::in_pool(|| bands.into_par_iter().for_each(advance))
        }
    }

    fn advance(&self, tiers: &mut [u64], margins: &[u64]) {
        Band { layout: self.layout, tiers, margins, depth: self.depth }
            .advance(self.rule, self.vectors);
    }

    /// The tiers that live cells can reach in this pass, in order.
    fn changing_spans(&self, words: &[u64]) -> Vec<Range<usize>> {
        let (width, tiers, reach) = (self.layout.tier_words(), self.layout.tiers, self.depth);
        let gap = self.tuning.least_gap;
        // The first and last tiers always count, since they border on other stripes.
        let mut open = 0..if self.rule.fills_the_void() { tiers } else { reach.min(tiers) };
        let mut spans = Vec::new();
        while open.end < tiers {
            let occupied = |&tier: &usize| !is_empty(&words[tier * width..][..width]);
            // Anything near enough joins the open span, so look from the far end: a dense grid is then
            // hardly read at all.
            let (unknown, near) =
                (open.end.saturating_sub(reach), (open.end + reach + gap).min(tiers));
            if let Some(tier) = (unknown..near).rfind(occupied) {
                open.end = (tier + 1 + reach).min(tiers);
                continue;
            }
            let tier = (near..tiers).find(occupied).unwrap_or(tiers);
            let next = tier.saturating_sub(reach)..(tier + 1 + reach).min(tiers);
            if next.start > open.end {
                spans.push(std::mem::replace(&mut open, next));
            } else {
                open.end = next.end;
            }
        }
        spans.push(open);
        spans
    }

    /// Copies the tiers around each span, since its neighbours overwrite them.
    fn copy_margins(&self, words: &[u64], spans: &[Range<usize>], margins: &mut Words) {
        let width = self.layout.tier_words();
        margins.resize(spans.len() * 2 * self.depth * width, 0);
        let mut copies = margins.chunks_exact_mut(width);
        for span in spans {
            let (start, end, depth) = (span.start as isize, span.end as isize, self.depth as isize);
            for (tier, copy) in (start - depth..start).chain(end..end + depth).zip(&mut copies) {
                self.copy_tier(words, tier, copy);
            }
        }
    }

    /// Past the ends of the stripes, each lane goes on in the stripe that holds the next rows.
    fn copy_tier(&self, words: &[u64], tier: isize, copy: &mut [u64]) {
        let Layout { size, lanes, tiers, .. } = *self.layout;
        let (width, stripe) = (copy.len(), tiers as isize);
        let whole = |tier: isize| &words[tier as usize * width..][..width];
        // Within a stripe's height of the ends that is the lane beside it, for all but one lane.
        let other_lanes = if (0..stripe).contains(&tier) {
            return copy.copy_from_slice(whole(tier));
        } else if (-stripe..0).contains(&tier) {
            copy[1..].copy_from_slice(&whole(tier + stripe)[..width - 1]);
            0..1
        } else if (stripe..2 * stripe).contains(&tier) {
            copy[..width - 1].copy_from_slice(&whole(tier - stripe)[1..]);
            lanes - 1..lanes
        } else {
            0..lanes
        };
        for lane in other_lanes {
            let row = (tier + (lane * tiers) as isize).rem_euclid(size.height as isize);
            let source = &words[self.layout.row_start(row as usize)..];
            for offset in (0..copy.len()).step_by(lanes) {
                copy[lane + offset] = source[offset];
            }
        }
    }
}

pub fn is_empty(words: &[u64]) -> bool {
    // Whole blocks are tested without a branch, which lets the compiler use vectors.
    words.chunks(64).all(|block| block.iter().fold(0, |any, word| any | word) == 0)
}

use std::time::{Duration, Instant};

use ghostline_core::{Timeline, World};

/// A timeline looks for a loop to skip only on a journey this long, so such a one is not cut up.
const LONG_JOURNEY: u64 = 1 << 20;

/// The part of a frame that one piece of work may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    began: Instant,
    length: Duration,
}

impl Allowance {
    pub fn from_now(length: Duration) -> Self {
        Self { began: Instant::now(), length }
    }

    pub fn spent(self) -> Duration {
        self.began.elapsed()
    }

    pub fn remains(self) -> bool {
        self.spent() < self.length
    }

    /// Moves `timeline` towards `target`, by at least a step, and says whether it is there.
    /// The strides start short, since a step of a user's world may take any time.
    pub fn walk(self, timeline: &mut Timeline<impl World>, target: u64) -> bool {
        timeline.seek_while(target, |_| false);
        let distance = target.saturating_sub(timeline.step());
        let mut stride = if distance < LONG_JOURNEY { 1 } else { distance };
        while timeline.step() < target {
            let from = timeline.step();
            let next = target.min(from.saturating_add(stride));
            timeline.seek_while(next, |reached| reached == from || self.remains());
            if !self.remains() {
                break;
            }
            stride = stride.saturating_mul(2);
        }
        timeline.step() >= target
    }
}

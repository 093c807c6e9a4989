use std::time::Duration;

use ghostline_core::{LONG_JOURNEY, Timeline, World};
use web_time::Instant;

/// The time that one piece of work may still take.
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

    /// Does at least some work to move `timeline` towards `target`, and says whether it is there.
    /// The strides start short, since a step of a user's world may take any time.
    pub fn walk(self, timeline: &mut Timeline<impl World>, target: u64) -> bool {
        timeline.prepare_for(target);
        let distance = target.saturating_sub(timeline.step());
        // A long journey may skip the laps of a loop, so it is not cut up.
        let mut stride = if distance < LONG_JOURNEY && !timeline.present().stage().jumps() {
            1
        } else {
            distance
        };
        while timeline.step() < target {
            let (next, mut is_first) = (target.min(timeline.step().saturating_add(stride)), true);
            timeline.seek_while(next, |_| std::mem::take(&mut is_first) || self.remains());
            if !self.remains() || timeline.failure().is_some() {
                break;
            }
            stride = stride.saturating_mul(2);
        }
        timeline.step() >= target
    }
}

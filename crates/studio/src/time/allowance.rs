use std::time::Duration;

use ghostline_core::{LONG_JOURNEY, Stage, Timeline, World};
use web_time::Instant;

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

    /// Does at least some work to move `timeline` towards `target`, and says whether it is there.
    /// The strides start short, since a step of a user's world may take any time.
    pub fn walk(self, timeline: &mut Timeline<impl World>, target: u64) -> bool {
        timeline.seek_while(target, |_| false);
        let distance = target.saturating_sub(timeline.step());
        // A long journey may skip the laps of a loop, so it is not cut up.
        let mut stride =
            if distance < LONG_JOURNEY && !jumps(timeline.present()) { 1 } else { distance };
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

/// Whether `world` goes a long way in one piece of work, which it can break off and take up again.
pub fn jumps(world: &impl World) -> bool {
    world.stage().top_speed > Stage::default().top_speed
}

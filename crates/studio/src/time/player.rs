use std::ops::RangeInclusive;

/// After a longer wait for a frame, play goes on from where it was.
const LONGEST_FRAME_SECONDS: f64 = 0.25;

/// Turns the time that passes into steps.
pub struct Player {
    pub playing: bool,
    /// Steps a second.
    pub speed: f64,
    /// The part of a step that is already paid for.
    owed: f64,
    latest: Option<f64>,
}

impl Player {
    pub const SPEEDS: RangeInclusive<f64> = 0.5..=100_000.0;

    pub fn paused(speed: f64) -> Self {
        let mut player = Self { playing: false, speed: 1.0, owed: 0.0, latest: None };
        player.hasten(speed);
        player
    }

    pub fn hasten(&mut self, factor: f64) {
        self.speed = (self.speed * factor).max(*Self::SPEEDS.start()).min(*Self::SPEEDS.end());
    }

    /// How many steps have fallen due by `seconds` on the window's clock.
    pub fn steps_due(&mut self, seconds: f64) -> u64 {
        let before = std::mem::replace(&mut self.latest, self.playing.then_some(seconds));
        let passed = before.filter(|_| self.playing).map_or(0.0, |before| seconds - before);
        self.owed += passed.min(LONGEST_FRAME_SECONDS.max(1.0 / self.speed)) * self.speed;
        let due = self.owed.floor();
        self.owed -= due;
        due as u64
    }

    pub fn seconds_to_next_step(&self) -> f64 {
        (1.0 - self.owed) / self.speed
    }
}

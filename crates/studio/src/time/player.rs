use std::f64::consts::LN_2;
use std::ops::RangeInclusive;

use ghostline_core::Stage;

const SLOWEST: f64 = 0.5;
/// After a longer wait for a frame, play goes on from where it was.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// At hyperspeed, the speed doubles this often, also while a move is under way: for a world that jumps, a long
/// move costs little more than a short one. So that a chaotic one does not get out of hand, it doubles only so
/// many times for one move, and not at all after a move that has taken longer than the last.
const DOUBLING_SECONDS: f64 = 0.3;
const MOST_DOUBLINGS: f64 = 4.0;
const SLOW_MOVE_SECONDS: f64 = 4.0;
/// The fewest moves a second, where each is of many steps.
const MOVES_A_SECOND: f64 = 60.0;

/// Turns the time that passes into steps.
pub struct Player {
    pub playing: bool,
    /// Steps a second.
    pub speed: f64,
    pub top_speed: f64,
    /// While the speed grows exponentially, what it was before.
    before_hyper: Option<f64>,
    /// The seconds for which the latest move has been waited for.
    waited: f64,
    /// The steps that are already paid for.
    owed: f64,
    latest: Option<f64>,
}

impl Player {
    pub fn paused(stage: &Stage) -> Self {
        let top_speed = stage.top_speed;
        let mut player = Self {
            playing: false,
            speed: 1.0,
            top_speed,
            before_hyper: None,
            waited: 0.0,
            owed: 0.0,
            latest: None,
        };
        player.hasten(stage.speed);
        player
    }

    pub fn is_hyper(&self) -> bool {
        self.before_hyper.is_some()
    }

    pub fn toggle_hyper(&mut self) {
        match self.before_hyper.take() {
            Some(speed) => (self.speed, self.owed) = (speed, 0.0),
            None => (self.before_hyper, self.playing) = (Some(self.speed), true),
        }
    }

    pub fn speeds(&self) -> RangeInclusive<f64> {
        SLOWEST..=self.top_speed.max(SLOWEST)
    }

    pub fn hasten(&mut self, factor: f64) {
        self.speed = (self.speed * factor).min(self.top_speed).max(SLOWEST);
    }

    /// The step that has fallen due after `step` by `seconds` on the window's clock. A long move ends on
    /// a multiple of a power of two, since a world that jumps meets its own past most often there.
    pub fn step_due(&mut self, step: u64, seconds: f64) -> u64 {
        let before = std::mem::replace(&mut self.latest, self.playing.then_some(seconds));
        let passed = before.filter(|_| self.playing).map_or(0.0, |before| seconds - before);
        let took = passed + std::mem::take(&mut self.waited);
        let passed = if self.is_hyper() { took } else { passed };
        let passed = passed.min(LONGEST_FRAME_SECONDS.max(1.0 / self.speed));
        self.owed = self.owed.min(self.speed.max(1.0)) + passed * self.speed;
        if self.is_hyper() && took < SLOW_MOVE_SECONDS {
            let doublings = (took / DOUBLING_SECONDS).min(MOST_DOUBLINGS);
            let speed =
                self.speed * f64::from(1 << doublings as u32) * (1.0 + doublings.fract() * LN_2);
            // The speed's field shows every digit, and more than four would be a blur.
            self.speed = format!("{speed:.3e}").parse().unwrap_or(speed);
            self.hasten(1.0);
        }
        let unit = 1 << ((self.speed / MOVES_A_SECOND) as u64).max(1).ilog2();
        let due = (step.saturating_add(self.owed as u64) / unit * unit).max(step);
        self.owed = (self.owed - (due - step) as f64).max(0.0);
        due
    }

    /// Lets time pass in which the world was still on its way, so that nothing is owed for it.
    pub fn wait(&mut self, seconds: f64) {
        let before = std::mem::replace(&mut self.latest, self.playing.then_some(seconds));
        self.waited += before.map_or(0.0, |before| seconds - before);
    }

    pub fn seconds_to_next_step(&self) -> f64 {
        (1.0 - self.owed).max(0.0) / self.speed
    }
}

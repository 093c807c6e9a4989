//! Time in a game: frames under either physics, and how the game ends.

use ghostline_core::{Rect, Verdict};
use smallvec::SmallVec;

use crate::pinhole::WINDOW;
use crate::rolling::{self, Laws, Motion, Runner, Surroundings, Tree};
use crate::vector::{Vector, point};
use crate::{Ball, Pinhole, course::STAR_RADIUS, saved::can_roll, settings::Settings};

impl Pinhole {
    /// Tells `trace` of each ball's legs, with their durations.
    pub(crate) fn play(&mut self, frames: u64, mut trace: impl FnMut(usize, &Motion, f64)) {
        let keeps_score = self.keeps_score();
        let Self { balls, loads, score, course, level, drawn, settings, neighborhoods, .. } = self;
        if !settings.is_rolling() {
            for _ in 0..frames {
                if keeps_score && score.is_lost {
                    break;
                }
                let before = if keeps_score { balls.clone() } else { Default::default() };
                neighborhoods.step(balls, [drawn, level], settings);
                for (ball, (from, to)) in
                    before.iter().zip(&*balls).enumerate().filter(|it| can_roll(it.1.1))
                {
                    let motion = Motion::steady(from.center, to.center - from.center);
                    score.watch(course, settings.radius, ball, &motion, 1.0);
                }
            }
            return;
        }
        let trees: SmallVec<[&Tree; 8]> = drawn.trees().chain(level.trees()).collect();
        let laws = laws(settings, &trees);
        // A lone ball keeps its runner, which knows the walls around it.
        let mut surroundings = (frames > 2).then(Surroundings::default);
        let mut lone = (balls.len() == 1).then(|| match &mut surroundings {
            Some(surroundings) => Runner::within(surroundings, balls[0], &laws),
            None => Runner::new(balls[0], &laws),
        });
        for _ in 0..frames {
            if score.is_lost {
                break;
            }
            let mut watch = |ball: usize, motion: &Motion, duration: f64| {
                score.watch(course, laws.radius, ball, motion, duration);
                trace(ball, motion, duration);
            };
            match &mut lone {
                Some(runner) => {
                    runner.frame(&laws, surroundings.as_mut(), |motion, duration| {
                        watch(0, motion, duration)
                    });
                    balls[0] = runner.ball;
                }
                None => rolling::step(balls, loads, &laws, watch),
            }
        }
    }

    /// Every file of the original game has a goal of no height, which that game never looked at.
    pub(crate) fn keeps_score(&self) -> bool {
        self.settings.is_rolling()
            || self.course.goal.is_some_and(|goal| goal.size.x * goal.size.y != 0.0)
    }

    pub(crate) fn outcome(&self) -> Option<Verdict> {
        match self.keeps_score() {
            true if self.score.is_lost => Some(Verdict::Extinct),
            true if self.score.is_won(&self.course) => Some(Verdict::Goal),
            _ => self.has_escaped().then_some(Verdict::Escapes),
        }
    }

    /// Whether some balls have left for good, and the others are at rest.
    fn has_escaped(&self) -> bool {
        let is_leaving = |ball: &Ball, area| is_leaving(ball, area, self.settings.gravity);
        if !self.balls.iter().any(|ball| is_leaving(ball, WINDOW)) {
            return false;
        }
        let course = Some(&self.course).filter(|_| self.keeps_score());
        let zones =
            course.iter().flat_map(|it| it.goal.iter().chain(&it.hazards)).map(|it| it.rect());
        let stars = Rect::around(course.iter().flat_map(|it| &it.stars).copied().map(point));
        let others =
            [self.level.bounds(), self.drawn.bounds(), stars.map(|it| it.grown(STAR_RADIUS))];
        let area = zones.chain(others.into_iter().flatten()).fold(WINDOW, Rect::union);
        let has_left = |ball: &Ball| is_leaving(ball, area.grown(self.settings.radius));
        if !self.balls.iter().all(|ball| has_left(ball) || ball.velocity == Vector::ZERO) {
            return false;
        }
        let mut next = self.clone();
        next.play(1, |_, _, _| {});
        self.balls.iter().any(has_left)
            && next.score == self.score
            && self.balls.iter().zip(&next.balls).all(|(now, next)| has_left(now) || now == next)
    }
}

fn laws<'walls>(settings: &Settings, walls: &'walls [&'walls Tree]) -> Laws<'walls> {
    // A point has no rim to grip with.
    let grips = f64::from(settings.radius > 0.0);
    Laws {
        version: settings.version,
        gravity: Vector::new(0.0, 0.0 - settings.gravity),
        radius: settings.radius,
        restitution: settings.restitution,
        friction: settings.friction * grips,
        resistance: settings.resistance * grips,
        walls,
    }
}

/// Whether it is outside `area`, and moving in a way that never leads back.
fn is_leaving(&Ball { center, velocity, .. }: &Ball, area: Rect, gravity: f64) -> bool {
    let moves = gravity != 0.0 || velocity != Vector::ZERO;
    !center.is_finite()
        || (center.x < area.min.x && velocity.x <= 0.0 && moves)
        || (center.x > area.max.x && velocity.x >= 0.0 && moves)
        || (center.y < area.min.y && velocity.y <= 0.0 && gravity >= 0.0 && moves)
        || (center.y > area.max.y && velocity.y >= 0.0 && gravity <= 0.0 && moves)
}

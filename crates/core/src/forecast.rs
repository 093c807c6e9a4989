//! The ghosts of a present that moves on, kept from one step to the next.

use std::collections::VecDeque;

use crate::{Ghost, GhostStyle, Ghosts, Picture, Point, Timeline, View, World};

/// A forecast stops short once it holds this much.
const MOST_BYTES: usize = 512 << 20;

/// The ghosts of a timeline, its coming inputs included, worked out a little at a time.
///
/// They stand at the multiples of their spacing, and not at fixed distances from the present. So as
/// the present moves on, it only passes the nearest, and no step is ever taken twice.
#[derive(Clone, Debug)]
pub struct Forecast<W> {
    ghosts: Ghosts,
    now: u64,
    walker: Timeline<W>,
    /// The paths from the last of `coming` to the walker.
    paths: Vec<Vec<Point>>,
    coming: VecDeque<Moment<W>>,
    bytes: usize,
}

#[derive(Clone, Debug)]
struct Moment<W> {
    step: u64,
    state: W,
    /// For each moving thing, its place at every step since the moment before.
    paths: Vec<Vec<Point>>,
}

impl<W: World> Moment<W> {
    fn bytes(&self) -> usize {
        self.state.footprint() + self.paths.iter().map(|path| size_of_val(&path[..])).sum::<usize>()
    }
}

impl<W: World> Forecast<W> {
    /// Looks ahead from the present of `timeline`. No ghost is known yet.
    pub fn new(timeline: Timeline<W>, mut ghosts: Ghosts) -> Self {
        ghosts.every = ghosts.every.max(1);
        let (now, walker) = (timeline.step(), timeline);
        let mut forecast =
            Self { ghosts, now, walker, paths: Vec::new(), coming: VecDeque::new(), bytes: 0 };
        forecast.begin_paths();
        forecast
    }

    /// The step that it looks ahead from.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Looks ahead from `step` instead, and says whether it could: it cannot go back, or past what it knows.
    #[must_use]
    pub fn move_on(&mut self, step: u64) -> bool {
        let possible = (self.now..=self.walker.step()).contains(&step);
        if possible {
            self.now = step;
            while let Some(passed) = self.coming.pop_front_if(|moment| moment.step <= step) {
                self.bytes = self.bytes.saturating_sub(passed.bytes());
            }
        }
        possible
    }

    /// Whether there is nothing more to work out.
    pub fn is_complete(&self) -> bool {
        let under_way =
            self.paths.len() * self.paths.first().map_or(0, |path| size_of_val(&path[..]));
        self.coming.len() >= self.ghosts.count as usize
            || self.bytes + under_way >= MOST_BYTES
            || self.walker.step() == u64::MAX
    }

    /// Works out a little more, and goes on for as long as `go_on` agrees.
    pub fn extend(&mut self, mut go_on: impl FnMut() -> bool) {
        let every = u64::from(self.ghosts.every);
        while !self.is_complete() {
            let from = self.walker.step();
            let next = (from - from % every).saturating_add(every);
            if self.paths.is_empty() {
                let mut is_first = true;
                self.walker.seek_while(next, |_| std::mem::take(&mut is_first) || go_on());
            } else {
                self.walker.advance(1);
                let positions = self.walker.present().positions();
                self.paths.iter_mut().zip(positions).for_each(|(path, at)| path.push(at));
            }
            if self.walker.step() == next {
                let (state, paths) =
                    (self.walker.present().clone(), std::mem::take(&mut self.paths));
                let moment = Moment { step: next, state, paths };
                self.bytes += moment.bytes();
                self.coming.push_back(moment);
                self.begin_paths();
            }
            if !go_on() {
                return;
            }
        }
    }

    /// Each ghost that is known, with its state, nearest first.
    pub fn states(&self) -> impl Iterator<Item = (Ghost, &W)> {
        self.coming.iter().map(|moment| (self.ghost(moment), &moment.state))
    }

    /// The future of `present`, to be painted under it.
    pub fn draw(&self, present: &W, view: &View) -> Picture {
        let curves = self.coming.iter().rev().flat_map(|moment| {
            let ghost = self.ghost(moment);
            moment.paths.iter().map(move |path| {
                let passed = (path.len() as u64 - 1).saturating_sub(ghost.ahead);
                ghost.curve(path[passed as usize..].to_vec(), view)
            })
        });
        let states = self.states().map(|(ghost, state)| (ghost, state.clone()));
        self.ghosts.compose(present, curves.collect(), states, view)
    }

    fn ghost(&self, moment: &Moment<W>) -> Ghost {
        let (ahead, reach) =
            (moment.step - self.now, f64::from(self.ghosts.count) * f64::from(self.ghosts.every));
        Ghost { ahead, distance: (ahead - 1) as f64 / reach }
    }

    fn begin_paths(&mut self) {
        if self.ghosts.style != GhostStyle::Ghosts {
            self.paths = self.walker.present().positions().into_iter().map(|at| vec![at]).collect();
        }
    }
}

//! The ghosts of a present that moves on, kept from one step to the next.

use std::collections::VecDeque;

use crate::{Ghost, GhostStyle, Ghosts, Picture, Timeline, View, World};
use crate::{future::is_won, path::Path};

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
    paths: Vec<Path>,
    coming: VecDeque<Moment<W>>,
    bytes: usize,
}

#[derive(Clone, Debug)]
struct Moment<W> {
    step: u64,
    state: W,
    /// For each moving thing, its way since the moment before.
    paths: Vec<Path>,
    is_won: bool,
}

impl<W: World> Moment<W> {
    fn bytes(&self) -> usize {
        self.state.footprint() + self.paths.iter().map(Path::bytes).sum::<usize>()
    }
}

impl<W: World> Forecast<W> {
    /// Looks ahead from the present of `timeline`. No ghost is known yet.
    pub fn new(timeline: Timeline<W>, mut ghosts: Ghosts) -> Self {
        ghosts.every = ghosts.every.max(1);
        let (now, walker) = (timeline.step(), timeline);
        if walker.present().positions().is_empty() && ghosts.style == GhostStyle::Both {
            ghosts.style = GhostStyle::Ghosts;
        }
        Self { ghosts, now, walker, paths: Vec::new(), coming: VecDeque::new(), bytes: 0 }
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
        let under_way: usize = self.paths.iter().map(Path::bytes).sum();
        self.coming.len() >= self.ghosts.count as usize
            || self.bytes + under_way >= MOST_BYTES
            || self.walker.step() == u64::MAX
            || self.walker.failure().is_some()
    }

    /// Works out a little more, and goes on for as long as `go_on` agrees.
    pub fn extend(&mut self, mut go_on: impl FnMut() -> bool) {
        let every = u64::from(self.ghosts.every);
        while !self.is_complete() {
            let from = self.walker.step();
            let next = (from - from % every).saturating_add(every);
            if self.ghosts.style == GhostStyle::Ghosts {
                let mut is_first = true;
                self.walker.seek_while(next, |_| std::mem::take(&mut is_first) || go_on());
            } else {
                Path::extend_all(&mut self.paths, self.walker.present().glides());
                self.walker.advance(1);
            }
            if self.walker.step() == next && self.walker.failure().is_none() {
                let (state, paths) =
                    (self.walker.present().clone(), std::mem::take(&mut self.paths));
                let moment = Moment { step: next, is_won: is_won(&state), state, paths };
                self.bytes += moment.bytes();
                self.coming.push_back(moment);
            }
            if !go_on() {
                return;
            }
        }
    }

    /// Each ghost that is known, with its state, nearest first.
    pub fn states(&self) -> impl Iterator<Item = (Ghost, &W)> {
        self.shown().map(|(ghost, moment)| (ghost, &moment.state))
    }

    /// The future of `present`, to be painted under it.
    pub fn draw(&self, present: &W, view: &View) -> Picture {
        let curves = (self.shown().rev()).flat_map(|(ghost, moment)| {
            moment.paths.iter().map(move |path| ghost.curve(path, view))
        });
        let states = self.states().map(|(ghost, state)| (ghost, state.clone()));
        self.ghosts.compose(present, curves.collect(), states, view)
    }

    fn shown(&self) -> impl DoubleEndedIterator<Item = (Ghost, &Moment<W>)> {
        let win = self.coming.iter().position(|moment| moment.is_won);
        let reach = f64::from(self.ghosts.count) * f64::from(self.ghosts.every);
        self.coming.iter().take(win.map_or(usize::MAX, |index| index + 1)).map(move |moment| {
            let ahead = moment.step - self.now;
            (Ghost { ahead, distance: (ahead - 1) as f64 / reach, wins: win.is_some() }, moment)
        })
    }
}

//! The ghosts of a present that moves on, kept from one step to the next.

use std::collections::VecDeque;
use std::sync::Arc;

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
    /// The most steps to take at once. It starts at 1 and doubles, since a step may take any time.
    stride: u64,
    /// Shared with its clones and scouts, and with no other forecast.
    lineage: Arc<()>,
}

/// The rest of a [`Forecast`], to be worked out on another thread.
#[derive(Debug)]
pub struct ForecastScout<W> {
    /// The step that the forecast had reached.
    from: u64,
    /// Holds only the ghosts after that step.
    rest: Forecast<W>,
}

impl<W: World> ForecastScout<W> {
    /// As [`Forecast::extend`].
    pub fn extend(&mut self, go_on: impl FnMut() -> bool) {
        self.rest.extend(go_on);
    }

    /// Whether it set out from where `forecast` stands, so that `forecast` can follow it.
    pub fn continues(&self, forecast: &Forecast<W>) -> bool {
        Arc::ptr_eq(&self.rest.lineage, &forecast.lineage) && self.from == forecast.walker.step()
    }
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
        let stride = if walker.present().stage().jumps() { u64::MAX } else { 1 };
        let (paths, coming, lineage) = Default::default();
        Self { ghosts, now, walker, paths, coming, bytes: 0, stride, lineage }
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
                let (stop, mut is_first) = (next.min(from.saturating_add(self.stride)), true);
                self.walker.seek_while(stop, |_| std::mem::take(&mut is_first) || go_on());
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
            self.stride = self.stride.saturating_mul(2);
        }
    }

    /// A copy that can work out the missing ghosts on another thread, while this one is drawn.
    pub fn scout(&self) -> ForecastScout<W> {
        let count = self.ghosts.count.saturating_sub(self.coming.len() as u32);
        let rest = Self {
            ghosts: Ghosts { count, ..self.ghosts },
            walker: self.walker.scout(),
            paths: self.paths.clone(),
            coming: VecDeque::new(),
            lineage: self.lineage.clone(),
            ..*self
        };
        ForecastScout { from: self.walker.step(), rest }
    }

    /// Takes the ghosts of a scout that [`continues`](ForecastScout::continues) this forecast.
    pub fn follow(&mut self, ForecastScout { rest, .. }: ForecastScout<W>) {
        self.bytes += rest.coming.iter().map(Moment::bytes).sum::<usize>();
        self.coming.extend(rest.coming);
        (self.walker, self.paths, self.stride) = (rest.walker, rest.paths, rest.stride);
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

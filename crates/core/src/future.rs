use serde::{Deserialize, Serialize};

use crate::{Color, Palette, Picture, Verdict, View, World, path::Path};

/// Ghosts are drawn once it is known whether one of them wins. A game keeps up to this many bytes of
/// their states for that. Any other world works them out a second time, since it may not know its footprint.
const MOST_KEPT_BYTES: usize = 1 << 20;

/// The endless, lazy sequence of a world's coming states, from [`World::future`]. Only a state
/// with a [`failure`](World::failure) is the last.
#[derive(Clone, Debug)]
#[must_use]
pub struct Future<W> {
    latest: W,
}

impl<W: World> Future<W> {
    pub(crate) fn of(present: &W) -> Self {
        Self { latest: present.clone() }
    }
}

impl<W: World> Iterator for Future<W> {
    type Item = W;

    fn next(&mut self) -> Option<W> {
        self.nth(0)
    }

    // `skip` and `step_by` come through here, so they use the world's fast way and clone only what they yield.
    fn nth(&mut self, skipped: usize) -> Option<W> {
        if self.latest.failure().is_some() {
            return None;
        }
        self.latest.advance((skipped as u64).saturating_add(1));
        Some(self.latest.clone())
    }
}

/// Which coming states to show, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Ghosts {
    /// How many there are.
    pub count: u32,
    /// The steps from one to the next.
    pub every: u32,
    /// Whether the present is the first of them.
    pub with_present: bool,
    /// Whether to draw them, the path between them, or both.
    pub style: GhostStyle,
}

/// How the future is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GhostStyle {
    /// Fading copies of the world.
    #[default]
    Ghosts,
    /// Only the paths of the world's [`positions`](World::positions).
    Curve,
    /// Copies on their paths.
    Both,
}

/// One ghost's place in the future.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ghost {
    /// Steps from the present.
    pub ahead: u64,
    /// 0 for the nearest ghost, rising evenly towards 1 just past the farthest.
    pub distance: f64,
    /// Whether the future that it is part of reaches the goal.
    pub wins: bool,
}

impl Ghost {
    /// An opacity that fades with distance.
    pub fn opacity(self) -> f64 {
        let nearness = 1.0 - self.distance;
        0.12 + 0.5 * nearness * nearness
    }

    /// A colour that tells how soon this is, or that it wins.
    pub fn tint(self, palette: &Palette) -> Color {
        if self.wins { palette.highlight } else { palette.soon.mix(palette.late, self.distance) }
    }

    /// The piece of a curve that leads up to this ghost.
    pub(crate) fn curve(self, path: &Path, view: &View) -> Picture {
        // Opaque, because translucent pieces would show their overlapping ends as beads.
        let color = self.tint(&view.palette).mix(view.palette.background, 0.5 * self.distance);
        let shapes = path.shapes(self.ahead as f64).into_iter();
        shapes.map(|shape| shape.stroke(color, 2.0 / view.scale)).collect()
    }
}

impl Ghosts {
    /// `count` ghosts, `every` steps apart, the first of them `every` steps ahead.
    pub fn new(count: u32, every: u32) -> Self {
        Self { count, every, with_present: false, style: GhostStyle::Ghosts }
    }

    /// Makes the present the first ghost.
    pub fn with_present(self) -> Self {
        Self { with_present: true, ..self }
    }

    /// Sets the style.
    pub fn style(self, style: GhostStyle) -> Self {
        Self { style, ..self }
    }

    /// How many steps ahead the farthest one is.
    #[doc(hidden)]
    pub fn reach(self) -> u64 {
        self.places().last().map_or(0, |ghost| ghost.ahead)
    }

    /// Each ghost with its state, nearest first.
    pub fn states<W: World>(self, present: &W) -> impl Iterator<Item = (Ghost, W)> + use<W> {
        let every = self.every.max(1) as usize;
        let coming = present.future().skip(every - 1).step_by(every);
        let coming = coming.take_while(|state| state.failure().is_none());
        // The ghosts come first in the pair, so that no state past the last one is worked out.
        self.places().zip(self.with_present.then(|| present.clone()).into_iter().chain(coming))
    }

    /// The future of `present`, to be painted under it.
    pub fn draw<W: World>(self, present: &W, view: &View) -> Picture {
        let has_trail = !present.positions().is_empty();
        let keeps_states = has_trail
            && present.abilities().game().is_some()
            && present.footprint().saturating_mul(self.count as usize) <= MOST_KEPT_BYTES;
        let mut kept = Vec::new();
        let wins = |(ghost, state): (Ghost, W)| {
            let wins = is_won(&state);
            kept.extend(keeps_states.then_some((ghost, state)));
            wins
        };
        let win = has_trail.then(|| self.states(present).position(wins)).flatten();
        let shown = win.map_or(usize::MAX, |index| index + 1);
        let marked = |ghost| Ghost { wins: win.is_some(), ..ghost };
        let curves = (has_trail && self.style != GhostStyle::Ghosts)
            .then(|| curves(present, self.places().take(shown).map(marked), view));
        let again = (!keeps_states).then(|| self.states(present)).into_iter().flatten();
        let states =
            kept.into_iter().chain(again).take(shown).map(|(ghost, state)| (marked(ghost), state));
        self.compose(present, curves.unwrap_or_default(), states, view)
    }

    pub(crate) fn compose<W: World>(
        self,
        present: &W,
        curves: Picture,
        states: impl Iterator<Item = (Ghost, W)>,
        view: &View,
    ) -> Picture {
        // Its one ghost would look like a second ball.
        if is_won(present) {
            return present.outlook(view);
        }
        let ghosts = (self.style != GhostStyle::Curve).then(|| present.draw_ghosts(states, view));
        curves.under(ghosts.unwrap_or_default()).under(present.outlook(view))
    }

    fn places(self) -> impl Iterator<Item = Ghost> {
        (0..self.count).map(move |index| Ghost {
            ahead: u64::from(index + u32::from(!self.with_present)) * u64::from(self.every.max(1)),
            distance: f64::from(index) / f64::from(self.count),
            wins: false,
        })
    }
}

/// A future that wins is shown only up to its first such state.
pub(crate) fn is_won(state: &impl World) -> bool {
    state.ending() == Some(Verdict::Goal)
}

/// The paths go through every step, so that a bounce between two ghosts is not cut short.
fn curves<W: World>(present: &W, ghosts: impl Iterator<Item = Ghost>, view: &View) -> Picture {
    let (mut state, mut reached, mut pieces) = (present.clone(), 0, Vec::new());
    for ghost in ghosts {
        if state.failure().is_some() {
            break;
        }
        let mut paths = Vec::new();
        for _ in std::mem::replace(&mut reached, ghost.ahead)..ghost.ahead {
            Path::extend_all(&mut paths, state.glides());
            state.step();
        }
        pieces.extend(paths.iter().map(|path| ghost.curve(path, view)));
    }
    pieces.into_iter().rev().collect()
}

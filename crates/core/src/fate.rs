use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Measures, Progress, Rect, Value, World, text::counted};

/// What becomes of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing is left.
    Extinct,
    /// A step changes nothing.
    Steady,
    /// The same states come round for ever.
    Cycle,
    /// The same shape comes round for ever, each time in another place.
    Moves,
    /// What is left repeats, and what is leaving will never meet anything.
    Settles,
    /// It grows without end, in a steady rhythm.
    Grows,
    /// The game is won.
    Goal,
    /// What moves has left, and cannot come back.
    Escapes,
    /// It comes to a state that is in error, so nothing is known of what would follow.
    Fails,
    /// The budget ran out first.
    Unknown,
}

impl Verdict {
    pub(crate) const ALL: [Self; 10] = {
        use Verdict::*;
        [Extinct, Steady, Cycle, Moves, Settles, Grows, Goal, Escapes, Fails, Unknown]
    };

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Extinct => "extinct",
            Self::Steady => "steady",
            Self::Cycle => "cycle",
            Self::Moves => "moves",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Goal => "goal",
            Self::Escapes => "escapes",
            Self::Fails => "fails",
            Self::Unknown => "unknown",
        }
    }
}

/// How far to look for a fate. A search finds every fate whose transient and period are each within
/// the budget.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Budget {
    /// The longest transient, and the longest period, to look for.
    pub steps: u64,
    /// Where the search reports. Cancelling it ends the search in [`Verdict::Unknown`].
    pub progress: Progress,
}

impl Budget {
    /// A budget of `steps`.
    pub fn steps(steps: u64) -> Self {
        Self { steps, progress: Progress::new() }
    }

    /// A budget of the `steps` that a user has asked for, or else the one that suits `world`.
    #[doc(hidden)]
    pub fn or_usual(steps: Option<u64>, world: &impl World) -> Self {
        let for_slow_steps = world.stage().has_slow_steps.then_some(10_000);
        steps.or(for_slow_steps).map_or_else(Self::default, Self::steps)
    }

    /// Reports to `progress`.
    pub fn watched(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Reports `done` steps, and says whether to go on.
    fn allows(&self, done: u64) -> bool {
        self.progress.report(done, self.steps);
        done < self.steps && !self.progress.is_cancelled()
    }
}

/// A million steps.
impl Default for Budget {
    fn default() -> Self {
        Self::steps(1_000_000)
    }
}

/// A verdict, with the state in which it begins. It displays in words.
///
/// ```
/// # use ghostline_core::*;
/// # #[derive(Clone, PartialEq)]
/// # struct Squaring(u64);
/// # impl World for Squaring {
/// #     fn step(&mut self) { self.0 = self.0 * self.0 % 100 }
/// #     fn draw(&self, _: &View) -> Picture { Picture::blank() }
/// # }
/// // The last two digits: 2, 4, 16, 56, 36, 96, 16, …
/// let fate = Squaring(2).fate(&Budget::default());
/// assert_eq!((fate.verdict, fate.transient(), fate.period), (Verdict::Cycle, Some(2), Some(4)));
/// assert_eq!(fate.state.0, 16);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fate<W> {
    /// What becomes of the world.
    pub verdict: Verdict,
    /// The state in which the fate begins, or the last one looked at if it is unknown.
    pub state: W,
    /// The step of `state`, unless it came from a closed form alone.
    pub step: Option<u64>,
    /// The least period, if anything repeats. One that is too long for this is the `period` of the findings.
    pub period: Option<u64>,
    /// How far it moves along x and y in a period, for [`Verdict::Moves`].
    pub shift: Option<(i64, i64)>,
    /// Whether the verdict is certain, and rests on no heuristic.
    pub proved: bool,
    /// What else the world has found out, such as a speed.
    pub findings: Measures,
    /// Anything else that the world wants said about it.
    pub remark: Option<String>,
    /// Where the story happens, if that is much less than all of the world. A recording looks there.
    pub focus: Option<Rect>,
}

impl<W> Fate<W> {
    /// A steady state that is known without stepping to it.
    pub fn steady(state: W) -> Self {
        Self { step: None, period: Some(1), ..Self::at(0, Verdict::Steady, state) }
    }

    /// A `verdict` that begins with `state` at `step`. Any but [`Verdict::Unknown`] and
    /// [`Verdict::Fails`] counts as proved.
    pub fn at(step: u64, verdict: Verdict, state: W) -> Self {
        let (proved, findings) =
            (!matches!(verdict, Verdict::Unknown | Verdict::Fails), Measures::new());
        Self {
            verdict,
            state,
            step: Some(step),
            period: None,
            shift: None,
            proved,
            findings,
            remark: None,
            focus: None,
        }
    }

    /// The first step of the fate, if it is known.
    pub fn transient(&self) -> Option<u64> {
        self.step.filter(|_| self.verdict != Verdict::Unknown)
    }

    /// The verdict and what goes with it, by name.
    pub fn summary(&self) -> Measures {
        (Measures::new().with("fate", self.verdict.name()))
            .with("transient", self.transient())
            .with("period", self.period)
            .with("shift", self.shift.map(|(x, y)| Value::from_iter([x, y])))
            .with("proved", self.proved)
            .with("remark", self.remark.clone())
            .and(self.findings.clone())
    }

    /// The same fate, with its state converted.
    pub fn map<Other>(self, convert: impl FnOnce(W) -> Other) -> Fate<Other> {
        let Self { verdict, state, step, period, shift, proved, findings, remark, focus } = self;
        Fate {
            verdict,
            state: convert(state),
            step,
            period,
            shift,
            proved,
            findings,
            remark,
            focus,
        }
    }
}

impl<W: World> Fate<W> {
    /// What `ghostline fate --json` prints: the keys of the state, and then the fate's own.
    pub fn report(&self) -> Measures {
        let state = Measures::new().with("world", self.state.name()).with("step", self.step);
        state.and(self.state.summary()).and(self.summary())
    }

    /// A search that has come no further than `state` at `step`. It [fails](Verdict::Fails) if that
    /// state is in error, and is otherwise unknown.
    #[doc(hidden)]
    pub fn stopped(step: u64, state: W) -> Self {
        let remark = state.failure().map(|failure| failure.to_string());
        let verdict = if remark.is_some() { Verdict::Fails } else { Verdict::Unknown };
        Self { remark, ..Self::at(step, verdict, state) }
    }

    /// Finds the fate of `start` by stepping, with Brent's method. It compares whole states, never
    /// hashes, and holds two states beside `start`.
    pub fn search(start: &W, budget: &Budget) -> Self {
        let mut hare = start.clone();
        let mut tortoise = start.clone();
        let (mut step, mut tortoise_step) = (0, 0);
        if start.failure().is_some() {
            return Self::stopped(0, hare);
        }
        let period = loop {
            if let Some(verdict) = hare.ending() {
                return Self::at(step, verdict, hare);
            }
            if !budget.allows(step) {
                // The hare may have entered a cycle that the tortoise has yet to reach.
                tortoise = hare.clone();
                match steps_to_return(&mut hare, &tortoise, budget) {
                    Some(period) => break period,
                    None => return Self::at(step, Verdict::Unknown, tortoise),
                }
            }
            hare.step();
            step += 1;
            // A state in error stands still, and would otherwise pass for a steady one.
            if hare.failure().is_some() {
                return Self::stopped(step, hare);
            }
            // A pure cycle is known after one period, with no need for the second phase.
            if hare == *start {
                return Self::repeating(0, step, hare);
            }
            if hare == tortoise {
                break step - tortoise_step;
            }
            if step.is_power_of_two() {
                (tortoise, tortoise_step) = (hare.clone(), step);
            }
        };
        drop((hare, tortoise));
        Self::first_repeat(start, period, step, &budget.progress)
    }

    /// Two states one period apart first agree where the cycle begins, which is by step `latest`.
    fn first_repeat(start: &W, period: u64, latest: u64, progress: &Progress) -> Self {
        let mut behind = start.clone();
        let mut ahead = start.clone();
        ahead.advance_while(period, &mut |_| !progress.is_cancelled());
        for step in 0..=latest {
            progress.report(step, latest);
            if progress.is_cancelled() {
                return Self::at(step, Verdict::Unknown, behind);
            }
            if behind == ahead {
                return Self::repeating(step, period, behind);
            }
            behind.step();
            ahead.step();
        }
        let remark = "the second run differed from the first, so this world is not deterministic";
        Self { remark: Some(remark.to_owned()), ..Self::at(0, Verdict::Unknown, start.clone()) }
    }

    fn repeating(transient: u64, period: u64, state: W) -> Self {
        let verdict = if period == 1 { Verdict::Steady } else { Verdict::Cycle };
        Self { period: Some(period), ..Self::at(transient, verdict, state) }
    }
}

fn steps_to_return<W: World>(walker: &mut W, home: &W, budget: &Budget) -> Option<u64> {
    for done in (0..).take_while(|&done| budget.allows(done)) {
        walker.step();
        if walker.failure().is_some() {
            break;
        } else if walker == home {
            return Some(done + 1);
        }
    }
    None
}

impl<W> fmt::Display for Fate<W> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let longer = || Some(format!("{} steps", self.findings.get("period")?));
        let steps = self.period.map(|period| counted(period, "step")).or_else(longer);
        let every = steps.map(|steps| format!(" every {steps}")).unwrap_or_default();
        let by = self.shift.map(|(x, y)| format!(" by ({x}, {y})")).unwrap_or_default();
        let rhythm = self.period.map(|period| format!(" with period {period}")).unwrap_or_default();
        let (words, preposition) = match self.verdict {
            Verdict::Extinct => ("dies out".to_owned(), "at"),
            Verdict::Steady => ("is steady".to_owned(), "from"),
            Verdict::Cycle => (format!("repeats{every}"), "from"),
            Verdict::Moves => (format!("moves{by}{every}"), "from"),
            Verdict::Settles => ("settles".to_owned(), "at"),
            Verdict::Grows => (format!("grows{rhythm}"), "from"),
            Verdict::Goal => ("reaches the goal".to_owned(), "at"),
            Verdict::Escapes => ("escapes".to_owned(), "at"),
            Verdict::Fails => ("fails".to_owned(), "at"),
            Verdict::Unknown => ("has an unknown fate: nothing repeats".to_owned(), "up to"),
        };
        match self.step {
            Some(step) => write!(out, "{words} {preposition} step {step}"),
            None => write!(out, "{words} in the end"),
        }
    }
}

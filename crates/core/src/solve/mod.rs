//! Finds values of some parameters that bring about a goal. It is a sweep that chooses its own rows.

mod goal;
mod search;
mod span;

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::text::{counted, excerpt, listed};
use crate::{Axis, Row, Sweep, SweepError, Timeline, Verdict, World};
pub use goal::Goal;
pub use search::{Enough, Search, Values};
pub use span::Span;

/// A round of refining tries three values of each at once.
const MOST_SPANS: usize = 4;
const MOST_SAMPLES: usize = 1 << 20;

/// Why a search could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SolveError {
    /// It is of no known form.
    #[error("`{0}` is no range to search; expected its two ends, as in -1..1 or 0..100mm")]
    BadRange(String),
    /// Likewise.
    #[error("`{0}` is no goal; expected one such as fate=goal, lost_volume>0, min:KEY or max:KEY")]
    BadGoal(String),
    /// The goal names a fate that there is not.
    #[error("there is no fate `{0}`; expected {fates}", fates = listed(&Verdict::ALL.map(Verdict::name), "or"))]
    NoSuchFate(String),
    /// The goal's key, and those that there are.
    #[error("no row has `{0}`; they have {1}")]
    NoSuchKey(String, String),
    /// The first reason.
    #[error("every row has failed: {0}")]
    AllFail(String),
    /// There is too much to do.
    #[error("a search takes from 1 to {MOST_SPANS} ranges, and from 1 to {MOST_SAMPLES} samples")]
    TooLarge,
    /// Its ranges would not make a sweep.
    #[error(transparent)]
    Sweep(#[from] SweepError),
}

/// What to look for, and where.
#[derive(Clone, Debug)]
pub struct Solver {
    spans: Vec<Span>,
    goal: Goal,
    samples: usize,
}

/// What a search has come to. It displays as a sentence on why it has found none.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The values that meet the goal, with their row.
    pub found: Option<(Vec<Axis>, Row)>,
    /// If there are none, the row that came nearest.
    pub nearest: Option<Row>,
    /// How many rows were worked out.
    pub tried: usize,
    /// How often each fate came about, with `error` for the rows that failed.
    outcomes: BTreeMap<String, u64>,
    solver: Solver,
}

impl Solver {
    /// With no number of `samples`, it takes more for a goal that no row can come near.
    pub fn new(spans: Vec<Span>, goal: Goal, samples: Option<usize>) -> Result<Self, SolveError> {
        let usual = if goal.has_degrees() { 256 } else { 1024 };
        let samples = samples.unwrap_or(if spans.len() > 1 { 4 * usual } else { usual });
        let fits = (1..=MOST_SPANS).contains(&spans.len()) && (1..=MOST_SAMPLES).contains(&samples);
        if fits { Ok(Self { spans, goal, samples }) } else { Err(SolveError::TooLarge) }
    }

    /// Works out rows as the `sweep` would, but for the values of its axes, from what `open` makes of their settings.
    pub fn solve<W: World, Refusal: Display>(
        &self,
        sweep: &Sweep,
        open: impl Fn(&[(String, String)]) -> Result<Timeline<W>, Refusal> + Sync,
    ) -> Result<Solution, SolveError> {
        let mut search = Search::new(self.spans.clone(), self.goal.enough(), self.samples);
        let (mut best, mut outcomes, mut example) = (None, BTreeMap::new(), None::<Row>);
        while let batch @ [_, ..] = &search.batch()[..]
            && !sweep.is_cancelled()
        {
            let named = |values: &Values| {
                self.spans.iter().map(|it| it.name.clone()).zip(values.iter().cloned()).collect()
            };
            let rows = sweep.of_each(&Vec::from_iter(batch.iter().map(named)), &open)?;
            for (values, row) in batch.iter().zip(&rows) {
                if let Some(cost) = self.goal.cost(row) {
                    search.record(values, cost);
                }
                let outcome = row.error().map(|_| "error".to_owned());
                let outcome = outcome.or(row.get("fate").map(ToString::to_string));
                if let Some(outcome) = outcome {
                    *outcomes.entry(outcome).or_default() += 1;
                }
                let worth = |row: &Row| (row.error().is_none(), row.get(&self.goal.key).is_some());
                if example.as_ref().is_none_or(|it| worth(row) > worth(it)) {
                    example = Some(row.clone());
                }
            }
            let place = search.best().and_then(|(best, _)| batch.iter().position(|it| it == best));
            best = place.and_then(|place| rows.get(place).cloned()).or(best);
        }
        example.map_or(Ok(()), |row| self.check(&row))?;

        let met =
            search.best().filter(|&(_, cost)| self.goal.enough() == Enough::Least || cost == 0.0);
        let axis = |(span, value): (&Span, &String)| Axis::new(&span.name, [value]);
        let axes = met.map(|(values, _)| self.spans.iter().zip(values).map(axis).collect());
        let nearest = best.clone().filter(|_| axes.is_none());
        Ok(Solution {
            found: axes.zip(best),
            nearest,
            tried: search.tried(),
            outcomes,
            solver: self.clone(),
        })
    }

    /// Refuses a search whose most promising `row` shows that it could not have succeeded.
    fn check(&self, row: &Row) -> Result<(), SolveError> {
        if let Some(error) = row.error() {
            return Err(SolveError::AllFail(error.to_owned()));
        }
        let missing = || SolveError::NoSuchKey(excerpt(&self.goal.key), listed(&row.keys(), "and"));
        row.get(&self.goal.key).map(drop).ok_or_else(missing)
    }
}

impl Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Solver { spans, goal, .. } = &self.solver;
        let ranges = Vec::from_iter(spans.iter().map(Span::to_string)).join(" and ");
        write!(out, "Found none in {}, with {ranges}.", counted(self.tried as u64, "row"))?;
        if let Some(row) = &self.nearest {
            let keys = spans.iter().map(|it| &it.name).chain([&goal.key]);
            let figures = keys.filter_map(|key| Some(format!("{key}={}", row.get(key)?)));
            write!(out, " The nearest has {}.", Vec::from_iter(figures).join(", "))?;
        }
        if !self.outcomes.is_empty() {
            let counts = self.outcomes.iter().map(|(name, count)| format!("{count} {name}"));
            write!(out, " They ended in: {}.", Vec::from_iter(counts).join(", "))?;
        }
        Ok(())
    }
}

//! Chooses which values to try next, to bring a cost down. It works nothing out itself.
//!
//! A future can jump, where a ball just clips a corner, so slopes mean nothing. The ranges are first sampled on
//! ever finer grids, and the best few places are then refined by steps that halve. Each batch depends only on
//! the costs so far, so the answer is the same however a batch is shared among threads.

use std::collections::BTreeMap;

use super::Span;

/// The first grid has about this many points, and each of the next has twice as many along each range.
const FIRST_GRID: usize = 16;
/// So many of the best samples are refined, since the best one may lie on the wrong side of a jump.
const LEADS: usize = 4;
const MOST_ROUNDS: usize = 120;
/// No step is a smaller share of its range.
const FINEST: f64 = 1e-9;

/// A value for each range, as a user would type it.
pub type Values = Vec<String>;

/// When a search has done enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Enough {
    /// When no step lowers the cost.
    Least,
    /// At the first cost of 0.
    AnyZero,
    /// At the first cost of 0, once that has been moved as near to the starts of the ranges as it will go.
    EarliestZero,
}

#[derive(Clone, Debug)]
struct Trial {
    /// How far along each range it lies, from 0 to 1.
    shares: Vec<f64>,
    cost: f64,
}

/// A place that is being refined, and its step as a share of each range.
#[derive(Clone, Debug)]
struct Lead {
    at: Values,
    step: f64,
}

/// A search that is under way. Take a [`batch`](Self::batch), [`record`](Self::record) each cost, and repeat.
#[derive(Clone, Debug)]
pub struct Search {
    spans: Vec<Span>,
    enough: Enough,
    samples: usize,
    /// The intervals along each range of the latest grid.
    intervals: usize,
    trials: BTreeMap<Values, Trial>,
    /// There are some once the sampling is over.
    leads: Option<Vec<Lead>>,
    rounds: usize,
}

impl Search {
    /// Its finest grid has about so many `samples`.
    pub fn new(spans: Vec<Span>, enough: Enough, samples: usize) -> Self {
        Self {
            spans,
            enough,
            samples,
            intervals: 0,
            trials: BTreeMap::new(),
            leads: None,
            rounds: 0,
        }
    }

    /// The values to try next, none of which has been tried. There are none once it has done.
    pub fn batch(&mut self) -> Vec<Values> {
        while let Some(places) = self.next_grid().or_else(|| self.next_steps()) {
            let fresh = Vec::from_iter(places.into_iter().filter_map(|it| self.propose(it)));
            if !fresh.is_empty() {
                return fresh;
            }
        }
        Vec::new()
    }

    /// Takes the cost of some values of the latest batch. Those that have none are left out.
    pub fn record(&mut self, values: &Values, cost: f64) {
        if let Some(trial) = self.trials.get_mut(values).filter(|_| cost.is_finite()) {
            trial.cost = cost;
        }
    }

    /// The values with the least cost so far, and that cost.
    pub fn best(&self) -> Option<(&Values, f64)> {
        let best = self.trials.iter().min_by(|one, other| order(one.1, other.1))?;
        Some((best.0, best.1.cost)).filter(|(_, cost)| cost.is_finite())
    }

    /// How many values have been handed out.
    pub fn tried(&self) -> usize {
        self.trials.len()
    }

    fn is_met(&self) -> bool {
        self.enough != Enough::Least && self.best().is_some_and(|(_, cost)| cost == 0.0)
    }

    fn values_at(&self, shares: &[f64]) -> Values {
        self.spans.iter().zip(shares).map(|(span, &share)| span.value_at(share)).collect()
    }

    fn propose(&mut self, shares: Vec<f64>) -> Option<Values> {
        let values = Some(self.values_at(&shares)).filter(|it| !self.trials.contains_key(it))?;
        self.trials.insert(values.clone(), Trial { shares, cost: f64::INFINITY });
        Some(values)
    }

    fn next_grid(&mut self) -> Option<Vec<Vec<f64>>> {
        let along = |intervals: usize, span: &Span| span.intervals().min(intervals);
        let size = |intervals: usize| {
            self.spans.iter().fold(1_usize, |size, it| size.saturating_mul(along(intervals, it)))
        };
        let is_whole = |intervals: usize| self.spans.iter().all(|it| it.intervals() <= intervals);
        let mut intervals = (2 * self.intervals).max(1);
        while size(2 * intervals) <= FIRST_GRID.min(self.samples) && !is_whole(intervals) {
            intervals *= 2;
        }
        let is_fine =
            self.intervals > 0 && (size(intervals) > self.samples || is_whole(self.intervals));
        if is_fine || self.leads.is_some() || self.is_met() {
            return None;
        }
        self.intervals = intervals;
        Some(combinations(self.spans.iter().map(|span| {
            let count = along(intervals, span);
            (0..=count).map(|index| index as f64 / count as f64).collect()
        })))
    }

    fn next_steps(&mut self) -> Option<Vec<Vec<f64>>> {
        let is_met = self.is_met();
        if self.rounds == MOST_ROUNDS || (is_met && self.enough == Enough::AnyZero) {
            return None;
        }
        let mut leads = match self.leads.take() {
            None => self.first_leads(),
            Some(leads) => leads.into_iter().map(|lead| self.followed(lead)).collect(),
        };
        leads.retain(|lead| lead.step >= FINEST && (!is_met || self.trials[&lead.at].cost == 0.0));
        leads.sort_by(|one, other| order(&self.trials[&one.at], &self.trials[&other.at]));
        leads.dedup_by(|one, other| one.at == other.at);
        leads.truncate(if is_met { 1 } else { LEADS });
        let places = Vec::from_iter(leads.iter().flat_map(|lead| self.around(lead)));
        (self.leads, self.rounds) = (Some(leads), self.rounds + 1);
        Some(places).filter(|places| !places.is_empty())
    }

    /// The best samples, but for those beside a better one.
    fn first_leads(&self) -> Vec<Lead> {
        let step = 1.0 / self.intervals as f64;
        let mut ranked = Vec::from_iter(self.trials.iter().filter(|it| it.1.cost.is_finite()));
        ranked.sort_by(|one, other| order(one.1, other.1));
        let mut leads: Vec<Lead> = Vec::new();
        for (values, trial) in ranked {
            let is_beside = |lead: &Lead| {
                let mut both = self.trials[&lead.at].shares.iter().zip(&trial.shares);
                both.all(|(one, other)| (one - other).abs() < 1.5 * step)
            };
            if leads.len() < LEADS && !leads.iter().any(is_beside) {
                leads.push(Lead { at: values.clone(), step: step / 2.0 });
            }
        }
        leads
    }

    /// It moves to the best place around it, or else takes a shorter step.
    fn followed(&self, lead: Lead) -> Lead {
        let around = self.around(&lead).into_iter().map(|shares| self.values_at(&shares));
        let best = around.min_by(|one, other| order(&self.trials[one], &self.trials[other]));
        let is_better = |best: &Values| {
            let (best, own) = (&self.trials[best], &self.trials[&lead.at]);
            best.cost < own.cost || (self.is_met() && order(best, own).is_lt())
        };
        match best.filter(is_better) {
            Some(at) => Lead { at, ..lead },
            None => Lead { step: lead.step / 2.0, ..lead },
        }
    }

    fn around(&self, lead: &Lead) -> Vec<Vec<f64>> {
        let near =
            |share: &f64| [-1.0, 0.0, 1.0].map(|it| (share + it * lead.step).clamp(0.0, 1.0));
        combinations(self.trials[&lead.at].shares.iter().map(|share| near(share).into()))
    }
}

/// Of two that cost the same, the one nearer the starts of the ranges is better.
fn order(one: &Trial, other: &Trial) -> std::cmp::Ordering {
    let by_place = || one.shares.partial_cmp(&other.shares).unwrap_or(std::cmp::Ordering::Equal);
    one.cost.total_cmp(&other.cost).then_with(by_place)
}

fn combinations(choices: impl Iterator<Item = Vec<f64>>) -> Vec<Vec<f64>> {
    choices.fold(vec![Vec::new()], |starts, choices| {
        let extended = |start: &Vec<f64>| {
            Vec::from_iter(choices.iter().map(|&it| [start, &[it][..]].concat()))
        };
        starts.iter().flat_map(extended).collect()
    })
}

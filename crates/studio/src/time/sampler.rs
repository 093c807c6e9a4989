//! The measures over a span of steps, for the plot.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use ghostline_core::waiting::{self, Urgency};
use ghostline_core::{Timeline, World};
use web_time::Instant;

use super::{Allowance, Share, Stepper};

const MOST_SAMPLES: u64 = 1024;
/// With the present standing still, the plot stays unfinished rather than take longer.
const PATIENCE: Duration = Duration::from_secs(2);
/// A worker is asked for no more samples than this at a time.
const MOST_AWAITED: usize = 48;
/// A longer wait for a worker is no effort of the plot's: the page was hidden, or had something else to show.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

pub type Samples = BTreeMap<u64, Sample>;

#[derive(Clone)]
pub struct Sample {
    /// In the order of the world's measures. One that is no number is NaN.
    pub values: Vec<f64>,
    pub has_ended: bool,
}

/// Samples stand at the multiples of a power of two, so half of them stay when the span doubles.
pub struct Sampler<W> {
    pub samples: Samples,
    /// Where the last walk ended, so that the next can go on from there.
    walker: Option<Timeline<W>>,
    stepper: Stepper<Walk<W>>,
    /// Rises with every edit, which makes a walk that is under way worthless.
    edition: u64,
    stride: u64,
    /// The step of the present, and the time taken since it came there.
    effort: (u64, Duration),
    is_complete: bool,
    /// The first step that could not be sampled, because the world fails on the way to it.
    unreachable: Option<u64>,
    /// When the last walk ended, if it was waiting for a worker. That time counts as effort.
    waiting_since: Option<Instant>,
}

/// One piece of a sampler's work, and what has come of it.
struct Walk<W> {
    edition: u64,
    walker: Timeline<W>,
    samples: Samples,
    unreachable: Option<u64>,
    took: Duration,
    /// How many samples a worker has yet to give.
    awaited: usize,
}

impl<W: World + Send + 'static> Sampler<W> {
    pub fn new() -> Self {
        Self {
            samples: Samples::new(),
            walker: None,
            stepper: Stepper::new(),
            edition: 0,
            stride: 1,
            effort: (0, Duration::ZERO),
            is_complete: true,
            unreachable: None,
            waiting_since: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.is_complete && self.effort.1 < PATIENCE
    }

    /// Whether it can do nothing more until a worker has answered.
    pub fn awaits_answer(&self) -> bool {
        self.waiting_since.is_some()
    }

    pub fn forget_from(&mut self, step: u64) {
        self.samples.split_off(&step);
        self.edition += 1;
        (self.walker, self.unreachable, self.effort.1) = (None, None, Duration::ZERO);
        self.waiting_since = None;
    }

    /// Takes more of the missing samples, those of the future first.
    pub fn extend(&mut self, timeline: &Timeline<W>, span: RangeInclusive<u64>, share: Share) {
        let late = self.stepper.collect();
        self.keep(late);
        let stride = ((span.end() - span.start()) / MOST_SAMPLES + 1).next_power_of_two();
        if std::mem::replace(&mut self.stride, stride) < stride {
            self.samples.retain(|step, _| step.is_multiple_of(stride));
        }
        let now = timeline.step();
        if self.effort.0 != now {
            self.effort = (now, Duration::ZERO);
        }
        let future = self.missing(now, *span.end());
        let steps =
            if future.is_empty() { self.missing(timeline.first_step(), now) } else { future };
        self.is_complete = steps.is_empty();
        if !self.is_busy() || self.stepper.is_busy() {
            return;
        }
        // The present is a better start than a walker that has fallen behind it.
        let earliest = if now <= steps[0] { now } else { 0 };
        let walker = self.walker.take().filter(|it| (earliest..=steps[0]).contains(&it.step()));
        let (walker, edition) = (walker.unwrap_or_else(|| timeline.fork(steps[0])), self.edition);
        let prompt = self.stepper.run(share, move |allowance| {
            waiting::with_urgency(Urgency::Plot, || Walk::along(steps, walker, edition, allowance))
        });
        self.keep(prompt);
    }

    fn missing(&self, from: u64, to: u64) -> Vec<u64> {
        let multiples = (from.div_ceil(self.stride)..=to / self.stride).map(|it| it * self.stride);
        multiples
            .take_while(|&step| self.unreachable.is_none_or(|first| step < first))
            .filter(|step| !self.samples.contains_key(step))
            .collect()
    }

    fn keep(&mut self, walk: Option<Walk<W>>) {
        if let Some(walk) = walk.filter(|walk| walk.edition == self.edition) {
            self.samples.extend(walk.samples);
            self.unreachable = walk.unreachable.or(self.unreachable);
            let since =
                std::mem::replace(&mut self.waiting_since, (walk.awaited > 0).then(Instant::now));
            self.effort.1 += since.map_or(walk.took, |since| since.elapsed().min(LONGEST_WAIT));
            self.walker = Some(walk.walker);
        }
    }
}

impl<W: World> Walk<W> {
    /// Samples as many of `steps`, which must be in order, as there is time for.
    fn along(steps: Vec<u64>, mut walker: Timeline<W>, edition: u64, allowance: Allowance) -> Self {
        let (mut samples, mut unreachable, mut awaited) = (Samples::new(), None, 0);
        for step in steps {
            let has_arrived = allowance.walk(&mut walker, step);
            unreachable = walker.failure().map(|_| step);
            if has_arrived && unreachable.is_none() {
                match waiting::if_final(|| Sample::of(walker.present())) {
                    Some(sample) => drop(samples.insert(step, sample)),
                    None => awaited += 1,
                }
            }
            if !has_arrived
                || unreachable.is_some()
                || awaited == MOST_AWAITED
                || !allowance.remains()
            {
                break;
            }
        }
        Self { edition, walker, samples, unreachable, took: allowance.spent(), awaited }
    }
}

impl Sample {
    fn of(state: &impl World) -> Self {
        let values =
            state.measures().iter().map(|(_, it)| it.as_number().unwrap_or(f64::NAN)).collect();
        Self { values, has_ended: state.ending().is_some() }
    }
}

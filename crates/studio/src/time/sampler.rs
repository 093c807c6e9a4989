//! The measures over a span of steps, for the plot.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use ghostline_core::{Timeline, World};

use super::Allowance;

const MOST_SAMPLES: u64 = 1024;
/// With the present standing still, the plot stays unfinished rather than take longer.
const PATIENCE: Duration = Duration::from_secs(2);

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
    walker: Option<Timeline<W>>,
    stride: u64,
    /// The time taken since the present came to this step.
    effort: (u64, Duration),
    is_complete: bool,
    /// The first step that could not be sampled, because the world fails on the way to it.
    unreachable: Option<u64>,
}

impl<W: World> Sampler<W> {
    pub fn new() -> Self {
        let effort = (0, Duration::ZERO);
        Self {
            samples: Samples::new(),
            walker: None,
            stride: 1,
            effort,
            is_complete: true,
            unreachable: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.is_complete && self.effort.1 < PATIENCE
    }

    pub fn forget_from(&mut self, step: u64) {
        self.samples.split_off(&step);
        self.unreachable = None;
        (self.walker, self.effort.1) = (None, Duration::ZERO);
    }

    /// Takes more of the missing samples, those of the future first.
    pub fn extend(
        &mut self,
        timeline: &Timeline<W>,
        span: RangeInclusive<u64>,
        allowance: Allowance,
    ) {
        let stride = ((span.end() - span.start()) / MOST_SAMPLES + 1).next_power_of_two();
        if std::mem::replace(&mut self.stride, stride) < stride {
            self.samples.retain(|step, _| step.is_multiple_of(stride));
        }
        let now = timeline.step();
        if self.effort.0 != now {
            self.effort = (now, Duration::ZERO);
        }
        if self.effort.1 < PATIENCE {
            let multiples = |from: u64, to: u64| {
                (from.div_ceil(stride)..=to / stride).map(move |it| it * stride)
            };
            let mut wanted =
                multiples(now, *span.end()).chain(multiples(timeline.first_step(), now));
            self.is_complete = wanted.all(|step| {
                self.samples.contains_key(&step)
                    || self.unreachable.is_some_and(|first| step >= first)
                    || self.sample(timeline, step, allowance)
            });
            if !self.is_complete {
                self.effort.1 += allowance.spent();
            }
        }
    }

    /// Says whether there is time for another.
    fn sample(&mut self, timeline: &Timeline<W>, step: u64, allowance: Allowance) -> bool {
        let earliest = if timeline.step() <= step { timeline.step() } else { 0 };
        self.walker.take_if(|walker| !(earliest..=step).contains(&walker.step()));
        let walker = self.walker.get_or_insert_with(|| timeline.fork(step));
        let has_arrived = allowance.walk(walker, step);
        if walker.failure().is_some() {
            self.unreachable = Some(step);
            return allowance.remains();
        } else if !has_arrived {
            return false;
        }
        let state = walker.present();
        let values =
            state.measures().iter().map(|(_, it)| it.as_number().unwrap_or(f64::NAN)).collect();
        self.samples.insert(step, Sample { values, has_ended: state.ending().is_some() });
        allowance.remains()
    }
}

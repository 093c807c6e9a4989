//! Which steps an animation shows, and for how long.

use ghostline_core::{Budget, Failure, Fate, Timeline, Verdict, World};

use crate::{RecordError, Recording, scene::Scene};

pub const MOST_FRAMES: u64 = 100_000;
/// A longer run is sampled, unless the steps between frames are given.
const SENSIBLE_FRAMES: u64 = 600;
/// The most that browsers show of a GIF in a second.
const FASTEST_RATE: f64 = 50.0;
/// How long a run that ends in its fate rests there before it starts again.
const FINAL_PAUSE_SECONDS: f64 = 1.5;
/// How much to record of a world whose fate is unknown.
const OPEN_ENDED_SECONDS: f64 = 20.0;

/// A gun's output is taken to need no more steps than this for a unit, and is waited for no longer than the second.
const SLOWEST_OUTPUT: f64 = 32.0;
const LONGEST_WAIT: f64 = 1e6;

/// How a span of steps ends.
#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    /// In the state that it began with, which is therefore not shown twice.
    Loop,
    Fate,
    Cut,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    first: u64,
    span: u64,
    end: End,
    /// `None` spreads the frames evenly over the span.
    every: Option<u64>,
    pub frames: u64,
    seconds_per_frame: f64,
}

impl Plan {
    /// Also returns the fate, if the plan had to look for it.
    pub fn new<W: World>(
        timeline: &Timeline<W>,
        options: &Recording,
    ) -> Result<(Self, Option<Fate<()>>), RecordError> {
        let (mut first, own_speed) = (timeline.step(), timeline.present().stage().speed);
        let budget = options.budget(timeline.present());
        let fate = options.steps.is_none().then(|| stepped_fate(timeline, &budget)).transpose()?;
        let open_ended = (OPEN_ENDED_SECONDS * options.speed.unwrap_or(own_speed)) as u64;
        let steady_view =
            fate.as_ref().map(|fate| steady_view(timeline, fate, options)).transpose()?.flatten();
        let (span, end) = match &fate {
            _ if let Some((step, period)) = steady_view => {
                first = step;
                (period, End::Loop)
            }
            // Its period is too long to be shown.
            Some(Fate { verdict: Verdict::Cycle, period, .. })
                if period.is_none_or(|it| it > budget.steps) =>
            {
                (open_ended, End::Cut)
            }
            None => (options.steps.unwrap_or(0), End::Cut),
            Some(Fate { step: None, .. }) => (budget.steps, End::Cut),
            Some(fate) => match (fate.transient().map(|step| step - first), fate.period) {
                (Some(transient), _) if fate.verdict == Verdict::Grows => {
                    (transient.saturating_add(open_ended), End::Cut)
                }
                (Some(transient), _) if fate.verdict == Verdict::Settles => {
                    (transient.max(open_ended / 4), End::Fate)
                }
                (Some(0), Some(period)) => (period, End::Loop),
                (Some(transient), period) => {
                    (transient.saturating_add(period.map_or(0, |it| it - 1)), End::Fate)
                }
                (None, _) => (open_ended, End::Cut),
            },
        };
        let span = span.min(u64::MAX - first);

        let speed = options.speed.unwrap_or(own_speed);
        // A world's own speed gives way a little, so as to show every step.
        let round = if options.speed.is_some() { f64::ceil } else { f64::round };
        let for_speed = (round(speed / FASTEST_RATE) as u64).max(1);
        let every = options.every.unwrap_or(for_speed.max(span.div_ceil(SENSIBLE_FRAMES)));
        let frames = u128::from(span.div_ceil(every)) + u128::from(end != End::Loop);
        if frames > MOST_FRAMES.into() {
            return Err(RecordError::TooManyFrames(frames));
        }
        // A speed that was asked for holds. Otherwise leaving steps out is a way to go faster.
        let seconds_per_frame =
            if options.speed.is_some() { every } else { every.min(for_speed) } as f64 / speed;
        let every = if end == End::Loop { options.every } else { Some(every) };
        Ok((Self { first, span, end, every, frames: frames as u64, seconds_per_frame }, fate))
    }

    /// The step of each frame, and the seconds for which it shows.
    pub fn frames(self) -> impl Iterator<Item = (u64, f64)> {
        (0..self.frames).map(move |frame| {
            let offset = match self.every {
                Some(every) => frame.saturating_mul(every).min(self.span),
                None => {
                    (u128::from(frame) * u128::from(self.span) / u128::from(self.frames)) as u64
                }
            };
            let rests = self.end == End::Fate && frame + 1 == self.frames;
            (
                self.first + offset,
                self.seconds_per_frame + if rests { FINAL_PAUSE_SECONDS } else { 0.0 },
            )
        })
    }
}

/// What grows in one place looks periodic once its output has crossed the picture. Gives a step from which it does, and its period.
fn steady_view<W: World>(
    timeline: &Timeline<W>,
    fate: &Fate<()>,
    options: &Recording,
) -> Result<Option<(u64, u64)>, RecordError> {
    let (Verdict::Grows, Some(focus), Some(step), Some(period)) =
        (fate.verdict, fate.focus, fate.step, fate.period)
    else {
        return Ok(None);
    };
    let scene = Scene::new(timeline, [], Some(fate), options)?;
    let after = |laps: u64| {
        let mut later = timeline.clone();
        options.seek(&mut later, step.saturating_add(period.saturating_mul(laps))).map(|()| later)
    };
    // A view that the output has yet to reach stays the same too, so it is compared with a time when that is past.
    let way = focus.union(scene.camera.view.area);
    let last_lap =
        (way.width().max(way.height()) * SLOWEST_OUTPUT).min(LONGEST_WAIT) as u64 / period + 1;
    let last = after(last_lap)?;
    for laps in (0..last_lap.ilog2()).map(|power| 1 << power).chain([last_lap]) {
        let first = after(laps)?;
        if scene.shows_alike(&first, &last) && scene.shows_alike(&first, &after(laps + 1)?) {
            return Ok(Some((first.step(), period)));
        }
    }
    Ok(None)
}

/// A closed form has no steps to show, so it stands only if stepping does not get that far.
fn stepped_fate<W: World>(timeline: &Timeline<W>, budget: &Budget) -> Result<Fate<()>, Failure> {
    let mut scout = timeline.clone();
    let own = scout.seek_fate(budget).map(drop);
    scout.check()?;
    if own.step.is_some() {
        return Ok(own);
    }
    let stepped = timeline.clone().seek_fate_by(budget, Fate::search).map(drop);
    Ok(if stepped.transient().is_some() { stepped } else { own })
}

use std::ops::RangeInclusive;
use std::time::Duration;

use ghostline_core::waiting::{self, Urgency};
use ghostline_core::{Fate, Forecast, ForecastScout, GhostStyle, Ghosts, Measures, World};
use web_time::Instant;

use super::fate::FateSearch;
use super::sampler::{Sampler, Samples};
use super::{SelectionFate, Session, Share, Stepper};
use crate::futures::{Fans, PinnedRecipe};

/// What the ghosts and the plot may each take of a frame while things move, and while they do not.
const IN_MOTION: [Duration; 2] = [Duration::from_micros(2000), Duration::from_micros(400)];
const AT_REST: [Duration; 2] = [Duration::from_millis(7), Duration::from_millis(5)];
/// Measures that take longer than this wait for the end of a drag, and so does their plot.
const SLOW_MEASURES: Duration = Duration::from_millis(4);
/// The timeline runs on for at least this long past the furthest step that was visited.
const SECONDS_AHEAD: f64 = 8.0;
/// The timeline stretches to at most this many times its length, to take in the fate.
const MOST_STRETCH: u64 = 64;

/// All that is known about the future of a session: its ghosts, its measures and its fate.
pub struct Lookahead<W> {
    pub shows_ghosts: bool,
    /// The steps to the farthest ghost.
    pub reach: u32,
    /// The most ghosts that there are within reach.
    pub count: u32,
    pub style: GhostStyle,
    pub fate: FateSearch,
    pub selection_fate: Option<SelectionFate<W>>,
    pub pinned: Option<Pinned<W>>,
    pub fans: Fans<W>,
    /// While the present races on, its ghosts and its plot would only take its time.
    pub is_resting: bool,
    forecast: Option<(Ghosts, Forecast<W>)>,
    /// Extends every forecast: the present's, the pinned one and the fan's. It also says whether that was final.
    stepper: Stepper<(Vec<ForecastScout<W>>, bool)>,
    /// Whether the forecasts rest on provisional answers. They are shown, and made anew in the next frame.
    is_provisional: bool,
    sampler: Sampler<W>,
    measures: PresentMeasures,
    waits_to_measure: bool,
    /// Whether a worker has yet to give the measures of the present.
    awaits_measures: bool,
    span: RangeInclusive<u64>,
    furthest: u64,
    version: u64,
}

/// The measures of the present, which are taken again only when that changes.
#[derive(Default)]
struct PresentMeasures {
    values: Measures,
    /// The session's version that they are for.
    version: Option<u64>,
    /// Whether this world's have ever been slow to take.
    are_slow: bool,
}

/// A future as it was once, to compare others with.
pub struct Pinned<W> {
    pub present: W,
    pub forecast: Forecast<W>,
    pub recipe: PinnedRecipe,
    pub samples: Samples,
    pub fate: Option<Fate<()>>,
    /// Whether the studio pinned it by itself, as the future from before the world's code was edited.
    pub is_former: bool,
    /// Differs from that of every other picture of a pinned future.
    pub version: u64,
}

impl<W: World> Pinned<W> {
    /// A former future stays as far as it had got. Its code may have been edited because a step never ends.
    fn is_growing(&self) -> bool {
        !self.is_former && !self.forecast.is_complete()
    }
}

impl<W: World + Send + 'static> Lookahead<W> {
    pub fn new(session: &Session<W>) -> Self {
        let Ghosts { count, every, style, .. } = session.present().ghosts();
        let step = session.timeline().step();
        Self {
            shows_ghosts: true,
            reach: count.saturating_mul(every.max(1)),
            count,
            style,
            fate: FateSearch::new(),
            selection_fate: None,
            pinned: None,
            fans: Fans::new([]),
            is_resting: false,
            forecast: None,
            stepper: Stepper::new(),
            is_provisional: false,
            sampler: Sampler::new(),
            measures: Default::default(),
            waits_to_measure: false,
            awaits_measures: false,
            span: step..=step,
            furthest: step,
            version: 0,
        }
    }

    pub fn ghosts(&self) -> Ghosts {
        let every = self.reach.div_ceil(self.count.max(1)).max(1);
        Ghosts::new(self.reach / every, every).style(self.style)
    }

    pub fn forecast(&self) -> Option<&Forecast<W>> {
        self.forecast.as_ref().map(|(_, forecast)| forecast)
    }

    /// Rises whenever the forecast has something else to draw.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn measures(&self) -> &Measures {
        &self.measures.values
    }

    /// Brings the [`measures`](Self::measures) up to date, unless that would hold up a drag on the canvas.
    pub fn measure(&mut self, session: &Session<W>, is_dragging: bool) {
        let PresentMeasures { version, are_slow, .. } = self.measures;
        (self.waits_to_measure, self.awaits_measures) = (is_dragging && are_slow, false);
        if version != Some(session.version()) && !self.waits_to_measure {
            let began = Instant::now();
            let measures = waiting::if_final(|| session.present().measures());
            self.awaits_measures = measures.is_none();
            let Some(measures) = measures else { return };
            let are_slow = are_slow || began.elapsed() > SLOW_MEASURES;
            self.measures =
                PresentMeasures { values: measures, version: Some(session.version()), are_slow };
        }
    }

    pub fn samples(&self) -> &Samples {
        &self.sampler.samples
    }

    /// The steps that the timeline shows.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.span.clone()
    }

    /// The step at which the fate begins, if that is known.
    pub fn fate_step(&self) -> Option<u64> {
        self.fate.found.as_ref()?.transient()
    }

    /// Whether the world's fate is still being looked for, and whether the selection's is.
    pub fn is_searching(&self) -> [bool; 2] {
        [self.fate.is_busy(), self.selection_fate.as_ref().is_some_and(SelectionFate::is_busy)]
    }

    /// Whether the plot is waiting for a worker.
    pub fn awaits_answer(&self) -> bool {
        self.awaits_measures || (self.sampler.is_busy() && self.sampler.awaits_answer())
    }

    /// Whether the next frame would work out more.
    pub fn wants_frames(&self) -> bool {
        waiting::with_urgency(Urgency::Future, || {
            (self.sampler.is_busy() && !self.waits_to_measure && !self.awaits_answer())
                || !self.fans.is_complete()
                || self.forecast().is_some_and(|forecast| !forecast.is_complete())
                || self.pinned.as_ref().is_some_and(Pinned::is_growing)
        })
    }

    pub fn toggle_pin(&mut self, session: &Session<W>) {
        let shown = session.shown();
        let afresh = || Forecast::new(shown.fork(shown.step()), self.ghosts());
        self.pinned = self.pinned.is_none().then(|| Pinned {
            present: shown.present().clone(),
            forecast: self.forecast().cloned().unwrap_or_else(afresh),
            recipe: (session.timeline().inputs().to_vec(), shown.step(), self.ghosts()),
            samples: self.sampler.samples.clone(),
            fate: self.fate.found.clone().filter(|_| !self.fate.is_busy()),
            is_former: false,
            version: self.version,
        });
        self.version += 1;
    }

    /// Prepares for the code of `session` to change. The future so far stays on show, unless the user has pinned
    /// another.
    pub fn before_reload(&mut self, session: &Session<W>) {
        if self.pinned.as_ref().is_none_or(|pinned| pinned.is_former) {
            self.pinned = None;
            self.toggle_pin(session);
            if let Some(pinned) = &mut self.pinned {
                pinned.is_former = true;
            }
        }
    }

    pub fn look_as_far_as(&mut self, Ghosts { count, every, .. }: Ghosts) {
        (self.reach, self.count) = (count.saturating_mul(every.max(1)), count);
    }

    pub fn busy_for(&self) -> Duration {
        self.stepper.busy_for()
    }

    /// Catches up with `session`, as far as one frame allows. Under a pointer that `is_held` the
    /// span stays as it is.
    pub fn update(
        &mut self,
        session: &mut Session<W>,
        is_playing: bool,
        is_held: bool,
        grace: Duration,
        context: &egui::Context,
    ) {
        if let Some(step) = session.take_change() {
            self.forecast = None;
            self.sampler.forget_from(step);
            self.fate.restart();
        }
        let is_held = is_held || session.preview_base().is_some();
        let [for_ghosts, for_plot] = if is_playing || is_held { IN_MOTION } else { AT_REST };
        if std::mem::take(&mut self.is_provisional) {
            self.forecast = None;
            self.fans.outdate();
        }
        waiting::with_urgency(Urgency::Future, || self.renew_forecasts(session));
        let for_ghosts = if self.fans.all().is_empty() { for_ghosts } else { AT_REST[0] };
        let for_ghosts = Share { length: for_ghosts, grace };
        waiting::with_urgency(Urgency::Future, || self.send_scouts(for_ghosts));
        // A second worker would only slow down the one that the user is waiting for.
        if !self.is_provisional && !self.awaits_measures {
            self.fate.update(session.shown(), context);
        }
        self.furthest = self.furthest.max(session.target());
        if !is_held || self.furthest > *self.span.end() {
            self.span = self.fitting_span(session);
        }
        if self.measures().iter().next().is_some()
            && !self.waits_to_measure
            && !self.is_resting
            && !self.awaits_measures
        {
            self.sampler.extend(session.shown(), self.span(), Share { length: for_plot, grace });
        }
        // They have been at work beside the plot's thread.
        let scouts = self.stepper.finish(for_ghosts);
        waiting::with_urgency(Urgency::Future, || self.follow(scouts));
    }

    /// Makes the forecasts look ahead from the present, and keeps what they know already if it still holds.
    fn renew_forecasts(&mut self, session: &Session<W>) {
        self.fans.update(session.present(), session.shown(), session.version(), self.reach);
        let (shown, ghosts) = (session.shown(), self.ghosts());
        let now = shown.step();
        let is_current =
            |(own, forecast): &(Ghosts, Forecast<W>)| *own == ghosts && forecast.now() == now;
        if !self.shows_ghosts || self.is_resting || self.fans.hide_the_ghosts_of(shown.present()) {
            self.forecast = None;
        } else if !self.forecast.as_ref().is_some_and(is_current) {
            self.forecast.take_if(|(own, forecast)| *own != ghosts || !forecast.move_on(now));
            self.forecast.get_or_insert_with(|| (ghosts, Forecast::new(shown.fork(now), ghosts)));
            self.version += 1;
        }
    }

    fn send_scouts(&mut self, share: Share) {
        let late = self.stepper.collect();
        self.follow(late);
        if self.stepper.is_busy() {
            return;
        }
        let mut scouts: Vec<_> = self.unfinished().map(|forecast| forecast.scout()).collect();
        if !scouts.is_empty() {
            let prompt = self.stepper.begin(share, move |allowance| {
                let extend =
                    || scouts.iter_mut().for_each(|scout| scout.extend(|| allowance.remains()));
                let is_final =
                    waiting::with_urgency(Urgency::Future, || waiting::attempt(extend).1);
                (scouts, is_final)
            });
            self.follow(prompt);
        }
    }

    /// Gives each scout to its forecast, unless that has been replaced in the meantime.
    fn follow(&mut self, result: Option<(Vec<ForecastScout<W>>, bool)>) {
        let Some((scouts, is_final)) = result else { return };
        self.is_provisional |= !is_final;
        self.version += 1;
        if let Some(pinned) = self.pinned.as_mut().filter(|it| it.is_growing()) {
            pinned.version = self.version;
            self.version += 1;
        }
        self.fans.version += 1;
        for scout in scouts {
            if let Some(forecast) = self.unfinished().find(|forecast| scout.continues(forecast)) {
                forecast.follow(scout);
            }
        }
    }

    fn unfinished(&mut self) -> impl Iterator<Item = &mut Forecast<W>> {
        let own = self.forecast.iter_mut().map(|(_, forecast)| forecast);
        let pinned = self.pinned.iter_mut().filter(|it| it.is_growing()).map(|it| &mut it.forecast);
        let fanned = self.fans.forecasts();
        own.chain(pinned).chain(fanned).filter(|forecast| !forecast.is_complete())
    }

    fn fitting_span(&self, session: &Session<W>) -> RangeInclusive<u64> {
        let timeline = session.timeline();
        let first = timeline.first_step();
        let last = timeline.inputs().last().map_or(first, |&(step, _)| step).max(self.furthest);
        let ahead =
            ((SECONDS_AHEAD * timeline.present().stage().speed) as u64).max(self.reach.into());
        let length = (last - first).saturating_add(ahead.max(1));
        let with_fate = self
            .fate_step()
            .map(|step| step.saturating_sub(first))
            .map(|it| it.saturating_add(it / 6));
        let with_fate = with_fate.filter(|&stretched| stretched / MOST_STRETCH <= length);
        first..=first.saturating_add(length.max(with_fate.unwrap_or(0)))
    }
}

use std::ops::RangeInclusive;
use std::time::Duration;

use ghostline_core::{Fate, Forecast, GhostStyle, Ghosts, World};

use super::sampler::{Sampler, Samples};
use super::{Allowance, Fan, Session, fate::FateSearch};

/// What the ghosts and the plot may each take of a frame while things move, and while they do not.
const IN_MOTION: [Duration; 2] = [Duration::from_micros(2000), Duration::from_micros(400)];
const AT_REST: [Duration; 2] = [Duration::from_millis(7), Duration::from_millis(5)];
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
    pub pinned: Option<Pinned<W>>,
    /// While there is one, it stands in for the ghosts.
    pub fan: Option<Fan<W>>,
    forecast: Option<(Ghosts, Forecast<W>)>,
    sampler: Sampler<W>,
    span: RangeInclusive<u64>,
    furthest: u64,
    version: u64,
}

/// A future as it was once, to compare others with.
pub struct Pinned<W> {
    pub present: W,
    pub forecast: Forecast<W>,
    pub samples: Samples,
    pub fate: Option<Fate<()>>,
    /// Differs from that of every other picture of a pinned future.
    pub version: u64,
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
            pinned: None,
            fan: None,
            forecast: None,
            sampler: Sampler::new(),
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

    /// Whether the next frame would work out more.
    pub fn wants_frames(&self) -> bool {
        let pinned = self.pinned.as_ref().map(|pinned| &pinned.forecast);
        self.sampler.is_busy()
            || self.fan.as_ref().is_some_and(|fan| !fan.is_complete())
            || self.forecast().into_iter().chain(pinned).any(|it| !it.is_complete())
    }

    pub fn toggle_pin(&mut self, session: &Session<W>) {
        let shown = session.shown();
        let afresh = || Forecast::new(shown.fork(shown.step()), self.ghosts());
        self.pinned = self.pinned.is_none().then(|| Pinned {
            present: shown.present().clone(),
            forecast: self.forecast().cloned().unwrap_or_else(afresh),
            samples: self.sampler.samples.clone(),
            fate: self.fate.found.clone().filter(|_| !self.fate.is_busy()),
            version: self.version,
        });
        self.version += 1;
    }

    /// Catches up with `session`, as far as one frame allows. Under a pointer that `is_held` the
    /// span stays as it is.
    pub fn update(
        &mut self,
        session: &mut Session<W>,
        is_playing: bool,
        is_held: bool,
        context: &egui::Context,
    ) {
        if let Some(step) = session.take_change() {
            self.forecast = None;
            self.sampler.forget_from(step);
            self.fate.restart();
        }
        let is_held = is_held || session.preview_base().is_some();
        let [for_ghosts, for_plot] = if is_playing || is_held { IN_MOTION } else { AT_REST };
        self.extend_forecasts(session, Allowance::from_now(for_ghosts));
        let declared = session.present().parameters();
        self.fan.take_if(|fan| declared.iter().all(|(parameter, _)| parameter.name != fan.name()));
        if let Some(fan) = &mut self.fan {
            fan.update(session, self.reach, Allowance::from_now(AT_REST[0]));
        }
        self.fate.update(session.shown(), context);
        self.furthest = self.furthest.max(session.target());
        if !is_held || self.furthest > *self.span.end() {
            self.span = self.fitting_span(session);
        }
        if session.present().measures().iter().next().is_some() {
            self.sampler.extend(session.shown(), self.span(), Allowance::from_now(for_plot));
        }
    }

    fn extend_forecasts(&mut self, session: &Session<W>, allowance: Allowance) {
        let (shown, ghosts) = (session.shown(), self.ghosts());
        let now = shown.step();
        let is_current =
            |(own, forecast): &(Ghosts, Forecast<W>)| *own == ghosts && forecast.now() == now;
        if !self.shows_ghosts || self.fan.is_some() {
            self.forecast = None;
        } else if !self.forecast.as_ref().is_some_and(|it| is_current(it) && it.1.is_complete()) {
            self.forecast.take_if(|(own, forecast)| *own != ghosts || !forecast.move_on(now));
            let (_, forecast) = self
                .forecast
                .get_or_insert_with(|| (ghosts, Forecast::new(shown.fork(now), ghosts)));
            forecast.extend(|| allowance.remains());
            self.version += 1;
        }
        if let Some(pinned) = self.pinned.as_mut().filter(|pinned| !pinned.forecast.is_complete()) {
            pinned.forecast.extend(|| allowance.remains());
            pinned.version = self.version;
            self.version += 1;
        }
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

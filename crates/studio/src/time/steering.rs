//! Dragging a ghost: finds the values of the fanned parameters that bring it to the pointer, and sets them.

use std::collections::BTreeMap;

use ghostline_core::solve::{Enough, Search, Span, Values};
use ghostline_core::{Input, Point, World, distance, waiting};

use super::{Allowance, Session, Share, Stepper, after};
use crate::notices::Notices;

/// How many values a search tries first, with one fanned parameter and with two. Where each puts the
/// ghost is worked out once for the whole drag.
const SAMPLES: [usize; 2] = [128, 256];
/// A search stops once the ghost is within this many points of the screen from the pointer.
const NEAR_ENOUGH: f64 = 0.3;
/// A ghost that stays farther from the pointer than this many points is marked as out of reach.
const REACHED_WITHIN: f64 = 4.0;

/// Where a drag of the future began, and on which ghost or curve.
#[derive(Clone)]
pub struct DragStart {
    pub at: Point,
    pub part: Part,
}

#[derive(Clone)]
pub enum Part {
    /// The one that is so many steps ahead.
    Ghost(u64),
    /// The curve of the fan's variant that this input gives, which is so many steps long.
    Curve(Input, u32),
}

/// A drag of a ghost, until its last search has ended.
pub struct Steering<W> {
    pub target: Point,
    pub is_released: bool,
    /// Where the ghost is now, and whether no value brings it to the target.
    pub reached: Option<(Point, bool)>,
    /// There is none while the stepper has it.
    aim: Option<Aim<W>>,
    applied: Values,
    stepper: Stepper<Aim<W>>,
}

/// All the work of a drag, which may take any time and so is done in pieces.
struct Aim<W> {
    /// As it was before the drag.
    present: W,
    spans: Vec<Span>,
    drag_start: DragStart,
    /// How many steps ahead the ghost is, and which of its positions is held.
    held: Option<(u64, usize)>,
    places: BTreeMap<Values, Option<Point>>,
    /// The values that have come nearest, of which there are none while the world's own do, and their place.
    best: (Values, Point),
    target: Point,
    /// The size of a point of the screen.
    pixel: f64,
    search: Option<Search>,
    pending: Vec<Values>,
    is_done: bool,
}

impl<W: World + Send + 'static> Steering<W> {
    pub fn new(present: &W, spans: Vec<Span>, drag_start: DragStart, pixel: f64) -> Self {
        let (target, (held, places, search, pending, is_done)) =
            (drag_start.at, Default::default());
        let (present, best) = (present.clone(), (Vec::new(), target));
        let aim = Aim {
            present,
            spans,
            drag_start,
            held,
            places,
            best,
            target,
            pixel,
            search,
            pending,
            is_done,
        };
        Self {
            target,
            is_released: false,
            reached: None,
            aim: Some(aim),
            applied: Vec::new(),
            stepper: Stepper::new(),
        }
    }

    /// Searches a little further, and gives the best values to the `session`. Says whether the drag goes on.
    pub fn update(
        &mut self,
        session: &mut Session<W>,
        share: Share,
        notices: &mut Notices,
    ) -> bool {
        let Some(mut aim) = self.aim.take().or_else(|| self.stepper.collect()) else { return true };
        if aim.target != self.target {
            (aim.target, aim.search, aim.pending, aim.is_done) =
                (self.target, None, Vec::new(), false);
        }
        if !aim.is_done {
            self.apply(&aim, session, notices);
            let work = move |allowance| aim.worked_on(allowance);
            let Some(worked) = self.stepper.run(share, work) else { return true };
            aim = worked;
        }
        self.apply(&aim, session, notices);
        let has_ended = self.is_released && aim.is_done;
        if has_ended && aim.misses() {
            let ranges = Vec::from_iter(aim.spans.iter().map(Span::to_string)).join(" and ");
            notices.warn(format_args!(
                "No value brings it there at that moment, with {ranges}. This is the nearest."
            ));
        }
        self.aim = Some(aim);
        !has_ended
    }

    /// Whether the next frame would search further.
    pub fn is_busy(&self) -> bool {
        self.is_released
            || self.aim.as_ref().is_none_or(|aim| !aim.is_done || aim.target != self.target)
    }

    fn apply(&mut self, aim: &Aim<W>, session: &mut Session<W>, notices: &mut Notices) {
        self.reached = aim.held.map(|_| (aim.best.1, aim.misses()));
        if self.applied != aim.best.0 {
            self.applied.clone_from(&aim.best.0);
            session.edit(aim.inputs(&self.applied), notices);
        }
    }
}

impl<W: World> Aim<W> {
    fn inputs(&self, values: &Values) -> Vec<Input> {
        self.spans.iter().zip(values).map(|(span, value)| Input::set(&span.name, value)).collect()
    }

    fn misses(&self) -> bool {
        self.is_done && distance(self.best.1, self.target) > REACHED_WITHIN * self.pixel
    }

    fn worked_on(mut self, allowance: Allowance) -> Self {
        if self.held.is_none() {
            let Some(held) = waiting::if_final(|| self.find_hold()) else { return self };
            self.held = Some(held);
            let Some(own) = waiting::if_final(|| self.place(&Vec::new())) else {
                return Self { held: None, ..self };
            };
            self.best.1 = own.unwrap_or(self.best.1);
        }
        let samples = SAMPLES[usize::from(self.spans.len() > 1)];
        let fresh = || Search::new(self.spans.clone(), Enough::AnyZero, samples);
        let mut search = self.search.take().unwrap_or_else(fresh);
        // The values for which a worker has yet to answer.
        let mut awaited = Vec::new();
        while !self.is_done && (awaited.is_empty() || !self.pending.is_empty()) {
            let Some(values) = self.pending.pop() else {
                self.pending = search.batch();
                self.is_done = self.pending.is_empty();
                continue;
            };
            let is_new = !self.places.contains_key(&values);
            let (place, is_final) = waiting::attempt(|| self.place(&values));
            if !is_final {
                awaited.push(values);
            } else if let Some(place) = place {
                let gap = distance(place, self.target);
                search.record(&values, (gap - NEAR_ENOUGH * self.pixel).max(0.0));
                if gap < distance(self.best.1, self.target) {
                    self.best = (values, place);
                }
            }
            if is_new && !allowance.remains() {
                break;
            }
        }
        self.pending.extend(awaited.into_iter().rev());
        Self { search: Some(search), ..self }
    }

    /// The moment and the position that are nearest to where the drag began, of those that the dragged part has.
    fn find_hold(&self) -> (u64, usize) {
        let (variant, moments) = match &self.drag_start.part {
            Part::Ghost(ahead) => (None, *ahead..=*ahead),
            Part::Curve(input, reach) => (Some(input.clone()), 1..=u64::from(*reach)),
        };
        let mut state =
            after(&self.present, variant.as_slice()).unwrap_or_else(|_| self.present.clone());
        state.advance(*moments.start());
        let mut nearest = (f64::INFINITY, (*moments.start(), 0));
        for ahead in moments {
            for (index, position) in state.positions().into_iter().enumerate() {
                let gap = distance(position, self.drag_start.at);
                nearest = if gap < nearest.0 { (gap, (ahead, index)) } else { nearest };
            }
            state.step();
        }
        nearest.1
    }

    fn place(&mut self, values: &Values) -> Option<Point> {
        if let Some(&known) = self.places.get(values) {
            return known;
        }
        let (ahead, index) = self.held?;
        let place = waiting::if_final(|| {
            let mut state = after(&self.present, &self.inputs(values)).ok()?;
            state.advance(ahead);
            let (positions, failure) = (state.positions(), state.failure());
            positions.get(index).copied().filter(|_| failure.is_none())
        })?;
        self.places.insert(values.clone(), place);
        place
    }
}

//! The `World` that the page has in place of the real one.

use std::sync::Arc;

use ghostline_core::abilities::{Abilities, Annotated, BeforePaste, Clipboard, Console, Playable};
use ghostline_core::waiting::{self, Urgency};
use ghostline_core::wire::{self, Wire};
use ghostline_core::{
    Action, Budget, Failure, Fate, Game, Ghost, Ghosts, Glide, Input, InputError, Measures,
    Parameter, Picture, Point, Rect, Stage, Tool, Value, Verdict, View, World,
};
use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use crate::link::{Link, Question};
use crate::place::{Fork, Place};
use crate::protocol::{Outline, Query, Subject};

/// Stands for an answer that has yet to come, or never will.
pub const UNANSWERED: &str = "the worker has not answered";
/// A view that is narrower than this many pixels is a probe for what lies under the pointer, for which an
/// earlier picture would be no use.
const WIDEST_PROBE: f64 = 32.0;
/// A drag of a ghost sets two parameters in turn.
const LATEST_SETTINGS: usize = 2;

#[derive(Clone)]
pub struct StandIn {
    pub link: Arc<Link>,
    pub outline: Arc<Outline>,
    /// The place of the state that the outline has the JSON of.
    pub start: Place,
    pub place: Place,
}

impl StandIn {
    /// Asks for all that a studio needs to have some answer to from its first frame on.
    pub fn ask_for_declarations(&self) {
        let _ = (self.stage(), self.ghosts(), self.parameters(), self.actions(), self.tools());
        let _ = (self.game(), self.focus(), self.positions(), self.measures());
    }

    pub fn picture(&self, subject: Subject, others: &[&Place], view: &View) -> Picture {
        let series = match &subject {
            Subject::Present => "present",
            Subject::Ghost(_) => "ghost",
            Subject::Ghosts(_) => "ghosts",
            Subject::Outlook => "outlook",
            Subject::PointedAt(_) => "pointed at",
            Subject::Layer(name) => name,
        };
        // The palette tells a fan's variants, a pinned future and a preview apart.
        let topic = (view.area.width() * view.scale > WIDEST_PROBE)
            .then(|| xxh3_64(&wire::encode(&(series.to_owned(), view.palette, view.theme))));
        let (query, places) = (Query::Picture(subject, *view), &[&[&self.place], others].concat());
        self.link.ask(Question { query, places, topic }).unwrap_or_default()
    }

    fn ask<Answer: Wire>(&self, query: Query) -> Option<Answer> {
        self.link.ask(Question { query, places: &[&self.place], topic: None })
    }

    /// For what seldom differs between states. The present's answer will do for the states ahead of it.
    fn declared<Answer: Wire>(&self, query: Query) -> Option<Answer> {
        let topic = xxh3_64(&wire::encode(&query));
        match waiting::urgency() {
            Urgency::Present => {
                self.link.ask(Question { query, places: &[&self.place], topic: Some(topic) })
            }
            Urgency::Future | Urgency::Plot => self.link.recall(topic),
        }
    }

    fn status(&self) -> (Option<Failure>, Option<Verdict>) {
        self.ask(Query::Status).unwrap_or_default()
    }
}

impl World for StandIn {
    fn step(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, steps: u64) {
        self.advance_while(steps, &mut |_| true);
    }

    fn advance_while(&mut self, steps: u64, _: &mut dyn FnMut(u64) -> bool) -> u64 {
        let address = &mut self.place.address;
        let taken = steps.min(self.link.length_of(address.branch).saturating_sub(address.steps));
        *address = address.later(taken);
        taken
    }

    /// The world may refuse it later. It then does nothing, like an impossible input in a timeline.
    fn apply(&mut self, input: &Input) -> Result<(), InputError> {
        let edited = self.place.after(input);
        if let Some(reason) = self.link.refusal(edited.address.branch) {
            return Err(InputError::Refused(reason));
        }
        self.place = edited;
        Ok(())
    }

    fn draw(&self, view: &View) -> Picture {
        self.picture(Subject::Present, &[], view)
    }

    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        self.picture(Subject::Ghost(ghost), &[], view)
    }

    fn draw_ghosts(&self, ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
        let (ghosts, places): (Vec<_>, Vec<_>) =
            ghosts.map(|(ghost, state)| ((ghost, state.place.address), state.place)).unzip();
        let draw = || self.picture(Subject::Ghosts(ghosts), &Vec::from_iter(&places), view);
        waiting::with_urgency(Urgency::Future, draw)
    }

    fn outlook(&self, view: &View) -> Picture {
        waiting::with_urgency(Urgency::Future, || self.picture(Subject::Outlook, &[], view))
    }

    fn name(&self) -> &'static str {
        self.outline.kind
    }

    fn footprint(&self) -> usize {
        self.outline.size
    }

    fn failure(&self) -> Option<Failure> {
        self.link.refusal(self.place.root).map(Failure::new).or_else(|| self.status().0)
    }

    fn ending(&self) -> Option<Verdict> {
        self.status().1
    }

    /// A search needs the real world, so it is given a [document](crate::write_document) instead.
    fn fate(&self, _: &Budget) -> Fate<Self> {
        Fate::at(0, Verdict::Unknown, self.clone())
    }

    fn stage(&self) -> Stage {
        self.declared(Query::Stage).unwrap_or_default()
    }

    fn ghosts(&self) -> Ghosts {
        self.declared(Query::Ghosts).unwrap_or(Ghosts::new(0, 1))
    }

    /// A value that has just been set is shown at once, or its slider would jump back under the pointer.
    fn parameters(&self) -> Vec<(Parameter, Value)> {
        let (known, is_final) = waiting::attempt(|| self.declared(Query::Parameters));
        let mut all: Vec<(Parameter, Value)> = known.unwrap_or_default();
        let latest: Vec<_> =
            self.place.branches().take(if is_final { 0 } else { LATEST_SETTINGS }).collect();
        for branch in latest.into_iter().rev() {
            if let Fork::Edit(_, Input::Set(name, typed)) = &branch.fork
                && let Some((parameter, value)) = all.iter_mut().find(|(it, _)| it.name == name)
                && let Ok(set) = parameter.parse(typed)
            {
                *value = set;
            }
        }
        all
    }

    fn actions(&self) -> Vec<Action> {
        self.declared(Query::Actions).unwrap_or_default()
    }

    fn tools(&self) -> Vec<Tool> {
        self.declared(Query::Tools).unwrap_or_default()
    }

    fn focus(&self) -> Option<Rect> {
        self.declared(Query::Focus)?
    }

    fn positions(&self) -> Vec<Point> {
        self.declared(Query::Positions).unwrap_or_default()
    }

    fn glides(&self) -> Vec<Vec<Glide>> {
        self.ask(Query::Glides).unwrap_or_default()
    }

    fn measures(&self) -> Measures {
        self.ask(Query::Measures).unwrap_or_default()
    }

    fn summary(&self) -> Measures {
        self.ask(Query::Summary).unwrap_or_default()
    }

    fn describe(&self, at: Point) -> Option<String> {
        self.ask(Query::Describe(at))?
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities {
            playable: Some(self),
            annotated: Some(self),
            console: Some(self),
            clipboard: Some(self),
            ..Abilities::default()
        }
    }
}

impl Playable for StandIn {
    fn game(&self) -> Option<Game> {
        self.declared(Query::Game)?
    }

    fn level(&self) -> Option<String> {
        self.ask(Query::Level)?
    }
}

impl Annotated for StandIn {
    fn pointed_at(&self, at: Point, view: &View) -> Picture {
        waiting::with_urgency(Urgency::Future, || self.picture(Subject::PointedAt(at), &[], view))
    }

    fn label_of(&self, measure: &str) -> Option<(&'static str, &'static str)> {
        self.declared(Query::LabelOf(measure.to_owned()))?
    }
}

impl Console for StandIn {
    fn printed(&self) -> String {
        self.ask(Query::Printed).unwrap_or_default()
    }
}

impl Clipboard for StandIn {
    fn parts_of(&self, area: Rect) -> Vec<Rect> {
        self.declared(Query::PartsOf(area)).unwrap_or_else(|| vec![area])
    }

    fn try_copy(&self, area: Rect) -> Result<String, InputError> {
        self.ask(Query::Copy(area)).unwrap_or_else(|| Err(InputError::refused(UNANSWERED)))
    }

    fn before_paste(&self, text: &str) -> Result<BeforePaste, InputError> {
        self.ask(Query::BeforePaste(text.to_owned())).unwrap_or(Ok(None))
    }
}

/// Different ways may lead to equal states, which only the worker can tell.
impl PartialEq for StandIn {
    fn eq(&self, other: &Self) -> bool {
        let (query, places) = (Query::Equals(other.place.address), &[&self.place, &other.place]);
        Arc::ptr_eq(&self.link, &other.link)
            && self.place.root == other.place.root
            && (self.place.address == other.place.address
                || self.link.ask(Question { query, places, topic: None }).unwrap_or(false))
    }
}

impl Serialize for StandIn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.place.address != self.start.address {
            return Err(ser::Error::custom("only the start of this world is at hand"));
        }
        let start: &RawValue =
            serde_json::from_str(&self.outline.start).map_err(ser::Error::custom)?;
        start.serialize(serializer)
    }
}

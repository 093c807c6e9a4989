//! The fate of what is selected, if that were alone in the world.

use ghostline_core::{Fate, Input, Rect, Timeline, World};

use super::fate::FateSearch;
use super::{Session, after};

pub struct SelectionFate<W> {
    /// What it was made for: the area, and the session's revision and step.
    area: Rect,
    moment: (u64, u64),
    /// The selection alone, or why it cannot be had.
    alone: Result<(Timeline<W>, FateSearch), String>,
}

impl<W: World + Send + 'static> SelectionFate<W> {
    /// Keeps `own` up to date with the `selected` area. While things are `in_motion`, it stays as it is.
    pub fn update(
        own: &mut Option<Self>,
        selected: Option<Rect>,
        session: &Session<W>,
        in_motion: bool,
        context: &egui::Context,
    ) {
        let moment = (session.revision(), session.timeline().step());
        own.take_if(|own| Some(own.area) != selected || (own.moment != moment && !in_motion));
        if own.is_none() && !context.input(|input| input.pointer.any_down()) {
            *own = selected.and_then(|area| Self::of(area, session.present(), moment));
        }
        if let Some(Self { alone: Ok((timeline, search)), .. }) = own {
            search.update(timeline, context);
        }
    }

    fn of(area: Rect, world: &W, moment: (u64, u64)) -> Option<Self> {
        let action = world.actions().into_iter().find(|action| action.isolates)?;
        let alone = after(world, &[Input::ActionIn(action.name.to_owned(), area)])
            .map_err(|error| error.to_string());
        Some(Self {
            area,
            moment,
            alone: alone.map(|alone| (Timeline::starting_at(moment.1, alone), FateSearch::new())),
        })
    }

    pub fn is_busy(&self) -> bool {
        self.alone.as_ref().is_ok_and(|(_, search)| search.is_busy())
    }

    /// `None` until the search has an answer.
    pub fn found(&self) -> Option<Result<&Fate<()>, &str>> {
        self.alone
            .as_ref()
            .map(|(_, search)| search.found.as_ref())
            .map_err(String::as_str)
            .transpose()
    }
}

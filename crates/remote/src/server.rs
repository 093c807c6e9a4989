//! The worker's end: it answers questions about the states of one source, or of one model's texts.

use std::io;
use std::path::Path;
use std::time::Duration;

use ghostline_catalog::library::{Library, Registered};
use ghostline_catalog::{AnyWorld, disk, document};
use ghostline_core::wire::{self, encode};
use ghostline_core::{Picture, Progress, Timeline, View, World, timeline, try_copy};
use ghostline_files::Opened;
use web_time::Instant;

use crate::place::Address;
use crate::protocol::{
    Complaint, Destination, History, Opening, Outline, Query, Reply, Request, Subject,
};
use crate::store::Store;

/// The worker replies after this long, so that the page can show what there is and change what it wants.
const SLICE: Duration = Duration::from_millis(15);
/// A world stays in the worker if its document or its footprint is as large as one of these.
const HEAVY_DOCUMENT: usize = 256 << 10;
const HEAVY_FOOTPRINT: usize = 512 << 10;
/// Opening has these stages: getting the file, reading it, writing the world out, and its first answers.
const OPENING_STAGES: u64 = 4;

/// The page and the worker no longer understand each other, which is a fault of ours.
#[derive(Debug, thiserror::Error)]
#[error("the worker cannot follow the page's request")]
pub struct BadRequest;

/// Answers the requests of one [`Remotely`](crate::Remotely)'s world.
pub struct Server {
    progress: Progress,
    set_aside: fn(String) -> String,
    store: Store,
}

impl Server {
    /// `set_aside` takes the JSON of a world's start. It may give shorter JSON to stand for that on the page,
    /// and the page must then exchange the two in each document that it lets out.
    pub fn new(progress: Progress, set_aside: fn(String) -> String) -> Self {
        Self { progress, set_aside, store: Store::default() }
    }

    /// Works on a `request` for a short while, and gives the reply.
    pub fn serve(&mut self, request: &[u8]) -> Result<Vec<u8>, BadRequest> {
        let Request { forgets_forks, forks, questions } =
            wire::decode(request).ok_or(BadRequest)?;
        if forgets_forks {
            self.store.forks.clear();
        }
        self.store.forks.extend(forks);
        let (began, mut reply) = (Instant::now(), Reply::default());
        for (key, at, query) in questions {
            let Some(answer) = self.answer(at, query, began, &mut reply)? else { break };
            reply.answers.push((key, answer));
            if began.elapsed() > SLICE {
                break;
            }
        }
        Ok(encode(&reply))
    }

    /// `None` if time has run out on the way to the state.
    fn answer(
        &mut self,
        at: Address,
        query: Query,
        began: Instant,
        reply: &mut Reply,
    ) -> Result<Option<Vec<u8>>, BadRequest> {
        if let Query::Open(source, is_draft) = &query {
            return Ok(Some(encode(&self.open(source, *is_draft))));
        }
        let store = &mut self.store;
        let mut go_on = |done, total| {
            let has_time = began.elapsed() < SLICE;
            // A report is a message to the page, which takes longer than most steps.
            if !has_time {
                self.progress.report(done, total);
            }
            has_time
        };
        let Some(world) = store.reach(at, &mut go_on, reply)? else { return Ok(None) };
        // A question's other states are had in one go, since the store may not have room for them all.
        let mut state_at = |other| store.reach(other, &mut |_, _| true, reply)?.ok_or(BadRequest);
        Ok(Some(match query {
            Query::Open(..) => return Err(BadRequest),
            Query::Status => encode(&(world.failure(), world.ending())),
            Query::Equals(other) => encode(&(state_at(other)? == world)),
            Query::Stage => encode(&world.stage()),
            Query::Ghosts => encode(&world.ghosts()),
            Query::Parameters => encode(&world.parameters()),
            Query::Actions => encode(&world.actions()),
            Query::Tools => encode(&world.tools()),
            Query::Game => encode(&world.abilities().game()),
            Query::Focus => encode(&world.focus()),
            Query::Positions => encode(&world.positions()),
            Query::LabelOf(measure) => encode(&world.abilities().label_of(&measure)),
            Query::PartsOf(area) => encode(&world.abilities().parts_of(area)),
            Query::Glides => encode(&world.glides()),
            Query::Measures => encode(&world.measures()),
            Query::Summary => encode(&world.summary()),
            Query::Level => encode(&world.abilities().level()),
            Query::Printed => encode(&world.abilities().printed()),
            Query::Describe(at) => encode(&world.describe(at)),
            Query::Copy(area) => encode(&try_copy(&world, area)),
            Query::BeforePaste(text) => encode(&world.abilities().before_paste(&text)),
            Query::Picture(subject, view) => {
                encode(&draw(&world, subject, &view, |at| state_at(at).ok()))
            }
            Query::Save(History { first_step, inputs, step }, destination) => {
                let start = (first_step, state_at(Address::START)?);
                let timeline =
                    timeline::restore(start, inputs, step, Some(world)).ok_or(BadRequest)?;
                encode(&save(&timeline, destination))
            }
        }))
    }

    fn open(&mut self, source: &str, is_draft: bool) -> Result<Opening, Complaint> {
        self.progress.report(1, OPENING_STAGES);
        let Opened { timeline, notices } =
            if is_draft { self.replay_draft(source)? } else { Registered.open(source.as_ref())? };
        self.progress.report(2, OPENING_STAGES);
        let (start, present) = (timeline.start(), timeline.present());
        let json = serde_json::to_string(start).map_err(|error| Complaint::about(source, error))?;
        let footprint = start.footprint().max(present.footprint());
        if json.len() < HEAVY_DOCUMENT && footprint < HEAVY_FOOTPRINT {
            let mut text = Vec::new();
            if document::write(&timeline, &mut text).is_ok() && text.len() < HEAVY_DOCUMENT {
                return Ok(Opening::Light(String::from_utf8_lossy(&text).into_owned(), notices));
            }
        }
        self.progress.report(3, OPENING_STAGES);
        let size = footprint.max(json.len());
        let history = History::of(&timeline);
        self.store.least_bytes = size;
        self.store.keep(Address::START, start.clone());
        self.store.keep(history.end(), present.clone());
        let (kind, writable) = (start.name(), Registered.writable(present));
        let (length, start) = (json.len(), (self.set_aside)(json));
        let outline = Outline { kind, is_set_aside: start.len() < length, start, size, writable };
        Ok(Opening::Heavy(outline, history, notices))
    }

    /// A stand-in's draft has no present, however far it had come. The page can end the worker, so there is no
    /// need for the limit that other documents have.
    fn replay_draft(&self, path: &str) -> Result<Opened<AnyWorld>, Complaint> {
        let text = disk::open(path.as_ref()).and_then(io::read_to_string);
        let text = text.map_err(|error| Complaint::about(path, error))?;
        let (timeline, step) =
            ghostline_catalog::restore(&text).map_err(|error| Complaint::about(path, error))?;
        let mut timeline = timeline.with_memory(0);
        timeline.seek_watched(step, &self.progress);
        Ok(Opened { timeline, notices: Vec::new() })
    }
}

fn draw(
    world: &AnyWorld,
    subject: Subject,
    view: &View,
    mut state_at: impl FnMut(Address) -> Option<AnyWorld>,
) -> Picture {
    match subject {
        Subject::Present => world.draw(view),
        Subject::Ghost(ghost) => world.ghost(view, ghost),
        Subject::Ghosts(all) => world.draw_ghosts(
            all.into_iter().filter_map(|(ghost, at)| Some((ghost, state_at(at)?))),
            view,
        ),
        Subject::Outlook => world.outlook(view),
        Subject::PointedAt(at) => world.abilities().pointed_at(at, view),
        Subject::Layer(name) => {
            let layer = Registered.layers(world).iter().find(|layer| layer.name == name);
            layer.map(|layer| Registered.draw_layer(world, layer, view)).unwrap_or_default()
        }
    }
}

/// Gives the notices, or for a folder the path that was chosen.
fn save(timeline: &Timeline<AnyWorld>, destination: Destination) -> Result<Vec<String>, Complaint> {
    Ok(match destination {
        Destination::File(path) => Registered.save(timeline, Path::new(&path))?,
        Destination::Folder(path) => {
            vec![Registered.quick_save(timeline, Path::new(&path))?.display().to_string()]
        }
        Destination::Layer(name, path) => {
            Registered.save_layer(timeline.present(), &name, Path::new(&path))?
        }
    })
}

//! The library that a page gives its studio.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use ghostline_catalog::library::{Library, Registered};
use ghostline_catalog::{AnyWorld, Source, disk, document, examples, layers};
use ghostline_core::kind::Layer;
use ghostline_core::{Picture, Timeline, View, World, timeline, waiting};
use ghostline_files::{LibraryError, Opened, Reason, Shelves};

use crate::link::{Link, Question, Workers};
use crate::place::Place;
use crate::protocol::{Complaint, Destination, History, Opening, Query, Subject};
use crate::stand_in::{LOST, StandIn};

/// Opens every source but an example in a worker, where a large world then stays. A small one comes to the page,
/// and is treated as `Registered` treats it.
///
/// Whatever needs the worker is a miss until that has answered, and must be asked again in each frame.
pub struct Remotely {
    workers: Arc<dyn Workers>,
    links: Mutex<Links>,
}

#[derive(Default)]
struct Links {
    all: Vec<Weak<Link>>,
    /// The source that is being opened. No world holds its link yet.
    opening: Option<(String, Arc<Link>)>,
    started: u32,
}

impl Remotely {
    /// No worker is started until a source is opened.
    pub fn new(workers: Arc<dyn Workers>) -> Self {
        Self { workers, links: Mutex::default() }
    }

    /// Sends the frame's questions. An opening that the frame has not asked about is given up.
    pub fn end_frame(&self) {
        for link in self.living_links() {
            if !link.end_frame() {
                self.links().opening.take_if(|(_, opening)| Arc::ptr_eq(opening, &link));
            }
        }
    }

    /// Takes a worker's reply, or `None` if it has stopped. Says whether a frame would now show more.
    pub fn hear(&self, number: u32, reply: Option<&[u8]>) -> bool {
        self.link(number).is_some_and(|link| link.hear(reply))
    }

    /// Takes a worker's word of how far it has got.
    pub fn hear_progress(&self, number: u32, done: u64, total: u64) {
        self.link(number).iter().for_each(|link| link.set_progress(done, total));
    }

    fn open_in_worker(
        &self,
        source: &OsStr,
        is_draft: bool,
    ) -> Result<Opened<AnyWorld>, LibraryError> {
        let source = source.to_string_lossy().into_owned();
        let link = self.link_for_opening(&source);
        let (opened, is_final) = waiting::attempt(|| opened_by(link, &source, is_draft));
        self.links().opening.take_if(|_| is_final);
        opened
    }

    fn link_for_opening(&self, source: &str) -> Arc<Link> {
        let mut links = self.links();
        if let Some((_, link)) = links.opening.as_ref().filter(|(own, _)| own == source) {
            return link.clone();
        }
        links.started += 1;
        let link = Arc::new(Link::start(links.started, source, self.workers.clone()));
        links.all.push(Arc::downgrade(&link));
        links.opening = Some((source.to_owned(), link.clone()));
        link
    }

    fn link(&self, number: u32) -> Option<Arc<Link>> {
        self.living_links().into_iter().find(|link| link.number == number)
    }

    fn living_links(&self) -> Vec<Arc<Link>> {
        let all = &mut self.links().all;
        all.retain(|link| link.strong_count() > 0);
        all.iter().filter_map(Weak::upgrade).collect()
    }

    fn links(&self) -> MutexGuard<'_, Links> {
        self.links.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Library<AnyWorld> for Remotely {
    fn examples(&self) -> Shelves {
        Registered.examples()
    }

    fn readable(&self) -> Vec<&'static str> {
        Registered.readable()
    }

    fn writable(&self, world: &AnyWorld) -> Vec<&'static str> {
        world
            .get::<StandIn>()
            .map_or_else(|| Registered.writable(world), |it| it.outline.writable.clone())
    }

    fn open(&self, source: &OsStr) -> Result<Opened<AnyWorld>, LibraryError> {
        let is_example = examples::all().any(|example| source.eq_ignore_ascii_case(example.name));
        if is_example { Registered.open(source) } else { self.open_in_worker(source, false) }
    }

    fn open_draft(&self, path: &Path) -> Result<Opened<AnyWorld>, LibraryError> {
        self.open_in_worker(path.as_os_str(), true)
    }

    fn progress(&self) -> (u64, u64) {
        self.living_links().last().map(|link| link.progress()).unwrap_or_default()
    }

    fn save(
        &self,
        timeline: &Timeline<AnyWorld>,
        path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        let destination = Destination::File(path.display().to_string());
        save_in_worker(timeline, destination, path)
            .unwrap_or_else(|| Registered.save(timeline, path))
    }

    /// It cannot wait for the worker, since the page may be closing.
    fn save_draft(&self, timeline: &Timeline<AnyWorld>, path: &Path) -> Result<(), LibraryError> {
        disk::save(path, |out| write_document(timeline, out))
            .map_err(|error| LibraryError { message: error.to_string(), reason: Reason::Io(error) })
    }

    fn layers(&self, world: &AnyWorld) -> &'static [Layer] {
        layers::of_kind(world.name())
    }

    fn draw_layer(&self, world: &AnyWorld, layer: &Layer, view: &View) -> Picture {
        match world.get::<StandIn>() {
            Some(stand_in) => stand_in.picture(Subject::Layer(layer.name.to_owned()), &[], view),
            None => Registered.draw_layer(world, layer, view),
        }
    }

    fn save_layer(
        &self,
        world: &AnyWorld,
        name: &str,
        path: &Path,
    ) -> Result<Vec<String>, LibraryError> {
        let destination = Destination::Layer(name.to_owned(), path.display().to_string());
        save_in_worker(&world.clone().into(), destination, path)
            .unwrap_or_else(|| Registered.save_layer(world, name, path))
    }

    fn quick_save(
        &self,
        timeline: &Timeline<AnyWorld>,
        documents: &Path,
    ) -> Result<PathBuf, LibraryError> {
        match save_in_worker(
            timeline,
            Destination::Folder(documents.display().to_string()),
            documents,
        ) {
            Some(chosen) => Ok(chosen?.concat().into()),
            None => Registered.quick_save(timeline, documents),
        }
    }
}

/// Writes any timeline as a document, with no wait for a worker. That of a stand-in goes back to the world's
/// own start, and has no present.
pub fn write_document(timeline: &Timeline<AnyWorld>, out: impl Write) -> io::Result<()> {
    let Some(stand_in) = timeline.start().get::<StandIn>() else {
        return document::write(timeline, out);
    };
    let (first_step, mut inputs) = stand_in.place.history(timeline.first_step());
    inputs.extend_from_slice(timeline.inputs());
    let (start, present) = (AnyWorld::new(stand_in.at_start()), timeline.present().clone());
    let whole = timeline::restore((first_step, start), inputs, timeline.step(), Some(present));
    document::write_parts(&whole.ok_or(io::ErrorKind::InvalidData)?, false, out)
}

fn opened_by(
    link: Arc<Link>,
    source: &str,
    is_draft: bool,
) -> Result<Opened<AnyWorld>, LibraryError> {
    let (query, places) = (Query::Open(source.to_owned(), is_draft), &[&Place::START]);
    let opening: Option<Result<Opening, Complaint>> =
        link.ask(Question { query, places, topic: None });
    let lost = || Complaint::about(source, LOST);
    match opening.ok_or_else(lost)?? {
        Opening::Light(document, notices) => {
            let timeline = Source::new(source).format("ghost").read(document.as_bytes())?.timeline;
            Ok(Opened { timeline, notices })
        }
        Opening::Heavy(outline, History { first_step, inputs, step }, notices) => {
            let start =
                AnyWorld::new(StandIn { link, outline: outline.into(), place: Place::START });
            let mut timeline =
                timeline::restore((first_step, start), inputs, step, None).ok_or_else(lost)?;
            timeline.seek(step);
            timeline.present().get().into_iter().for_each(StandIn::ask_for_declarations);
            Ok(Opened { timeline, notices })
        }
    }
}

/// `None` if the world is the page's own.
fn save_in_worker(
    timeline: &Timeline<AnyWorld>,
    destination: Destination,
    path: &Path,
) -> Option<Result<Vec<String>, LibraryError>> {
    let StandIn { link, place, .. } = timeline.present().get()?;
    let query = Query::Save(History::of(timeline), destination);
    let saved: Option<Result<_, Complaint>> =
        link.ask_once(Question { query, places: &[place], topic: None });
    Some(
        saved
            .unwrap_or_else(|| Err(Complaint::about(&path.to_string_lossy(), LOST)))
            .map_err(Into::into),
    )
}
